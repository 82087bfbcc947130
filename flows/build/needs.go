package build

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"aiflow/core/flow"
	"aiflow/flows/internal/git"
)

// needs is what the runs in the history still depend on. A snapshot is among that because
// the files that a build began from may have been uncommitted, or may be gone.
type needs struct {
	// open are the runs that may go on, and unapplied those whose change awaits Apply or Discard.
	open, unapplied []string
	// whole has the keys of the repositories that open runs work on, and trees the
	// snapshots of unapplied changes, by those keys.
	whole map[string]bool
	trees map[string][]git.Tree
}

func (n needs) repository(key string) bool { return n.whole[key] || len(n.trees[key]) > 0 }

// A changeRef is a change without its patch.
type changeRef struct {
	Run    string   `json:"run"`
	Target target   `json:"target"`
	Base   git.Tree `json:"base"`
	Tree   git.Tree `json:"tree"`
}

// retain keeps an unapplied change past keep_history, since the journal has its only copy.
func retain(ctx context.Context) ([]string, error) {
	n, err := findNeeds(ctx)
	return n.unapplied, err
}

func findNeeds(ctx context.Context) (needs, error) {
	n := needs{whole: map[string]bool{}, trees: map[string][]git.Tree{}}
	runs, err := flow.History(ctx)
	if err != nil {
		return n, err
	}
	discarded, err := flow.Load[bool](ctx, discardedKey(""))
	if err != nil {
		return n, err
	}
	// Newest first, since applying a change also settles those that it was revised from.
	// They are older, so they are pruned no later than the run that settles them.
	applied := map[string]bool{}
	for _, run := range slices.Backward(runs) {
		if run.Done && !slices.Contains([]string{"build", "build-apply", "build-revise", "build-waive"}, run.Flow) {
			continue
		}
		j := journal{run: run.ID}
		earlier := slices.Concat(stepsOf[[]changeRef](ctx, &j, "recall")...)
		if !run.Done {
			n.open, n.whole[run.ID] = append(n.open, run.ID), true // a new app's key is its run
			for _, t := range stepsOf[target](ctx, &j, "locate") {
				n.whole[t.key()] = true
			}
		}
		results := append(stepsOf[applyResult](ctx, &j, "apply"), stepsOf[applyResult](ctx, &j, "found")...)
		settled := applied[run.ID] || slices.ContainsFunc(results, func(res applyResult) bool { return res.Applied })
		for _, c := range earlier {
			applied[c.Run] = applied[c.Run] || settled
			n.whole[c.Target.key()] = n.whole[c.Target.key()] || !run.Done
		}
		if !settled && !discarded[run.ID] {
			for _, c := range stepsOf[changeRef](ctx, &j, changeStep) {
				if key := c.Target.key(); c.Base != c.Tree {
					n.unapplied, n.trees[key] = append(n.unapplied, run.ID), append(n.trees[key], c.Base, c.Tree)
				}
			}
		}
		if j.err != nil {
			return n, j.err
		}
	}
	return n, nil
}

// A journal is another run's, and keeps the first error in reading it.
type journal struct {
	run string
	err error
}

func stepsOf[T any](ctx context.Context, j *journal, name string) (values []T) {
	steps, err := flow.Recall[ifShaped[T]](ctx, j.run, name)
	j.err = cmp.Or(j.err, err)
	for _, step := range steps {
		if step.value != nil {
			values = append(values, *step.value)
		}
	}
	return values
}

// ifShaped passes over a step of another shape: a run of any flow may call a build, and have steps of the same names.
type ifShaped[T any] struct{ value *T }

func (s ifShaped[T]) MarshalJSON() ([]byte, error) { return json.Marshal(s.value) }

func (s *ifShaped[T]) UnmarshalJSON(data []byte) error {
	if foreign := json.Unmarshal(data, &s.value); foreign != nil {
		s.value = nil
	}
	return nil
}
