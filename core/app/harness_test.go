package app_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest/apptest"
	"aiflow/core/internal/store/pgtest"
)

// A rig is one installation, with a flow named "try" whose work the test supplies.
type rig struct {
	*apptest.Rig
	// postgres is the database's address, unless it is SQLite.
	postgres string
}

type tryJob struct {
	do     work
	Text   string          `arg:"TEXT,optional"`
	Count  int             `flag:"count" config:"count" env:"TRY_COUNT" help:"how many"`
	From   []flow.Location `flag:"from" config:"from"`
	Script string          `flag:"script" local:"true"`
	Lock   string          `flag:"lock"`
}

type work func(context.Context, *tryJob) (delivery.Report, error)

func (j *tryJob) Run(ctx context.Context) (delivery.Report, error) { return j.do(ctx, j) }
func (j *tryJob) Policy() flow.Policy                              { return flow.Policy{Lock: j.Lock} }

func echo(_ context.Context, j *tryJob) (delivery.Report, error) {
	return delivery.Report{Markdown: delivery.Escape("echo: " + j.Text), Result: j}, nil
}

func newRig(t *testing.T, do work) *rig {
	t.Parallel()
	return &rig{Rig: apptest.New(t, flow.Flow{
		Name: "try", Help: "Try something", New: func() flow.Job { return &tryJob{do: do, Count: 1} },
		Prompts: fstest.MapFS{
			"prompts/scout.md":  {Data: []byte("You are the scout.")},
			"prompts/writer.md": {Data: []byte("You are the writer.")},
		},
		Commands: []flow.Flow{{Name: "try echo", Help: "Echo", Role: flow.Instant, New: func() flow.Job { return &tryJob{do: echo} }}},
	})}
}

func (r *rig) onPostgres() *rig {
	r.postgres = pgtest.New(r.T)
	r.Set("AIFLOW_DATABASE_URL=" + r.postgres)
	return r
}

func (r *rig) withBot() *rig {
	r.WithBot()
	return r
}

type summary struct {
	RunID               string `json:"run_id"`
	Flow, Status, Error string
	Question            string
	Notes               []string
	Result              json.RawMessage
	Usage               struct {
		Calls     int
		Input     int      `json:"input_tokens"`
		Output    int      `json:"output_tokens"`
		Cached    int      `json:"cached_tokens"`
		Cost      *float64 `json:"cost_usd"`
		Estimated bool
	}
}

func (r *rig) json(code int, args ...string) (s summary) {
	r.Helper()
	r.JSON(&s, code, args...)
	return s
}

func (r *rig) runs() []summary {
	r.Helper()
	return apptest.Decode[[]summary](r, r.Run(0, "runs", "list", "--json").Stdout)
}

// sent counts the bot's messages that hold a text.
func (r *rig) sent(text string) (n int) {
	for _, m := range r.Bot.Sent() {
		if strings.Contains(m.Text, text) {
			n++
		}
	}
	return n
}

// sql changes the database as the passing of time or a crash would have.
func (r *rig) sql(statement string, args ...any) {
	r.Helper()
	if r.postgres == "" {
		r.SQL(statement, args...)
		return
	}
	pgtest.Exec(r.T, r.postgres, statement, args...)
}
