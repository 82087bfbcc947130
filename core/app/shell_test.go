package app_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
)

func TestFlagsBeatTheEnvironmentWhichBeatsTheFiles(t *testing.T) {
	r := newRig(t, echo)
	count := func(want int, args ...string) {
		t.Helper()
		if got := apptest.Decode[tryJob](t, string(r.json(0, append([]string{"try"}, args...)...).Result)); got.Count != want {
			t.Errorf("count = %d, want %d", got.Count, want)
		}
	}
	count(1)
	r.Config("try: {count: 2}")
	count(2)
	r.Write(".env", "TRY_COUNT=3")
	count(3)
	r.Set("TRY_COUNT=4")
	count(4)
	count(5, "--count", "5")
}

func TestPathsAreRelativeToWhereTheyWereWritten(t *testing.T) {
	r := newRig(t, echo)
	r.Config("try: {from: [a.xml, 'https://example.org/b']}")
	from := func(args ...string) []flow.Location {
		return apptest.Decode[tryJob](t, string(r.json(0, append([]string{"try"}, args...)...).Result)).From
	}
	if got, want := from(), []flow.Location{flow.Location(filepath.Join(r.Dir, "a.xml")), "https://example.org/b"}; !slices.Equal(got, want) {
		t.Errorf("from the config: %q, want %q", got, want)
	}
	here, _ := os.Getwd()
	if got, want := from("--from", "c,d.xml"), []flow.Location{flow.Location(filepath.Join(here, "c,d.xml"))}; !slices.Equal(got, want) {
		t.Errorf("from a flag: %q, want %q", got, want)
	}
}

func TestWrongUsageExitsWith2AndStartsNoRun(t *testing.T) {
	r := newRig(t, echo)
	for want, args := range map[string][]string{
		"did you mean --count?":   {"try", "--cuont", "2"},
		"--count: expected a who": {"try", "--count", "many"},
		"--timeout: expected":     {"try", "--timeout", "5"},
		"cannot be negative":      {"try", "--max-cost=-1"},
		"unknown command":         {"tyr"},
		"not found":               {"runs", "show", "nothing"},
		"nothing to serve":        {"serve"},
		"no such file":            {"try", "--config", "absent.yaml"},
	} {
		r.Has(r.Run(2, args...).Stderr, want)
		if got := r.json(2, args...); got.Status != "failed" || !strings.Contains(got.Error, want) {
			t.Errorf("%q with --json gives %+v", args, got)
		}
	}
	if runs := r.runs(); len(runs) != 0 {
		t.Errorf("runs = %+v", runs)
	}
}

func TestAMissedGateIsAResultWithExit1(t *testing.T) {
	r := newRig(t, func(context.Context, *tryJob) (delivery.Report, error) {
		return delivery.Report{Raw: []byte("raw\x01"), Missed: true}, nil
	})
	if out := r.Run(1, "try"); out.Stdout != "raw\x01" || r.runs()[0].Status != "done" {
		t.Errorf("got %+v", out)
	}
}

func TestInstantCommandsPrintTheirResultAndStayOutOfTheList(t *testing.T) {
	r := newRig(t, echo).withBot()
	if got := apptest.Decode[tryJob](t, r.Run(0, "try", "echo", "two", "words", "--json").Stdout); got.Text != "two words" {
		t.Errorf("text = %q", got.Text)
	}
	if len(r.runs()) != 0 || len(r.Bot.Sent()) != 0 {
		t.Errorf("runs %v, messages %v", r.runs(), r.Bot.Sent())
	}
	r.Has(r.Run(0, "runs", "--all").Stdout, "try echo two words")
}

func TestHistoryShowsEveryCall(t *testing.T) {
	r := newRig(t, scoutWith(lookup(meaning)))
	r.Config("prices: {m: {input: 10, output: 100, cached: 1}}")
	r.When("Judge").Fail(http.StatusServiceUnavailable).
		Call("lookup", word("wal")).Using(flowtest.Usage{Input: 1000, Output: 10}).
		Answer(`{"score":4}`).Using(flowtest.Usage{Input: 1200, Cached: 600, Output: 10})
	id := r.json(0, "try", "locks", "--model", "m").RunID

	r.Has(r.Run(0, "runs", "list").Stdout, id, "done", "2,220", "$0.0186")
	r.Has(r.Run(0, "runs", "show", id[:4]).Stdout, "└─ scout", "#1 m", "503", "again: m", "#2 define", "#3 m", "600 (50%)", "$0.0076", "Score 4")
	r.Has(r.Run(0, "runs", "show", id, "--step", "3").Stdout, "You are the scout.", "Judge locks", "meaning of wal", `final_answer {"score":4}`)
	r.Has(r.Run(2, "runs", "show", id, "--step", "4").Stderr, "steps 1 to 3")
	r.Has(r.Run(0, "runs", "show", id, "--audit").Stdout, "shell user", "started", `called   lookup {"word":"wal"}`, "spent", "done")
	r.Has(r.Run(0, "cost").Stdout, "Today: $0.0186 of $10.00", "DAY", "FLOW", "try", "AGENT", "scout", "MODEL")
}

// twoAgents looks a word up, and has a second agent write about the first's answer.
func twoAgents(lookups *atomic.Int32) work {
	return func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		first, err := scoutWith(lookup(func(w string) (string, error) { lookups.Add(1); return meaning(w) }))(ctx, j)
		if err != nil {
			return first, err
		}
		text, err := agent.Agent[string]{Name: "writer"}.Run(ctx, "Write up: "+first.Markdown)
		return delivery.Report{Markdown: text}, err
	}
}

func TestResumePaysOnlyForWhatDidNotFinish(t *testing.T) {
	var lookups atomic.Int32
	r := newRig(t, twoAgents(&lookups))
	r.When("Judge").Call("lookup", word("a")).Answer(`{"score":4}`)
	r.When("Write up: Score 4").Fail(http.StatusUnauthorized).Hang().Say("Four of five.")
	id := r.json(1, "try", "it").RunID

	second := r.Start("runs", "resume", id)
	r.Await(4)
	r.Has(r.Run(2, "runs", "resume", id).Stderr, "already running")
	r.Has(r.Run(0, "runs", "cancel", id).Stdout, "cancelled")
	if out := second.Wait(); out.Code != 1 {
		t.Errorf("the cancelled process gave %+v", out)
	}

	got := r.json(0, "runs", "resume", id)
	if len(r.Requests()) != 5 || lookups.Load() != 1 || len(got.Notes) != 0 {
		t.Errorf("%d requests, %d lookups, notes %q", len(r.Requests()), lookups.Load(), got.Notes)
	}
	r.Has(r.Run(2, "runs", "resume", id).Stderr, "nothing to resume")
	r.Has(r.Run(2, "runs", "cancel", id).Stderr, "already ended")
}

func TestARewordedPromptPaysAgainAndSaysSo(t *testing.T) {
	r := newRig(t, twoAgents(new(atomic.Int32)))
	r.When("Judge").Answer(`{"score":4}`).Answer(`{"score":5}`)
	r.When("Write up").Fail(http.StatusUnauthorized).Say("Five.")
	id := r.json(1, "try").RunID
	r.Write("prompts/scout.md", "You are a new scout.")
	r.Has(r.Run(0, "runs", "resume", id).Stdout, "Five.", "made again")
}

func TestStateIsSavedOnlyWithAResult(t *testing.T) {
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		before, err := flow.Load[int](ctx, "seen/")
		err = errors.Join(err, flow.Save(ctx, "seen/"+j.Text, j.Count, 0), flow.Forget(ctx, "seen/old"))
		if j.Text == "bad" {
			err = errors.New("broken")
		}
		return delivery.Report{Result: before}, err
	})
	r.Run(0, "try", "a", "--count", "7")
	r.Run(1, "try", "bad")
	if got := apptest.Decode[map[string]int](t, string(r.json(0, "try", "b").Result)); len(got) != 1 || got["a"] != 7 {
		t.Errorf("state = %v", got)
	}
}

func blocked(ctx context.Context, _ *tryJob) (delivery.Report, error) {
	flow.Progress(ctx, "holding on")
	<-ctx.Done()
	return delivery.Report{Markdown: "a result after the end"}, nil
}

func TestTheCauseOfAStopSetsTheStatus(t *testing.T) {
	r := newRig(t, blocked)
	r.Has(r.json(1, "try", "--timeout", "50ms").Error, "time limit of 50ms")

	p := r.Start("try", "--json")
	p.AwaitLog("[try] holding on")
	if out := p.Stop(); out.Code != 1 || apptest.Decode[summary](t, out.Stdout).Status != "cancelled" {
		t.Errorf("got %+v", out)
	}
}

func TestALockKeepsRunsApart(t *testing.T) {
	r := newRig(t, blocked)
	first := r.Start("try", "--lock", "x")
	first.AwaitLog("holding on")
	second := r.Start("try", "--lock", "x")
	second.AwaitLog("waiting for another run")
	r.Start("try", "--lock", "y").AwaitLog("holding on")
	if strings.Contains(second.Stderr.String(), "holding on") {
		t.Fatal("two runs held one lock")
	}
	first.Stop()
	second.AwaitLog("holding on")
}

func TestSecretsReachNoOutputPromptOrFile(t *testing.T) {
	const secret = "sk-planted\"0123456789"
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		report, err := scoutWith(lookup(func(string) (string, error) { return "found " + secret, nil }))(ctx, j)
		flow.Progress(ctx, secret)
		if j.Count > 1 {
			return report, errors.New("failed on " + secret)
		}
		return delivery.Report{Title: secret, Result: secret, Files: []delivery.File{{Name: "../a.txt", Data: []byte(secret)}}}, err
	}).withBot()
	r.Set("OTHER_API_KEY=" + secret)
	r.When("Judge").Call("lookup", word("a")).Answer(`{"score":1}`).Forever()

	done, failed := r.Run(0, "try", secret, "--json"), r.Run(1, "try", "--count", "2")
	texts := []string{done.Stdout, done.Stderr, failed.Stderr, r.Requests()[1].Text}
	for _, m := range r.Bot.Sent() {
		texts = append(texts, m.Text, string(m.File))
	}
	files, _ := filepath.Glob(filepath.Join(r.State, "runs", "*", "a.txt"))
	if len(files) != 1 {
		t.Errorf("files of the run: %q", files)
	}
	for _, path := range append(files, filepath.Join(r.State, "aiflow.db")) {
		data, _ := os.ReadFile(path)
		texts = append(texts, string(data))
	}
	all := strings.Join(texts, "\n")
	if strings.Contains(all, "sk-planted") || !strings.Contains(all, "[masked by aiflow]") {
		t.Errorf("the secret got out, or never in")
	}
}

func TestOldRunsLoseTheirBodiesButNotTheirCost(t *testing.T) {
	r := newRig(t, scoutWith())
	r.When("Judge").Answer(`{"score":1}`).Forever()
	old := r.json(0, "try")
	r.sql(`UPDATE runs SET ended_at = ended_at - 31 * 86400000`)
	recent := r.json(0, "try")
	r.Has(r.Run(2, "runs", "show", old.RunID, "--step", "1").Stderr, "pruned")
	r.Has(r.Run(0, "runs", "show", old.RunID, "--audit").Stdout, "spent")
	r.Has(r.Run(0, "runs", "show", recent.RunID, "--step", "1").Stdout, "Judge")
	if kept := r.json(0, "runs", "show", old.RunID); *kept.Usage.Cost != *old.Usage.Cost {
		t.Errorf("cost = %v, want %v", *kept.Usage.Cost, *old.Usage.Cost)
	}
}

func TestABackupOpensAsTheSameHistory(t *testing.T) {
	r := newRig(t, echo)
	id := r.json(0, "try").RunID
	copied := filepath.Join(t.TempDir(), "aiflow.db")
	r.Run(0, "backup", copied)
	r.Has(r.Run(1, "backup", copied).Stderr, "exists")
	r.Set("AIFLOW_STATE_DIR=" + filepath.Dir(copied))
	if runs := r.runs(); len(runs) != 1 || runs[0].RunID != id {
		t.Errorf("runs = %+v", runs)
	}
}

func TestTheHistoryHidesCredentialsInAddresses(t *testing.T) {
	r := newRig(t, echo)
	r.Run(0, "try", "--from", "https://bob:hunter2@example.org/a?page=2&access_token=hunter3")
	r.Has(r.Run(0, "runs", "show").Stdout, "https://bob:xxxxx@example.org/a?page=2&access_token=xxxxx")
}
