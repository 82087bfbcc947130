package figure

import (
	"fmt"
	"slices"
	"strconv"
	"time"
)

// A date has zero for a part that is left out.
type date struct{ year, month, day int }

func (d date) valid() bool {
	return d.month >= 1 && d.month <= 12 && d.day <= 31 || d == date{year: d.year} && d.year > 0
}

func (d date) plus(months, days int) date {
	t := time.Date(d.year, time.Month(d.month+months), d.day+days, 0, 0, 0, 0, time.UTC)
	return date{t.Year(), int(t.Month()), t.Day()}
}

func (d date) endsMonth() bool { return d.plus(0, 1).day == 1 && d.day > 0 }

// digitsAt returns the value of a token of least to most digits, or zero.
func (r reader) digitsAt(i, least, most int) int {
	if t := r.at(i); t.kind == digits && len(t.text) >= least && len(t.text) <= most {
		value, _ := strconv.Atoi(t.text)
		return value
	}
	return 0
}

func (r reader) date(i int) (Figure, bool) {
	if r.at(i).kind == digits && r.inName(i) {
		return Figure{}, false
	}
	for _, form := range []func(int) ([]date, int){r.dateInDigits, r.dateInHan, r.dateWithMonth} {
		dates, end := form(i)
		if dates = slices.DeleteFunc(dates, func(d date) bool { return !d.valid() }); len(dates) > 0 {
			f := r.withParts(Figure{dates: dates}, i, end)
			if year := dates[0].year; year > 0 {
				f.parts = append(f.parts, Figure{readings: []reading{{float64(year), 1}}})
			}
			return f, true
		}
	}
	return Figure{}, false
}

func (r reader) withParts(f Figure, first, end int) Figure {
	for i := first; i < end; i++ {
		if r.tokens[i].kind == digits {
			f.parts = append(f.parts, r.whole(i))
		}
	}
	return r.span(f, first, end)
}

// dateInDigits reads 2019-02-07, 7.2.2019 and 2/7/2019, the last in both orders.
func (r reader) dateInDigits(i int) ([]date, int) {
	separator, first, second := r.at(i+1).text, r.digitsAt(i, 1, 2), r.digitsAt(i+2, 1, 2)
	if !r.joined(i+1, "-", "/", ".") || !r.joinedDigits(i+2) || !r.joined(i+3, separator) {
		return nil, 0
	}
	if year := r.digitsAt(i, 4, 4); year > 0 && r.joinedDigits(i+4) && r.digitsAt(i+4, 1, 2) > 0 {
		return []date{{year, second, r.digitsAt(i+4, 1, 2)}}, i + 5
	}
	switch year := r.digitsAt(i+4, 4, 4); {
	case first == 0 || second == 0 || year == 0 || !r.joinedDigits(i+4):
		return nil, 0
	case separator == ".":
		return []date{{year, second, first}}, i + 5
	default:
		return []date{{year, second, first}, {year, first, second}}, i + 5
	}
}

// dateInHan reads 2019年2月7日, with or without the year and the day.
func (r reader) dateInHan(i int) ([]date, int) {
	part := func(most int, signs ...string) (value int) {
		if value = r.digitsAt(i, 1, most); value == 0 || !slices.Contains(signs, r.at(i+1).text) {
			return 0
		}
		i += 2
		return value
	}
	era := map[string]int{"令和": 2018, "平成": 1988, "昭和": 1925}[r.at(i-1).text]
	d := date{era + part(4, "年", "년"), part(2, "月", "월"), part(2, "日", "일", "号")}
	if era == 0 && d.month == 0 || d.year == era && era > 0 { // a plain year is a number
		return nil, 0
	}
	return []date{d}, i
}

// dateWithMonth reads 7. Februar 2019, 7 de febrero de 2019, February 7th, 2019 and February 2019.
func (r reader) dateWithMonth(i int) ([]date, int) {
	var d date
	skip := func(texts ...string) {
		if slices.Contains(texts, r.at(i).text) {
			i++
		}
	}
	if d.day = r.digitsAt(i, 1, 2); d.day > 0 {
		i++
		skip(".", "st", "nd", "rd", "th", "er", "-")
		skip("of", "de")
	}
	month := months().lookup(r.wordAt(i))
	if month == nil {
		return nil, 0
	}
	d.month, i = int(month[0]), i+1
	end := i
	if len(r.at(i-1).text) <= len("sept") {
		skip(".")
	}
	goesOn := r.joined(i+1, ".", ",", ":") && r.joinedDigits(i+2)
	if day := r.digitsAt(i, 1, 2); d.day == 0 && day > 0 && !goesOn && units().lookup(r.at(i+1).text) == nil {
		d.day, i = day, i+1
		skip("st", "nd", "rd", "th")
		end = i
	}
	skip(",", "de", "-")
	if d.year = r.digitsAt(i, 4, 4); d.year > 0 {
		end = i + 1
	}
	if d.day == 0 && d.year == 0 {
		return nil, 0
	}
	return []date{d}, end
}

// time reads 14:30, 2:30 pm, 2 p.m., 14 h 30, 14.30 Uhr and 午後2時30分.
func (r reader) time(i int) (Figure, bool) {
	if t := r.at(i); t.kind != digits || len(t.text) > 2 || r.inName(i) && r.at(i-1).text != "t" {
		return Figure{}, false
	}
	hour, minute, end := r.digitsAt(i, 1, 2), 0, i+1
	isHour := slices.Contains([]string{"時", "点", "uhr"}, r.at(end).text)
	hasMinutes := r.at(i+2).kind == digits && len(r.at(i+2).text) == 2
	if hasMinutes && r.joined(i+1, ":") && r.joined(i+3, ":") && r.joinedDigits(i+4) && r.at(i+4).text != "00" {
		seconds := (hour*60+r.digitsAt(i+2, 2, 2))*60 + r.digitsAt(i+4, 2, 2)
		return r.span(Figure{readings: []reading{{float64(seconds), 1}}, units: units()["s"]}, i, i+5), true
	}
	switch mark := r.at(end).text; {
	case mark == "h" && isKind(units().lookup(r.at(i+3).text), duration) && r.at(i+3).text != "an": // 2 h 24 min
	case hasMinutes && (r.joined(end, ":") && r.joinedDigits(end+1) || mark == "h" || mark == "." && slices.Contains([]string{"uhr", "am", "pm"}, r.at(i+3).text)):
		minute, end = r.digitsAt(i+2, 2, 2), i+3
		if r.joined(end, ":") && r.joinedDigits(end+1) && r.at(end+1).text == "00" {
			end += 2
		}
	case isHour && r.at(i+2).text == "半":
		minute, end = 30, i+3
	case isHour && r.at(i+3).text == "分":
		minute, end = r.digitsAt(i+2, 1, 2), i+4
	case isHour:
		end++
	}
	half := r.at(end).text
	if r.joined(end+1, ".") && r.joined(end+2, "m") {
		half += "m"
	}
	isHalf := (half == "pm" || half == "am") && hour <= 12 && r.at(end+1).kind != digits // not the German "5 am 3. Mai"
	if end == i+1 && !isHalf || hour > 24 || minute > 59 {
		return Figure{}, false
	}
	if isHalf {
		hour %= 12
	}
	if isHalf && half == "pm" || slices.Contains([]string{"午後", "下午", "晚上"}, r.at(i-1).text) && hour < 12 {
		hour += 12
	}
	f := r.withParts(Figure{label: fmt.Sprintf("%d:%02d", hour, minute), clock: 1 + hour*60 + minute}, i, end)
	if minute == 0 { // as in "14 h"
		f.parts = f.parts[:1]
		f.parts[0].readings = append(f.parts[0].readings, reading{float64(hour), 1}, reading{float64((hour+11)%12 + 1), 1})
	}
	if !isHour && !isHalf { // 1:30 may also be 90 minutes, or seconds
		f.readings, f.units = []reading{{float64(hour*60 + minute), 1}}, slices.Concat(units()["min"], units()["s"])
	}
	return f, true
}
