package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/store"
	"aiflow/core/text/lazy"
)

// longestTime is the most words that a time may have.
const longestTime = 16

var (
	// moreTime starts a text that goes on with the time in words which readPhrase lacks, so that what it has read is not what was meant.
	moreTime = lazy.Regexp(`(?i)^(tonight|(in the|this) (morning|afternoon|evening)|at night|on the (\d+|first|second|third|last)|except|(next|every|each) (day|week|month|year)|monthly|weekly|yearly|and (\d[\d:]*|an? half|half))\w{0,2}\b`)
	// timeWord is anywhere in a text, and leadsToTime at its end, if a time after it is only a part of the time, or is no time to remind at.
	timeWord    = lazy.Regexp(`(?i)\b(today|tomorrow|tonight|morning|afternoon|evening|night|noon|every|each|daily|weekly|monthly|yearly|(mon|tues|wednes|thurs|fri|satur|sun|week)days?|weekends?|days?|weeks?|months?|years?|hours?|minutes?|january|february|march|april|june|july|august|september|october|november|december|\d+(st|nd|rd|th|am|pm)|\d+[:./-]\d+|\d+ (jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec))\b`)
	leadsToTime = lazy.Regexp(`(?i)(\d|\b(for|about|of|by|before|after|until|till|from|since|to|past|or|but|not|except|other|last|first|second|third|the|a|in|may))$`)
	toFlag      = lazy.Regexp(`\s+(?:--|—)to[ =](\S+)\s*$`)
)

// reminder returns the text of a job whose command is "remind TEXT", unless that is a flow of the owner's own.
func reminder(catalog command.Catalog, job store.Schedule) (text string, is bool) {
	first, text := command.CutWord(job.Command)
	cmd := catalog.Named(strings.ToLower(first))
	return text, cmd != nil && cmd.Name == "remind" && cmd.Family == family && text != ""
}

func (e Editor) addReminder(when, text string) (Change, error) {
	if m := toFlag().FindStringSubmatch(text); m != nil {
		if !slices.Contains(e.Channels.Destinations, m[1]) {
			return Change{}, misuse("there is no destination named %s", m[1])
		}
		e.Chat, text = channel.Destination(m[1]), strings.TrimSuffix(text, m[0])
	}
	if !strings.Contains(when, " ") { // it was not quoted, so may go on
		when, text = cutTime(when + " " + text)
	}
	if when == "" || text == "" {
		return Change{}, misuse("that needs a time and then the text, as in /remind tomorrow at 9 call the dentist or /remind 8pm lock up")
	}
	job := store.Schedule{Cron: when, Command: "remind " + text}
	for n := 1; job.Name == ""; n++ {
		if _, err := e.DB.Schedule(fmt.Sprint("reminder-", n)); errors.Is(err, store.ErrNotFound) {
			job.Name = fmt.Sprint("reminder-", n)
		} else if err != nil {
			return Change{}, err
		}
	}
	return e.create(job, true)
}

// cutTime cuts a line after the longest time that it starts with, or else before the one that it ends in.
func cutTime(line string) (when, text string) {
	if first, rest := command.CutWord(line); strings.EqualFold(first, "me") {
		line = rest
	}
	var words []string
	for rest := line; rest != "" && len(words) < longestTime; {
		var word string
		word, rest = command.CutWord(rest)
		words = append(words, word)
		candidate := strings.TrimRight(strings.Join(words, " "), ":,.")
		if _, ok := readPhrase(candidate); ok {
			when, text = candidate, rest
		}
	}
	if when == "" {
		return cutClosingTime(strings.TrimPrefix(line, "to "))
	}
	// In "tomorrow at 25:00 call" the time is wrong, and no part of the text.
	first, rest := command.CutWord(text)
	if first == "at" && strings.IndexFunc(rest, unicode.IsDigit) == 0 || strings.Contains(first, ":") && strings.Trim(first, "0123456789:apm") == "" || moreTime().MatchString(text) || first == "on" && startsWithDay(rest) {
		return "", ""
	} else if first == "to" {
		return when, rest
	}
	return when, text
}

// cutClosingTime takes nothing if the words before the time may belong to it, since the rest alone would be another time.
func cutClosingTime(line string) (when, text string) {
	for rest, n := strings.TrimRight(line, " .!"), 0; n < longestTime; n++ {
		space := strings.LastIndexAny(rest, " \n")
		if space < 0 {
			break
		}
		rest = strings.TrimSpace(rest[:space])
		candidate := strings.Trim(line[space:], " \n.!")
		if _, ok := readPhrase(candidate); ok {
			when, text = candidate, strings.TrimRight(rest, ",:")
		}
	}
	if timeWord().MatchString(text) || leadsToTime().MatchString(text) {
		return "", ""
	}
	return when, text
}

func startsWithDay(text string) bool {
	first, _ := command.CutWord(strings.ToLower(text))
	_, is := weekday(first)
	return is
}

func (e Editor) remindAt(job store.Schedule) channel.Address {
	return e.Channels.Reachable(cmp.Or(job.Chat, e.Channels.Owner))
}

// remind queues the message itself, with no run between. It names its time, since the channel may be late too.
func (e Editor) remind(tx *store.Tx, job store.Schedule, text string, due time.Time) error {
	text = guard.Clean(e.Config.Mask(text))
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, delivery.Escape(line))
	}
	report := delivery.Report{Title: "Reminder for " + due.Format(timeLayout), Markdown: strings.Join(lines, "\n\n"), Links: guard.WebLinks(text)}
	if late := time.Since(due); late > leeway {
		report.Notes = []string{fmt.Sprintf("this is %s late: aiflow was not running then, or the reminder was paused or not yet confirmed", history.Duration(late))}
	}
	return e.Outbox().Post(tx, outbox.Letter{To: e.remindAt(job), Priority: store.SchedulePriority, Report: report})
}
