package figure

import (
	"slices"
	"strings"
)

// Each figure is held against every source and result, so their numbers are bounded.
// Figures past the limit count as missing.
const (
	maxFigures      = 5000
	maxCalculations = 100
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
	Span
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

// A calculation is arithmetic whose operands all stand.
type calculation struct {
	results []float64
	// units are those that the results may have.
	units    [][]unit
	operands []Figure
}

// Check returns the figures of a text in their order, without the constants of its arithmetic.
func Check(text string, backing Backing) []Checked {
	r, figures := read(text)
	figures = slices.DeleteFunc(figures, func(f Figure) bool { return f.name })
	c := checker{backing: backing}
	asOperand := c.calculate(r, slices.DeleteFunc(slices.Clone(figures[:min(len(figures), maxFigures)]), func(f Figure) bool { return f.spelled }))
	var checked []Checked
	for n := 0; n < len(figures); n++ {
		f := figures[n]
		if n >= maxFigures {
			checked = append(checked, Checked{Span: f.Span})
			continue
		}
		if n+1 < len(figures) && figures[n+1].first-f.end <= 1 {
			if joined, both := r.together(f, figures[n+1]); joined.readings != nil || joined.dates != nil {
				if found := c.check(joined, false); found.Standing != Unbacked && (both || !backing.Gives(f, false)) {
					if checked = append(checked, found); both {
						n++
					}
					continue
				}
			}
		}
		found := c.check(f, asOperand[f.From])
		isNoClaim := asOperand[f.From] && isConstant(f) || f.spelled && (f.readings[0].value <= 1 || f.units == nil && !backing.Disputes(f))
		if found.Standing != Unbacked && !f.spelled || !isNoClaim {
			checked = append(checked, found)
		}
	}
	return checked
}

// together reads a figure in the light of the next: both as one amount, as in "1 hour 30 minutes",
// or the first as the start of a range.
func (r reader) together(a, b Figure) (joined Figure, both bool) {
	if sum, ok := compound(a, b); ok {
		sum.rough = a.rough
		return r.span(sum, a.first, b.end), true
	}
	if a.units != nil || b.first == a.end {
		return Figure{}, false
	}
	a.units = b.units
	return a, false
}

type checker struct {
	backing      Backing
	calculations []calculation
}

// calculate evaluates the text's arithmetic in order, and returns where its operands start.
func (c *checker) calculate(r reader, figures []Figure) map[int]bool {
	operands := map[int]bool{}
	for len(figures) > 1 && len(c.calculations) < maxCalculations {
		terms := r.expression(figures)
		if figures = figures[len(terms):]; len(terms) == 1 {
			continue
		}
		next, sound := calculation{units: [][]unit{nil}}, true
		for _, t := range terms {
			found := c.check(t.Figure, true)
			switch {
			case found.Standing == Given:
				next.operands = append(next.operands, t.Figure)
			case found.Standing == Calculated:
				next.operands = slices.Concat(next.operands, found.Operands[:min(len(found.Operands), maxOperands)])
			case !isConstant(t.Figure):
				sound = false
			}
			next.units = append(next.units, t.units)
		}
		for _, t := range terms {
			operands[t.From] = next.operands != nil
		}
		if sound && next.operands != nil {
			next.results = results(terms)
			c.calculations = append(c.calculations, next)
		}
	}
	return operands
}

func (c *checker) check(f Figure, asOperand bool) Checked {
	gives := func(f Figure) bool { return c.backing.Gives(f, asOperand) }
	if gives(f) || asOperand && slices.ContainsFunc(asShares(f), gives) {
		return Checked{Span: f.Span, Standing: Given}
	}
	for _, done := range c.calculations {
		if done.yields(f) {
			return Checked{Span: f.Span, Standing: Calculated, Operands: done.operands}
		}
	}
	return Checked{Span: f.Span}
}

// asShares returns the percentages that a factor may stand for: 1.19 and 0.19 for 19%, and 0.81 for 19% off.
func asShares(f Figure) (shares []Figure) {
	for _, r := range f.readings {
		if f.units == nil && r.step < 1 && r.value < 2 {
			for _, share := range []float64{r.value, max(r.value-1, 1-r.value)} {
				shares = append(shares, Figure{readings: []reading{{share * 100, r.step}}, units: units()["%"]})
			}
		}
	}
	return shares
}

func (c calculation) yields(f Figure) bool {
	meant := c.units
	for _, u := range f.units {
		meant = append(slices.Clip(meant), []unit{{kind: u.kind, factor: 1}})
	}
	for _, value := range c.results {
		if slices.ContainsFunc(meant, func(units []unit) bool {
			return f.restates(amount{value: value, units: units}) || value < 0 && f.restates(amount{value: -value, units: units})
		}) {
			return true
		}
	}
	return false
}

type plainBacking struct{ *Known }

func (b plainBacking) Gives(f Figure, _ bool) bool { return b.Known.Gives(f) }

// Missing returns the figures of text that are neither in sources nor calculated from them.
func Missing(text string, sources ...string) []Span {
	return Unconfirmed(Check(text, plainBacking{NewKnown(sources...)}))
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
