package eval

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// A kept run is a case.
type kept struct {
	RunID   string `json:"run_id"`
	Command string `json:"command"`
	// Labels say of the run's items, by their ids, whether the owner wanted them.
	Labels map[string]bool `json:"labels"`
	// Standing counts the run's items that the owner has not turned down.
	Standing int `json:"standing"`
}

// describe reads the labels as they are now, so a vote counts whenever it is given.
func describe(db *store.Store, flows command.Catalog, run store.Run) (kept, error) {
	k := kept{RunID: run.ID, Command: run.Command, Labels: map[string]bool{}}
	cmd := flows.Named(run.Flow)
	if cmd == nil {
		return k, nil
	}
	labels, err := db.State(cmd.Family, store.LabelPrefix)
	items := history.Report(run).Items
	for _, label := range labels {
		if id := strings.TrimPrefix(label.Key, store.LabelPrefix); shows(items, id) {
			k.Labels[id] = label.Value == "true"
		}
	}
	for _, item := range items {
		if wanted, labelled := k.Labels[item.ID]; item.ID != "" && (wanted || !labelled) {
			k.Standing++
		}
	}
	return k, err
}

func shows(items []delivery.Item, id string) bool {
	return slices.ContainsFunc(items, func(item delivery.Item) bool { return item.ID == id })
}

func (k kept) item() delivery.Item {
	return delivery.Item{Title: history.Clip(k.Command, 100), Source: "run " + k.RunID + " · " + english.Plural(len(k.Labels), "label", "")}
}

func allCases(ctx context.Context, flows command.Catalog) ([]kept, error) {
	db := scope.From(ctx).Store
	runs, err := db.Cases()
	cases := []kept{}
	for _, run := range runs {
		k, labelErr := describe(db, flows, run)
		cases, err = append(cases, k), cmp.Or(err, labelErr)
	}
	return cases, err
}

type addJob struct {
	flows command.Catalog
	ID    string `arg:"RUN"`
}

func (j *addJob) Run(ctx context.Context) (delivery.Report, error) {
	db := scope.From(ctx).Store
	run, err := Finished(db, j.flows, j.ID)
	if err != nil {
		return delivery.Report{}, err
	}
	k, err := describe(db, j.flows, run)
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: "Kept as a case", Items: []delivery.Item{k.item()}, Result: k}
	return r, db.Write(func(tx *store.Tx) error { return tx.AddCase(run.ID) })
}

type listJob struct{ flows command.Catalog }

const noCases = "there is no case yet: keep a finished run with `eval add RUN`"

func (j *listJob) Run(ctx context.Context) (delivery.Report, error) {
	cases, err := allCases(ctx, j.flows)
	r := delivery.Report{Title: english.Plural(len(cases), "case", ""), Result: cases}
	for _, k := range cases {
		r.Items = append(r.Items, k.item())
	}
	if len(cases) == 0 {
		r.Notes = []string{noCases}
	}
	return r, err
}

type removeJob struct {
	flows command.Catalog
	ID    string `arg:"RUN"`
}

func (*removeJob) NeedsConfirm() bool { return true }

func (j *removeJob) Run(ctx context.Context) (delivery.Report, error) {
	db := scope.From(ctx).Store
	run, err := find(db, j.flows, j.ID)
	if err != nil {
		return delivery.Report{}, err
	}
	return delivery.Report{Title: "Run " + run.ID + " is no longer an eval case"}, db.Write(func(tx *store.Tx) error {
		was, err := tx.RemoveCase(run.ID)
		if err == nil && !was {
			return flow.Misuse(fmt.Errorf("run %s is not an eval case: `eval list` shows them", run.ID))
		}
		return err
	})
}
