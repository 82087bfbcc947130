// Package render shows a Report on a terminal, in a pipe or in Telegram, and its
// Markdown on a page.
//
// A report first becomes a document: paragraphs of styled spans, whose text is
// already free of control characters. Every output but a page is written from that, so
// they all say the same, and none of them parses markup.
package render

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

type style uint8

const (
	bold style = 1 << iota
	italic
	struck
	code
	// faint is for what surrounds the content: dim on a terminal, italic in chat.
	faint
)

// A span is a stretch of text that looks the same throughout.
type span struct {
	text  string
	style style
	url   string
}

// A box sets whole paragraphs apart. Telegram cannot nest quotes, so a
// paragraph is in one box at most.
type box struct {
	quote    bool
	pre      bool
	language string
}

// A seam is what lies between two bits of text. The higher it is, the better a
// place it is to end a message.
type seam int

const (
	noSeam seam = iota
	wordSeam
	lineSeam
	paragraphSeam
	itemSeam
)

type paragraph struct {
	spans []span
	box   box
	// before is the seam above. From paragraphSeam up, it is an empty line.
	before seam
	// heading keeps the paragraph in one message with the next.
	heading bool
	// margin starts every line outside chat: spaces, and "> " for each quote.
	margin string
	// marker, such as "• ", follows the margin on the first line.
	marker string
	// depth counts the lists around the one that marker belongs to.
	depth int
	// addressBelow gives the link's address a line of its own outside chat.
	addressBelow bool
	// buttons belong to the item that starts here.
	buttons []delivery.Button
}

// maxLink is the longest address that becomes a link. It leaves room for text
// in a message even if every byte of it has to be escaped.
const maxLink = 4000

// literal returns outside text as a span.
func literal(text string, s style) span { return span{text: guard.Clean(text), style: s} }

// link returns label as a link. An address that Telegram would not open, that is not
// on the web or that is not allowed follows the label as code.
func link(label []span, address string, allowed bool) []span {
	address = guard.Line(address)
	if address == "" {
		return label
	}
	unlabelled := !slices.ContainsFunc(label, func(s span) bool { return !isBlank(s.text) })
	if !allowed || !isWebAddress(address) {
		if unlabelled || spelledOut(label) == address {
			return []span{{text: address, style: code}}
		}
		return append(label, span{text: " ("}, span{text: address, style: code}, span{text: ")"})
	}
	address = strings.ReplaceAll(address, " ", "%20")
	if unlabelled {
		return []span{{text: address, url: address}}
	}
	for i := range label {
		label[i].url = address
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
func withAddresses(spans []span) []span {
	var out []span
	for len(spans) > 0 {
		address := spans[0].url
		label := leading(spans, func(s span) bool { return s.url == address })
		out, spans = append(out, label...), spans[len(label):]
		if address != "" && textOf(label) != address {
			out = append(out, span{text: " "}, span{text: "(" + address + ")", style: faint})
		}
	}
	return out
}

// merged joins neighbours that look the same, and drops empty spans.
func merged(spans []span) []span {
	var out []span
	for len(spans) > 0 {
		first := spans[0]
		same := leading(spans, func(s span) bool { return s.style == first.style && s.url == first.url })
		if first.text = textOf(same); first.text != "" {
			out = append(out, first)
		}
		spans = spans[len(same):]
	}
	return out
}

// leading returns the start of list in which every element is alike.
func leading[T any](list []T, alike func(T) bool) []T {
	if i := slices.IndexFunc(list, func(v T) bool { return !alike(v) }); i >= 0 {
		return list[:i]
	}
	return list
}

func textOf(spans []span) string {
	var out strings.Builder
	for _, s := range spans {
		out.WriteString(s.text)
	}
	return out.String()
}

// spelledOut returns spans as plain text that keeps their addresses.
func spelledOut(spans []span) string { return textOf(withAddresses(spans)) }

// isBlank reports whether text shows nothing, so that Telegram would refuse it
// as a message. U+2800 is the empty Braille cell.
func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) && r != '\u2800' && r != '\uFFFC'
	})
}
