package structured

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"aiflow/core/flowtest/lineartest"
)

// settles checks that text gives a short error, or a value that reads back as itself.
func settles[T any](t *testing.T, s *Schema[T], text string) {
	t.Helper()
	got, err := s.Parse(text)
	if err != nil {
		if len(err.Error()) > 600 || !utf8.ValidString(err.Error()) {
			t.Fatalf("Parse(%q) gave the error %q", text, err)
		}
		return
	}
	encoded, _ := json.Marshal(got)
	if again, err := s.Parse(string(encoded)); err != nil || !reflect.DeepEqual(again, got) {
		t.Fatalf("Parse(%q) = %+v, which reads back as %+v, %v", text, got, again, err)
	}
}

func FuzzAnyTextGivesAValueOrAShortError(f *testing.F) {
	for _, seed := range []string{
		clean, "```json\n" + clean + "\n```", `{"answer":` + clean + `,}`, `See [1]: {"Title":7,"picks":"[]"}`,
		`{"title":"it\'s \d \u12","picks":[{"id":"","score":3e0,"level":"HIGH"}]}`, `"[1,\"2\"]"`, `{"a":{"b":"1"}}`, "\ufeff-0", "{\xff",
	} {
		f.Add(seed)
	}
	object, list, table, word := schemaOf[answer](f), schemaOf[[]int](f), schemaOf[map[string]float64](f), schemaOf[string](f)
	f.Fuzz(func(t *testing.T, text string) {
		settles(t, object, text)
		settles(t, list, text)
		settles(t, table, text)
		settles(t, word, text)
		if json.Valid([]byte(text)) && !bytes.Equal(repair(text), []byte(text)) {
			t.Fatalf("the valid %q was repaired to %q", text, repair(text))
		}
	})
}

func FuzzAnAnswerSurvivesItsWrappingAndNoPrefixPasses(f *testing.F) {
	f.Add("a\nb", "7", 3, "Sure:", uint(9))
	f.Add("```json\n{}\n```", `\",]`, -1<<63, "It's the 5\" one, see below.", uint(40))
	f.Add(clean, "null", 1<<53+1, "", uint(70))
	s := schemaOf[answer](f)
	f.Fuzz(func(t *testing.T, title, id string, score int, prose string, cut uint) {
		if !utf8.ValidString(title) || !utf8.ValidString(id) || strings.ContainsAny(prose, "{[") {
			t.Skip()
		}
		want := answer{Title: title, Picks: []pick{{ID: id, Score: score}}}
		encoded, _ := json.Marshal(want)
		twice, _ := json.Marshal(string(encoded))
		bare := string(encoded)
		for _, text := range []string{bare, string(twice), `{"result":` + bare + `,}`, prose + "\n```json\n" + bare + "\n```\n" + prose} {
			if got, err := s.Parse(text); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("Parse(%q) = %+v, %v", text, got, err)
			}
		}
		prefix := bare[:cut%uint(len(bare))]
		if got, err := s.Parse(prefix); err == nil {
			t.Fatalf("Parse(%q) completed the text to %+v", prefix, got)
		}
	})
}

func FuzzCostIsLinear(f *testing.F) {
	s := schemaOf[answer](f)
	lineartest.Fuzz(f, func(text string) { _, _ = s.Parse(text) }, []lineartest.Shape{
		{Open: "{} "}, {Open: "{a "}, {Open: `{"a":`, Close: "}"}, {Open: "[", Close: "]"},
		{Head: `{"title":"`, Open: `\d`, Close: `"}`}, {Head: `{"title":"","picks":[`, Open: `{"id":1,"score":"2"},`, Close: "]}"},
	}...)
}
