package command

import (
	"context"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/config"
)

type idle struct{}

func (idle) Run(context.Context) (delivery.Report, error) { return delivery.Report{}, nil }

type olderJob struct {
	idle
	Ref  string `arg:"REF"`
	Deep bool   `flag:"deep"`
}

type newerJob struct {
	idle
	Target string `arg:"REF|URL"`
}

func TestAStoredRunOutlastsARewordedArgumentButLosesNoFlag(t *testing.T) {
	cfg := &config.Config{}
	cfg.Limits = config.DefaultLimits()
	older := &Command{Flow: flow.Flow{Name: "look", New: func() flow.Job { return &olderJob{} }}}
	newer := &Command{Flow: flow.Flow{Name: "look", New: func() flow.Job { return &newerJob{} }}}
	upgrade := func(args ...string) (flow.Job, error) {
		in, err := older.Parse(cfg, args)
		if err != nil {
			t.Fatal(err)
		}
		stored, files, err := in.Inputs()
		if err != nil {
			t.Fatal(err)
		}
		return newer.Restore(cfg, stored, files)
	}
	if job, err := upgrade("main"); err != nil || job.(*newerJob).Target != "main" {
		t.Errorf("got %+v, %v", job, err)
	}
	if _, err := upgrade("main", "--deep"); err == nil || !strings.Contains(err.Error(), "--deep, which look does not take") {
		t.Errorf("got %v", err)
	}
}
