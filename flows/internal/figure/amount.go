package figure

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// number reads an amount or a version, with its sign, scale and unit.
func (r reader) number(i int) (f Figure, ok bool) {
	end := i + 1
	if t := r.tokens[i]; t.kind == digits {
		f, end = r.numeral(i)
	} else if value := fraction(t.text); value > 0 {
		f.readings = []reading{{value, 0.01}}
	} else if t.kind != word {
		return f, false
	} else if value, end = r.spelled(i); end == i {
		return f, false
	} else {
		f = Figure{readings: []reading{{value, 1}}, spelled: true}
	}
	first := i
	if f.units = units()[r.at(i-1).text]; len(f.units) > 0 && isMoney(f.units[0]) && (r.at(i-1).kind == sign || r.at(i-1).capitals) && r.at(i-2).kind != digits {
		first--
	} else {
		f.units, f.name = nil, r.inName(i)
	}
	if minus := r.at(first - 1); minus.text == "-" && !r.at(first).spaced && (minus.spaced && r.at(first-2).kind != digits || r.at(first-2).text == "(" || startsUnspaced(r.at(first-2).text)) {
		first, f.readings = first-1, scaled(f.readings, -1)
	}
	f.rough = slices.ContainsFunc([]int{first - 1, first - 2}, func(i int) bool { return roughWords()[r.at(i).text] != nil })
	if day, month := r.digitsAt(i, 1, 2), r.digitsAt(i+2, 1, 2); month > 0 && r.joinedDigits(i+2) && r.joined(i+1, "/", ".") {
		f.shortDates = []date{{0, month, day}, {0, day, month}}
	} else if first := r.digitsAt(i-2, 1, 2); first > 0 && day > 0 && r.joinedDigits(i) && r.joined(i-1, "/") {
		f.shortDates = []date{{0, day, first}, {0, first, day}}
	}
	if f.label == "" || f.readings != nil {
		end = r.unit(&f, r.scale(&f, end, math.Inf(1)))
	}
	if belowZero := f.units != nil && slices.Equal(numberWords()[r.at(end+1).text], []float64{0}); belowZero || slices.Contains(strings.Fields(minusWords), r.at(first-1).text) {
		f.readings = append(f.readings, scaled(f.readings, -1)...)
	}
	return r.span(f, first, end), true
}

func isMoney(u unit) bool {
	return slices.Contains([]string{"dollar", "euro", "pound", "yen", "franc"}, u.kind)
}

// inName says whether the digits at i end a name, as in sqlite3, x86_64 and SHA-256.
func (r reader) inName(i int) bool {
	before := r.at(i - 1)
	switch {
	case r.tokens[i].spaced:
		return false
	case before.text == "-":
		return !before.spaced && r.at(i-2).capitals && r.text[before.from:before.to] != "−"
	case before.text == "x":
		return r.at(i-2).kind != digits
	}
	return before.text == "_" || before.kind == word && before.text != "v" && !startsUnspaced(before.text)
}

func startsUnspaced(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return isUnspaced(first)
}

func scaled(readings []reading, by float64) (out []reading) {
	for _, r := range readings {
		out = append(out, reading{r.value * by, r.step * math.Abs(by)})
	}
	return out
}

// scale takes in "million" or 万 if that is below limit, and what follows in 1万2000.
func (r reader) scale(f *Figure, end int, limit float64) int {
	t := r.at(end)
	by := scales().lookup(t.text)
	if by == nil || by[0] >= limit || f.readings == nil || len(t.text) == 1 && t.spaced && !t.capitals {
		return end
	}
	if len(t.text) == 1 && f.units == nil { // 5m may be metres, and 4K a name
		f.readings, f.scale = append(f.readings, scaled(f.readings, by[0])...), by[0]
		return end + 1
	}
	f.readings, f.scale, f.label, f.parts = scaled(f.readings, by[0]), by[0], "", nil
	if end++; startsUnspaced(t.text) && r.joinedDigits(end) {
		rest, next := r.numeral(end)
		if next = r.scale(&rest, next, by[0]); rest.readings != nil && rest.readings[0].value < by[0] {
			f.readings, end = []reading{{f.readings[0].value + rest.readings[0].value, rest.readings[0].step}}, next
		}
	}
	return end
}

// unit takes in the unit after a number.
func (r reader) unit(f *Figure, end int) int {
	if f.units != nil {
		return end
	}
	if last := r.at(end - 1); f.scale != 0 && (last.text == "m" && !last.capitals || last.text == "k" && last.spaced) {
		f.units = append(slices.Clip(units()[last.text]), anyUnit)
		return end
	}
	at := end
	if r.joined(at, "-") || slices.Contains([]string{".", "de", "d"}, r.at(at).text) && r.at(at-1).kind == word { // 14-day, 3 Mio. €, 3 millions de dollars
		at++
	}
	if r.joined(at, "'", "’") && r.at(at-1).text == "d" {
		at++
	}
	t := r.at(at)
	if t.text == "°" && r.at(at+1).capitals && units()["°"+r.at(at+1).text] != nil {
		at, t.text = at+1, "°"+r.at(at+1).text
	}
	if t.capitals && !t.spaced && at == end && len(r.at(end-1).text) == 1 && (len(t.text) > 1 && units().lookup(t.text) == nil || t.text == "d" || t.text == "g") { // 2FA, 3D, 5G
		f.name = true
		return end + 1
	}
	if f.units = unitOf(t.text); f.units == nil || slices.Contains(f.units, anyUnit) {
		return end
	}
	f.after = t.text
	return at + 1
}
