package app_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flowtest"
)

// thinksFor is a model that needs this many tokens before it answers.
func thinksFor(tokens int) func(flowtest.Request) flowtest.Reply {
	return func(request flowtest.Request) flowtest.Reply {
		if request.MaxOutput < tokens {
			return flowtest.Reply{Truncated: true, Usage: &flowtest.Usage{Input: 100, Output: request.MaxOutput}}
		}
		return flowtest.Reply{Answer: `{"score":3}`, Usage: &flowtest.Usage{Input: 100, Output: tokens}}
	}
}

func TestAModelThatThinksGetsRoomAndTheNextProcessKnowsIt(t *testing.T) {
	for tokens, requests := range map[int]int{6700: 2, 20_000: 3} {
		t.Run(fmt.Sprint(tokens), func(t *testing.T) {
			r := newRig(t, scoutWith())
			r.When("").Func(thinksFor(tokens)).Forever()
			for range 2 {
				r.Has(r.Run(0, "try").Stdout, "Score 3")
			}
			if len(r.Requests()) != requests || strings.Contains(r.lastRequest().Text, "think less") {
				t.Errorf("two runs made %d requests, want %d", len(r.Requests()), requests)
			}
		})
	}
}

func TestReasoningThatTheBudgetCannotPayForIsNamed(t *testing.T) {
	r := newRig(t, scoutWith())
	r.When("").Func(thinksFor(100_000)).Forever()
	got := r.json(1, "try", "--max-cost", "0.05")
	if r.Has(got.Error, "tokens to reason", "--max-cost"); *got.Usage.Cost > 0.05 {
		t.Errorf("spent %v", *got.Usage.Cost)
	}
}

func TestEffortIsTheAgentsThenTheTiersThenTheFlows(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		text, err := agent.Agent[string]{Name: "scout", Tier: agent.Fast, Effort: agent.EffortMedium}.Run(ctx, "Judge")
		return delivery.Report{Markdown: text}, err
	})
	r.When("").Say("Done.").Forever()
	for config, want := range map[string]string{
		"{}": "medium", "{smart: high}": "medium", "{default: low}": "low", "{default: low, fast: none}": "none",
		"{fast: none, scout: high}": "high", "{scout: high, try/scout: xhigh}": "xhigh",
	} {
		r.Config("effort: " + config)
		if r.Run(0, "try"); r.lastRequest().Effort != want {
			t.Errorf("with %s, the effort is %q, want %q", config, r.lastRequest().Effort, want)
		}
	}
	r.Config("effort: {smart: max}")
	r.Has(r.Run(2, "try").Stderr, "config.yaml:1", "smart must be none, low")
}

func TestAnAgentIsToldTheDateAndItsSchemaOnce(t *testing.T) {
	for _, tools := range [][]agent.Tool{nil, {lookup(meaning)}} {
		t.Run(fmt.Sprint(len(tools), " tools"), func(t *testing.T) {
			r := newRig(t, scoutWith(tools...))
			r.Config("timezone: Pacific/Kiritimati")
			zone, _ := time.LoadLocation("Pacific/Kiritimati")
			r.When("").Answer(`{"score":3}`)
			before := time.Now().In(zone)
			r.Run(0, "try")
			request := r.lastRequest()
			told := func(day time.Time) bool {
				return strings.Contains(request.System, day.Format("Today is Monday, 2 January 2006."))
			}
			if !told(before) && !told(time.Now().In(zone)) {
				t.Errorf("no date in %q", request.System)
			}
			if strings.Contains(request.Text, "From 1 to 5.") || request.Schema == "" && !slices.Contains(request.Tools, "final_answer") {
				t.Errorf("request = %+v", request)
			}
		})
	}
}

func TestARunThatResumesOnAnotherDayPaysForNothingTwice(t *testing.T) {
	r := newRig(t, scoutWith(lookup(meaning)))
	r.When("").Call("lookup", word("wal")).Fail(http.StatusUnauthorized).Answer(`{"score":3}`)
	r.Config("timezone: Pacific/Niue")
	r.Run(1, "try")
	r.Config("timezone: Pacific/Kiritimati")
	r.Has(r.Run(0, "runs", "resume", "last").Stdout, "Score 3")
	if requests := r.Requests(); requests[0].System == requests[2].System {
		t.Errorf("both days had the prompt %q", requests[0].System)
	}
}

// modelAt has the rig's model served by a handler of the test's own.
func (r *rig) modelAt(serve http.HandlerFunc) {
	server := httptest.NewServer(serve)
	r.Cleanup(server.Close)
	r.Set("OPENAI_BASE_URL=" + server.URL + "/v1")
}

func TestAnOutageCostsNothing(t *testing.T) {
	for cause, serve := range map[string]http.HandlerFunc{
		"is unavailable": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"not JSON":       func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html><title>Welcome</title>") },
	} {
		t.Run(cause, func(t *testing.T) {
			r := newRig(t, scoutWith())
			r.modelAt(serve)
			got := r.json(1, "try")
			if r.Has(got.Error, cause); got.Usage.Calls == 0 || *got.Usage.Cost != 0 || got.Usage.Input != 0 {
				t.Errorf("usage = %+v", got.Usage)
			}
		})
	}
}

func TestReasoningOutsideTheCapIsBookedAndTheRunGoesOn(t *testing.T) {
	r := newRig(t, scoutWith(lookup(meaning)))
	r.modelAt(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		name, arguments := "lookup", word("wal")
		if strings.Contains(string(body), "meaning of wal") {
			name, arguments = "final_answer", `{"score":3}`
		}
		quoted, _ := json.Marshal(arguments)
		fmt.Fprintf(w, `{"choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[{"id":"","function":{"name":%q,"arguments":%s}}]}}],
			"usage":{"prompt_tokens":100,"completion_tokens":20,"total_tokens":12120,"completion_tokens_details":{"reasoning_tokens":12000}}}`, name, quoted)
	})
	if got := r.json(0, "try"); got.Usage.Output != 2*12_020 {
		t.Errorf("usage = %+v", got.Usage)
	}
	// It is now reserved for, so a cap that it would pass refuses the call.
	if got := r.json(1, "try", "--token-budget", "11000"); got.Usage.Calls != 0 {
		t.Errorf("usage = %+v", got.Usage)
	}
}
