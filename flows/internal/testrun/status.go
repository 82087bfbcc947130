package testrun

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

// readStatus gives the project one test that stands for its whole command. A report that the command
// leaves adds its tests by name, unless it is cut short.
func (r *projectRun) readStatus(read report, ended sandbox.Result) {
	r.wentByStatus = true
	printed := r.tidy(ended.Output)
	if ended.Stopped != "" {
		r.gaps, r.details = append(r.gaps, r.stopped(ended.Stopped)), append(r.details, printed)
		return
	}
	whole := Test{Name: "`" + shorten(r.command) + "`", Status: Passed, Command: true}
	if r.dir != "." {
		whole.Name += " in " + r.dir
	}
	if _, failed := ended.Files[stepFailed]; failed || ended.ExitCode != 0 || countsFailures(printed) {
		whole.Status, whole.Message = Failed, snip.Ends(printed, OutputBytes/3)
	} else if len(r.planted) > 0 {
		r.distrust = "it passes with a test that the gate planted, and that must fail"
		r.gaps = append(r.gaps, r.untrusted())
	}
	r.results = append(r.results, reportedTest{Test: whole})
	if !read.Complete {
		return
	}
	classes := map[string]string{}
	for _, f := range r.tests {
		if lang.IsJVM(f.Path) {
			_, class, _ := strings.Cut("/"+strings.TrimSuffix(f.Path, path.Ext(f.Path)), "/src/")
			// What follows the source set and the language, as in test/java, is the package.
			if parts := strings.SplitN(class, "/", 3); len(parts) == 3 {
				classes[strings.ReplaceAll(parts[2], "/", ".")] = f.Path
			}
		}
	}
	for _, c := range read.Cases {
		class, _, _ := strings.Cut(c.Titles[0], "$")
		name := objectID().ReplaceAllString(r.name(r.pathOf(c.Where), slices.Compact(c.Titles)), "$1")
		r.results = append(r.results, reportedTest{Test: Test{
			Name: name, File: classes[class], Status: c.Status, Message: snip.Ends(r.tidy(c.Message), messageBytes), Unverified: true,
		}})
	}
}

// countsFailures says whether an output ends in a count of failed tests above 0. Some test programs exit with 0 all the same.
func countsFailures(output string) bool {
	const summaryLines = 5
	lines := strings.Split(output, "\n")
	counts := failureCount().FindAllStringSubmatch(strings.Join(lines[max(0, len(lines)-summaryLines):], "\n"), -1)
	return len(counts) > 0 && strings.Trim(strings.Join(counts[len(counts)-1][1:], ""), "0") != ""
}

var (
	failureCount = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)(?:^|, )(?:tests )?fail(?:ed|ures) ?[:=] *(\d+)(?:,|$)|(?:^|, )(\d+) (?:tests? )?(?:failed|failures?)(?:[,.]|$)`)
	})
	// objectID differs from run to run.
	objectID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(@|0x)[0-9a-f]{6,}`) })
	// missingPart is how shells, compilers and build tools say that the machine lacks something.
	missingPart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^.*(: (command )?not found$|make.*: \S+: No such file or directory|fatal error: \S+: No such file|cannot find -l|Could NOT find|` +
			`Could not find a package configuration|Can't locate \S+ in @INC|cannot load such file|Could not resolve host|in offline mode|No tests were found|` +
			`(release version|Source option) \d+ (is )?(not|no longer) supported|invalid (target|source) release).*$`)
	})
	buildFailure = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`:\d+:\d+: (fatal )?error: |undefined reference|No rule to make target|CMake Error|error: could not compile|Cannot find source file|COMPILATION ERROR|Compilation (failed|error)|` +
			`: (command )?not found|Undefined subroutine|Can't locate|is not exported|compilation errors|undefined method|undefined function`)
	})
)

// Unbuilt says whether a command failed since some code did not compile, link or load.
func (t Test) Unbuilt() bool { return t.Command && buildFailure().MatchString(t.Message) }

// Commands returns the tests that stand for a whole command.
func (s Suite) Commands() []Test {
	return slices.DeleteFunc(slices.Clone(s.Tests), func(t Test) bool { return !t.Command })
}

// lacking says what the sandbox lacks for a command that failed, or is "".
func (s Suite) lacking() string {
	for _, t := range s.Commands() {
		if line := missingPart().FindString(t.Message); line != "" {
			return fmt.Sprintf("%s fails (%s)", t.Name, shorten(line))
		}
	}
	return ""
}

// goByStatus is for a project whose test script has no runner that can be read. Its linters are judged as steps.
func (p *project) goByStatus(commands []command) {
	p.byStatus, p.problem, p.read = true, "", readCommand
	p.before, p.after = p.before+"\n"+beforeCommand, afterCommand
	p.steps = func(s selection) (steps []step) {
		for _, c := range commands {
			switch one := plainStep(testPhase, c.String()); {
			case one.readOnly && s.everyStep:
				steps = append(steps, one)
			case !one.readOnly && !s.everyStep:
				steps = append(steps, commandStep(c.String()))
			}
		}
		return steps
	}
}
