package crash

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

func TestKilledOneShotResumes(t *testing.T) {
	s := newScene(t)
	s.holdSecondCall()
	digest := s.Start("digest")
	s.awaitCalls(digest, 2)
	digest.Kill()

	wantText(t, s.Run("runs", "resume", "last"), "Story 000001", "Story 000006")

	s.wantTurns(1, 2, 2, 3)
	s.wantDigests(1)
	if n := s.Database().Count(`SELECT count(*) FROM calls WHERE estimated`); n != 1 {
		t.Errorf("%d calls are charged as estimates, want the one that was cut off", n)
	}
}

func TestThirdDeathAtOnePointFailsTheRun(t *testing.T) {
	s := newScene(t)
	s.World.When("").Func(rig.Curate).Hang().Hang().Hang().Func(rig.Curate).Forever()
	s.Bot.Say("/digest")
	for death := 1; death <= 3; death++ {
		daemon := s.Serve()
		s.awaitCalls(daemon, 1+death)
		daemon.Kill()
	}

	daemon := s.Serve()
	failure := s.awaitMessage(daemon, "digest failed")
	wantText(t, failure.Text, "died 3 times")
	s.wantStatuses("failed")
	s.wantTurns(1, 2, 2, 2)
	checkLedger(s.Host)

	s.Bot.Press(flowtest.Owner, failure, "Retry")
	s.finish(daemon)
	s.wantTurns(1, 2, 2, 2, 2, 3)
	s.wantDigests(1)
}

func TestDeathsWithProgressBetweenDoNotAddUp(t *testing.T) {
	s := newScene(t)
	s.World.When("").Hang().Hang().Func(rig.Curate).Hang().Hang().Func(rig.Curate).Forever()
	s.Bot.Say("/digest")
	for _, hangingCall := range []int{1, 2, 4, 5} {
		daemon := s.Serve()
		s.awaitCalls(daemon, hangingCall)
		daemon.Kill()
	}
	s.finish(s.Serve())

	s.wantTurns(1, 1, 1, 2, 2, 2, 3)
	s.wantDigests(1)
}

// Runs that have died twice resume one at a time. If a later run of the same digest
// went first, the one held back would have to collect and pay all over again.
func TestHeldBackRunIsNotOvertaken(t *testing.T) {
	s := newScene(t)
	s.Configure(s.config + fmt.Sprintf("  named:\n    work:\n      feeds: [%q]\n", s.news.Feed("work")))
	s.World.When(`"source":"home"`).Hang().Hang().Func(rig.Curate).Forever()
	s.World.When(`"source":"work"`).Func(rig.Curate).Hang().Hang().Func(rig.Curate).Forever()
	s.Bot.Say("/digest")
	s.Bot.Say("/digest work")
	s.Bot.Say("/digest work")
	for _, calls := range []int{3, 5} {
		daemon := s.Serve()
		s.awaitCalls(daemon, calls)
		daemon.Kill()
	}
	s.finish(s.Serve())

	if got, want := len(s.World.Requests()), 3*rig.Turns+4; got != want {
		t.Errorf("the model had %d calls, want %d: those of three runs, and the four that were cut off", got, want)
	}
	s.wantDigests(3)
}

// TestKillsWhileTheDatabaseIsCreated spreads its kills from the moment the file
// appears to the first poll.
func TestKillsWhileTheDatabaseIsCreated(t *testing.T) {
	s := newScene(t)
	s.curate()
	create := func() *rig.Process {
		s.Setenv("AIFLOW_STATE_DIR", filepath.Join(t.TempDir(), "state"))
		daemon := s.Start("serve")
		for _, err := os.Stat(s.Database().Path); err != nil; _, err = os.Stat(s.Database().Path) {
			if time.Since(daemon.Started) > rig.Patience {
				t.Fatalf("%v\n%s", err, daemon.Stderr())
			}
			time.Sleep(100 * time.Microsecond)
		}
		return daemon
	}
	daemon, created := create(), time.Now()
	daemon.AwaitLog("serving")
	span := time.Since(created)
	daemon.Stop()

	kills := max(setting(t, "AIFLOW_KILLS", 0)/40, 5)
	for kill := range kills {
		daemon := create()
		time.Sleep(span * time.Duration(kill) / time.Duration(kills))
		daemon.Kill()

		daemon = s.Serve()
		s.Bot.Say("/digest")
		s.finish(daemon)
		s.wantStatuses("done")
		s.Database().CheckIntegrity()
		if mode := s.Database().Strings(`PRAGMA journal_mode`)[0]; mode != "wal" {
			t.Errorf("after kill %d the journal mode is %s, want wal", kill+1, mode)
		}
	}
}

// On a quick machine, no run in TestKills lasts until its schedule is next due.
func TestInterruptedScheduledRunIsNotOverlapped(t *testing.T) {
	s := newScene(t)
	s.Configure(s.config + "  schedule: '@every 1s'\n")
	s.World.When("").Hang().Hang().Func(rig.Curate).Forever()
	firings := func() int { return s.Database().Count(`SELECT count(*) FROM firings`) }
	for calls := 1; calls <= 2; calls++ {
		daemon := s.Serve()
		s.awaitCalls(daemon, calls)
		before := firings()
		daemon.Await("the next due instant", func() bool { return firings() > before })
		daemon.Kill()
		s.wantStatuses("running")
	}

	s.Configure(s.config)
	s.finish(s.Serve())
	s.wantDigests(1)
}
