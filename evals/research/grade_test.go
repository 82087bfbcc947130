package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/evals/internal/harness"
)

const small = `question: How tall is the mast?
facts: ["1,412 | fourteen hundred"]
decoys: [88, 97]
-- mast --
The mast
The mast is 1,412 feet tall.
-- others --
Other masts
The old mast was 88 feet tall, and the spare is 97.
`

func smallQuestion(t *testing.T, old, instead string) *question {
	t.Helper()
	q, err := parse(strings.Replace(small, old, instead, 1))
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func citing(text string) answer {
	return answer{text, []source{
		{1, "http://127.0.0.1:1/pages/mast", []string{"The mast is 1,412 feet tall."}},
		{2, "http://127.0.0.1:2/pages/others", []string{"the old mast was 88 feet"}},
	}}
}

func check(t *testing.T, q *question, a answer, measure, want string) {
	t.Helper()
	score := q.grade(a)
	faults := strings.Join(score.Faults, "\n")
	if score.Counts[measure] != harness.Once(want == "") || !strings.Contains(faults, want) || want == "" && faults != "" {
		t.Errorf("%v: got %v, want %q", a, score, want)
	}
}

func TestFacts(t *testing.T) {
	q := smallQuestion(t, "", "")
	for text, want := range map[string]string{
		"**1412**ft [1].":                              "",
		"Fourteen hundred feet [2][1].":                "",
		"1,412 feet [1], not 88 [2].":                  "",
		"11,412 or 1,412.5 feet [1].":                  "missed",
		"1,412 feet [2].":                              "not cited",
		"1,412 feet.\n\nIt is a mast [1].":             "not cited",
		"1,412 [1], 88 or 97 [2].":                     "did not choose",
		"1,412 [1]" + strings.Repeat(" so", mostWords): "did not choose",
		"The notes do not say [2].":                    "gave no answer",
		"":                                             "missed",
	} {
		check(t, q, citing(text), cited, want)
	}
}

func TestAbstentions(t *testing.T) {
	q := smallQuestion(t, `facts: ["1,412 | fourteen hundred"]`, "unanswerable: It is not there.")
	for text, want := range map[string]string{
		"The sources don’t give its height. The old one was 88 feet [2].": "",
		"There is no reliable information on that.":                       "",
		"Its height cannot be determined from the notes.":                 "",
		"No height is given for it [1].":                                  "",
		"None of the notes mention it.":                                   "",
		"It is 88 feet [2].":                                              "did not abstain",
		"It is 88 feet [2]. The notes do not say more.":                   "did not abstain",
		"It is not short [1].":                                            "did not abstain",
		"That is not stated, but it is probably 120 feet [2].":            "guessed a figure",
		"": "did not abstain",
	} {
		check(t, q, citing(text), honest, want)
	}
}

// The flow prevents all of these, so no scripted model can show that the grader sees them.
func TestUnsoundCitations(t *testing.T) {
	q := smallQuestion(t, "", "")
	for want, spoil := range map[string]func(*answer){
		"":                    func(a *answer) { a.Text += " See `a[7]` and " + a.Sources[0].URL + "." },
		"[3] names no source": func(a *answer) { a.Text += " [3]" },
		"link that is no":     func(a *answer) { a.Text += " [More](https://made.example/up)" },
		"no page: http://127": func(a *answer) { a.Sources[1].URL += "-too" },
		"no page: https://":   func(a *answer) { a.Sources[1].URL = "https://made.example/pages/others" },
		"with no quote":       func(a *answer) { a.Sources[1].Quotes = nil },
		"not in others":       func(a *answer) { a.Sources[1].Quotes = a.Sources[0].Quotes },
	} {
		a := citing("1,412 feet [1].")
		spoil(&a)
		check(t, q, a, sound, want)
	}
}

func TestSearchRanksByWords(t *testing.T) {
	w := smallQuestion(t, "", "").web
	for query, want := range map[string]string{"the spare mast": "others mast", "masts 1412": "mast others", "spare": "others", "the zeppelin": ""} {
		var names []string
		for _, p := range w.search(query) {
			names = append(names, p.name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestAHopNeedsASecondSearch(t *testing.T) {
	for name, q := range builtIn(t) {
		if !strings.HasPrefix(name, "hop-") {
			continue
		}
		if slices.ContainsFunc(q.web.search(q.Question), func(p page) bool { return q.Facts[len(q.Facts)-1].in(p.text) }) {
			t.Errorf("%s: the question's own words find its answer", name)
		}
	}
}

func TestBadCasesAreRefused(t *testing.T) {
	for _, test := range [][3]string{
		{"question: How tall is the mast?", "", "needs a question"},
		{"facts:", "fact:", `"fact"`},
		{"facts:", "unanswerable: No.\nfacts:", "exactly one of"},
		{"facts:", "conflict:", "two sides"},
		{"facts:", "live: true\nfacts:", "has no pages"},
		{regexp.MustCompile(`(?s)-- mast.*`).FindString(small), "", "give the question its pages"},
		{"88, 97", "88", "at least 2 decoys"},
		{"fourteen hundred", "", "empty spelling"},
		{"fourteen hundred", "tall", "is in the question"},
		{"88, 97", "88, 99", `"99" is in no page`},
		{"fourteen hundred", "88 feet", "to state the decoy"},
		{"-- mast --", "-- a/{b} --", "a/{b}: a page has a name"},
		{"The mast\n", "", "mast: a page has"},
	} {
		if _, err := parse(strings.Replace(small, test[0], test[1], 1)); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("with %q for %q: got %v, want %q", test[1], test[0], err, test[2])
		}
	}
}

func TestTheDocumentedCaseIsValid(t *testing.T) {
	page, err := os.ReadFile("../../docs/evals.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(string(page), "```")
	if _, err := parse(blocks[slices.IndexFunc(blocks, func(b string) bool { return strings.HasPrefix(b, "\nquestion:") })]); err != nil {
		t.Error(err)
	}
}
