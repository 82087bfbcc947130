package flows_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"aiflow/core/flowtest"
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
		"a misspelt command":         {args: "digets", want: `"digets" for "aiflow"; did you mean digest or digests?`},
		"no such command":            {args: "translate", want: "--help lists"},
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
		"no such topic":              {args: "help translate", want: "--help lists"},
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
			r := newSerialRig(t)
			switch name {
			case "a wrong model":
				r.When("").Fail(http.StatusNotFound)
			case "a wrong fast model":
				r.Find("", r.Page("why", "Because."))
				r.When("").OnModel("gtp").Fail(http.StatusNotFound).Forever()
				r.When("").Answer(`{"queries":["why", "how"]}`)
			case "search offline", "no SearXNG there":
				r.When("").Answer(`{"queries":["why"]}`)
			case "too little time", "too little time to plan":
				r.When("").Hang()
			}
			r.Config(c.yaml)
			r.Write(".env", c.dotenv)
			out := r.With(c.env...).Start(strings.Fields(c.args)...).Wait()
			_, message, _ := strings.Cut(out.Stderr, "aiflow: ")
			if out.Code == 0 || strings.Count(message, "\n") != 1 || strings.Count(message, c.want) != 1 {
				t.Errorf("exit code %d, and want one line with %q:\n%s", out.Code, c.want, out.Stderr)
			}
		})
	}
}

func TestAReviewNamesAWrongKeyOnce(t *testing.T) {
	r := newRig(t)
	r.Set("OPENAI_API_KEY=sk-wrong-0123")
	if out := r.Run(1, "review", "--file", "flows.go").All(); strings.Count(out, "check OPENAI_API_KEY") != 1 {
		t.Error(out)
	}
	r.Has(r.Run(0, "runs").All(), " failed ")
}

func TestWithoutGitDoctorSaysSoAndReviewExitsAsForAnyFaultOfSetup(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	r := newSerialRig(t)
	r.When("").Say("ok").Forever()
	r.Set("AIFLOW_FEEDS=" + r.Serve("/feed", "text/xml", "no feed"))
	r.Has(r.Run(1, "doctor").All(), "git is not installed", "warn  sandbox")
	r.Has(r.Run(2, "review").All(), "git is not installed")
	r.Has(r.Run(2, "repos", "add", "here", ".").All(), "git is not installed")
}

// interrupt presses Ctrl-C during the command's first call to the model, and returns all that it printed.
func interrupt(t *testing.T, args ...string) string {
	r := newRig(t)
	r.When("").Hang()
	r.Set("AIFLOW_FEEDS=" + r.Serve("/feed", "text/xml", "no feed"))
	p := r.Start(args...)
	r.Await(1)
	return p.Stop().All()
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
		r := newSerialRig(t)
		r.When("").Reply(flowtest.Reply{Status: http.StatusUnauthorized, Text: "Your key is at " + link})
		r.Has(r.Run(1, flow, "Why?").All(), link)
		if searches := r.Searches(); len(searches) > 0 {
			t.Errorf("%s searched for %q", flow, searches)
		}
	}
}

func TestHelpListsNoHousekeepingAmongTheFlows(t *testing.T) {
	r := newRig(t)
	listed, rest, _ := strings.Cut(r.Run(0, "--help").All(), "Operate:")
	r.Has(listed, "\n  digest ", "\n  build ")
	r.Has(rest, "\n  eval ", "\n  feeds ", "\n  read ", "\n  repos ")
}
