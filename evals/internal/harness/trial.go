package harness

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/app"
	"aiflow/core/flow"
)

const exitUsage = 2

var errCapSpent = errors.New("not run: the cap is spent")

// A setupError says nothing of the model's skill, and would stop every case.
type setupError struct{ error }

// Setup marks an error as one that says nothing of the model: the gate then cannot run.
func Setup(err error) error { return setupError{err} }

// A Command is one run of aiflow.
type Command struct {
	Args []string
	// Env goes after the gate's own, and each section of the YAML in Config replaces the user's.
	Env    []string
	Config string
	// State names a store that the trial's commands share. With none, the command has its own.
	State string
	// Judge keeps the model and the prompts under test from this command.
	Judge bool
	// NoModel allows no tokens. Such a command is not recorded, and a replay runs it too.
	NoModel bool
}

// An Outcome is what aiflow prints with --json.
type Outcome struct {
	RunID  string          `json:"run_id"`
	Status string          `json:"status"`
	Error  string          `json:"error"`
	Notes  []string        `json:"notes"`
	Checks []string        `json:"checks"`
	Result json.RawMessage `json:"result"`
	Usage  usage           `json:"usage"`
	// Question is what a waiting run asks.
	Question string `json:"question,omitempty"`
	// Folder holds the run's files, until the trial ends.
	Folder string `json:"-"`
	code   int
}

// Done returns why the run has no result, if it has none.
func (o Outcome) Done() error {
	if o.Status == "done" {
		return nil
	}
	return errors.New(cmp.Or(o.Error, strings.TrimSuffix("the run ended as "+o.Status+": "+o.Question, ": ")))
}

// Decode reads the result of a run that is Done into v. what names the result in an error.
func (o Outcome) Decode(what string, v any) error {
	if err := o.Done(); err != nil {
		return err
	}
	if err := json.Unmarshal(o.Result, v); err != nil {
		return fmt.Errorf("read %s: %w", what, err)
	}
	return nil
}

// lackedModel looks in the notes too: a flow may carry on without a model.
func (o Outcome) lackedModel() bool {
	return strings.Contains(o.Error+strings.Join(o.Notes, "\n"), agent.ErrNoModel.Error())
}

type runner struct {
	options
	flows  []flow.Flow
	env    []string
	budget *budget
}

// A Trial is one attempt at one case. It is not for concurrent use.
type Trial struct {
	// Dir is an empty folder for the case's inputs. The model may see its path.
	Dir string

	runner    runner
	root      string
	recording string
	commands  int
	// replacesOlder says that the case's older recordings are yet to be removed.
	replacesOlder bool
}

// attempt runs and grades one case, in a folder that it then removes.
func (r runner) attempt(ctx context.Context, c namedCase, round int) (Score, error) {
	root, err := os.MkdirTemp("", "aiflow-")
	if err != nil {
		return Score{}, Setup(err)
	}
	defer remove(root)
	t := &Trial{
		Dir: filepath.Join(root, "project"), runner: r, root: root,
		recording: filepath.Join(c.name, fmt.Sprintf("%s-%d", c.hash, round)), replacesOlder: round == 1,
	}
	if err := os.Mkdir(t.Dir, 0o700); err != nil {
		return Score{}, Setup(err)
	}
	return c.Try(ctx, t)
}

// remove also takes folders that are read-only, as those of Go's module cache are.
func remove(dir string) {
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // what stays is in the temporary folder
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}

// Run returns an error if the command could not be run. One that failed is an Outcome that is not Done.
func (t *Trial) Run(ctx context.Context, c Command) (out Outcome, err error) {
	t.commands++
	env, err := t.environment(c)
	switch {
	case err != nil:
		return out, Setup(err)
	case c.NoModel:
		out, err = t.invoke(ctx, env, append(slices.Clip(c.Args), "--token-budget=0"))
	case t.runner.replay != "":
		return t.replay(ctx, env)
	default:
		if out, err = t.ask(ctx, env, c); err == nil && out.lackedModel() {
			return out, Setup(agent.ErrNoModel)
		}
	}
	switch {
	case err != nil:
	case out.code == exitUsage:
		err = Setup(errors.New(out.Error))
	case t.runner.record != "" && !c.NoModel:
		err = t.record(ctx, env, out)
	}
	return out, err
}

// ask runs aiflow with what is left of the budget.
func (t *Trial) ask(ctx context.Context, env []string, c Command) (Outcome, error) {
	budget := t.runner.budget
	limit, ok := budget.flag()
	if !ok {
		return Outcome{}, errCapSpent
	}
	args := append(slices.Clip(c.Args), limit)
	if t.runner.model != "" && !c.Judge {
		args = append(args, "--model="+t.runner.model)
	}
	return t.invoke(ctx, env, args)
}

// invoke charges what the run has spent.
func (t *Trial) invoke(ctx context.Context, env, args []string) (Outcome, error) {
	var stdout bytes.Buffer
	out := Outcome{code: app.Run(ctx, app.Options{Flows: t.runner.flows, Args: append(args, "--no-send", "--json"), Env: env, Stdout: &stdout})}
	if err := json.Unmarshal(stdout.Bytes(), &out); err != nil {
		// What this run spent is unknown, so the cap would not hold for the next.
		return Outcome{}, Setup(fmt.Errorf("aiflow exited with %d and no readable result: %w", out.code, err))
	}
	out.Folder = filepath.Join(lookUp(env, stateVariable), "runs", out.RunID)
	t.runner.budget.spend(out.Usage)
	return out, nil
}
