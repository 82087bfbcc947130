package provider

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	formatSchema = "json_schema"
	formatObject = "json_object"

	// blank stands for an empty message, which some servers refuse.
	blank = "(empty)"

	// standInSignature is what Gemini accepts for a call that it did not make.
	standInSignature = `{"google":{"thought_signature":"skip_thought_signature_validator"}}`
)

// A chatRequest has no temperature, forced tool or stream: some server refuses
// or ignores each of them.
type chatRequest struct {
	Model               string        `json:"model"`
	Messages            []chatMessage `json:"messages"`
	Tools               []chatTool    `json:"tools,omitempty"`
	ToolChoice          string        `json:"tool_choice,omitempty"`
	ResponseFormat      *chatFormat   `json:"response_format,omitempty"`
	MaxTokens           int           `json:"max_tokens,omitempty"`
	MaxCompletionTokens int           `json:"max_completion_tokens,omitempty"`
	ReasoningEffort     string        `json:"reasoning_effort,omitempty"`
	Provider            *chatRouting  `json:"provider,omitempty"`
}

type chatMessage struct {
	Role Role `json:"role"`
	// Content is never null, which older builds of llama.cpp refuse.
	Content          string          `json:"content"`
	ToolCalls        []chatCall      `json:"tool_calls,omitempty"`
	ToolCallID       string          `json:"tool_call_id,omitempty"`
	ReasoningContent string          `json:"reasoning_content,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
}

type chatCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content,omitempty"`
}

type chatTool struct {
	Type     string       `json:"type"`
	Function chatFunction `json:"function"`
}

type chatFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
}

type chatFormat struct {
	Type       string      `json:"type"`
	JSONSchema *chatSchema `json:"json_schema,omitempty"`
}

type chatSchema struct {
	Name   string          `json:"name"`
	Schema json.RawMessage `json:"schema"`
	Strict bool            `json:"strict,omitempty"`
}

// chatRouting keeps OpenRouter from hosts that would ignore a schema.
type chatRouting struct {
	RequireParameters bool `json:"require_parameters"`
}

func (c *chat) encode(model string, req Request, known quirks) *chatRequest {
	// Ollama and others ignore a ban silently, so it goes only where it is known
	// to hold or there is no way round it.
	obeysBan := c.server.hostsOpenAI() || c.server.is("gemini") || c.server.is("deepseek")
	tools, banned := offer(req, (obeysBan || known.has(callsNeedTools)) && !known.has(noBan))
	if known.has(noTools) || known.has(callsNeedTools) && len(tools) == 0 {
		req, tools, banned = toolsAsText(req), nil, false
	}
	out := &chatRequest{Model: model}
	if banned {
		out.ToolChoice = "none"
	} else {
		out.ResponseFormat = responseFormat(req.Schema, known)
	}

	// Several compatible servers ignore the newer name silently, which would
	// leave the call without a cap. Those that dislike the older one say so.
	if c.server.hostsOpenAI() != known.has(otherCapField) {
		out.MaxCompletionTokens = req.MaxOutput
	} else {
		out.MaxTokens = req.MaxOutput
	}
	for _, t := range tools {
		out.Tools = append(out.Tools, chatTool{"function", chatFunction{t.Name, t.Description, t.Schema}})
	}
	if len(tools) > 0 && known.has(effortNone) {
		out.ReasoningEffort = "none"
	}
	if out.ResponseFormat != nil && c.server.is("openrouter") {
		out.Provider = &chatRouting{RequireParameters: true}
	}

	system, history := withSchema(req.System, req.Schema), req.Messages
	out.Messages = make([]chatMessage, 0, len(history)+1)
	switch {
	case system == "":
	case known.has(noSystemRole) && len(history) > 0 && history[0].Role == User:
		out.Messages = append(out.Messages, chatMessage{Role: User, Content: system + "\n\n" + history[0].Text})
		history = history[1:]
	default:
		out.Messages = append(out.Messages, chatMessage{Role: "system", Content: system})
	}
	origin := c.server.origin(chatPath, model)
	for _, m := range history {
		out.Messages = append(out.Messages, encodeMessage(m, origin, known))
	}
	return out
}

func encodeMessage(m Message, origin string, known quirks) chatMessage {
	out := chatMessage{Role: m.Role, Content: m.Text, ToolCallID: m.CallID}
	if len(m.Calls) == 0 {
		out.Content = cmp.Or(m.Text, blank)
		return out
	}
	var echo chatEcho
	if known.has(noEcho) || gjson.GetBytes(m.Opaque, "origin").Str != origin || json.Unmarshal(m.Opaque, &echo) != nil {
		echo = chatEcho{}
	}
	out.ReasoningContent, out.ReasoningDetails = echo.ReasoningContent, echo.ReasoningDetails
	if known.has(needsReasoning) {
		out.ReasoningContent = cmp.Or(out.ReasoningContent, " ")
	}
	for i, call := range m.Calls {
		wire := chatCall{ID: call.ID, Type: "function", ExtraContent: echo.Extras[i]}
		wire.Function.Name, wire.Function.Arguments = call.Name, echoArguments(call.Arguments)
		if i == 0 && wire.ExtraContent == nil && known.has(needsSignature) {
			wire.ExtraContent = json.RawMessage(standInSignature)
		}
		out.ToolCalls = append(out.ToolCalls, wire)
	}
	return out
}

// echoArguments returns a JSON object, which is all that some servers take
// back, and still lets the model see what it wrote.
func echoArguments(arguments string) string {
	arguments = cmp.Or(strings.TrimSpace(arguments), "{}")
	if arguments[0] == '{' && json.Valid([]byte(arguments)) {
		return arguments
	}
	return `{"malformed_arguments":` + quote(arguments) + "}"
}

func quote(s string) string { return string(gjson.AppendJSONString(nil, s)) }

// withSchema states the schema in the prompt unless it is there already. Many
// servers ignore response_format, and json_object demands the word "JSON".
func withSchema(system string, schema json.RawMessage) string {
	switch {
	case schema == nil:
		return system
	case !strings.Contains(system, string(schema)):
		return strings.TrimSpace(system + "\n\nReply with JSON only, matching this schema:\n" + string(schema))
	case !strings.Contains(strings.ToLower(system), "json"):
		return system + "\n\nReply with JSON only."
	}
	return system
}

func responseFormat(schema json.RawMessage, known quirks) *chatFormat {
	root := gjson.ParseBytes(schema)
	switch {
	case root.Get("type").Str != "object" || known.has(noJSONObject): // both formats need an object
		return nil
	case known.has(noJSONSchema):
		return &chatFormat{Type: formatObject}
	}
	return &chatFormat{formatSchema, &chatSchema{Name: "answer", Schema: schema, Strict: fitsStrictMode(root)}}
}

// fitsStrictMode reports whether OpenAI takes the schema with strict set: every
// object is closed and requires all its properties, and no keyword is unusual.
func fitsStrictMode(schema gjson.Result) bool {
	keywords := schema.Map()
	for keyword := range keywords {
		switch keyword {
		case "type", "description", "enum", "items", "properties", "required", "additionalProperties":
		default:
			return false
		}
	}
	switch keywords["type"].Str {
	case "string", "number", "integer", "boolean":
		return true
	case "array":
		return fitsStrictMode(keywords["items"])
	case "object":
		properties := keywords["properties"].Map()
		for _, property := range properties {
			if !fitsStrictMode(property) {
				return false
			}
		}
		return keywords["additionalProperties"].Type == gjson.False && len(keywords["required"].Array()) == len(properties)
	}
	return false
}
