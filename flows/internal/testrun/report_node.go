package testrun

import (
	"bytes"
	"encoding/xml"
	"path"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
)

// parseAVA reads AVA's TAP. It has no paths, but when several files run, each title starts with a short form of one.
func parseAVA(data []byte, tests []*lang.File) report {
	const separator = " › "
	files := map[string][]*lang.File{}
	for _, f := range tests {
		parts := avaName(f.Path)
		for i := range parts {
			prefix := strings.Join(parts[i:], separator)
			files[prefix] = append(files[prefix], f)
		}
	}
	tap := parseTAP(data)
	r := report{Complete: tap.Complete, Faults: tap.Faults}
	var bare []int
	for _, c := range tap.Cases {
		title := strings.Join(c.Titles, " ")
		// AVA reports what goes wrong with a file like a failed test.
		if f := slices.IndexFunc(tests, func(f *lang.File) bool { return c.Status == Failed && isAVAFault(title, f.Path) }); f >= 0 {
			r.Faults = append(r.Faults, fault{tests[f].Path, title + "\n" + c.Message})
			continue
		}
		parts := strings.Split(title, separator)
		for n := len(parts) - 1; n > 0 && c.Where == ""; n-- {
			if named := files[strings.Join(parts[:n], separator)]; named != nil {
				c.Titles = []string{strings.Join(parts[n:], separator)}
				c.Where = likeliest(named, []reportCase{c})
			}
		}
		if c.Where == "" {
			bare = append(bare, len(r.Cases))
		}
		r.Cases = append(r.Cases, c)
	}
	if len(bare) == len(r.Cases) && len(tests) > 0 {
		only := likeliest(tests, r.Cases)
		for i := range r.Cases {
			r.Cases[i].Where = only
		}
	}
	return r
}

// avaName is a file's path as AVA shortens it.
func avaName(name string) []string {
	parts := slices.DeleteFunc(strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/"), func(part string) bool { return part == "__tests__" })
	last := &parts[len(parts)-1]
	*last = strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(*last, ".spec"), ".test"), "test-")
	return parts
}

func isAVAFault(title, file string) bool {
	for word := range strings.FieldsSeq(strings.ReplaceAll(title, ",", "")) {
		if word == file || strings.HasSuffix(file, "/"+word) {
			return slices.ContainsFunc([]string{"No tests found in ", " exited ", " remaining in ", "Uncaught exception in "}, func(sign string) bool { return strings.Contains(title, sign) })
		}
	}
	return false
}

// likeliest returns the path of the file that defines most of the cases, and of equals, the shortest.
func likeliest(files []*lang.File, cases []reportCase) (best string) {
	most := -1
	for _, f := range files {
		n := 0
		for _, c := range cases {
			if u := f.Find(c.Titles); u != nil && u.Name != "" {
				n += 2
			}
		}
		if f.HasTests() {
			n++
		}
		if n > most || n == most && len(f.Path) < len(best) {
			best, most = f.Path, n
		}
	}
	return best
}

type bunSuite struct {
	Name   string     `xml:"name,attr"`
	Suites []bunSuite `xml:"testsuite"`
	Cases  []struct {
		Name    string    `xml:"name,attr"`
		Failure *struct{} `xml:"failure"`
		Skipped *struct{} `xml:"skipped"`
	} `xml:"testcase"`
}

// parseBun reads Bun's JUnit XML, which has a suite for each file. Only the log has the
// failures' messages, and the files that did not load.
func parseBun(data []byte, log, dir string) report {
	var r report
	messages := map[string]string{}
	var file string
	var since strings.Builder
	unhandled := false
	flush := func() {
		if unhandled {
			r.Faults = append(r.Faults, fault{file, since.String()})
		}
		unhandled = false
		since.Reset()
	}
	for line := range strings.Lines(log) {
		switch text := strings.TrimSpace(line); {
		case strings.HasSuffix(text, ":") && isFile(strings.TrimSuffix(text, ":")):
			flush()
			file = path.Join(dir, strings.TrimSuffix(text, ":"))
		case strings.HasPrefix(text, "(fail) "):
			title := strings.TrimPrefix(text, "(fail) ")
			if end := strings.LastIndex(title, " ["); end > 0 && strings.HasSuffix(title, "s]") {
				title = title[:end]
			}
			if messages[file+title] == "" {
				messages[file+title] = since.String()
			}
			flush()
		case strings.HasPrefix(text, "(pass) "):
			flush()
		default:
			unhandled = unhandled || text == "# Unhandled error between tests"
			since.WriteString(line)
		}
	}
	flush()
	var top bunSuite
	if xml.NewDecoder(escapeless{bytes.NewReader(data)}).Decode(&top) != nil {
		// Bun writes no report if no file loads.
		r.Complete = len(data) == 0 && len(r.Faults) > 0
		return r
	}
	var add func(s bunSuite, file string, outer []string)
	add = func(s bunSuite, file string, outer []string) {
		for _, one := range s.Cases {
			c := reportCase{Where: file, Titles: append(slices.Clip(outer), one.Name), Status: Passed}
			if one.Failure != nil {
				c.Status, c.Message = Failed, messages[file+strings.Join(c.Titles, " > ")]
			} else if one.Skipped != nil {
				c.Status = Skipped
			}
			r.Cases = append(r.Cases, c)
		}
		for _, inner := range s.Suites {
			if len(outer) < maxDepth {
				add(inner, file, append(slices.Clip(outer), inner.Name))
			}
		}
	}
	for _, s := range top.Suites {
		add(s, path.Join(dir, s.Name), nil)
	}
	r.Complete = true
	return r
}
