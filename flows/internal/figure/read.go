package figure

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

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
	dates    []date
	// label is how a version or a time is compared.
	label string
	// parts are the figures that it may also be read as, such as the 16 and 9 of 16:9.
	parts []Figure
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
		}
		if i++; ok {
			figures, i = append(figures, f), f.end
		}
	}
	return r, figures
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

// number reads an amount or a version, with its sign, scale and unit.
func (r reader) number(i int) (f Figure, ok bool) {
	end := i + 1
	switch t := r.tokens[i]; {
	case t.kind == digits:
		f, end = r.numeral(i)
	case t.kind == word && numberWords().lookup(t.text) != nil && (t.spaced || r.at(i-1).kind != digits):
		value := numberWords().lookup(t.text)[0]
		if ones := numberWords().lookup(r.at(i + 2).text); value >= 20 && r.joined(i+1, "-") && ones != nil && ones[0] < 10 {
			value, end = value+ones[0], i+3
		}
		f = Figure{readings: []reading{{value, 1}}, spelled: true}
	case fraction(t.text) > 0:
		f.readings = []reading{{fraction(t.text), 0.01}}
	default:
		return f, false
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
	if f.label == "" || f.readings != nil {
		end = r.unit(&f, r.scale(&f, end, math.Inf(1)))
	}
	return r.span(f, first, end), true
}

func isMoney(u unit) bool {
	return slices.Contains([]string{"dollar", "euro", "pound", "yen", "franc"}, u.kind)
}

// fraction gives the value of the likes of ½, or zero.
func fraction(text string) float64 {
	if first, _ := utf8.DecodeRuneInString(text); !unicode.Is(unicode.No, first) {
		return 0
	}
	if above, below, found := strings.Cut(norm.NFKD.String(text), "⁄"); found && parse(below) > 0 {
		return parse(above) / parse(below)
	}
	return 0
}

// inName says whether the digits at i end a name, as in sqlite3, x86_64 and SHA-256.
func (r reader) inName(i int) bool {
	before := r.at(i - 1)
	switch {
	case r.tokens[i].spaced:
		return false
	case before.text == "-":
		return !before.spaced && r.at(i-2).capitals
	case before.text == "x":
		return r.at(i-2).kind != digits
	}
	return before.text == "_" || before.kind == word && before.text != "v" && !startsUnspaced(before.text)
}

func startsUnspaced(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return isUnspaced(first)
}

const maxGroups = 8

// numeral reads groups of digits with their separators, and a power.
func (r reader) numeral(i int) (f Figure, end int) {
	groups, separators := []string{r.tokens[i].text}, ""
	f.parts = []Figure{r.whole(i)}
	for end = i + 1; len(groups) < maxGroups; end++ {
		if next := r.at(end); r.joined(end, ".", ",", "'", "’") && r.joinedDigits(end+1) {
			separators, end = separators+strings.ReplaceAll(next.text, "’", "'"), end+1
		} else if next.kind == digits && len(next.text) == 3 && len(groups[0]) <= 3 && strings.Trim(separators, " ") == "" && utf8.RuneCountInString(r.text[r.tokens[end-1].to:next.from]) == 1 {
			separators += " "
		} else {
			break
		}
		groups, f.parts = append(groups, r.tokens[end].text), append(f.parts, r.whole(end))
	}
	f.readings = readings(groups, separators)
	if separators != "" && strings.Trim(separators, ".") == "" {
		f.label, f.parts = strings.Join(groups, "."), nil
	} else if f.readings != nil && !strings.Contains(r.text[r.tokens[i].from:r.tokens[end-1].to], " ") {
		f.parts = nil
	}
	exponent, next := "", end
	for ; !r.at(next).spaced && r.at(next).kind == sign && strings.ContainsAny(r.at(next).text, "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"); next++ {
		exponent += strings.Map(plain, norm.NFKD.String(r.at(next).text))
	}
	if r.joined(end, "^") && r.joinedDigits(end+1) {
		exponent, next = r.at(end+1).text, end+2
	} else if r.joined(end, "^") && r.joined(end+1, "-") && r.joinedDigits(end+2) {
		exponent, next = "-"+r.at(end+2).text, end+3
	}
	if exponent != "" && f.readings != nil {
		power := math.Pow(f.readings[0].value, parse(exponent))
		return Figure{readings: []reading{{power, min(power, 1)}}}, next
	} else if part := fraction(r.at(end).text); part > 0 && separators == "" {
		return Figure{readings: []reading{{f.readings[0].value + part, 0.01}}}, end + 1
	}
	return f, end
}

// readings takes the last separator for a decimal mark and for one of thousands, as far as each can be.
func readings(groups []string, separators string) (found []reading) {
	grouped := func(groups []string, separators string) bool {
		last := len(groups) - 1
		for n, group := range groups[1:] {
			if separators[n] != separators[0] || len(group) != 3 && (len(group) != 2 || n+1 == last || separators[0] != ',') { // 1,00,000 in India
				return false
			}
		}
		return last == 0 || len(groups[0]) <= 3 && groups[0][0] != '0'
	}
	if grouped(groups, separators) {
		found = append(found, reading{parse(strings.Join(groups, "")), 1})
	}
	if last := len(groups) - 1; last > 0 && strings.ContainsAny(separators[last-1:], ".,") &&
		strings.Count(separators, separators[last-1:]) == 1 && grouped(groups[:last], separators) {
		found = append(found, reading{parse(strings.Join(groups[:last], "") + "." + groups[last]), math.Pow10(-len(groups[last]))})
	}
	return found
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
		f.readings = append(f.readings, scaled(f.readings, by[0])...)
		return end + 1
	}
	f.readings, f.label, f.parts = scaled(f.readings, by[0]), "", nil
	if end++; startsUnspaced(t.text) && r.joinedDigits(end) {
		rest, next := r.numeral(end)
		if next = r.scale(&rest, next, by[0]); rest.readings != nil && rest.readings[0].value < by[0] {
			f.readings, end = []reading{{f.readings[0].value + rest.readings[0].value, rest.readings[0].step}}, next
		}
	}
	return end
}

// unit takes in the unit after a number. The first number of a range has that of the second.
func (r reader) unit(f *Figure, end int) int {
	if f.units != nil {
		return end
	}
	if last := r.at(end - 1); last.text == "m" && !last.capitals {
		f.readings, f.units = f.readings[:len(f.readings)/2], units()["m"]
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
	if t.capitals && !t.spaced && at == end && (len(t.text) > 1 && units().lookup(t.text) == nil || t.text == "d" || t.text == "g") { // 2FA, 3D, 5G
		f.name = true
		return end + 1
	}
	if f.units = units().lookup(t.text); f.units == nil {
		return end
	}
	f.after = t.text
	return at + 1
}
