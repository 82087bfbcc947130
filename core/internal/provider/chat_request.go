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
	chatPath = "chat/completions"

	// blank stands for an empty message, which some servers refuse.
	blank = "(empty)"

	// standInSignature is what Gemini accepts for a call that it did not make.
	standInSignature = `{"google":{"thought_signature":"skip_thought_signature_validator"}}`
	cacheMark        = `{"type":"ephemeral"}`
)

// postChat sends to the chat completions API.
func (o *outgoing) postChat(x *exchange) error {
	history := o.Messages
	switch {
	case o.System == "":
	case o.known.has(noSystemRole) && len(history) > 0 && history[0].Role == User:
		history = slices.Concat([]Message{{Role: User, Text: o.System + "\n\n" + history[0].Text, Images: history[0].Images}}, history[1:])
	default:
		history = slices.Concat([]Message{{Role: system, Text: o.System}}, history)
	}
	var marked []int
	if isClaude(o.model.id) && !o.known.has(noCacheMarks) {
		marked = cachePoints(history, len(o.Tools) > 0)
	}
	body, err := o.encode(o.chatSettings, "messages", history, marked, o.chatItems)
	if service := openai.NewChatCompletionService(); err == nil {
		_, err = service.New(x.ctx, openai.ChatCompletionNewParams{}, x.options(body)...)
	}
	return err
}

// chatSettings force no tool, and have a temperature only for Ollama: some server refuses or ignores each.
func (o *outgoing) chatSettings() json.Marshaler {
	out := openai.ChatCompletionNewParams{Model: o.model.id, ReasoningEffort: shared.ReasoningEffort(o.Effort)}
	if !o.known.has(noStream | noStreamUsage) {
		out.StreamOptions.IncludeUsage = openai.Bool(true)
	}
	if s := o.model.sampling(); s.set {
		out.Temperature, out.TopP = openai.Float(s.temperature), openai.Float(s.topP)
	}
	// Several compatible servers ignore the newer name silently, which would
	// leave the call without a cap. Those that dislike the older one say so.
	if o.model.server.hostsOpenAI() != o.known.has(otherCapField) {
		out.MaxCompletionTokens = openai.Int(int64(o.MaxOutput))
	} else {
		out.MaxTokens = openai.Int(int64(o.MaxOutput))
	}

	for _, t := range o.Tools {
		out.Tools = append(out.Tools, openai.ChatCompletionFunctionTool(shared.FunctionDefinitionParam{
			Name: t.Name, Description: openai.String(t.Description), Parameters: shared.FunctionParameters(schemaFields(t.Schema)),
		}))
	}
	if o.banned {
		out.ToolChoice.OfAuto = openai.String("none")
	}
	switch o.format {
	case formatObject:
		out.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	case formatSchema:
		format := shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "answer", Schema: o.Schema}
		if strict(o.Schema) {
			format.Strict = openai.Bool(true)
		}
		out.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{JSONSchema: format}
	}
	if o.format != "" && o.model.server.is("openrouter") {
		// Keeps it from hosts that would ignore a schema.
		out.SetExtraFields(extension{"provider": json.RawMessage(`{"require_parameters":true}`)})
	}
	return out
}

func (o *outgoing) chatItems(m Message, marked bool) []json.Marshaler {
	var out openai.ChatCompletionMessageParamUnion
	switch text := cmp.Or(m.Text, blank); {
	case m.Role == Assistant:
		out.OfAssistant = o.chatAssistant(m)
		// LiteLLM would put a notice in place of the empty text, which Claude reads as its own words.
		if m.Text == "" && len(m.Calls) > 0 && isClaude(o.model.id) && !o.model.server.local.Load() {
			out.OfAssistant.Content = openai.ChatCompletionAssistantMessageParamContentUnion{}
		}
	case len(m.Images) > 0:
		var parts []openai.ChatCompletionContentPartUnionParam
		for _, image := range m.Images {
			parts = append(parts, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: image.dataURL()}))
		}
		out = openai.UserMessage(append(parts, openai.TextContentPart(text)))
	case marked:
		out = markedMessage(m, text)
	case m.Role == Tool:
		out = openai.ToolMessage(text, m.CallID)
	case m.Role == system:
		out = openai.SystemMessage(text)
	default:
		out = openai.UserMessage(text)
	}
	return []json.Marshaler{out}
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

func (o *outgoing) chatAssistant(m Message) *openai.ChatCompletionAssistantMessageParam {
	out := &openai.ChatCompletionAssistantMessageParam{}
	if len(m.Calls) == 0 {
		out.Content.OfString = openai.String(cmp.Or(m.Text, blank))
		return out
	}
	// Never null, which older builds of llama.cpp refuse.
	out.Content.OfString = openai.String(m.Text)
	var echo chatEcho
	if o.known.has(noEcho) || gjson.GetBytes(m.Opaque, "origin").Str != o.origin || json.Unmarshal(m.Opaque, &echo) != nil {
		echo = chatEcho{}
	}
	reasoning := extension{}.set("reasoning_details", echo.ReasoningDetails).set("thinking_blocks", echo.ThinkingBlocks)
	if echo.ReasoningContent != "" || o.known.has(needsReasoning) {
		reasoning["reasoning_content"] = cmp.Or(echo.ReasoningContent, " ")
	}
	out.SetExtraFields(reasoning)
	for i, call := range m.Calls {
		wire := &openai.ChatCompletionMessageFunctionToolCallParam{ID: call.ID}
		wire.Function.Name, wire.Function.Arguments = call.Name, echoArguments(call.Arguments)
		signature := echo.Extras[i]
		if i == 0 && signature == nil && o.known.has(needsSignature) {
			signature = json.RawMessage(standInSignature)
		}
		wire.SetExtraFields(extension{}.set("extra_content", signature))
		out.ToolCalls = append(out.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{OfFunction: wire})
	}
	return out
}
