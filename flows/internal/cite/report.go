package cite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
)

// maxAnswerBytes is several times what a model may write in one reply.
const maxAnswerBytes = 256 << 10

// Rules say how strictly an answer is read.
type Rules struct {
	// MarkUncited is for an answer that should rest on sources throughout. Each
	// paragraph that cites nothing is marked, and every quotation must be in a
	// stored page. Without it, only those must be whose paragraph cites, links
	// or says that they come from a page or a named source.
	MarkUncited bool
	// Researched says that an agent had web tools, so that a quotation given to
	// any speaker must be in a stored page.
	Researched bool
	// Returned is what the owner's own tools gave. It backs quotations and addresses.
	Returned []string
}

// A Result is what --json prints for a cited answer.
type Result struct {
	Answer string `json:"answer"`
	// Sources is never nil.
	Sources []Cited `json:"sources"`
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

// Report turns a model's answer into one that can be shown: marks become
// numbers, and the marks and quotations that nothing backs are removed. They are
// counted in Checks, as are the links that it sets as code. Its Result is a Result.
//
// Only a source with a note that passes Verify can be cited. Those that the
// answer cites are listed, or all of them if it cites none.
func (s *Sources) Report(answer string, notes []Note, rules Rules) delivery.Report {
	var report delivery.Report
	if len(answer) > maxAnswerBytes {
		answer = snip.Head(answer, maxAnswerBytes)
		report.Notes = []string{"the answer was cut at the limit of 256 KiB"}
	}
	noted := s.bySource(notes)
	e := newEditor(s, noted, rules)
	result := Result{Answer: e.edit(visible(answer)), Sources: []Cited{}}
	if len(e.cited) > 0 {
		noted = e.cited
	}
	for i, n := range noted {
		result.Sources = append(result.Sources, Cited{ID: n.id, Mark: i + 1, URL: n.url, Title: n.title(), Quotes: n.quotes()})
		report.Sources = append(report.Sources, delivery.Source{Title: n.title(), URL: n.url})
	}
	report.Markdown, report.Links, report.Result = result.Answer, e.allowed, result
	report.Checks = slices.DeleteFunc([]string{
		count(e.links, "unknown link", "shown as code"),
		count(e.marks, "unknown citation", "removed"),
		count(e.quotations, "unverified quotation", "removed"),
		count(e.bibliographies, "model-written source list", "removed"),
		count(e.uncited, "paragraph", "without a source"),
	}, func(check string) bool { return check == "" })
	return report
}

func count(n int, noun, fate string) string {
	if n == 0 {
		return ""
	}
	return english.Plural(n, noun, "") + " " + fate
}

// visible gives text plain line ends, and drops what a reader would not see and
// the characters that the editor uses as stand-ins.
func visible(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\u200C' || r == '\u200D': // the joiners shape letters and emoji
			return r
		case r >= firstStandIn || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
			return -1
		}
		return r
	}, guard.Clean(text)))
}
