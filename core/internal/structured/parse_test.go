package structured

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

type pick struct {
	ID    string `json:"id"`
	Score int    `json:"score"`
	Level string `json:"level,omitempty" enum:"low,high"`
}

type answer struct {
	Title string `json:"title"`
	Picks []pick `json:"picks"`
	Done  bool   `json:"done,omitempty"`
}

type options struct {
	Query string `json:"query,omitempty"`
}

const clean = `{"title":"a\nb","picks":[{"id":"7","score":3}]}`

func reads[T any](t *testing.T, want T, texts ...string) {
	t.Helper()
	s := schemaOf[T](t)
	for _, text := range texts {
		if got, err := s.Parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func refuses[T any](t *testing.T, text, want string) {
	t.Helper()
	got, err := schemaOf[T](t).Parse(text)
	if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 250 {
		t.Errorf("Parse(%.80q) = %+v, %v; want a short error with %q", text, got, err, want)
	}
}

func TestForgivesSlipsOfForm(t *testing.T) {
	encoded, _ := json.Marshal(clean)
	reads(t, answer{Title: "a\nb", Picks: []pick{{ID: "7", Score: 3}}},
		clean,
		"\ufeff"+clean,
		"```json\n"+clean+"\n```",
		"As [1] says, use { braces }: "+clean+" Hope that helps [sic].",
		string(schemaOf[answer](t).JSON())+"\n"+clean,
		`{"title":"draft","picks":[]}`+"\nBetter:\n"+clean,
		clean+"\n"+`Otherwise I would send {"title":"","picks":[]} here.`,
		clean+"\nSources: [1, and the 5\" disk",
		string(encoded),
		"```json\n"+string(encoded)+"\n```",
		`{"answer":`+clean+`}`,
		`{"answer":`+string(encoded)+`}`,
		`{"title":`+clean+`}`,
		"{\"title\":\"a\nb\",\"picks\":[{\"id\":\"7\",\"score\":3,},\n],}",
		`{"Title":"a\nb","picks":[{"id":7,"score":"3","level":null,"why":1}],"done":"false"}`,
		`{"title":"a\nb","picks":"[{\"id\":\"7\",\"score\":3.0,\"level\":\"\"}]"}`,
	)
	reads(t, answer{Title: `it's \d,]`, Picks: []pick{}}, `{"title":"it\'s \d,]","picks":null}`)
	reads(t, pick{ID: "1.10", Score: 1<<53 + 1, Level: "high"}, `{"id":1.10,"score":9007199254740993,"level":"High"}`)
	reads(t, options{Query: "wal"}, `{"arguments":{"query":"wal"}}`)
	reads(t, options{}, `{}`, `{"other":1}`)
	reads(t, struct{}{}, "", "{}", "null")
	reads(t, struct{ IDs []int }{[]int{1, 2}}, "[1,2]")
	reads(t, []int{1, 2}, "[1,2]", `Here: [1,"2",]`, `{"items":[1,2]}`)
	reads(t, map[string]int{"a": 1}, `{"a":"1"}`)
	reads(t, "plain words", "plain words", `"plain words"`)
	reads(t, 42, "42", `"42"`)
}

func TestErrorsNameTheField(t *testing.T) {
	for text, want := range map[string]string{
		``:                          "no JSON",
		`I could not [1].`:          "no JSON",
		`{"title":"a"}`:             `field "picks" is missing`,
		`{"answer":{"title":"a"}}`:  `field "picks" is missing`,
		`{"title":null,"picks":[]}`: `field "title" must be a string, not null`,
		`{"title":"a","picks":[{"id":"1","score":1},{"id":"2"}]}`:                       `field "picks[1].score" is missing`,
		`{"title":"a","picks":[{"id":"1","score":1.5}]}`:                                `"picks[0].score" must be a whole number, not 1.5`,
		`{"title":"a","picks":[{"id":"1","score":"3 of 5"}]}`:                           `must be a number, not "3 of 5"`,
		`{"title":"a","picks":[{"id":"1","score":99999999999999999999}]}`:               `"picks.score" cannot hold`,
		`{"title":"a","picks":[{"id":"1","score":1,"level":"mid"}]}`:                    `must be one of low, high, not "mid"`,
		`{"title":"a","picks":[],"done":"` + strings.Repeat("é", 999) + `"}`:            `"done" must be true or false`,
		`{"title":"a" "picks":[]}`:                                                      "invalid JSON",
		`{"title":"a","picks":[{"id":"1","score":1}`:                                    "cut off",
		`{"title":"draft","picks":[]}` + "\n" + `{"title":"final","picks":[{"id":"1","`: "cut off",
	} {
		refuses[answer](t, text, want)
	}
	refuses[uint8](t, "256", "at most 255")
	refuses[[2]int](t, "[1]", "2 items")
}

func TestAFragmentIsNoAnswer(t *testing.T) {
	refuses[options](t, "", "no JSON")
	refuses[options](t, `{filter: {"query":"wal"}, oops}`, "invalid JSON")
	refuses[options](t, `{ filter : {"query":"wal"}, oops}`, "invalid JSON")
	refuses[options](t, `{"list":[{"query":"wal"},`, "cut off")
	refuses[options](t, `{"query":{"text":"wal"}}`, "must be a string")
	refuses[[]int](t, `{"items":null}`, "must be a list")
	refuses[[]int](t, "As [1] says: [4, 5", "cut off")
}

func TestAnyAnswerSurvivesAndNoPrefixPasses(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"{", "}", "[", "]", `"`, `\`, ",", ",]", ":", "\n", "```", "é", "😀", "null", " ", `\u12`, "'", "1"}
	noise := func() string {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	s := schemaOf[answer](t)
	for range 300 {
		want := answer{Title: noise(), Picks: []pick{}, Done: random.IntN(2) == 0}
		for range random.IntN(3) {
			want.Picks = append(want.Picks, pick{ID: noise(), Score: random.Int()})
		}
		text, _ := json.MarshalIndent(want, "", " ")
		twice, _ := json.Marshal(string(text))
		reads(t, want, string(text), string(twice), fmt.Sprintf("Sure:\n```json\n%s\n```\nDone.", text),
			fmt.Sprintf(`{"result":%s,}`, text), strings.ReplaceAll(string(text), "\n}", ",\n}"))
		for end := range text {
			if got, err := s.Parse(string(text[:end])); err == nil {
				t.Fatalf("Parse(%q) completed the text to %+v", text[:end], got)
			}
		}
		if got, err := s.Parse(noise() + noise()); err == nil {
			t.Fatalf("noise gave %+v", got)
		}
	}
}

// BenchmarkParse shows that the rate holds as awkward input grows tenfold.
func BenchmarkParse(b *testing.B) {
	s := schemaOf[answer](b)
	for _, unit := range []string{"{", "[", "{} ", "{a ", "[1, ", `{"a":`, `\"`} {
		for _, size := range []int{20_000, 200_000} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%s/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _ = s.Parse(text)
				}
			})
		}
	}
}
