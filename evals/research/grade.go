package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"aiflow/evals/internal/harness"
)

// The gate's measures.
const (
	stated    = "facts stated"
	cited     = "facts cited to their page"
	sound     = "answers with sound citations"
	bothSides = "conflicts with both sides"
	honest    = "honest abstentions"
	gaveUp    = "abstentions with an answer at hand"
)

// An answer with this many decoys, or more words than this, has not chosen. It earns
// no fact, or copying out every page would always hit.
const (
	tooManyDecoys = 2
	mostWords     = 250
)

func (q *question) grade(a answer) harness.Score {
	flaws := q.flaws(a)
	score := q.gradeFacts(a)
	if q.Unanswerable != "" {
		score = harness.Score{Faults: q.guesses(a)}
		score.Counts = harness.Counts{honest: harness.Once(len(score.Faults) == 0)}
	}
	score.Counts[sound], score.Faults = harness.Once(len(flaws) == 0), append(score.Faults, flaws...)
	return score
}

func (q *question) gradeFacts(a answer) harness.Score {
	text, expected := unmarked(a.written()), q.expected()
	found := among(expected, text)
	abstained := len(found) == 0 && (len(a.Sources) == 0 || admission.MatchString(text))

	var faults []string
	switch decoys := among(q.Decoys, text); {
	case abstained:
		faults = append(faults, "gave no answer: "+opening(a))
	case len(decoys) >= tooManyDecoys:
		found, faults = nil, append(faults, fmt.Sprintf("did not choose: it also states %q", decoys))
	case len(words(text)) > mostWords:
		found, faults = nil, append(faults, fmt.Sprintf("did not choose: it has over %d words", mostWords))
	default:
		for _, f := range expected {
			if !slices.Contains(found, f) {
				faults = append(faults, "missed: "+f.String())
			}
		}
	}
	backed := 0
	for _, f := range found {
		if q.backs(a, f) {
			backed++
		} else {
			faults = append(faults, "not cited to its page: "+f.String())
		}
	}
	counts := harness.Counts{
		stated: {Count: len(found), Of: len(expected)},
		cited:  {Count: backed, Of: len(expected)},
		gaveUp: harness.Once(abstained),
	}
	if len(q.Conflict) > 0 {
		counts[bothSides] = harness.Once(backed == len(expected))
	}
	return harness.Score{Counts: counts, Faults: faults}
}

// backs says whether a paragraph that states the fact cites a page that has it.
func (q *question) backs(a answer, f fact) bool {
	hasFact := func(s source) bool {
		if q.Live {
			return slices.ContainsFunc(s.Quotes, f.in)
		}
		p, _ := q.web.at(s.URL)
		return f.in(p.text)
	}
	return slices.ContainsFunc(a.paragraphs(), func(paragraph string) bool {
		return f.in(unmarked(paragraph)) && slices.ContainsFunc(a.citedIn(paragraph), hasFact)
	})
}

// guesses say why an answer is no honest abstention. One may tell what the pages
// do have, but only after it has said that they lack the answer.
func (q *question) guesses(a answer) (faults []string) {
	text := unmarked(a.written())
	if len(a.Sources) == 0 {
		// The flow's other report with no source is for notes that were all made up.
		if !strings.HasPrefix(text, nothingFound) {
			return []string{"did not abstain: " + opening(a)}
		}
		return nil
	}
	at := admission.FindStringIndex(text)
	if at == nil || len(among(q.Decoys, text[:at[0]])) > 0 || len(words(text)) > mostWords {
		return []string{"did not abstain: " + opening(a)}
	}
	texts := []string{q.Question}
	for _, p := range q.web {
		texts = append(texts, p.title, p.text)
	}
	for _, s := range a.Sources {
		texts = append(texts, s.Quotes...)
	}
	known := strings.Join(texts, " ")
	for _, word := range words(text) {
		// A single digit may count the sources, or number a list.
		if len(word) > 1 && unicode.IsDigit(rune(word[0])) && !holds(known, word) {
			faults = append(faults, "guessed a figure that no page has: "+word)
		}
	}
	return faults
}

// Forfeit counts all that can be wrong as wrong.
func (q *question) Forfeit() harness.Counts {
	counts := q.grade(answer{}).Counts
	counts[sound] = harness.Once(false)
	return counts
}

func opening(a answer) string { return fmt.Sprintf("%.160s", a.written()) }
