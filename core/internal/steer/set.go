package steer

import (
	"context"
	"fmt"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
	"aiflow/core/text/snip"
)

type setJob struct {
	target
	Value string `arg:"VALUE" help:"such as German, 07:30 or gpt-5.4-mini"`
}

// Validate refuses before a run is stored, since what was typed may be a key.
func (j *setJob) Validate() error {
	s, err := j.find()
	if err == nil && s.ChangedBy != "" {
		return fmt.Errorf("change that with %s", s.ChangedBy)
	}
	return err
}

// NeedsConfirm is true for a new schedule.
func (j *setJob) NeedsConfirm() bool {
	s, _ := j.find() // Validate reports the error
	return s.Schedule != ""
}

// Preview gives a schedule's next times and monthly cost.
func (j *setJob) Preview(ctx context.Context) (string, error) {
	s, err := j.find()
	if err != nil || s.Schedule == "" {
		return "", err
	}
	return scope.From(ctx).ForecastAfter(config.Stored{s.Key: j.stored(s)}, s.Schedule)
}

func (j *setJob) stored(s setting) config.StoredValue {
	value := config.StoredValue{Value: strings.TrimSpace(j.Value)}
	if s.isModel {
		value.Server = j.runner().Base().Models.Provider(value.Value)
	} else if s.Schedule != "" && strings.EqualFold(value.Value, flow.Off) {
		value.Value = flow.Off
	}
	return value
}

func (j *setJob) Run(ctx context.Context) (delivery.Report, error) {
	s, err := j.find()
	if err != nil {
		return delivery.Report{}, flow.Misuse(err)
	}
	run, value := scope.From(ctx), j.stored(s)
	value.Remote = run.Options.Remote
	detail, err := flow.Step(ctx, "examine", nil, func(ctx context.Context) (string, error) {
		if s.isModel {
			return vetModel(ctx, j.runner().Base().Models, s.Key, value)
		}
		return j.Preview(ctx)
	})
	if err != nil {
		return delivery.Report{}, flow.Misuse(err)
	}
	summary := "Set " + s.title() + " to " + snip.Line(run.Secrets.Mask(value.Value), 100)
	change := scope.Change{Change: store.Change{Summary: summary, Within: s.Within}, Settings: config.Stored{s.Key: value}}
	r, err := change.Commit(ctx)
	if r.Markdown = delivery.Escape(detail); s.isModel && err == nil {
		r.Notes = unaffected(run.Config, s.Key)
	}
	return r, err
}
