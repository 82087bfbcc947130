package provider

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func anthropicTrial(t *testing.T, tr *trap) trial { return dialects()[2].trial(t, tr) }

func spoken(s speech) response { return response{status: 200, body: wordMessage(s)} }

func TestCacheMarksFollowTheGrowingHistory(t *testing.T) {
	const mark = `,"cache_control":{"type":"ephemeral"}`
	// Each turn adds more blocks than the server looks back.
	tl := anthropicTrial(t, inTurn(t, spoken(searches(make([]string, 12)...))))
	req := withTools()
	for range 4 {
		req = answered(req, tl.ask(req).Message)
	}
	var before string
	for i, sent := range tl.sent() {
		same(t, "tools and system marked", sent.Get("[tools.0.cache_control.type,system.0.cache_control.type]").Raw, `["ephemeral","ephemeral"]`)
		same(t, "marks", strings.Count(sent.Raw, mark), min(3+i, 4))
		for _, turn := range []int{2 * i, max(0, 2*i-2)} {
			same(t, "end of a request marked", sent.Get(fmt.Sprintf("messages.%d.content.@reverse.0.cache_control.type", turn)).Str, "ephemeral")
		}
		prompt := strings.TrimSuffix(strings.ReplaceAll(sent.Get("[tools,system,messages]").Raw, mark, ""), "]]")
		same(t, "prefix kept", strings.HasPrefix(prompt, before), true)
		before = prompt
	}

	tl.ask(question())
	same(t, "marks on a lone question", strings.Count(tl.sent()[4].Raw, mark), 1)
}

func TestThinkingGoesBackUnchangedAndInPlace(t *testing.T) {
	const content = `[{"type":"thinking","thinking":"a < b","signature":"s1"},{"type":"text","text":"Looking."},` +
		`{"type":"redacted_thinking","data":"s2"},{"type":"tool_use","id":"x","name":"search","input":{"query":"wal"}}`
	tl := anthropicTrial(t, inTurn(t, response{status: 200, body: `{"content":` + content + `,{"type":"text","text":""}]}`}))
	tl.ask(answered(withTools(), journalled(t, tl.ask(withTools()).Message)))
	same(t, "echo", tl.sent()[1].Get("messages.1.content").Value(), gjson.Parse(content+"]").Value())
}

func TestReasoningBoundToAnotherConversationIsLeftOutOfThatOneOnly(t *testing.T) {
	thought := searches("x")
	thought.secret = "signed"
	for i, complaint := range map[int]response{
		1: {status: 400, body: `{"error":{"message":"The encrypted content could not be verified.","code":"invalid_encrypted_content"}}`},
		2: anthropicError(400, "The block is bound to a different conversation"),
	} {
		d := dialects()[i]
		tl := d.trial(t, inTurn(t, d.says(thought), complaint, d.says(thought)))
		next := answered(withTools(), tl.ask(withTools()).Message)
		tl.ask(next)
		tl.ask(next)
		same(t, d.name, []bool{holds(tl.sent()[1], "signed"), holds(tl.sent()[2], "signed"), holds(tl.sent()[3], "signed")}, []bool{true, false, true})

		stubborn := d.trial(t, inTurn(t, complaint))
		same(t, "a refusal that stays", []any{stubborn.failure(t).Kind, len(stubborn.sent())}, []any{Rejected, 2})
	}
}

func TestAnthropicIsSentOnlyWhatItTakes(t *testing.T) {
	tl := anthropicTrial(t, inTurn(t, spoken(speech{text: "ok"})))
	bounded := question()
	bounded.Schema = json.RawMessage(`{"type":"object","properties":{"n":{"type":"integer","minimum":0}},"required":["n"],"additionalProperties":false}`)
	bounded.MaxOutput = 64_000
	tl.ask(bounded)
	same(t, "format for a schema with bounds", tl.sent()[0].Get("output_config").Raw, "")

	tl.ask(answered(question(), pastCall("{}")))
	same(t, "past calls with no tools", tl.sent()[1].Get("messages.#.content.0.type").Raw, `["text","text","text"]`)
}

func TestAnthropicStepsDownForCompatibleServers(t *testing.T) {
	for refused, complaint := range map[string]string{
		`"cache_control"`: "cache_control: Extra inputs are not permitted",
		`"tool_choice"`:   "tool_choice none is not supported",
		`"input_schema"`:  "m does not support tools",
	} {
		tl := anthropicTrial(t, newTrap(t, func(_ int, body gjson.Result) response {
			if strings.Contains(body.Raw, refused) {
				return anthropicError(400, complaint)
			}
			return spoken(speech{text: "ok"})
		}))
		req := retired(answered(withTools(), pastCall("{}")))
		req.ban = true
		tl.ask(req)
		same(t, complaint, []any{len(tl.sent()), holds(tl.sent()[1], "found it")}, []any{2, true})
	}
}

func TestEveryEarlyStopIsATruncation(t *testing.T) {
	for _, stop := range []string{"max_tokens", "model_context_window_exceeded", "pause_turn"} {
		reply := anthropicTrial(t, inTurn(t, response{status: 200,
			body: `{"stop_reason":"` + stop + `","content":[{"type":"thinking","thinking":"hm","signature":""}]}`})).ask(question())
		same(t, stop, []any{reply.Truncated, len(reply.Message.Opaque)}, []any{true, 0})
	}
}

func TestAnthropicIgnoresTheProcessEnvironment(t *testing.T) {
	tr := inTurn(t, spoken(speech{text: "ok"}))
	for _, name := range []string{"API_KEY", "AUTH_TOKEN", "PROFILE", "WORKSPACE_ID"} {
		t.Setenv("ANTHROPIC_"+name, "leak")
	}
	t.Setenv("ANTHROPIC_BASE_URL", tr.URL+"/leak")
	t.Setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Extra: leak")
	r := newRig(t, Server{Name: "anthropic", BaseURL: tr.URL}, Server{Name: "keyed", API: Anthropic, BaseURL: tr.URL + "/v1/messages", APIKey: testKey})
	r.must(question(), "m")
	r.must(question(), "keyed/m")
	for name, values := range tr.headers[0] {
		if name == "Authorization" || name == "X-Api-Key" || strings.Contains(values[0], "leak") {
			t.Errorf("sent %s: %s", name, values)
		}
	}
	same(t, "key", tr.headers[1].Get("Authorization")+" "+tr.headers[1].Get("X-Api-Key"), "Bearer "+testKey+" "+testKey)
	same(t, "version", tr.headers[1].Get("Anthropic-Version"), "2026-10-21")
}
