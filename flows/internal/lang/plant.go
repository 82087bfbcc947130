package lang

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A planted test is named by the words, and fails since got is not want.
type planted struct {
	words     []string
	got, want int
}

// Plant returns the name of a new test, which fails, and the file's text with that test.
// The test is written like those around it, and moves none of them to another line.
// The name is "" if the file has no test to go by.
func (f *File) Plant() (name, text string) {
	first := slices.IndexFunc(f.units, func(u *Unit) bool { return u.kind == test && !u.nested })
	if first < 0 {
		return "", f.Text
	}
	got := rand.IntN(90)
	return f.plant(f, f.units[first], planted{randomName(), got, got + 1 + rand.IntN(9)})
}

// randomName is one of sixteen million that anybody might have given a test.
func randomName() []string {
	pick := func(list string) string {
		options := strings.Fields(list)
		return options[rand.IntN(len(options))]
	}
	const (
		verbs      = "keeps reads counts sorts merges finds trims copies splits joins loads saves rounds orders clears builds"
		adjectives = "empty nested long short first last mixed plain large small single double unknown blank equal padded"
		nouns      = "value list entry name field range total label record number prefix result input index pair group"
		links      = "with without after before from into within for beside under over across against among around beyond"
	)
	return []string{pick(verbs), pick(adjectives), pick(nouns), pick(links), pick(adjectives), pick(nouns)}
}

func camel(parts []string) string {
	var name strings.Builder
	for _, part := range parts {
		name.WriteString(strings.ToUpper(part[:1]) + part[1:])
	}
	return name.String()
}
