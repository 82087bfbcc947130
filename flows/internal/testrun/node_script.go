package testrun

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
)

// testCommands returns those that npm test would run, with other scripts written out.
func (m packageJSON) testCommands() []command {
	if strings.Contains(m.Scripts["test"], "no test specified") {
		return nil
	}
	return m.commands("test", nil)
}

// buildSteps are those of npm run build, and the type check of a TypeScript project whose scripts have none.
func (m packageJSON) buildSteps(hasTSConfig bool) (steps []step) {
	build := m.commands("build", nil)
	for _, c := range build {
		steps = append(steps, plainStep(buildPhase, c.String()))
	}
	checksTypes := slices.ContainsFunc(slices.Concat(m.testCommands(), build), func(c command) bool {
		return slices.ContainsFunc(strings.Fields(c.text), func(word string) bool { return strings.HasSuffix(word, "tsc") || word == "tsgo" })
	})
	// Plain tsc cannot read the components of these frameworks.
	if hasTSConfig && m.needs("typescript") && !checksTypes && !slices.ContainsFunc([]string{"vue", "svelte", "astro"}, m.needs) {
		check := plainStep(buildPhase, "tsc --noEmit")
		check.Implied = true
		steps = append(steps, check)
	}
	return steps
}

// memberBuild is the build of a workspace's package, as it is run from the workspace's folder.
func (m packageJSON) memberBuild(top, dir string) (steps []step) {
	for _, c := range m.commands("build", nil) {
		one := plainStep(buildPhase, "cd "+snip.Shell(from(top, dir))+" && "+c.String())
		one.script = "PATH=" + snip.Shell(inWork(dir+"/node_modules/.bin")) + ":$PATH\n" + one.script
		steps = append(steps, one)
	}
	return steps
}

func (m packageJSON) commands(script string, callers []string) []command {
	if m.Scripts[script] == "" || slices.Contains(callers, script) {
		return nil
	}
	callers = append(slices.Clip(callers), script)
	var own []command
	for _, c := range splitCommands(m.Scripts[script]) {
		name, args := m.scriptIn(c)
		// The members of a workspace are tested as projects of their own.
		if name == "test" && slices.Contains(callers, name) {
			continue
		}
		inner := m.commands(name, callers)
		if len(inner) == 0 {
			own = append(own, c)
			continue
		}
		last := &inner[len(inner)-1-len(m.commands("post"+name, append(callers, name)))]
		last.text, last.tail = strings.TrimSpace(last.text+" "+args), last.tail+c.tail
		for _, one := range inner {
			one.setup = c.setup + one.setup
			own = append(own, one)
		}
	}
	if len(own) == 0 {
		return nil
	}
	return slices.Concat(m.commands("pre"+script, callers), own, m.commands("post"+script, callers))
}

// scriptIn returns the script of this package that a command runs, or "", and the arguments for it.
func (m packageJSON) scriptIn(c command) (name, args string) {
	words := slices.DeleteFunc(strings.Fields(c.text), func(word string) bool {
		return slices.Contains([]string{"run", "run-script", "-s", "--silent", "--if-present", "--"}, word)
	})
	if len(words) < 2 || !slices.Contains([]string{"npm", "pnpm", "yarn"}, words[0]) || slices.Contains(strings.Fields(c.setup), "cd") {
		return "", ""
	}
	elsewhere := slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "--workspace") || strings.HasPrefix(word, "--prefix") || words[0] == "npm" && (word == "-w" || word == "-ws")
	})
	if elsewhere && words[1] != "test" {
		return "", ""
	}
	return words[1], strings.Join(words[2:], " ")
}

// runnerIn returns the runner that a command starts, or "", and the place of the word that names it.
func runnerIn(words []string) (runner string, at int) {
	if len(words) == 0 || words[0] == "echo" {
		return "", 0
	}
	for i, word := range words {
		switch name := strings.TrimSuffix(strings.TrimSuffix(path.Base(word), ".js"), ".mjs"); {
		case name == "jest", (name == "react-scripts" || name == "craco") && slices.Contains(words, "test"):
			return jest, i
		case name == "vitest":
			return vitest, i
		}
	}
	at = slices.IndexFunc(words, func(word string) bool { return word == "node" || word == "tsx" })
	if at >= 0 && (slices.Contains(words, "--test") || lang.IsTest(words[len(words)-1])) {
		return nodeTest, at
	}
	return "", 0
}

func runnersOf(commands []command) []string {
	var runners []string
	for _, c := range commands {
		if runner, _ := runnerIn(strings.Fields(c.text)); runner != "" {
			runners = append(runners, runner)
		}
	}
	return runners
}

// nodeSteps has each runner write a report. Unless every step is wanted, it stops at the last runner,
// and leaves out coverage, and linters, which would find fault with a planted test.
func nodeSteps(commands []command, every bool) (steps []step) {
	runs, total := 0, len(runnersOf(commands))
	for _, c := range commands {
		one := plainStep(testPhase, c.String())
		words := withoutOwnFlags(strings.Fields(c.text), every)
		runner, at := runnerIn(words)
		if runner == "" {
			if every || runs < total && !one.readOnly {
				steps = append(steps, one)
			}
			continue
		}
		file := fmt.Sprint(reportPath, runs)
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
		}
		if !every {
			words = append(words, map[string]string{jest: "--coverage=false", vitest: "--coverage.enabled=false"}[runner])
		}
		// The tail is dropped, since it could only hide or restyle an outcome.
		one.script, one.runner, one.readOnly = c.setup+strings.Join(words, " "), true, false
		steps = append(steps, one)
		runs++
	}
	return steps
}

func isLinter(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"eslint", "prettier", "standard", "xo", "biome", "oxlint", "--noEmit"}, word)
	})
}

// withoutOwnFlags drops the flags that say how a runner reports, when it stops, and that it is to rewrite snapshots.
func withoutOwnFlags(words []string, keepCoverage bool) []string {
	var kept []string
	for i := 0; i < len(words); i++ {
		flag, _, joined := strings.Cut(words[i], "=")
		name, _, _ := strings.Cut(flag, ".")
		switch name {
		case "--reporter", "--reporters", "--outputFile", "--test-reporter", "--test-reporter-destination":
			if !joined {
				i++
			}
		case "--bail":
			if !joined && i+1 < len(words) && strings.Trim(words[i+1], "0123456789") == "" {
				i++
			}
		case "--coverage":
			if keepCoverage {
				kept = append(kept, words[i])
			}
		case "--watch", "--watchAll", "--ci", "--json", "--run", "--ui", "-u", "--update", "--updateSnapshot":
		default:
			kept = append(kept, words[i])
		}
	}
	return kept
}
