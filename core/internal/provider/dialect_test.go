package provider

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// A speech is a reply, before any API has worded it.
type speech struct {
	text  string
	calls []ToolCall
	// secret is signed reasoning, which its author wants back.
	secret               string
	cut, refused, silent bool // silent gives no usage
}

// A dialect plays the server's side of one API.
type dialect struct {
	name   string
	server func(testing.TB, *trap, string) Server
	word   func(speech) string
	fail   func(status int, text string) response
	// capPath finds the output cap in a request, and banPath the ban on tools.
	capPath, banPath string
	// program says that it is no HTTP API, and keeps no reasoning.
	program bool
	streams bool
}

func (d dialect) says(s speech) response { return response{status: 200, body: d.word(s)} }

// Every dialect reports 100 tokens in, of which 60 are read from the cache and
// 30 written to it, and 5 out.
func dialects() []dialect {
	over := func(api API) func(testing.TB, *trap, string) Server {
		return func(_ testing.TB, tr *trap, name string) Server {
			server := tr.server(name)
			server.API = api
			return server
		}
	}
	return []dialect{
		{name: "chat", server: over(Chat), word: wordChat, fail: refusal, capPath: "max_tokens"},
		{name: "responses", server: over(Responses), word: wordResponse, fail: refusal, capPath: "max_output_tokens", banPath: "tool_choice"},
		{name: "anthropic", server: over(Anthropic), word: wordMessage, fail: anthropicError, capPath: "max_tokens", banPath: "tool_choice.type"},
		{name: ClaudeCLI, server: installClaude, word: wordResult, fail: cliError, capPath: "env.CLAUDE_CODE_MAX_OUTPUT_TOKENS", program: true},
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (s speech) stop(cut, refused, done string) string {
	return quote(when(s.cut, cut) + when(s.refused, refused) + when(!s.cut && !s.refused, done))
}

// parts lists the reasoning, the text and the calls, each by its format.
func (s speech) parts(reasoning, text string, call func(ToolCall) string) string {
	var parts []string
	if s.secret != "" && reasoning != "" {
		parts = append(parts, fmt.Sprintf(reasoning, quote(s.secret)))
	}
	if s.text != "" && text != "" {
		parts = append(parts, fmt.Sprintf(text, quote(s.text)))
	}
	for _, c := range s.calls {
		parts = append(parts, call(c))
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func wordChat(s speech) string {
	calls := s.parts("", "", func(c ToolCall) string {
		return fmt.Sprintf(`{"id":%q,"function":{"name":%q,"arguments":%q}}`, c.ID, c.Name, c.Arguments)
	})
	return `{"choices":[{"finish_reason":` + s.stop("length", "content_filter", "stop") +
		`,"message":{"content":` + quote(s.text) + `,"reasoning_content":` + quote(s.secret) + `,"tool_calls":` + calls + `}}]` +
		when(!s.silent, `,"usage":{"prompt_tokens":100,"completion_tokens":5,"prompt_tokens_details":{"cached_tokens":60,"cache_write_tokens":30}}`) + "}"
}

func wordResponse(s speech) string {
	output := s.parts(`{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":%s}`,
		`{"type":"message","role":"assistant","content":[{"type":"output_text","text":%s}]}`, func(c ToolCall) string {
			return fmt.Sprintf(`{"type":"function_call","id":"fc_1","call_id":%q,"name":%q,"arguments":%q}`, c.ID, c.Name, c.Arguments)
		})
	return `{"error":null,"incomplete_details":{"reason":` + s.stop("max_output_tokens", "content_filter", "") + `},"output":` + output +
		when(!s.silent, `,"usage":{"input_tokens":100,"output_tokens":5,"input_tokens_details":{"cached_tokens":60,"cache_write_tokens":30}}`) + "}"
}

const splitUsage = `,"usage":{"input_tokens":10,"cache_read_input_tokens":60,"cache_creation_input_tokens":30,"output_tokens":5}`

func wordMessage(s speech) string {
	content := s.parts(`{"type":"thinking","thinking":"a < b","signature":%s}`, `{"type":"text","text":%s}`, func(c ToolCall) string {
		return fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, c.ID, c.Name, c.Arguments)
	})
	return `{"stop_reason":` + s.stop("max_tokens", "refusal", "end_turn") + `,"content":` + content + when(!s.silent, splitUsage) + "}"
}

func anthropicError(status int, text string) response {
	return response{status: status, body: `{"type":"error","error":{"type":"invalid_request_error","message":` + quote(text) + `}}`}
}

func wordResult(s speech) string {
	for _, c := range s.calls {
		s.text += fmt.Sprintf(`<tool_call>{"name":%q,"arguments":%s}</tool_call>`, c.Name, c.Arguments)
	}
	return `{"type":"result","subtype":"success","is_error":false,"stop_reason":` + s.stop("max_tokens", "refusal", "end_turn") +
		`,"result":` + quote(s.text) + when(!s.silent, splitUsage) + "}"
}

func cliError(status int, text string) response {
	return response{status: 500, body: fmt.Sprintf(`{"type":"result","subtype":"success","is_error":true,"api_error_status":%d,"result":%s}`, status, quote(text))}
}

// holds says whether any string in a request has the text.
func holds(value gjson.Result, text string) bool {
	found := strings.Contains(value.Str, text)
	if value.Type == gjson.JSON {
		value.ForEach(func(_, inner gjson.Result) bool {
			found = holds(inner, text)
			return !found
		})
	}
	return found
}
