package eval

import (
	"math/rand/v2"
	"testing"
)

func verdictOf(pairs ...pair) outcome {
	c := Comparison{Cases: pairs}
	c.conclude()
	return c.Verdict
}

func TestAVerdictNeedsMoreThanChance(t *testing.T) {
	won, lost, tie := pair{Judge: forCandidate}, pair{Judge: forToday}, pair{}
	failed := pair{Candidate: side{Error: "down"}}
	// The owner's label outranks the judge.
	overruled := pair{Judge: forCandidate, Today: side{Labels: Share{1, 1}}, Candidate: side{Labels: Share{0, 1}}}
	for i, c := range []struct {
		pairs []pair
		want  outcome
	}{
		{[]pair{lost, lost, lost, lost, lost, tie}, worse},
		{[]pair{lost, lost, lost, lost, tie}, cannotTell},
		{[]pair{won, won, won, won, won}, better},
		{[]pair{won, won}, cannotTell},
		{[]pair{overruled}, worse},
		{[]pair{lost, {Untried: samePrompts}}, worse},
		{[]pair{{Judge: forCandidate, Candidate: side{Empty: true}}}, cannotTell},
		{[]pair{won, won, won, won, won, failed}, worse},
	} {
		if got := verdictOf(c.pairs...); got != c.want {
			t.Errorf("%d: got %s, want %s", i, got, c.want)
		}
	}
}

func TestAnEqualModelIsRarelyRefused(t *testing.T) {
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	const evals = 1000
	for range evals {
		pairs := make([]pair, 12)
		for i := range pairs {
			pairs[i].Judge = []preference{forToday, forCandidate, forNeither}[random.IntN(3)]
		}
		if verdictOf(pairs...) == worse {
			refused++
		}
	}
	if refused == 0 || refused > evals/20 {
		t.Errorf("%d of %d were refused", refused, evals)
	}
}

func TestPreferencesAreOutOfTheCasesJudged(t *testing.T) {
	c := Comparison{Cases: []pair{{Judge: forToday}, {Judge: forCandidate}, {Judge: forCandidate}, {Judge: forNeither}, {Judge: noVerdict}}}
	if today, candidate := c.Preferred(); today != (Share{1, 4}) || candidate != (Share{2, 4}) {
		t.Errorf("got %s for today's setting, and %s for the candidate", today, candidate)
	}
}
