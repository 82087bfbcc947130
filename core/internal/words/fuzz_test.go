package words

import (
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest/lineartest"
)

func FuzzFieldsUndoesJoin(f *testing.F) {
	f.Add(`add “a b” --x='y z' what's e\ f`, `\`)
	f.Add("", "\xff\u00a0«=\"")
	f.Fuzz(func(t *testing.T, line, word string) {
		args, _ := Fields(line)
		args = append(args, line, word)
		if got, err := Fields(Join(args)); err != nil || !slices.Equal(got, args) {
			t.Fatalf("Fields(Join(%q)) = %q, %v", args, got, err)
		}
	})
}

// foreign keeps the letters that no flag's name, quote or escape holds.
func foreign(text string) []rune {
	letters := slices.DeleteFunc([]rune(text), func(r rune) bool { return r < 'α' || r > 'ω' })
	slices.Sort(letters)
	return letters
}

func FuzzSplitLosesNothing(f *testing.F) {
	f.Add("α --json β —max-items 3\nγ --title “δ ε”", "a b")
	f.Add("— —json is `α --json` or „β“ -- γ", `"\`)
	f.Add("--Ⱥ=α --\u212a=β --title=γ\\ δ", "--json")
	f.Add("--title “\xce“\xb5", "\xcc")
	f.Fuzz(func(t *testing.T, line, value string) {
		flags, prose, err := Split(line, digestFlags)
		if err != nil {
			return
		}
		// Stray bytes on either side of a quotation mark would count as a letter once it is gone.
		valid := strings.ToValidUTF8(line, "?")
		if flags, prose, err := Split(valid, digestFlags); err != nil || !slices.Equal(foreign(valid), foreign(strings.Join(flags, " ")+" "+prose)) {
			t.Fatalf("Split(%q) = %q, %q, %v", valid, flags, prose, err)
		}
		if !strings.ContainsAny(line, "-–—") && (flags != nil || prose != strings.TrimSpace(line)) {
			t.Fatalf("Split(%q) changed prose to %q, %q", line, flags, prose)
		}
		line = "—title=" + Join([]string{value}) + " " + line
		more, same, err := Split(line, digestFlags)
		if err != nil || same != prose || !slices.Equal(more, append([]string{"--title=" + value}, flags...)) {
			t.Fatalf("Split(%q) = %q, %q, %v; without the first flag, %q, %q", line, more, same, err, flags, prose)
		}
	})
}

func FuzzACommandIsForThisBotAndKeepsItsText(f *testing.F) {
	for _, seed := range []string{"/Digest@My_Bot x", " /build\n  a\n", "/run@other x", "/etc/hosts", "/\u212a\u00a0\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		name, rest, ok := Command(text, "my_bot")
		if !ok {
			return
		}
		first := strings.Fields(text)[0]
		if typed := strings.ToLower(first); typed != "/"+name && !strings.EqualFold(typed, "/"+name+"@my_bot") {
			t.Fatalf("Command(%q) is %q", text, name)
		}
		if _, after, _ := strings.Cut(text, first); rest != strings.TrimSpace(after) {
			t.Fatalf("Command(%q) leaves %q", text, rest)
		}
	})
}

func FuzzCostIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(line string) {
		_, _ = Fields(line)
		_, _, _ = Split(line, digestFlags)
	}, []lineartest.Shape{{Open: "“a "}, {Open: "--json "}, {Head: "a", Open: "\n", Close: " --json"}, {Head: "--title ", Open: `""`}, {Open: "« ", Close: "— "}}...)
}
