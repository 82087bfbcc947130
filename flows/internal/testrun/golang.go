package testrun

import (
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

const (
	goCache      = sandbox.CacheDir + "/go"
	goTool       = scriptDir + "/go_tool.sh"
	goInstallEnv = "export GOCACHE=" + goCache + "/build\n"

	// Compiling, with no test run, fills the build cache. What does not compile is for the tests to report.
	goInstall = goInstallEnv + `[ -d vendor ] || go mod download
go test -run '^$' -exec true ./... >/dev/null 2>&1 || true`

	// Go must be able to add to its build cache, so it gets one made of links to the real one.
	goEnter = `export GOPROXY=off GOCACHE=/tmp/.go-build
[ -d $GOCACHE ] || { cp -Rs ` + goCache + `/build $GOCACHE; rm -f $GOCACHE/trim.txt; } 2>/dev/null`
)

// goEnv comes before each script that runs Go.
func goEnv() string {
	return provide("go_tool.sh") + "chmod +x " + goTool + "\nexport GOTOOLCHAIN=local GOMODCACHE=" + goCache +
		`/mod GOFLAGS="$GOFLAGS -buildvcs=false -modcacherw -count=1 -toolexec=` + goTool + "\"\n"
}

func goToolchain() toolchain {
	return toolchain{
		language: lang.Go, projects: goProjects,
		manifests: []string{"go.mod", "go.sum", "go.work", "go.work.sum"}, locked: "go.mod",
		syntaxCheck: `! gofmt -l -- "$@" </dev/null 2>&1 >/dev/null | awk -F: '!seen[$1]++ { sub(/:[0-9]+: /, ": SyntaxError: "); print }' | grep .`,
		diagnostics: []string{`^# (\S+)$`},
	}
}

func goProjects(l *layout) []*project {
	dirs := l.foldersWith("go.mod")
	owned := l.byOwner(lang.Go, dirs)
	var projects []*project
	for _, dir := range dirs {
		manifest := l.text(path.Join(dir, "go.mod"))
		module := lang.GoModule(manifest)
		p := &project{
			language: lang.Go, dir: dir, runner: "go test", command: "go test ./...",
			tests: l.testsAmong(owned[dir]),
			deps: dependencies{
				tool: "go", advice: "install it from https://go.dev/dl and put it on aiflow's PATH",
				dir: dir, key: digest(manifest, l.text(path.Join(dir, "go.sum")), l.text("go.work")),
				marks:   goImports(l, module, owned[dir]),
				install: goEnv() + goInstall, enter: goEnv() + goEnter,
				resolve: goEnv() + goInstallEnv + "go mod tidy", locks: []string{"go.mod", "go.sum"},
			},
			// A test run links no program, and lets code use what only test files define.
			build:             []step{{phase: buildPhase, command: "go build ./...", script: "go build -o /dev/null ./...", readOnly: true}},
			failsOutsideTests: func(f *lang.File) bool { return f.Defines("TestMain") },
			read:              fromOutput(parseGo),
			locate:            func(pkg string) string { return path.Join(dir, strings.TrimPrefix(pkg, module)) },
		}
		p.runs(func(s selection) string { return "go test -json " + goPackages(s.focus) + " >" + reportPath + " 2>&1" })
		projects = append(projects, p)
	}
	return projects
}

// goImports returns a mark for each package from outside the module, so that one which
// is new to the build cache is compiled once, and not in every run.
func goImports(l *layout, module string, files []string) []string {
	marks := map[string]bool{}
	for _, name := range files {
		// A syntax error leaves the imports before it.
		file, _ := parser.ParseFile(token.NewFileSet(), name, l.text(name), parser.ImportsOnly|parser.SkipObjectResolution)
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, "\"`"); !isBelow(imported, module) {
				marks[digest(imported)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(marks))
}

func goPackages(focus []string) string {
	if focus == nil {
		return "./..."
	}
	packages := map[string]bool{}
	for _, name := range focus {
		packages["./"+path.Dir(name)] = true
	}
	return snip.Shell(slices.Sorted(maps.Keys(packages))...)
}
