package testrun

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

// The runners of Node projects.
const (
	nodeTest = "node:test"
	jest     = "Jest"
	vitest   = "Vitest"
)

func nodeToolchain() toolchain {
	return toolchain{
		language: lang.Script, projects: nodeProjects,
		manifests: append([]string{"package.json"}, npmFiles...), locked: "package.json",
		settings:    []string{"jest.config.*", "vitest.config.*", "vitest.workspace.*", "jest.setup.*", "vitest.setup.*"},
		syntaxCheck: provide("syntax.cjs") + `node --experimental-vm-modules --no-warnings ` + scriptDir + `/syntax.cjs "$@"`,
		diagnostics: []string{
			`\berror (TS\d+):`,                // tsc
			`^\s+\d+:\d+\s+error\s.*\s(\S+)$`, // ESLint
			`^\[warn\] (\S+)$`,                // Prettier
		},
	}
}

// npmFiles are what an install reads beside package.json.
var npmFiles = []string{"package-lock.json", "npm-shrinkwrap.json", "yarn.lock", ".npmrc"}

type packageJSON struct {
	Scripts                                             map[string]string
	Dependencies, DevDependencies, OptionalDependencies map[string]string
	Workspaces                                          json.RawMessage
}

func readPackage(l *layout, dir string) (m packageJSON, err error) {
	if name := path.Join(dir, "package.json"); l.has(name) {
		if err := json.Unmarshal([]byte(l.text(name)), &m); err != nil {
			return m, fmt.Errorf("%s is not valid: %w", name, err)
		}
	}
	return m, nil
}

func (m packageJSON) needs(name string) bool {
	return m.Dependencies[name] != "" || m.DevDependencies[name] != ""
}

func nodeProjects(l *layout) []*project {
	// A package.json with no scripts or dependencies, as one that only sets "type", is no project of its own.
	var dirs []string
	workspaceOf := map[string]string{}
	// memberBuilds are those of a workspace's packages, where its own scripts do not build them.
	memberBuilds := map[string][]step{}
	for _, dir := range l.foldersWith("package.json") {
		m, err := readPackage(l, dir)
		workspaceOf[dir] = dir
		for _, outer := range dirs {
			if top, _ := readPackage(l, outer); top.Workspaces != nil && isBelow(dir, outer) {
				workspaceOf[dir] = outer
				if len(runnersOf(top.testCommands())) > 0 || m.Scripts["test"] == "" {
					if top.Scripts["build"] == "" {
						memberBuilds[outer] = append(memberBuilds[outer], m.memberBuild(outer, dir)...)
					}
					m = packageJSON{}
				}
				break
			}
		}
		if dir == "." || err != nil || m.Workspaces != nil || len(m.Scripts)+len(m.Dependencies)+len(m.DevDependencies) > 0 {
			dirs = append(dirs, dir)
		}
	}
	owned := l.byOwner(lang.Script, dirs)
	if !slices.Contains(dirs, ".") && slices.ContainsFunc(l.testsAmong(owned["."]), usesNodeTest) {
		dirs, workspaceOf["."] = slices.Insert(dirs, 0, "."), "."
	}
	var projects []*project
	for _, dir := range dirs {
		p := nodeProject(l, dir, workspaceOf[dir], owned[dir])
		p.build = append(memberBuilds[dir], p.build...)
		projects = append(projects, p)
	}
	return projects
}

func usesNodeTest(f *lang.File) bool { return strings.Contains(f.Text, "node:test") }

func nodeProject(l *layout, dir, top string, files []string) *project {
	p := &project{language: lang.Script, dir: dir, tests: l.testsAmong(files), deps: nodeDependencies(l, top), command: "npm test"}
	m, err := readPackage(l, dir)
	steps := m.testCommands()
	if len(steps) == 0 {
		p.command = m.defaultCommand(p)
		steps = []command{{text: p.command}}
	}
	runners := runnersOf(steps)
	switch {
	case err != nil:
		p.runner, p.problem = "npm", err.Error()
	case len(runners) == 0:
		p.runner = "npm"
	default:
		p.runner = runners[0]
	}
	p.before = `PATH=$PWD/node_modules/.bin:$PATH` + "\n" + provide("node_report.mjs")
	p.steps = func(s selection) []step { return nodeSteps(steps, s.everyStep) }
	p.build = m.buildSteps(l.has(path.Join(dir, "tsconfig.json")))
	p.read = func(r sandbox.Result) report { return readNode(r, runners) }
	if err == nil && len(runners) == 0 && len(p.tests) > 0 {
		p.goByStatus(steps)
	}
	return p
}

// defaultCommand is for a project with no test script.
func (m packageJSON) defaultCommand(p *project) string {
	var files []string
	for _, f := range p.tests {
		if usesNodeTest(f) {
			files = append(files, from(p.dir, f.Path))
		}
	}
	switch {
	case m.needs("vitest"):
		return "vitest run"
	case m.needs("jest"):
		return "jest"
	}
	return strings.TrimSpace("node --test " + snip.Shell(files...))
}

func readNode(r sandbox.Result, runners []string) report {
	all := report{Complete: true}
	for i, runner := range runners {
		read := parseJest
		if runner == nodeTest {
			read = parseLines
		}
		one := read(r.Files[fmt.Sprint(reportName, i)])
		all.Cases, all.Faults, all.Silent = append(all.Cases, one.Cases...), append(all.Faults, one.Faults...), append(all.Silent, one.Silent...)
		all.Complete = all.Complete && one.Complete
	}
	// Vitest's report leaves out the errors that belong to no test.
	if _, rest, found := strings.Cut(r.Output, "Vitest caught "); found {
		all.Faults = append(all.Faults, fault{Message: "Vitest caught " + rest})
	}
	return all
}

// nodeDependencies are installed beside a copy of the manifests, less their scripts,
// and linked into the checkout.
func nodeDependencies(l *layout, dir string) dependencies {
	d := dependencies{tool: "node", advice: "install Node.js 18 or later and npm, as with apt install nodejs npm", dir: dir}
	var inputs, copied, manifests []string
	needed := false
	for _, name := range l.paths {
		if !isBelow(name, dir) {
			continue
		}
		switch own := from(dir, name); {
		case path.Base(name) == "package.json":
			m, _ := readPackage(l, path.Dir(name))
			needed = needed || len(m.Dependencies)+len(m.DevDependencies)+len(m.OptionalDependencies)+len(m.Workspaces) > 0
			inputs, copied, manifests = append(inputs, own, installFields(l.text(name))), append(copied, own), append(manifests, own)
		case slices.Contains(npmFiles, own), path.Ext(own) == ".tgz":
			inputs, copied = append(inputs, own, l.text(name)), append(copied, own)
		}
	}
	d.enter = fmt.Sprintf(`export PATH=%s:"$PATH" CI=true NO_COLOR=1 npm_config_update_notifier=false npm_config_offline=true`, snip.Shell(inWork(dir+"/node_modules/.bin")))
	if !needed || !l.has(path.Join(dir, "package.json")) {
		return d
	}
	d.key = digest(inputs...)
	const npmEnv = "export npm_config_cache=" + sandbox.CacheDir + "/npm\n"
	// With Node's own headers, a native module is built with no download.
	d.install = npmEnv + provide("link_modules.sh") + fmt.Sprintf(`prefix=$(node -p 'path.resolve(process.execPath, "../..")')
[ ! -e "$prefix/include/node/node.h" ] || export npm_config_nodedir="$prefix"
mkdir "$d/tree" "$d/links"
cp --parents -- %s "$d/tree"
cd "$d/tree"
node -e 'for (const f of process.argv.slice(1)) fs.writeFileSync(f, JSON.stringify({ ...require(path.resolve(f)), scripts: {} }))' -- %s
npm install --include=dev --no-audit --no-fund --prefer-offline --loglevel=error
sh %s/link_modules.sh`, snip.Shell(copied...), snip.Shell(manifests...), scriptDir)
	d.enter += fmt.Sprintf("\n[ -e %s ] || cp -RP \"$d/links/.\" %s", snip.Shell(inWork(dir+"/node_modules")), snip.Shell(inWork(dir)))
	// A project that another package manager locks gets no second lock file.
	if !l.has(path.Join(dir, "yarn.lock")) && !l.has(path.Join(dir, "pnpm-lock.yaml")) {
		d.resolve = npmEnv + "npm install --package-lock-only --ignore-scripts --no-audit --no-fund --loglevel=error"
		d.locks = []string{"package-lock.json", "npm-shrinkwrap.json"}
	}
	return d
}

// installFields is as much of a package.json as an install depends on.
func installFields(text string) string {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &fields) != nil {
		return text
	}
	maps.DeleteFunc(fields, func(key string, _ json.RawMessage) bool {
		return !strings.Contains(strings.ToLower(key), "dependencies") && !slices.Contains([]string{"name", "workspaces", "overrides", "allowScripts"}, key)
	})
	kept, _ := json.Marshal(fields)
	return string(kept)
}
