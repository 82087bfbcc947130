package testrun

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"path"
	"slices"
	"strings"
	"sync"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

// A toolchain is all that is known of how one language's checks are run. Only the first two fields are required.
type toolchain struct {
	language lang.Language
	// projects finds the language's projects in a checkout.
	projects func(*layout) []*project
	// manifests name dependencies, and settings only steer a runner. Both are patterns for the end of a path.
	manifests, settings []string
	// locked is the manifest whose lock files Resolve keeps in line.
	locked string
	// sections names, by a manifest's name, the sections in it that steer a runner.
	sections map[string][]string
	// syntaxCheck parses the files "$@", and prints FILE:LINE: SyntaxError: TEXT once for each that is broken.
	syntaxCheck string
	// diagnostics each match an error line of one tool, and capture its kind.
	diagnostics []string
}

var toolchains = sync.OnceValue(func() []toolchain {
	return []toolchain{goToolchain(), pythonToolchain(), nodeToolchain(), rustToolchain()}
})

// A project is a folder, and the runner that tests it.
type project struct {
	language lang.Language
	dir      string
	runner   string
	// separator joins the titles of a test. It is " > " unless set.
	separator string
	// command runs the tests from dir, as a person would.
	command string
	// tests are the files that hold the project's tests, helpers and all.
	tests []*lang.File
	deps  dependencies
	// problem says why the tests cannot be run, or is "".
	problem string
	// byStatus says that the command's exit status decides, since no report of it can be verified.
	byStatus bool
	// steps run the tests from dir, and leave reports in the sandbox's OutDir.
	steps func(selection) []step
	// build is the steps that compile what the tests may not.
	build []step
	// before and after are shell code around any run of steps.
	before, after string
	// failsOutsideTests says whether a test file can fail the runner though every test passes. If it is nil, any can.
	failsOutsideTests func(*lang.File) bool
	read              func(sandbox.Result) report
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

// fromOutput reads a report that the runner prints. If it holds nothing, it is the runner's error message.
func fromOutput(parse func([]byte) report) func(sandbox.Result) report {
	return func(r sandbox.Result) report {
		read := parse(r.Files[reportName])
		if !read.Complete && len(read.Cases)+len(read.Faults) == 0 {
			read.Faults = []fault{{Message: string(r.Files[reportName])}}
		}
		return read
	}
}

func never(*lang.File) bool { return false }

const (
	reportName = "report"
	reportPath = sandbox.OutDir + "/" + reportName
	// scriptDir is where this package's scripts are put, in the sandbox.
	scriptDir = "/tmp/.aiflow"
)

//go:embed scripts
var scripts embed.FS

// provide returns shell code that puts one of the scripts in scriptDir.
func provide(name string) string {
	text, _ := scripts.ReadFile("scripts/" + name)
	return "[ -d " + scriptDir + " ] || mkdir " + scriptDir + "\nprintf %s " + snip.Shell(string(text)) + " >" + scriptDir + "/" + name + "\n"
}

func (l *layout) allProjects() (all []*project) {
	for _, t := range toolchains() {
		all = append(all, t.projects(l)...)
	}
	return append(all, l.otherProjects(all)...)
}

func (l *layout) projects() []*project {
	// A sample or a documentation site with no tests is not worth an install that may fail.
	return slices.DeleteFunc(l.allProjects(), func(p *project) bool {
		return !p.hasTests() && (lang.IsTest(p.dir+"/") || lang.InFolder(p.dir+"/", "doc", "docs", "example", "examples", "samples", "website", "bench", "benchmark", "benchmarks"))
	})
}

func (p *project) hasTests() bool { return slices.ContainsFunc(p.tests, (*lang.File).HasTests) }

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
