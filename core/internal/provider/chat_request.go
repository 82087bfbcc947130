package provider

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"
)

const (
	// blank stands for an empty message, which some servers refuse.
	blank = "(empty)"

	// standInSignature is what Gemini accepts for a call that it did not make.
	standInSignature = `{"google":{"thought_signature":"skip_thought_signature_validator"}}`
	cacheMark        = `{"type":"ephemeral"}`
)

func (c *chat) encode(model string, req Request, known quirks) ([]byte, wording, error) {
	// Ollama and others ignore a ban silently, so it goes only where it is known
	// to hold or there is no way round it.
	obeysBan := c.server.hostsOpenAI() || c.server.is("gemini") || c.server.is("deepseek") || isClaude(model)
	req, sent := c.server.plan(chatPath, model, req, known, obeysBan || known.has(callsNeedTools))
	if sent.tools && known.has(effortNone) {
		sent.effort = EffortNone
	}
	messages, err := c.encodeHistory(model, req, known)
	if err != nil {
		return nil, sent, err
	}
	settings := func() json.Marshaler { return c.settings(model, req, sent, known) }
	body, err := req.Encodings.body(req, sent, variant{origin: c.server.origin(chatPath, model), known: known}, settings, "messages", messages)
	return body, sent, err
}

// settings have no temperature and force no tool: some server refuses or ignores each.
func (c *chat) settings(model string, req Request, sent wording, known quirks) openai.ChatCompletionNewParams {
	out := openai.ChatCompletionNewParams{Model: model, ReasoningEffort: shared.ReasoningEffort(sent.effort)}
	if !known.has(noStream | noStreamUsage) {
		out.StreamOptions.IncludeUsage = openai.Bool(true)
	}
	// Several compatible servers ignore the newer name silently, which would
	// leave the call without a cap. Those that dislike the older one say so.
	if c.server.hostsOpenAI() != known.has(otherCapField) {
		out.MaxCompletionTokens = openai.Int(int64(req.MaxOutput))
	} else {
		out.MaxTokens = openai.Int(int64(req.MaxOutput))
	}

	for _, t := range req.Tools {
		out.Tools = append(out.Tools, openai.ChatCompletionFunctionTool(shared.FunctionDefinitionParam{
			Name: t.Name, Description: openai.String(t.Description), Parameters: shared.FunctionParameters(schemaFields(t.Schema)),
		}))
	}
	if sent.banned {
		out.ToolChoice.OfAuto = openai.String("none")
	}
	switch sent.format {
	case formatObject:
		out.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	case formatSchema:
		format := shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "answer", Schema: req.Schema}
		if strict(req.Schema) {
			format.Strict = openai.Bool(true)
		}
		out.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{JSONSchema: format}
	}
	if sent.format != "" && c.server.is("openrouter") {
		// Keeps it from hosts that would ignore a schema.
		out.SetExtraFields(extension{"provider": json.RawMessage(`{"require_parameters":true}`)})
	}
	return out
}

func (c *chat) encodeHistory(model string, req Request, known quirks) ([]byte, error) {
	history := req.Messages
	switch {
	case req.System == "":
	case known.has(noSystemRole) && len(history) > 0 && history[0].Role == User:
		history = slices.Concat([]Message{{Role: User, Text: req.System + "\n\n" + history[0].Text}}, history[1:])
	default:
		history = slices.Concat([]Message{{Role: system, Text: req.System}}, history)
	}
	var marked []int
	if isClaude(model) && !known.has(noCacheMarks) {
		marked = cachePoints(history, len(req.Tools) > 0)
	}
	origin := c.server.origin(chatPath, model)
	variantAt := func(i int) variant { return variant{origin, known, slices.Contains(marked, i)} }
	return req.Encodings.list(history, variantAt, func(m Message, v variant) []json.Marshaler {
		var out openai.ChatCompletionMessageParamUnion
		switch text := cmp.Or(m.Text, blank); {
		case m.Role == Assistant:
			out.OfAssistant = encodeReply(m, origin, known)
			// LiteLLM would put a notice in place of the empty text, which Claude reads as its own words.
			if m.Text == "" && len(m.Calls) > 0 && isClaude(model) && !c.server.local.Load() {
				out.OfAssistant.Content = openai.ChatCompletionAssistantMessageParamContentUnion{}
			}
		case v.marked:
			out = markedMessage(m, text)
		case m.Role == Tool:
			out = openai.ToolMessage(text, m.CallID)
		case m.Role == system:
			out = openai.SystemMessage(text)
		default:
			out = openai.UserMessage(text)
		}
		return []json.Marshaler{out}
	})
}

// cachePoints are where Claude is to cache behind a gateway, which it does only if told: at the
// system prompt, the end of the last request and the end of this one.
func cachePoints(history []Message, hasTools bool) (points []int) {
	for i, m := range slices.Backward(history) {
		// A lone question without tools has no next turn to earn the surcharge back.
		endsRequest := i+1 == len(history) && (hasTools || i > 1) || i+1 < len(history) && history[i+1].Role == Assistant
		if m.Role == system || m.Role != Assistant && endsRequest && len(points) < 2 {
			points = append(points, i)
		}
	}
	return points
}

func markedMessage(m Message, text string) openai.ChatCompletionMessageParamUnion {
	parts := []openai.ChatCompletionContentPartTextParam{{Text: text}}
	parts[0].SetExtraFields(extension{"cache_control": json.RawMessage(cacheMark)})
	switch m.Role {
	case Tool:
		return openai.ToolMessage(parts, m.CallID)
	case system:
		return openai.SystemMessage(parts)
	}
	return openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{{OfText: &parts[0]}})
}

func encodeReply(m Message, origin string, known quirks) *openai.ChatCompletionAssistantMessageParam {
	out := &openai.ChatCompletionAssistantMessageParam{}
	if len(m.Calls) == 0 {
		out.Content.OfString = openai.String(cmp.Or(m.Text, blank))
		return out
	}
	// Never null, which older builds of llama.cpp refuse.
	out.Content.OfString = openai.String(m.Text)
	var echo chatEcho
	if known.has(noEcho) || gjson.GetBytes(m.Opaque, "origin").Str != origin || json.Unmarshal(m.Opaque, &echo) != nil {
		echo = chatEcho{}
	}
	reasoning := extension{}.set("reasoning_details", echo.ReasoningDetails).set("thinking_blocks", echo.ThinkingBlocks)
	if echo.ReasoningContent != "" || known.has(needsReasoning) {
		reasoning["reasoning_content"] = cmp.Or(echo.ReasoningContent, " ")
	}
	out.SetExtraFields(reasoning)
	for i, call := range m.Calls {
		wire := &openai.ChatCompletionMessageFunctionToolCallParam{ID: call.ID}
		wire.Function.Name, wire.Function.Arguments = call.Name, echoArguments(call.Arguments)
		signature := echo.Extras[i]
		if i == 0 && signature == nil && known.has(needsSignature) {
			signature = json.RawMessage(standInSignature)
		}
		wire.SetExtraFields(extension{}.set("extra_content", signature))
		out.ToolCalls = append(out.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{OfFunction: wire})
	}
	return out
}
