package stem_test

import (
	"strings"
	"testing"

	"aiflow/flows/internal/text/stem"
)

// expectFamilies wants one stem for the words of each family, and another for each family.
func expectFamilies(t *testing.T, of func(string) string, families ...string) {
	t.Helper()
	seen := map[string]string{}
	for _, family := range families {
		words := strings.Fields(family)
		first := of(words[0])
		if other, taken := seen[first]; taken {
			t.Errorf("%q and %q share %q", family, other, first)
		}
		seen[first] = family
		for _, word := range words[1:] {
			if got := of(word); got != first {
				t.Errorf("%q gives %q, and %q gives %q", words[0], first, word, got)
			}
		}
	}
}

func TestEnglish(t *testing.T) {
	expectFamilies(t, func(word string) string { return string(stem.English([]byte(word))) },
		"parse parses parsed parsing", "parser parsers", "stop stopped stopping", "call called", "add added", "class classes",
		"query queries queried", "date dates", "data", "configuration", "configurable", "red", "ring")
}

func TestProse(t *testing.T) {
	expectFamilies(t, func(word string) string { return stem.Prose(word, 7) },
		"write writes writer writers writing", "ban bans banned", "battery batteries", "pass passes passed", "datenbank datenbanken",
		"ракета ракеты ракету", "gato gatas", "go", "goa", "ps5", "ps5s", "1.2.3.4.5", "1.2.3.4.6")
}
