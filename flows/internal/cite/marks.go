package cite

import (
	"slices"
	"strings"
	"unicode/utf8"

	"aiflow/core/guard"
	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
)

const (
	idShape     = `\bs[0-9a-f]{6}\b`
	numberShape = `[1-9]\d{0,2}(?:\s*[-–,;]\s*[1-9]\d{0,2})*`
	// unknownMark stands for a citation of no source, which may be a part of its sentence.
	unknownMark = "[?]"
)

var (
	idPattern     = lazy.Regexp(`(?i)` + idShape)
	numberPattern = lazy.Regexp(`^\s*` + numberShape + `\s*$`)
	// A mark is in brackets of any kind, or is an id by itself.
	markPattern = lazy.Regexp(`(?i)\[\[([^\[\]\n]{1,200})\]\]|\[([^\[\]\n]{1,200})\]|[【［]([^【】［］\n]{1,200})[】］]|` +
		`[(（]((?:\pL+: ?)?` + idShape + `(?:[,;、 ]+` + idShape + `)*)[)）]|(` + idShape + `)`)
	// These pass for citations: a misspelled id, a footnote, and what some models are trained to write.
	lookalikePattern = lazy.Regexp(`^(?:s[0-9a-f]*\d[0-9a-f]*|\^\w+|\d+†.*)$`)
	productPattern   = lazy.Regexp(`^[A-Z][A-Za-z\d]*\.[A-Za-z]+(?:/[A-Z][A-Za-z\d.+#]*)+$`)
)

// findLinks settles the addresses that stand in a leaf's prose.
func (e *editor) findLinks(l *leaf) {
	at := 0
	for part, isLink := range guard.Links(string(l.prose)) {
		if isLink {
			e.settleLink(l, l.replace(at, at+len(part), ""), false)
		}
		at += len(part)
	}
}

// settleLink makes a citation of a noted source's address, keeps one that the owner or their
// tools gave, and sets any other as code.
func (e *editor) settleLink(l *leaf, link *edit, markedUp bool) {
	address := string(l.text[link.from:link.to])
	l.settle(link)
	known, found := e.sources.find(address)
	isPage := markedUp || namesAPage(address) && (found || !productPattern().MatchString(address)) // not main.py or ASP.NET/Blazor
	switch noted, returned := found && e.noted[known.id].id != "", e.returnedLinks[identity(address)]; {
	case !isPage:
		link.markdown = snip.Code(address)
	case noted && (markedUp || l.quote == nil): // a draft's reader has no list of sources
		link.sources = []string{known.id}
	case noted || found && known.owners:
		link.markdown, e.allowed = "<"+known.url+">", append(e.allowed, known.url)
	case guard.HasScheme(returned):
		link.markdown, e.allowed = "<"+returned+">", append(e.allowed, returned)
	default:
		if link.markdown = snip.Code(WithoutPasswords(address)); returned == "" && !e.quotedLinks[identity(address)] {
			l.fault(unknownLink, "%s is in no source. Leave it out.", address)
		}
	}
}

// findMarks makes citations of the marks that name a noted source. plainOne is the source
// that [1] stands for, if any.
func (e *editor) findMarks(l *leaf, plainOne string) {
	prose := string(l.prose)
	for _, at := range markPattern().FindAllStringSubmatchIndex(prose, -1) {
		from, to := at[0], at[1]
		label := strings.TrimSpace(string(markPattern().ExpandString(nil, "$1$2$3$4$5", prose, at)))
		ids := idPattern().FindAllString(strings.ToLower(label), -1)
		if label == "1" && plainOne != "" && !isIndex(prose, from) {
			ids = []string{plainOne}
		}
		noted := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return e.noted[id].id == "" })
		switch isNumber := numberPattern().MatchString(label); {
		case len(noted) > 0:
			l.replace(from, to, "").sources = noted
		case label == "open":
			l.replace(len(strings.TrimRight(string(l.text[max(0, from-1):from]), " "))+max(0, from-1), to, "")
			l.open = true
		case isNumber && (isIndex(prose, from) || strings.Contains(label, ",")): // data, which must not look like a citation
			from = len(strings.TrimRightFunc(prose[:from], func(r rune) bool { return r < utf8.RuneSelf && isWordPart(r) || r == '_' }))
			l.replace(from, to, snip.Code(prose[from:to]))
		case isNumber || ids != nil || lookalikePattern().MatchString(label):
			l.replace(from, to, unknownMark)
			l.fault(unknownCitation, "%s is not the mark of any note. Copy the right one, and put data in backticks.", prose[from:to])
		default:
			continue
		}
		l.settle(l.edits[len(l.edits)-1])
	}
	mergeCitations(l)
}

// isIndex says whether a bracket follows a name, as in a[1].
func isIndex(text string, at int) bool {
	return at > 0 && text[at-1] < utf8.RuneSelf && (isWordPart(rune(text[at-1])) || text[at-1] == '_')
}

// mergeCitations makes one of the citations that stand side by side.
func mergeCitations(l *leaf) {
	slices.SortStableFunc(l.edits, func(a, b *edit) int { return a.from - b.from })
	var last *edit
	l.edits = slices.DeleteFunc(l.edits, func(next *edit) bool {
		if last != nil && next.sources != nil && next.from >= last.to && strings.TrimSpace(string(l.text[last.to:next.from])) == "" {
			last.to, last.sources = next.to, append(last.sources, next.sources...)
			return true
		}
		if last = nil; next.sources != nil {
			last = next
		}
		return false
	})
}

// plainOne returns the only noted source, unless the answer's [1] may mean something else. A
// writer is never shown numbers, so a [2] or an unknown link gives away a list of its own making.
func (e *editor) plainOne() string {
	if len(e.noted) != 1 || len(e.faults()) > 0 {
		return ""
	}
	for _, l := range e.leaves {
		for _, at := range markPattern().FindAllIndex(l.prose, -1) {
			if label := string(l.prose[at[0]+1 : at[1]-1]); label != "1" && numberPattern().MatchString(label) {
				return ""
			}
		}
	}
	return e.sourcesNoted[0].id
}
