package testrun

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

var requirementsFiles = []string{"*requirements*.txt", "requirements/*.txt"}

func pythonToolchain() toolchain {
	return toolchain{
		language: lang.Python, projects: pythonProjects,
		manifests:   append([]string{"pyproject.toml", "setup.py", "setup.cfg", "uv.lock", "poetry.lock"}, requirementsFiles...),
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
	p.before = makeVariables(l, dir)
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
