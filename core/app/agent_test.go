package app_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

type verdict struct {
	Score int `json:"score" jsonschema:"From 1 to 5."`
}

type lookupArgs struct {
	Word string `json:"word"`
}

func lookup(define func(word string) (string, error)) agent.Tool {
	tool := agent.NewTool("lookup", "Look a word up.", func(ctx context.Context, in lookupArgs) (string, error) {
		return flow.Step(ctx, "define", in.Word, func(context.Context) (string, error) { return define(in.Word) })
	})
	tool.Verb, tool.Noun = "reading", "definition"
	return tool
}

func meaning(word string) (string, error) { return "meaning of " + word, nil }

func scoutWith(tools ...agent.Tool) work {
	return func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		v, err := agent.Agent[verdict]{Name: "scout", Tier: agent.Fast, Tools: tools, Check: func(v verdict) error {
			if v.Score > 5 {
				return errors.New("the score is past 5")
			}
			return nil
		}}.Run(ctx, "Judge "+j.Text)
		return delivery.Report{Markdown: fmt.Sprintf("Score %d", v.Score), Result: v}, err
	}
}

func word(w string) string { return `{"word":"` + w + `"}` }

func (r *rig) lastRequest() flowtest.Request {
	requests := r.Requests()
	return requests[len(requests)-1]
}

func TestToolCallsOfOneTurnRunInParallelAndAnswerInOrder(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(3)
	r := newRig(t, scoutWith(lookup(func(w string) (string, error) {
		arrived.Done()
		arrived.Wait() // returns only if all three run at once
		if w == "b" {
			return "", errors.New("b is unknown")
		}
		return meaning(w)
	})))
	r.When("Judge").Calls(
		flowtest.Call{Name: "lookup", Args: word("a")}, flowtest.Call{Name: "lookup", Args: word("b")},
		flowtest.Call{Name: "lookup", Args: word("c")}, flowtest.Call{Name: "invent", Args: "{}"},
	).Answer(`{"score":4}`)

	out := r.Run(0, "try", "this")

	r.Has(out.Stdout, "Score 4", "2 calls")
	r.Has(out.Stderr, "[scout] reading 3 definitions · $0.0")
	var results []string
	for _, m := range r.lastRequest().Messages[2:] {
		results = append(results, m.Text)
	}
	if want := []string{"meaning of a", "Error: b is unknown", "meaning of c", `Error: there is no tool named "invent"`}; !slices.Equal(results, want) {
		t.Errorf("results = %q, want %q", results, want)
	}
}

func TestAWrongAnswerIsRepaired(t *testing.T) {
	r := newRig(t, scoutWith(lookup(meaning)))
	r.When("Judge").Answer(`{"score":9}`).Say("I would say three.").Say("```json\n{\"score\":3}\n```")
	r.Has(r.Run(0, "try").Stdout, "Score 3")
	r.Has(r.lastRequest().Text, "the score is past 5")
	if requests := r.Requests(); len(requests[1].Tools) == 0 || len(requests[2].Tools) != 0 || requests[2].Schema == "" {
		t.Errorf("after a wrong value it should keep its tools, and after prose be held to the schema: %+v", requests)
	}
}

func TestRepairsAreTwoAtMost(t *testing.T) {
	r := newRig(t, scoutWith())
	r.When("Judge").Answer(`{"score":9}`).Forever()
	got := r.json(1, "try")
	r.Has(got.Error, "scout: no usable answer", "the score is past 5")
	if got.Usage.Calls != 3 {
		t.Errorf("%d calls, want 3", got.Usage.Calls)
	}
	if first := r.Requests()[0]; !strings.Contains(first.Schema, "From 1 to 5.") || first.MaxOutput == 0 {
		t.Errorf("an agent without tools needs the schema, and an output cap: %+v", first)
	}
}

// callsWhileItCan answers only once it has no tools.
func callsWhileItCan(args func(turn int) string) func(flowtest.Request) flowtest.Reply {
	return func(request flowtest.Request) flowtest.Reply {
		if len(request.Tools) == 0 {
			return flowtest.Reply{Answer: `{"score":2}`}
		}
		return flowtest.Reply{Calls: []flowtest.Call{{Name: "lookup", Args: args(len(request.Messages))}}}
	}
}

func newWords(turn int) string { return word(fmt.Sprint("w", turn)) }

func TestTheLastTurnMustAnswer(t *testing.T) {
	r := newRig(t, scoutWith(lookup(meaning)))
	r.When("Judge").Func(callsWhileItCan(newWords)).Forever()
	if got := r.json(0, "try", "--max-turns", "5"); got.Usage.Calls != 5 {
		t.Errorf("%d calls, want 5", got.Usage.Calls)
	}
	r.Has(r.lastRequest().Text, "last turn")
}

func TestARepeatedCallIsStoppedByTheFourth(t *testing.T) {
	r := newRig(t, scoutWith(lookup(meaning)))
	r.When("Judge").Func(callsWhileItCan(func(int) string { return word("same") })).Forever()
	if got := r.json(0, "try", "--max-turns", "50"); got.Usage.Calls != 4 {
		t.Errorf("%d calls, want three with tools and the answer", got.Usage.Calls)
	}
}

func TestASpentBudgetStillLeavesAnAnswer(t *testing.T) {
	r := newRig(t, scoutWith(lookup(func(w string) (string, error) { return strings.Repeat(w+" ", 10_000), nil })))
	r.When("Judge").Func(callsWhileItCan(newWords)).Forever()
	got := r.json(0, "try", "--token-budget", "20000", "--max-turns", "50")
	if used := got.Usage.Input + got.Usage.Output; used > 20000 || got.Usage.Calls < 2 {
		t.Errorf("used %d tokens in %d calls", used, got.Usage.Calls)
	}
	r.Has(r.lastRequest().Text, "budget is nearly spent", "[cut off here]")
	r.Has(strings.Join(got.Notes, "\n"), "scout saw only part")
}

func TestARefusedRunResumesUnderAHigherCap(t *testing.T) {
	r := newRig(t, scoutWith())
	refused := r.json(1, "try", "--max-cost", "0.00001")
	r.Has(refused.Error, "budget is spent", "--max-cost")
	if len(r.Requests()) != 0 {
		t.Fatal("a call was sent past the cap")
	}
	r.When("Judge").Answer(`{"score":1}`)
	r.Has(r.Run(0, "runs", "resume", refused.RunID, "--max-cost", "1").Stdout, "Score 1")
}

func TestTheDaysCapHoldsAcrossRunsAndKeepsAShareForSchedules(t *testing.T) {
	r := newRig(t, scoutWith())
	r.Config("limits: {day_tokens: 4000, schedule_share: 0.5}")
	r.When("Judge").Answer(`{"score":1}`).Using(flowtest.Usage{Input: 700, Output: 600}).Forever()
	r.Run(0, "try")
	r.Has(r.json(1, "try").Error, "kept for schedules", "limits.day_tokens")
	r.Run(0, "try", "--scheduled")
}

func TestAServerThatIgnoresTheCapGetsNoFurtherCall(t *testing.T) {
	r := newRig(t, scoutWith(lookup(meaning)))
	r.When("Judge").Call("lookup", word("a")).Using(flowtest.Usage{Input: 100, Output: 20_000})
	got := r.json(1, "try")
	r.Has(got.Error, "more tokens than its request allowed")
	if got.Usage.Output != 20_000 {
		t.Errorf("recorded %d output tokens, want what the server reported", got.Usage.Output)
	}
}

func TestAnUnknownPriceIsNeverZero(t *testing.T) {
	r := newRig(t, scoutWith())
	r.When("Judge").Answer(`{"score":1}`).Using(flowtest.Usage{Input: 500, Output: 100}).Forever()
	if got := r.json(0, "try", "--model", "homemade"); *got.Usage.Cost != 0.01 {
		t.Errorf("cost = %v, want that of the dearest mainline model", *got.Usage.Cost)
	}
	r.Has(r.Run(0, "runs", "show").Stdout, "$0.01 (estimate)")
	r.Has(r.Run(0, "cost").Stdout, "$0.01 (estimate)")
	r.Has(r.Run(1, "try", "--model", "homemade", "--max-cost", "0.001").Stderr, "--max-cost", "homemade has no known price")
	r.Has(r.json(1, "try", "--model", "homemade", "--token-budget", "100").Error, "--token-budget")

	r.Config("prices: {homemade: {input: 2, output: 10}}")
	if got := r.json(0, "try", "--model", "homemade", "--max-cost", "1"); *got.Usage.Cost != 0.002 {
		t.Errorf("cost = %v, want 0.002", *got.Usage.Cost)
	}
}

func TestWhichModelAnAgentUses(t *testing.T) {
	r := newRig(t, scoutWith())
	r.When("Judge").Answer(`{"score":1}`).Forever()
	uses := func(want string, args ...string) {
		t.Helper()
		r.Run(0, append([]string{"try"}, args...)...)
		if got := r.lastRequest().Model; got != want {
			t.Errorf("model = %s, want %s", got, want)
		}
	}
	r.Set("AIFLOW_MODEL=plain", "SMART_MODEL=smart")
	uses("plain")
	r.Set("FAST_MODEL=fast")
	uses("fast")
	r.Config("agents: {scout: own}")
	uses("own")
	r.Config("agents: {scout: own, other/scout: others, try/scout: flows}")
	uses("flows")
	uses("flagged", "--model", "flagged")
}

func TestAFallbackIsNoted(t *testing.T) {
	r := newRig(t, scoutWith())
	r.Config("fallback: [spare]")
	r.When("Judge").OnModel("first").Fail(http.StatusNotFound)
	r.When("Judge").OnModel("spare").Answer(`{"score":1}`)
	r.Has(strings.Join(r.json(0, "try", "--model", "first").Notes, "\n"), "spare was used as a fallback", "first")
}

func TestTheOwnerCanReplaceAPrompt(t *testing.T) {
	r := newRig(t, scoutWith())
	r.Write("prompts/scout.md", "You are stern.")
	r.When("You are stern.").Answer(`{"score":1}`)
	r.Run(0, "try")
}

func TestAModelThatHangsLeavesTheFlowTimeToReport(t *testing.T) {
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if _, err := scoutWith()(ctx, j); err == nil {
			return delivery.Report{}, errors.New("the model answered")
		}
		return delivery.Report{Markdown: "without the model"}, nil
	})
	r.Config("limits: {call_timeout: 200ms}")
	r.When("Judge").Hang().Forever()
	if got := r.json(0, "try"); !got.Usage.Estimated || got.Usage.Input == 0 || got.Usage.Output != 0 {
		t.Errorf("a call that was never begun must be booked for its prompt: %+v", got.Usage)
	}
}

func TestAFreeFallbackTakesOverWhenTheMoneyIsSpent(t *testing.T) {
	r := newRig(t, scoutWith())
	r.Config("fallback: [local]\nprices: {local: {input: 0, output: 0}}\nlimits: {day_cost: 0.00001}")
	r.When("Judge").OnModel("local").Answer(`{"score":1}`)
	r.Has(strings.Join(r.json(0, "try").Notes, "\n"), "local was used as a fallback", "limits.day_cost")
}

func TestACallWithNoFrameOnTheLastTurnIsNoAnswer(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		text, err := agent.Agent[string]{Name: "writer", Tools: []agent.Tool{lookup(meaning)}}.Run(ctx, "Write")
		return delivery.Report{Markdown: text}, err
	})
	r.When("Write").Say(`{"name":"lookup","arguments":{"word":"a"}}`).Say(`[lookup(word="a")]`).Say(`{"name":"other","parameters":{}}`)
	for range 2 {
		r.Has(r.json(1, "try", "--max-turns", "1").Error, "none is available")
	}
	r.json(0, "try", "--max-turns", "1")
}

func TestWordsBesideACallOnTheLastTurnAreNoAnswer(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		text, err := agent.Agent[string]{Name: "writer", Tools: []agent.Tool{lookup(meaning)}}.Run(ctx, "Write")
		return delivery.Report{Markdown: text}, err
	})
	r.When("Write").Reply(flowtest.Reply{Text: "Let me look.", Calls: []flowtest.Call{{Name: "lookup", Args: word("a")}}}).
		Say(`<tool_call>{"name":"other","arguments":`)
	for range 2 {
		r.Has(r.json(1, "try", "--max-turns", "1").Error, "none is available")
	}
}
