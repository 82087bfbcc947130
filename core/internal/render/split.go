package render

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"aiflow/core/delivery"
)

// What one message may hold. The limits on entities are not documented, and
// Telegram adds entities of its own for bare addresses, so those keep a margin.
const (
	maxUnits    = 4096  // UTF-16 units of visible text
	maxBytes    = 32768 // of HTML
	maxEntities = 90    // past 100, formatting is lost
	maxWeight   = 9000  // text under each entity, plus addresses; refused past about 9500
	maxKeys     = 100
)

// A piece is a span on its way into a message.
type piece struct {
	span
	box box
	// seam marks the line breaks between paragraphs.
	seam seam
	// buttons go with the piece that is an item's marker.
	buttons []delivery.Button
}

// A part is the content of one message.
type part []piece

// flatten strings a document out as one endless message.
func flatten(doc []paragraph) part {
	var out part
	for i, p := range doc {
		if i > 0 {
			out = append(out, gap(doc[i-1], p))
		}
		if p.marker != "" {
			marker := strings.Repeat("    ", min(p.depth, 4)) + p.marker
			out = append(out, piece{span: span{text: marker}, box: p.box, buttons: p.buttons})
		}
		for _, s := range p.spans {
			if s.text != "" {
				out = append(out, piece{span: s, box: p.box})
			}
		}
	}
	return out
}

func gap(above, below paragraph) piece {
	between := piece{span: span{text: "\n"}, seam: below.before}
	if below.before >= paragraphSeam {
		between.text = "\n\n"
	}
	// An item may be its title alone, so the seam before the next stays the best.
	if above.heading && (above.marker == "" || below.before != itemSeam) {
		between.seam = wordSeam
	}
	if above.box.quote && below.box.quote {
		between.box = below.box
	}
	return between
}

// split yields doc in parts that each fit a message. None is blank.
func split(doc []paragraph) iter.Seq[part] {
	return func(yield func(part) bool) {
		for rest := flatten(doc); len(rest) > 0; {
			// A part starts with no empty line, but with the indentation of its first.
			if rest[0].text = strings.TrimLeft(rest[0].text, "\n"); rest[0].text == "" {
				rest = rest[1:]
				continue
			}
			end := rest.fit()
			head := slices.Clone(rest[:end.piece])
			rest = rest[end.piece:]
			if end.offset > 0 {
				head = append(head, rest[0])
				head[end.piece].text = rest[0].text[:end.offset]
				rest[0].text, rest[0].buttons = rest[0].text[end.offset:], nil
			}
			if !isBlank(textOf(head.spans())) && !yield(head) {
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
	var last [itemSeam + 1]position
	end := func() position {
		for _, at := range slices.Backward(last[:]) {
			if at.units > 0 && at.units >= last[noSeam].units/4 {
				return at
			}
		}
		return last[noSeam]
	}
	var total load
	var within box
	for i, pc := range p {
		last[pc.seam] = position{i, 0, total.units}
		layers := total.open(pc, pc.box != within)
		within = pc.box
		previous := rune(0)
		for offset, r := range pc.text {
			here := position{i, offset, total.units}
			last[noSeam] = here
			switch {
			case pc.seam != noSeam:
			case r == '\n':
				last[lineSeam] = here
			case previous == ' ' && r != ' ' && offset > 0, previous == '。' && unicode.IsLetter(r):
				last[wordSeam] = here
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
	tags := pc.tags()
	layers = len(tags) + len(pc.box.tags())
	if newBox {
		tags = append(tags, pc.box.tags()...)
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
	return l.units > maxUnits || l.bytes > maxBytes || l.entities > maxEntities || l.weight > maxWeight || l.keys > maxKeys
}

func (p part) spans() []span {
	spans := make([]span, len(p))
	for i, pc := range p {
		spans[i] = pc.span
	}
	return spans
}
