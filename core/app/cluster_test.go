package app_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/core/internal/store/pgtest"
)

// machine starts a daemon with a state folder of its own, and returns once it has logged ready.
func (r *rig) machine(ready string, args ...string) *apptest.Process {
	r.Helper()
	p := r.With("AIFLOW_STATE_DIR=" + r.TempDir()).Start(args...)
	p.AwaitLog(ready)
	return p
}

func (r *rig) worker() *apptest.Process { return r.machine("msg=working", "worker", "--flows", "try") }

// jobs counts River's jobs that are not finished with.
func (r *rig) jobs() int {
	return pgtest.Count(r, r.postgres, `SELECT count(*) FROM river_job WHERE finalized_at IS NULL`)
}

func TestAWaitingRunHasNoJobAndTheShellFollowsItsWorker(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		if _, err := flow.Ask(ctx, flow.Question{Text: "Go ahead?"}); err != nil {
			return delivery.Report{}, err
		}
		flow.Progress(ctx, "drawing")
		return delivery.Report{Title: "Drawn", Files: []delivery.File{{Name: "page.txt", Data: []byte("a page")}}}, nil
	}).withBot().onPostgres()
	r.machine("msg=serving", "serve", "--flows", "none")
	worker := r.worker()
	r.Bot.Say("/try")
	r.Bot.Wait("Go ahead?")
	r.Eventually("the job to end", func() bool { return r.jobs() == 0 })

	out := r.Run(0, "runs", "approve", "last")
	r.Has(out.Stderr, "drawing")
	_, path, _ := strings.Cut(out.Stdout, "saved ")
	if page, err := os.ReadFile(strings.Fields(path)[0]); string(page) != "a page" {
		t.Errorf("the worker's file is %q here, %v", page, err)
	}
	worker.AwaitLog("status=done")
	if r.sent("Drawn") != 1 {
		t.Errorf("chat has %+v", r.Bot.Sent())
	}
}

func TestAShellsRunLeavesNoJobForAWorkerThatMayNeverCome(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).onPostgres()
	r.Run(3, "try")
	waiting := r.jobs()
	r.Run(0, "runs", "approve", "last")
	if ended := r.jobs(); waiting+ended != 0 {
		t.Errorf("%d jobs while it waited, and %d at its end", waiting, ended)
	}
}

func TestALongRunGivesItsJobBackBetweenSteps(t *testing.T) {
	const steps = 8
	var tries, done atomic.Int32
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		tries.Add(1)
		for i := range steps {
			if _, err := flow.Step(ctx, "nap", i, func(context.Context) (int32, error) {
				time.Sleep(300 * time.Millisecond)
				return done.Add(1), nil
			}); err != nil {
				return delivery.Report{}, err
			}
		}
		return delivery.Report{Title: "Rested"}, nil
	}).withBot().onPostgres()
	r.Config("cluster: {job_timeout: 1s}")
	r.Daemon()
	r.Bot.Say("/try")
	r.Bot.Wait("Rested")
	if tries.Load() < 3 || done.Load() != steps {
		t.Errorf("%d turns did %d steps", tries.Load(), done.Load())
	}
}

func TestOfTwoDaemonsOnePollsAndEachThingHappensOnce(t *testing.T) {
	r := newRig(t, echo).withBot().onPostgres()
	r.Config("schedules: [{name: tick, cron: '0 0 1 1 *', run: try due}]")
	r.machine("polls Telegram", "serve").Stop()
	r.sql(`UPDATE schedules SET served_to = 1000000000000`)
	first, second := r.Start("serve"), r.machine("msg=serving", "serve")
	r.Bot.Wait("echo: due")
	const commands = 4
	for i := range commands {
		r.Bot.Post(flowtest.TelegramMessage{Chat: int64(-1 - i), Text: "/try both"})
	}
	r.Eventually("the results", func() bool { return r.sent("echo: both") >= commands })
	if strings.Contains(second.Stderr.String(), "polls Telegram") {
		first, second = second, first
	}
	if log := second.Stderr.String(); strings.Contains(log, "polls Telegram") {
		t.Errorf("both poll:\n%s", log)
	}

	first.Stop()
	r.Bot.Say("/try alone")
	r.Bot.Wait("echo: alone")
	if log := first.Stderr.String() + second.Stop().Stderr; strings.Contains(log, "fault") {
		t.Errorf("log:\n%s", log)
	}
	if got := fmt.Sprint(r.sent("echo: due"), r.sent("echo: both"), len(r.runs())); got != fmt.Sprint(1, commands, commands+2) {
		t.Errorf("scheduled results, commands' results and runs: %s", got)
	}
}

// tokenless returns the installation as a machine without the bot's token sees it.
func (r *rig) tokenless() *rig {
	other := &rig{r.With(), r.postgres}
	other.Unset("TELEGRAM_BOT_TOKEN=")
	return other
}

func TestADaemonWithoutABotLeavesChatAndSchedulesToTheOthers(t *testing.T) {
	r := newRig(t, echo).withBot().onPostgres()
	site, bare := r.tokenless(), r.tokenless()
	r.Config("schedules: [{name: tick, cron: '0 0 1 1 *', run: try due}]")
	bare.Set("AIFLOW_CONFIG=" + r.Write("bare.yaml", ""))
	first := site.machine("msg=serving", "serve")
	chat := r.machine("polls Telegram", "serve")
	first.Stop()

	// Its next look at the clock is 30 s away, and the others look as they start.
	r.sql(`UPDATE schedules SET served_to = 1000000000000`)
	site.machine("leaves chat and schedules", "serve").Stop()
	chat.Stop()
	bare.machine("leaves chat and schedules", "serve", "--http", "127.0.0.1:0")
	r.Daemon()
	r.Bot.Wait("echo: due")
}

func TestAMachineNeedsNeitherTheBotNorWhatOtherFlowsNeed(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).withBot().onPostgres()
	r.Flows[0].Commands = append(r.Flows[0].Commands, flow.Flow{Name: "try doctor", Help: "tools", Role: flow.Doctor, Hidden: true, New: func() flow.Job {
		return &tryJob{do: func(context.Context, *tryJob) (delivery.Report, error) {
			return delivery.Report{Title: "none is installed", Missed: true}, nil
		}}
	}})
	r.When("connection test").Say("OK").Forever()
	box := r.tokenless()
	box.worker()
	r.Has(box.Run(1, "doctor").Stdout, "results reach no chat", "none is installed")

	r.Config("cluster: {flows: [none]}")
	r.machine("polls Telegram", "serve")
	r.Has(box.Run(0, "doctor").Stdout, "leaves messages to the daemon", "takes no try runs")
	r.Bot.Say("/try")
	r.Eventually("the question", func() bool { runs := r.runs(); return len(runs) > 0 && runs[0].Status == "waiting" })
	box.Run(0, "runs", "approve", "last")
	r.Bot.Wait("approve: plan 0")
}

func TestARunThatNoMachineTakesIsReportedAndKept(t *testing.T) {
	r := newRig(t, echo).withBot().onPostgres()
	r.Config("cluster: {job_timeout: 1s, flows: [none]}")
	r.When("connection test").Say("OK")
	r.Daemon()
	r.Bot.Say("/try patience")
	r.Bot.Say("/try echo at once")
	r.Bot.Wait("echo: at once")
	r.Has(r.Bot.Wait("has to wait").Text, "aiflow worker --flows try")
	r.Has(r.Run(1, "doctor").Stdout, "FAIL  machines", "no machine takes try runs")
	r.worker()
	r.Bot.Wait("echo: patience")
}

func TestALockAndACancelReachAcrossMachines(t *testing.T) {
	var atWork, most atomic.Int32
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		most.Store(max(most.Load(), atWork.Add(1)))
		defer atWork.Add(-1)
		if j.Text == "stuck" {
			<-ctx.Done()
		}
		return echo(ctx, j)
	}).withBot().onPostgres()
	r.machine("msg=serving", "serve", "--flows", "none")
	r.worker()
	r.worker()
	r.Bot.Say("/try stuck --lock door")
	r.Eventually("the first run to start", func() bool { return atWork.Load() == 1 })
	stuck := r.runs()[0].RunID
	r.Bot.Say("/try next --lock door")
	r.Eventually("the second run to be put off", func() bool {
		return pgtest.Count(r, r.postgres, `SELECT count(*) FROM river_job WHERE metadata ? 'snoozes'`) > 0
	})
	r.Run(0, "runs", "cancel", stuck)
	r.Bot.Wait("echo: next")
	if most.Load() != 1 {
		t.Error("both runs held the lock at once")
	}
}

func TestBackupMovesAHistoryToPostgres(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).withBot()
	address := pgtest.New(t)
	r.Has(r.Run(2, "backup", "--to", address).Stderr, "no history to move")
	waiting := r.json(3, "try").RunID
	daemon := r.Daemon()
	r.Has(r.Run(2, "backup", "--to", address).Stderr, "stop it first")
	daemon.Stop()
	queued := r.json(3, "try").RunID
	r.sql(`UPDATE runs SET status = 'queued' WHERE id = $1`, queued)
	before := r.Run(0, "runs", "list", "--json").Stdout

	r.Has(r.Run(0, "backup", "--to", address).Stdout, "Copied 2 runs")
	r.Has(r.Run(1, "backup", "--to", address).Stderr, "not merged")
	r.postgres = address
	r.Set("AIFLOW_DATABASE_URL="+address, "AIFLOW_STATE_DIR="+t.TempDir())
	if after := r.Run(0, "runs", "list", "--json").Stdout; after != before {
		t.Errorf("the runs were\n%s\nand are\n%s", before, after)
	}
	r.worker().AwaitLog("run=" + queued + " flow=try status=waiting")
	r.Has(r.Run(0, "runs", "approve", waiting).Stdout, "approve: plan 0")
}

func TestMistakesWithSeveralMachinesAreNamed(t *testing.T) {
	r := newRig(t, echo)
	r.Has(r.Run(2, "worker").Stderr, "AIFLOW_DATABASE_URL")
	r.Has(r.Run(2, "serve", "--flows", "try").Stderr, "AIFLOW_DATABASE_URL")
	r.Has(r.Run(2, "backup", "--to", "mysql://db/aiflow").Stderr, "expected postgres://")
	for _, password := range []string{"hunter/2", "1/hunter", "1?hunter", "1#hunter"} {
		r.Set("AIFLOW_DATABASE_URL=postgres://127.0.0.1:" + password + "@127.0.0.1/aiflow")
		if out := r.Run(2, "runs").Stderr; !strings.Contains(out, "%2F") || strings.Contains(out, "hunter") {
			t.Errorf("the password %s: %s", password, out)
		}
	}
	r.onPostgres()
	r.Has(r.Run(2, "worker", "--flows", "tyr").Stderr, `no flow "tyr"`, "choose from try")
	r.Has(r.Run(2, "worker", "--flows", "none").Stderr, "nothing to do")
}
