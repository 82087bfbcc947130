package testrun

import (
	"path"
	"slices"
	"strings"
)

// parseCargo reads what cargo test prints, on stdout and stderr together. A program with a
// harness of its own is one case, unless it prints a result as the usual one does.
func parseCargo(data []byte, ownHarness ...string) report {
	var r report
	var program, failure string
	// open says that a program has started and not printed its result.
	open, inFailures, first := false, false, 0
	messages := map[string]*strings.Builder{}
	failed := false
	var printed strings.Builder
	finish := func() {
		if open && slices.Contains(ownHarness, program) {
			whole := reportCase{Where: program, Titles: []string{"main"}, Status: Passed, Program: true}
			if failed {
				whole.Status, whole.Message = Failed, printed.String()
			}
			r.Cases, r.Complete = append(r.Cases[:first], whole), true
		} else if open {
			r.Faults = append(r.Faults, fault{Message: "the test program " + program + " ended before it had finished"})
		}
		for i := first; i < len(r.Cases); i++ {
			if text := messages[strings.Join(r.Cases[i].Titles, "::")]; text != nil {
				r.Cases[i].Message = text.String()
			}
		}
		clear(messages)
		printed.Reset()
		failed = false
		open, inFailures, first, failure = false, false, len(r.Cases), ""
	}
	for line := range strings.Lines(string(data)) {
		text := strings.TrimSpace(line)
		printed.WriteString(line)
		switch {
		case strings.Contains(line, "error: test failed, to rerun pass "):
			failed = true
		case strings.HasPrefix(line, "     Running ") && strings.HasSuffix(text, ")"):
			finish()
			program, _, _ = strings.Cut(path.Base(text), "-")
			open = true
		case strings.HasPrefix(line, "   Doc-tests "):
			finish()
			program, open = "", true
		case strings.HasPrefix(line, "test result: "):
			open, inFailures, r.Complete, failure = false, false, true, ""
		case text == "failures:":
			inFailures, failure = true, ""
		case inFailures && strings.HasPrefix(line, "---- ") && strings.HasSuffix(text, " stdout ----"):
			failure = cargoName(strings.TrimSuffix(text[len("---- "):], " stdout ----"))
			messages[failure] = &strings.Builder{}
		case failure != "":
			messages[failure].WriteString(line)
		case strings.HasPrefix(line, "test ") && !inFailures:
			if name, outcome, ok := strings.Cut(text[min(len(text), len("test ")):], " ... "); ok {
				c := reportCase{Where: program, Titles: strings.Split(cargoName(name), "::"), Status: Failed}
				if outcome == "ok" {
					c.Status = Passed
				} else if strings.HasPrefix(outcome, "ignored") {
					c.Status = Skipped
				}
				r.Cases = append(r.Cases, c)
			}
		}
	}
	finish()
	return r
}

// cargoName drops the line of a doc test, which moves with the code, and other remarks.
func cargoName(name string) string {
	name, _, _ = strings.Cut(name, " (line ")
	return strings.TrimSuffix(name, " - should panic")
}
