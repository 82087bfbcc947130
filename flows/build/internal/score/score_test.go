package score

import (
	"testing"

	"aiflow/flows/build/internal/spec"
	"aiflow/flows/internal/gate"
)

func TestNothingScoresForWhatWasNotShown(t *testing.T) {
	criteria := []spec.Criterion{{ID: "AC1"}, {ID: "AC2"}, {ID: "AC3"}}
	for got, want := range map[Score]Score{
		Criteria(criteria, []string{"TestAC1", "test_ac3", "AC20 adds"}, nil): {"criteria", 66, "2 of 3 are named by a passing test; not AC2"},
		Criteria(criteria, []string{"AC1", "AC2"}, []string{"AC2", "AC3"}):    {"criteria", 33, "1 of 3 are named by a passing test; not AC3; no test touches the page of AC2"},
		Tests(gate.Counts{}): {"tests", 0, "no test ran"},
		Tests(gate.Counts{Passed: 2, Failed: 1, Skipped: 1}): {"tests", 50, "2 of 4 passed"},
		Review(nil, 0, 3): {"review", 0, "no file was reviewed"},
		Review(nil, 3, 1): {"review", 75, "no finding is open; 1 file went unread"},
		Review([]string{"minor", "major", "lint"}, 4, 0): {"review", 68, "left open: 1 major, 1 minor, 1 lint"},
		Review([]string{"blocker", "minor"}, 4, 0):       {"review", 0, "left open: 1 blocker, 1 minor"},
		Readme([]string{"Test"}, []string{"Run"}):        {"readme", 50, "1 of 2 sections are present; not Run"},
	} {
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
