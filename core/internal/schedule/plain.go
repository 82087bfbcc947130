package schedule

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/config"
)

// A phrase is a time in plain words. Its parts may come in any order:
//
//	a time of day  08:00, 8am, 8:30 pm, at 8, noon, midnight
//	days           mon, fridays, mon-fri, mon to fri, weekdays, weekends, daily, every day
//	a period       every week, weekly, every month on the 15th, every year on 1 March
//	a date         2027-03-01, 1 March, March 1st 2027, today, tonight, tomorrow, next friday
//
// Unless told, the time is 09:00, or 18:00 in the evening, and a week or a month is due on its first day.
//
// Or it is a length of time after "in" or "every": in 20min, in half an hour, every 2 hours.
type phrase struct {
	clock *time.Time
	days  []time.Weekday
	// repeats and next say that the words leave no doubt: "every friday", "next friday".
	repeats, next bool
	// this is "this friday", which may be today.
	this bool
	// period is week, month or year, and evening is "tonight" or "every friday evening".
	period  string
	evening bool
	// ahead counts days from today.
	ahead            *int
	year, month, day int
	in, every        time.Duration
}

// readPhrase fails unless it understands every word.
func readPhrase(text string) (p phrase, ok bool) {
	words := strings.Fields(strings.NewReplacer(
		",", " ", "–", "-", "a.m.", "am", "p.m.", "pm", "a.m", "am", "p.m", "pm", "half an hour", "30min", "this evening", "tonight",
	).Replace(strings.ToLower(text)))
	if len(words) == 0 {
		return p, false
	}
	switch length := readLength(words[1:]); {
	case len(words) == 1 && words[0] == "hourly":
		return phrase{every: time.Hour}, true
	case words[0] == "in":
		return phrase{in: length}, length > 0
	case words[0] == "every" && length > 0:
		return phrase{every: length}, true
	}
	for previous := ""; len(words) > 0; {
		used := p.read(previous, words)
		if used == 0 {
			return p, false
		}
		previous, words = words[used-1], words[used:]
	}
	// "Tonight at 1" is neither 13:00 nor today.
	if hour, _ := p.timeOfDay(); p.evening && hour < 16 {
		return p, false
	}
	if p.period != "" || p.day != 0 && p.month == 0 {
		return p, p.fitsPeriod()
	}
	if p.month != 0 || p.ahead != nil {
		return p, !p.repeats && !p.next && len(p.days) == 0 && (p.month == 0 || p.ahead == nil)
	}
	if p.next || p.this {
		return p, !p.repeats && len(p.days) == 1
	}
	// Alone, "sun" or "sat" may be the start of a reminder's text.
	return p, p.clock != nil || p.repeats || len(p.days) == 1 && strings.HasSuffix(strings.ToLower(text), "day")
}

// fitsPeriod refuses a day that some months or years lack, since cron would skip those.
func (p phrase) fitsPeriod() bool {
	if p.next || p.this || p.ahead != nil || p.year != 0 {
		return false
	}
	switch p.period {
	case "week":
		return p.day == 0
	case "month":
		return p.month == 0 && len(p.days) == 0 && p.day <= 28
	}
	return p.period == "year" && p.month != 0 && len(p.days) == 0 && (p.month != 2 || p.day <= 28)
}

// read takes one part off the words, and returns how many that were.
func (p *phrase) read(previous string, words []string) int {
	word, last := words[0], len(words) == 1
	switch word {
	case "at", "on", "and", "every", "each", "next", "this":
		if last {
			return 0
		}
		p.repeats, p.next, p.this = p.repeats || word == "every" || word == "each", p.next || word == "next", p.this || word == "this"
		return 1
	case "daily":
		p.repeats = true
		return 1
	case "day":
		return count(p.repeats)
	case "morning", "evening":
		_, afterDay := weekday(previous)
		p.evening = word == "evening"
		recurs := p.repeats && (afterDay || previous == "every" || previous == "each" || previous == "weekday")
		return count(p.clock == nil && (recurs || previous == "tomorrow"))
	case "week", "month", "year", "weekly", "monthly", "yearly":
		period, alone := strings.CutSuffix(word, "ly")
		if p.period != "" || !alone && previous != "every" && previous != "each" {
			return 0
		}
		p.period, p.repeats = period, true
		return 1
	case "the":
		return p.readDayOfMonth(words)
	case "today", "tonight", "tomorrow":
		fresh := p.ahead == nil
		p.ahead, p.evening = new(count(word == "tomorrow")), p.evening || word == "tonight"
		return count(fresh)
	}
	// In "friday at 9 sun cream" the days are over.
	if _, listing := weekday(previous); p.clock != nil && len(p.days) > 0 && !listing && previous != "and" {
		return 0
	}
	if used := p.readDays(words); used > 0 {
		return used
	} else if used := p.readDate(words); used > 0 {
		return used
	}
	for used := min(2, len(words)); used > 0 && p.clock == nil; used-- {
		text := strings.Join(words[:used], "")
		if used == 2 && words[1] != "am" && words[1] != "pm" {
			continue
		} else if _, err := strconv.Atoi(text); err == nil && previous == "at" {
			text += ":00"
		}
		if at, ok := TimeOfDay(text); ok {
			p.clock = &at
			return used
		}
	}
	return 0
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

// TimeOfDay reads 07:30, 7.30, 8am, 8:30 pm, noon or midnight.
func TimeOfDay(text string) (time.Time, bool) {
	text = strings.NewReplacer(" ", "", ".", ":", "noon", "12:00", "midnight", "00:00").Replace(strings.ToLower(text))
	for _, layout := range []string{"15:04", "3pm", "3:04pm"} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

func (p *phrase) readDays(words []string) int {
	text, used := words[0], 1
	if len(words) > 2 && words[1] == "to" {
		if _, isDay := weekday(words[2]); isDay {
			text, used = words[0]+"-"+words[2], 3
		}
	}
	text = cmp.Or(map[string]string{"weekday": "mon-fri", "weekend": "sat-sun"}[strings.TrimSuffix(text, "s")], text)
	from, to, isRange := strings.Cut(text, "-")
	first, ok := weekday(from)
	last, alsoOK := weekday(cmp.Or(to, from))
	if !ok || !alsoOK {
		return 0
	}
	p.repeats = p.repeats || isRange || len(p.days) > 0 || strings.HasSuffix(text, "days")
	for p.days = append(p.days, first); first != last; p.days = append(p.days, first) {
		first = (first + 1) % 7
	}
	return used
}

func weekday(word string) (time.Weekday, bool) {
	for day := range time.Weekday(7) {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(day.String())+"s", word) {
			return day, true
		}
	}
	return 0, false
}

func (p *phrase) readDate(words []string) int {
	for used := min(3, len(words)); used > 0 && p.day == 0; used-- {
		parts := slices.Clone(words[:used])
		for i, part := range parts {
			for _, ending := range []string{"st", "nd", "rd", "th"} {
				if number, ok := strings.CutSuffix(part, ending); ok && len(number) <= 2 {
					parts[i] = number
				}
			}
		}
		for _, layout := range []string{time.DateOnly, "2 Jan", "2 January", "Jan 2", "January 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"} {
			if date, err := time.Parse(layout, strings.Join(parts, " ")); err == nil {
				p.year, p.month, p.day = date.Year(), int(date.Month()), date.Day()
				return used
			}
		}
	}
	return 0
}

// readDayOfMonth reads "the 15th" or "the 15th of".
func (p *phrase) readDayOfMonth(words []string) int {
	if len(words) < 2 || p.day != 0 {
		return 0
	}
	number := strings.TrimRight(words[1], "stndrh")
	day, err := strconv.Atoi(number)
	if err != nil || day < 1 || number == words[1] {
		return 0
	}
	p.day = day
	return 2 + count(len(words) > 3 && words[2] == "of")
}

// readLength reads 20min, 1h30m, "2 hours", "an hour" or "hour", and is zero for anything else.
func readLength(words []string) (length time.Duration) {
	var text strings.Builder
	for i, word := range words {
		number := word[:len(word)-len(strings.TrimLeft(word, "0123456789."))]
		unit := map[string]string{
			"second": "s", "sec": "s", "minute": "min", "min": "min", "hour": "h", "hr": "h", "day": "d", "week": "w", "a": "1", "an": "1",
		}[strings.TrimSuffix(word[len(number):], "s")]
		if i == 0 && number == "" && (unit == "h" || unit == "min" || unit == "s") {
			number = "1"
		}
		text.WriteString(number + cmp.Or(unit, word[len(number):]))
	}
	if config.Set(reflect.ValueOf(&length).Elem(), text.String()) != nil {
		return 0
	}
	return length
}

// once says whether the phrase names one instant. unsure is the answer for "8am" and "friday at 9".
func (p phrase) once(unsure bool) bool {
	return p.in > 0 || p.month != 0 && !p.repeats || p.ahead != nil || p.next || p.this || unsure && !p.repeats && p.every == 0
}

// cron is for a phrase that repeats.
func (p phrase) cron() string {
	if p.every > 0 {
		return "@every " + p.every.String()
	}
	var days []string
	for _, day := range p.days {
		days = append(days, strconv.Itoa(int(day)))
	}
	day, month, usualDays := "*", "*", "*"
	switch p.period {
	case "week":
		usualDays = "1"
	case "month":
		day = strconv.Itoa(cmp.Or(p.day, 1))
	case "year":
		day, month = strconv.Itoa(p.day), strconv.Itoa(p.month)
	}
	hour, minute := p.timeOfDay()
	return fmt.Sprintf("%d %d %s %s %s", minute, hour, day, month, cmp.Or(strings.Join(days, ","), usualDays))
}

func (p phrase) timeOfDay() (hour, minute int) {
	switch {
	case p.clock == nil && p.evening:
		return 18, 0
	case p.clock == nil:
		return 9, 0
	case p.evening && p.clock.Hour() > 0 && p.clock.Hour() < 12:
		return p.clock.Hour() + 12, p.clock.Minute()
	}
	return p.clock.Hour(), p.clock.Minute()
}

// instant is for a phrase that does not repeat. What it leaves open is the first that is still to come.
func (p phrase) instant(now time.Time) time.Time {
	if p.in > 0 {
		return now.Add(p.in).Round(time.Second)
	}
	hour, minute := p.timeOfDay()
	on := func(year, month, day int) time.Time {
		return Times{zone: now.Location()}.instant(time.Date(year, time.Month(month), day, hour, minute, 0, 0, time.UTC)).In(now.Location())
	}
	switch {
	case p.year != 0:
		return on(p.year, p.month, p.day)
	case p.ahead != nil:
		return on(now.Year(), int(now.Month()), now.Day()+*p.ahead)
	}
	for n := 0; ; n++ {
		if p.month != 0 {
			if at := on(now.Year()+n, p.month, p.day); at.After(now) && int(at.Month()) == p.month {
				return at
			}
		} else if at := on(now.Year(), int(now.Month()), now.Day()+n); at.After(now) && (len(p.days) == 0 || at.Weekday() == p.days[0]) && (n > 0 || !p.next) {
			return at
		}
	}
}
