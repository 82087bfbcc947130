package cite

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	quotationRemoved = "(quotation removed)"
	noSource         = "*(no source)*"

	// firstStandIn starts the planes for private use, which have room for all
	// the pieces of the longest answer.
	firstStandIn = 0xF0000
)

// An editor goes through one answer. While it works on a block, one character
// stands in for each piece that is settled, so that no later pass can mistake it.
type editor struct {
	sources *Sources
	read    []source
	noted   map[string]notedSource
	rules   Rules
	// onlySource is what a plain [1] stands for, if anything.
	onlySource string
	// quotedLinks are the addresses in checked quotes.
	quotedLinks map[string]bool
	// returned is what the owner's tools gave, and returnedLinks the addresses in it.
	returned      []folded
	returnedLinks map[string]string
	// allowed are the addresses that stay links in the answer.
	allowed []string

	pieces  []piece
	lookups int
	// cited is in the order of the numbers.
	cited []notedSource

	links, marks, quotations, bibliographies, uncited int
}

// A piece is text to keep as it is, or else a citation of a source.
type piece struct{ text, source string }

func newEditor(s *Sources, noted []notedSource, rules Rules) *editor {
	e := &editor{sources: s, read: s.all(), noted: map[string]notedSource{}, rules: rules, quotedLinks: map[string]bool{}}
	for _, n := range noted {
		e.noted[n.id] = n
		for _, address := range addresses(strings.Join(n.quotes(), " ")) {
			e.quotedLinks[identity(address)] = true
		}
	}
	e.returnedLinks = map[string]string{}
	for _, result := range rules.Returned {
		e.returned = append(e.returned, fold(result))
		for _, address := range addresses(result) {
			e.returnedLinks[identity(address)] = WithoutPasswords(address)
		}
	}
	if len(noted) == 1 {
		e.onlySource = noted[0].id
	}
	return e
}

func (e *editor) edit(answer string) string {
	if e.hasOwnNumbering(answer) {
		e.onlySource = ""
	}
	var blocks, kept []block
	blocks, e.bibliographies = withoutBibliography(split(answer), e.isCitedClaim)
	attributed := make([]bool, len(blocks)+2) // with a margin at each end
	for i, b := range blocks {
		attributed[i+1] = e.rules.MarkUncited || b.kind != codeBlock && e.attributes(b.text)
	}
	for i, b := range blocks {
		lead := ""
		if i > 0 && attributed[i] && announces(blocks[i-1].text) {
			lead = blocks[i-1].text
		}
		if b.kind == codeBlock {
			if _, words, _ := strings.Cut(b.text, "\n"); lead != "" && e.invented(strings.TrimRight(words, "`~ \n")) {
				b.text = quotationRemoved
			}
			// Indented that far, a fence would only go on with the paragraph above.
			b.tight = b.tight && (i == 0 || blocks[i-1].kind == listItem || !strings.HasPrefix(b.text, "    "))
			kept = append(kept, b)
			continue
		}
		// A quotation that is set apart has its attribution before or after it.
		introduced := lead != "" || i > 0 && strings.HasSuffix(blocks[i-1].text, ":") && attributed[i]
		strict := attributed[i+1] || introduced || b.kind == blockQuote && (attributed[i] || attributed[i+2])
		if strict && b.kind != blockQuote {
			b.text = e.editSetOff(lead, b.text)
		}
		text := e.prose(b, strict)
		if strings.TrimSpace(text) == "" {
			continue
		}
		if e.rules.MarkUncited && !e.cites(text) && needsSource(blocks, i) {
			text = markUncited(b.kind, text)
			e.uncited++
		}
		b.text = e.restore(text, e.number)
		kept = append(kept, b)
	}
	return join(kept)
}

var (
	codeSpanPattern = pattern("``[^`\n](?:[^\n]*?[^`\n])??``|`[^`\n]+`")
	// What a backslash escapes is taken first, and a backtick that opens no span last.
	tickPattern   = pattern("\\\\[\\\\`]|``(?:[^`\n]+`?)*[^`\n]``|`[^`\n]+`|`")
	entityPattern = pattern(`&#?\w+;`)
)

func (e *editor) prose(b block, strict bool) string {
	text := tickPattern().ReplaceAllStringFunc(b.text, func(span string) string {
		if inner := strings.Trim(span, "`[]"); e.noted[inner].id != "" {
			return "[" + inner + "]"
		} else if span == "`" {
			span = "\\`" // or it would pair with that of a piece, and turn its code into prose
		}
		return e.hold(piece{text: span})
	})
	text = entityPattern().ReplaceAllStringFunc(text, func(entity string) string {
		if !isEntity(entity) {
			return entity
		}
		if shown := html.UnescapeString(entity); visible(shown) != "" && shown != ">" {
			return shown
		}
		return " "
	})
	text = e.editMarks(replaceValues(e.editLinks(text), e.asCode))
	if e.disguises(text) {
		text = strings.ReplaceAll(e.editMarks(e.editLinks(unmarked(text))), "&", e.hold(piece{text: `\&`}))
	}
	if strict && b.kind == blockQuote {
		text = e.editBlockQuote(text)
	} else if strict {
		text = e.editQuotations(text)
	}
	return text
}

// isEntity tells &amp; from the end of "R&D;", and from "&notes;", of which the
// library would decode the start.
func isEntity(text string) bool {
	shown := html.UnescapeString(text)
	return shown == ";" || !strings.HasSuffix(shown, ";")
}

// disguises says whether a link or a mark would appear once the text is
// rendered, as one does that is split by emphasis or by something now removed.
func (e *editor) disguises(text string) bool {
	shown := unmarked(text)
	return slices.ContainsFunc(entityPattern().FindAllString(text, -1), isEntity) || numberMarkPattern().MatchString(shown) || addresses(shown) != nil
}

// unmarked drops the characters that Markdown does not show.
func unmarked(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("\\*_~`", r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, text)
}

func (e *editor) hold(p piece) string {
	e.pieces = append(e.pieces, p)
	return string(rune(firstStandIn + len(e.pieces) - 1))
}

func (e *editor) asCode(text string) string { return e.hold(piece{text: "`" + text + "`"}) }

// restore puts the pieces back, and each citation as mark gives it. Of the same
// citation twice in a row, one is left.
func (e *editor) restore(text string, mark func(id string) string) string {
	var out strings.Builder
	last := ""
	for _, r := range text {
		i := int(r - firstStandIn)
		switch {
		case i < 0 || i >= len(e.pieces):
			if r == '(' && last != "" && strings.HasSuffix(out.String(), "]") {
				out.WriteByte(' ') // or the two would be a link
			}
			out.WriteRune(r)
			if r != ' ' {
				last = ""
			}
		case e.pieces[i].source == "":
			if before := out.String(); strings.HasSuffix(before, `\`) || strings.HasSuffix(before, "`") && !strings.HasSuffix(before, "\\`") {
				out.WriteByte(' ') // or a piece of code would not open
			}
			out.WriteString(e.pieces[i].text)
			last = ""
		case e.pieces[i].source != last:
			last = e.pieces[i].source
			out.WriteString(mark(last))
		}
	}
	return out.String()
}

func (e *editor) number(id string) string {
	i := slices.IndexFunc(e.cited, func(n notedSource) bool { return n.id == id })
	if i < 0 {
		i, e.cited = len(e.cited), append(e.cited, e.noted[id])
	}
	return "[" + strconv.Itoa(i+1) + "]"
}

func (e *editor) isCitation(r rune) bool {
	i := int(r - firstStandIn)
	return i >= 0 && i < len(e.pieces) && e.pieces[i].source != ""
}

func (e *editor) cites(text string) bool { return strings.ContainsFunc(text, e.isCitation) }

// needsSource spares a heading, a quotation, which has had its own check, and a
// line that only leads into what follows.
func needsSource(blocks []block, i int) bool {
	b := blocks[i]
	leadsIn := strings.HasSuffix(strings.TrimRight(b.text, "*_ "), ":") && !strings.Contains(b.text, ". ") && i+1 < len(blocks)
	return b.kind != heading && b.kind != blockQuote && !leadsIn
}

func markUncited(kind blockKind, text string) string {
	if kind == table {
		return text + "\n\n" + noSource
	}
	return strings.TrimRight(text, " \t\n") + " " + noSource
}
