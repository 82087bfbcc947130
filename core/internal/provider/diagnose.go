package provider

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"
)

// A wording says what a request held, whichever API it went to.
type wording struct {
	// api is the path that it was sent to.
	api string
	// tools and calls say that it offered tools, and had past calls.
	tools, calls bool
	banned       bool
	// unbanned are retired tools that it sent with no ban, apart from the one that takes the answer.
	unbanned []ToolSpec
	// format is its response format, and unstated the schema if that alone held it.
	format   string
	unstated json.RawMessage
	effort   Effort
	// unmarkedEnd says that its stream was closed in good order, but without the model's own end.
	unmarkedEnd bool
}

// review learns from how a request ended, and completes its outcome.
func (l *lessons) review(model string, known quirks, sent wording, x *exchange, reply Reply, failure *Error) (Reply, *Error) {
	if failure != nil {
		failure.adapted = failure.adapted || l.add(model, known, diagnose(failure, sent, known))
		return x.conclude(reply, failure, known.has(buffers|noStream)), failure
	}
	if x.events == nil {
		l.add(model, known, buffers)
	}
	if sent.unstated != nil && !reply.Truncated && !hasRequiredKeys(reply.Message.Text, sent.unstated) {
		l.add(model, known, ignoresFormat)
	}
	if slices.ContainsFunc(reply.Message.Calls, func(call ToolCall) bool { return offered([]ToolCall{call}, sent.unbanned) }) {
		failure = &Error{Kind: Garbled, Cause: "it called a tool after its last turn with tools", needsBan: true}
	}
	return x.conclude(reply, nil, false), failure
}

func hasRequiredKeys(text string, schema json.RawMessage) bool {
	answer := gjson.Parse(text).Map()
	return gjson.Valid(text) && !slices.ContainsFunc(gjson.GetBytes(schema, "required").Array(), func(key gjson.Result) bool {
		return !answer[key.Str].Exists()
	})
}

// diagnose names the quirk that explains why a request failed, or returns zero.
func diagnose(failure *Error, sent wording, known quirks) quirks {
	said := failure.said
	if sent.unmarkedEnd && said.message == "" {
		return noStream
	}
	if !failure.Kind.teaches() || said.refusesEcho() {
		return 0
	}
	if quirk := diagnoseAPI(said, sent, known); quirk != 0 {
		return quirk
	}
	refused := failure.Kind == Rejected || said.unsupported()
	switch {
	case refused && said.says("stream_options", "include_usage") && !known.has(noStreamUsage):
		return noStreamUsage
	case failure.Status >= 400 && refused && said.mentionsStreaming():
		return noStream
	case said.says("cache_control"):
		return noCacheMarks
	case sent.banned && said.says("tool_choice", "tool choice"):
		return noBan
	case sent.effort != "" && refused && said.says("effort", "reasoning", "think"):
		return lesserEffort(sent.effort)
	case (sent.tools || sent.calls) && said.refusesTools():
		return noTools
	case sent.format != "" && said.refusesFormat():
		return lesserFormat(sent.format)
	}
	return 0
}

// diagnoseAPI knows the refusals that only one API has.
func diagnoseAPI(said complaint, sent wording, known quirks) quirks {
	unsupported := said.unsupported()
	switch sent.api {
	case responsesPath:
		if said.says("encrypted content", "encrypted_content") || unsupported && said.says("include") {
			return noEcho
		}
	case messagesPath:
		if sent.effort != "" && sent.effort != EffortNone && !known.has(fixedThinking) && said.says("adaptive", "effort parameter") {
			return fixedThinking
		}
	case chatPath:
		toolsBarEffort := sent.tools && said.says("tools with reasoning_effort")
		switch {
		case unsupported && said.says("max_tokens", "max_completion_tokens"):
			return otherCapField
		case toolsBarEffort && !known.has(effortNone):
			return effortNone
		case toolsBarEffort, sent.tools && known.has(effortNone) && unsupported && said.says("'none'"):
			return noTools
		case sent.calls && said.says("reasoning_content") && said.says("passed back", "missing"):
			return needsReasoning
		case sent.calls && said.says("thought_signature", "thought signature"):
			return needsSignature
		case unsupported && said.says("reasoning_content", "reasoning_details", "extra_content", "thinking_blocks"):
			return noEcho
		case sent.calls && !sent.tools && said.says("without `tools", "toolconfig", "must define `tools"):
			return callsNeedTools
		case said.says("system role not supported", "developer instruction is not enabled", "does not support 'system'"):
			return noSystemRole
		}
	}
	return 0
}

// teaches says whether a failure of this kind may be about a request's wording.
// llama.cpp reports a template's refusal as 500, OpenRouter a lacking feature as 404.
func (k Kind) teaches() bool { return k == Rejected || k == Unavailable || k == NotFound }

func (c complaint) unsupported() bool {
	return c.says("unsupported", "not support", "unrecognized", "unknown", "not permitted", "not allowed")
}

func (c complaint) wantsResponses() bool { return c.says("v1/responses", "responses api") }

// mentionsStreaming does not count "upstream".
func (c complaint) mentionsStreaming() bool {
	return complaint{message: " " + c.message, labels: c.labels}.says(" stream", "'stream'", `"stream"`, "`stream`")
}

func (c complaint) refusesTools() bool {
	return c.says("does not support tools", "enable-auto-tool-choice", "support tool use", "--jinja") ||
		c.unsupported() && c.says("'tools'", `"tools"`, "`tools`", ": tools", "tool calling", "function calling", "tools are", "tools is")
}

func (c complaint) refusesFormat() bool {
	return c.says("response_format", "response format", "text.format", "output_config", "output format", "schema",
		"json_object", "json mode", "structured output", "grammar", "handle the requested parameters")
}

// refusesEcho tells reasoning that this conversation can no longer use, since
// its earlier turns or the account have changed.
func (c complaint) refusesEcho() bool {
	return c.says("bound to a different conversation", "invalid_encrypted_content", "invalid `signature`", "without its required following item")
}
