package figure

import (
	"slices"
	"strings"
)

// acceptUnshown settles the figures that one step gives, too exactly for chance, from two that stand
// near them: a sum, difference or product of three digits or more, and a date or time that a span moves.
func (d *derivation) acceptUnshown() (more bool) {
	for n, f := range d.figures[:min(len(d.figures), maxFigures/10)] {
		if d.checked[n].Standing != Unbacked {
			continue
		}
		near := slices.DeleteFunc(slices.Clone(d.figures[max(0, n-maxNeighbours):min(len(d.figures), n+maxNeighbours/2)]), func(g Figure) bool { return d.restsOn(g) == nil })
		for i, a := range near {
			for j, b := range near {
				inLine := func() bool { return !strings.Contains(d.text[min(a.From, b.From, f.From):max(a.To, b.To, f.To)], "\n") }
				if d.checked[n].Standing == Unbacked && i != j && (f.isMoved(a, b) || f.isNextDay(a) && b.clock > 0 && d.standing(b).Standing == Calculated || f.combines(a, b) && inLine()) {
					d.checked[n].Standing, d.checked[n].Operands, more = Calculated, slices.Concat(d.restsOn(a), d.restsOn(b)), true
					d.accept(f.asResults(d.checked[n].Operands))
				}
			}
		}
	}
	return more
}

func (f Figure) combines(a, b Figure) bool {
	for _, r := range f.readings {
		for _, x := range a.readings {
			for _, y := range b.readings {
				alike := overlap(f.units, a.units) && overlap(f.units, b.units)
				if r.value >= 100*r.step && (alike && (key(x.value+y.value) == key(r.value) || key(x.value-y.value) == key(r.value)) ||
					min(x.value, y.value) > 10 && key(x.value*y.value) == key(r.value)) {
					return true
				}
			}
		}
	}
	return false
}

// isNextDay says whether f is a day off start, as a time in another zone may be.
func (f Figure) isNextDay(start Figure) bool {
	return f.dates != nil && f.isMoved(start, Figure{readings: []reading{{1, 1}}, units: units()["d"]})
}

// isMoved says whether f is the date or time of start, a span earlier or later.
func (f Figure) isMoved(start, span Figure) bool {
	i := slices.IndexFunc(span.units, func(u unit) bool { return u.kind == duration })
	if i < 0 || span.readings == nil || span.clock > 0 {
		return false
	}
	const month, year = 30 * day, 365 * day
	for _, direction := range []float64{1, -1} {
		count, each := direction*span.readings[0].value, span.units[i].factor
		if f.clock > 0 && start.clock > 0 && each < day && (start.clock+int(count*each/60)-f.clock)%(24*60) == 0 {
			return true
		}
		months, days := 0, int(count*each/day)
		if each >= month {
			months, days = int(count)*map[bool]int{false: 1, true: 12}[each == year], 0
		}
		if each >= day && f.dates != nil && start.dates != nil && start.dates[0].day > 0 {
			from := start.dates[0]
			if moved := from.plus(months, days); slices.ContainsFunc(f.dates, func(d date) bool {
				return d.month == moved.month && d.day == moved.day && (d.year == moved.year || d.year == 0 || from.year == 0)
			}) {
				return true
			}
		}
	}
	return false
}
