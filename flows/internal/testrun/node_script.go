package testrun

import (
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
)

// testScript names the script that runs the tests, or is "".
func (m packageJSON) testScript() string {
	for _, name := range []string{"test", "test:unit", "tests", "unit"} {
		if script := m.Scripts[name]; script != "" && !strings.Contains(script, "no test specified") {
			return name
		}
	}
	return ""
}

// testCommands returns those that the test script would run, with other scripts written out.
func (m packageJSON) testCommands() []command { return m.commands(m.testScript(), nil) }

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
		own = append(own, m.expand(c, callers)...)
	}
	if len(own) == 0 {
		return nil
	}
	return slices.Concat(m.commands("pre"+script, callers), own, m.commands("post"+script, callers))
}

// expand writes out the scripts of this package that a command runs.
func (m packageJSON) expand(c command, callers []string) (all []command) {
	env, coverage, words := unwrap(strings.Fields(c.text))
	names, args := m.scriptsIn(words)
	if len(names) == 0 || slices.Contains(strings.Fields(c.setup), "cd") {
		return []command{c}
	}
	for _, name := range names {
		// The members of a workspace are tested as projects of their own.
		if name == "test" && slices.Contains(callers, name) {
			continue
		}
		inner := m.commands(name, callers)
		if len(inner) == 0 {
			return []command{c}
		}
		last := &inner[len(inner)-1-len(m.commands("post"+name, append(callers, name)))]
		last.text, last.tail = strings.TrimSpace(last.text+" "+args), last.tail+c.tail
		if variables, _, rest := unwrap(strings.Fields(last.text)); coverage != "" && !strings.Contains(last.text, "nyc ") && !strings.Contains(last.text, "c8 ") {
			last.setup, last.text = last.setup+variables, coverage+" "+strings.Join(rest, " ")
		}
		for _, one := range inner {
			one.setup = c.setup + env + one.setup
			all = append(all, one)
		}
	}
	return all
}

func isScriptRunner(word string) bool {
	return slices.Contains([]string{"npm", "pnpm", "yarn", "bun", "run-s", "run-p", "npm-run-all", "npm-run-all2"}, word)
}

// unwrap takes from the start of a command the variables that it sets, as shell code, and a coverage tool around a script.
func unwrap(words []string) (env, coverage string, rest []string) {
	for ; len(words) > 0; words = words[1:] {
		name, value, assigns := strings.Cut(words[0], "=")
		if assigns && !strings.HasPrefix(name, "-") && strings.Count(value, `"`)%2+strings.Count(value, "'")%2 == 0 {
			env += "export " + words[0] + " && "
		} else if words[0] != "cross-env" && words[0] != "env" {
			break
		}
	}
	if at := slices.IndexFunc(words, isScriptRunner); at > 0 && (words[0] == "nyc" || words[0] == "c8") {
		return env, strings.Join(words[:at], " "), words[at:]
	}
	return env, "", words
}

// scriptsIn returns the scripts of this package that a command runs, and the arguments for them.
func (m packageJSON) scriptsIn(words []string) (names []string, args string) {
	if len(words) > 2 && words[0] == "node" && words[1] == "--run" {
		words = append([]string{"npm"}, words[2:]...)
	}
	if len(words) < 2 || !isScriptRunner(words[0]) || words[0] == "bun" && words[1] == "test" {
		return nil, ""
	}
	if strings.Contains(words[0], "run-") {
		for _, pattern := range words[1:] {
			pattern = strings.ReplaceAll(strings.Trim(pattern, `"'`), ":", "/")
			found := slices.DeleteFunc(slices.Sorted(maps.Keys(m.Scripts)), func(name string) bool {
				matched, _ := path.Match(pattern, strings.ReplaceAll(name, ":", "/"))
				return !matched
			})
			// Scripts that match one pattern run in the manifest's order, which a map has lost.
			slices.SortStableFunc(found, func(a, b string) int { return strings.Index(m.text, `"`+a+`"`) - strings.Index(m.text, `"`+b+`"`) })
			if names = append(names, found...); len(found) == 0 && !strings.HasPrefix(pattern, "-") {
				return nil, ""
			}
		}
		return names, ""
	}
	program := words[0]
	words = words[1:]
	for len(words) > 0 && slices.Contains([]string{"run", "run-script", "-s", "--silent", "--if-present"}, words[0]) {
		words = words[1:]
	}
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains([]string{"-s", "--silent", "--if-present", "--"}, word) })
	elsewhere := slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "--workspace") || strings.HasPrefix(word, "--prefix") || program == "npm" && (word == "-w" || word == "-ws")
	})
	if len(words) == 0 || elsewhere && words[0] != "test" {
		return nil, ""
	}
	return words[:1], strings.Join(words[1:], " ")
}
