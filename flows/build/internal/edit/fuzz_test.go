package edit

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest/lineartest"
)

// plain reports whether a model's text has nothing that an edit would strip from it.
func plain(text string) bool { return !strings.ContainsAny(text, "\r`~"+bom) }

func FuzzReplaceChangesOnlyWhatWasQuoted(f *testing.F) {
	f.Add("a\nb = 1\nc", "= 1\nc", "= 2\n")
	f.Add("\ufeffif a:\r\n\tb()\r\n\r\n\tc()\r\n", "  b ()\n  c()", "  d()\n    e()")
	f.Add("a\r\nb\nc\r\nd\r\n", "a\n", "")
	f.Add("aaa\n\xff\n", "aa", "b")
	f.Fuzz(func(t *testing.T, file, old, replacement string) {
		data, err := Replace("a.py", []byte(file), old, replacement)
		if err != nil || !plain(old+replacement) || strings.Contains(Text([]byte(file)), "\r") {
			return
		}
		before, after := Text([]byte(file)), Text(data)
		if strings.Count(file, bom) <= 1 && bytes.Count(data, []byte(bom)) != strings.Count(file, bom) {
			t.Fatalf("%q lost its mark: %q", file, data)
		}
		at := strings.Index(before, old)
		if at < 0 || withinIndent(before, at, old) {
			// Only spacing is free in a loose match.
			before, old, replacement, after = squeeze(before), squeeze(old), squeeze(replacement), squeeze(after)
			for i := range len(before) {
				if strings.HasPrefix(before[i:], old) && after == before[:i]+replacement+before[i+len(old):] {
					return
				}
			}
			t.Fatalf("%q with %q for %q is %q", file, replacement, old, data)
		}
		want := before[:at] + replacement + before[at+len(old):]
		if strings.LastIndex(before, old) != at || strings.TrimSuffix(after, "\n") != strings.TrimSuffix(want, "\n") {
			t.Fatalf("%q with %q for %q is %q, want %q", file, replacement, old, data, want)
		}
		lines := strings.SplitAfter(file, "\n")
		end := at + len(old)
		if upTo := before[:at] + replacement; upTo == "" || strings.HasSuffix(upTo, "\n") {
			end-- // else the next line is joined to the last, and so changes too
		}
		above, below := lines[:strings.Count(before[:at], "\n")], lines[strings.Count(before[:end], "\n")+1:]
		if !bytes.HasPrefix(data, []byte(strings.Join(above, ""))) || !strings.HasSuffix(strings.TrimRight(string(data), "\r\n"), strings.TrimRight(strings.Join(below, ""), "\r\n")) {
			t.Fatalf("%q with %q for %q changed other lines: %q", file, replacement, old, data)
		}
	})
}

func FuzzAFileInAReplyIsWrittenWhole(f *testing.F) {
	f.Add("\ufeffa\r\nb\r\n", "a\n\n  b\n", uint8(0), uint8(1))
	f.Add("a\nb\r\nc", "// ... rest of the code", uint8(2), uint8(0))
	f.Add("", "1\ta\n\n", uint8(0), uint8(0))
	f.Fuzz(func(t *testing.T, file, content string, from, count uint8) {
		if !plain(content) {
			t.Skip()
		}
		want := Lines(content)
		found, err := InReply("a.go", "Here:\n```go\n"+joinLines(want)+"```\nRun:\n")
		if err != nil || found != joinLines(want) {
			t.Fatalf("%q is found as %q, %v", content, found, err)
		}
		data, err := Whole("a.go", []byte(file), found)
		if err != nil {
			return
		}
		if Text(data) != found || bytes.HasPrefix(data, []byte(bom)) != strings.HasPrefix(file, bom) {
			t.Fatalf("%q over %q is %q", found, file, data)
		}
		lines := Lines(Text([]byte(file)))
		if len(lines) == 0 || strings.Count(file, bom) > 1 {
			return
		}
		first := int(from) % len(lines)
		last := min(first+int(count), len(lines)-1)
		data, err = Span("a.go", []byte(file), first+1, last+1, content)
		if want = slices.Concat(lines[:first], want, lines[last+1:]); err != nil || strings.TrimPrefix(joinLines(Lines(Text(data))), bom) != strings.TrimPrefix(joinLines(want), bom) {
			t.Fatalf("%q in lines %d to %d of %q is %q, %v", content, first+1, last+1, file, data, err)
		}
	})
}

func FuzzCostIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(text string) {
		_, _ = InReply("a.go", text)
		_, _ = Replace("a.go", []byte(text), text[:len(text)/2]+"\nabsent", text[len(text)/2:])
		_, _ = Replace("a.go", []byte("a b\n"), "ab", text)
	}, []lineartest.Shape{{Open: "\n"}, {Open: "a line\n"}, {Open: "a = 1 ", Close: "\n"}, {Open: "```\n"}, {Open: " ", Close: "b"}, {Head: "// ", Open: "the rest "}}...)
}
