package testrun

import (
	"slices"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

const (
	xmlFiles      = `find . -name node_modules -prune -o -type f -name '*.xml'`
	commandOutput = sandbox.OutDir + "/stdout"
	// XML files are made to look old beforehand, so that only a report which this run wrote is read.
	beforeCommand = xmlFiles + ` -exec touch -t 200001010000 {} +
export AIFLOW_REPORT=` + reportPath + `.xml
: >` + commandOutput
	afterCommand = xmlFiles + ` -mtime -1 -exec grep -q '<testsuite' {} ';' -exec cat {} + >` + sandbox.OutDir + "/found"
)

// commandProject is the whole tree under the owner's command.
func commandProject(l *layout, command string) *project {
	code := slices.DeleteFunc(slices.Clone(l.paths), func(name string) bool { return lang.Of(name) == "" })
	p := &project{
		dir: ".", runner: "the test command", command: command, tests: l.testsAmong(code),
		before: beforeCommand, after: afterCommand, read: readCommand,
		steps: func(selection) (steps []step) {
			for _, c := range splitCommands(command) {
				steps = append(steps, commandStep(c.String()))
			}
			return steps
		},
	}
	if others := l.otherTests(); !p.hasTests() || len(others) > len(p.tests) {
		p.byStatus, p.tests = true, others
	}
	return p
}

// commandStep keeps what a command prints, which may be its report.
func commandStep(command string) step {
	return step{phase: testPhase, command: command, runner: true, script: `from=$(cat ` + commandOutput + ` 2>/dev/null | wc -c)
/bin/sh -c ` + snip.Shell(command) + ` >>` + commandOutput + `
status=$?
tail -c +$((from + 1)) ` + commandOutput + `
[ $status = 0 ] || : >` + sandbox.OutDir + "/" + stepFailed + `
exit $status`}
}

func readCommand(r sandbox.Result) report {
	var best report
	for _, name := range []string{reportName + ".xml", "stdout", "found"} {
		for _, read := range []func([]byte) report{parseJUnit, parseTAP} {
			if found := read(r.Files[name]); found.Complete {
				return found
			} else if len(found.Cases) > len(best.Cases) {
				best = found
			}
		}
	}
	return best
}
