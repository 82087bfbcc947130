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
		{Line(" a\n\tb c", 3), "a b…"},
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
