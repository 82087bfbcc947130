// Package runner takes runs from queued to their end.
//
// A run is a row. Whoever is to work on it claims it by writing their owner id,
// which a lock keeps alive. A run whose owner has died can be claimed again, in a
// new epoch that refuses the old owner's writes, and resumes from its journal. Its
// result, its flow's state and its message to chat are committed in one transaction.
package runner

import (
	"cmp"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/channel/connect"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/fetch"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
	"aiflow/core/internal/tracing"
)

// Services are a config and the clients made from it. A run keeps the ones
// that it started with, whatever is reloaded meanwhile.
type Services struct {
	Config   *config.Config
	Models   *provider.Router
	Web      *fetch.Client
	Channels channel.Set
	// ScheduleFault says why the config's schedules cannot run with the stored settings.
	ScheduleFault error
}

// NewServices makes the clients, and contacts nobody. Its errors are the config's.
func NewServices(cfg *config.Config, version string) (*Services, error) {
	s := &Services{Config: cfg, Models: provider.NewRouter(provider.Options{
		Servers: cfg.Servers(), Named: cfg.NamedModels(), Prices: cfg.Prices, Timeout: cfg.Limits.CallTimeout,
	})}
	var err error
	s.Web, err = fetch.New(fetch.Options{AllowHosts: cfg.AllowHosts, CacheDir: s.CacheDir(), UserAgent: cfg.Contact.UserAgent(version)})
	if err == nil {
		s.Channels, err = connect.Channels(cfg)
	}
	return s, err
}

// CacheDir holds copies of feeds, for conditional requests.
func (s *Services) CacheDir() string { return filepath.Join(string(s.Config.StateDir), "cache") }

// CloseIdle drops the connections to models and sites that nothing is using. It spares the
// channels, since the bot's poll would lose its connection too. Their idle ones time out.
func (s *Services) CloseIdle() {
	s.Models.CloseIdle()
	s.Web.CloseIdle()
}

// Outbox queues messages for the channels.
func (s *Services) Outbox() outbox.Outbox { return outbox.Outbox{Set: s.Channels} }

// OwnerChat is where notices go: the owner's chat, a destination, or nowhere.
func (s *Services) OwnerChat() channel.Address { return s.Channels.Reachable(s.Channels.Owner) }

// ModelsInUse lists every model that the config may send a call to.
func (s *Services) ModelsInUse(override string) []string {
	cfg := s.Config
	if s.Models.DefaultModel() == "" && !s.Models.Serves(override) {
		return nil
	}
	models := []string{override}
	if override == "" {
		models = []string{cmp.Or(cfg.Model, s.Models.DefaultModel()), cfg.FastModel, cfg.SmartModel}
		models = append(models, slices.Sorted(maps.Values(cfg.Agents))...)
	}
	var distinct []string
	for _, model := range append(models, cfg.Fallback...) {
		if model != "" && !slices.Contains(distinct, model) {
			distinct = append(distinct, model)
		}
	}
	return distinct
}

// A Runner works on runs. It is safe for concurrent use.
type Runner struct {
	Store   *store.Store
	Catalog command.Catalog
	Log     *slog.Logger
	// Traces may be nil.
	Traces *tracing.Exporter
	// Publish stores runs' lines of progress, as a shared store has it anyway.
	Publish bool
	// Steer puts stored settings on top of a config. If it is nil they are not read.
	Steer func(base *Services, stored config.Stored) *Services
	// Forecast is that of scope.Run.
	Forecast func(edits config.Stored, schedule string) (string, error)

	services atomic.Pointer[Services]
	// settingsMu guards base and stored, from which services is made.
	settingsMu, refreshMu sync.Mutex
	base                  *Services
	stored                config.Stored
}

// Services returns the current services.
func (r *Runner) Services() *Services { return r.services.Load() }
