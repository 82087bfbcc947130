package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"aiflow/core/text/snip"
)

// A sentence is a part of a leaf, with the citations in it or right after it.
type sentence struct {
	from, to  int
	citations []*edit
}

// sentences cuts a leaf, which gives at least one. A table's row is one. Where it is in
// doubt it does not cut, which only widens what a citation covers.
func (l *leaf) sentences() []sentence {
	citations := l.citations()
	var list []sentence
	from := 0
	cut := func(to int) {
		n := 0
		for n < len(citations) && citations[n].from < to {
			n++
		}
		list, citations, from = append(list, sentence{from, to, citations[:n]}), citations[n:], to
	}
	prose := string(l.prose)
	for at, r := range prose {
		if at < from || l.node.Kind() == gfm.KindTableRow || !unicode.Is(unicode.Sentence_Terminal, r) {
			continue
		}
		rest := strings.TrimLeftFunc(prose[at:], func(r rune) bool { return unicode.In(r, unicode.Sentence_Terminal, unicode.Pe, unicode.Pf) || r == '"' })
		to := len(prose) - len(rest)
		if i := slices.IndexFunc(citations, func(c *edit) bool { return c.from >= to }); i >= 0 && strings.TrimSpace(string(l.text[to:citations[i].from])) == "" {
			to = citations[i].to
		} else if r < utf8.RuneSelf && !endsSentence(prose[from:at], string(l.text[to:min(len(l.text), to+8)])) {
			continue
		}
		if strings.ContainsFunc(string(l.prose[to:min(len(l.prose), to+200)]), isWordPart) {
			cut(to)
		}
	}
	cut(len(prose))
	return list
}

// endsSentence passes over the stop in 1.5, in "e.g. this", "7. Februar" and "3 Mio. Euro".
func endsSentence(before, after string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " \n"))
	word := before[len(strings.TrimRightFunc(before, isWordPart)):]
	isShort := word != "" && (len(word) <= 2 || len(word) == 3 && unicode.IsUpper(rune(word[0])) && unicode.IsLower(rune(word[1])))
	return strings.IndexAny(after, " \n") == 0 && !unicode.IsLower(next) && !unicode.IsDigit(next) && !isShort
}

// A statement is what a judge is asked about: the sentences up to a citation, or after a
// leaf's last one.
type statement struct {
	leaf *leaf
	// end is where a remark on it goes.
	end     int
	text    string
	sources []string
}

func (s statement) key() string { return s.text + " " + strings.Join(s.sources, " ") }

// statements leaves out what cites nothing, unless it has been spared its mark as open or as a sentence before a draft.
func (e *editor) statements() (list []statement) {
	for _, l := range e.leaves {
		if !strings.ContainsFunc(string(l.prose), isWordPart) || l.isCaption() || l.node.Kind() == gfm.KindTableHeader {
			continue
		}
		words, from, first := l.words(), 0, len(list)
		sentences := l.sentences()
		for i, s := range sentences {
			last := i == len(sentences)-1
			switch sources := sourcesOf(s.citations); {
			case sources != nil:
				list = append(list, statement{l, s.citations[len(s.citations)-1].to, words[from:s.to], sources})
				from = s.to
			case last && len(list) > first:
				list[len(list)-1].text += words[from:]
				list[len(list)-1].end = s.to
			case last && (l.open || l.inherited != nil || l.quote == nil && l.leadsIn() && !l.endsInColon()):
				list = append(list, statement{l, s.to, words, slices.Compact(slices.Sorted(slices.Values(l.inherited)))})
			}
		}
		for i := first; i < len(list); i++ {
			list[i].text = strings.Join(strings.Fields(e.context(l)+list[i].text), " ")
		}
	}
	return list
}

// context returns the header of a row, or the line that introduces an item.
func (e *editor) context(l *leaf) string {
	var lead *leaf
	switch parent := l.node.Parent(); {
	case parent.Kind() == gfm.KindTable:
		lead = e.byNode[parent.FirstChild()]
	case parent.Kind() == ast.KindListItem:
		if lead = e.byNode[parent.Parent().PreviousSibling()]; lead != nil && !lead.endsInColon() && !lead.isHeading() && parent.Parent().Parent().Kind() != ast.KindListItem {
			lead = nil
		}
	}
	if lead == nil {
		return ""
	}
	if lead.summary == "" {
		lead.summary = "(Under: " + snip.Line(lead.words(), 200) + ") "
	}
	return lead.summary
}
