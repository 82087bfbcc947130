package outbox

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"aiflow/core/delivery"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

// A failure that goes on is brought up again this often.
const remindEvery = 7 * 24 * time.Hour

// An Ending is how a try at a run ended, beyond what its row says.
type Ending struct {
	// Report is the result, or what a waiting run shows with its question.
	Report     delivery.Report
	QuestionID string
	// RetryIn, unless zero, is when a failed run is tried again.
	RetryIn time.Duration
}

// Announce queues the message that a run's new status calls for, if any.
func (o Outbox) Announce(tx *store.Tx, run store.Run, end Ending) error {
	letter := Letter{To: run.Chat, RunID: run.ID, Priority: priority(run), Report: end.Report, Footer: history.Footer(run)}
	switch {
	case run.Status == store.Waiting:
		letter.AskFor(end.QuestionID)
		return o.Post(tx, letter)
	case run.Status == store.Cancelled && run.Origin != store.FromShell:
		letter.Report = delivery.Report{Title: run.Flow + " was cancelled", Buttons: []delivery.Button{BuiltIn("Resume", "retry", run.ID)}}
		return o.Post(tx, letter)
	case run.Status == store.Failed:
		return o.announceFailure(tx, run, letter, end.RetryIn)
	case run.Status == store.Done:
		return o.announceResult(tx, run, letter)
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

func (o Outbox) announceResult(tx *store.Tx, run store.Run, letter Letter) error {
	recovered, err := tx.Resolve(AlertSubject(run))
	switch {
	case err != nil:
		return err
	case recovered && !run.Missed:
		letter.Report.Notes = append(letter.Report.Notes, fmt.Sprintf("schedule %s works again", AlertSubject(run)))
	case letter.Report.Quiet && !history.Options(run).Awaited && (history.Options(run).Scheduled || run.Origin == store.FromButton && run.Instant):
		return nil
	}
	if to := history.Options(run).To; to != "" && !letter.To.IsZero() {
		if run.Origin == store.FromChat || run.Origin == store.FromButton {
			receipt := letter
			receipt.Report = delivery.Report{Title: run.Flow + " is done, and its result is on its way to " + to}
			err = o.Post(tx, receipt)
		}
		letter.To = channel.Destination(to)
	}
	return cmp.Or(err, o.Post(tx, letter))
}

func (o Outbox) announceFailure(tx *store.Tx, run store.Run, letter Letter, retryIn time.Duration) error {
	letter.Report.Title = run.Flow + " failed"
	letter.Report.Markdown = delivery.Escape(run.Error)
	if !run.Instant {
		letter.Report.Buttons = []delivery.Button{BuiltIn("Retry", "retry", run.ID), BuiltIn("Start again", "restart", run.ID)}
	}
	if AlertSubject(run) == "" {
		return o.Post(tx, letter)
	}
	if retryIn > 0 {
		letter.Report.Notes = append(letter.Report.Notes, fmt.Sprintf("trying again in %d minutes, and then less often", int(retryIn.Minutes())))
	}
	return o.alert(tx, AlertSubject(run), "schedule "+AlertSubject(run), run.Error, letter)
}

// HeldUp tells the owner why a schedule starts no run.
func (o Outbox) HeldUp(tx *store.Tx, job store.Schedule, cause string) error {
	return o.alert(tx, job.Name, "schedule "+job.Name, cause, Letter{To: cmp.Or(job.Chat, o.Reachable(o.Owner)), Report: delivery.Report{
		Title: "Schedule " + job.Name + " is held up", Markdown: delivery.Escape(cause),
	}})
}

// Tell sends the owner a report that belongs to no run.
func (o Outbox) Tell(tx *store.Tx, report delivery.Report) error {
	return o.Post(tx, Letter{To: o.Reachable(o.Owner), Priority: store.SchedulePriority, Report: report})
}

// WatcherState tells the owner why a watcher fails or, with no cause, that it works again.
func (o Outbox) WatcherState(tx *store.Tx, name, title, cause string) error {
	if cause != "" {
		return o.alert(tx, name, "it", cause, Letter{To: o.Reachable(o.Owner), Report: delivery.Report{Title: title + " fails", Markdown: delivery.Escape(cause)}})
	}
	_, err := tx.Resolve(name)
	return cmp.Or(err, o.Tell(tx, delivery.Report{Title: title + " works again"}))
}

// alert posts the letter, unless the owner was told of the same cause lately and nothing has succeeded since.
func (o Outbox) alert(tx *store.Tx, subject, label, cause string, letter Letter) error {
	alert := store.Alert{Subject: subject, Cause: Gist(cause), Detail: cause, At: store.Now()}
	if due, err := tx.Raise(alert, store.At(time.Now().Add(-remindEvery))); !due {
		return err
	}
	letter.Report.Notes = append(letter.Report.Notes,
		fmt.Sprintf("while %s keeps failing like this, you get one reminder a week", label))
	letter.Priority = store.SchedulePriority
	return o.Post(tx, letter)
}

// AlertSubject names the schedule that a run belongs to, if any. A timer's runs
// belong together by their command.
func AlertSubject(run store.Run) string {
	if history.Options(run).Awaited {
		return ""
	} else if run.Schedule == "" && history.Options(run).Scheduled {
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
