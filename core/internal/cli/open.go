package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/user"
	"strconv"
	"syscall"

	"aiflow/core/internal/alarm"
	"aiflow/core/internal/cluster"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/steer"
	"aiflow/core/internal/store"
	"aiflow/core/internal/tracing"
)

func (s *shell) source() config.Source {
	return config.Source{Path: s.configPath, Env: s.Env, Sections: s.catalog.Sections()}
}

func (s *shell) readConfig() (*runner.Services, error) {
	cfg, err := config.Load(s.source())
	if err != nil {
		return nil, err
	}
	cfg.NoteMisspeltAgents(s.catalog.Agents())
	return runner.NewServices(cfg, version())
}

// load reads the config, once.
func (s *shell) load() error {
	if s.services != nil {
		return nil
	}
	services, err := s.readConfig()
	if err != nil {
		return usage(err)
	}
	s.services = services
	for _, note := range services.Config.Notes {
		s.warn(note)
	}
	return nil
}

// open reads the config, opens the store and applies its settings, once.
func (s *shell) open() error {
	if err := s.load(); err != nil || s.runner != nil {
		return err
	}
	dir := string(s.services.Config.StateDir)
	if err := becomeOwnerOf(dir); err != nil {
		return err
	}
	db, err := s.openStore(dir)
	if err != nil {
		return err
	}
	if s.unattended { // a command by hand may have another chat in its environment
		alarm.Remember(s.services.Config, s.services.Channels.Owner)
	}
	s.runner = &runner.Runner{
		Store: db, Catalog: s.catalog, Traces: &tracing.Exporter{Version: version(), Warn: s.warn, Memory: s.services.CacheDir()},
	}
	s.runner.Steer = func(base *runner.Services, stored config.Stored) *runner.Services {
		return steer.Apply(base, s.catalog, stored)
	}
	s.runner.Forecast = func(edits config.Stored, name string) (string, error) { return steer.Forecast(s.runner, edits, name) }
	s.runner.Use(s.services)
	s.runner.Log = s.logger()
	s.reportRecovery(dir)
	if err := s.runner.Refresh(); err != nil {
		return err
	}
	s.services = s.runner.Services()
	for _, note := range s.services.Config.IgnoredNotes() {
		s.warn(note)
	}
	return nil
}

func (s *shell) openStore(dir string) (*store.Store, error) {
	if address := s.services.Config.Database; address != "" {
		return cluster.Connect(address, dir, s.catalog, s.services.Config.Feeds()...)
	}
	return store.Open(dir, s.services.Config.Feeds()...)
}

// becomeOwnerOf has root go on as the user who owns the state folder. Under
// sudo, it would otherwise leave files that the daemon cannot use.
func becomeOwnerOf(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	info, err := os.Stat(dir)
	if err != nil {
		return nil //nolint:nilerr // a folder that is not there yet will be root's own
	}
	owner := info.Sys().(*syscall.Stat_t)
	if owner.Uid == 0 {
		return nil
	}
	if err := cmp.Or(syscall.Setgroups(nil), syscall.Setgid(int(owner.Gid)), syscall.Setuid(int(owner.Uid))); err != nil {
		return fmt.Errorf("switch to the user who owns %s: %w", dir, err)
	}
	return nil
}

// actor names the person at the shell, for the audit log.
func (s *shell) actor() string {
	name := strconv.Itoa(os.Getuid())
	if u, err := user.LookupId(name); err == nil {
		name = u.Username
	}
	return "shell user " + cmp.Or(s.services.Config.Env("SUDO_USER"), name)
}
