package figure

import (
	"math"
	"slices"
	"strings"
)

// maxRounding is how far a rounded figure may be off.
const maxRounding = 0.05

// unknownMonth is one in a language that we lack.
const unknownMonth = -1

// Known are the figures that some texts give.
type Known struct {
	amounts []amount
	byValue map[float64][]amount
	labels  map[string]bool
	// wholeMonths are the dates that have no day.
	dates, wholeMonths map[date]bool
	// counted are those of its words that follow a number.
	words, counted map[string]bool
	// kinds are those of its units.
	kinds map[string]bool
}

type amount struct {
	value         float64
	units         []unit
	before, after string
}

// NewKnown reads texts.
func NewKnown(texts ...string) *Known {
	k := &Known{byValue: map[float64][]amount{}, labels: map[string]bool{}, dates: map[date]bool{}, wholeMonths: map[date]bool{},
		words: map[string]bool{}, counted: map[string]bool{}, kinds: map[string]bool{}}
	for _, text := range texts {
		r, figures := read(text)
		for n, f := range figures {
			if k.add(f); n > 0 && figures[n-1].dates != nil && f.readings != nil && f.first == figures[n-1].end+1 { // May 3–5
				k.add(Figure{dates: []date{{figures[n-1].dates[0].year, figures[n-1].dates[0].month, int(f.readings[0].value)}}})
			}
		}
		for i, t := range r.tokens {
			k.words[t.text] = true
			if day, year := r.digitsAt(i-1, 1, 2), r.digitsAt(i+1, 4, 4); day > 0 && year > 0 && t.kind == word && months().lookup(t.text) == nil {
				k.dates[date{year, unknownMonth, day}] = true
			}
			if month := months().lookup(t.text); month != nil && len(t.text) > len("may") {
				k.dates[date{month: int(month[0])}] = true
			}
			found := units().lookup(t.text)
			for _, u := range found {
				k.kinds[u.kind] = true
			}
			if len(t.text) > len("min") && found != nil && found[0].kind == duration { // "a week"
				k.add(Figure{readings: []reading{{1, 1}}, units: found})
			}
		}
	}
	return k
}

func (k *Known) add(f Figure) {
	for _, r := range f.readings {
		a := amount{r.value, f.units, f.before, f.after}
		k.amounts, k.byValue[key(r.value)] = append(k.amounts, a), append(k.byValue[key(r.value)], a)
		k.counted[f.after] = f.after != ""
	}
	for label := f.label; label != ""; label = label[:max(0, strings.LastIndex(label, "."))] {
		k.labels[label] = true
	}
	for _, d := range f.dates {
		k.wholeMonths[d] = d.day == 0
		k.dates[d], k.dates[date{d.year, d.month, 0}], k.dates[date{0, d.month, d.day}], k.dates[date{0, d.month, 0}] = true, true, true, true
	}
	for _, part := range f.parts {
		k.add(part)
	}
	if f.isHalf() {
		k.kinds[percent] = true
		k.add(Figure{readings: []reading{{50, 1}}, units: units()["%"]})
	}
	if f.clock > 0 && f.readings != nil { // 7:30 is 7.5
		k.add(Figure{readings: scaled(f.readings, 1.0/60)})
	}
	if f.shared != nil {
		k.add(*f.shared)
	}
}

// key hides the error of floating point, by which 1.1 million is not 1,100,000.
func key(value float64) float64 {
	return math.Float64frombits((math.Float64bits(value) + 1<<7) &^ (1<<8 - 1))
}

// Gives says whether the texts have a figure, in any form or unit.
func (k *Known) Gives(f Figure) bool {
	switch {
	case f.shared != nil && k.Gives(*f.shared):
		return true
	case f.dates != nil:
		return slices.ContainsFunc(f.dates, k.hasDate)
	case k.lacksKind(f.units):
		return false
	}
	return k.labels[f.label] || k.equals(f, func(amount) bool { return true }) || k.converts(f) || k.givesAll(f.parts) || slices.ContainsFunc(f.shortDates, k.hasDate)
}

// lacksKind keeps "100 users" from giving $100 or 100%. A table may have its currency only in the header.
func (k *Known) lacksKind(units []unit) bool {
	return units != nil && !slices.ContainsFunc(units, func(u unit) bool { return k.kinds[u.kind] || !isMoney(u) && u.kind != percent })
}

func (k *Known) givesAll(parts []Figure) bool {
	return parts != nil && !slices.ContainsFunc(parts, func(part Figure) bool { return !k.Gives(part) })
}

// Repeats is Gives for a long text, which has most small numbers somewhere. The figure must
// have the same value, and the same unit or a same word beside it.
func (k *Known) Repeats(f Figure) bool {
	if k.lacksKind(f.units) {
		return false
	}
	return slices.ContainsFunc(f.dates, func(d date) bool { return k.dates[d] }) || k.labels[f.label] && f.readings == nil ||
		k.equals(f, func(a amount) bool {
			return overlap(f.units, a.units) || f.after != "" && f.after == a.after || f.after == "" && f.before != "" && f.before == a.before ||
				math.Abs(a.value) > 1000 && math.Mod(a.value, 10) != 0 || len(f.before) > len("than") && f.before == a.before
		})
}

// Disputes says whether the texts count what a number in words does, but otherwise.
func (k *Known) Disputes(f Figure) bool {
	return len(f.after) > len("and") && k.counted[f.after] && !k.Gives(f)
}

// hasDate lets the year stand apart from the rest, as it does in a title, and takes "until December" for its last day.
func (k *Known) hasDate(d date) bool {
	return k.dates[d] || d.month == 0 && k.byValue[key(float64(d.year))] != nil || k.dates[date{d.year, unknownMonth, d.day}] || d.endsMonth() && k.wholeMonths[date{d.year, d.month, 0}] || k.dates[date{0, d.month, d.day}] && k.byValue[key(float64(d.year))] != nil && !k.inOtherYear(d)
}

func (k *Known) inOtherYear(d date) bool {
	for known := range k.dates {
		if known.year != 0 && known.month == d.month && known.day == d.day {
			return true
		}
	}
	return false
}

func (k *Known) equals(f Figure, fits func(amount) bool) bool {
	for _, r := range f.readings {
		same := k.byValue[key(r.value)]
		if isKind(f.units, percent) { // down 5% is -5%
			same = slices.Concat(same, k.byValue[key(-r.value)])
		}
		if slices.ContainsFunc(same, func(a amount) bool { return agree(f.units, a.units) && fits(a) }) {
			return true
		}
	}
	return false
}

func isKind(units []unit, kind string) bool {
	return slices.ContainsFunc(units, func(u unit) bool { return u.kind == kind })
}

// agree says that two units may be the same, as MB and MiB may be.
func agree(a, b []unit) bool {
	return a == nil || b == nil || slices.Contains(a, anyUnit) || slices.Contains(b, anyUnit) || overlap(a, b)
}

func overlap(a, b []unit) bool {
	return slices.ContainsFunc(a, func(u unit) bool { return u != anyUnit && slices.Contains(b, u) })
}

func (k *Known) converts(f Figure) bool {
	foreign := f.units == nil && f.scale == 0 && !f.spelled && f.after != "" && !k.words[f.after]
	return slices.ContainsFunc(k.amounts, func(a amount) bool { return f.restates(a) || foreign && f.restatesInUnknownUnit(a) })
}

// restatesInUnknownUnit takes a word that we lack for any unit or scale that gives the very digits, or
// three of them. The figure must have decimals, since the word after a whole number may be what it counts.
func (f Figure) restatesInUnknownUnit(a amount) bool {
	return slices.ContainsFunc(f.readings, func(r reading) bool {
		is := func(value float64) bool {
			return r.step < 1 && len(f.readings) == 1 && (key(value) == key(r.value) || r.value >= 100*r.step && r.rounds(value, false))
		}
		return is(a.value/1e6) || is(a.value/1e9) || slices.ContainsFunc(a.units, func(from unit) bool {
			return slices.ContainsFunc(unitsByKind()[from.kind], func(to unit) bool { return is(from.to(to, a.value)) })
		})
	})
}

// restates says whether f is an amount in another unit, or rounded.
func (f Figure) restates(a amount) bool {
	for _, r := range f.readings {
		if agree(f.units, a.units) && r.rounds(a.value, f.rough) {
			return true
		}
		for _, from := range a.units {
			for _, to := range f.units {
				if value := from.to(to, a.value); from.kind == to.kind && from != to && !overlap(f.units, a.units) &&
					(r.rounds(value, true) || f.rough && math.Mod(r.value, 10) == 0 && math.Abs(r.value-value) <= maxRounding/2*math.Abs(value)) {
					return true
				}
			}
		}
	}
	return false
}

// rounds says whether r is value to the digits that it shows. Those of a rough figure end before its zeros.
func (r reading) rounds(value float64, rough bool) bool {
	step := r.step
	for rough && step >= 1 && step < math.Abs(r.value) && math.Mod(math.Round(r.value/step), 10) == 0 {
		step *= 10
	}
	off := math.Abs(r.value - value)
	return off <= step*0.5001 && off <= maxRounding*math.Abs(value)
}
