package setup

import (
	"context"
	"errors"
	"slices"
	"strings"

	"aiflow/core/internal/config"
)

// readDestinations takes those of the config that init replaces, of the environment, and of the flags.
func (w *Wizard) readDestinations() error {
	old := config.LoadPartial(config.Source{Path: w.Path, Env: w.Env, Sections: w.Catalog.Sections()})
	w.given = slices.DeleteFunc(old.Destinations, func(t config.Target) bool { return t.Address == "" })
	for _, entry := range w.Destinations {
		name, address, _ := strings.Cut(entry, "=")
		target := config.Target{Name: name, Address: address}
		if err := target.CheckName(); err != nil || address == "" {
			return errors.Join(errors.New("--destination takes NAME=ADDRESS"), err)
		}
		if i := slices.Index(w.given.Names(), name); i >= 0 {
			w.given[i] = target
		} else {
			w.given = append(w.given, target)
		}
	}
	return nil
}

// setUpDestinations asks for one only if results would otherwise go nowhere.
func (w *Wizard) setUpDestinations(ctx context.Context) error {
	given := w.given
	if len(given) == 0 && w.Token == "" {
		given = config.Targets{{Name: "me"}}
	}
	for _, target := range given {
		ask := func() error {
			return w.into(&target.Address, "Address for destination "+target.Name+
				": Slack, Discord, e-mail, Matrix, a webhook, or ntfy://ntfy.sh/TOPIC (hidden; Enter for none)", "", true)
		}
		checked := len(w.targets)
		err := w.until(ctx, target.Address != "", ask, func() error {
			if w.targets = w.targets[:checked]; target.Address == "" {
				return nil
			}
			w.targets = append(w.targets, target)
			return w.greet(ctx, target.Name)
		})
		if err != nil {
			return err
		}
	}
	switch {
	case w.Token != "":
	case len(w.targets) == 0:
		w.say("No bot and no destination: results will stay in `aiflow runs`.")
	default:
		w.say("No bot: scheduled results and alerts will go to %s.", w.targets[0].Name)
	}
	return nil
}

func (w *Wizard) greet(ctx context.Context, name string) error {
	if err := w.reconfigure(); err != nil {
		return UsageError{err}
	}
	channels := w.runner.Services().Channels
	defer channels.CloseIdle()
	if err := channels.Greet(ctx, name); err != nil {
		return err
	}
	w.say("Sent a test to %s (%s).", name, channels.Directory().Service(name))
	return nil
}

// destinationsSection keeps their order, which variables do not have.
func (w *Wizard) destinationsSection() string {
	lines := []string{"destinations:\n"}
	for _, target := range w.targets {
		lines = append(lines, "  "+target.Name+": # "+target.Variable()+" has the address\n")
	}
	return strings.Join(lines, "")
}
