package flows_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flowtest"
	"aiflow/flows"
)

func TestAMistakeGetsOneLineWithItsCauseAndTheNextStep(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	empty := httptest.NewServer(http.NotFoundHandler())
	defer empty.Close()
	const offline = "cannot connect (connection refused): check the address and the network"
	for name, c := range map[string]struct {
		args, yaml, dotenv string
		env                []string
		want               string
	}{
		"a misspelt command":         {args: "digets", want: `"digets" for "aiflow"; did you mean digest?`},
		"no such command":            {args: "summarise", want: "--help lists"},
		"no such run":                {args: "runs resume zzz", want: "not found; `aiflow runs` lists"},
		"no such config":             {args: "cost --config absent.yaml", want: "absent.yaml: no such file: check --config"},
		"a tab":                      {args: "cost", yaml: "digest:\n\tmax_items: 3\n", want: "config.yaml:2: YAML takes no tab here: indent with spaces"},
		"a Windows script":           {args: "cost", dotenv: "A=1\r\nset GEMINI_API_KEY=abc\r\n", want: ".env:2: expected NAME=value, with nothing before the name"},
		"no key":                     {args: "dispatch task", env: []string{"OPENAI_API_KEY=", "OPENAI_BASE_URL=", "AIFLOW_MODEL="}, want: "no model is configured: set OPENAI_API_KEY"},
		"a wrong key":                {args: "dispatch task", env: []string{"OPENAI_API_KEY=sk-wrong-0123"}, want: "provided); check OPENAI_API_KEY"},
		"a wrong model":              {args: "dispatch task --model gtp", want: "whichever flag or setting names it"},
		"a page offline":             {args: "read " + closed.URL, want: offline},
		"all feeds offline":          {args: "digest --feed " + closed.URL + "/a --feed " + closed.URL + "/b", want: "all 2 fail as this one does: " + closed.URL + "/a: " + offline},
		"a misspelt second word":     {args: "feeds lst", want: `aiflow feeds has no command "lst"; it has add, `},
		"a word too many":            {args: "cost today", want: `unexpected argument "today": aiflow cost takes none`},
		"two runs named":             {args: "runs show a b", want: `unexpected argument "b"; usage: aiflow runs show [ID]`},
		"no runs to list":            {args: "runs list --limit 0", want: "--limit must be at least 1"},
		"no such topic":              {args: "help summarise", want: "--help lists"},
		"a far-fetched flag":         {args: "digest --bogus", want: "--bogus; --help lists the flags"},
		"no turns":                   {args: "dispatch task --max-turns 0", want: "--max-turns must be at least 1"},
		"no state folder":            {args: "runs", env: []string{"AIFLOW_STATE_DIR=" + os.DevNull + "/state"}, want: "set AIFLOW_STATE_DIR"},
		"a wrong fast model":         {args: "research why", env: []string{"FAST_MODEL=gtp"}, want: "a source: model gtp was not found"},
		"no SearXNG there":           {args: "research why", env: []string{"SEARXNG_URL=" + empty.URL}, want: "HTTP 404: no search is served there; check SEARXNG_URL"},
		"no run named":               {args: "runs approve", want: "ID is missing, which `aiflow runs` lists; usage: aiflow runs approve ID"},
		"no such choice":             {args: "cost", yaml: "review:\n  fail_on: high\n", want: "config.yaml:2: review.fail_on: expected blocker, major, minor or info"},
		"a flag's name as a key":     {args: "cost", yaml: "limits: {max_cost: 2}", want: `did you mean "limits.run_cost"?`},
		"too little time":            {args: "dispatch task --timeout 2s", want: "the run reached its time limit of 2s; raise --timeout"},
		"too little time to plan":    {args: "research why --timeout 2s", want: "planner: the run reached its time limit of 2s"},
		"a wrong key, and no search": {args: "research why", env: []string{"OPENAI_API_KEY=sk-wrong-0123", "SEARXNG_URL=" + closed.URL}, want: "provided); check OPENAI_API_KEY"},
		"search offline":             {args: "research why", env: []string{"SEARXNG_URL=" + closed.URL}, want: offline + " (SEARXNG_URL)"},
		"no repository":              {args: "review --repo " + t.TempDir(), want: "name one with --repo"},
	} {
		t.Run(name, func(t *testing.T) {
			world, dir := flowtest.New(t), t.TempDir()
			switch name {
			case "a wrong model":
				world.When("").Fail(http.StatusNotFound)
			case "a wrong fast model":
				world.Find("", world.Page("why", "Because."))
				world.When("").OnModel("gtp").Fail(http.StatusNotFound).Forever()
				world.When("").Answer(`{"queries":["why", "how"]}`)
			case "search offline", "no SearXNG there":
				world.When("").Answer(`{"queries":["why"]}`)
			case "too little time", "too little time to plan":
				world.When("").Hang()
			}
			for file, text := range map[string]string{"config.yaml": c.yaml, ".env": c.dotenv} {
				if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			env := append(append(world.Env(), "AIFLOW_CONFIG="+filepath.Join(dir, "config.yaml")), c.env...)
			var stderr strings.Builder
			code := app.Run(t.Context(), app.Options{Flows: flows.All(), Args: strings.Fields(c.args), Env: env, Stderr: &stderr})
			_, complaint, _ := strings.Cut(stderr.String(), "aiflow: ")
			if code == 0 || strings.Count(complaint, "\n") != 1 || strings.Count(complaint, c.want) != 1 {
				t.Errorf("exit code %d, and want one line with %q:\n%s", code, c.want, &stderr)
			}
		})
	}
}

func TestAReviewNamesAWrongKeyOnce(t *testing.T) {
	env := append(flowtest.New(t).Env(), "OPENAI_API_KEY=sk-wrong-0123")
	if out := aiflow(t, env, 1, "review", "--file", "flows.go"); strings.Count(out, "check OPENAI_API_KEY") != 1 {
		t.Error(out)
	}
	has(t, aiflow(t, env, 0, "runs"), " failed ")
}

func TestWithoutGitDoctorSaysSoAndReviewExitsAsForAnyFaultOfSetup(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	world := flowtest.New(t)
	world.When("").Say("ok").Forever()
	env := append(world.Env(), "AIFLOW_FEEDS="+world.Serve("/feed", "text/xml", "no feed"))
	has(t, aiflow(t, env, 1, "doctor"), "git is not installed", "warn  sandbox")
	has(t, aiflow(t, env, 2, "review"), "git is not installed")
	has(t, aiflow(t, env, 2, "repos", "add", "here", "."), "git is not installed")
}

// interrupt presses Ctrl-C during the command's first call to the model, and returns all that it printed.
func interrupt(t *testing.T, args ...string) string {
	world := flowtest.New(t)
	world.When("").Hang()
	ctx, press := context.WithCancel(t.Context())
	defer press()
	go func() {
		world.Await(1)
		press()
	}()
	var out strings.Builder
	env := append(world.Env(), "AIFLOW_FEEDS="+world.Serve("/feed", "text/xml", "no feed"))
	app.Run(ctx, app.Options{Flows: flows.All(), Args: args, Env: env, Stdout: &out, Stderr: &out})
	return out.String()
}

func TestDoctorBlamesNothingAfterCtrlC(t *testing.T) {
	if got := interrupt(t, "doctor"); strings.Contains(got, "FAIL") || !strings.Contains(got, "interrupted") {
		t.Error(got)
	}
}

func TestResearchStartsNothingAfterCtrlC(t *testing.T) {
	if got := interrupt(t, "research", "Why?"); strings.Contains(got, "starting") || !strings.Contains(got, "cancelled; `aiflow runs resume") {
		t.Error(got)
	}
}

func TestADenialKeepsTheProvidersLinkAndStartsNoSearch(t *testing.T) {
	const link = "https://platform.openai.com/account/api-keys"
	for _, flow := range []string{"research", "orchestrate", "dispatch"} {
		world := flowtest.New(t)
		world.When("").Reply(flowtest.Reply{Status: http.StatusUnauthorized, Text: "Your key is at " + link})
		has(t, aiflow(t, world.Env(), 1, flow, "Why?"), link)
		if searches := world.Searches(); len(searches) > 0 {
			t.Errorf("%s searched for %q", flow, searches)
		}
	}
}

func TestHelpListsNoHousekeepingAmongTheFlows(t *testing.T) {
	listed, rest, _ := strings.Cut(aiflow(t, flowtest.New(t).Env(), 0, "--help"), "Operate:")
	has(t, listed, "\n  digest ", "\n  build ")
	has(t, rest, "\n  eval ", "\n  feeds ", "\n  read ", "\n  repos ")
}
