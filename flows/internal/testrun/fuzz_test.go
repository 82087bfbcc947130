package testrun

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"aiflow/core/flowtest/lineartest"
)

// A format reads reports, and writes one of a test that passes and one that fails with a message.
type format struct {
	read  func([]byte) report
	write func(passes, fails, message string) string
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func inXML(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text))
	return out.String()
}

func junit(passes, fails, message string) string {
	return fmt.Sprintf(`<testsuite><testcase name="%s"/></testsuite>`+"\n"+`<testsuite><testcase name="%s"><failure>%s</failure></testcase></testsuite>`,
		inXML(passes), inXML(fails), inXML(message))
}

var formats = map[string]format{
	"lines": {parseLines, func(passes, fails, message string) string {
		return fmt.Sprintf("{\"titles\":[%s],\"status\":\"passed\"}\n{\"titles\":[%s],\"status\":\"failed\",\"message\":%s}\n{\"status\":\"end\"}",
			quoted(passes), quoted(fails), quoted(message))
	}},
	"Jest": {parseJest, func(passes, fails, message string) string {
		return fmt.Sprintf(`{"testResults":[{"status":"failed","assertionResults":[{"title":%s,"status":"passed"},{"title":%s,"status":"failed","failureMessages":[%s]}]}]}`,
			quoted(passes), quoted(fails), quoted(message))
	}},
	"Go": {parseGo, func(passes, fails, message string) string {
		event := func(action, test, output string) string {
			return fmt.Sprintf(`{"Package":"p","Action":%q,"Test":%s,"Output":%s}`+"\n", action, quoted(test), quoted(output))
		}
		return event("pass", passes, "") + event("output", fails, "    a_test.go:1: "+message) + event("fail", fails, "") + event("output", "", "FAIL\n") + event("fail", "", "")
	}},
	"JUnit": {parseJUnit, junit},
	"JUnit in Latin-1": {parseJUnit, func(passes, fails, message string) string {
		return `<?xml version="1.0" encoding="ISO-8859-1"?>` + "<!-- \xe9\xe9\xe9 -->" + inASCII(junit(passes, fails, message))
	}},
	"TAP": {parseTAP, func(passes, fails, message string) string {
		escape := strings.NewReplacer(`\`, `\\`, "#", `\#`).Replace
		return fmt.Sprintf("ok 1 - %s\nnot ok 2 - %s\n  ---\n  error: %s\n  ...\n1..2\n", escape(passes), escape(fails), message)
	}},
	"Cargo": {readCargoReport, func(passes, fails, message string) string {
		return fmt.Sprintf("     Running tests/a.rs (target/debug/deps/a-1)\ntest %s ... ok\ntest %s ... FAILED\n\nfailures:\n\n---- %[2]s stdout ----\npanicked: %s\n\ntest result: FAILED.\n",
			passes, fails, message)
	}},
}

func inASCII(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "&#%d;", r)
		}
	}
	return out.String()
}

func FuzzNoTitleOrMessageChangesAVerdict(f *testing.F) {
	f.Add("adds", "divides", "1 != 2")
	f.Add("reads <a> & \"b\"", `é \ 😀`, "test result: ok. </failure>")
	f.Add("keeps # time=1", "finds # TODO marks", "...")
	f.Add("- 1", `a\#skip`, "ok 3")
	f.Fuzz(func(t *testing.T, passes, fails, message string) {
		passes, fails = "a "+passes+" z", "b "+fails+" z"
		if all := passes + fails + message; !utf8.ValidString(all) || strings.ContainsFunc(all, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Skip()
		}
		for name, format := range formats {
			if name == "Cargo" && strings.ContainsAny(passes+fails, ".:(") {
				continue // no name in Rust has these
			}
			text := format.write(passes, fails, message)
			r := format.read([]byte(text))
			if !r.Complete || len(r.Faults) > 0 || len(r.Cases) != 2 ||
				r.Cases[0].Status != Passed || !slices.Equal(r.Cases[0].Titles, []string{passes}) ||
				r.Cases[1].Status != Failed || !slices.Equal(r.Cases[1].Titles, []string{fails}) ||
				!strings.Contains(r.Cases[1].Message, strings.TrimSpace(message)) {
				t.Errorf("%s: %q is read as %+v", name, text, r)
			}
		}
	})
}

func FuzzAnyBytesGiveOnlyWholeCases(f *testing.F) {
	for _, format := range formats {
		f.Add([]byte(format.write("a", "b", "c")))
	}
	names, _ := filepath.Glob("testdata/node24.*")
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := string(data)
		for name, format := range formats {
			for _, c := range format.read(data).Cases {
				if len(c.Titles) == 0 || !slices.Contains([]Status{Passed, Failed, Skipped}, c.Status) {
					t.Fatalf("%s: %q holds %+v", name, data, c)
				}
			}
			if string(data) != before {
				t.Fatalf("%s changed %q to %q", name, before, data)
			}
		}
	})
}

func FuzzCostIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(text string) {
		for _, read := range []func([]byte) report{parseLines, parseJest, parseGo, parseJUnit, parseTAP, readCargoReport} {
			read([]byte(text))
		}
	}, []lineartest.Shape{
		{Open: " ok\n", Close: "ok\n"}, {Open: "<testsuite/>"}, {Open: "test a ... ok\n", Close: "   Doc-tests a\n"},
		{Open: `{"Output":"a.go:1: undefined: b, in a long line of the compiler's"}` + "\n"},
		{Open: "a.go:1: undefined: b, in a long line of the compiler's\n", Close: `{"Package":"p","Output":"a","Action":"output"}` + "\n" + `{"Package":"p","Action":"fail"}` + "\n"},
		{Head: "<testsuite><testcase>", Open: "<error>it failed</error>", Close: "</testcase>"},
		{Open: `<testsuite name="a"><testcase/>`},
	}...)
}

func readCargoReport(data []byte) report { return parseCargo(data, "own") }
