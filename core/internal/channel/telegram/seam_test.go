package telegram

import (
	"fmt"
	"strings"
	"testing"
)

func trimmed(text string, at int) []string {
	return []string{strings.TrimSpace(text[:at]), strings.TrimSpace(text[at:])}
}

func TestADiffIsWholeWhicheverLineItIsCutAt(t *testing.T) {
	diff := "/review\n--- a/list.md\n+++ b/list.md\n"
	for i := range 2 {
		diff += fmt.Sprintf("@@ -%d,7 +%[1]d,7 @@\n Shopping\n \n - tea\n-- milk\n+- cream.\n \n \n end\n", 1+20*i)
	}
	diff = strings.TrimSpace(diff)
	for at := range diff {
		if diff[at] != '\n' {
			continue
		}
		if got := joinParts(trimmed(diff, at)); got != diff {
			t.Errorf("cut before %q:\n%s", diff[at:], got)
		}
	}
}

func TestWhiteSpaceAtACutIsPutBack(t *testing.T) {
	lines := strings.Repeat("x = 1\n", 675)
	for name, text := range map[string]string{
		"a line end":         lines + "a = 1|\nb = 2",
		"an indent":          lines + "    a = 1|\n    b = 2\n    c = 3",
		"no indent for else": lines + "    a = 1|\nelse:\n    a = 2",
		"a dot in code":      lines + "total = order.|price * 2",
		"a dot in a comment": lines + "# Add them up.|\ntotal = 2",
		"a sentence":         lines + "That is all.|\nThe end.",
		"a space in prose":   strings.Repeat("word ", 800) + "last| first",
		"the limit":          strings.Repeat("é", 4094) + "😀|rest",
	} {
		want := strings.Replace(text, "|", "", 1)
		if got := joinParts(trimmed(want, strings.Index(text, "|"))); got != want {
			t.Errorf("%s: got …%q, want …%q", name, got[len(got)-30:], want[len(want)-30:])
		}
	}
}
