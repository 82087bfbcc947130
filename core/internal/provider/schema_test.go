package provider

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const orderedSchema = `{"type":"object","properties":{"why":{"type":"string","description":"MARK"},"answer":{"type":"string"}},"required":["why","answer"],"additionalProperties":false}`

func lastTurn() Request {
	req := answered(withTools(), pastCall("{}"))
	req.Tools = append(req.Tools, ToolSpec{Name: "final_answer", Schema: json.RawMessage(orderedSchema)})
	req = retired(req)
	req.Schema = json.RawMessage(orderedSchema)
	return req
}

func TestTheSchemaGoesOnceWhereTheModelReadsIt(t *testing.T) {
	shaped := question()
	shaped.Schema = json.RawMessage(orderedSchema)
	for _, c := range []struct {
		dialect int
		model   string
		req     Request
		times   int
	}{
		{0, "gpt-5.4-mini", shaped, 1}, {1, "gpt-5.4-mini", shaped, 1}, {2, "claude-haiku-4-5", shaped, 1}, {3, "sonnet", shaped, 1},
		{0, "gpt-5.4-mini", lastTurn(), 1}, {2, "claude-haiku-4-5", lastTurn(), 1}, {0, "anthropic/claude-haiku-4.5", lastTurn(), 1},
		// Its server only holds the output to the format.
		{0, "qwen3:8b", shaped, 2},
	} {
		d := dialects()[c.dialect]
		tl := d.trial(t, inTurn(t, d.says(speech{text: `{"why":"a","answer":"b"}`})))
		for range 2 {
			tl.must(c.req, strings.TrimSuffix(tl.model, "m")+c.model)
		}
		raw := strings.ReplaceAll(tl.sent()[1].Raw, `\"`, `"`)
		same(t, d.name+" "+c.model, strings.Count(raw, "MARK"), c.times)
		same(t, "properties in their order", strings.Count(raw, `"properties":{"why":`), c.times)
	}

	tr := inTurn(t, says("Here you are."))
	r := newRig(t, tr.server("openai"))
	r.must(shaped, "gpt-5.4-mini")
	r.must(shaped, "gpt-5.4-mini")
	same(t, "in the prompt once the format has been ignored", holds(tr.sent()[1], orderedSchema), true)
}

func TestClaudeIsBannedFromToolsOnlyOnceItHasCalledOne(t *testing.T) {
	answer := speech{calls: []ToolCall{{"y", "final_answer", "{}"}}}
	for _, d := range []dialect{dialects()[0], dialects()[2]} {
		tl := d.trial(t, inTurn(t, d.says(answer), d.says(searches("x")), d.says(speech{text: "{}"})))
		same(t, "an answer by its tool", len(tl.must(lastTurn(), "own/claude-x").Message.Calls), 1)
		same(t, "an answer under the ban", tl.must(lastTurn(), "own/claude-x").Message.Text, "{}")
		var shapes []string
		for _, sent := range tl.sent() {
			shapes = append(shapes, fmt.Sprint(sent.Get("tools.#"), " ", sent.Get("tool_choice").Exists()))
		}
		same(t, d.name, shapes, []string{"2 false", "2 false", "2 true"})
		same(t, "the refused turn is booked", tl.settled[1].Input, 100)
	}
}

func TestOllamasLastTurnBeginsLikeTheTurnBefore(t *testing.T) {
	server := newLocalServer(t, pagesOf(ollamaServer))
	r := newRig(t, server.as("box"))
	const prompt = "[tools,messages]"
	before := lastTurn()
	before.Tools, before.Retired, before.Schema = before.Retired, nil, nil
	r.must(before)
	cached := server.last.Get(prompt).Raw
	r.must(lastTurn())
	same(t, "the prompt", server.last.Get(prompt).Raw, cached)
	same(t, "the format", server.last.Get("response_format.type").Str, formatSchema)

	server.change(func() { server.replies = []string{`"tool_calls":[{"id":"x","function":` + searchAction + `}]`} })
	same(t, "the answer after a call in spite of it", r.must(lastTurn()).Message.Text, "approve")
	same(t, "tools then", server.last.Get("tools").Exists(), false)
}

func TestClaudeIsCachedThroughAGateway(t *testing.T) {
	marks := func(sent gjson.Result) (at []int) {
		for i, m := range sent.Get("messages").Array() {
			if m.Get("content.0.cache_control.type").Str == "ephemeral" && m.Get("content.0.text").Str != "" {
				at = append(at, i)
			}
		}
		return at
	}
	tr := inTurn(t, says("ok"), says("ok"), says("ok"), says("ok"), refusal(400, "cache_control is not permitted"), says("ok"))
	r := newRig(t, tr.server("openrouter"))
	const claude = "anthropic/claude-haiku-4.5"
	long := answered(answered(withTools(), pastCall("{}")), pastCall("{}"))
	r.must(question(), claude)
	r.must(withTools(), claude)
	r.must(long, claude)
	r.must(long, "openai/gpt-5.4-mini")
	r.must(long, claude)
	var got [][]int
	for _, sent := range tr.sent() {
		got = append(got, marks(sent))
	}
	same(t, "marked messages", got, [][]int{{0}, {0, 1}, {0, 3, 5}, nil, {0, 3, 5}, nil})
}

func TestClaudesCallsGoBackWithNoEmptyText(t *testing.T) {
	tr := inTurn(t, says("ok"), says("ok"))
	r := newRig(t, tr.server("openai"))
	for i, c := range []struct{ model, content string }{{"claude-haiku-4-5", ""}, {"m", `""`}} {
		r.must(answered(withTools(), pastCall("{}")), c.model)
		same(t, c.model, tr.sent()[i].Get("messages.2.content").Raw, c.content)
	}
}
