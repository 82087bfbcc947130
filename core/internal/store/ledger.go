package store

import (
	"cmp"
	"fmt"
)

// A Call is one request to a model. Until it has Ended, its Usage is the worst
// case that was reserved for it.
type Call struct {
	ID          int64
	RunID, Flow string
	Step        StepKey
	Agent       string
	Model       string
	// Day is the date in the owner's zone whose caps the call counts against.
	Day            string
	Scheduled      bool
	Owner          string
	Usage          Usage
	Error          string
	Started, Ended Instant
}

// The Error of a call that was stopped, and did not fail.
const (
	CallCancelled   = "cancelled"
	CallShutDown    = "aiflow is shutting down"
	CallInterrupted = "interrupted"
)

const selectCalls = `SELECT id, run_id, flow, path, hash, occurrence, agent, model, day, scheduled, owner, error,
	started_at, ended_at, 1, input_tokens, output_tokens, cached_tokens, cost, unpriced, estimated, free_tokens, guessed FROM calls `

func (c *Call) columns() []any {
	return append([]any{
		&c.ID, &c.RunID, &c.Flow, &c.Step.Path, &c.Step.Hash, &c.Step.Occurrence, &c.Agent, &c.Model, &c.Day,
		&c.Scheduled, &c.Owner, &c.Error, &c.Started, &c.Ended,
	}, c.Usage.columns()...)
}

// Calls returns a run's requests in the order in which they were sent.
func (r Reader) Calls(run string) ([]Call, error) {
	return all(r, (*Call).columns, selectCalls+`WHERE run_id = $1 ORDER BY id`, run)
}

// Reserve stores a call that is about to be sent, and returns its id.
func (t *Tx) Reserve(c Call) (int64, error) {
	return one(t.Reader, whole[int64], `INSERT INTO calls (run_id, flow, path, hash, occurrence, agent, model, day,
			scheduled, owner, input_tokens, output_tokens, cost, unpriced, started_at, free_tokens, guessed)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17) RETURNING id`,
		c.RunID, c.Flow, c.Step.Path, c.Step.Hash, c.Step.Occurrence, c.Agent, c.Model, c.Day,
		c.Scheduled, c.Owner, c.Usage.Input, c.Usage.Output, c.Usage.Cost, c.Usage.Unpriced, c.Started, c.Usage.Free, c.Usage.Guessed)
}

// Settle replaces a reservation by c.Usage, and adds that to the run's and the
// day's totals. Settling a call again changes nothing.
func (t *Tx) Settle(c Call, overrun bool) error {
	u := c.Usage
	open, err := t.changes(`UPDATE calls SET input_tokens = $2, output_tokens = $3, cached_tokens = $4, cost = $5,
			unpriced = $6, estimated = $7, error = $8, ended_at = $9, free_tokens = $10, guessed = $11
		WHERE id = $1 AND ended_at = 0`, c.ID, u.Input, u.Output, u.Cached, u.Cost, u.Unpriced, u.Estimated, c.Error, Now(), u.Free, u.Guessed)
	if err != nil || !open {
		return err
	}
	return cmp.Or(
		t.exec(`UPDATE runs SET calls = calls + 1, input_tokens = input_tokens + $2, output_tokens = output_tokens + $3,
				cached_tokens = cached_tokens + $4, cost = cost + $5, unpriced = unpriced + $6,
				estimated = estimated + $7, overrun = overrun OR $8, free_tokens = free_tokens + $9, guessed = guessed + $10
			WHERE id = $1`, c.RunID, u.Input, u.Output, u.Cached, u.Cost, u.Unpriced, u.Estimated, overrun, u.Free, u.Guessed),
		t.exec(`INSERT INTO spend (day, scheduled, tokens, cost, free_tokens) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (day, scheduled) DO UPDATE SET tokens = spend.tokens + $3, cost = spend.cost + $4, free_tokens = spend.free_tokens + $5`,
			c.Day, c.Scheduled, u.Tokens(), u.Cost, u.Free),
		t.Audit(c.RunID, "agent "+c.Step.Path, "spent", fmt.Sprintf("%s: %d tokens, %s", c.Model, u.Tokens(), u.Price())),
	)
}

// SettleOrphans charges in full each reservation that nobody will settle: the
// request may have been sent and billed. Those are the ones whose owner died,
// and those of the named run, which is not running.
func (s *Store) SettleOrphans(run string) error {
	open, err := all(s.Reader, (*Call).columns, selectCalls+`WHERE ended_at = 0`)
	if err != nil {
		return err
	}
	for _, call := range open {
		if call.RunID != run && s.Alive(call.Owner) {
			continue
		}
		call.Usage.Estimated, call.Error = 1, CallInterrupted
		if err := s.Write(func(tx *Tx) error { return tx.Settle(call, false) }); err != nil {
			return err
		}
	}
	return nil
}

// Spend is what counts against each cap.
type Spend struct{ Run, Day, DayScheduled, Month Amount }

// A Standing is what has been spent, and what is reserved on top of it.
type Standing struct {
	Settled, Reserved Spend
	// Overrun says that a server has ignored a cap in this run.
	Overrun bool
}

// Standing sums the ledger for a run, a day (2006-01-02) and that day's month.
func (r Reader) Standing(run, day string) (Standing, error) {
	type entry struct {
		Amount
		open, scheduled, overrun bool
		run, day                 string
	}
	month := day[:len("2006-01")]
	entries, err := all(r, func(e *entry) []any {
		return []any{&e.Tokens, &e.Free, &e.Cost, &e.open, &e.scheduled, &e.overrun, &e.run, &e.day}
	}, `SELECT input_tokens + output_tokens, free_tokens, cost, FALSE, FALSE, overrun, id, '' FROM runs WHERE id = $1
		UNION ALL SELECT tokens, free_tokens, cost, FALSE, scheduled, FALSE, '-', day FROM spend WHERE day > $2 AND day < $3
		UNION ALL SELECT input_tokens + output_tokens, free_tokens, cost, TRUE, scheduled, FALSE, run_id, day FROM calls WHERE ended_at = 0`,
		run, month+"-00", month+"-32")

	var standing Standing
	for _, e := range entries {
		standing.Overrun = standing.Overrun || e.overrun
		spend := &standing.Settled
		if e.open {
			spend = &standing.Reserved
		}
		if e.run == run {
			spend.Run = spend.Run.Plus(e.Amount)
		}
		if e.day > month+"-00" && e.day < month+"-32" {
			spend.Month = spend.Month.Plus(e.Amount)
		}
		if e.day == day {
			spend.Day = spend.Day.Plus(e.Amount)
		}
		if e.day == day && e.scheduled {
			spend.DayScheduled = spend.DayScheduled.Plus(e.Amount)
		}
	}
	return standing, err
}

// SpentBelow sums a run's calls at a path and below it.
func (r Reader) SpentBelow(run, path string) (settled, reserved Amount, err error) {
	calls, err := all(r, (*Call).columns, selectCalls+`WHERE run_id = $1 AND (path = $2 OR path >= $3 AND path < $4)`, run, path, path+"/", path+"0")
	for _, call := range calls {
		if call.Ended == 0 {
			reserved = reserved.Plus(call.Usage.Amount())
		} else {
			settled = settled.Plus(call.Usage.Amount())
		}
	}
	return settled, reserved, err
}

// A Grouping is a column by which costs are summed.
type Grouping string

// The groupings of Costs.
const (
	ByDay   Grouping = "day"
	ByFlow  Grouping = "flow"
	ByAgent Grouping = "agent"
	ByModel Grouping = "model"
)

// A Cost is the usage of one group of calls.
type Cost struct {
	Name string
	Usage
}

// Costs sums the settled calls from a day on.
func (r Reader) Costs(by Grouping, firstDay string) ([]Cost, error) {
	return all(r, func(c *Cost) []any { return append([]any{&c.Name}, c.columns()...) },
		`SELECT `+string(by)+`, count(*), sum(input_tokens), sum(output_tokens), sum(cached_tokens), sum(cost),
			sum(unpriced), sum(estimated), sum(free_tokens), sum(guessed)
		FROM calls WHERE day >= $1 AND ended_at > 0 GROUP BY 1 ORDER BY 1`, firstDay)
}
