package flows_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/sandbox/sandboxtest"
)

// breakTheModel has each reply begun at length, and its connection then dropped. It returns the way back.
func (r *rig) breakTheModel() (repair func()) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, `data: {"choices":[{"delta":{"content":"`+strings.Repeat("word ", 10_000)+"\"}}]}\n\n")
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}))
	r.Cleanup(server.Close)
	working := r.Env
	r.Set("OPENAI_BASE_URL=" + server.URL + "/v1")
	return func() { r.Env = working }
}

func (r *rig) namesTheOutage(text string) {
	r.Helper()
	r.Has(text, "is unavailable")
	for _, wrong := range []string{"budget is spent", "budget was spent", "lack of budget", "raise --", "raise limits", "reached a cap"} {
		if strings.Contains(text, wrong) {
			r.Errorf("an outage is reported with %q:\n%s", wrong, text)
		}
	}
}

func TestAnOutageThatUsesUpTheCapIsReportedAsAnOutage(t *testing.T) {
	for name, c := range map[string]struct{ command, status string }{
		"digest":      {"digest", "done"}, // it is ranked without the curator
		"research":    {"research why", "failed"},
		"watch":       {"research why --only-changes --scheduled", "failed"},
		"orchestrate": {"orchestrate task", "failed"},
		"dispatch":    {"dispatch task", "failed"},
		"review":      {"review --scheduled", "failed"},
		"build":       {"build task", "failed"},
	} {
		t.Run(name, func(t *testing.T) {
			r, args := newRig(t), strings.Fields(c.command+" --json --token-budget 24000")
			r.Set("AIFLOW_FEEDS=" + r.publish("Looms are back"))
			r.Find("", r.Page("why", "Because."))
			if name == "build" {
				sandboxtest.Open(t)
			}
			if name == "review" || name == "build" {
				repo := githubtest.NewRepo(t)
				repo.Commit("calc.py", "def double(n):\n    return 2 * n\n")
				args = append(args, "--repo", repo.Dir)
			}
			r.breakTheModel()
			out := r.Run(map[string]int{"failed": 1}[c.status], args...).Stdout
			var got struct{ Status string }
			if err := json.Unmarshal([]byte(out), &got); err != nil || got.Status != c.status {
				t.Errorf("want the status %s in:\n%s", c.status, out)
			}
			r.namesTheOutage(out)
		})
	}
}

func TestACapThatAnEarlierOutageUsedUpSaysSo(t *testing.T) {
	r := newRig(t)
	r.Write("config.yaml", "limits: {day_tokens: 24000}")
	repair := r.breakTheModel()
	for range 2 { // the second takes what room the first has left
		r.namesTheOutage(r.Run(1, "dispatch", "task", "--scheduled").Stderr)
	}
	repair()
	r.namesTheOutage(r.Run(1, "runs", "resume", "last").Stderr)
	r.namesTheOutage(r.Run(1, "dispatch", "another task", "--scheduled").Stderr)
}

func TestABudgetThatWorkHasSpentIsNoOutage(t *testing.T) {
	r := newRig(t)
	r.Write("config.yaml", "limits: {day_tokens: 100000}")
	r.When("").Reply(flowtest.Reply{Text: strings.Repeat("word ", 10_000), BreakAt: 0.9}).Say("Done.").Forever()
	r.Run(0, "dispatch", "task", "--scheduled")
	long := strings.Repeat("A long task. ", 4000)
	// It would not fit without the failed call either.
	r.Has(r.Run(1, "dispatch", long+long, "--scheduled").Stderr, "the budget is spent", "raise limits.day_tokens")
	for range 3 {
		r.Run(0, "dispatch", long, "--scheduled")
	}
	// It would, but work has taken far more.
	r.Has(r.Run(1, "dispatch", long, "--scheduled").Stderr, "the budget is spent", "raise limits.day_tokens")
}

func TestALeadWhoseSubAgentsAllFailedHasMissed(t *testing.T) {
	r := newRig(t)
	r.When("You coordinate").Call("spawn_agent", `{"name":"poet","instructions":"You rhyme.","task":"A rhyme."}`).Say("Nothing rhymes.")
	r.When("You rhyme.").Reply(flowtest.Reply{Text: strings.Repeat("word ", 100), BreakAt: 0.5}).Forever()
	r.namesTheOutage(r.Run(1, "dispatch", "Find a rhyme", "--token-budget", "40000").Stdout)
}

func TestALeadStillAnswersWhenItsSubAgentsBrokenStreamsHaveUsedTheBudget(t *testing.T) {
	r := newRig(t)
	r.When("You coordinate").Call("spawn_agent", `{"name":"poet","instructions":"You rhyme.","task":"A rhyme."}`).Say("Nothing rhymes.")
	r.When("You rhyme.").Reply(flowtest.Reply{Text: strings.Repeat("word ", 10_000), BreakAt: 0.9}).Forever()
	r.Has(r.Run(1, "dispatch", "Find a rhyme", "--token-budget", "40000").Stdout, "Nothing rhymes.")
}
