package terms

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"Go 1.2.3, C++ and C#.": "Go 1.2.3 C++ and C#",
		"Café crème":            "Cafe creme",
		"Goで人工知能":               "Go で人 人工 工知 知能",
		"猫 हिन्दी":              "猫 हिन्दी",
	} {
		if got := strings.Join(slices.Collect(Words(text)), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFormsOfAWordShareAStem(t *testing.T) {
	for _, forms := range []string{"release Releases released releasing", "battery batteries", "Datenbank Datenbanken", "ракета ракеты ракету", "class classes"} {
		if stems := slices.Compact(slices.Collect(Of(forms))); len(stems) != 1 {
			t.Errorf("%q gives %q", forms, stems)
		}
	}
	if got := slices.Collect(Of("the Go of AI")); !slices.Equal(got, []string{"go", "ai"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnyTextGivesWordsWithoutSpaces(t *testing.T) {
	texts := rapid.String()
	for seed := range 500 {
		text := texts.Example(seed)
		for word := range Words(text) {
			if word == "" || strings.Contains(word, " ") {
				t.Fatalf("%q gives the word %q", text, word)
			}
		}
	}
}
