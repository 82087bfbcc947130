package cite

import (
	"slices"
	"strings"
	"unicode"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

// maxAnswerBytes is several times what a model may write in one reply.
const maxAnswerBytes = 256 << 10

// Rules say how an answer is checked. With a note that passes Verify, so are its figures,
// and each paragraph that cites nothing is marked.
type Rules struct {
	// Question is what the writer was asked. It backs quotations and figures.
	Question string
	// Today is the date, which backs only an operand, and a paragraph that cites nothing.
	Today string
	// Returned is what the owner's own tools gave. It backs those and addresses.
	Returned []string
	// FromNotesAlone says that the writer may add nothing, so a paragraph that cites nothing is a fault.
	FromNotesAlone bool
	// Researched says that an agent had web tools, so quotations are checked even without a note.
	Researched bool
	// Judged has Revise ask a model whether the quotes support each cited statement.
	Judged bool
}

// A Result is what --json prints for a cited answer.
type Result struct {
	Answer string `json:"answer"`
	// Sources is never nil.
	Sources []Cited `json:"sources"`
	// Cites says whether Answer has a citation.
	Cites bool `json:"-"`
}

// A Cited source has at least one quote that was found in it.
type Cited struct {
	ID string `json:"id"`
	// Mark is the number that cites it in the answer.
	Mark   int      `json:"mark"`
	URL    string   `json:"url"`
	Title  string   `json:"title"`
	Quotes []string `json:"quotes"`
}

// Report turns an answer into one that can be shown: marks become numbers, and what fails a
// check is marked. Its Checks say what was checked and what was not, and its Result is a Result.
//
// Only a source with a note that passes Verify can be cited. Those that the
// answer cites are listed, or all of them if it cites none.
func (s *Sources) Report(a Answer, notes []Note, rules Rules) delivery.Report {
	report := delivery.Report{Notes: slices.Clone(a.troubles)}
	if len(a.Text) > maxAnswerBytes {
		report.Notes = append(report.Notes, "the answer was cut at the limit of 256 KiB")
	}
	e := s.check(a.Text, notes, rules)
	e.markDoubts(a.verdicts)
	result := Result{Answer: e.blocks(e.tree, "\n\n"), Sources: []Cited{}}
	result.Cites = len(e.cited) > 0
	noted := e.sourcesNoted
	if len(e.cited) > 0 {
		noted = e.cited
	}
	for i, n := range noted {
		result.Sources = append(result.Sources, Cited{ID: n.id, Mark: i + 1, URL: n.url, Title: n.title(), Quotes: n.quotes()})
		report.Sources = append(report.Sources, delivery.Source{Title: n.title(), URL: n.url})
	}
	report.Markdown, report.Links, report.Checks, report.Result = result.Answer, e.allowed, e.footer(a), result
	return report
}

// visible gives text plain line ends, and drops what a reader would not see.
func visible(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\u200C' || r == '\u200D': // the joiners shape letters and emoji
			return r
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
			return -1
		}
		return r
	}, guard.Clean(text)))
}
