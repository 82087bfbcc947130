package store

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"aiflow/core/internal/channel"
)

// A Status is where a run stands.
type Status string

// A run is queued, running or waiting until it ends as one of the others.
const (
	Queued    Status = "queued"
	Running   Status = "running"
	Waiting   Status = "waiting"
	Done      Status = "done"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// Ended says whether nothing more happens to the run unless the owner asks.
func (s Status) Ended() bool { return s == Done || s == Failed || s == Cancelled }

// Active says whether the run is at work, or only needs its turn.
func (s Status) Active() bool { return s == Queued || s == Running }

// An Origin is what started a run.
type Origin string

// The origins of runs.
const (
	FromShell    Origin = "shell"
	FromChat     Origin = "chat"
	FromButton   Origin = "button"
	FromSchedule Origin = "schedule"
	FromHTTP     Origin = "http"
)

// A Run is one row of the history.
type Run struct {
	ID   string
	Flow string
	// Command is the command line, for people to read.
	Command string
	// Inputs and Options are JSON: the flow's own arguments, and the ones that
	// every flow takes.
	Inputs, Options string
	// Files are the contents of file arguments. Only AddRun looks at them.
	Files    map[string][]byte
	Instant  bool
	Lock     string
	Origin   Origin
	Actor    string
	Schedule string
	// Chat gets the run's messages.
	Chat channel.Address

	Status        Status
	StatusMessage string
	Owner         string
	// Epoch grows whenever the run is taken from an owner or queued anew, and
	// EpochMS is the work that was done on it since, before its latest snooze.
	Epoch, EpochMS int64
	// Deaths counts the owners that died since the run last finished a step.
	Deaths      int
	Retries     int
	NotBefore   Instant
	CancelledBy string
	Created     Instant
	Ended       Instant
	// ElapsedMS leaves out the time spent queued or waiting.
	ElapsedMS int64

	Usage  Usage
	Pruned bool
	// Missed says that the run's result did not pass its gate.
	Missed bool
	Error  string
	// Misuse says that Error is the owner's mistake. It is not stored.
	Misuse bool
	// Report and Result are JSON, or empty.
	Report, Result string
}

const selectRuns = `SELECT id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule,
	channel, chat_id, thread_id, reply_to, status, status_message, owner, epoch, epoch_ms, deaths, retries, not_before,
	cancelled_by, created_at, ended_at, elapsed_ms, pruned, missed, error, report, result, ` + usageColumns + ` FROM runs `

const usageColumns = `calls, input_tokens, output_tokens, cached_tokens, cost, unpriced, estimated, free_tokens, guessed`

func (r *Run) columns() []any {
	return append([]any{
		&r.ID, &r.Flow, &r.Command, &r.Inputs, &r.Options, &r.Instant, &r.Lock, &r.Origin, &r.Actor, &r.Schedule,
		&r.Chat.Channel, &r.Chat.ID, &r.Chat.Thread, &r.Chat.ReplyTo, &r.Status, &r.StatusMessage, &r.Owner, &r.Epoch, &r.EpochMS,
		&r.Deaths, &r.Retries, &r.NotBefore, &r.CancelledBy, &r.Created, &r.Ended, &r.ElapsedMS, &r.Pruned, &r.Missed, &r.Error, &r.Report, &r.Result,
	}, r.Usage.columns()...)
}

// NewID returns a random id that is short enough to type on a phone.
func NewID() string { return strings.ToLower(rand.Text()[:10]) }

// AddRun stores a new run.
func (t *Tx) AddRun(r Run) error {
	err := t.exec(`INSERT INTO runs (id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule,
			chat_id, thread_id, reply_to, status, owner, created_at, channel)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)`,
		r.ID, r.Flow, r.Command, r.Inputs, r.Options, r.Instant, r.Lock, r.Origin, r.Actor, r.Schedule,
		r.Chat.ID, r.Chat.Thread, r.Chat.ReplyTo, r.Status, r.Owner, r.Created, r.Chat.Channel)
	for name, data := range r.Files {
		err = cmp.Or(err, t.exec(`INSERT INTO run_files (run_id, name, data) VALUES ($1, $2, $3)`, r.ID, name, data))
	}
	// The first line only: the log is for ever, and the rest may be pasted code.
	line, _, _ := strings.Cut(r.Command, "\n")
	return cmp.Or(err, t.Audit(r.ID, r.Actor, "started", line), t.addJob(r))
}

// Files returns the contents of a run's file arguments.
func (r Reader) Files(run string) (map[string][]byte, error) {
	type file struct {
		name string
		data []byte
	}
	rows, err := all(r, func(f *file) []any { return []any{&f.name, &f.data} }, `SELECT name, data FROM run_files WHERE run_id = $1`, run)
	files := map[string][]byte{}
	for _, f := range rows {
		files[f.name] = f.data
	}
	return files, err
}

// UpdateRun writes what changes over a run's life, but for its usage, which
// only the ledger writes. Read the run in the same transaction first.
func (t *Tx) UpdateRun(r Run) error {
	err := t.exec(`UPDATE runs SET options = $2, chat_id = $3, thread_id = $4, reply_to = $5, status = $6,
			status_message = $7, owner = $8, deaths = $9, retries = $10, not_before = $11, cancelled_by = $12,
			ended_at = $13, elapsed_ms = $14, error = $15, report = $16, result = $17, epoch = $18, epoch_ms = $19, missed = $20, channel = $21
		WHERE id = $1`,
		r.ID, r.Options, r.Chat.ID, r.Chat.Thread, r.Chat.ReplyTo, r.Status,
		r.StatusMessage, r.Owner, r.Deaths, r.Retries, r.NotBefore, r.CancelledBy,
		r.Ended, r.ElapsedMS, r.Error, r.Report, r.Result, r.Epoch, r.EpochMS, r.Missed, r.Chat.Channel)
	if err != nil || r.Status.Active() {
		return err
	}
	return t.dropJob(r.ID)
}

// SetStatusMessage remembers the chat message that shows a run's progress.
func (t *Tx) SetStatusMessage(id, message string) error {
	return t.exec(`UPDATE runs SET status_message = $2 WHERE id = $1`, id, message)
}

// Run returns the run with exactly this id.
func (r Reader) Run(id string) (Run, error) {
	return one(r, (*Run).columns, selectRuns+`WHERE id = $1`, id)
}

// FindRun returns the one run whose id starts with what the owner typed, or
// the newest for "last".
func (r Reader) FindRun(typed string) (Run, error) {
	var runs []Run
	var err error
	if typed = strings.ToLower(typed); typed == "last" {
		runs, err = r.Runs(1, false)
	} else {
		runs, err = all(r, (*Run).columns, selectRuns+`WHERE id >= $1 AND id < $2 LIMIT 2`, typed, typed+"~")
	}
	switch {
	case err != nil:
		return Run{}, err
	case len(runs) == 0:
		return Run{}, fmt.Errorf("run %q: %w", typed, ErrNotFound)
	case len(runs) > 1:
		return Run{}, fmt.Errorf("run %q: %w: several ids start like that, so type more of it", typed, ErrNotFound)
	}
	return runs[0], nil
}

// Runs returns the newest runs, newest first.
func (r Reader) Runs(limit int, instantToo bool) ([]Run, error) {
	if instantToo {
		return all(r, (*Run).columns, selectRuns+`ORDER BY seq DESC LIMIT $1`, limit)
	}
	return all(r, (*Run).columns, selectRuns+`WHERE instant = FALSE ORDER BY seq DESC LIMIT $1`, limit)
}

// Unfinished returns the runs that have not ended, oldest first.
func (r Reader) Unfinished() ([]Run, error) {
	return all(r, (*Run).columns, selectRuns+`WHERE ended_at = 0 ORDER BY seq`)
}

// queueClass orders runs ahead of their age. One that has begun keeps its place at its
// lock, since another would change the state that its journal was made from. Next are
// schedules, which nobody's backlog may delay.
const queueClass = `CASE WHEN status = 'running' OR lock_name <> '' AND elapsed_ms > 0 THEN 0 WHEN schedule <> '' THEN 1 ELSE 2 END`

// Queue returns the active runs, in the order in which they get a slot.
func (r Reader) Queue() ([]Run, error) {
	return all(r, (*Run).columns, selectRuns+`WHERE ended_at = 0 AND status <> 'waiting' ORDER BY `+queueClass+`, seq`)
}

// ScheduledRuns returns a schedule's newest runs, newest first.
func (r Reader) ScheduledRuns(schedule string, limit int) ([]Run, error) {
	return all(r, (*Run).columns, selectRuns+`WHERE schedule = $1 AND schedule <> '' ORDER BY seq DESC LIMIT $2`, schedule, limit)
}

// DoneRuns returns a flow's latest runs that have a result, newest first.
func (r Reader) DoneRuns(flow string, limit int) ([]Run, error) {
	return all(r, (*Run).columns, selectRuns+`WHERE flow = $1 AND status = 'done' ORDER BY seq DESC LIMIT $2`, flow, limit)
}

// UnfinishedOf returns a schedule's run that has not ended, or ErrNotFound.
func (r Reader) UnfinishedOf(schedule string) (Run, error) {
	return one(r, (*Run).columns, selectRuns+`WHERE ended_at = 0 AND schedule = $1 AND schedule <> ''`, schedule)
}

// lockState is the name under which the state says who last took each lock for a flow that it called.
const lockState = "/locks"

// HoldLock makes a run a rival of those with this lock, until its owner stops working on it.
func (t *Tx) HoldLock(run Run, lock string) error {
	return t.SetState(lockState, []Entry{{Key: lock, Value: run.Owner + " " + run.ID, Expires: At(time.Now().AddDate(0, 1, 0))}})
}

// Rivals returns the active runs that may not work at the same time as this one:
// those with its lock. With queuedToo it counts those ahead of it in the Queue as well as those at
// work, and also its chat's instant runs: all of them for an instant run, and else those of its actor.
func (r Reader) Rivals(run Run, queuedToo bool) ([]Run, error) {
	if run.Lock == "" && !queuedToo {
		return nil, nil
	}
	return all(r, (*Run).columns, selectRuns+`WHERE ended_at = 0 AND id <> $1
		AND (lock_name = $2 AND lock_name <> '' OR owner || ' ' || id IN (SELECT value FROM state WHERE flow = '`+lockState+`' AND key = $2)
			OR $3 AND instant AND ($6 OR actor = $8) AND channel = $7 AND chat_id = $4)
		AND (status = 'running' OR $3 AND status = 'queued' AND not_before <= $5
			AND (`+queueClass+`, seq) < (SELECT `+queueClass+`, seq FROM runs WHERE id = $1))
		ORDER BY seq LIMIT 2`, run.ID, run.Lock, queuedToo, run.Chat.ID, Now(), run.Instant, run.Chat.Channel, run.Actor)
}
