package gate

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/gate/report"
	"aiflow/flows/internal/gate/source"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
)

// A project is a folder, and the runner that tests it. Each language's file makes its own.
type project struct {
	language source.Language
	dir      string
	runner   string
	// command runs the tests from dir, as a person would.
	command string
	// tests are the files that hold the project's tests, helpers and all.
	tests []*source.File
	deps  dependencies
	// problem says why the tests cannot be run, or is "".
	problem string
	// steps run the tests from dir, and leave reports in the sandbox's OutDir.
	steps func(selection) []step
	// build is the steps that compile what the tests may not.
	build []step
	// before and after are shell code around any run of steps.
	before, after string
	// failsOutsideTests says whether a test file can fail the runner though every test passes. If it is nil, any can.
	failsOutsideTests func(*source.File) bool
	read              func(sandbox.Result) report.Report
	// locate turns a report's name for a file or package into a path in the tree. It may be nil.
	locate func(where string) string
}

// A selection is what a runner is told of one run.
type selection struct {
	// focus, unless nil, is the test files that matter, from the project's folder. A runner may run more.
	focus []string
	// planted is the names of the planted tests.
	planted []string
	// everyStep asks for the test script as its owner runs it, with linters and coverage.
	everyStep bool
}

// runs gives the project a test script of one step.
func (p *project) runs(script func(selection) string) {
	p.steps = func(s selection) []step {
		return []step{{phase: testPhase, command: p.command, script: script(s), runner: true}}
	}
}

func never(*source.File) bool { return false }

const (
	reportName = "report"
	reportPath = sandbox.OutDir + "/" + reportName
	// scriptDir is where the gate's own scripts are put, in the sandbox.
	scriptDir = "/tmp/.aiflow"
)

//go:embed scripts
var scripts embed.FS

// provide returns shell code that puts one of the scripts in scriptDir.
func provide(name string) string {
	text, _ := scripts.ReadFile("scripts/" + name)
	return "[ -d " + scriptDir + " ] || mkdir " + scriptDir + "\nprintf %s " + snip.Shell(string(text)) + " >" + scriptDir + "/" + name + "\n"
}

// A layout is what a checkout holds. Files are read when they are first asked for.
type layout struct {
	root  *os.Root
	paths []string
	read  map[string]*source.File
}

func readLayout(root *os.Root) (*layout, error) {
	l := &layout{root: root, read: map[string]*source.File{}}
	err := fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isForeign(entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular():
			l.paths = append(l.paths, name)
		}
		return nil
	})
	slices.Sort(l.paths)
	return l, err
}

// isForeign says that no project or test is looked for in a folder of this name.
func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") ||
		slices.Contains([]string{"node_modules", "vendor", "venv", "site-packages", "testdata", "fixtures", "__fixtures__", "third_party"}, folder)
}

func (l *layout) has(name string) bool {
	_, found := slices.BinarySearch(l.paths, name)
	return found
}

// text is "" for a file that is missing, or too large to be anybody's source.
func (l *layout) text(name string) string {
	if info, err := l.root.Stat(name); err != nil || info.Size() > git.MaxBytes {
		return ""
	}
	data, _ := l.root.ReadFile(name)
	return strings.TrimPrefix(string(data), "\ufeff")
}

func (l *layout) parse(name string) *source.File {
	if l.read[name] == nil {
		l.read[name] = source.Parse(name, []byte(l.text(name)))
	}
	return l.read[name]
}

// foldersWith returns the folders that hold a file of one of the names, outer ones first.
func (l *layout) foldersWith(names ...string) []string {
	var dirs []string
	for _, name := range l.paths {
		if slices.Contains(names, path.Base(name)) && !slices.Contains(dirs, path.Dir(name)) {
			dirs = append(dirs, path.Dir(name))
		}
	}
	slices.SortStableFunc(dirs, func(a, b string) int { return len(a) - len(b) })
	return dirs
}

// byOwner sorts a language's files by the nearest of the folders above them, or else under ".".
func (l *layout) byOwner(language source.Language, dirs []string) map[string][]string {
	owned := map[string][]string{}
	for _, name := range l.paths {
		if source.LanguageOf(name) == language {
			dir := path.Dir(name)
			for dir != "." && !slices.Contains(dirs, dir) {
				dir = path.Dir(dir)
			}
			owned[dir] = append(owned[dir], name)
		}
	}
	return owned
}

func (l *layout) testsAmong(names []string) []*source.File {
	var files []*source.File
	for _, name := range names {
		if IsTest(name) || source.LanguageOf(name) == source.Rust && strings.Contains(l.text(name), "test") {
			files = append(files, l.parse(name))
		}
	}
	return files
}

func (l *layout) allProjects() []*project {
	return slices.Concat(goProjects(l), pythonProjects(l), nodeProjects(l), rustProjects(l))
}

func (l *layout) projects() []*project {
	// A sample or a documentation site with no tests is not worth an install that may fail.
	return slices.DeleteFunc(l.allProjects(), func(p *project) bool {
		return !p.hasTests() && (IsTest(p.dir+"/") || slices.ContainsFunc(strings.Split(p.dir, "/"), func(folder string) bool {
			return slices.Contains([]string{"doc", "docs", "example", "examples", "samples", "website"}, folder)
		}))
	})
}

func (p *project) hasTests() bool { return slices.ContainsFunc(p.tests, holdsTests) }

func holdsTests(f *source.File) bool { return len(f.Tests()) > 0 }

func isBelow(name, dir string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir+"/")
}

// from returns a path as it is written within a folder above it.
func from(dir, name string) string {
	if name == dir {
		return "."
	}
	return strings.TrimPrefix(name, dir+"/")
}

func inWork(name string) string { return path.Join(sandbox.WorkDir, name) }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}
