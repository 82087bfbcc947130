package cite

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"

	"aiflow/core/text/snip"
)

const noSource = "no source"

// An editor checks one answer.
type editor struct {
	sources *Sources
	rules   Rules
	read    []source
	// sourcesNoted can be cited. noted has them by id.
	sourcesNoted []notedSource
	noted        map[string]notedSource
	// returned is what the owner's tools gave.
	returned []folded
	question folded
	// quotedLinks are the addresses in checked quotes, and returnedLinks those that the tools gave.
	quotedLinks   map[string]bool
	returnedLinks map[string]string

	tree        ast.Node
	source      []byte
	leaves      []*leaf
	byNode      map[ast.Node]*leaf
	blockQuotes map[ast.Node]*blockQuote

	// allowed are the addresses that stay links, and cited is in the order of the numbers.
	allowed []string
	cited   []notedSource
	lookups int
	tally
}

// A faultKind is a way to fail a check.
type faultKind int

const (
	unknownLink faultKind = iota
	unknownCitation
	falseQuotation
	unbackedFigure
	uncited
	doubted
)

type fault struct {
	kind faultKind
	// advice is for the writer.
	advice string
}

func (l *leaf) fault(kind faultKind, format string, args ...any) {
	l.faults = append(l.faults, fault{kind, fmt.Sprintf(format, args...)})
}

func (e *editor) faults() (all []fault) {
	for _, l := range e.leaves {
		all = append(all, l.faults...)
	}
	return all
}

// check runs every check that needs no model.
func (s *Sources) check(answer string, notes []Note, rules Rules) *editor {
	e := newEditor(s, s.bySource(notes), rules)
	e.tree, e.source = parse(visible(snip.Head(answer, maxAnswerBytes)))
	e.readBlocks(e.tree, nil)
	plainOne := e.plainOne()
	for _, l := range e.leaves {
		e.findMarks(l, plainOne)
	}
	e.dropSourceLists(e.tree)
	e.inherit(e.tree, nil)

	// Without any source, quotation marks may be a story's dialogue, unless something is cited for them.
	hasSources := len(e.noted) > 0 || rules.Researched || len(rules.Returned) > 0
	for _, l := range e.leaves {
		if q := l.quote; q != nil && l == q.leaves[0] && hasSources {
			e.checkBlockQuote(q)
		}
		if hasSources || l.faults != nil {
			e.checkQuotations(l)
		}
	}
	if len(e.noted) == 0 {
		return e
	}
	e.checkFigures()
	for _, l := range e.leaves {
		if l.uncited = l.isUncited() && l.needsSource(); l.uncited && l.calculatedFrom == nil {
			l.fault(uncited, "%q has no mark. Add that of its note, or [open] if it only says what the notes leave open, or leave it out.", snip.Line(l.words(), 80))
		}
	}
	return e
}

func (l *leaf) isUncited() bool { return len(l.inherited) == 0 && l.cited() == nil }

func newEditor(s *Sources, noted []notedSource, rules Rules) *editor {
	e := &editor{
		sources: s, rules: rules, read: s.all(), sourcesNoted: noted, noted: map[string]notedSource{},
		question: fold(rules.Question), quotedLinks: map[string]bool{}, returnedLinks: map[string]string{},
		byNode: map[ast.Node]*leaf{}, blockQuotes: map[ast.Node]*blockQuote{},
	}
	for _, n := range noted {
		e.noted[n.id] = n
		for _, address := range addresses(strings.Join(n.quotes(), " ")) {
			e.quotedLinks[identity(address)] = true
		}
	}
	for _, result := range rules.Returned {
		e.returned = append(e.returned, fold(result))
		for _, address := range addresses(result) {
			e.returnedLinks[identity(address)] = WithoutPasswords(address)
		}
	}
	return e
}
