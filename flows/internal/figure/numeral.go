package figure

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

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
		if found = append(found, reading{parse(strings.Join(groups, "")), 1}); strings.HasSuffix(groups[len(groups)-1], "00") {
			return found // nobody writes 1.000 for one
		}
	}
	if last := len(groups) - 1; last > 0 && strings.ContainsAny(separators[last-1:], ".,") &&
		strings.Count(separators, separators[last-1:]) == 1 && grouped(groups[:last], separators) {
		found = append(found, reading{parse(strings.Join(groups[:last], "") + "." + groups[last]), math.Pow10(-len(groups[last]))})
	}
	return found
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

// spelled reads a number in words, such as three, twenty-five or 二百六十. end is i if there is none.
func (r reader) spelled(i int) (value float64, end int) {
	if t := r.tokens[i]; !t.spaced && r.at(i-1).kind == digits {
		return 0, i
	} else if found := numberWords().lookup(t.text); found != nil {
		if ones := numberWords().lookup(r.at(i + 2).text); found[0] >= 20 && r.joined(i+1, "-") && ones != nil && ones[0] < 10 {
			return found[0] + ones[0], i + 3
		}
		return found[0], i + 1
	}
	const hanDigits = "零一二三四五六七八九"
	digit := 0.0
	for end = i; end < i+maxGroups && (end == i || !r.at(end).spaced); end++ {
		text := strings.Replace(r.at(end).text, "两", "二", 1)
		if power := map[string]float64{"十": 10, "百": 100, "千": 1000}[text]; power > 0 {
			value, digit = value+max(digit, 1)*power, 0
		} else if at := strings.Index(hanDigits, text); at >= 0 && text != "" && digit == 0 {
			digit = float64(at / len("一"))
		} else {
			break
		}
	}
	return value + digit, end
}
