// Package render shows a Report on a terminal or in a pipe, and its Markdown on a page.
//
// A report first becomes a Document: paragraphs of styled spans, whose text is already free
// of control characters. Every output but a page is written from that, each channel's too,
// so they all say the same, and none of them parses markup.
package render

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

// A Style is a set of the bits below.
type Style uint8

// The styles.
const (
	Bold Style = 1 << iota
	Italic
	Struck
	Code
	// Faint is for what surrounds the content: dim on a terminal, italic in chat.
	Faint
)

// A Span is a stretch of text that looks the same throughout.
type Span struct {
	Text  string
	Style Style
	URL   string
}

// A Box sets whole paragraphs apart. Chat cannot nest quotes, so a
// paragraph is in one box at most.
type Box struct {
	Quote    bool
	Pre      bool
	Language string
}

// A Seam is what lies between two bits of text. The higher it is, the better a
// place it is to end a message.
type Seam int

// The seams.
const (
	NoSeam Seam = iota
	WordSeam
	LineSeam
	ParagraphSeam
	ItemSeam
)

// A Paragraph is the unit of a Document.
type Paragraph struct {
	Spans []Span
	Box   Box
	// Before is the seam above. From ParagraphSeam up, it is an empty line.
	Before Seam
	// Heading keeps the paragraph in one message with the next.
	Heading bool
	// margin starts every line outside chat: spaces, and "> " for each quote.
	margin string
	// Marker, such as "• ", follows the margin on the first line.
	Marker string
	// Depth counts the lists around the one that Marker belongs to.
	Depth int
	// addressBelow gives the link's address a line of its own outside chat.
	addressBelow bool
	// Buttons belong to the item that starts here.
	Buttons []delivery.Button
}

// maxLink is the longest address that becomes a link. It leaves room for text
// in a message even if every byte of it has to be escaped.
const maxLink = 4000

// literal returns outside text as a span.
func literal(text string, s Style) Span { return Span{Text: guard.Clean(text), Style: s} }

// link returns label as a link. An address that chat would not open, that is not
// on the web or that is not allowed follows the label as code.
func link(label []Span, address string, allowed bool) []Span {
	address = guard.Line(address)
	if address == "" {
		return label
	}
	unlabelled := !slices.ContainsFunc(label, func(s Span) bool { return !IsBlank(s.Text) })
	if !allowed || !isWebAddress(address) {
		if unlabelled || spelledOut(label) == address {
			return []Span{{Text: address, Style: Code}}
		}
		return append(label, Span{Text: " ("}, Span{Text: address, Style: Code}, Span{Text: ")"})
	}
	address = strings.ReplaceAll(address, " ", "%20")
	if unlabelled {
		return []Span{{Text: address, URL: address}}
	}
	for i := range label {
		label[i].URL = address
	}
	return label
}

// isWebAddress judges only the scheme and the host: real links break the rules
// for the rest, and work all the same.
func isWebAddress(address string) bool {
	scheme, host, _ := strings.Cut(address, "://")
	if i := strings.IndexAny(host, "/?#"); i >= 0 {
		host = host[:i]
	}
	site, err := url.Parse(scheme + "://" + host)
	return err == nil && len(address) <= maxLink &&
		(site.Scheme == "http" || site.Scheme == "https") && strings.ContainsAny(site.Hostname(), ".:")
}

// withAddresses writes each link's address after it, for outputs that have no links.
func withAddresses(spans []Span) []Span {
	var out []Span
	for len(spans) > 0 {
		address := spans[0].URL
		label := Leading(spans, func(s Span) bool { return s.URL == address })
		out, spans = append(out, label...), spans[len(label):]
		if address != "" && TextOf(label) != address {
			out = append(out, Span{Text: " "}, Span{Text: "(" + address + ")", Style: Faint})
		}
	}
	return out
}

// merged joins neighbours that look the same, and drops empty spans.
func merged(spans []Span) []Span {
	var out []Span
	for len(spans) > 0 {
		first := spans[0]
		same := Leading(spans, func(s Span) bool { return s.Style == first.Style && s.URL == first.URL })
		if first.Text = TextOf(same); first.Text != "" {
			out = append(out, first)
		}
		spans = spans[len(same):]
	}
	return out
}

// Leading returns the start of list in which every element is alike.
func Leading[T any](list []T, alike func(T) bool) []T {
	if i := slices.IndexFunc(list, func(v T) bool { return !alike(v) }); i >= 0 {
		return list[:i]
	}
	return list
}

// TextOf joins the text of spans.
func TextOf(spans []Span) string {
	var out strings.Builder
	for _, s := range spans {
		out.WriteString(s.Text)
	}
	return out.String()
}

// spelledOut returns spans as plain text that keeps their addresses.
func spelledOut(spans []Span) string { return TextOf(withAddresses(spans)) }

// IsBlank reports whether text shows nothing, so that chat would refuse it
// as a message. U+2800 is the empty Braille cell.
func IsBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) && r != '\u2800' && r != '\uFFFC'
	})
}
