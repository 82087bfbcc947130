package flows_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flowtest"
	"aiflow/flows"
	"aiflow/flows/internal/forge/github/githubtest"
)

// withCases has n digests of an owner who likes looms, and keeps them. With votes, they say so.
func withCases(t *testing.T, n int, votes bool) *owner {
	o := newOwner(t)
	for range n {
		o.When(curator).Func(picks("Looms", "Cloth."))
	}
	for _, place := range strings.Fields("Leeds Lyon Ghent Lodz Prato Lowell")[:n] {
		run := o.json("digest", "--feed", o.publish("Looms "+place, "Weather near "+place+" turns"))
		if votes {
			o.run(0, "digest-vote", "up", run.Result.Items[0].ID)
		}
		o.run(0, "eval", "add", "last")
	}
	return o
}

func (o *owner) today() { o.When(curator).Func(picks("Looms", "Cloth.")).Forever() }

func TestAWorseModelIsRefusedAndAnEqualOneIsNot(t *testing.T) {
	o := withCases(t, 5, true)
	o.When(curator).OnModel(another).Func(picks("Weather", "Rain.")).Forever()
	o.When(curator).OnModel("gpt-4.1").Func(picks("Looms", "Fabric.")).Forever()
	o.When(curator).OnModel("no-such-model").Fail(404).Forever()
	o.today()
	// A judge that always likes what it reads first prefers neither.
	o.When(judge).OnModel("gpt-4.1-mini").Answer(`{"reason":"r","better":"first"}`).Forever()

	o.has(o.run(1, "eval", "run", "--model", another), "A regression", "labels agreed with: 5 of 5 → 0 of 5", "0 better, 5 worse")
	o.has(o.run(0, "eval", "run", "--model", "gpt-4.1"), "No regression found", "both orders: 0 of 5 → 0 of 5", "5 the same", "Cost: $0.00")

	// The digest would make do without a model, and without the fallback it must not pass for one.
	o.write("config.yaml", "fallback: [gpt-4.1-mini]")
	o.has(o.run(1, "eval", "--model", "no-such-model"), "A regression", "no answer was accepted")
	o.has(o.run(1, "eval", "run", "--model", "gpt-4.1", "--token-budget", "6000"), "is incomplete", "a cap left")
}

func TestAWorsePromptIsRefusedByAJudgeThatAgreesWithItself(t *testing.T) {
	o := withCases(t, 2, false)
	dir := filepath.Join(t.TempDir(), "prompts")
	o.run(0, "eval", "prompts", "--dir", dir)
	o.When("Make things up.").Func(picks("Looms", "Invented.")).Forever()
	o.today()
	o.When(judge).Func(func(q flowtest.Request) flowtest.Reply {
		if first, _, _ := strings.Cut(q.Text, "# The second result"); strings.Contains(first, "Invented.") {
			return flowtest.Reply{Answer: `{"reason":"r","better":"second"}`}
		}
		return flowtest.Reply{Answer: `{"reason":"r","better":"first"}`}
	}).Forever()
	o.has(o.run(0, "eval", "run", "--prompts", dir), "Nothing to compare")
	if err := os.WriteFile(filepath.Join(dir, "digest", "curator.md"), []byte(curator+", with care."), 0o600); err != nil {
		t.Fatal(err)
	}
	o.has(o.run(0, "eval", "run", "--prompts", dir), "No regression found", "2 the same")

	if err := os.WriteFile(filepath.Join(dir, "digest", "curator.md"), []byte("\uFEFFMake things up.\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	o.has(o.run(0, "eval", "prompts", "--dir", dir), "Wrote 0 prompts", "not overwritten")
	o.has(o.run(1, "eval", "run", "--prompts", dir), "A regression", "the judge prefers today's", "fewer than 5 cases")
}

func TestAnEvalThatTriedNothingOrLacksItsJudgeIsNoPass(t *testing.T) {
	o := withCases(t, 1, false)
	o.When(curator).OnModel(another).Func(picks("Weather", "Rain."))
	o.today()
	o.When(judge).Fail(400).Forever()
	o.has(o.run(1, "eval", "run", "--model", another), "is incomplete", "the judge failed", "no verdict on 1 case")

	quiet := o.json("digest", "--feed", o.publish("Looms Leeds")).RunID
	o.run(0, "eval", "add", quiet)
	o.has(o.run(1, "eval", "run", "--model", "gpt-4.1", "--case", quiet), "is incomplete", "it asks no model")
}

func TestAReviewerThatFindsNothingIsWorseThoughItAgreesWithADismissal(t *testing.T) {
	o, repo := newOwner(t), githubtest.NewRepo(t)
	repo.Commit("calc.py", "")
	repo.Write("calc.py", "def double(n):\n    return 3 * n\n\n\ndef half(n):\n    return n / 2\n")
	const finding = `{"file":"calc.py","line":%d,"quote":%q,"severity":"minor","category":"correctness","title":%[2]q,"failure":"f","fix":"x"}`
	o.When("").OnModel(another).Answer(`{"findings":[]}`).Forever()
	o.When("You are the correctness").Answer(`{"findings":[` + fmt.Sprintf(finding, 2, "return 3 * n") + "," + fmt.Sprintf(finding, 6, "return n / 2") + `]}`).Forever()
	o.When("You lead a code review").Answer(`{"refuted":[]}`).Forever()
	o.When("").Answer(`{"findings":[]}`).Forever()
	o.run(0, "review-dismiss", "any", o.json("review", "--repo", repo.Dir).Result.Findings[1].ID, "minor")
	o.run(0, "eval", "add", "last")

	o.has(o.run(1, "eval", "run", "--model", another, "--no-judge"), "A regression", "0 of 1 → 0 of 1", "the candidate reported nothing")
}

func TestPruningSparesACase(t *testing.T) {
	o := withCases(t, 1, false)
	o.today()
	plain := o.json("digest", "--feed", o.publish("Looms elsewhere")).RunID
	o.write("config.yaml", "keep_history: 1ms")
	o.run(0, "digest", "--feed", o.publish("Looms at last"))

	o.has(o.run(2, "eval", "add", plain), "pruned")
	kept := capture(`run (\w+) · 0 labels`, o.run(0, "eval", "list"))
	o.write("config.yaml", "")
	o.has(o.run(0, "runs", "replay", kept), "Looms Leeds", "the result is the same")
	o.run(0, "eval", "remove", kept)
	o.run(0, "eval", "add", o.json("digest", "--feed", o.publish("Looms once more")).RunID)
	o.run(0, "runs", "replay", "last")
	o.has(o.run(0, "runs", "replay", "--from", o.write("run.json", o.run(0, "runs", "export", "last"))), "Looms once more")
	o.run(0, "eval", "remove", "last")
	o.has(o.run(2, "eval", "run", "--model", another), "no case yet")
}

func TestChatKeepsACaseAndCompares(t *testing.T) {
	o, tg := withCases(t, 1, true), flowtest.NewTelegram(t)
	o.When(curator).OnModel(another).Func(picks("Weather", "Rain."))
	o.today()
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan int)
	go func() {
		done <- app.Run(ctx, app.Options{Flows: flows.All(), Args: []string{"serve"}, Env: append(tg.Env(), o.env...)})
	}()
	defer func() { stop(); <-done }()
	for typed, want := range map[string]string{
		"/eval --no-judge --model " + another: "A regression", "/eval list": "1 label", "/eval": "name what to try", "/eval prompts": "only in the server's shell",
	} {
		tg.Say(typed)
		tg.Wait(want)
	}
	if slices.ContainsFunc(tg.Sent(), func(m flowtest.TelegramMessage) bool { return strings.Contains(m.Text, "Rain.") }) {
		t.Error("a replay was delivered")
	}
}

func TestEvalRefusesWrongUsage(t *testing.T) {
	o := withCases(t, 1, false)
	for args, want := range map[string]string{
		"runs replay": "give a run's id", "runs replay nosuchrun": "nosuchrun", "runs replay --from " + o.write("a.json", "{}"): "not a recording",
		"eval run --prompts " + o.config: "holds no prompt", "eval run --model x --case review": "matches no case",
	} {
		o.has(o.run(2, strings.Fields(args)...), want)
	}
	o.has(o.run(2, "eval", "add", o.json("runs", "replay", "last").RunID), fmt.Sprintf("%q, which cannot be replayed", "runs replay"))
}
