package steer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

const family = "settings"

// Flows returns the commands. They call current only once the store is open.
func Flows(current func() *runner.Runner) []flow.Flow {
	list := func() flow.Job { return &listJob{runner: current} }
	return []flow.Flow{
		{
			Name: family, Help: "Show the settings, and where each comes from", Role: flow.Instant, New: list,
			Commands: []flow.Flow{{Name: "settings page", Help: "Settings", Role: flow.Panel, New: list}},
		},
		{
			Name: "set", Shares: family, Help: "Set the digest's language, time (or off) or interests, or model, fast_model, smart_model, vision_model or transcription_model", Role: flow.Instant,
			New: func() flow.Job { return &setJob{target: target{runner: current}} },
		},
		{
			Name: "reset", Shares: family, Help: "Put a setting, mute or feeds back to the config's", Role: flow.Instant,
			New: func() flow.Job { return &resetJob{target: target{runner: current}} },
		},
		{
			Name: "undo", Shares: family, Help: "Undo the last change of settings or feeds", Role: flow.Instant,
			New: func() flow.Job { return &undoJob{runner: current} },
		},
	}
}

// A target names a setting. Its tag has the shell open the store before Validate.
type target struct {
	runner func() *runner.Runner
	Stored flow.Stored `stored:"all"`
	Name   string      `arg:"SETTING" help:"its name, as the command settings shows it"`
	Digest string      `flag:"digest" help:"a named digest"`
}

func (t *target) find() (setting, error) {
	r := t.runner()
	if r == nil {
		return setting{}, errors.New("the stored settings cannot be read")
	}
	name := strings.ReplaceAll(strings.ToLower(t.Name), "-", "_")
	var names []string
	for _, s := range declared(with(r.Services(), t.Stored), r.Catalog) {
		switch {
		case s.Name == name && s.Digest == t.Digest:
			return s, nil
		case s.Name == name && s.isModel:
			return setting{}, errors.New("the models are the same for every digest: leave out --digest")
		case s.Digest == "":
			names = append(names, s.Name)
		}
	}
	if slices.Contains(names, name) {
		return setting{}, fmt.Errorf("no digest is named %q: `settings` lists them, and `digests add` makes one", t.Digest)
	}
	// The name is not repeated, since it may be a key that was pasted in the wrong place.
	return setting{}, fmt.Errorf("a command can change only %s; keys, addresses and caps are set in the config or .env, on the server", strings.Join(names, ", "))
}

type resetJob struct{ target }

// NeedsConfirm is for the lists, of which a reset removes every entry.
func (j *resetJob) NeedsConfirm() bool {
	return strings.HasSuffix(j.Name, "interests") || strings.HasSuffix(j.Name, "mute")
}

// ignoredName stands for every stored value that is not in force.
const ignoredName = "ignored"

func (j *resetJob) Validate() error {
	if j.Name == ignoredName {
		return nil
	}
	_, err := j.find()
	return err
}

func (j *resetJob) Run(ctx context.Context) (delivery.Report, error) {
	if j.Name == ignoredName {
		return removeIgnored(ctx)
	}
	s, err := j.find()
	if err != nil {
		return delivery.Report{}, flow.Misuse(err)
	}
	removals, err := flow.Step(ctx, "stored", nil, func(ctx context.Context) (config.Stored, error) {
		entries, err := scope.From(ctx).Store.State(store.SettingsState, s.Key)
		found := config.Stored{}
		for _, entry := range entries {
			if s.covers(entry.Key) {
				found[entry.Key] = config.StoredValue{}
			}
		}
		return found, err
	})
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: "No command has changed " + s.title(), Result: scope.Changed{}}
	if len(removals) > 0 {
		change := scope.Change{Change: store.Change{Summary: "Reset " + s.title(), Within: s.Within}, Settings: removals}
		if r, err = change.Commit(ctx); err != nil {
			return r, err
		}
	}
	j.Stored = j.runner().Services().Config.Stored
	if s, err = j.find(); err != nil {
		return r, err
	}
	values, err := s.Values(ctx)
	r.Markdown = "It is now: " + inWords(values)
	return r, err
}

func removeIgnored(ctx context.Context) (delivery.Report, error) {
	change := scope.Change{Change: store.Change{Summary: "Removed the ignored settings"}, Settings: config.Stored{}}
	for key := range scope.From(ctx).Config.Ignored {
		change.Settings[key] = config.StoredValue{}
	}
	if len(change.Settings) == 0 {
		return delivery.Report{Title: "No stored setting is ignored", Result: scope.Changed{}}, nil
	}
	return change.Commit(ctx)
}

// title is the setting in a sentence.
func (s setting) title() string {
	if s.Digest == "" {
		return s.Name
	}
	return s.Name + " of the digest " + s.Digest
}

type undoJob struct {
	runner func() *runner.Runner
	ID     string `arg:"CHANGE,optional" help:"the id of an earlier change, as the command settings lists it"`
}

func (j *undoJob) Run(ctx context.Context) (delivery.Report, error) {
	undone, err := flow.Effect(ctx, "undo", j.ID, func(ctx context.Context) (scope.Changed, error) {
		return j.runner().Undo(ctx, strings.ToLower(j.ID))
	})
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: "Undone: " + undone.Summary, Quiet: true, Result: undone}
	return r, flow.RemoveButtons(ctx, "Undone.", scope.UndoButton(undone.ID))
}
