package testrun

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
)

// buildFiles steer a command that goes by its exit status.
var buildFiles = []string{
	"Makefile", "makefile", "GNUmakefile", "Makefile.*", "*.mk", "CMakeLists.txt", "*.cmake", "meson.build", "configure.ac",
	"pom.xml", "*.gradle", "*.gradle.kts", "gradle.properties", "gradlew", ".mvn/*", "junit-platform.properties",
	"Rakefile", ".rspec", "phpunit.xml*", ".proverc", ".github/workflows/*", ".travis.yml",
}

// IsBuildFile says whether a file steers make, CMake, Maven or the like.
func IsBuildFile(name string) bool { return matches(name, buildFiles...) }

// otherTests returns the test files in languages that go by exit status.
func (l *layout) otherTests() (files []*lang.File) {
	for _, name := range l.paths {
		if lang.IsOther(name) && lang.IsTest(name) {
			files = append(files, l.parse(name))
		}
	}
	return files
}

// needsOtherCommand says whether the projects whose tests are read by name leave the tree's main tests out.
// A Makefile that only starts those runners is no project.
func (l *layout) needsOtherCommand(named []*project) bool {
	others := len(l.otherTests()) > 0
	if !slices.ContainsFunc(named, func(p *project) bool { return p.hasTests() || p.byStatus }) {
		return others || len(named) == 0 || slices.ContainsFunc(named, func(p *project) bool { return p.language == lang.Python && len(p.tests) > 0 })
	}
	lead := 0
	for _, name := range l.paths {
		if lang.IsOther(name) && !lang.IsTest(name) {
			lead++
		} else if lang.Of(name) != "" && !lang.IsTest(name) {
			lead--
		}
	}
	return others && lead > 0
}

// otherProjects returns the project at the top, or else those of the outermost folders that have one.
func (l *layout) otherProjects(named []*project) (projects []*project) {
	if !l.needsOtherCommand(named) {
		return nil
	}
	tests := l.otherTests()
	for _, dir := range append([]string{"."}, l.foldersWith("pom.xml", "build.gradle", "build.gradle.kts", "CMakeLists.txt", "Makefile")...) {
		if slices.ContainsFunc(projects, func(p *project) bool { return isBelow(dir, p.dir) }) || lang.IsTest(dir+"/") {
			continue
		}
		for _, find := range []func(*layout, string) *project{mavenProject, gradleProject, cmakeProject, makeProject, conventionalProject, workflowProject} {
			if p := find(l, dir); p != nil {
				p.dir, p.deps.dir = dir, dir
				p.tests = slices.DeleteFunc(slices.Clone(tests), func(f *lang.File) bool { return !isBelow(f.Path, dir) })
				projects = append(projects, p)
				break
			}
		}
	}
	return projects
}

// statusProject runs script, which a person would write as command. It needs tool, and installs nothing.
func statusProject(tool, command, script string) *project {
	return &project{
		runner: command, command: command, byStatus: true, before: beforeCommand, after: afterCommand, read: readCommand,
		deps:  dependencies{tool: tool, advice: "install it and put it on aiflow's PATH, or give --test-cmd"},
		steps: func(selection) []step { return []step{commandStep(cmp.Or(script, command))} },
	}
}

func makefile(l *layout, dir string) string {
	return cmp.Or(l.text(path.Join(dir, "GNUmakefile")), l.text(path.Join(dir, "makefile")), l.text(path.Join(dir, "Makefile")))
}

// makeVariables returns shell code that sets the plain variables which a Makefile exports, or gives to Python's test runner.
// Those that steer Python or the runner itself are left out, since a change could set them too.
func makeVariables(l *layout, dir string) (script string) {
	const setting = `([A-Z_][A-Z0-9_]*) ?[:?]?= ?("[^"$\n]*"|'[^'$\n]*'|[^\s"'$]+)(?:\s|$)`
	lines := regexp.MustCompile(`(?m)^export +` + setting + `|^\t@?(?:` + setting + `)+.*\b(?:pytest|unittest)\b`)
	for _, line := range lines.FindAllString(makefile(l, dir), -1) {
		for _, m := range regexp.MustCompile(`(?:^|[\s@])`+strings.TrimSuffix(setting, `(?:\s|$)`)).FindAllStringSubmatch(line, -1) {
			if !strings.HasPrefix(m[1], "PY") && !strings.HasPrefix(m[1], "AIFLOW") && !strings.HasSuffix(m[1], "PATH") && !strings.HasPrefix(m[1], "LD_") {
				script += "export " + snip.Shell(m[1]+"="+strings.Trim(m[2], `"'`)) + "\n"
			}
		}
	}
	return script
}

// testTarget returns the Makefile's target for the tests, or "", and whether it depends on any other.
func testTarget(l *layout, dir string) (target string, builds bool) {
	text := makefile(l, dir)
	for _, target := range []string{"test", "check", "tests"} {
		if rule := regexp.MustCompile(`(?m)^(?:[\w.-]+ +)*` + target + `(?: +[\w.-]+)* *::?(?:$|([^=\n].*))`).FindStringSubmatch(text); rule != nil {
			return target, strings.TrimSpace(rule[1]) != ""
		}
	}
	return "", false
}

func makeProject(l *layout, dir string) *project {
	for _, folder := range []string{".", "test", "tests"} {
		target, builds := testTarget(l, path.Join(dir, folder))
		if target == "" {
			continue
		}
		command := "make " + target
		if folder != "." {
			command, builds = "make -C "+folder+" "+target, false
		}
		if builds {
			return statusProject("make", command, "")
		}
		// Such a target expects the program to have been built, and fails by itself if that did not work.
		return statusProject("make", command, "make >&2; "+command)
	}
	return nil
}

// conventions are the commands that go with a file, in order of preference.
var conventions = []struct{ file, tool, command string }{
	{"meson.build", "meson", "meson setup _build && meson test -C _build --print-errorlogs"},
	{"Makefile.am", "autoreconf", "autoreconf -fi && ./configure && make check"},
	{"t/*.t", "prove", "prove -lrv t"},
	{".rspec", "rspec", "rspec"},
	{"Rakefile", "rake", "rake test"},
	{"phpunit.xml*", "phpunit", "phpunit"},
	{"test/*.bats", "bats", "bats --tap test"},
	{"tests/*.bats", "bats", "bats --tap tests"},
}

func conventionalProject(l *layout, dir string) *project {
	for _, c := range conventions {
		if slices.ContainsFunc(l.paths, func(name string) bool {
			matched, _ := path.Match(c.file, from(dir, name))
			return matched && isBelow(name, dir)
		}) {
			return statusProject(c.tool, c.command, "")
		}
	}
	for _, folder := range []string{".", "test", "tests", "scripts"} {
		for _, script := range []string{"run_tests.sh", "run-tests.sh", "runtests.sh", "test.sh", "tests.sh", "run.sh"} {
			if name := path.Join(folder, script); l.has(path.Join(dir, name)) && lang.IsTest(name) {
				shell := "sh"
				if first, _, _ := strings.Cut(l.text(path.Join(dir, name)), "\n"); strings.Contains(first, "bash") {
					shell = "bash"
				}
				return statusProject(shell, snip.Shell(shell, name), "")
			}
		}
	}
	return nil
}

// workflowProject takes the first step of GitHub Actions that runs tests, and needs nothing of that service.
func workflowProject(l *layout, dir string) *project {
	names, _ := fs.Glob(l.root.FS(), path.Join(dir, ".github/workflows/*.y*ml"))
	runsTests := regexp.MustCompile(`(?m)(^|[\s/_.-])(c?tests?|check|prove|bats|rspec|phpunit|busted)($|[\s/_.-])`)
	foreign := regexp.MustCompile(`\$\{\{|GITHUB_|\b(sudo|apt|apt-get|brew|choco|curl|wget|docker|install|git|deploy|publish|upload)\b|(?m)^\s*(if )?(test|\[) -`)
	for _, name := range names {
		var workflow struct {
			Jobs map[string]struct {
				Steps []struct {
					Run string
					Dir string `yaml:"working-directory"`
				}
			}
		}
		if yaml.Unmarshal([]byte(l.text(name)), &workflow) != nil {
			continue
		}
		for _, job := range slices.Sorted(maps.Keys(workflow.Jobs)) {
			for _, one := range workflow.Jobs[job].Steps {
				if run := strings.TrimSpace(one.Run); runsTests.MatchString(run) && !foreign.MatchString(run+one.Dir) {
					if one.Dir != "" {
						run = "cd " + snip.Shell(one.Dir) + "\n" + run
					}
					p := statusProject("bash", snip.Shell("bash", "-ec", run), "")
					p.runner = "a step of " + name
					return p
				}
			}
		}
	}
	return nil
}
