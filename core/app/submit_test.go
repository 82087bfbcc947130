package app_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

// A calleeJob is a second flow, whose work and policy the test supplies.
type calleeJob struct {
	policy flow.Policy
	do     func(context.Context) (string, error)
	Dir    flow.Path `flag:"dir"`
}

func (j *calleeJob) Policy() flow.Policy { return j.policy }

func (j *calleeJob) Run(ctx context.Context) (_ delivery.Report, err error) {
	said := "dir=" + string(j.Dir)
	if j.do != nil {
		said, err = j.do(ctx)
	}
	return delivery.Report{Title: "callee: " + said, Result: said}, err
}

type hostJob struct{ calleeJob }

func (*hostJob) ShellOnly() bool { return true }

func (r *rig) withCallee(policy flow.Policy, do func(context.Context) (string, error)) *rig {
	r.Flows = append(r.Flows,
		flow.Flow{Name: "callee", Help: "Be called", New: func() flow.Job { return &calleeJob{policy: policy, do: do} }},
		flow.Flow{Name: "host", Help: "Need the host", New: func() flow.Job { return &hostJob{} }},
		flow.Flow{Name: "unlisted", Hidden: true, New: func() flow.Job { return &calleeJob{} }})
	return r
}

// relay calls the command that its text names, in which + stands for --.
func relay(ctx context.Context, j *tryJob) (delivery.Report, error) {
	words := strings.Fields(strings.ReplaceAll(j.Text, "+", "--"))
	if words[0] == "trusted" {
		ctx, words = flow.WithShellRights(ctx), words[1:]
	}
	said, err := flow.Call[string](ctx, words[0], words[1:]...)
	return delivery.Report{Title: "relayed " + said, Buttons: []delivery.Button{{Label: "Again", Flow: "try", Args: []string{"callee +dir /again"}}}}, err
}

func TestACallHasTheRightsOfWhoeverStartedTheRun(t *testing.T) {
	r := newRig(t, relay).withCallee(flow.Policy{}, nil).withBot()
	r.Has(r.Run(0, "try", "callee +dir /shell").Stdout, "relayed dir=/shell")
	r.Run(0, "try", "host", "--no-send")
	r.Daemon()

	r.Bot.Press(flowtest.Owner, r.Bot.Wait("relayed dir=/shell"), "Again")
	r.Has(r.Bot.Wait("try failed").Text, "callee: --dir")
	r.Bot.Say("/try host")
	r.Bot.Wait("host works only in the server's shell")
	r.Bot.Say("/try callee +dir /chat")
	r.Eventually("the refusal", func() bool { return r.sent("callee: --dir") == 2 })
	// The rights are the run's, and not those of the process that resumes it.
	r.Has(r.Run(1, "runs", "resume", "last", "--no-send").Stderr, "callee: --dir")

	r.Bot.Say("/try callee")
	r.Eventually("a plain call", func() bool { return r.sent("relayed dir=") == 2 })
	r.Bot.Say("/try trusted callee +dir /own")
	r.Bot.Wait("relayed dir=/own")
	// The flow that is called with the shell's rights does not inherit them.
	r.Bot.Say("/try trusted try host")
	r.Bot.Wait("host: host works only")
	r.Eventually("the second refusal", func() bool { return r.sent("host works only") == 2 })
}

func TestAScheduleHasTheRightsOfWhoeverMadeIt(t *testing.T) {
	r := newRig(t, relay).withCallee(flow.Policy{}, nil).withBot()
	r.Config("schedules: [{name: mine, cron: '" + rare() + "', run: 'try callee +dir /config'}]")
	daemon := r.Daemon()
	r.Bot.Say("/schedule add theirs " + rare() + " try callee +dir /chat")
	r.Bot.Wait("theirs")
	daemon.Stop()
	r.sql(`UPDATE schedules SET served_to = $1`, time.Now().AddDate(-1, 0, -1).UnixMilli())
	r.Daemon()
	r.Bot.Wait("relayed dir=/config")
	r.Has(r.Bot.Wait("try failed").Text, "callee: --dir", "theirs")
}

func TestACalledFlowsLockIsHeldUntilTheCallersResultIsStored(t *testing.T) {
	for _, database := range []string{"sqlite", "postgres"} {
		t.Run(database, func(t *testing.T) {
			called, proceed := make(chan struct{}, 2), make(chan struct{})
			r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
				report, err := relay(ctx, j)
				if err == nil {
					_, err = relay(ctx, j) // it has the lock already
				}
				called <- struct{}{}
				select {
				case <-proceed:
				case <-ctx.Done():
				}
				return report, err
			}).withCallee(flow.Policy{Lock: "count"}, func(ctx context.Context) (string, error) {
				state, err := flow.Load[int](ctx, "runs")
				return fmt.Sprint("number ", state[""]+1), errors.Join(err, flow.Save(ctx, "runs", state[""]+1, 0))
			})
			if database == "postgres" {
				r.onPostgres()
			}
			first := r.Start("try", "callee")
			<-called
			direct, second := r.Start("callee"), r.Start("try", "callee")
			direct.AwaitLog("waiting for another run")
			second.AwaitLog("[callee] waiting for another run")
			close(proceed)
			r.Has(first.Wait().Stdout, "number 1")
			r.Has(direct.Wait().Stdout+second.Wait().Stdout, "number 2", "number 3")
		})
	}
}

func TestACalledFlowKeepsItsOwnTimeLimitAndModel(t *testing.T) {
	r := newRig(t, relay).withCallee(flow.Policy{Timeout: time.Hour}, func(ctx context.Context) (string, error) {
		return agent.Agent[string]{Name: "scribe", Instructions: "Write."}.Run(ctx, "a word")
	})
	r.When("").Func(func(q flowtest.Request) flowtest.Reply { return flowtest.Reply{Text: q.Model} }).Forever()
	r.Has(r.Run(0, "try", "callee +model gpt-4.1").Stdout, "relayed gpt-4.1\n")
	r.Has(r.Run(0, "try", "callee").Stdout, "relayed gpt-4.1-mini")
	r.Has(r.Run(1, "try", "callee +timeout 1ns").Stderr, "1ns")
}

func TestACalledFlowKeepsItsOwnCap(t *testing.T) {
	threeWords := func(ctx context.Context) (said string, err error) {
		for i := 0; i < 3 && err == nil; i++ {
			_, err = agent.Agent[string]{Name: "scribe", Instructions: "Write.", MaxOutput: 1000}.Run(ctx, fmt.Sprint("word ", i))
		}
		return "three words", err
	}
	for name, c := range map[string]struct {
		policy         flow.Policy
		call, runCap   string
		code, requests int
		want           string
	}{
		"no cap of its own": {flow.Policy{}, "callee", "10", 0, 4, "three words"},
		"by its policy":     {flow.Policy{MaxCost: 2.1}, "callee", "10", 1, 3, "of $2.10 is left for callee"},
		"by a flag":         {flow.Policy{}, "callee +max-cost 1.1", "10", 1, 2, "of $1.10 is left for callee"},
		"in tokens":         {flow.Policy{TokenBudget: 2000}, "callee", "10", 1, 2, "of 2000 are left for callee"},
		"never a higher":    {flow.Policy{MaxCost: 50}, "callee", "2.1", 1, 2, "of $2.10 is left for the run"},
		"waits if it asks":  {flow.Policy{WaitAtCap: true}, "callee", "2.1", 3, 2, "has reached a cap"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
				// What the caller spends does not count against the callee's cap.
				if _, err := (agent.Agent[string]{Name: "writer", MaxOutput: 1000}).Run(ctx, "first"); err != nil {
					return delivery.Report{}, err
				}
				return relay(ctx, j)
			}).withCallee(c.policy, threeWords)
			r.Config("prices: {gpt-4.1-mini: {input: 0, output: 1000}}")
			r.When("").Reply(flowtest.Reply{Text: "word", Usage: &flowtest.Usage{Input: 500, Output: 1000}}).Forever()
			r.Has(r.Run(c.code, "try", c.call, "--max-cost", c.runCap).All(), c.want)
			r.paid(c.requests)
		})
	}
}

func TestAFlowListsTheCommandsThatItsCallerMayUse(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: fmt.Sprint("commands ", flow.Commands(ctx))}, nil
	}).withCallee(flow.Policy{}, nil)
	shell := r.Run(0, "try").Stdout
	r.Has(shell, "{try try [TEXT] Try something [--count --from --lock]}", "{callee ", "{host ")
	r.Lacks(shell, "unlisted")
	r.Chat().Say("/try")
	chat := r.Bot.Wait("commands ").Text
	r.Has(chat, "{callee ")
	r.Lacks(chat, "{host ", "unlisted")
}

func TestAQueuedRunStartsOnceInTheSameChat(t *testing.T) {
	var tries atomic.Int32
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if err := flow.Queue(ctx, "callee", strings.Fields(strings.ReplaceAll(j.Text, "+", "--"))...); err != nil {
			return delivery.Report{}, err
		}
		if tries.Add(1) == 1 {
			return delivery.Report{}, errors.New("not yet")
		}
		return delivery.Report{Title: "queued it"}, nil
	}).withCallee(flow.Policy{}, nil)
	r.Chat().AddChat(forum, 9)

	r.Bot.Post(flowtest.TelegramMessage{Chat: forum, Thread: 9, Text: "/try"})
	failure := r.Bot.Wait("not yet")
	if runs := r.runs(); len(runs) != 1 {
		t.Fatalf("a failed run has queued another: %+v", runs)
	}
	r.Bot.Press(flowtest.Owner, failure, "Retry")
	if result := r.Bot.Wait("callee: dir="); result.Chat != forum || result.Thread != 9 || result.ID < r.Bot.Wait("queued it").ID {
		t.Errorf("the queued run's result came as %+v", result)
	}
	r.Bot.Say("/try +dir /chat")
	r.Bot.Wait("callee: --dir")
	if runs := r.runs(); len(runs) != 3 {
		t.Errorf("want two runs and one that was queued, got %+v", runs)
	}
}

func TestTheShellWorksOnWhatItsRunQueuesAndALoopEnds(t *testing.T) {
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if j.Text == "loop" {
			return delivery.Report{Title: "once more"}, flow.Queue(ctx, "try", "loop")
		}
		return delivery.Report{Title: "queued it"}, flow.Queue(ctx, "callee", "--dir", "/shell")
	}).withCallee(flow.Policy{}, nil).withBot()
	r.Has(r.Run(0, "try", "--no-send").Stdout, "queued it", "callee: dir=/shell")
	r.Has(r.Run(0, "runs", "replay", r.runs()[1].RunID).Stdout, "queued it")
	if len(r.Bot.Sent()) != 0 || len(r.runs()) != 3 {
		t.Errorf("sent %+v, and ran %+v", r.Bot.Sent(), r.runs())
	}
	loop := r.Run(1, "try", "loop")
	if r.Has(loop.Stderr, "5 runs in a row"); strings.Count(loop.Stdout, "once more") != 5 {
		t.Errorf("the loop printed:\n%s", loop.Stdout)
	}
}
