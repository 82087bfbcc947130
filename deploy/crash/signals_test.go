package crash

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"aiflow/deploy/internal/rig"
)

func TestTermLetsACallFinish(t *testing.T) {
	s := newScene(t)
	release := s.holdSecondCall()
	daemon := s.Serve()
	s.Bot.Say("/digest")
	s.awaitCalls(daemon, 2)

	daemon.Signal(syscall.SIGTERM)
	daemon.AwaitLog("stopping")
	time.Sleep(500 * time.Millisecond) // time enough to hang up, for a daemon that would
	release()
	daemon.WantExit(0)
	s.wantStatuses("queued")
	s.wantTurns(1, 2)

	s.finish(s.Serve())
	s.wantTurns(1, 2, 3)
	s.wantDigests(1)
}

func TestTermDoesNotWaitForEver(t *testing.T) {
	slow(t, "20 seconds")
	s := newScene(t)
	s.holdSecondCall()
	daemon := s.Serve()
	s.Bot.Say("/digest")
	s.awaitCalls(daemon, 2)

	daemon.Stop()
	s.wantStatuses("queued")
	checkLedger(s.Host)

	s.finish(s.Serve())
	s.wantTurns(1, 2, 2, 3)
	s.wantDigests(1)
}

func TestCtrlCCancels(t *testing.T) {
	s := newScene(t)
	s.holdSecondCall()
	digest := s.Start("digest")
	s.awaitCalls(digest, 2)

	digest.Signal(os.Interrupt)
	digest.WantExit(1)
	wantText(t, digest.Stderr(), "cancelled", "aiflow runs resume")
	checkLedger(s.Host)

	s.finish(s.Serve()) // the daemon leaves it alone
	s.wantStatuses("cancelled")
	s.wantTurns(1, 2)

	s.Run("runs", "resume", "last")
	s.wantTurns(1, 2, 2, 3)
	s.wantDigests(1)
}

func TestHangupLoadsAGoodConfig(t *testing.T) {
	s := newScene(t)
	release := s.holdSecondCall()
	daemon := s.Serve()
	s.Bot.Say("/digest")
	s.awaitCalls(daemon, 2)

	s.Configure(fmt.Sprintf("digest:\n  feeds: [%q]\n  schedule: '@every 1s'\n", s.news.Feed("reloaded")))
	daemon.Signal(syscall.SIGHUP)
	daemon.AwaitLog("config reloaded")
	release()
	s.awaitMessage(daemon, "reloaded") // the new schedule has delivered the new feed

	s.Configure(s.config)
	daemon.Signal(syscall.SIGHUP)
	daemon.AwaitLog(`"config reloaded" schedules=0`)
	s.finish(daemon)

	runs := s.Database().Count(`SELECT count(*) FROM runs`)
	s.wantDigests(runs)
	if calls := len(s.World.Requests()); calls != runs*rig.Turns {
		t.Errorf("%d runs made %d calls: a reload disturbed one", runs, calls)
	}
}

func TestHangupKeepsTheLastGoodConfig(t *testing.T) {
	s := newScene(t)
	s.curate()
	daemon := s.Serve()

	// The part before the mistake must not take effect either.
	s.Configure(fmt.Sprintf("digest:\n  feeds: [%q]\nschedules:\n  - {name: x, cron: at dawn, run: digest}\n", s.news.Feed("broken")))
	daemon.Signal(syscall.SIGHUP)
	wantText(t, s.awaitMessage(daemon, "The config was not reloaded").Text, "at dawn")
	s.Bot.Say("/digest")
	daemon.Await("the digest", s.Settled)
	s.wantDigests(1)
	if task := s.World.Requests()[0].Text; !strings.Contains(task, `"source":"home"`) {
		t.Errorf("the digest did not read the old config's feed:\n%s", task)
	}

	s.Configure(s.config)
	daemon.Signal(syscall.SIGHUP)
	daemon.AwaitLog("config reloaded")
	if faults := s.Database().Strings(`SELECT detail FROM faults`); len(faults) > 0 {
		t.Errorf("faults remain after a good reload: %q", faults)
	}
	daemon.Stop()
}
