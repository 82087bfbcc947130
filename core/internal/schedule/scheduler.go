// Package schedule starts runs at set times.
//
// gocron only wakes the scheduler. What is due is read from the store: each job
// records up to when it has been served, and a run is queued in the transaction
// that moves that mark. So a restart, a jump of the clock or a second wake-up
// can neither lose a run nor double it, and any downtime ends in one catch-up.
// A reminder's message is queued in that transaction too, and a one-off from chat is removed in it.
package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/go-co-op/gocron/v2"

	"aiflow/core/internal/command"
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
	// timed are the jobs that the timers were set for.
	timed      []store.Schedule
	refreshing sync.Mutex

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
	if _, err = s.timers.NewJob(gocron.DurationJob(s.LookEvery), gocron.NewTask(s.look)); err != nil {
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
func (s *Scheduler) Refresh() error { return s.refresh(true) }

// CatchUp is Refresh if a run or another process has changed the jobs.
func (s *Scheduler) CatchUp() error { return s.refresh(false) }

func (s *Scheduler) refresh(always bool) error {
	const tag = "job"
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	jobs, err := s.Runner.Store.Schedules()
	same := func(a, b store.Schedule) bool {
		return a.Cron == b.Cron && a.Command == b.Command && a.Timezone == b.Timezone && a.Paused == b.Paused
	}
	if err != nil || !always && slices.EqualFunc(jobs, s.timed, same) {
		return err
	}
	s.timed = jobs
	s.timers.RemoveByTags(tag)
	for _, job := range jobs {
		times, failure := TimesOf(s.Runner.Services().Config, job)
		switch {
		case failure != nil || job.Paused:
		case !times.Once():
			_, failure = s.timers.NewJob(gocron.CronJob(job.Cron, true), gocron.NewTask(s.tick),
				gocron.WithCronImplementation(times), gocron.WithTags(tag))
		case store.At(times.at) > job.ServedTo:
			_, failure = s.timers.NewJob(gocron.OneTimeJob(gocron.OneTimeJobStartDateTime(times.at)), gocron.NewTask(s.tick), gocron.WithTags(tag))
			if errors.Is(failure, gocron.ErrOneTimeJobStartDateTimePast) {
				_, failure = s.timers.NewJob(gocron.OneTimeJob(gocron.OneTimeJobStartImmediately()), gocron.NewTask(s.tick), gocron.WithTags(tag))
			}
		}
		err = errors.Join(err, failure)
	}
	return err
}

// look also finds the jobs that another process has added.
func (s *Scheduler) look() {
	s.tick()
	if err := s.CatchUp(); err != nil {
		s.Runner.Log.Warn("the timers were not set", "error", err)
	}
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
	times, _ := TimesOf(s.Runner.Services().Config, job) // due has read them
	if err = s.start(tx, job, due, times.Once()); err == nil && times.Once() && job.FromChat {
		return tx.RemoveSchedule(name)
	}
	return err
}

func (s *Scheduler) start(tx *store.Tx, job store.Schedule, due time.Time, once bool) error {
	e := Editor{Services: s.Runner.Services(), Catalog: s.Runner.Catalog}
	whole := unmasked(e.Services, e.Catalog, job)
	if text, is := reminder(e.Catalog, whole); is {
		if e.remindAt(job).IsZero() {
			return s.alert(tx, job, "there is no chat to send its reminder to")
		} else if fresh, err := recordFiring(tx, job, once, ""); !fresh {
			return err
		}
		return e.remind(tx, job, text, due)
	}
	if previous, err := tx.UnfinishedOf(job.Name); err == nil {
		return s.skipIfRunning(tx, job, previous)
	} else if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	in, fault := parse(e.Services, e.Catalog, whole)
	if fault != nil {
		return s.alert(tx, job, fault.Error())
	}
	id := store.NewID()
	if fresh, err := recordFiring(tx, job, once, id); !fresh {
		return err
	}
	in.Options.Awaited = once
	_, err := e.Submit(tx, e.request(in, job, id))
	return err
}

// recordFiring says whether the job's due instant is still to be served. A one-off from chat is
// removed as it fires, and leaves no record, since the next may have its name and its instant.
func recordFiring(tx *store.Tx, job store.Schedule, once bool, run string) (fresh bool, _ error) {
	if once && job.FromChat {
		return true, nil
	}
	return tx.Fire(job.Name, job.ServedTo, run)
}

func (e Editor) request(in *command.Invocation, job store.Schedule, id string) runner.Request {
	return runner.Request{
		Invocation: in, Origin: store.FromSchedule, Actor: "schedule " + job.Name, Chat: e.Channels.Reachable(job.Chat), ID: id, Schedule: job.Name,
	}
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
