package testrun

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

var requirementsFiles = []string{"*requirements*.txt", "requirements/*.txt"}

func pythonToolchain() toolchain {
	return toolchain{
		language: lang.Python, projects: pythonProjects,
		manifests:   append([]string{"pyproject.toml", "setup.py", "setup.cfg"}, requirementsFiles...),
		settings:    []string{"conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "tox.ini", "sitecustomize.py"},
		sections:    map[string][]string{"pyproject.toml": {"tool.pytest"}, "setup.cfg": {"tool:pytest"}},
		syntaxCheck: provide("syntax.py") + `python3 -I -S ` + scriptDir + `/syntax.py "$@"`,
		diagnostics: []string{
			`^\S+\.pyi?:\d+(?::\d+)?: error: .*\[(\S+)\]$`, // mypy
			`^\S+\.pyi?:\d+:\d+: ([A-Z]+\d+) `,             // flake8
		},
	}
}

func pythonProjects(l *layout) []*project {
	dirs := l.foldersWith("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "requirements-dev.txt", "pytest.ini", "tox.ini")
	dirs = slices.DeleteFunc(dirs, func(dir string) bool { return lang.IsTest(dir + "/") })
	owned := l.byOwner(lang.Python, dirs)
	if !slices.Contains(dirs, ".") && slices.ContainsFunc(l.testsAmong(owned["."]), (*lang.File).HasTests) {
		// Tests at the top, for the only project in a folder below, need that project's packages.
		if len(dirs) == 1 && !slices.ContainsFunc(l.testsAmong(owned[dirs[0]]), (*lang.File).HasTests) {
			p := pythonProject(l, ".", owned["."], nil)
			p.deps = pythonDependencies(l, dirs[0], p.runner == "pytest")
			p.deps.enter += "\nPYTHONPATH=$PYTHONPATH:" + sandbox.WorkDir
			return []*project{p}
		}
		dirs = slices.Insert(dirs, 0, ".")
	}
	var projects []*project
	for _, dir := range dirs {
		inner := slices.DeleteFunc(slices.Clone(dirs), func(other string) bool { return other == dir || !isBelow(other, dir) })
		if len(owned[dir]) > 0 || l.has(path.Join(dir, "requirements.txt")) {
			projects = append(projects, pythonProject(l, dir, owned[dir], inner))
		}
	}
	return projects
}

func pythonProject(l *layout, dir string, files, inner []string) *project {
	p := &project{language: lang.Python, dir: dir, tests: l.testsAmong(files), separator: "::"}
	p.read = func(r sandbox.Result) report { return parseLines(r.Files[reportName]) }
	configured := slices.ContainsFunc([]string{"pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"},
		func(name string) bool { return strings.Contains(l.text(path.Join(dir, name)), "pytest") })
	usesPytest := configured || l.has(path.Join(dir, "pytest.ini")) || slices.ContainsFunc(p.tests, func(f *lang.File) bool {
		return f.NeedsPytest() || path.Base(f.Path) == "conftest.py"
	})
	p.deps = pythonDependencies(l, dir, usesPytest)
	if usesPytest {
		p.runner, p.command = "pytest", "python -m pytest"
		p.runs(func(s selection) string {
			args := slices.Clone(s.focus)
			for _, other := range inner {
				args = append(args, "--ignore="+from(dir, other))
			}
			return provide("pytest_report.py") + fmt.Sprintf("AIFLOW_REPORT=%s AIFLOW_KEEP=%s PYTHONPATH=$PYTHONPATH:%s "+
				"python -m pytest -p pytest_report --continue-on-collection-errors --maxfail=0 --tb=short --color=no %s",
				reportPath, snip.Shell(strings.Join(s.planted, " ")), scriptDir, snip.Shell(args...))
		})
		return p
	}
	var modules []string
	for _, f := range p.tests {
		if base := path.Base(f.Path); strings.HasPrefix(base, "test") || strings.HasSuffix(base, "_test.py") {
			modules = append(modules, from(dir, f.Path))
		}
	}
	p.runner, p.command = "unittest", "python -m unittest "+snip.Shell(modules...)
	p.failsOutsideTests = never
	p.runs(func(s selection) string {
		if s.focus == nil {
			s.focus = modules
		}
		return provide("unittest_report.py") + fmt.Sprintf("AIFLOW_REPORT=%s python %s/unittest_report.py %s", reportPath, scriptDir, snip.Shell(s.focus...))
	})
	return p
}

// pythonDependencies go into a virtual environment that also sees the system's packages.
// The project's own code is imported from the checkout.
func pythonDependencies(l *layout, dir string, usesPytest bool) dependencies {
	var manifest pyproject
	// A manifest that is no TOML is for pytest or pip to report.
	_ = toml.Unmarshal([]byte(l.text(path.Join(dir, "pyproject.toml"))), &manifest)
	args, inputs := manifest.requirements(), []string{manifest.describe()}
	for _, name := range l.paths {
		if own := from(dir, name); isBelow(name, dir) && matches(name, requirementsFiles...) {
			inputs = append(inputs, l.text(name))
			if isForTests(own) {
				args = append(args, "-r", own)
			}
		}
	}
	setup := l.text(path.Join(dir, "setup.py")) + withoutSections(l.text(path.Join(dir, "setup.cfg")), "tool:pytest")
	if strings.Contains(setup, "install_requires") || strings.Contains(setup, "package_dir") || slices.Contains(manifest.Project.Dynamic, "dependencies") {
		args, inputs = append(args, "-e", ".[test,tests,dev]"), append(inputs, setup)
	}
	install := `pip() { "$d/bin/python" -m pip --version >/dev/null 2>&1 || "$d/bin/python" -m ensurepip; "$d/bin/python" -m pip install -q --no-cache-dir "$@"; }
if [ ! -e "$d/ready" ]; then
python3 -m venv --without-pip --system-site-packages "$d"
` + manifest.describe()
	if len(args) > 0 {
		install += "pip " + snip.Shell(args...) + "\n"
	}
	install += "fi\n"
	d := dependencies{
		tool: "python3", advice: "install it, as with apt install python3 python3-venv python3-pip",
		dir: dir, key: digest(append(inputs, args...)...),
		enter: fmt.Sprintf(`export VIRTUAL_ENV="$d" PATH="$d/bin:$PATH" PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=%s:%s${PYTHONPATH:+:$PYTHONPATH}`,
			snip.Shell(inWork(dir)), snip.Shell(inWork(dir+"/src"))),
	}
	if usesPytest {
		d.marks = []string{"has-pytest"}
		install += `"$d/bin/python" -I -c 'import pytest' 2>/dev/null || pip pytest` + "\n"
	}
	d.install = install + provide("console_scripts.py") + `"$d/bin/python" ` + scriptDir + "/console_scripts.py"
	return d
}

// testGroups name the groups of dependencies that tests need.
var testGroups = []string{"dev", "test", "tests", "testing"}

// isForTests picks the requirements of the program and its tests, and not those of its docs or servers.
func isForTests(name string) bool {
	if dir := path.Dir(name); !slices.Contains([]string{".", "requirements", "test", "tests"}, dir) {
		return false
	}
	rest := strings.Trim(strings.NewReplacer("requirements", "", ".txt", "").Replace(path.Base(name)), "-_.")
	return rest == "base" || rest == "" || slices.Contains(testGroups, rest)
}

type pyproject struct {
	Project struct {
		Name, Version string
		Dynamic       []string
		Dependencies  []string
		Optional      map[string][]string `toml:"optional-dependencies"`
		Scripts       map[string]string
	}
	// Groups hold requirements, and tables that include another group.
	Groups map[string][]any `toml:"dependency-groups"`
	Tool   struct {
		Poetry struct {
			// Dependencies are a version or a table, of which only the name is used.
			Dependencies map[string]any
			Group        map[string]struct{ Dependencies map[string]any }
		}
	}
}

func (p pyproject) requirements() []string {
	all := slices.Concat(p.Project.Dependencies, slices.Collect(maps.Keys(p.Tool.Poetry.Dependencies)))
	for _, group := range testGroups {
		all = slices.Concat(all, p.Project.Optional[group], slices.Collect(maps.Keys(p.Tool.Poetry.Group[group].Dependencies)))
		for _, entry := range p.Groups[group] {
			if requirement, ok := entry.(string); ok {
				all = append(all, requirement)
			}
		}
	}
	slices.Sort(all)
	// An extra that names the project itself would fetch another copy from the registry.
	return slices.DeleteFunc(all, func(r string) bool { return r == "python" || strings.HasPrefix(r, p.Project.Name+"[") })
}

// describe returns shell code that registers the project's version and commands, as
// installing it would, but with no build tool to fetch.
func (p pyproject) describe() string {
	if p.Project.Name == "" {
		return ""
	}
	version := cmp.Or(p.Project.Version, "0")
	commands := []string{"[console_scripts]"}
	for _, name := range slices.Sorted(maps.Keys(p.Project.Scripts)) {
		commands = append(commands, name+" = "+p.Project.Scripts[name])
	}
	return fmt.Sprintf(`info=$(echo "$d"/lib/python*/site-packages)/%s
mkdir -p "$info"
printf %%s %s >"$info/METADATA"
printf %%s %s >"$info/entry_points.txt"
: >"$info/RECORD"
`, snip.Shell(strings.NewReplacer("-", "_", ".", "_", "/", "_").Replace(p.Project.Name)+"-"+version+".dist-info"),
		snip.Shell("Metadata-Version: 2.1\nName: "+p.Project.Name+"\nVersion: "+version+"\n"), snip.Shell(strings.Join(commands, "\n")+"\n"))
}
