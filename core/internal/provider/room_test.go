package provider

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func roomy() Request {
	req := question()
	req.MaxOutput = 8000
	return req
}

// thinker needs this many tokens before it answers, and shows none of them.
func thinker(t *testing.T, needs int64) *trap {
	return newTrap(t, func(_ int, body gjson.Result) response {
		used, finish, text := needs+2, "stop", "ok"
		if limit := body.Get("max_tokens").Int(); limit < used {
			used, finish, text = limit, "length", ""
		}
		return response{status: 200, body: fmt.Sprintf(
			`{"choices":[{"finish_reason":%q,"message":{"content":%q}}],"usage":{"prompt_tokens":10,"completion_tokens":%d}}`, finish, text, used)}
	})
}

func (tr *trap) caps() (caps []int64) {
	for _, body := range tr.sent() {
		caps = append(caps, body.Get("max_tokens").Int())
	}
	return caps
}

func TestAModelThatIsCutOffWhileReasoningGetsMoreRoom(t *testing.T) {
	tr := thinker(t, 30_000)
	r := newRig(t, tr.server("openai"))
	for range 2 {
		same(t, "answer", r.must(roomy()).Message.Text, "ok")
	}
	same(t, "caps", tr.caps(), []int64{8000, 24_000, 72_000, 72_000})
	same(t, "all is booked", []int{r.settled[0].Output, r.settled[1].Output}, []int{8000, 24_000})
	same(t, "what the budget is told", r.attempts[3].UsualOutput > 30_000, true)
	r.must(roomy(), "other")
	same(t, "another model's first cap", tr.caps()[4], 8000)
}

func TestRoomEndsWithTheBudgetOrTheModel(t *testing.T) {
	tr := thinker(t, 1e6)
	r := newRig(t, tr.server("openai"))
	r.limit = 15_000
	_, err := r.try(t.Context(), roomy())
	if !errors.Is(err, errNoRoom) || !strings.Contains(err.Error(), "needs more than 15000 tokens to reason") {
		t.Errorf("got %v", err)
	}
	same(t, "caps", tr.caps(), []int64{8000, 15_000})

	r.limit = 0
	same(t, "truncated", r.must(roomy()).Truncated, true)
	same(t, "caps", tr.caps()[2:], []int64{24_000, 72_000, mostOutput, 24_000})
	r.limit = 1000
	_, _ = r.try(t.Context(), roomy())
	same(t, "what a model that never finished starts with", r.attempts[6].MaxOutput, presumedOutput)
}

func TestAModelWithNoRoomToReasonIsAskedNotTo(t *testing.T) {
	tr := newTrap(t, func(_ int, body gjson.Result) response {
		if body.Get("reasoning_effort").Str == "none" {
			return says("ok")
		}
		return response{status: 200, body: `{"choices":[{"finish_reason":"length","message":{"reasoning":"hm"}}],
			"usage":{"prompt_tokens":10,"completion_tokens":` + body.Get("max_tokens").Raw + `}}`}
	})
	small := tr.server("openai")
	small.Context = 4096
	r := newRig(t, small)
	same(t, "in a small context", []any{r.must(roomy()).Message.Text, len(tr.sent())}, []any{"ok", 2})
	r.limit = 1000
	same(t, "at the end of the budget", []any{r.must(roomy()).Message.Text, len(tr.sent())}, []any{"ok", 3})
}

func TestALongAnswerIsNotTakenForReasoning(t *testing.T) {
	long := func(tokens int) response {
		return response{status: 200, body: fmt.Sprintf(`{"choices":[{"finish_reason":"length","message":{"content":%q}}],
			"usage":{"prompt_tokens":10,"completion_tokens":%d}}`, strings.Repeat("the ", tokens), tokens)}
	}
	tr := inTurn(t, long(8000), long(2000))
	r := newRig(t, tr.server("openai"))
	same(t, "truncated", r.must(roomy()).Truncated, true)
	r.limit = 2000
	same(t, "truncated by the budget", r.must(roomy()).Truncated, true)
	same(t, "caps", tr.caps(), []int64{8000, 2000})
}

func TestACapThatTheServerRefusesIsLoweredAndRemembered(t *testing.T) {
	for _, c := range []struct {
		status int
		text   string
		most   int64
	}{
		{413, "Request too large for model `m` on tokens per minute (TPM): Limit 8000, Requested 8441, please reduce your message size", 7559},
		{400, "This model's maximum context length is 4096 tokens. However, you requested 8100 tokens (100 in the messages, 8000 in the completion).", 3996},
		{400, "max_tokens is too large: 8000. This model supports at most 4096 completion tokens, whereas you provided 8000.", 4096},
		{400, "max_tokens: 8000 > 4096, which is the maximum allowed number of output tokens for claude-3-haiku-20240307", 4096},
		{400, "<400> InvalidParameter: Range of max_tokens should be [1, 2048]", 2048},
		{400, "It has a maxOutputTokens value of 8000 but the supported range is from 1 (inclusive) to 4097 (exclusive).", 4096},
	} {
		tr := newTrap(t, func(_ int, body gjson.Result) response {
			if body.Get("max_tokens").Int() > c.most {
				return refusal(c.status, c.text)
			}
			return says("ok")
		})
		r := newRig(t, tr.server("groq"))
		r.must(roomy())
		r.must(roomy())
		if caps := tr.caps(); len(caps) != 3 || min(caps[1], caps[2]) < c.most*9/10 {
			t.Errorf("%s: caps = %v", c.text, caps)
		}
	}

	tr := inTurn(t, refusal(413, "Request too large for model `m`: Limit 8000, Requested 17000"))
	_, err := newRig(t, tr.server("groq")).try(t.Context(), roomy())
	same(t, "a prompt that alone is too large", []any{asError(t, err).Kind, len(tr.sent())}, []any{Overflow, 1})
}

func TestADateInARefusalIsNoLimit(t *testing.T) {
	for text, want := range map[string]int64{
		"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'. Received Model Group=gpt-5-2025-08-07": 8000,
		"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'. (31 Dec 2026)":                         8000,
		"max_tokens must be at most 2048 for mistral-large-2411":                                                  2048,
		"max_tokens must be in the range 1-4096.":                                                                 4096,
	} {
		tr := inTurn(t, refusal(400, text), says("ok"), says("ok"))
		r := newRig(t, tr.server("openai"))
		r.must(roomy())
		r.must(roomy())
		for _, body := range tr.sent()[1:] {
			same(t, text, body.Get("[max_tokens,max_completion_tokens].0").Int(), want)
		}
	}
}

func TestReasoningOutsideTheCapIsReservedNextTime(t *testing.T) {
	r := newRig(t, inTurn(t, response{status: 200, body: `{"choices":[{"finish_reason":"stop","message":{"content":"ok"}}],
		"usage":{"prompt_tokens":10,"completion_tokens":2,"total_tokens":9012,"completion_tokens_details":{"reasoning_tokens":9000}}}`}).server("openai"))
	same(t, "usage", r.must(roomy()).Usage, Usage{Input: 10, Output: 9002, Reasoning: 9000})
	r.must(roomy())
	same(t, "extra", []int{r.attempts[0].ExtraOutput, r.attempts[1].ExtraOutput}, []int{0, 18_000})
}

func TestEachAPIGetsTheNearestEffortThatItsModelTakes(t *testing.T) {
	const fields = "[reasoning_effort,reasoning.effort,thinking,output_config.effort,env.CLAUDE_CODE_EFFORT_LEVEL,env.MAX_THINKING_TOKENS]"
	for _, c := range []struct {
		dialect  int
		effort   Effort
		refusals []string
		want     string
	}{
		{0, "", nil, `[]`},
		{0, EffortHigh, nil, `["high"]`},
		{0, EffortMedium, []string{`"m" does not support thinking`}, `[]`},
		{0, EffortMedium, []string{"litellm.UnsupportedParamsError: x does not support parameters: ['reasoning_effort']"}, `[]`},
		{1, EffortLow, nil, `["low"]`},
		{1, EffortMedium, []string{"Unsupported parameter: 'reasoning.effort' is not supported with this model."}, `[]`},
		{1, EffortXHigh, []string{"'reasoning.effort' does not support 'xhigh' with this model."}, `["high"]`},
		{1, EffortNone, []string{"'reasoning.effort' does not support 'none' with this model."}, `["low"]`},
		{2, EffortHigh, nil, `[{"type":"adaptive"},"high"]`},
		{2, EffortMedium, []string{"adaptive thinking is not supported on this model"}, `[{"type":"enabled","budget_tokens":4000}]`},
		{2, EffortMedium, []string{"This model does not support the effort parameter", "m does not support thinking"}, `[]`},
		{2, EffortNone, nil, `[{"type":"disabled"}]`},
		{2, EffortNone, []string{`"thinking.type.disabled" is not supported for this model.`}, `[{"type":"adaptive"},"low"]`},
		{3, EffortHigh, nil, `["high"]`},
		{3, EffortNone, nil, `["0"]`},
	} {
		d := dialects()[c.dialect]
		tl := d.trial(t, newTrap(t, func(n int, _ gjson.Result) response {
			if n < len(c.refusals) {
				return d.fail(400, c.refusals[n])
			}
			return d.says(speech{text: "ok"})
		}))
		req := withTools()
		req.Effort, req.MaxOutput = c.effort, 8000
		tl.ask(req)
		tl.ask(req)
		last := tl.sent()[len(c.refusals)+1]
		same(t, fmt.Sprint(d.name, c.effort, c.refusals), last.Get(fields).Raw, c.want)
		same(t, "tools kept", holds(last, "Search the web."), true)
		same(t, "cap", last.Get(d.capPath).Int(), int64(max(8000, c.effort.output())))
	}
}
