package flows_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/github/githubtest"
)

// withCases has n digests of an owner who likes looms, and keeps them. With votes, they say so.
func withCases(t *testing.T, n int, votes bool) *rig {
	r := newRig(t)
	for range n {
		r.When(curator).Func(picks("Looms", "Cloth."))
	}
	for _, place := range strings.Fields("Leeds Lyon Ghent Lodz Prato Lowell")[:n] {
		run := r.json("digest", "--feed", r.publish("Looms "+place, "Weather near "+place+" turns"))
		if votes {
			r.Run(0, "digest-vote", "up", run.Result.Items[0].ID)
		}
		r.Run(0, "eval", "add", "last")
	}
	return r
}

func (r *rig) today() { r.When(curator).Func(picks("Looms", "Cloth.")).Forever() }

func TestAWorseModelIsRefusedAndAnEqualOneIsNot(t *testing.T) {
	r := withCases(t, 5, true)
	r.When(curator).OnModel(another).Func(picks("Weather", "Rain.")).Forever()
	r.When(curator).OnModel("gpt-4.1").Func(picks("Looms", "Fabric.")).Forever()
	r.When(curator).OnModel("no-such-model").Fail(404).Forever()
	r.today()
	// A judge that always likes what it reads first prefers neither.
	r.When(judge).OnModel("gpt-4.1-mini").Answer(`{"reason":"r","better":"first"}`).Forever()

	r.Has(r.Run(1, "eval", "run", "--model", another).Stdout, "A regression", "labels agreed with: 5 of 5 → 0 of 5", "0 better, 5 worse")
	r.Has(r.Run(0, "eval", "run", "--model", "gpt-4.1").Stdout, "No regression found", "both orders: 0 of 5 → 0 of 5", "5 the same", "Cost: $0.00")

	// The digest would make do without a model, and without the fallback it must not pass for one.
	r.Write("config.yaml", "fallback: [gpt-4.1-mini]")
	r.Has(r.Run(1, "eval", "--model", "no-such-model").Stdout, "A regression", "no answer was accepted")
	r.Has(r.Run(1, "eval", "run", "--model", "gpt-4.1", "--token-budget", "6000").Stdout, "is incomplete", "a cap stopped")
}

func TestAWorsePromptIsRefusedByAJudgeThatAgreesWithItself(t *testing.T) {
	r := withCases(t, 2, false)
	dir := filepath.Join(t.TempDir(), "prompts")
	r.Run(0, "eval", "prompts", "--dir", dir)
	r.When("Make things up.").Func(picks("Looms", "Invented.")).Forever()
	r.today()
	r.When(judge).Func(func(q flowtest.Request) flowtest.Reply {
		if first, _, _ := strings.Cut(q.Text, "# The second result"); strings.Contains(first, "Invented.") {
			return flowtest.Reply{Answer: `{"reason":"r","better":"second"}`}
		}
		return flowtest.Reply{Answer: `{"reason":"r","better":"first"}`}
	}).Forever()
	r.Has(r.Run(0, "eval", "run", "--prompts", dir).Stdout, "Nothing to compare")
	if err := os.WriteFile(filepath.Join(dir, "digest", "curator.md"), []byte(curator+", with care."), 0o600); err != nil {
		t.Fatal(err)
	}
	r.Has(r.Run(0, "eval", "run", "--prompts", dir).Stdout, "No regression found", "2 the same")

	if err := os.WriteFile(filepath.Join(dir, "digest", "curator.md"), []byte("\uFEFFMake things up.\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.Has(r.Run(0, "eval", "prompts", "--dir", dir).Stdout, "Wrote 0 prompts", "not overwritten")
	r.Has(r.Run(1, "eval", "run", "--prompts", dir).Stdout, "A regression", "the judge prefers today's", "fewer than 5 cases")
}

func TestAnEvalThatTriedNothingOrLacksItsJudgeIsNoPass(t *testing.T) {
	r := withCases(t, 1, false)
	r.When(curator).OnModel(another).Func(picks("Weather", "Rain."))
	r.today()
	r.When(judge).Fail(400).Forever()
	r.Has(r.Run(1, "eval", "run", "--model", another).Stdout, "is incomplete", "the judge failed", "no verdict on 1 case")

	quiet := r.json("digest", "--feed", r.publish("Looms Leeds")).RunID
	r.Run(0, "eval", "add", quiet)
	r.Has(r.Run(1, "eval", "run", "--model", "gpt-4.1", "--case", quiet).Stdout, "is incomplete", "it asks no model")
}

func TestAReviewerThatFindsNothingIsWorseThoughItAgreesWithADismissal(t *testing.T) {
	r, repo := newRig(t), githubtest.NewRepo(t)
	repo.Commit("calc.py", "")
	repo.Write("calc.py", "def double(n):\n    return 3 * n\n\n\ndef half(n):\n    return n / 2\n")
	const finding = `{"file":"calc.py","line":%d,"quote":%q,"severity":"minor","category":"correctness","title":%[2]q,"failure":"f","fix":"x"}`
	r.When("").OnModel(another).Answer(`{"findings":[]}`).Forever()
	r.When("You are the correctness").Answer(`{"findings":[` + fmt.Sprintf(finding, 2, "return 3 * n") + "," + fmt.Sprintf(finding, 6, "return n / 2") + `]}`).Forever()
	r.When("You lead a code review").Answer(`{"refuted":[]}`).Forever()
	r.When("").Answer(`{"findings":[]}`).Forever()
	r.Run(0, "review-dismiss", "any", r.json("review", "--repo", repo.Dir).Result.Findings[1].ID, "minor")
	r.Run(0, "eval", "add", "last")

	r.Has(r.Run(1, "eval", "run", "--model", another, "--no-judge").Stdout, "A regression", "0 of 1 → 0 of 1", "the candidate reported nothing")
}

func TestPruningSparesACase(t *testing.T) {
	r := withCases(t, 1, false)
	r.today()
	plain := r.json("digest", "--feed", r.publish("Looms elsewhere")).RunID
	r.Write("config.yaml", "keep_history: 1ms")
	r.Run(0, "digest", "--feed", r.publish("Looms at last"))

	r.Has(r.Run(2, "eval", "add", plain).Stderr, "pruned")
	kept := capture(`run (\w+) · 0 labels`, r.Run(0, "eval", "list").Stdout)
	r.Write("config.yaml", "")
	r.Has(r.Run(0, "runs", "replay", kept).Stdout, "Looms Leeds", "the result is the same")
	r.Run(0, "eval", "remove", kept)
	r.Run(0, "eval", "add", r.json("digest", "--feed", r.publish("Looms once more")).RunID)
	r.Run(0, "runs", "replay", "last")
	r.Has(r.Run(0, "runs", "replay", "--from", r.Write("run.json", r.Run(0, "runs", "export", "last").Stdout)).Stdout, "Looms once more")
	r.Run(0, "eval", "remove", "last")
	r.Has(r.Run(2, "eval", "run", "--model", another).Stderr, "no case yet")
}

func TestChatKeepsACaseAndCompares(t *testing.T) {
	r := withCases(t, 1, true)
	r.When(curator).OnModel(another).Func(picks("Weather", "Rain."))
	r.today()
	tg := r.Chat()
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
	r := withCases(t, 1, false)
	for args, want := range map[string]string{
		"runs replay": "give a run's id", "runs replay nosuchrun": "nosuchrun", "runs replay --from " + r.Write("a.json", "{}"): "not a recording",
		"eval run --prompts " + r.Dir: "holds no prompt", "eval run --model x --case review": "matches no case",
	} {
		r.Has(r.Run(2, strings.Fields(args)...).Stderr, want)
	}
	r.Has(r.Run(2, "eval", "add", r.json("runs", "replay", "last").RunID).Stderr, fmt.Sprintf("%q, which cannot be replayed", "runs replay"))
}
