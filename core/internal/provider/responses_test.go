package provider

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func responsesTrial(t *testing.T, responses ...response) trial {
	return dialects()[1].trial(t, inTurn(t, responses...))
}

func output(items string) response {
	return response{status: 200, body: `{"status":"completed","output":[` + items + `]}`}
}

const (
	sealedItem = `{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"sealed"}`
	searchItem = `{"type":"function_call","id":"fc_1","call_id":"x","name":"search","arguments":"{}"}`
	asideItem  = `{"type":"message","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"Looking."}]}`
	finalItem  = `{"type":"message","role":"assistant","phase":"final_answer","content":[{"type":"output_text","text":"Done."}]}`
)

func TestResponsesAreStatelessAndCarryTheirReasoning(t *testing.T) {
	tl := responsesTrial(t, output(sealedItem+","+asideItem+","+searchItem), output(asideItem+","+finalItem))
	reply := tl.ask(answered(withTools(), journalled(t, tl.ask(withTools()).Message)))
	same(t, "answer", reply.Message.Text, "Done.")
	sent := tl.sent()[1]
	same(t, "settings", sent.Get("[store,include,tools.0.strict,tools.0.name,previous_response_id]").Raw, `[false,["reasoning.encrypted_content"],false,"search"]`)
	same(t, "history", sent.Get("[input.2,input.3,input.4,input.5]").Value(),
		gjson.Parse("["+sealedItem+","+asideItem+","+searchItem+`,{"type":"function_call_output","call_id":"x","output":"found it"}]`).Value())

	tl.ask(typed())
	same(t, "format", tl.sent()[2].Get("text.format").Value(), gjson.Parse(`{"type":"json_schema","name":"answer","schema":`+querySchema+`,"strict":true}`).Value())
}

func TestReasoningThatWouldBeRefusedIsNotKept(t *testing.T) {
	for _, items := range []string{
		sealedItem,
		`{"type":"reasoning","id":"rs_1","summary":[]},` + searchItem,
		sealedItem + "," + strings.Replace(searchItem, "{}", "{", 1),
	} {
		same(t, items, len(responsesTrial(t, output(items)).ask(withTools()).Message.Opaque), 0)
	}
}

func TestAModelWithoutReasoningIsNotAskedForIt(t *testing.T) {
	tl := responsesTrial(t, refusal(400, "Encrypted content is not supported with this model."), output(finalItem))
	tl.ask(question())
	same(t, "include", tl.sent()[1].Get("include").Raw, "")
}

func TestACompatibleServerIsSwitchedToResponses(t *testing.T) {
	const chat, responses = "/v1/chat/completions", "/v1/responses"
	const effort = "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'."
	for name, c := range map[string]struct {
		script []response
		paths  []string
	}{
		"only there": {[]response{refusal(404, "This model is only supported in v1/responses and not in v1/chat/completions."), output(finalItem)},
			[]string{chat, responses, responses}},
		"tools only there": {[]response{refusal(400, effort), output(finalItem)}, []string{chat, responses, responses}},
		"a gateway that lacks it": {[]response{refusal(400, effort), {status: 404, body: "404 page not found"}, refusal(400, effort), says("Done.")},
			[]string{chat, responses, chat, chat, chat}},
	} {
		tr := inTurn(t, c.script...)
		r := newRig(t, Server{Name: "openai", BaseURL: tr.URL + "/v1"})
		for range 2 {
			same(t, name, r.must(withTools()).Message.Text, "Done.")
		}
		same(t, name, tr.paths, c.paths)
		same(t, "reservations", len(r.attempts), len(c.paths))
	}
}

func TestChatBansToolsWhereItMustOrSafelyCan(t *testing.T) {
	req := retired(answered(withTools(), pastCall("{}")))
	const shape = "[tools.#,tool_choice,response_format.type]"
	for name, want := range map[string]string{"gemini": `[1,"none"]`, "deepseek": `[1,"none"]`, Ollama: `["json_schema"]`, "groq": `["json_schema"]`} {
		tr := inTurn(t, says("ok"))
		newRig(t, tr.server(name)).must(req)
		same(t, name, tr.sent()[0].Get(shape).Raw, want)
	}

	tr := inTurn(t, refusal(400, "Anthropic doesn't support tool calling without `tools=` param specified."), refusal(400, "tool_choice is unsupported"), says("ok"))
	newRig(t, tr.server("litellm")).must(req)
	same(t, "needed", tr.sent()[1].Get(shape).Raw, `[1,"none"]`)
	same(t, "needed, but with no ban", tr.sent()[2].Get("[tools,messages.#.role]").Raw, `[["system","user","assistant","user"]]`)
}

func TestGeminisWaitIsReadFromTheBody(t *testing.T) {
	r := newRig(t, newTrap(t, func(n int, _ gjson.Result) response {
		if n > 0 {
			return says("ok")
		}
		return response{status: 429, body: `[{"error":{"code":429,"message":"Slow down.","details":[{"links":[]},{"retryDelay":"17s"}]}}]`}
	}).server("gemini"))
	r.must(question())
	same(t, "wait", r.waits[0].String(), "17s")
}
