package figure

import "slices"

// A Span is a figure as it stands in a text, at the bytes From to To.
type Span struct {
	Text     string
	From, To int
}

// A Figure is a number, a version, a date or a time of day.
type Figure struct {
	Span
	// first and end bound its tokens.
	first, end int
	// readings are the values that it may have: 1,500 has two.
	readings []reading
	units    []unit
	// shortDates are what 18.10. and 17/05 may mean.
	dates, shortDates []date
	// label is how a version or a time is compared.
	label string
	// clock is one more than the minutes since midnight, for a time of day.
	clock int
	// parts are the figures that it may also be read as, such as the 16 and 9 of 16:9.
	parts []Figure
	// scale is that of a word such as "million", which readings include.
	scale float64
	// shared is the figure with the scale and unit of the next, as the 5 of "5 to 10 km" has them.
	shared *Figure
	// before and after are the words beside it.
	before, after        string
	rough, spelled, name bool
}

// A reading is a value, and the size of its last written digit.
type reading struct{ value, step float64 }

type reader struct {
	text string
	tokens
}

func read(text string) (reader, []Figure) {
	r := reader{text, tokenize(text)}
	var figures []Figure
	for i := 0; i < len(r.tokens); {
		f, ok := r.date(i)
		if !ok {
			f, ok = r.time(i)
		}
		if !ok {
			f, ok = r.number(i)
		}
		if n := len(figures); ok && n > 0 && f.first < figures[n-1].end { // its sign or currency is the last one's
			f = r.span(f, i, f.end)
		} else if ok && n > 0 && f.first == figures[n-1].end && r.joined(f.first, "-") { // 5円−3円
			f.readings = scaled(f.readings, -1)
			f = r.span(f, f.first+1, f.end)
		}
		if i++; !ok {
			continue
		}
		if n := len(figures) - 1; n >= 0 && r.goesOn(figures[n], f) {
			if sum, ok := compound(figures[n], f); ok {
				f, figures = r.span(sum, figures[n].first, f.end), figures[:n]
			}
		}
		figures, i = append(figures, f), f.end
	}
	for n := len(figures) - 2; n >= 0; n-- {
		r.share(&figures[n], figures[n+1])
	}
	return r, figures
}

// goesOn says that no more than "and" stands between two figures, or "and a" before a half.
func (r reader) goesOn(a, b Figure) bool {
	gap := b.first - a.end
	return gap == 0 || gap == 1 && r.joined(a.end, ".") || r.at(a.end).kind == word && len(r.at(a.end).text) <= len("and") && (gap == 1 || gap == 2 && b.isHalf())
}

func (f Figure) isHalf() bool {
	return f.spelled && f.units == nil && slices.Equal(f.readings, []reading{{0.5, 1}})
}

// compound adds up the likes of "1 hour 30 minutes" and "2 hours and a half".
func compound(a, b Figure) (Figure, bool) {
	if b.isHalf() && isKind(a.units, duration) && a.readings != nil {
		return Figure{readings: []reading{{a.readings[0].value + 0.5, 0.1}}, units: a.units, parts: []Figure{a}}, true
	}
	for _, large := range a.units {
		for _, small := range b.units {
			if large.kind == small.kind && large.factor > small.factor && !agree(a.units, b.units) && a.clock+b.clock == 0 &&
				a.readings != nil && b.readings != nil && b.readings[0].value*small.factor < large.factor {
				value := a.readings[0].value*large.factor/small.factor + b.readings[0].value
				return Figure{readings: []reading{{value, b.readings[0].step}}, units: []unit{small}, parts: []Figure{a, b}, rough: a.rough}, true
			}
		}
	}
	return Figure{}, false
}

// share reads f as the start of a range or a row that next goes on with.
func (r reader) share(f *Figure, next Figure) {
	if gap := next.first - f.end; gap < 1 || gap > 2 || f.readings == nil || f.scale != 0 || r.at(f.end).text == "\n" {
		return
	}
	if next.shared != nil && next.shared.dates == nil {
		next = *next.shared
	}
	shared, value := *f, int(f.readings[0].value)
	switch {
	case next.dates != nil && f.units == nil:
		shared.readings, shared.dates = nil, []date{{next.dates[0].year, next.dates[0].month, value}}
	case next.scale != 0 && (f.units == nil || agree(f.units, next.units)):
		shared.readings, shared.scale, shared.label = scaled(f.readings, next.scale), next.scale, ""
		fallthrough
	case next.units != nil && f.units == nil:
		if f.units == nil {
			shared.units = next.units
		}
	default:
		return
	}
	f.shared = &shared
}

func (r reader) span(f Figure, first, end int) Figure {
	f.first, f.end, f.From, f.To = first, end, r.tokens[first].from, r.tokens[end-1].to
	f.Text, f.before = r.text[f.From:f.To], r.wordAt(first-1)
	if f.after == "" {
		f.after = r.wordAt(end)
	}
	return f
}

func (r reader) wordAt(i int) string {
	if r.at(i).kind != word {
		return ""
	}
	return r.at(i).text
}

// whole returns the digits of one token as a figure.
func (r reader) whole(i int) Figure {
	return r.span(Figure{readings: []reading{{parse(r.tokens[i].text), 1}}}, i, i+1)
}
