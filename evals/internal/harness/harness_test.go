package harness_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/evals/internal/harness"
)

// ask is the flow under test. It puts a question to the model.
type ask struct {
	Question string `arg:"QUESTION"`
}

func (a *ask) Run(ctx context.Context) (delivery.Report, error) {
	answer, err := agent.Agent[string]{Name: "oracle"}.Run(ctx, a.Question)
	return delivery.Report{Markdown: delivery.Escape(answer), Result: answer}, err
}

// A quiz is a case for ask, whose right answer is always yes.
type quiz struct {
	Question string `yaml:"question"`
}

func (q *quiz) Forfeit() harness.Counts { return harness.Counts{"right": {Of: 1}} }

func (q *quiz) Try(ctx context.Context, t *harness.Trial) (harness.Score, error) {
	out, err := t.Run(ctx, harness.Command{Args: []string{"ask", q.Question}})
	if err = cmp.Or(err, out.Done()); err != nil {
		return harness.Score{}, err
	}
	var answer string
	err = json.Unmarshal(out.Result, &answer)
	if answer != "yes" {
		return harness.Score{Counts: q.Forfeit(), Faults: []string{"said " + answer}}, err
	}
	return harness.Score{Counts: harness.Counts{"right": {Count: 1, Of: 1}}}, err
}

func gate() harness.Gate {
	cases := fstest.MapFS{}
	for _, name := range []string{"apple", "banana", "cherry", "date"} {
		cases["testdata/"+name+".txtar"] = &fstest.MapFile{Data: []byte("question: Is " + name + " a fruit?")}
	}
	prompts := fstest.MapFS{"prompts/oracle.md": {Data: []byte("Answer briefly.")}}
	return harness.Gate{
		Name:     "quiz",
		Flows:    []flow.Flow{{Name: "ask", Help: "Ask a question", Prompts: prompts, New: func() flow.Job { return &ask{} }}},
		Cases:    cases,
		Measures: []harness.Measure{{Name: "right", Bound: 0.75}},
		Parse: func(a harness.Archive) (harness.Case, error) {
			q := &quiz{}
			return q, a.Header(q)
		},
	}
}

// expect runs the gate, and checks its verdict and its output, whatever the spacing.
func expect(t *testing.T, env, args []string, want harness.Verdict, parts ...string) {
	t.Helper()
	var out strings.Builder
	got := gate().Run(t.Context(), harness.Process{Args: args, Env: env, Stdout: &out})
	if got != want || !strings.HasSuffix(out.String(), "\n"+want.String()+"\n") {
		t.Fatalf("got %s, want %s:\n%s", got, want, &out)
	}
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), part) {
			t.Errorf("output lacks %q:\n%s", part, &out)
		}
	}
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVerdictsAreExitCodes(t *testing.T) {
	for code, want := range []string{"PASS", "FAIL", "CANNOT RUN"} {
		if got := harness.Verdict(code).String(); got != want {
			t.Errorf("exit code %d stands for %s, want %s", code, got, want)
		}
	}
}

func TestAScoreOnTheBoundPasses(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	world.When("banana").Say("no\n\x1b[2Jway")
	world.When("").Say("yes").Forever()
	expect(t, world.Env(), nil, harness.Pass,
		"apple ok", "banana wrong said no [2Jway", "right 0.75 (3 of 4) at least 0.75 met", "4 of 4 cases")
}

func TestAScoreUnderTheBoundFails(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	world.When("banana").Say("no")
	world.When("").Say("yes").Forever()
	expect(t, world.Env(), []string{"--case", "apple.txtar,b*", "--case=cherry"}, harness.Fail,
		"right 0.67 (2 of 3) at least 0.75 missed", "3 of 4 cases")
}

func TestAnErroredCaseFailsTheGate(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	world.When("banana").Fail(http.StatusBadRequest).Forever()
	world.When("").Say("yes").Forever()
	expect(t, world.Env(), nil, harness.Fail,
		"banana error", "right 0.75 (3 of 4) at least 0.75 met", "errored cases 0.25 (1 of 4) at most 0.00 missed")
}

func TestOneCapHoldsOverAllCases(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	// A call costs $0.50.
	config := write(t, t.TempDir(), "config.yaml", "prices:\n  dear: {input: 0, output: 100}\n")
	world.When("").OnModel("dear").Say("yes").Using(flowtest.Usage{Input: 10, Output: 5000}).Forever()
	env := append(world.Env(), "AIFLOW_CONFIG="+config)

	expect(t, env, []string{"--model=dear", "--max-cost=1"}, harness.Fail,
		"cherry error not run", "date error not run", "right 0.50 (2 of 4)", "$1.0000 of $1")

	if n := len(world.Requests()); n != 2 {
		t.Errorf("the model was asked %d times, want 2", n)
	}
}

func TestAnUnknownModelIsCappedInDollars(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	world.When("").OnModel("homemade").Say("yes").Using(flowtest.Usage{Input: 49_995, Output: 1}).Forever()
	expect(t, world.Env(), []string{"--model=homemade", "--max-cost=1"}, harness.Fail,
		"banana ok", "cherry error not run", "$1.0000 (estimate) of $1")
}

func TestNothingIsDeliveredOrKept(t *testing.T) {
	t.Parallel()
	world, telegram := flowtest.New(t), flowtest.NewTelegram(t)
	world.When("").Say("yes")
	state := filepath.Join(t.TempDir(), "state")

	expect(t, slices.Concat(world.Env(), telegram.Env(), []string{"AIFLOW_STATE_DIR=" + state}), []string{"--case=apple"}, harness.Pass)

	if sent := telegram.Sent(); len(sent) > 0 {
		t.Errorf("Telegram got %v", sent)
	}
	if _, err := os.Stat(state); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the user's state folder was made: %v", err)
	}
}

func TestReadsAUsersCasesAsWindowsSavesThem(t *testing.T) {
	t.Parallel()
	world, dir := flowtest.New(t), t.TempDir()
	world.When("Is kiwi a fruit?").Say("yes")
	write(t, dir, "kiwi.txtar", "\ufeffquestion: Is kiwi a fruit?\r\n-- notes.txt --\r\ngreen\r\n")
	write(t, dir, "README.md", "Not a case.")
	expect(t, world.Env(), []string{"--cases", dir}, harness.Pass, "kiwi ok", "1 of 1 cases")
}

func TestCannotRun(t *testing.T) {
	t.Parallel()
	folder := func(text string) string {
		dir := t.TempDir()
		write(t, dir, "good.txtar", "question: Why?\n")
		write(t, dir, "odd.txtar", text)
		return dir
	}
	config := func(text string) string { return "AIFLOW_CONFIG=" + write(t, t.TempDir(), "config.yaml", text) }
	env := flowtest.New(t).Env()

	expect(t, []string{config("")}, nil, harness.CannotRun, "no model is configured")
	expect(t, append(env, config("engine: x\n")), nil, harness.CannotRun, "engine")
	for want, args := range map[string][]string{
		"unknown flag: --fast":     {"--fast"},
		"choose cases with --case": {"apple"},
		"above zero":               {"--max-cost=0"},
		"matches no case":          {"--case=apple,fig"},
		"holds no case":            {"--cases", t.TempDir()},
		"no such file":             {"--cases", filepath.Join(t.TempDir(), "absent")},
		"odd.txtar":                {"--cases", folder("qestion: Why?\n")},
		"must be relative":         {"--cases", folder("-- ../a --\n")},
		"no .. or .git":            {"--cases", folder("-- a/.git/config --\n")},
		"holds no prompt":          {"--prompts", filepath.Dir(write(t, t.TempDir(), "orcale.md", "Disagree."))},
		"given twice":              {"--cases", folder("-- a --\n-- a --\n")},
	} {
		expect(t, env, args, harness.CannotRun, want)
	}
}

func TestHelpSucceedsAndGivesNoVerdict(t *testing.T) {
	var out strings.Builder
	got := gate().Run(t.Context(), harness.Process{Args: []string{"--help"}, Stdout: &out})
	if got != 0 || !strings.Contains(out.String(), "--max-cost dollars") || strings.Contains(out.String(), "PASS") {
		t.Errorf("exit code %d:\n%s", got, &out)
	}
}

func TestAnInterruptedGateHasNoScore(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	world.When("").Func(func(flowtest.Request) flowtest.Reply {
		cancel()
		return flowtest.Reply{Text: "yes"}
	})
	var out strings.Builder
	if got := gate().Run(ctx, harness.Process{Env: world.Env(), Stdout: &out}); got != harness.CannotRun {
		t.Errorf("got %s:\n%s", got, &out)
	}
}
