package main

import (
	"encoding/json"
	"maps"
	"testing"

	"aiflow/evals/internal/harness"
)

func grade(t *testing.T, c *change, findings ...finding) harness.Score {
	t.Helper()
	list, err := json.Marshal(findings)
	if err != nil {
		t.Fatal(err)
	}
	score, err := c.Grade([]byte(`{"verdict":"comment","findings":` + string(list) + `}`))
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func TestAHitNeedsThePlaceAndTheKind(t *testing.T) {
	c := &change{Bugs: []bug{{Kinds: []string{"correctness"}, places: []place{{"a.go", 4, 6}, {"caller.go", 9, 9}}}}}
	at := func(file string, line int, category string) finding {
		return finding{File: file, Line: line, Category: category, Severity: "minor"}
	}
	quoting := func(first, last int) []finding {
		return []finding{{File: "caller.go", Line: first, EndLine: last, Category: "correctness"}}
	}
	for name, test := range map[string]struct {
		findings []finding
		hits     int
	}{
		"nothing":         {nil, 0},
		"first line":      {[]finding{at("a.go", 4, "correctness")}, 1},
		"last line":       {[]finding{at("a.go", 6, "correctness")}, 1},
		"the caller":      {[]finding{at("caller.go", 9, "correctness")}, 1},
		"a short quote":   {quoting(5, 9), 1},
		"a long quote":    {quoting(4, 9), 0},
		"a line early":    {[]finding{at("a.go", 3, "correctness")}, 0},
		"a line late":     {[]finding{at("a.go", 7, "correctness")}, 0},
		"another file":    {[]finding{at("caller.go", 5, "correctness")}, 0},
		"another kind":    {[]finding{at("a.go", 5, "security")}, 0},
		"said twice":      {[]finding{at("a.go", 5, "correctness"), at("caller.go", 9, "correctness")}, 1},
		"with a mild nit": {[]finding{at("a.go", 1, "style"), at("a.go", 5, "correctness")}, 1},
	} {
		score := grade(t, c, test.findings...)
		want := harness.Counts{recall: {Count: test.hits, Of: 1}, precision: {Count: test.hits, Of: len(test.findings)}}
		if !maps.Equal(score.Counts, want) {
			t.Errorf("%s: got %v, want %v", name, score.Counts, want)
		}
		if want := 1 + len(test.findings) - 2*test.hits; len(score.Faults) != want {
			t.Errorf("%s: got faults %q, want %d", name, score.Faults, want)
		}
	}
}

func TestOnlySeriousFindingsAreFalseAlarms(t *testing.T) {
	for severity, alarms := range map[string]int{"blocker": 1, "major": 1, "minor": 0, "info": 0} {
		got := grade(t, &change{}, finding{Severity: severity}, finding{Severity: severity}).Counts
		want := harness.Counts{recall: {}, precision: {Of: 2}, falseAlarms: {Count: alarms, Of: 1}}
		if !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", severity, got, want)
		}
	}
}

func TestAReviewWithoutAVerdictIsNotGraded(t *testing.T) {
	for _, result := range []string{`{"verdict":"incomplete"}`, `{}`, `null`, ``} {
		if _, err := new(change).Grade([]byte(result)); err == nil {
			t.Errorf("%q was graded", result)
		}
	}
}
