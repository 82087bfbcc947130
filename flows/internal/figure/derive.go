package figure

import (
	"math"
	"slices"
)

// A derivation finds which figures of a text follow from those that are given.
type derivation struct {
	reader
	backing Backing
	// checked has the standing of each of figures.
	figures []Figure
	checked []Checked
	// operands are where those of the text's arithmetic start, and constants the values of those without a source.
	operands  map[int]bool
	constants []float64
}

// A result is a value that follows from the sources.
type result struct {
	amount
	// converted says that it may be in the base unit of any kind, and ratio that it may be a percentage.
	converted, ratio bool
	operands         []Figure
}

// derive goes round until nothing more follows, since a total may stand above its parts.
func (d *derivation) derive() {
	const maxRounds = 6
	expressions := d.expressions()
	for range maxRounds {
		open := len(expressions)
		expressions = slices.DeleteFunc(expressions, func(terms []term) bool {
			found := d.evaluate(terms)
			d.accept(found)
			d.refute(terms, found)
			return found != nil
		})
		if !d.acceptUnshown() && len(expressions) == open {
			return
		}
	}
}

func (d *derivation) expressions() (list [][]term) {
	figures := slices.DeleteFunc(slices.Clone(d.figures), func(f Figure) bool { return f.spelled })
	for len(figures) > 1 && len(list) < maxCalculations {
		terms := d.expression(figures)
		if figures = figures[len(terms):]; len(terms) > 1 {
			list = append(list, terms)
		}
	}
	return list
}

func (d *derivation) standing(f Figure) *Checked {
	i, _ := slices.BinarySearchFunc(d.checked, f.From, func(c Checked, from int) int { return c.From - from })
	return &d.checked[i]
}

// restsOn returns the given figures behind one, or nil if it is unbacked.
func (d *derivation) restsOn(f Figure) []Figure {
	if c := d.standing(f); c.Standing != Given {
		return c.Operands[:min(len(c.Operands), maxOperands)]
	}
	return []Figure{f}
}

// evaluate returns the results of arithmetic whose operands all stand.
func (d *derivation) evaluate(terms []term) (found []result) {
	var operands []Figure
	var constants []float64
	sound, ratio, measures := true, false, 0
	meant := [][]unit{nil}
	for _, t := range terms {
		gives := func(f Figure) bool { return d.backing.Gives(f, true) }
		if c := d.standing(t.Figure); c.Standing == Unbacked && (gives(t.Figure) || slices.ContainsFunc(asShares(t.Figure), gives)) {
			c.Standing = Given
		}
		if behind := d.restsOn(t.Figure); behind != nil {
			operands = append(operands, behind...)
		} else if sound = sound && isConstant(t.Figure); sound {
			constants = append(constants, t.readings[0].value)
		}
		if ratio = ratio || t.operator == '/' || isKind(t.units, percent); t.units != nil {
			meant, measures = append(meant, t.units), measures+1
		}
	}
	for _, t := range terms {
		d.operands[t.From] = operands != nil
	}
	if !sound || operands == nil {
		return nil
	}
	d.constants = append(d.constants, constants...)
	for _, value := range results(terms) {
		for _, units := range meant {
			found = append(found, result{amount{value: math.Abs(value), units: units}, measures > 1, ratio, operands})
		}
	}
	return found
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

// accept settles the figures that state one of results, and then those that restate these in other units.
func (d *derivation) accept(results []result) {
	for round := 0; round < 2 && results != nil; round++ {
		var stated []result
		for n, f := range d.figures {
			if d.checked[n].Standing != Unbacked {
				continue
			}
			if i := slices.IndexFunc(results, f.states); i >= 0 {
				d.checked[n].Standing, d.checked[n].Operands = Calculated, results[i].operands
				if len(stated) < maxNeighbours {
					stated = append(stated, f.asResults(results[i].operands)...)
				}
			}
		}
		results = stated
	}
}

// refute takes its standing from the wrong result of one plain step, though a source may have that
// number for something else.
func (d *derivation) refute(terms []term, results []result) {
	end, before := terms[len(terms)-1].end, d.at(terms[0].first-1)
	i, found := slices.BinarySearchFunc(d.figures, end+1, func(f Figure, first int) int { return f.first - first })
	if !found || results == nil || d.at(end).text != "=" || len(terms) > 2 || before.kind == sign && !slices.Contains([]string{"", "\n", ":", "|"}, before.text) {
		return
	}
	if f := d.figures[i]; f.readings != nil && f.clock == 0 && len(d.expression(d.figures[i:])) == 1 && !slices.ContainsFunc(results, f.states) {
		d.checked[i] = Checked{Figure: f}
	}
}

func (f Figure) asResults(operands []Figure) (results []result) {
	for _, r := range f.readings {
		results = append(results, result{amount: amount{value: math.Abs(r.value), units: f.units}, operands: operands})
	}
	return results
}

func (f Figure) states(r result) bool {
	for _, value := range []float64{r.value, -r.value, r.value * f.scale} {
		if f.restates(amount{value: value, units: r.units}) || r.units == nil && slices.ContainsFunc(f.units, func(u unit) bool {
			return (u.kind == percent && r.ratio || u.kind != percent && r.converted) && f.restates(amount{value: value, units: []unit{{kind: u.kind, factor: 1}}})
		}) {
			return value != 0 || r.value == 0
		}
	}
	return false
}
