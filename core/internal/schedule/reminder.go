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
	moreTime = lazy.Regexp(`(?i)^(at (noon|midnight)|tonight|(in the|this) (morning|afternoon|evening)|at night|on the (\d+|first|second|third|last)|except|(next|every|each) (day|week|month|year)|monthly|weekly|yearly|and (\d[\d:]*|an? half|half))\w{0,2}\b`)
	toFlag   = lazy.Regexp(`\s+(?:--|—)to[ =](\S+)\s*$`)
)

// reminder returns the text of a job whose command is "remind TEXT", unless that is a flow of the owner's own.
func reminder(catalog command.Catalog, job store.Schedule) (text string, is bool) {
	first, text := command.CutWord(job.Command)
	cmd := catalog.Named(strings.ToLower(first))
	return text, cmd != nil && cmd.Name == "remind" && cmd.Family == family && text != ""
}

func (e Editor) addReminder(when, text string) (Change, error) {
	if !strings.Contains(when, " ") { // it was not quoted, so may go on
		when, text = cutTime(when + " " + text)
	}
	if when == "" || text == "" {
		return Change{}, misuse("that needs the whole time first, and then the text, as in /remind tomorrow at 9 call the dentist or /remind 8pm lock up. " +
			"If the text ends in a day or an hour of its own, start with both")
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

// addressReminder gives a reminder the destination that its text ends in, since it has no run to take the flag.
func (e Editor) addressReminder(job store.Schedule) (store.Schedule, error) {
	m := toFlag().FindStringSubmatch(job.Command)
	if _, is := reminder(e.Catalog, job); !is || m == nil {
		return job, nil
	} else if !slices.Contains(e.Channels.Destinations, m[1]) {
		return job, misuse("there is no destination named %s", m[1])
	}
	job.Chat, job.Command = channel.Destination(m[1]), strings.TrimSuffix(job.Command, m[0])
	return job, nil
}

// cutTime cuts a line after the longest time that it starts with.
func cutTime(line string) (when, text string) {
	if first, rest := command.CutWord(line); strings.EqualFold(first, "me") {
		line = rest
	}
	var words []string
	for line != "" && len(words) < longestTime {
		var word string
		word, line = command.CutWord(line)
		words = append(words, word)
		candidate := strings.TrimRight(strings.Join(words, " "), ":,.")
		if _, ok := readPhrase(candidate); ok {
			when, text = candidate, line
		}
	}
	// In "tomorrow at 25:00 call" the time is wrong, and no part of the text.
	first, rest := command.CutWord(text)
	if first == "at" && strings.IndexFunc(rest, unicode.IsDigit) == 0 || strings.Contains(first, ":") && strings.Trim(first, "0123456789:apm") == "" || moreTime().MatchString(text) || first == "on" && startsWithDay(rest) {
		return "", ""
	} else if p, _ := readPhrase(when); p.goesOnIn(text) {
		return "", ""
	} else if first == "to" {
		return when, rest
	}
	return when, text
}

// goesOnIn says whether the text after a phrase may hold the hour or the day that the phrase
// leaves open, as in "tomorrow call mum at 5pm". Its default would then be the wrong time.
func (p phrase) goesOnIn(text string) bool {
	if p.in > 0 || p.every > 0 {
		return false
	}
	words := strings.Fields(strings.ToLower(strings.TrimRight(text, ".!")))
	if p.clock == nil && len(words) > 0 && slices.Contains([]string{"morning", "afternoon", "evening", "night"}, words[0]) {
		return true
	}
	for n := 1; n <= min(len(words), longestTime); n++ {
		if start, ok := readPhrase(strings.Join(words[:n], " ")); ok && p.clock == nil && start.clock != nil {
			return true
		}
		if end, ok := readPhrase(strings.Join(words[len(words)-n:], " ")); ok && (p.clock == nil && end.clock != nil || !p.namesDay() && end.namesDay()) {
			return true
		}
	}
	return false
}

func (p phrase) namesDay() bool { return p.repeats || p.ahead != nil || p.day != 0 || len(p.days) > 0 }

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
