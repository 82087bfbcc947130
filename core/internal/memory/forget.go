package memory

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

type forgetJob struct {
	Entry string `arg:"ID" help:"the id that search shows, or the entry's link"`
}

func (j *forgetJob) find(ctx context.Context) ([]store.Memory, error) {
	id, _ := strconv.ParseInt(j.Entry, 36, 64) // a link has none
	found, err := scope.From(ctx).Store.MemoriesOf(id, j.Entry)
	if err == nil && len(found) == 0 {
		err = flow.Misuse(errors.New("no entry has that id or link: search shows both"))
	}
	return found, err
}

func (j *forgetJob) NeedsConfirm() bool { return true }

func (j *forgetJob) Preview(ctx context.Context) (string, error) {
	found, err := j.find(ctx)
	var lines []string
	for _, m := range found {
		lines = append(lines, "Forgets: "+m.Title)
	}
	return strings.Join(lines, "\n"), err
}

// Run does not repeat the title, which its own report would then keep.
func (j *forgetJob) Run(ctx context.Context) (delivery.Report, error) {
	found, err := j.find(ctx)
	var ids []string
	for _, m := range found {
		ids = append(ids, strconv.FormatInt(m.ID, 36))
		scope.From(ctx).OnDone(func(tx *store.Tx) error { return tx.Forget(m.ID) })
	}
	return delivery.Report{Title: "Forgot " + strings.Join(ids, ", "), Result: ids, Transient: true}, err
}
