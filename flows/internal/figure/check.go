package figure

import (
	"slices"
	"strings"

	"aiflow/core/guard"
)

// Each figure is held against every source and result, so their numbers are bounded.
// Figures past the limit count as missing.
const (
	maxFigures      = 5000
	maxCalculations = 100
	maxNeighbours   = 24
)

// A Standing says what a figure rests on.
type Standing int

// A figure is Unbacked unless a source gives it or the text calculates it.
const (
	Unbacked Standing = iota
	Given
	Calculated
)

// A Checked figure has its standing.
type Checked struct {
	Figure
	Standing Standing
	// Operands of a Calculated figure are those that a source gives.
	Operands []Figure
}

// A Backing answers for the sources of a text.
type Backing interface {
	// Gives says whether they have the figure, at its place in the text or as an operand anywhere.
	Gives(f Figure, asOperand bool) bool
	// Disputes is Known.Disputes.
	Disputes(f Figure) bool
}

// Check returns the figures of a text in their order. It leaves out those that claim nothing,
// such as the constants of its arithmetic.
func Check(text string, backing Backing) []Checked {
	r, all := read(text)
	all = slices.DeleteFunc(all, func(f Figure) bool { return f.name })
	d := derivation{reader: r, backing: backing, operands: map[int]bool{}}
	for _, f := range all[:min(len(all), maxFigures)] {
		d.figures, d.checked = append(d.figures, f), append(d.checked, Checked{Figure: f})
		if backing.Gives(f, false) {
			d.checked[len(d.checked)-1].Standing = Given
		}
	}
	d.derive()
	var checked []Checked
	for n, f := range all {
		if n >= maxFigures {
			checked = append(checked, Checked{Figure: f})
		} else if d.claims(f, d.checked[n].Standing) {
			checked = append(checked, d.checked[n])
		}
	}
	return checked
}

// claims spares a constant, and a count that is a way of speaking, as in "one request" and "both sources".
func (d *derivation) claims(f Figure, standing Standing) bool {
	switch isOne := f.readings != nil && f.readings[0] == (reading{1, 1}) && f.label == ""; {
	case standing != Unbacked:
		return !f.spelled
	case d.operands[f.From] && isConstant(f):
		return false
	case f.spelled && (f.readings[0].value <= 1 || slices.Contains(d.constants, f.readings[0].value) || slices.Contains(strings.Fields(notOnlyNumbers), strings.ToLower(f.Text))):
		return false
	case f.spelled && f.scale != 0, f.spelled && f.readings[0].value >= 12 && (f.readings[0].value < 100 || startsUnspaced(f.Text) && f.end-f.first > 1):
		return true
	case (f.spelled || isOne && f.after != "") && (f.units == nil || slices.Contains(f.units, anyUnit)):
		return d.backing.Disputes(f)
	}
	return true
}

type plainBacking struct{ *Known }

func (b plainBacking) Gives(f Figure, _ bool) bool { return b.Known.Gives(f) }

// Missing returns the figures of text that are neither in sources nor calculated from them.
// Digits in an address are none.
func Missing(text string, sources ...string) []Span {
	prose := guard.ReplaceLinks(text, func(link string) string { return strings.Repeat("\n", len(link)) })
	return Unconfirmed(Check(prose, plainBacking{NewKnown(sources...)}))
}

// Unconfirmed picks out the figures that are Unbacked.
func Unconfirmed(figures []Checked) (missing []Span) {
	for _, f := range figures {
		if f.Standing == Unbacked {
			missing = append(missing, f.Span)
		}
	}
	return missing
}

// List names figures for a message, each once.
func List(figures []Span) string {
	const most = 12
	var texts []string
	for _, f := range figures {
		if len(texts) == most {
			return strings.Join(texts, "; ") + "; and more"
		} else if !slices.Contains(texts, f.Text) {
			texts = append(texts, f.Text)
		}
	}
	return strings.Join(texts, "; ")
}

// Remark tells a reader that figures are missing.
func Remark(missing []Span) string { return "not in the source: " + List(missing) }

// Mark adds the Remark to a plain text, if any figure is missing.
func Mark(text string, missing []Span) string {
	if len(missing) == 0 {
		return text
	}
	return text + " (" + Remark(missing) + ")"
}
