package store

import (
	"os"
	"testing"
	"time"

	"aiflow/core/internal/channel"
)

func ids(runs []Run, err error) result[string] {
	var joined string
	for _, run := range runs {
		joined += run.ID + " "
	}
	return got(joined, err)
}

func TestARunComesBackAsItWasStored(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		run := Run{
			ID: "a", Flow: "digest", Command: "digest 'ü; --'", Inputs: `{"a":"\u0000"}`, Options: "{}", Lock: "l", Origin: FromChat,
			Actor: "me", Schedule: "daily", Chat: channel.Address{Channel: "telegram", ID: "-1001234567890", Thread: "7", ReplyTo: "8"}, Status: Queued, Owner: "o", Created: Now(),
			Files: map[string][]byte{"diff": {0, 0xff}},
		}
		within(t, s, func(tx *Tx) { must(t, tx.AddRun(run)) })
		got(s.Files("a")).is(t, run.Files)
		run.Files = nil
		got(s.Run("a")).is(t, run)

		run.Status, run.Deaths, run.Retries, run.NotBefore, run.CancelledBy = Failed, 1, 2, Now()+1, "you"
		run.Ended, run.ElapsedMS, run.Error, run.Report, run.Result, run.Epoch, run.EpochMS = Now(), 1<<33, "no", "{}", "[]", 3, 4
		within(t, s, func(tx *Tx) { must(t, tx.UpdateRun(run)); must(t, tx.SetStatusMessage("a", "9")) })
		run.StatusMessage = "9"
		got(s.Run("a")).is(t, run)
		if events := got(s.Events("a")).ok(t); len(events) != 1 || events[0].Detail != run.Command {
			t.Errorf("events = %+v", events)
		}
	})
}

func TestTextThatIsNoTextIsStored(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		within(t, s, func(tx *Tx) { must(t, tx.AddRun(Run{ID: "a", Command: "nul \x00 and \xff"})) })
		got(s.Run("a")).ok(t)
		got(s.FindRun("\x00\xff")).missing(t)
	})
}

func TestRunsAreFound(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		runs := []Run{
			{ID: "ab1", Schedule: "daily", Status: Done, Ended: 1, Lock: "l"},
			{ID: "ab2", Schedule: "daily", Status: Queued, Lock: "l"},
			{ID: "c", Status: Running, Lock: "l"},
			{ID: "d", Status: Queued, Lock: "l"},
			{ID: "e", Status: Queued, Instant: true, Chat: chat("7")},
			{ID: "f", Status: Queued, Instant: true, Chat: chat("7")},
		}
		within(t, s, func(tx *Tx) {
			for _, run := range runs {
				must(t, tx.AddRun(run))
				must(t, tx.UpdateRun(run))
			}
		})
		ids(s.Runs(2, false)).is(t, "d c ")
		ids(s.Runs(2, true)).is(t, "f e ")
		ids(s.Unfinished()).is(t, "ab2 c d e f ")
		ids(s.ScheduledRuns("daily", 9)).is(t, "ab2 ab1 ")
		got(s.UnfinishedOf("daily")).is(t, runs[1])
		got(s.UnfinishedOf("")).missing(t)
		got(s.FindRun("AB1")).is(t, runs[0])
		got(s.FindRun("last")).is(t, runs[3])
		got(s.FindRun("ab")).missing(t)
		ids(s.Rivals(runs[3], true)).is(t, "ab2 c ")
		ids(s.Rivals(runs[3], false)).is(t, "c ")
		ids(s.Rivals(runs[5], true)).is(t, "e ")
		ids(s.Rivals(runs[4], true)).is(t, "")
		within(t, s, func(tx *Tx) {
			must(t, tx.AddRun(Run{ID: "g", Status: Queued, Chat: chat("7")}))
			must(t, tx.AddRun(Run{ID: "h", Status: Queued, Chat: chat("7"), Actor: "another"}))
		})
		ids(s.Rivals(got(s.Run("g")).ok(t), true)).is(t, "e f ")
		ids(s.Rivals(got(s.Run("h")).ok(t), true)).is(t, "")
	})
}

func TestTheFirstWriterOfAStepWins(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		first := Step{StepKey: StepKey{"lead", "hash", 1}, Name: "read", Started: Now(), Ended: Now(), Input: "in", Output: "first"}
		second, failed := first, Step{StepKey: StepKey{"lead", "hash", 2}, ModelCall: true, Started: Now(), Failure: "no"}
		second.Output = "second"
		within(t, s, func(tx *Tx) {
			got(tx.AddStep("a", first)).is(t, first)
			got(tx.AddStep("a", second)).is(t, first)
			got(tx.AddStep("a", failed)).is(t, failed)
		})
		got(s.Outputs("a", "read")).is(t, []string{"first"})
		first.Input, first.Output = "", ""
		got(s.Steps("a")).is(t, []Step{first, failed})
		within(t, s, func(tx *Tx) {
			must(t, tx.ForgetFailures("a"))
			got(tx.Steps("a")).is(t, []Step{first})
			must(t, tx.RefreshStep("a", second))
			got(tx.Step("a", first.StepKey)).is(t, second)
		})
	})
}

func TestARunHasOneOpenQuestion(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		answered := Question{ID: "2", RunID: "a", Text: "Now?", Decision: Revise, Notes: "later", AnsweredBy: "me"}
		within(t, s, func(tx *Tx) {
			must(t, tx.Ask(Question{ID: "1", RunID: "a"}))
			must(t, tx.Ask(answered))
			got(tx.Question("1")).missing(t)
			got(tx.OpenQuestion("a")).is(t, Question{ID: "2", RunID: "a", Text: "Now?"})
			must(t, tx.Answer(answered))
		})
		got(s.OpenQuestion("a")).missing(t)
		got(s.Question("2")).is(t, answered)
		if answers := got(s.Recording(Run{ID: "a"})).ok(t).Answers; len(answers) != 1 || answers[0].Notes != "later" {
			t.Errorf("recorded %+v", answers)
		}
	})
}

func TestAResumedRunRepeatsNoLineOfProgress(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		within(t, s, func(tx *Tx) {
			for _, occurrence := range []int{1, 1, 2} {
				must(t, tx.AddProgress("a", "reading", occurrence))
			}
		})
		lines := got(s.Progress("a", 0)).ok(t)
		if len(lines) != 2 {
			t.Fatalf("got %+v", lines)
		}
		got(s.Progress("a", lines[0].ID)).is(t, lines[1:])
		got(s.LatestProgress("a")).is(t, lines[1])
	})
}

func TestAKeyStandsForItsFirstRequest(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		within(t, p.store(), func(tx *Tx) {
			got(tx.Idempotent("key", "one", "a")).is(t, Request{"one", "a"})
			got(tx.Idempotent("key", "two", "b")).is(t, Request{"one", "a"})
		})
	})
}

func TestAReportsFilesReachEveryProcess(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s, other, picture := p.store(), p.store(), []byte{0x89, 0, 0xff}
		must(t, s.PutOutput("a", "page.png", []byte("an earlier try")))
		got(other.OutputPath("a", "page.png")).ok(t)
		must(t, s.PutOutput("a", "page.png", picture))
		got(other.Output("a", "page.png")).is(t, picture)
		got(os.ReadFile(got(other.OutputPath("a", "page.png")).ok(t))).is(t, picture)
		got(other.Output("a", "../../aiflow.db")).missing(t)
		got(other.OutputPath("a", "../../aiflow.db")).missing(t)
	})
}

func TestPruningSparesCasesAndKeepsTheRow(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s, key := p.store(), StepKey{Path: "lead"}
		for _, id := range []string{"old", "case"} {
			run := Run{ID: id, Status: Done, Ended: 1, Result: "{}"}
			within(t, s, func(tx *Tx) {
				must(t, tx.AddRun(run))
				must(t, tx.UpdateRun(run))
				got(tx.AddStep(id, Step{StepKey: key, Output: "long"})).ok(t)
			})
			must(t, s.PutOutput(id, "patch", []byte("+")))
		}
		within(t, s, func(tx *Tx) { must(t, tx.AddCase("case")) })
		must(t, s.Prune(time.Now().Add(-time.Hour), nil))

		got(s.Run("old")).is(t, Run{ID: "old", Status: Done, Ended: 1, Pruned: true})
		got(s.Step("old", key)).is(t, Step{StepKey: key})
		got(s.Output("old", "patch")).missing(t)
		got(s.Output("case", "patch")).is(t, []byte("+"))
		ids(s.Cases()).is(t, "case ")
		within(t, s, func(tx *Tx) { got(tx.RemoveCase("case")).is(t, true) })
	})
}
