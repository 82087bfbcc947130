package steer

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/scope"
)

// A setting is a flow.Setting with whole keys.
type setting struct {
	flow.Setting
	isModel bool
}

func (s setting) covers(key string) bool { return key == s.Key || strings.HasPrefix(key, s.Key+"/") }

// declared lists the flows' settings, and then the models.
func declared(s *runner.Services, catalog command.Catalog) []setting {
	var all []setting
	for _, cmd := range catalog {
		if _, ok := cmd.New().(lister); !ok || cmd.Name != cmd.Family {
			continue
		}
		job, err := cmd.Configured(s.Config)
		if err != nil {
			continue // the flow's own commands report that
		}
		for _, own := range job.(lister).Settings() {
			if own.Key = cmd.Family + "/" + own.Key; own.Within != "" {
				own.Within = cmd.Family + "/" + own.Within
			}
			values := own.Values
			own.Values = func(ctx context.Context) ([]flow.Value, error) {
				_, isStored := s.Config.Stored[own.Key]
				if i := schedule.Entry(s.Config, cmd, own.Schedule); i >= 0 && !isStored {
					return []flow.Value{{Text: s.Config.Schedules[i].Cron, From: flow.FromConfig}}, nil
				}
				return values(scope.As(ctx, scope.Family{Name: cmd.Family})) // it may load its flow's state
			}
			all = append(all, setting{Setting: own})
		}
	}
	return append(all, modelSettings(s)...)
}

type lister interface{ Settings() []flow.Setting }

// Apply returns the services with those of the stored values that are valid. The config's Ignored has the rest.
func Apply(base *runner.Services, catalog command.Catalog, stored config.Stored) *runner.Services {
	settings := declared(with(base, stored), catalog)
	valid, ignored := config.Stored{}, map[string]config.Fault{}
	owners := map[string]setting{}
	ignore := func(key string, err error) {
		ignored[key] = config.Fault{Setting: cmp.Or(owners[key].title(), key), Cause: err.Error()}
	}
	for key, value := range stored {
		if i := slices.IndexFunc(settings, func(s setting) bool { return s.covers(key) }); i >= 0 {
			owners[key] = settings[i]
		}
		if err := owners[key].check(base, value); err != nil {
			ignore(key, err)
		} else {
			valid[key] = value
		}
	}
	fault := schedulesFault(base, catalog, valid)
	if fault != nil {
		// Times come last, since one has no effect until its digest exists.
		keys := slices.Sorted(maps.Keys(valid))
		slices.SortStableFunc(keys, func(a, b string) int { return strings.Compare(owners[a].Schedule, owners[b].Schedule) })
		valid, fault = config.Stored{}, schedulesFault(base, catalog, nil)
		for _, key := range keys {
			valid[key] = stored[key]
			if err := schedulesFault(base, catalog, valid); err != nil && fault == nil {
				delete(valid, key)
				ignore(key, err)
			} else {
				fault = err
			}
		}
	}
	s := with(base, valid)
	s.Config.Ignored, s.ScheduleFault = ignored, fault
	return s
}

func with(base *runner.Services, stored config.Stored) *runner.Services {
	s := *base
	s.Config = base.Config.WithStored(stored)
	s.Models = base.Models.WithNamed(s.Config.NamedModels())
	return &s
}

func schedulesFault(base *runner.Services, catalog command.Catalog, stored config.Stored) error {
	_, err := schedule.Configured(with(base, stored), catalog)
	return err
}

func (s setting) check(base *runner.Services, stored config.StoredValue) error {
	switch {
	case stored.Value == "":
		return errors.New("its value cannot be read")
	case s.isModel:
		return checkModel(base.Models, stored)
	case s.Schedule != "" && stored.Value != flow.Off:
		_, err := schedule.Parse(stored.Value, base.Config.Zone)
		return err
	case s.Check != nil:
		return s.Check(stored.Value)
	}
	return nil
}
