package snip

import "testing"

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
