package words

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCommand(t *testing.T) {
	for _, c := range []struct{ text, name, rest string }{
		{"/digest", "digest", ""},
		{"/Digest@My_Bot x", "digest", "x"},
		{" /research@my_bot what's new — and why?", "research", "what's new — and why?"},
		{"/build\nfirst\n  second\n", "build", "first\n  second"},
		{"/run\u00a0a@b", "run", "a@b"},
		{text: "/digest@other_bot x"},
		{text: "/etc/hosts is missing"},
		{text: "see /digest"},
		{text: "/ digest"},
		{text: "/@my_bot"},
		{text: ""},
	} {
		name, rest, ok := Command(c.text, "my_bot")
		if name != c.name || rest != c.rest || ok != (c.name != "") {
			t.Errorf("Command(%q) = %q, %q, %t; want %q, %q", c.text, name, rest, ok, c.name, c.rest)
		}
	}
}

func TestFields(t *testing.T) {
	for line, want := range map[string][]string{
		" \n":                          nil,
		"feeds  add\thttps://a.b/?x=1": {"feeds", "add", "https://a.b/?x=1"},
		`"a b" 'c d' "" e\ f`:          {"a b", "c d", "", "e f"},
		`“a b” ‘c d’ «e f» „g h“`:      {"a b", "c d", "e f", "g h"},
		`--title=”a b” --x='y z'`:      {"--title=a b", "--x=y z"},
		`what's ‘what’s new’ 5" o'k`:   {"what's", "what’s new", `5"`, "o'k"},
		`"say \"hi\"" “say "hi"”`:      {`say "hi"`, `say "hi"`},
		`$HOME ~ * \d+ '\' "a"'b' #c\`: {"$HOME", "~", "*", `\d+`, `\`, "ab", `#c\`},
	} {
		if got, err := Fields(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("Fields(%q) = %q, %v; want %q", line, got, err, want)
		}
	}
	if _, err := Fields("add “a b"); err == nil || !strings.Contains(err.Error(), "end it with ”") {
		t.Errorf("an open quote gave %v", err)
	}
}

func digestFlags(name string) (takes, known bool) {
	takes, known = map[string]bool{"max-items": true, "title": true, "json": false}[name]
	return takes, known
}

func TestSplit(t *testing.T) {
	for _, c := range []struct{ line, flags, prose string }{
		{"", "", ""},
		{"--max-items 3", "--max-items=3", ""},
		{"—max-items 3 –json", "--max-items=3|--json", ""},
		{"--Max-Items=-3 --json=false", "--max-items=-3|--json=false", ""},
		{"--title “a b” —title=«c d» --title 'e f' --title=", "--title=a b|--title=c d|--title=e f|--title=", ""},
		{`--title what's --title "--json"`, "--title=what's|--title=--json", ""},
		{"what's new — and why?", "", "what's new — and why?"},
		{"— and “why\n\n  not?", "", "— and “why\n\n  not?"},
		{"–5 °C—json", "", "–5 °C—json"},
		{"one --json two —max-items 3\nthree --json", "--json|--max-items=3|--json", "one two\nthree"},
		{"--json --max-itms 3", "--json|--max-itms", "3"},
		{"—help", "--help", ""},
		{"what does git push --force do", "", "what does git push --force do"},
		{"is “use --json here” or `x --json` right --json", "--json", "is “use --json here” or `x --json` right"},
		{"the '90s --json the dogs' day", "--json", "the '90s the dogs' day"},
		{"--json -- --title means?", "--json", "--title means?"},
		{"— —json means?", "", "—json means?"},
		{"this -- that --json", "", "this -- that --json"},
		{"this — that --json", "--json", "this — that"},
	} {
		flags, prose, err := Split(c.line, digestFlags)
		if got := strings.Join(flags, "|"); err != nil || got != c.flags || prose != c.prose {
			t.Errorf("Split(%q) = %q, %q, %v; want %q, %q", c.line, got, prose, err, c.flags, c.prose)
		}
	}
	for line, want := range map[string]string{
		"news —max-items":    "--max-items needs a value",
		"--max-items --json": "--max-items needs a value",
		"--title «a b":       "--title: the quote opened with « is not closed",
	} {
		if _, _, err := Split(line, digestFlags); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Split(%q) gave %v, want %q", line, err, want)
		}
	}
}

func typed(random *rand.Rand) string {
	keys := []string{"a", "é", "😀", "7", " ", " ", "\n", "\u00a0", "=", `\`, `"`, "'", "`", "“", "”", "‘", "’", "«", "»", "„", "-", "--", "—", "–", "\xff"}
	var out strings.Builder
	for range random.IntN(12) {
		out.WriteString(keys[random.IntN(len(keys))])
	}
	return out.String()
}

func TestFieldsUndoesJoin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		args := make([]string, random.IntN(5))
		for i := range args {
			args[i] = typed(random)
		}
		if got, err := Fields(Join(args)); err != nil || !slices.Equal(got, args) {
			t.Fatalf("Fields(Join(%q)) = %q, %v", args, got, err)
		}
	}
}

func TestSplitKeepsAnyProseAndAnyValue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		want, value := strings.TrimSpace("why"+typed(random)), typed(random)
		flag := []string{"--", "—", "–"}[random.IntN(3)] + "title=" + Join([]string{value})
		lines := []string{flag + " " + want}
		// After "--" or an open quote, a flag may rightly be prose.
		if !strings.Contains(want, "--") && !strings.ContainsAny(want, "\"`“”„«»") {
			lines = append(lines, want+" "+flag)
		}
		for _, line := range lines {
			flags, prose, err := Split(line, digestFlags)
			if err != nil || prose != want || !slices.Equal(flags, []string{"--title=" + value}) {
				t.Fatalf("Split(%q) = %q, %q, %v", line, flags, prose, err)
			}
		}
	}
}
