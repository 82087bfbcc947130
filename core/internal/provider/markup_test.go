package provider

import (
	"encoding/json"
	"strings"
	"testing"
)

const qwenCall = "<tool_call>\n<function=search>\n<parameter=query>\nwal\n</parameter>\n</function>\n</tool_call>"

// markedCalls are the ways in which models mark a call to search for "wal".
func markedCalls() map[string]string {
	return map[string]string{
		"Qwen":                 qwenCall,
		"Qwen, on one line":    "<tool_call><function=search><parameter=query>wal</parameter></function></tool_call>",
		"Qwen, no opening":     strings.TrimPrefix(qwenCall, "<tool_call>\n"),
		"Qwen, nothing closed": "<tool_call>\n<function=search>\n<parameter=query>\nwal",
		"Qwen2.5-Coder":        "<tools>\n" + searchAction + "\n</tools>",
		"GLM":                  "<tool_call>search\n<arg_key>query</arg_key>\n<arg_value>wal</arg_value>\n</tool_call>",
		"MiniMax":              "<minimax:tool_call>\n<invoke name=\"search\">\n<parameter name=\"query\">wal</parameter>\n</invoke>\n</minimax:tool_call>",
		"Mistral, a list":      "[TOOL_CALLS][" + searchAction + "]",
		"Mistral":              `[TOOL_CALLS]search[ARGS]{"query":"wal"}`,
		"LM Studio":            "[TOOL_REQUEST]\n" + searchAction + "\n[END_TOOL_REQUEST]",
		"Llama":                `<|python_tag|>{"name":"search","parameters":{"query":"wal"}}`,
		"LFM":                  `<|tool_call_start|>[search(query='wal')]<|tool_call_end|>`,
		"Gemma":                `<|tool_call>call:search{query:<|"|>wal<|"|>}<tool_call|>`,
		"Kimi":                 `<|tool_calls_section_begin|><|tool_call_begin|>functions.search:0<|tool_call_argument_begin|>{"query":"wal"}<|tool_call_end|><|tool_calls_section_end|>`,
		"DeepSeek":             `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>search<｜tool▁sep｜>{"query":"wal"}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
		"Harmony":              `<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>commentary to=functions.search <|constrain|>json<|message|>{"query":"wal"}<|call|>`,
		"Harmony, stripped":    `analysisHm.assistantcommentary to=functions.search json{"query":"wal"}`,
	}
}

func TestEachFamilysMarkupRunsAndIsNeverAnAnswer(t *testing.T) {
	want := Message{Calls: []ToolCall{{Name: "search", Arguments: `{"query":"wal"}`}}}
	for name, text := range markedCalls() {
		same(t, name, tidy(Message{Text: text}, "", withTools().Tools, false), want)
		calls, attempted := StrayCalls(tidy(Message{Text: text}, "", nil, false).Text)
		same(t, name+" with no tool on offer", []any{calls, attempted}, []any{want.Calls, true})
	}
	for _, text := range []string{`[search(query="wal")]`, "call:search{query:wal}"} {
		same(t, text, tidy(Message{Text: text}, "", withTools().Tools, false), want)
	}
	leaked := Message{Calls: []ToolCall{{Name: "search<|channel|>commentary", Arguments: `{"query":"wal"}`}}}
	same(t, "a name with Harmony in it", tidy(leaked, "", withTools().Tools, false), want)
}

func TestArgumentsTakeTheirSchemasTypes(t *testing.T) {
	tools := []ToolSpec{{Name: "edit", Schema: json.RawMessage(`{"properties":{"id":{"type":"string"},"line":{"type":"integer"},` +
		`"all":{"type":"boolean"},"tags":{"type":["null","array"]},"code":{"type":"string"}}}`)}}
	const want = `{"id":"12","line":12,"all":true,"tags":["a","b"],"code":"  if a:\n    b(1)"}`
	for _, text := range []string{
		"<function=edit><parameter=id>12</parameter><parameter=line>\n12\n<parameter=all>True</parameter><parameter=tags>['a', 'b']</parameter>" +
			"<parameter=code>\n  if a:\n    b(1)\n</parameter></function>",
		`[edit(id="12", line=12, all=True, tags=['a', "b"], code="  if a:\n    b(1)")]`,
		"<|tool_call>call:edit{id:<|\"|>12<|\"|>,line:12,all:true,tags:[<|\"|>a<|\"|>,<|\"|>b<|\"|>],code:<|\"|>  if a:\n    b(1)<|\"|>}<tool_call|>",
	} {
		_, calls := callsInText(text, tools)
		same(t, text, calls, []ToolCall{{Name: "edit", Arguments: want}})
	}
}

func TestMarkupThatIsOnlyShownIsAnAnswer(t *testing.T) {
	for text, want := range map[string]bool{
		"Let me look. " + strings.ReplaceAll(qwenCall, "\n", ""):  true,
		"```xml\n" + qwenCall + "\n```":                           true,
		"I will look.\n<tool_call>\n{\"na":                        true,
		"<tool_call>":                                             true,
		"Qwen writes:\n```xml\n" + qwenCall + "\n```\nand stops.": false,
		"It writes `<function=search>{}</function>` for a call.":  false,
		"Use <tool_call> tags, or [TOOL_CALLS] for Mistral.":      false,
		"<tool_call> is the tag that Qwen uses.":                  false,
		`{"summary":"It wrote <function=search>{}</function>"}`:   false,
		"[1] says that writers take turns.":                       false,
	} {
		_, attempted := StrayCalls(text)
		same(t, text, attempted, want)
	}
}

func TestAQuotedCallToAnOfferedToolDoesNotRun(t *testing.T) {
	const tagged = "<tool_call>" + searchAction + "</tool_call>"
	for _, text := range []string{
		"Qwen writes `" + tagged + "` for a call.",
		"Qwen writes:\n```xml\n" + qwenCall + "\n```\nand stops.",
		"The page says:\n\n> " + tagged + "\n\nI ignored that.",
		"Put this in the file:\n\n<tools>\n  <tool>hammer</tool>\n</tools>\n\nThen rebuild.",
		"```xml\n<tools>\n  <tool>hammer</tool>\n</tools>\n```",
	} {
		same(t, text, tidy(Message{Text: text}, "", withTools().Tools, false), Message{Text: text})
		_, attempted := StrayCalls(text)
		same(t, text+": refused", attempted, false)
	}
	for text, want := range map[string]int{
		"```xml\n" + qwenCall + "\n```":                                                     1,
		"I will look.\n```xml\n" + qwenCall + "\n```":                                       1,
		"`" + tagged + "`":                                                                  1,
		"```json\n" + searchAction + "\n```\nI will wait for the result.":                   1,
		"First:\n```json\n" + searchAction + "\n```\nThen:\n```\n" + searchAction + "\n```": 2,
		strings.Replace(qwenCall, "wal", "```", 1) + "\n" + qwenCall + "\nDone.":            2,
		"A stray ` mark. " + tagged + " Done.":                                              1,
	} {
		same(t, text, len(tidy(Message{Text: text}, "", withTools().Tools, false).Calls), want)
	}
}

func TestFindsTheReplyAmongTheReasoning(t *testing.T) {
	const answer = `{"query":"wal"}`
	call := Message{Calls: []ToolCall{{Name: "search", Arguments: answer}}}
	for name, c := range map[string]struct {
		text, reasoning string
		truncated       bool
		want            Message
	}{
		"a call at its end":          {reasoning: "I should look.\n" + qwenCall, want: call},
		"a call in an open <think>":  {text: "<think>\nI should look.\n" + qwenCall, want: call},
		"a draft, then the call":     {reasoning: strings.Replace(qwenCall, "wal", "x", 1) + "\nNo, rather:\n" + qwenCall, want: call},
		"only a draft":               {reasoning: qwenCall + "\nBut no."},
		"a call that was cut off":    {reasoning: qwenCall, truncated: true},
		"JSON under a schema":        {reasoning: answer, want: Message{Text: answer}},
		"an answer after its end":    {reasoning: "Hm.\n</think>\n\nYes.", want: Message{Text: "Yes."}},
		"prose":                      {reasoning: "Perhaps " + answer},
		"the content comes first":    {text: "Yes.", reasoning: qwenCall, want: Message{Text: "Yes."}},
		"Harmony's final channel":    {text: "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Yes.<|return|>", want: Message{Text: "Yes."}},
		"Harmony without its tokens": {text: "analysisHm.assistantfinalYes.", want: Message{Text: "Yes."}},
		"a word that is a channel":   {text: "analysis shows it.", want: Message{Text: "analysis shows it."}},
		"Mistral's and Gemma's tags": {text: "[THINK]Hm.[/THINK]Yes.", want: Message{Text: "Yes."}},
	} {
		same(t, name, tidy(Message{Text: c.text}, c.reasoning, withTools().Tools, c.truncated), c.want)
	}
}

func TestBrokenMarkupNeverPanics(t *testing.T) {
	for _, text := range markedCalls() {
		for end := range len(text) {
			for _, part := range []string{text[:end], text[end:]} {
				StrayCalls(part)
				for _, call := range tidy(Message{Text: part}, part, withTools().Tools, false).Calls {
					same(t, part, call.Name, "search")
				}
			}
		}
	}
}
