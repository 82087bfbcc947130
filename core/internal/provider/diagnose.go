package provider

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"
)

// learn notes the quirks that a request has shown, and completes its outcome.
func (o *outgoing) learn(x *exchange, reply Reply, failure *Error) (Reply, *Error) {
	if failure != nil {
		failure.adapted = o.model.addQuirk(o.api, o.known, o.diagnose(failure, x.ended))
		return x.conclude(reply, failure, o.known.has(buffers|noStream)), failure
	}
	if x.events == nil {
		o.model.addQuirk(o.api, o.known, buffers)
	}
	if o.unstated != nil && !reply.Truncated && !hasRequiredKeys(reply.Message.Text, o.unstated) {
		o.model.addQuirk(o.api, o.known, ignoresFormat)
	}
	if slices.ContainsFunc(reply.Message.Calls, func(call ToolCall) bool { return offered([]ToolCall{call}, o.unbanned) }) {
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

// diagnose names the quirk that explains why the request failed, or returns zero.
// closed says that its stream had the closing line.
func (o *outgoing) diagnose(failure *Error, closed bool) quirks {
	said := failure.said
	switch chat := o.api == chatPath; {
	case chat && o.model.server.API == "" && !o.known.has(noResponses) && said.wantsResponses():
		return wantsResponses // unless the owner has chosen the API
	case chat && closed && failure.Kind == Unavailable && said.message == "":
		return noStream // the model's own end was not in it
	// llama.cpp reports a template's refusal as 500, OpenRouter a lacking feature as 404.
	case !slices.Contains([]Kind{Rejected, Unavailable, NotFound}, failure.Kind), said.refusesEcho():
		return 0
	}
	if quirk := o.diagnoseAPI(said); quirk != 0 {
		return quirk
	}
	refused := failure.Kind == Rejected || said.unsupported()
	switch {
	case refused && said.says("stream_options", "include_usage") && !o.known.has(noStreamUsage):
		return noStreamUsage
	case failure.Status >= 400 && refused && said.mentionsStreaming():
		return noStream
	case said.says("cache_control"):
		return noCacheMarks
	case o.banned && said.says("tool_choice", "tool choice"):
		return noBan
	case o.Effort != "" && refused && said.says("effort", "reasoning", "think"):
		return lesserEffort(o.Effort)
	case (len(o.Tools) > 0 || o.calls) && said.refusesTools():
		return noTools
	case o.format != "" && said.refusesFormat():
		return lesserFormat(o.format)
	}
	return 0
}

// diagnoseAPI knows the refusals that only one API has.
func (o *outgoing) diagnoseAPI(said apiError) quirks {
	unsupported, tools := said.unsupported(), len(o.Tools) > 0
	switch o.api {
	case responsesPath:
		if said.says("encrypted content", "encrypted_content") || unsupported && said.says("include") {
			return noEcho
		}
	case messagesPath:
		if o.Effort != "" && o.Effort != EffortNone && !o.known.has(fixedThinking) && said.says("adaptive", "effort parameter") {
			return fixedThinking
		}
	case chatPath:
		toolsBarEffort := tools && said.says("tools with reasoning_effort")
		switch {
		case unsupported && said.says("max_tokens", "max_completion_tokens"):
			return otherCapField
		case toolsBarEffort && !o.known.has(effortNone):
			return effortNone
		case toolsBarEffort, tools && o.known.has(effortNone) && unsupported && said.says("'none'"):
			return noTools
		case o.calls && said.says("reasoning_content") && said.says("passed back", "missing"):
			return needsReasoning
		case o.calls && said.says("thought_signature", "thought signature"):
			return needsSignature
		case unsupported && said.says("reasoning_content", "reasoning_details", "extra_content", "thinking_blocks"):
			return noEcho
		case o.calls && !tools && said.says("without `tools", "toolconfig", "must define `tools"):
			return callsNeedTools
		case said.says("system role not supported", "developer instruction is not enabled", "does not support 'system'"):
			return noSystemRole
		}
	}
	return 0
}

func (e apiError) unsupported() bool {
	return e.says("unsupported", "not support", "unrecognized", "unknown", "not permitted", "not allowed")
}

func (e apiError) wantsResponses() bool { return e.says("v1/responses", "responses api") }

// mentionsStreaming does not count "upstream".
func (e apiError) mentionsStreaming() bool {
	return apiError{message: " " + e.message, labels: e.labels}.says(" stream", "'stream'", `"stream"`, "`stream`")
}

func (e apiError) refusesTools() bool {
	return e.says("does not support tools", "enable-auto-tool-choice", "support tool use", "--jinja") ||
		e.unsupported() && e.says("'tools'", `"tools"`, "`tools`", ": tools", "tool calling", "function calling", "tools are", "tools is")
}

func (e apiError) refusesFormat() bool {
	return e.says("response_format", "response format", "text.format", "output_config", "output format", "schema",
		"json_object", "json mode", "structured output", "grammar", "handle the requested parameters")
}

// refusesEcho tells reasoning that this conversation can no longer use, since
// its earlier turns or the account have changed.
func (e apiError) refusesEcho() bool {
	return e.says("bound to a different conversation", "invalid_encrypted_content", "invalid `signature`", "without its required following item")
}
