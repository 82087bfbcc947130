package cite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/figure"
)

const (
	// Fewer words than this occur in almost any page, so they must stand by themselves.
	minQuoteWords, minQuoteColumns = 3, 12
	maxNoteBytes                   = 2000
	maxProblems                    = 8
)

// A Note is one thing that an agent learned, with its evidence.
type Note struct {
	Claim  string `json:"claim" jsonschema:"One fact that the quote states."`
	Source string `json:"source" jsonschema:"The page's id."`
	Quote  string `json:"quote" jsonschema:"A sentence copied exactly from the page."`
}

// Verify says, in words for the model, why a note cannot be trusted: its quote
// is not in the page that it names, or a figure of its claim is not.
func (s *Sources) Verify(n Note) error {
	_, err := s.checked(n)
	return err
}

// checked returns the note with its source's id and the page's own words.
func (s *Sources) checked(n Note) (Note, error) {
	from, known := s.find(n.Source)
	switch {
	case !known:
		return n, unknownSource(n.Source)
	case len(from.pages) == 0:
		return n, fmt.Errorf("you have not read %s: a quote must come from the page, not from a search result", from.id)
	case len(n.Claim)+len(n.Quote) > maxNoteBytes:
		return n, errors.New("the note is too long: give one fact, and quote one or two sentences")
	case Fold(n.Claim) == "":
		return n, errors.New("the claim is empty")
	}
	quote := fold(n.Quote)
	width := (len(quote.text) + utf8.RuneCountInString(quote.text)) / 2 // a Chinese character says as much as two letters
	if (len(quote.words) < minQuoteWords || width < minQuoteColumns) && !from.setsApart(quote) {
		return n, errors.New("the quote is too short to prove anything: copy a whole sentence, line or table row")
	}
	words, found := from.quoted(quote)
	if !found {
		return n, s.misquoted(quote, from)
	}
	n.Claim = idPattern().ReplaceAllString(n.Claim, "")
	if missing := figure.Unconfirmed(figure.Check(n.Claim, newEvidence(from, words))); len(missing) > 0 {
		return n, fmt.Errorf("the claim has %s, which the quote does not: quote the words that give it, or leave it out", figure.List(missing))
	}
	return Note{Claim: snip.Line(strings.ReplaceAll(n.Claim, "[]", ""), maxNoteBytes), Source: from.id, Quote: strings.Join(strings.Fields(words), " ")}, nil
}

// misquoted names the page that has the quote, if one does. A model that is only told to copy
// better drops a true note whose id was wrong.
func (s *Sources) misquoted(quote folded, named source) error {
	for _, other := range s.all() {
		if _, found := other.quoted(quote); found {
			return fmt.Errorf("the quote is not in %s but in %s: change the note's source to that", named.id, other.id)
		}
	}
	return fmt.Errorf("the quote is not in %s: copy the page's words exactly, with nothing left out in between", named.id)
}

// quoted returns a quote as the source has it.
func (s source) quoted(quote folded) (string, bool) {
	for _, p := range s.pages {
		if words, found := p.folded().find(quote); found {
			if strings.Contains(p.Text, quote.original) {
				return quote.original, true // with the marks at its ends
			}
			return words, true
		}
	}
	return "", false
}

var seamPattern = lazy.Regexp(`[\n|·•—。！？：]|[.!?:](?:\s|$)`)

// setsApart says whether a quote is a whole line, cell or sentence of the source, as "Sold out" may be.
func (s source) setsApart(quote folded) bool {
	return quote.text != "" && slices.ContainsFunc(s.pages, func(p *page) bool {
		for line := range strings.Lines(p.Text) {
			if len(line) < maxNoteBytes && Fold(line) == quote.text ||
				slices.ContainsFunc(seamPattern().Split(line, -1), func(part string) bool { return len(part) < 100 && Fold(part) == quote.text }) {
				return true
			}
		}
		return false
	})
}

// Checker returns a check for one agent's answers. It refuses faulty notes once,
// and after that lets them pass, for Keep to drop.
func (s *Sources) Checker() func([]Note) error {
	refused := false
	return func(notes []Note) error {
		if refused {
			return nil
		}
		var problems []string
		for i, n := range notes {
			if err := s.Verify(n); err != nil && len(problems) < maxProblems {
				problems = append(problems, fmt.Sprintf("note %d: %v", i+1, err))
			}
		}
		if refused = len(problems) > 0; !refused {
			return nil
		}
		return fmt.Errorf("correct or remove these notes, and keep the others.\n%s", strings.Join(problems, "\n"))
	}
}

// Keep returns the notes that pass Verify, each once, with their sources' ids
// and their quotes as the pages have them. It counts those that fail.
func (s *Sources) Keep(notes []Note) (good []Note, dropped int) {
	seen := map[Note]bool{}
	for _, n := range notes {
		switch n, err := s.checked(n); {
		case err != nil:
			dropped++
		case !seen[n]:
			good, seen[n] = append(good, n), true
		}
	}
	return good, dropped
}

// Brief shows a writer the notes that pass Verify, by source, each with the mark
// that cites it. It is "" if none does.
func (s *Sources) Brief(notes []Note) string {
	var out strings.Builder
	for _, noted := range s.bySource(notes) {
		fmt.Fprintf(&out, "From %s:\n", noted.title())
		for _, n := range noted.notes {
			fmt.Fprintf(&out, "- %s [%s]\n  Quote: %s\n", n.Claim, n.Source, n.Quote)
		}
	}
	return strings.TrimSpace(out.String())
}

// Claims lists notes as a part of an answer, for Report.
func Claims(notes []Note) string {
	var lines []string
	for _, n := range notes {
		lines = append(lines, "- "+n.Claim+" ["+n.Source+"]")
	}
	return strings.Join(lines, "\n")
}

// A notedSource has checked notes, and so can be cited.
type notedSource struct {
	source
	notes []Note
}

func (s *Sources) bySource(notes []Note) []notedSource {
	good, _ := s.Keep(notes)
	var groups []notedSource
	place := map[string]int{}
	for _, n := range good {
		if _, ok := place[n.Source]; !ok {
			from, _ := s.find(n.Source)
			place[n.Source], groups = len(groups), append(groups, notedSource{source: from})
		}
		group := &groups[place[n.Source]]
		group.notes = append(group.notes, n)
	}
	return groups
}

func (n notedSource) quotes() []string {
	var quotes []string
	for _, note := range n.notes {
		if !slices.Contains(quotes, note.Quote) {
			quotes = append(quotes, note.Quote)
		}
	}
	return quotes
}
