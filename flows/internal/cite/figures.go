package cite

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"aiflow/flows/internal/figure"
)

// evidence holds the figures of one source.
type evidence struct {
	// noted are those that a writer was shown.
	noted *figure.Known
	page  func() *figure.Known
}

func newEvidence(from source, shown ...string) evidence {
	return evidence{figure.NewKnown(append(shown, from.title())...), from.pages[0].figures}
}

func (v evidence) Gives(f figure.Figure, _ bool) bool { return v.noted.Gives(f) || v.page().Repeats(f) }

func (v evidence) Disputes(f figure.Figure) bool { return v.noted.Disputes(f) }

func figuresOf(p Page) func() *figure.Known {
	return sync.OnceValue(func() *figure.Known { return figure.NewKnown(p.Text) })
}

// A place is a sentence, at its offset in the prose of the whole answer.
type place struct {
	sentence
	leaf    *leaf
	offset  int
	sources []string
}

// backing holds each figure against the sources that its sentence cites, or else against all.
type backing struct {
	places   []place
	evidence map[string]evidence
	all      []string
	// returned are the figures that the owner's tools gave.
	returned, question, today *figure.Known
}

func (b backing) at(offset int) int {
	return sort.Search(len(b.places), func(i int) bool { return b.places[i].offset > offset }) - 1
}

func (b backing) Gives(f figure.Figure, asOperand bool) bool {
	sources := b.places[b.at(f.From)].sources
	if asOperand || len(sources) == 0 {
		if sources = b.all; (asOperand || b.places[b.at(f.From)].leaf.isUncited()) && b.today.Gives(f) && len(f.Text) >= len("2006") { // not its day or month alone
			return true
		}
	}
	return b.question.Gives(f) || b.returned.Gives(f) || slices.ContainsFunc(sources, func(id string) bool { return b.evidence[id].Gives(f, asOperand) })
}

func (b backing) isOnlyAsked(f figure.Figure, at place) bool {
	sources := at.sources
	if len(sources) == 0 {
		sources = b.all
	}
	return (b.question.Gives(f) || b.today.Gives(f)) && !slices.ContainsFunc(sources, func(id string) bool { return b.evidence[id].Gives(f, false) })
}

func (b backing) Disputes(f figure.Figure) bool {
	return slices.ContainsFunc(b.places[b.at(f.From)].sources, func(id string) bool { return b.evidence[id].Disputes(f) })
}

// checkFigures reads the whole answer at once, since a result may be used far from its calculation.
func (e *editor) checkFigures() {
	b := backing{evidence: map[string]evidence{},
		returned: figure.NewKnown(e.rules.Returned...), question: figure.NewKnown(e.rules.Question), today: figure.NewKnown(e.rules.Today)}
	for _, n := range e.sourcesNoted {
		shown := n.quotes()
		for _, note := range n.notes {
			shown = append(shown, note.Claim)
		}
		b.evidence[n.id], b.all = newEvidence(n.source, shown...), append(b.all, n.id)
	}
	var prose strings.Builder
	for _, l := range e.leaves {
		for _, s := range l.sentences() {
			b.places = append(b.places, place{s, l, prose.Len() + s.from, slices.Concat(sourcesOf(s.citations), l.inherited)})
		}
		prose.WriteString(l.withoutNumbering() + "\n")
	}
	figures := figure.Check(prose.String(), b)
	for len(figures) > 0 {
		at := b.at(figures[0].From)
		n := sort.Search(len(figures), func(i int) bool { return b.at(figures[i].From) > at })
		e.settleFigures(b, b.places[at], figures[:n])
		figures = figures[n:]
	}
}

// settleFigures counts or marks those of one sentence. A citation that follows a missing figure gives way to the mark.
func (e *editor) settleFigures(b backing, at place, figures []figure.Checked) {
	l, missing := at.leaf, figure.Unconfirmed(figures)
	for _, f := range figures {
		switch {
		case f.Standing == figure.Given && b.isOnlyAsked(f.Figure, at):
			e.askedFigures++
		case f.Standing == figure.Given:
			e.figures++
		case f.Standing == figure.Calculated:
			e.calculated++
			l.calculatedFrom = append(l.calculatedFrom, slices.DeleteFunc(slices.Clone(b.all), func(id string) bool {
				return !slices.ContainsFunc(f.Operands, b.evidence[id].noted.Gives)
			})...)
		}
	}
	if len(missing) == 0 || !e.rules.FromNotesAlone && l.quote == nil && l.isUncited() {
		return // the lead's own words, which are marked as a whole
	}
	for _, f := range missing {
		l.fault(unbackedFigure, "The figure %s is not in the notes that its sentence cites. Correct it, cite the note that has it, or show the arithmetic that gives it.", f.Text)
	}
	if l.quote != nil && l.quote.draft {
		l.quote.missing = append(l.quote.missing, missing...)
		return
	}
	under := map[*edit][]figure.Span{}
	for _, f := range missing {
		var citation *edit
		if i := sort.Search(len(at.citations), func(i int) bool { return at.citations[i].from >= f.From-at.offset+at.from }); len(at.citations) > 0 {
			citation = at.citations[min(i, len(at.citations)-1)]
		}
		under[citation] = append(under[citation], f)
	}
	for citation, missing := range under {
		if citation == nil {
			citation = l.replace(at.to, at.to, "")
		}
		citation.markdown = remark(figure.Remark(missing))
	}
}
