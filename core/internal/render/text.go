package render

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

// Text returns a report for the shell, without its Raw, Files and Buttons.
// Styled text is for a terminal: it has ANSI styles, and is wrapped to width if
// that is positive. Otherwise it has no escapes, is not wrapped, and holds nothing
// that a CI runner would obey. Neither breaks an address or a line of code, and
// only on a terminal can a table be too wide.
func Text(r delivery.Report, f Footer, width int, styled bool) string {
	page := page{styled: styled}
	if styled {
		page.width = width
	}
	var above Paragraph
	for i, p := range document(r, f, page.width) {
		if i > 0 && p.Before >= ParagraphSeam {
			if p.margin == above.margin {
				page.out.WriteString(page.bars(strings.TrimRight(p.margin, " ")))
			}
			page.out.WriteByte('\n')
		}
		page.paragraph(p)
		above = p
	}
	if styled {
		return page.out.String()
	}
	return guard.ForLog(page.out.String())
}

type page struct {
	out    strings.Builder
	styled bool
	width  int
}

func (pg *page) paragraph(p Paragraph) {
	spans := withAddresses(p.Spans)
	if p.addressBelow && len(p.Spans) == 1 && len(spans) > 1 {
		spans = []Span{p.Spans[0], {Text: "\n" + p.Spans[0].URL, Style: Faint}}
	}
	room := 0
	if pg.width > 0 && !p.Box.Pre {
		room = max(pg.width-Columns(p.margin+p.Marker), 1)
	}
	lead, hanging := p.margin+p.Marker, p.margin+strings.Repeat(" ", Columns(p.Marker))
	for _, line := range wrap(spans, room) {
		if len(line) == 0 {
			lead = strings.TrimRight(lead, " ")
		}
		pg.out.WriteString(pg.bars(lead))
		for _, s := range merged(line) {
			if p.Box.Pre {
				s.Style = Code
			}
			pg.out.WriteString(pg.paint(s.Text, s.Style))
		}
		pg.out.WriteByte('\n')
		lead = hanging
	}
}

// bars draws the quote marks of a margin.
func (pg *page) bars(margin string) string {
	if !pg.styled {
		return margin
	}
	return strings.ReplaceAll(margin, ">", pg.paint("│", Faint))
}

func (pg *page) paint(text string, s Style) string {
	if !pg.styled || s == 0 {
		return text
	}
	var codes []string
	// In the order of the styles' bits.
	for bit, sgr := range [...]string{"1", "3", "9", "36", "2"} {
		if s&(1<<bit) != 0 {
			codes = append(codes, sgr)
		}
	}
	return "\x1b[" + strings.Join(codes, ";") + "m" + text + "\x1b[0m"
}

// wrap breaks spans into lines at their newlines and, if room is positive,
// between words. A word wider than room stays whole.
func wrap(spans []Span, room int) [][]Span {
	var (
		lines      [][]Span
		line, word []Span // word includes the spaces before it
		used       int
	)
	place := func() {
		need := Columns(TextOf(word))
		if room > 0 && used > 0 && used+need > room {
			word = word[len(Leading(word, func(s Span) bool { return s.Text == " " })):]
			if len(word) == 0 {
				return
			}
			lines, line = append(lines, line), nil
			used, need = 0, Columns(TextOf(word))
		}
		line, word, used = append(line, word...), nil, used+need
	}
	for _, s := range spans {
		for rest := s.Text; rest != ""; {
			s.Text, rest = nextToken(rest, room > 0)
			switch {
			case s.Text == "\n":
				place()
				lines, line, used = append(lines, line), nil, 0
				continue
			case len(word) > 0 && word[len(word)-1].Text != " " && (s.Text == " " || isUnspaced(s.Text)):
				place()
			}
			word = append(word, s)
		}
	}
	place()
	return append(lines, line)
}

// nextToken takes a newline or the text up to one. With byWord it also stops at
// a space, and at each character of the scripts that are written without them.
func nextToken(text string, byWord bool) (token, rest string) {
	for i, r := range text {
		if r == '\n' || (byWord && (r == ' ' || (isUnspaced(string(r)) && !strings.Contains(text[:i], "://")))) {
			if i == 0 {
				i = len(string(r))
			}
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// isUnspaced reports whether text starts with a Chinese or Japanese character.
func isUnspaced(text string) bool {
	for _, r := range text {
		return r >= '\u2E80' && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
	}
	return false
}

// Columns returns the width of text in a fixed-width font.
func Columns(text string) int {
	n := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
