package main

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"aiflow/evals/internal/harness"
)

// A question is a case. The model sees only Question, and the pages that it finds.
type question struct {
	Question string `yaml:"question"`
	// A question has Facts, or the sides of a Conflict, or says why it is Unanswerable.
	Facts        []fact `yaml:"facts"`
	Conflict     []fact `yaml:"conflict"`
	Unanswerable string `yaml:"unanswerable"`
	// Decoys are in the pages, and look like the answer.
	Decoys []fact `yaml:"decoys"`
	// Live says that the answer is on the real web. Such a case has no pages.
	Live bool `yaml:"live"`

	web web
}

// A fact is a few words, in one or more spellings with | between them.
type fact string

func (f fact) spellings() []string { return strings.Split(string(f), "|") }

func (f fact) in(text string) bool {
	return slices.ContainsFunc(f.spellings(), func(spelling string) bool { return holds(text, spelling) })
}

func (f fact) String() string { return strings.TrimSpace(f.spellings()[0]) }

// among returns the facts that text states.
func among(facts []fact, text string) []fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f fact) bool { return !f.in(text) })
}

// expected is all that a right answer states.
func (q *question) expected() []fact { return slices.Concat(q.Facts, q.Conflict) }

var pageName = regexp.MustCompile(`^[\w-]+$`)

func parseQuestion(a harness.Archive) (*question, error) {
	q := &question{}
	if err := a.Header(q); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(a.Files)) {
		title, text, _ := strings.Cut(strings.TrimSpace(a.Files[name]), "\n")
		if !pageName.MatchString(name) || strings.TrimSpace(text) == "" {
			return nil, fmt.Errorf("%s: a page has a name of letters, digits and dashes, a title on its first line, and text below", name)
		}
		q.web = append(q.web, page{name, title, strings.TrimSpace(text)})
	}
	if err := q.checkShape(); err != nil {
		return nil, err
	}
	return q, q.checkFacts()
}

func (q *question) checkShape() error {
	kinds := harness.Once(len(q.Facts) > 0).Count + harness.Once(len(q.Conflict) > 0).Count + harness.Once(q.Unanswerable != "").Count
	switch {
	case strings.TrimSpace(q.Question) == "":
		return errors.New("the header needs a question")
	case kinds != 1:
		return errors.New("the header needs exactly one of facts, conflict and unanswerable")
	case len(q.Conflict) == 1:
		return errors.New("a conflict needs two sides or more")
	case q.Live && len(q.web) > 0:
		return errors.New("a live question uses real search, so it has no pages")
	case !q.Live && len(q.web) == 0:
		return errors.New("give the question its pages, or mark it with live: true")
	case !q.Live && len(q.Decoys) < tooManyDecoys:
		return fmt.Errorf("give at least %d decoys, or a copy of every page would pass", tooManyDecoys)
	}
	return nil
}

// checkFacts refuses one that no answer could state, or that any would.
func (q *question) checkFacts() error {
	for _, f := range slices.Concat(q.expected(), q.Decoys) {
		switch {
		case slices.ContainsFunc(f.spellings(), func(spelling string) bool { return len(words(spelling)) == 0 }):
			return fmt.Errorf("%q has an empty spelling", string(f))
		case f.in(q.Question):
			return fmt.Errorf("%q is in the question", f)
		case !q.Live && !slices.ContainsFunc(q.web, func(p page) bool { return f.in(p.text) }):
			return fmt.Errorf("%q is in no page", f)
		}
	}
	for _, f := range q.expected() {
		if both := among(q.Decoys, string(f)); len(both) > 0 {
			return fmt.Errorf("to state %q is to state the decoy %q", f, both[0])
		}
	}
	return nil
}
