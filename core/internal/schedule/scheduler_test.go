package schedule

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// A site is a scheduler, a pool and a real store, under a simulated clock that
// starts at midnight UTC on 1 January 2000.
type site struct {
	*testing.T
	runner *runner.Runner
	// starts are the instants at which the flow began to work.
	starts chan time.Time
	// stop takes the scheduler down.
	stop func()
}

type job struct{ do func(context.Context) error }

func (j *job) Run(ctx context.Context) (delivery.Report, error) { return delivery.Report{}, j.do(ctx) }

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func simulate(t *testing.T, yaml string, do func() error, test func(*site)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s, dir := &site{T: t, starts: make(chan time.Time, 1000)}, t.TempDir()
		path := filepath.Join(dir, "config.yaml")
		s.must(os.WriteFile(path, []byte("state_dir: .\n"+yaml), 0o600))
		cfg, err := config.Load(config.Source{Path: path})
		s.must(err)
		services, err := runner.NewServices(cfg, "test")
		s.must(err)
		catalog, err := command.NewCatalog([]flow.Flow{{Name: "job", New: func() flow.Job {
			return &job{func(context.Context) error { s.starts <- time.Now(); return do() }}
		}}}, nil)
		s.must(err)
		db, err := store.Open(dir)
		s.must(err)
		defer db.Close()
		s.runner = &runner.Runner{Store: db, Catalog: catalog, Log: slog.New(slog.DiscardHandler)}
		s.runner.Use(services)
		s.start()
		defer func() { s.stop() }()
		test(s)
	})
}

func (s *site) start() {
	jobs, err := Configured(s.runner.Services(), s.runner.Catalog)
	s.must(err)
	s.must(s.runner.Store.Write(func(tx *store.Tx) error { return Install(tx, jobs) }))
	check := func(err error) {
		if err != nil {
			s.Error(err)
		}
	}
	pool := &runner.Pool{Runner: s.runner, OnStop: func(_ store.Run, err error) { check(err) }}
	scheduler := &Scheduler{Runner: s.runner, LookEvery: s.lookEvery(), OnTick: func(err error) { check(errors.Join(err, pool.Dispatch(s.Context()))) }}
	s.must(scheduler.Start())
	s.stop = func() {
		check(scheduler.Stop())
		pool.Wait()
	}
}

// lookEvery is long in a test of a year, where gocron's timers alone must be on time.
func (s *site) lookEvery() time.Duration {
	if s.runner.Services().Config.Timezone != "UTC" {
		return 10 * 24 * time.Hour
	}
	return time.Minute
}

func (s *site) started() (starts []time.Time) {
	synctest.Wait()
	for len(s.starts) > 0 {
		starts = append(starts, <-s.starts)
	}
	return starts
}

func (s *site) wantStarts(want ...string) {
	s.Helper()
	var got []string
	for _, at := range s.started() {
		got = append(got, at.UTC().Format("2 15:04:05"))
	}
	if !slices.Equal(got, want) {
		s.Errorf("started at %q, want %q", got, want)
	}
}

func succeed() error { return nil }

func TestAYearWithRestartsHasOneRunEachDay(t *testing.T) {
	simulate(t, "timezone: America/New_York\nschedules: [{cron: 30 2 * * *, run: job}]", succeed, func(s *site) {
		for range 6 {
			time.Sleep(61 * 24 * time.Hour)
			s.stop()
			s.start()
		}
		starts := s.started()
		if len(starts) != 366 {
			s.Errorf("%d runs in the 366 days of 2000", len(starts))
		}
		for i, at := range starts {
			at, want := at.In(zone(s.T, "America/New_York")), "02:30:00"
			if at.Format(time.DateOnly) == "2000-04-02" {
				want = "03:30:00"
			}
			if at.YearDay() != i+1 || at.Format(time.TimeOnly) != want {
				s.Fatalf("run %d started at %s", i+1, at)
			}
		}
	})
}

func TestDowntimeEndsInOneCatchUp(t *testing.T) {
	simulate(t, "timezone: UTC\nschedules: [{cron: 0 21 * * *, run: job}]", succeed, func(s *site) {
		downFor := func(d time.Duration) {
			s.stop()
			time.Sleep(d)
			s.start()
		}
		time.Sleep(21*time.Hour - time.Second)
		downFor(22 * time.Second)
		s.wantStarts("1 21:00:21")
		downFor(time.Second)
		s.wantStarts()
		downFor(80 * time.Hour)
		time.Sleep(17 * time.Hour)
		s.wantStarts("5 05:00:22", "5 21:00:00")
	})
}

func TestRunsOfOneJobNeverOverlap(t *testing.T) {
	slow := func() error { time.Sleep(150 * time.Second); return nil }
	simulate(t, "timezone: UTC\nschedules: [{cron: '* * * * *', run: job}]", slow, func(s *site) {
		time.Sleep(8 * time.Minute)
		s.wantStarts("1 00:01:00", "1 00:04:00", "1 00:07:00")
	})
}

type outage struct{ error }

func (outage) Temporary() bool { return true }

func TestAPassingFaultIsRetriedAtGrowingIntervals(t *testing.T) {
	simulate(t, "timezone: UTC\nschedules: [{cron: '01:00', run: job}]", func() error { return outage{errors.New("down")} }, func(s *site) {
		time.Sleep(24 * time.Hour)
		s.wantStarts("1 01:00:00", "1 01:05:00", "1 01:20:00", "1 02:05:00", "1 04:20:00")
		if runs, _ := s.runner.Store.Runs(9, true); len(runs) != 1 || runs[0].Status != store.Failed {
			s.Errorf("runs = %+v", runs)
		}
	})
}

func TestALastingFaultIsNotRetried(t *testing.T) {
	simulate(t, "timezone: UTC\nschedules: [{cron: '01:00', run: job}]", func() error { return errors.New("wrong key") }, func(s *site) {
		time.Sleep(26 * time.Hour)
		s.wantStarts("1 01:00:00", "2 01:00:00")
	})
}

func TestAClockThatWasAheadStopsNothing(t *testing.T) {
	simulate(t, "timezone: UTC\nschedules: [{cron: '01:00', run: job}]", succeed, func(s *site) {
		s.must(s.runner.Store.Write(func(tx *store.Tx) error {
			job, err := tx.Schedule("job")
			job.ServedTo = store.At(time.Now().AddDate(0, 1, 0))
			return errors.Join(err, tx.PutSchedule(job))
		}))
		time.Sleep(2 * time.Hour)
		s.wantStarts("1 01:00:00")
	})
}

func TestARunThatNeverEndsRaisesAnAlert(t *testing.T) {
	frozen := func() error { time.Sleep(3 * time.Hour); return nil }
	simulate(t, "timezone: UTC\nschedules: [{cron: '01:00', run: job}]", frozen, func(s *site) {
		for _, want := range []int{0, 1} {
			time.Sleep(90 * time.Minute)
			if alerts, _ := s.runner.Store.Alerts(); len(alerts) != want {
				s.Errorf("at %s: alerts = %+v", time.Now().UTC(), alerts)
			}
		}
	})
}
