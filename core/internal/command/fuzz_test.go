package command_test

import (
	"context"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
)

type askJob struct {
	Text  string          `arg:"text,optional"`
	Count int             `flag:"count"`
	Since time.Duration   `flag:"since"`
	Deep  bool            `flag:"deep"`
	From  []flow.Location `flag:"from"`
	Repo  flow.Path       `flag:"repo"`
	Notes flow.File       `flag:"notes"`
	Shell string          `flag:"shell" local:"true"`
}

func (*askJob) Run(context.Context) (delivery.Report, error) { return delivery.Report{}, nil }

func FuzzAChatLineNamesNothingOnTheHostAndIsStoredWhole(f *testing.F) {
	for _, seed := range []string{
		"", "what's “new” here?", "—count 3 --deep why --since=2d", "--from https://example.org/a --from=b.xml", "--repo=.", "--notes -",
		"--shell ls", "--max-cost $0.5 --timeout 1s -- --deep", "fix this\n\tif a {\n--count 2", `"a b"`, "--help",
	} {
		f.Add(seed)
	}
	catalog, err := command.NewCatalog([]flow.Flow{{Name: "ask", New: func() flow.Job { return &askJob{} }}}, nil)
	if err != nil {
		f.Fatal(err)
	}
	cfg := &config.Config{Settings: config.Settings{Limits: config.DefaultLimits()}, WorkDir: f.TempDir()}
	f.Fuzz(func(t *testing.T, line string) {
		if !utf8.ValidString(line) {
			t.Skip() // chat and HTTP bring JSON
		}
		in, err := catalog.ParseLine(cfg, "ask "+line, command.Caller{Remote: true})
		isProse := !strings.ContainsAny(line, `-–—\"'“”„‘’‚«»`)
		if err != nil {
			if isProse {
				t.Fatalf("%q: %v", line, err)
			}
			return
		}
		job := in.Job.(*askJob)
		if isProse && strings.Join(strings.Fields(job.Text), " ") != strings.Join(strings.Fields(line), " ") {
			t.Fatalf("%q arrives as %q", line, job.Text)
		}
		onHost := job.Repo != "" || job.Notes.Name != "" || job.Shell != ""
		for _, from := range job.From {
			onHost = onHost || from != "" && !strings.HasPrefix(strings.ToLower(string(from)), "http")
		}
		if o := in.Options; onHost || o.MaxCost < 0 || o.TokenBudget < 0 || o.MaxParallel < 1 || o.Timeout <= 0 || job.Since < 0 {
			t.Fatalf("%q gives %+v with %+v", line, job, o)
		}
		stored, files, err := in.Inputs()
		if err != nil {
			t.Fatal(err)
		}
		if restored, err := in.Command.Restore(cfg, stored, files); err != nil || !reflect.DeepEqual(restored, in.Job) {
			t.Fatalf("%q gives %+v, but is restored as %+v, %v", line, job, restored, err)
		}
	})
}
