package figure

import (
	"math"
	"slices"
	"strings"
)

// maxRounding is how far a rounded figure may be off.
const maxRounding = 0.05

// Known are the figures that some texts give.
type Known struct {
	amounts []amount
	byValue map[float64][]amount
	labels  map[string]bool
	dates   map[date]bool
	// counted are the words that follow a number.
	counted map[string]bool
}

type amount struct {
	value         float64
	units         []unit
	before, after string
}

// NewKnown reads texts.
func NewKnown(texts ...string) *Known {
	k := &Known{byValue: map[float64][]amount{}, labels: map[string]bool{}, dates: map[date]bool{}, counted: map[string]bool{}}
	for _, text := range texts {
		r, figures := read(text)
		for n, f := range figures {
			k.add(f)
			if n > 0 {
				k.addPair(r, figures[n-1], f)
			}
		}
		for _, t := range r.tokens {
			if month := months().lookup(t.text); month != nil && len(t.text) > len("may") {
				k.dates[date{month: int(month[0])}] = true
			}
			if found := units().lookup(t.text); len(t.text) > len("min") && found != nil && found[0].kind == duration { // "a week"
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
		k.dates[d], k.dates[date{d.year, d.month, 0}], k.dates[date{0, d.month, d.day}], k.dates[date{0, d.month, 0}] = true, true, true, true
	}
	for _, part := range f.parts {
		k.add(part)
	}
}

// addPair adds what two figures say together: the 5 of "5 to 10 km" is a length, the 3 of
// "3–5 May" is a day of May, and "1 hour 30 minutes" is one time.
func (k *Known) addPair(r reader, a, b Figure) {
	if b.first-a.end > 2 || r.at(a.end).text == "\n" {
		return
	}
	switch {
	case a.readings != nil && b.dates != nil:
		k.add(Figure{dates: []date{{b.dates[0].year, b.dates[0].month, int(a.readings[0].value)}}})
	case a.dates != nil && b.readings != nil:
		k.add(Figure{dates: []date{{a.dates[0].year, a.dates[0].month, int(b.readings[0].value)}}})
	case a.units == nil && b.units != nil && b.first > a.end:
		k.add(Figure{readings: a.readings, units: b.units})
	}
	if sum, ok := compound(a, b); ok {
		k.add(sum)
	}
}

// compound adds up two amounts of one kind, of which the second has the smaller unit.
func compound(a, b Figure) (Figure, bool) {
	for _, large := range a.units {
		for _, small := range b.units {
			if large.kind == small.kind && large.factor > small.factor && large.offset+small.offset == 0 && a.readings != nil && b.readings != nil {
				value := a.readings[0].value*large.factor/small.factor + b.readings[0].value
				return Figure{readings: []reading{{value, b.readings[0].step}}, units: []unit{small}}, true
			}
		}
	}
	return Figure{}, false
}

// key hides the error of floating point, by which 1.1 million is not 1,100,000.
func key(value float64) float64 {
	return math.Float64frombits((math.Float64bits(value) + 1<<7) &^ (1<<8 - 1))
}

// Gives says whether the texts have a figure, in any form or unit.
func (k *Known) Gives(f Figure) bool {
	if f.dates != nil {
		return slices.ContainsFunc(f.dates, k.hasDate) || len(k.dates) == 0 && k.givesAll(f.parts) // the month is in a language that we lack
	}
	return k.labels[f.label] || k.equals(f, func(amount) bool { return true }) || k.converts(f) || k.givesAll(f.parts)
}

func (k *Known) givesAll(parts []Figure) bool {
	return parts != nil && !slices.ContainsFunc(parts, func(part Figure) bool { return !k.Gives(part) })
}

// Repeats is Gives for a long text, which has most small numbers somewhere. The figure must
// have the same value, and the same unit or a same word beside it.
func (k *Known) Repeats(f Figure) bool {
	return slices.ContainsFunc(f.dates, func(d date) bool { return k.dates[d] }) || k.labels[f.label] && f.readings == nil ||
		k.equals(f, func(a amount) bool {
			return f.units != nil && a.units != nil || f.after != "" && f.after == a.after || f.after == "" && f.before != "" && f.before == a.before ||
				math.Abs(a.value) > 1000 && math.Mod(a.value, 10) != 0 || len(f.before) > len("than") && f.before == a.before
		})
}

// Disputes says whether the texts count what a number in words does, but otherwise.
func (k *Known) Disputes(f Figure) bool {
	return len(f.after) > len("and") && k.counted[f.after] && !k.Gives(f)
}

// hasDate lets the year stand apart from the rest, as it does in a title.
func (k *Known) hasDate(d date) bool {
	return k.dates[d] || k.dates[date{0, d.month, d.day}] && k.byValue[key(float64(d.year))] != nil && !k.inOtherYear(d)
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
	return a == nil || b == nil || slices.ContainsFunc(a, func(u unit) bool { return slices.Contains(b, u) })
}

func (k *Known) converts(f Figure) bool {
	return slices.ContainsFunc(k.amounts, func(a amount) bool { return f.restates(a) })
}

// restates says whether f is an amount in another unit, or rounded.
func (f Figure) restates(a amount) bool {
	for _, r := range f.readings {
		if agree(f.units, a.units) && r.rounds(a.value, f.rough) {
			return true
		}
		for _, from := range a.units {
			for _, to := range f.units {
				if from.kind == to.kind && !agree(f.units, a.units) && r.rounds((from.base(a.value)-to.offset)/to.factor, true) {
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
