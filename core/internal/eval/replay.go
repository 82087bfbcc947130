package eval

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// An attempt is what came of one replay.
type attempt struct {
	report delivery.Report
	tally  scope.Tally
	// path is where its steps and calls are, within this run.
	path string
	err  error
}

// replay runs a recording's job, with today's config. model may be "".
func replay(ctx context.Context, flows command.Catalog, name, model string, r *scope.Replay) attempt {
	outer, recording := scope.From(ctx), r.Recording
	cmd := flows.Named(recording.Flow)
	if cmd == nil {
		return attempt{err: flow.Misuse(fmt.Errorf("run %s was %q, which cannot be replayed", recording.RunID, recording.Flow))}
	}
	var options scope.Options
	job, err := cmd.Restore(outer.Config, string(recording.Inputs), recording.Files)
	if err := errors.Join(err, json.Unmarshal(recording.Options, &options)); err != nil {
		return attempt{err: err}
	}
	options.Model, options.Timeout, options.WaitAtCap = model, outer.Options.Timeout, false
	ctx, run := scope.Within(ctx, name, options, r)
	a := attempt{path: scope.Path(ctx)}
	a.report, a.err = job.Run(scope.As(ctx, scope.Family{Name: cmd.Family, Prompts: cmd.Prompts}))
	if diverged := r.Diverged(); diverged != nil {
		a.err = diverged
	}
	_, notes, _ := run.Leftovers()
	a.report.Notes, a.tally = slices.Concat(a.report.Notes, notes), run.Count(func(*scope.Tally) {})
	return a
}

// find takes "last" for the newest run that can be replayed, since the newest of all is the one that asks.
func find(db *store.Store, flows command.Catalog, id string) (store.Run, error) {
	if strings.EqualFold(id, "last") {
		const recent = 200
		runs, err := db.Runs(recent, false)
		i := slices.IndexFunc(runs, func(run store.Run) bool { return run.Replayable() == nil && flows.Named(run.Flow) != nil })
		if err != nil {
			return store.Run{}, err
		} else if i < 0 {
			return store.Run{}, flow.Misuse(errors.New("no recent run has finished successfully"))
		}
		id = runs[i].ID
	}
	run, err := db.FindRun(id)
	if err != nil {
		return run, flow.Misuse(err)
	}
	return run, nil
}

// Finished returns a run that can be replayed: one of these flows, which a replay is not.
func Finished(db *store.Store, flows command.Catalog, id string) (store.Run, error) {
	run, err := find(db, flows, id)
	if err != nil {
		return run, err
	}
	if err = run.Replayable(); err == nil && flows.Named(run.Flow) == nil {
		err = fmt.Errorf("run %s was %q, which cannot be replayed", run.ID, run.Flow)
	}
	if err != nil {
		return run, flow.Misuse(err)
	}
	return run, nil
}

type replayJob struct {
	flows   command.Catalog
	ID      string    `arg:"ID,optional"`
	From    flow.File `flag:"from" local:"true" help:"replay this file, which runs export has written"`
	Prompts flow.Path `flag:"prompts" help:"call the model again, with the prompts in this folder"`
}

func (j *replayJob) Validate() error {
	if (j.ID == "") == (j.From.Name == "") {
		return errors.New("give a run's id, or --from FILE")
	}
	return checkPrompts(j.flows, string(j.Prompts))
}

func (j *replayJob) Policy() flow.Policy { return flow.Policy{NoSend: true, Timeout: 2 * time.Hour} }

func (j *replayJob) recording(ctx context.Context) (r store.Recording, err error) {
	if j.From.Name != "" {
		if err := json.Unmarshal(bytes.TrimPrefix(j.From.Data, []byte("\uFEFF")), &r); err != nil || r.Format != store.RecordingFormat {
			return r, flow.Misuse(fmt.Errorf("%s is not a recording that this aiflow's `runs export` has written", j.From.Name))
		}
		return r, nil
	}
	id, err := flow.Step(ctx, "find", j.ID, func(ctx context.Context) (string, error) {
		run, err := Finished(scope.From(ctx).Store, j.flows, j.ID)
		return run.ID, err
	})
	if err != nil {
		return r, err
	}
	run, err := Finished(scope.From(ctx).Store, j.flows, id)
	if err != nil {
		return r, err
	}
	return scope.From(ctx).Store.Recording(run)
}

func (j *replayJob) Run(ctx context.Context) (delivery.Report, error) {
	recording, err := j.recording(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	model := scope.From(ctx).Options.Model
	r := &scope.Replay{Recording: recording, Anew: model != "" || j.Prompts != "", Prompts: string(j.Prompts)}
	a := replay(ctx, j.flows, "replay", model, r)
	if a.err != nil && r.Exact() && r.Diverged() != nil {
		return delivery.Report{}, fmt.Errorf("%w; use --model to call a model again", a.err)
	} else if a.err != nil {
		return delivery.Report{}, a.err
	}
	how := "the result is the same"
	if r.Anew {
		how = "its model was called again"
	} else if !sameJSON(a.report.Result, recording.Result) {
		how = "the result differs, though every step came from the recording"
	}
	a.report.Notes = append(a.report.Notes, fmt.Sprintf("a replay of run %s: %s, and nothing was delivered or changed", recording.RunID, how))
	return a.report, nil
}

func sameJSON(result any, recorded json.RawMessage) bool {
	var now, then any
	encoded, err := json.Marshal(result)
	return errors.Join(err, json.Unmarshal(encoded, &now), json.Unmarshal(recorded, &then)) == nil && reflect.DeepEqual(now, then)
}
