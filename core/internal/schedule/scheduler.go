// Package schedule starts runs at set times.
//
// gocron only wakes the scheduler. What is due is read from the store: each job
// records up to when it has been served, and a run is queued in the transaction
// that moves that mark. So a restart, a jump of the clock or a second wake-up
// can neither lose a run nor double it, and any downtime ends in one catch-up.
package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-co-op/gocron/v2"

	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// A Scheduler queues runs when they are due.
type Scheduler struct {
	Runner *runner.Runner
	// LookEvery is how often to look at the clock unprompted. Timers count time
	// that passes, so a suspended or corrected server would oversleep.
	LookEvery time.Duration
	// OnTick is told of each look at the jobs, whether or not one was due.
	OnTick func(error)
	// Standby, if set, says whether the jobs are for other machines to queue.
	Standby func() bool

	timers gocron.Scheduler

	ticking sync.Mutex
	// unended holds, for each job, its run that is due or at work.
	unended map[string]observation
}

// Start queues what is overdue, and goes on until Stop.
func (s *Scheduler) Start() (err error) {
	s.unended = map[string]observation{}
	if s.timers, err = gocron.NewScheduler(); err != nil {
		return err
	}
	if _, err = s.timers.NewJob(gocron.DurationJob(s.LookEvery), gocron.NewTask(s.tick)); err != nil {
		return errors.Join(err, s.Stop())
	}
	s.timers.Start()
	s.tick()
	if err := s.Refresh(); err != nil {
		return errors.Join(err, s.Stop())
	}
	return nil
}

// Stop returns when nothing more will be queued.
func (s *Scheduler) Stop() error { return s.timers.Shutdown() }

// Refresh sets the timers anew after the stored jobs have changed.
func (s *Scheduler) Refresh() error {
	const tag = "job"
	jobs, err := s.Runner.Store.Schedules()
	if err != nil {
		return err
	}
	s.timers.RemoveByTags(tag)
	for _, job := range jobs {
		times, failure := TimesOf(s.Runner.Services().Config, job)
		if failure == nil && !job.Paused {
			_, failure = s.timers.NewJob(gocron.CronJob(job.Cron, true), gocron.NewTask(s.tick),
				gocron.WithCronImplementation(times), gocron.WithTags(tag))
		}
		err = errors.Join(err, failure)
	}
	return err
}

func (s *Scheduler) tick() {
	s.ticking.Lock()
	defer s.ticking.Unlock()
	if s.Standby != nil && s.Standby() {
		s.OnTick(nil)
		return
	}
	jobs, err := s.Runner.Store.Schedules()
	for _, job := range jobs {
		err = errors.Join(err, s.watch(job))
		if due, failure := s.due(job); failure != nil {
			err = errors.Join(err, fmt.Errorf("schedule %s: %w", job.Name, failure))
		} else if !due.IsZero() {
			err = errors.Join(err, s.Runner.Store.Write(func(tx *store.Tx) error { return s.fire(tx, job.Name) }))
		}
	}
	s.OnTick(err)
}

func (s *Scheduler) due(job store.Schedule) (time.Time, error) {
	times, err := TimesOf(s.Runner.Services().Config, job)
	if err != nil || job.Paused {
		return time.Time{}, err
	}
	return times.Latest(job.ServedTo.Time(), time.Now()), nil
}

func (s *Scheduler) fire(tx *store.Tx, name string) error {
	job, err := tx.Schedule(name)
	if err != nil {
		return err
	}
	due, err := s.due(job)
	if due.IsZero() {
		return err
	}
	job.ServedTo = store.At(due)
	if err := tx.PutSchedule(job); err != nil {
		return err
	}
	if previous, err := tx.UnfinishedOf(name); err == nil {
		return s.skipIfRunning(tx, job, previous)
	} else if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	services := s.Runner.Services()
	in, fault := parse(services, s.Runner.Catalog, unmasked(services, s.Runner.Catalog, job))
	if fault != nil {
		return s.alert(tx, job, fault.Error())
	}
	id := store.NewID()
	if fresh, err := tx.Fire(name, job.ServedTo, id); !fresh {
		return err
	}
	_, err = services.Submit(tx, runner.Request{
		Invocation: in, Origin: store.FromSchedule, Actor: "schedule " + name, Chat: services.Channels.Reachable(job.Chat), ID: id, Schedule: name,
	})
	return err
}

// skipIfRunning skips this firing while the job's last run is unfinished, so that two never overlap.
func (s *Scheduler) skipIfRunning(tx *store.Tx, job store.Schedule, run store.Run) error {
	_, err := tx.Fire(job.Name, job.ServedTo, run.ID)
	if run.Status == store.Waiting {
		return cmp.Or(err, s.alert(tx, job, fmt.Sprintf("its run %s still waits for your answer", run.ID)))
	}
	if run.NotBefore <= store.Now() {
		return err
	}
	run.NotBefore = 0
	return cmp.Or(err, tx.Renew(&run))
}

func (s *Scheduler) alert(tx *store.Tx, job store.Schedule, cause string) error {
	services := s.Runner.Services()
	cause = services.Config.Mask(cause)
	s.Runner.Log.Warn("schedule blocked", "schedule", job.Name, "cause", cause)
	return services.Outbox().HeldUp(tx, job, cause)
}
