package harness

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/app"
	"aiflow/core/flow"
)

const (
	exitUsage = 2
	// noPrice is how aiflow refuses a cap in dollars that it could not enforce.
	noPrice = "--max-cost needs a price"
)

var errCapSpent = errors.New("not run: the cap is spent")

// A setupError says nothing of the model's skill, and would stop every case.
type setupError struct{ error }

// An outcome is what aiflow prints with --json, and its exit code.
type outcome struct {
	Status string          `json:"status"`
	Error  string          `json:"error"`
	Notes  []string        `json:"notes"`
	Result json.RawMessage `json:"result"`
	Usage  usage           `json:"usage"`
	code   int
}

// lackedModel looks in the notes too: a flow may carry on without a model.
func (o outcome) lackedModel() bool {
	return strings.Contains(o.Error+strings.Join(o.Notes, "\n"), agent.ErrNoModel.Error())
}

type runner struct {
	flows  []flow.Flow
	env    []string
	model  string
	budget *budget
}

// attempt runs and grades one case, in a folder that it then removes.
func (r runner) attempt(ctx context.Context, c Case) (Score, error) {
	// The model may see this path, so it does not name the case.
	dir, err := os.MkdirTemp("", "aiflow-")
	if err != nil {
		return Score{}, setupError{err}
	}
	defer os.RemoveAll(dir)
	inputs, state := filepath.Join(dir, "project"), filepath.Join(dir, "state")
	if err := os.Mkdir(inputs, 0o700); err != nil {
		return Score{}, setupError{err}
	}
	args, err := c.Prepare(ctx, inputs)
	if err != nil {
		return Score{}, err
	}

	out, err := r.invoke(ctx, args, state)
	if out.code == exitUsage && strings.Contains(out.Error, noPrice) {
		r.budget.unpriced = true
		out, err = r.invoke(ctx, args, state)
	}
	switch {
	case err != nil:
		return Score{}, err
	case out.lackedModel():
		return Score{}, setupError{agent.ErrNoModel}
	case out.code == exitUsage:
		return Score{}, setupError{errors.New(out.Error)}
	case out.Status != "done":
		return Score{}, errors.New(cmp.Or(out.Error, "the run ended as "+out.Status))
	}
	score, err := c.Grade(out.Result)
	if err != nil && len(out.Notes) > 0 {
		err = fmt.Errorf("%w: %s", err, strings.Join(out.Notes, " "))
	}
	return score, err
}

// invoke runs aiflow with what is left of the budget, and charges what it spent.
func (r runner) invoke(ctx context.Context, args []string, state string) (outcome, error) {
	limit, ok := r.budget.flag()
	if !ok {
		return outcome{}, errCapSpent
	}
	args = slices.Concat(args, []string{"--no-send", "--json", limit})
	if r.model != "" {
		args = append(args, "--model="+r.model)
	}
	var stdout bytes.Buffer
	out := outcome{code: app.Run(ctx, app.Options{
		Flows:  r.flows,
		Args:   args,
		Env:    slices.Concat(r.env, []string{"AIFLOW_STATE_DIR=" + state}),
		Stdout: &stdout,
	})}
	if err := json.Unmarshal(stdout.Bytes(), &out); err != nil {
		// What this run spent is unknown, so the cap would not hold for the next.
		return outcome{}, setupError{fmt.Errorf("aiflow exited with %d and no readable result: %w", out.code, err)}
	}
	r.budget.spend(out.Usage)
	return out, nil
}
