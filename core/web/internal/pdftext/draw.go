package pdftext

import (
	"math"
	"strings"

	"github.com/ledongthuc/pdf"
)

// Distances that part words, lines and paragraphs, in sizes of the font.
const wordGap, lineGap, paragraphGap = 0.15, 0.6, 1.6

// A matrix is PDF's a b c d e f.
type matrix [6]float64

func identity() matrix          { return shift(0, 0) }
func shift(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }

func (m matrix) times(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

// A state is the part of PDF's graphics state that places text.
type state struct {
	page, line, pen                                matrix
	font                                           *font
	size, leading, letterSpace, wordSpace, stretch float64
}

// A reader follows the pen, since most PDFs draw no spaces and no line ends.
type reader struct {
	state
	saved []state
	// fonts are by their description, as pages call one font by different names.
	fonts map[string]*font
	pages int

	out     strings.Builder
	hasText bool
	// end is where the last glyph ended, if one has been drawn on this page.
	end   matrix
	drawn bool
	// spaced says that a space has been drawn since.
	spaced bool
}

func (r *reader) draw(contents, resources pdf.Value, depth int) {
	checkSize(contents)
	named := map[string]*font{}
	pdf.Interpret(contents, func(stack *pdf.Stack, operator string) {
		var args [6]pdf.Value
		var n matrix
		for i := stack.Len() - 1; i >= 0; i-- {
			if arg := stack.Pop(); i < len(args) {
				args[i], n[i] = arg, arg.Float64()
			}
		}
		switch name := args[0].Name(); operator {
		case "Tf":
			if named[name] == nil {
				named[name] = r.loadFont(resources.Key("Font").Key(name))
			}
			r.font, r.size = named[name], n[1]
		case "Do":
			r.form(resources.Key("XObject").Key(name), resources, depth+1)
		case "Tj":
			r.show(args[0].RawString())
		case "'", `"`:
			r.move("T*", n)
			r.show(args[0].RawString() + args[2].RawString())
		case "TJ":
			for i := range args[0].Len() {
				part := args[0].Index(i)
				r.show(part.RawString())
				r.pen = shift(-part.Float64()/1000*r.size*r.stretch, 0).times(r.pen)
			}
		default:
			r.move(operator, n)
		}
	})
}

func (r *reader) loadFont(v pdf.Value) *font {
	key := v.String()
	if r.fonts[key] == nil {
		r.fonts[key] = newFont(v)
	}
	return r.fonts[key]
}

func (r *reader) form(v, resources pdf.Value, depth int) {
	if v.Key("Subtype").Name() != "Form" {
		return
	}
	if depth > maxNesting {
		panic(refusal{errDamaged})
	}
	if own := v.Key("Resources"); !own.IsNull() {
		resources = own
	}
	outside := r.state
	r.draw(v, resources, depth)
	r.state = outside
}

// move does the operators that take only numbers.
func (r *reader) move(operator string, n matrix) {
	const maxSaved = 256
	startLine := func(at matrix) { r.line, r.pen = at, at }
	switch operator {
	case "q":
		r.saved = append(r.saved[:min(len(r.saved), maxSaved)], r.state)
	case "Q":
		if last := len(r.saved) - 1; last >= 0 {
			r.state, r.saved = r.saved[last], r.saved[:last]
		}
	case "cm":
		r.page = n.times(r.page)
	case "BT":
		startLine(identity())
	case "Tm":
		startLine(n)
	case "TD":
		r.leading = -n[1]
		fallthrough
	case "Td":
		startLine(shift(n[0], n[1]).times(r.line))
	case "T*":
		startLine(shift(0, -r.leading).times(r.line))
	case "TL":
		r.leading = n[0]
	case "Tc":
		r.letterSpace = n[0]
	case "Tw":
		r.wordSpace = n[0]
	case "Tz":
		r.stretch = n[0] / 100
	}
}

func (r *reader) show(codes string) {
	for r.font != nil && len(codes) >= r.font.codeBytes {
		code := codes[:r.font.codeBytes]
		codes = codes[len(code):]
		text, width := r.font.glyph(code)
		advance, spacing := width/1000*r.size*r.stretch, r.letterSpace
		if code == " " {
			spacing += r.wordSpace
		}
		if strings.TrimSpace(text) == "" {
			r.pen = shift(advance+spacing*r.stretch, 0).times(r.pen)
			r.spaced = r.spaced || text == " " && advance+spacing*r.stretch > wordGap*r.size/2
			continue
		}
		r.out.WriteString(r.separator())
		r.out.WriteString(text)
		r.end, r.drawn, r.spaced = shift(advance, 0).times(r.pen).times(r.page), true, false
		r.hasText = r.hasText || text != "\uFFFD"
		r.pen = shift(advance+spacing*r.stretch, 0).times(r.pen)
		if r.out.Len() > maxTextBytes {
			refuse("the PDF has more than the limit of %d MiB of text", maxTextBytes>>20)
		}
	}
}

// separator says what lies between the last glyph and the pen.
func (r *reader) separator() string {
	at := r.pen.times(r.page)
	dx, dy := at[4]-r.end[4], at[5]-r.end[5]
	unit := (at[0]*at[0] + at[1]*at[1]) * math.Abs(r.size)
	along, across := (dx*at[0]+dy*at[1])/unit, math.Abs(dy*at[0]-dx*at[1])/unit
	switch {
	case !r.drawn:
		return ""
	case across > paragraphGap:
		return "\n\n"
	case across > lineGap:
		return "\n"
	case r.spaced || along > wordGap || along < -1:
		return " "
	}
	return ""
}
