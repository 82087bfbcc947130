package snip

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestTextIsCutWholeAndCannotLeaveItsFence(t *testing.T) {
	for _, c := range [][2]string{
		{Start("abc", 3), "abc"},
		{Start("aé", 2), "a…"},
		{Head("aé", 2), "a"},
		{Head("a\xffb", 9), "ab"},
		{Within("abcdef", 6, "[x]"), "abcdef"},
		{Within("aébcdef", 5, "[x]"), "a[x]"},
		{Chars("ééé", 3), "ééé"},
		{Chars("éééé", 3), "éé…"},
		{Line(" a\n\tb\x1b c", 5), "a b c"},
		{Line("several words in a row", 21), "several words in a…"},
		{Middle("aébcéd", 4), "a [cut off here] d"},
		{Ends("abcdef", 4), "ab\n[2 bytes left out]\nef"},
		{Code("a  b"), "`a  b`"},
		{Code("`a"), "`` `a ``"},
		{Fenced("go", "a ` b\n"), "```go\na ` b\n```"},
		{Fenced("", "````"), "`````\n````\n`````"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestAShellReadsEachTextBackAsOneWord(t *testing.T) {
	texts := []string{"", "plain/a-b.go", "two words", "it's", "''", `"$HOME"`, "`true`", "a;b", "*", "~", "#", "a=b", "{a,b}", `\`, "line\nbreak", "naïve"}
	out, err := exec.Command("/bin/sh", "-c", `printf '%s\0' `+Shell(texts...)).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, texts) {
		t.Errorf("got %q, %v", got, err)
	}
}
