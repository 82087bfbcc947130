package provider

import (
	"testing"

	"github.com/tidwall/gjson"
)

func TestNormalisesCalls(t *testing.T) {
	r := newRig(t, inTurn(t, message(`"content":null,"tool_calls":[
		{"id":"","function":{"name":"search","arguments":""}},
		{"id":"a","function":{"name":"search","arguments":{"query":"wal"}}},
		{"id":"b","function":{"name":"search","arguments":"{\"query\":"}},
		{"id":"b","function":{"name":"search"}}]`)).server("openai"))
	for range 2 {
		same(t, "calls", r.must(answered(withTools(), pastCall("{}"))).Message.Calls, []ToolCall{
			{"call00002", "search", `{}`}, {"call00003", "search", `{"query":"wal"}`}, {"b", "search", `{"query":`}, {"call00005", "search", `{}`},
		})
	}
}

func TestReadsContentPartsAndTruncation(t *testing.T) {
	r := newRig(t, inTurn(t,
		message(`"content":[{"type":"thinking","text":"hm"},{"type":"text","text":"a"},{"type":"text","text":"b"}],"reasoning":"hm"`),
		response{status: 200, body: `{"error":null,"choices":[{"finish_reason":"length","message":{"content":"<think> so far"}}]}`},
	).server("openai"))
	same(t, "text", r.must(question()).Message.Text, "ab")
	same(t, "cut reply", r.must(question()), Reply{Message: Message{Role: Assistant}, Model: "m", Usage: Usage{Missing: true}, Truncated: true})
}

func TestRecoversACallThatTheServerCouldNotParse(t *testing.T) {
	r := newRig(t, inTurn(t, response{status: 400,
		body: `{"error":{"message":"Failed to call a function.","code":"tool_use_failed","failed_generation":"<function=search{\"query\":\"wal\"}</function>"}}`,
	}).server("openai"))
	same(t, "calls", r.must(withTools()).Message.Calls, []ToolCall{{"call00001", "search", `{"query":"wal"}`}})
	same(t, "settled", r.settled, []Usage{{Missing: true}})
}

func TestReadsUsage(t *testing.T) {
	for usage, want := range map[string]Usage{
		`{"prompt_tokens":10,"completion_tokens":5,"total_tokens":90}`:                           {Input: 10, Output: 80, Reasoning: 75},
		`{"prompt_tokens":10,"completion_tokens":5,"prompt_tokens_details":{"cached_tokens":8}}`: {Input: 10, Output: 5, Cached: 8},
		`{"prompt_tokens":10,"completion_tokens":5,"prompt_cache_hit_tokens":99,"cost":{"a":1}}`: {Input: 10, Output: 5, Cached: 10},
		`{"prompt_tokens":0,"completion_tokens":0}`:                                              {Missing: true},
		`{"prompt_tokens":-4,"completion_tokens":5}`:                                             {Missing: true},
		`{"prompt_tokens":10}`: {Missing: true},
		`null`:                 {Missing: true},
	} {
		same(t, usage, decodeUsage(gjson.Parse(usage), "prompt_tokens", "completion_tokens"), want)
	}
	charged := decodeUsage(gjson.Parse(`{"prompt_tokens":10,"completion_tokens":5,"cost":0.25}`), "prompt_tokens", "completion_tokens")
	same(t, "cost", Price{Input: 1}.Cost(charged), 0.25)
}

func TestOpenRoutersFeeIsNotTheWholeChargeWithYourOwnKey(t *testing.T) {
	for fields, want := range map[string]float64{
		`"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":5}`:     5.25,
		`"cost":0,"is_byok":true,"cost_details":{"upstream_inference_cost":5}`:        5,
		`"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":null}`:  1,
		`"cost":0.25,"is_byok":false,"cost_details":{"upstream_inference_cost":0.25}`: 0.25,
	} {
		used := decodeUsage(gjson.Parse(`{"prompt_tokens":1000000,"completion_tokens":5,`+fields+`}`), "prompt_tokens", "completion_tokens")
		same(t, fields, Price{Input: 1}.Cost(used), want)
	}
}

func TestDropsReasoningButNotMentions(t *testing.T) {
	for text, want := range map[string]string{
		"<think>hm</think>answer":                        "answer",
		"\n<thought>hm</thought>\n\nanswer":              "answer",
		"reasoning</think>answer":                        "answer",
		"Let me see.\n</think>\n\nanswer":                "answer",
		"Let me see. </think> Yes.":                      "Yes.",
		"so be it </think> {\"a\":1}":                    `{"a":1}`,
		"A 5\" nail, then.</think>\n\nYes.":              "Yes.",
		"</think>\n\nanswer":                             "answer",
		"<think>\nnever closed":                          "",
		"<think>hm</think>It ends with </think> always.": "It ends with </think> always.",
	} {
		same(t, text, answerOf(text), want)
	}
	for _, text := range []string{
		"The tag </think> ends the reasoning.",
		"Some models emit `</think>` alone.",
		"It printed \"</think>\" twice.",
		"Strip the closing tag (</think>) first.",
		"It ends with </think>",
		"Look for </think>.",
		"</think> is a closing tag.",
		"<think> is an opening tag.",
		"It writes <think>this</think>and then the answer.",
		"Like so:\n```\nhm\n</think>\nYes\n```",
		`{"summary":"Bug: text</think>leaks"}`,
		"{\n  \"summary\": \"It ends.</think>Then more\"\n}",
	} {
		same(t, "mention", answerOf(text), text)
	}
}

func TestReadsCallsLeftInText(t *testing.T) {
	tools, call := withTools().Tools, ToolCall{Name: "search", Arguments: `{"query":"wal"}`}
	for _, c := range []struct {
		text, rest string
		calls      []ToolCall
	}{
		{searchAction, "", []ToolCall{call}},
		{"[" + searchAction + "," + searchAction + "]", "", []ToolCall{call, call}},
		{`{"name":"search","parameters":{"query":"wal"}}`, "", []ToolCall{call}},
		{`{"tool_calls":[{"function":{"name":"search","arguments":"{\"query\":\"wal\"}"}}]}`, "", []ToolCall{call}},
		{"Looking.\n```json\n" + searchAction + "\n```", "Looking.", []ToolCall{call}},
		{"Looking.<tool_call>\n" + searchAction + "\n</tool_call><tool_call>" + searchAction, "Looking.", []ToolCall{call, call}},
		{`<function=search>{"query":"wal"}</function>`, "", []ToolCall{call}},
		{`<tool_call>{"name":"search","arguments":{"query":"wa`, "", []ToolCall{{Name: "search", Arguments: `{"query":"wa`}}},
	} {
		rest, calls := callsInText(c.text, tools)
		same(t, c.text, Message{Text: rest, Calls: calls}, Message{Text: c.rest, Calls: c.calls})
	}
	for _, text := range []string{
		`{"name":"search"}`,
		`{"name":"shell","arguments":{}}`,
		`<tool_call>{"name":"shell","arguments":{}}</tool_call>`,
		`{"summary":"It wrote <function=search>{}</function>"}`,
		"Use ```go\nsearch()\n``` or <tool_call> tags.",
	} {
		rest, calls := callsInText(text, tools)
		same(t, "no call", Message{Text: rest, Calls: calls}, Message{Text: text})
	}
}

func answerOf(text string) string {
	_, answer := splitReasoning(text, false)
	return answer
}
