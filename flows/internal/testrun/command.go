package testrun

import (
	"slices"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

// commandProject is the whole tree under the owner's command. XML files are made to
// look old beforehand, so that only a report which this run wrote is read.
func commandProject(l *layout, command string) *project {
	const xmlFiles = `find . -name node_modules -prune -o -type f -name '*.xml'`
	const stdout = sandbox.OutDir + "/stdout"
	code := slices.DeleteFunc(slices.Clone(l.paths), func(name string) bool { return lang.Of(name) == "" })
	return &project{
		dir: ".", runner: "the test command", command: command, tests: l.testsAmong(code),
		before: xmlFiles + ` -exec touch -t 200001010000 {} +
export AIFLOW_REPORT=` + reportPath + `.xml
: >` + stdout,
		after: xmlFiles + ` -mtime -1 -exec grep -q '<testsuite' {} ';' -exec cat {} + >` + sandbox.OutDir + "/found",
		steps: func(selection) (steps []step) {
			for _, c := range splitCommands(command) {
				steps = append(steps, step{phase: testPhase, command: c.String(), runner: true, script: `from=$(wc -c <` + stdout + `)
/bin/sh -c ` + snip.Shell(c.String()) + ` >>` + stdout + `
status=$?
tail -c +$((from + 1)) ` + stdout + `
exit $status`})
			}
			return steps
		},
		read: readCommand,
	}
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
