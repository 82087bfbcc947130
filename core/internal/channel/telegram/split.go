package telegram

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"aiflow/core/delivery"
	"aiflow/core/internal/render"
)

// What one message may hold. The limits on entities are not documented, and
// Telegram adds entities of its own for bare addresses, so those keep a margin.
const (
	maxBytes    = 32768 // of HTML
	maxEntities = 90    // past 100, formatting is lost
	maxWeight   = 9000  // text under each entity, plus addresses; refused past about 9500
	maxKeys     = 100
)

// A piece is a span on its way into a message.
type piece struct {
	render.Span
	box render.Box
	// seam marks the line breaks between paragraphs.
	seam render.Seam
	// buttons go with the piece that is an item's marker.
	buttons []delivery.Button
}

// A part is the content of one message.
type part []piece

// flatten strings a document out as one endless message.
func flatten(doc []render.Paragraph) part {
	var out part
	for i, p := range doc {
		if i > 0 {
			out = append(out, gap(doc[i-1], p))
		}
		if p.Marker != "" {
			marker := strings.Repeat("    ", min(p.Depth, 4)) + p.Marker
			out = append(out, piece{Span: render.Span{Text: marker}, box: p.Box, buttons: p.Buttons})
		}
		for _, s := range p.Spans {
			if s.Text != "" {
				out = append(out, piece{Span: s, box: p.Box})
			}
		}
	}
	return out
}

func gap(above, below render.Paragraph) piece {
	between := piece{Span: render.Span{Text: "\n"}, seam: below.Before}
	if below.Before >= render.ParagraphSeam {
		between.Text = "\n\n"
	}
	// An item may be its title alone, so the seam before the next stays the best.
	if above.Heading && (above.Marker == "" || below.Before != render.ItemSeam) {
		between.seam = render.WordSeam
	}
	if above.Box.Quote && below.Box.Quote {
		between.box = below.Box
	}
	return between
}

// split yields doc in parts that each fit a message. None is blank.
func split(doc []render.Paragraph) iter.Seq[part] {
	return func(yield func(part) bool) {
		for rest := flatten(doc); len(rest) > 0; {
			// A part starts with no empty line, but with the indentation of its first.
			if rest[0].Text = strings.TrimLeft(rest[0].Text, "\n"); rest[0].Text == "" {
				rest = rest[1:]
				continue
			}
			end := rest.fit()
			head := slices.Clone(rest[:end.piece])
			rest = rest[end.piece:]
			if end.offset > 0 {
				head = append(head, rest[0])
				head[end.piece].Text = rest[0].Text[:end.offset]
				rest[0].Text, rest[0].buttons = rest[0].Text[end.offset:], nil
			}
			if !render.IsBlank(render.TextOf(head.spans())) && !yield(head) {
				return
			}
		}
	}
}

// A position is a byte offset in a piece, and the length of the text before it.
type position struct{ piece, offset, units int }

// fit returns where the first message ends: at the best seam that leaves it at
// least a quarter full, which also bounds how often any text is measured.
func (p part) fit() position {
	var last [render.ItemSeam + 1]position
	end := func() position {
		for _, at := range slices.Backward(last[:]) {
			if at.units > 0 && at.units >= last[render.NoSeam].units/4 {
				return at
			}
		}
		return last[render.NoSeam]
	}
	var total load
	var within render.Box
	for i, pc := range p {
		last[pc.seam] = position{i, 0, total.units}
		layers := total.open(pc, pc.box != within)
		within = pc.box
		previous := rune(0)
		for offset, r := range pc.Text {
			here := position{i, offset, total.units}
			last[render.NoSeam] = here
			switch {
			case pc.seam != render.NoSeam:
			case r == '\n':
				last[render.LineSeam] = here
			case previous == ' ' && r != ' ' && offset > 0, previous == '。' && unicode.IsLetter(r):
				last[render.WordSeam] = here
			}
			if total.add(r, layers); total.exceeded() {
				return end()
			}
			previous = r
		}
	}
	return position{piece: len(p)}
}

// A load is how much of each limit a message uses.
type load struct{ units, bytes, entities, weight, keys int }

// open adds all of a piece but its text, and returns how many entities cover that.
func (l *load) open(pc piece, newBox bool) (layers int) {
	tags := spanTags(pc.Span)
	layers = len(tags) + len(boxTags(pc.box))
	if newBox {
		tags = append(tags, boxTags(pc.box)...)
	}
	for _, t := range tags {
		l.entities++
		l.bytes += len(t.start()) + len(t.end())
		l.weight += len(t.name) + len(t.value)
	}
	l.keys += min(len(pc.buttons), maxKeys)
	return layers
}

func (l *load) add(r rune, layers int) {
	units := utf16.RuneLen(r)
	l.units += units
	l.weight += units * max(layers, 1)
	l.bytes += len(escape(string(r)))
}

func (l *load) exceeded() bool {
	return l.units > maxText || l.bytes > maxBytes || l.entities > maxEntities || l.weight > maxWeight || l.keys > maxKeys
}

func (p part) spans() []render.Span {
	spans := make([]render.Span, len(p))
	for i, pc := range p {
		spans[i] = pc.Span
	}
	return spans
}
