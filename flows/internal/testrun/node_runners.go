package testrun

import (
	"fmt"
	"path"
	"regexp"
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
	mocha    = "Mocha"
	ava      = "AVA"
	tape     = "tape"
	bunTest  = "bun test"
)

// runnerIn returns the runner that a command starts, or "", and the place of the word that names it.
// plain is the runner of a test file that Node is given as a program, or "".
func runnerIn(words []string, plain string) (runner string, at int) {
	if len(words) == 0 || isLinter(words) || slices.Contains([]string{"echo", "rm", "rimraf", "mkdir", "cp", "tsc"}, words[0]) {
		return "", 0
	}
	for i, word := range words {
		if strings.Contains(word, "/") && !strings.Contains(word, "node_modules/") && !strings.Contains(word, "bin/") {
			continue
		}
		switch name := strings.TrimSuffix(strings.TrimSuffix(path.Base(word), ".js"), ".mjs"); {
		case name == "jest", (name == "react-scripts" || name == "craco") && slices.Contains(words, "test"):
			return jest, i
		case name == "vitest":
			return vitest, i
		case name == "mocha", name == "_mocha", name == "ts-mocha":
			return mocha, i
		case name == "ava":
			return ava, i
		case name == "tape":
			return tape, i
		case name == "bun" && i+1 < len(words) && words[i+1] == "test":
			return bunTest, i + 1
		}
	}
	switch at = slices.IndexFunc(words, func(word string) bool { return word == "node" || word == "tsx" }); {
	case at >= 0 && slices.Contains(words, "--test"):
		return nodeTest, at
	case at >= 0 && (lang.IsTest(words[len(words)-1]) || lang.IsTest(words[len(words)-1]+"/index.js")):
		return plain, at
	}
	return "", 0
}

// plainRunner is the runner that the test files bring themselves, or "".
func plainRunner(tests []*lang.File) string {
	switch {
	case slices.ContainsFunc(tests, usesNodeTest):
		return nodeTest
	case slices.ContainsFunc(tests, func(f *lang.File) bool { return f.Imports("tape") }):
		return tape
	}
	return ""
}

func runnersOf(commands []command, plain string) []string {
	var runners []string
	for _, c := range commands {
		if runner, _ := runnerIn(strings.Fields(c.text), plain); runner != "" {
			runners = append(runners, runner)
		}
	}
	return runners
}

// nodeSteps has each runner write a report. Unless every step is wanted, it stops at the last runner,
// and leaves out coverage, and linters, which would find fault with a planted test.
func nodeSteps(commands []command, plain string, s selection) (steps []step) {
	runs, total, every := 0, len(runnersOf(commands, plain)), s.everyStep
	for _, c := range commands {
		one, words := plainStep(testPhase, c.String()), strings.Fields(c.text)
		runner, at := runnerIn(words, plain)
		if runner == "" {
			if every || runs < total && !one.readOnly {
				steps = append(steps, one)
			}
			continue
		}
		words = append(words[:at+1], withoutOwnFlags(words[at+1:], runner, every)...)
		// The tail is dropped, since it could only hide or restyle an outcome.
		one.script, one.runner, one.readOnly = c.setup+reporting(runner, words, at, fmt.Sprint(reportPath, runs), every), true, false
		if total == 1 && c.setup == "" && s.focus != nil {
			one.script += focusing(runner, s.focus)
		}
		steps = append(steps, one)
		runs++
	}
	return steps
}

// focusing returns the arguments that choose test files, for the runners that run each file by itself.
func focusing(runner string, files []string) string {
	args := []string{"--passWithNoTests"}
	for _, name := range files {
		if runner == jest {
			name = "/" + regexp.QuoteMeta(name) + "$"
		}
		args = append(args, name)
	}
	if runner != jest && runner != vitest || slices.ContainsFunc(files, func(name string) bool { return strings.HasPrefix(name, "-") }) {
		return ""
	}
	return " " + snip.Shell(args...)
}

// reporting returns a runner's command such that it goes on past a failure, and writes its report to file.
func reporting(runner string, words []string, at int, file string, every bool) string {
	switch runner {
	case nodeTest:
		words = slices.Insert(words, at+1, "--test-reporter="+scriptDir+"/node_report.mjs", "--test-reporter-destination="+file)
		if every {
			words = slices.Insert(words, at+1, "--test-reporter=spec", "--test-reporter-destination=stdout")
		}
	case jest:
		words = append(words, "--json --ci --bail=0 --watchAll=false --outputFile="+file)
	case vitest:
		words = append(words, "--run --bail=0 --reporter=default --reporter=json --outputFile.json="+file)
	case mocha:
		if slices.Contains(words[:at], "istanbul") && !slices.Contains(words, "--") {
			words = append(words, "--")
		}
		words = slices.Concat([]string{"export AIFLOW_REPORT=" + file + " &&"}, words, []string{"--reporter", scriptDir + "/mocha_report.cjs"})
	case ava:
		words = append(words, "--tap --no-fail-fast >"+file)
	case tape:
		words = slices.Insert(words, 0, "export AIFLOW_REPORT="+file+` NODE_OPTIONS="$NODE_OPTIONS --require `+scriptDir+`/tape_report.cjs" &&`)
	case bunTest:
		words = append(words, fmt.Sprintf("--reporter=junit --reporter-outfile=%[1]s 2>%[1]s.log; status=$?; cat %[1]s.log; exit $status", file))
	}
	if !every {
		words = append(words, map[string]string{jest: "--coverage=false", vitest: "--coverage.enabled=false"}[runner])
	}
	return strings.Join(words, " ")
}

// filtersByName says whether a command has its runner run only the tests whose names match.
func filtersByName(c command) bool {
	words := strings.Fields(strings.ReplaceAll(c.text, "=", " "))
	runner, at := runnerIn(words, "")
	flags := map[string][]string{
		mocha: {"-g", "--grep", "-f", "--fgrep"}, ava: {"-m", "--match"}, nodeTest: {"--test-name-pattern"},
		jest: {"-t", "--testNamePattern"}, vitest: {"-t", "--testNamePattern"}, bunTest: {"-t", "--test-name-pattern"},
	}[runner]
	inverted := runner == mocha && (slices.Contains(words, "--invert") || slices.Contains(words, "-i"))
	return !inverted && slices.ContainsFunc(words[at:], func(word string) bool { return slices.Contains(flags, word) })
}

func isLinter(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"eslint", "prettier", "standard", "xo", "biome", "oxlint", "jshint", "--noEmit"}, word)
	})
}

// withoutOwnFlags drops the flags that say how a runner reports, when it stops, and that it is to rewrite snapshots.
func withoutOwnFlags(words []string, runner string, keepCoverage bool) []string {
	short := map[string]map[string]string{
		mocha: {"-R": "--reporter", "-O": "--reporter-option", "-b": "--bail", "-w": "--watch", "-u": "--ui"},
		ava:   {"-t": "--tap", "-v": "--tap", "--verbose": "--tap", "-w": "--watch"},
	}[runner]
	var kept []string
	for i := 0; i < len(words); i++ {
		flag, _, joined := strings.Cut(words[i], "=")
		name, _, _ := strings.Cut(flag, ".")
		if long := short[name]; long != "" {
			name = long
		}
		switch name {
		case "--reporter", "--reporters", "--outputFile", "--test-reporter", "--test-reporter-destination", "--reporter-option", "--reporter-options", "--reporter-outfile":
			if !joined {
				i++
			}
		case "--bail":
			if !joined && i+1 < len(words) && strings.Trim(words[i+1], "0123456789") == "" {
				i++
			}
		case "--coverage", "--ui":
			// Mocha's --ui is the style that the tests are written in.
			if name == "--coverage" && keepCoverage || runner == mocha {
				kept = append(kept, words[i])
			}
		case "--watch", "--watchAll", "--ci", "--json", "--run", "-u", "--update", "--updateSnapshot", "--update-snapshots", "--tap", "--fail-fast":
		default:
			kept = append(kept, words[i])
		}
	}
	return kept
}

func (p *project) readNode(r sandbox.Result, runners []string) report {
	all := report{Complete: true}
	for i, runner := range runners {
		var one report
		switch name := fmt.Sprint(reportName, i); runner {
		case jest, vitest:
			one = parseJest(r.Files[name])
		case ava:
			one = parseAVA(r.Files[name], p.tests)
		case bunTest:
			one = parseBun(r.Files[name], string(r.Files[name+".log"]), p.dir)
		default:
			one = parseLines(r.Files[name])
		}
		all.Cases, all.Faults, all.Silent = append(all.Cases, one.Cases...), append(all.Faults, one.Faults...), append(all.Silent, one.Silent...)
		all.Complete = all.Complete && one.Complete
	}
	// Vitest's report leaves out the errors that belong to no test.
	if _, rest, found := strings.Cut(r.Output, "Vitest caught "); found {
		all.Faults = append(all.Faults, fault{Message: "Vitest caught " + rest})
	}
	return all
}
