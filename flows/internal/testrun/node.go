package testrun

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

func nodeToolchain() toolchain {
	return toolchain{
		language: lang.Script, projects: nodeProjects,
		manifests: append([]string{"package.json"}, nodeInstallFiles...), locked: "package.json",
		settings: []string{
			"jest.config.*", "vitest.config.*", "vitest.workspace.*", "jest.setup.*", "vitest.setup.*",
			".mocharc*", "mocha.opts", "ava.config.*", "bunfig.toml", ".taprc", ".nycrc*", ".c8rc*",
		},
		syntaxCheck: provide("syntax.cjs") + `node --experimental-vm-modules --no-warnings ` + scriptDir + `/syntax.cjs "$@"`,
		diagnostics: []string{
			`\berror (TS\d+):`,                // tsc
			`^\s+\d+:\d+\s+error\s.*\s(\S+)$`, // ESLint
			`^\[warn\] (\S+)$`,                // Prettier
		},
	}
}

// runnerKeys are the parts of a package.json that steer a runner.
var runnerKeys = []string{"jest", "vitest", "mocha", "ava", "tap", "nyc", "c8"}

type packageJSON struct {
	Scripts                                             map[string]string
	Dependencies, DevDependencies, OptionalDependencies map[string]string
	Workspaces, DevEngines                              json.RawMessage
	PackageManager                                      string
	// text is the whole file.
	text string
}

func readPackage(l *layout, dir string) (m packageJSON, err error) {
	if name := path.Join(dir, "package.json"); l.has(name) {
		m.text = l.text(name)
		if err := json.Unmarshal([]byte(m.text), &m); err != nil {
			return m, fmt.Errorf("%s is not valid: %w", name, err)
		}
	}
	if m.Workspaces == nil && strings.Contains("\n"+l.text(path.Join(dir, "pnpm-workspace.yaml")), "\npackages:") {
		m.Workspaces = json.RawMessage("[]")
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
				if len(runnersOf(top.testCommands(), nodeTest)) > 0 || m.Scripts["test"] == "" {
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
	m, err := readPackage(l, dir)
	p := &project{language: lang.Script, dir: dir, tests: l.testsAmong(files), deps: nodeDependencies(l, top), command: managerOf(l, top).name + " run " + m.testScript()}
	if p.command == "npm run test" {
		p.command = "npm test"
	}
	steps, plain := m.testCommands(), plainRunner(p.tests)
	if len(steps) == 0 {
		p.command = m.defaultCommand(p)
		steps = []command{{text: p.command}}
	}
	runners := runnersOf(steps, plain)
	switch {
	case err != nil:
		p.runner, p.problem = "npm", err.Error()
	case len(runners) == 0:
		p.runner = "npm"
	default:
		p.runner = runners[0]
	}
	p.before = `PATH=$PWD/node_modules/.bin:$PATH` + "\n" + provide("node_report.mjs") + provide("mocha_report.cjs") + provide("tape_report.cjs")
	p.steps = func(s selection) []step { return nodeSteps(steps, plain, s) }
	p.build = m.buildSteps(l.has(path.Join(dir, "tsconfig.json")))
	p.read = func(r sandbox.Result) report { return p.readNode(r, runners) }
	// A report is believed only with a planted test in it, which needs a test to go by, and no filter by name.
	unverifiable := len(runners) == 0 || p.runner != nodeTest && !p.hasTests() || slices.ContainsFunc(steps, filtersByName)
	if err == nil && unverifiable && len(p.tests) > 0 {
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
	case m.needs("mocha"):
		return "mocha"
	case m.needs("ava"):
		return "ava"
	case slices.ContainsFunc(p.tests, func(f *lang.File) bool { return f.Imports("bun:test") }):
		return "bun test"
	}
	return strings.TrimSpace("node --test " + snip.Shell(files...))
}
