package runner

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"aiflow/core/delivery"
	"aiflow/core/internal/history"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

const (
	// A scheduled run that failed for a passing cause is tried again after this
	// long, then after three times as long each time.
	firstRetry, maxRetries = 5 * time.Minute, 4
	// A failure that goes on is brought up again this often.
	remindEvery = 7 * 24 * time.Hour
)

// announce queues the message that an outcome calls for. It may queue a failed
// scheduled run again.
func announce(tx *store.Tx, run *store.Run, end outcome) error {
	letter := outbox.Letter{To: run.Chat, RunID: run.ID, Priority: priority(*run), Report: end.report, Footer: history.Footer(*run)}
	switch run.Status {
	case store.Waiting:
		letter.AskFor(end.questionID)
		return cmp.Or(tx.Ask(store.Question{ID: end.questionID, RunID: run.ID, Text: end.report.Title}), outbox.Post(tx, letter))
	case store.Cancelled:
		return announceCancelled(tx, *run)
	case store.Failed:
		return announceFailure(tx, run, letter, scope.Passing(end.err))
	case store.Done:
		return announceResult(tx, *run, letter)
	}
	return nil
}

func priority(run store.Run) store.Priority {
	switch {
	case history.Options(run).Scheduled:
		return store.SchedulePriority
	case run.Instant:
		return store.ReplyPriority
	}
	return store.ResultPriority
}

func announceCancelled(tx *store.Tx, run store.Run) error {
	if run.Origin == store.FromShell {
		return nil
	}
	return outbox.Post(tx, outbox.Letter{To: run.Chat, RunID: run.ID, Priority: priority(run), Footer: history.Footer(run), Report: delivery.Report{
		Title:   run.Flow + " was cancelled",
		Buttons: []delivery.Button{outbox.BuiltIn("Resume", "retry", run.ID)},
	}})
}

func announceResult(tx *store.Tx, run store.Run, letter outbox.Letter) error {
	if mended, err := tx.Resolve(subject(run)); err != nil {
		return err
	} else if mended && !run.Missed {
		letter.Report.Notes = append(letter.Report.Notes, fmt.Sprintf("schedule %s works again", subject(run)))
		return outbox.Post(tx, letter)
	}
	if letter.Report.Quiet && (history.Options(run).Scheduled || run.Origin == store.FromButton && run.Instant) {
		return nil
	}
	return outbox.Post(tx, letter)
}

func announceFailure(tx *store.Tx, run *store.Run, letter outbox.Letter, passing bool) error {
	letter.Report.Title = run.Flow + " failed"
	letter.Report.Markdown = delivery.Escape(run.Error)
	if !run.Instant {
		letter.Report.Buttons = []delivery.Button{outbox.BuiltIn("Retry", "retry", run.ID), outbox.BuiltIn("Start again", "restart", run.ID)}
	}
	if subject(*run) == "" {
		return outbox.Post(tx, letter)
	}
	if passing && run.Schedule != "" && run.Retries < maxRetries {
		wait := firstRetry
		for range run.Retries {
			wait *= 3
		}
		run.Retries++
		run.Status, run.Ended, run.NotBefore = store.Queued, 0, store.At(time.Now().Add(wait))
		letter.Report.Notes = append(letter.Report.Notes, fmt.Sprintf("trying again in %d minutes, and then less often", int(wait.Minutes())))
		if err := tx.ForgetFailures(run.ID); err != nil {
			return err
		}
	}
	return Alert(tx, subject(*run), run.Error, letter)
}

// Alert tells the owner what is wrong with a schedule, unless they were told of
// the same cause lately and nothing has succeeded since.
func Alert(tx *store.Tx, schedule, cause string, letter outbox.Letter) error {
	alert := store.Alert{Subject: schedule, Cause: Gist(cause), Detail: cause, At: store.Now()}
	if news, err := tx.Raise(alert, store.At(time.Now().Add(-remindEvery))); !news {
		return err
	}
	letter.Report.Notes = append(letter.Report.Notes,
		fmt.Sprintf("while schedule %s keeps failing like this, you get one reminder a week", schedule))
	letter.Priority = store.SchedulePriority
	return outbox.Post(tx, letter)
}

// subject names the schedule that a run belongs to, if any. A timer's runs
// belong together by their command.
func subject(run store.Run) string {
	if run.Schedule == "" && history.Options(run).Scheduled {
		return "`" + run.Command + "`"
	}
	return run.Schedule
}

// Gist drops the words that differ between two failures of one cause: ports,
// counts, durations and request ids all hold a digit.
func Gist(message string) string {
	var words []string
	for word := range strings.FieldsSeq(message) {
		if !strings.ContainsFunc(word, unicode.IsDigit) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
