package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/internal/cluster"
	"aiflow/core/internal/config"
	"aiflow/core/internal/daemon"
	"aiflow/core/internal/store"
)

// move copies the SQLite history to PostgreSQL, whichever the config already names.
func (s *shell) move(to string) error {
	if err := s.load(); err != nil {
		return err
	}
	cfg := s.services.Config
	address, err := cfg.DatabaseAddress(to)
	if err != nil {
		return usage(fmt.Errorf("--to: %w", err))
	}
	dir := string(cfg.StateDir)
	if _, err := os.Stat(store.File(dir)); err != nil {
		return usage(fmt.Errorf("there is no history to move: %w", err))
	}
	if err := becomeOwnerOf(dir); err != nil {
		return err
	}
	from, err := store.Open(dir, s.services.Config.Feeds()...)
	if err != nil {
		return err
	}
	defer from.Close()
	if err := checkIdle(from); err != nil {
		return err
	}
	target, err := cluster.Connect(address, dir, s.catalog)
	if err != nil {
		return errors.New(config.MaskLogin(address, err.Error()))
	}
	defer target.Close()
	runs, err := from.MoveTo(target)
	if err != nil {
		return fmt.Errorf("copy the history to %s: %w", target.Name(), err)
	}
	moved := struct {
		Database string `json:"database"`
		Runs     int    `json:"runs"`
	}{target.Name(), runs}
	return s.print(moved, fmt.Sprintf("Copied %s to %s. Set AIFLOW_DATABASE_URL on each machine to use it; %s stays as it is.\n",
		english.Plural(runs, "run", ""), target.Name(), from.Name()))
}

// checkIdle refuses a history that would go on after its copy, whose runs would then be paid for twice.
func checkIdle(db *store.Store) error {
	if serving, err := daemon.Serving(db); err != nil {
		return err
	} else if serving {
		return usage(errors.New("`aiflow serve` is using this history: stop it first, or what it does next would be left behind"))
	}
	runs, err := db.Unfinished()
	for _, run := range runs {
		if db.Alive(run.Owner) {
			return usage(fmt.Errorf("run %s is %s: let it end, or cancel it", run.ID, run.Status))
		}
	}
	return err
}
