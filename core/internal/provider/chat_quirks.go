package provider

import "slices"

// quirks is what a model's refusals have taught. The set only grows, so
// stepping down always ends.
type quirks uint16

const (
	otherCapField  quirks = 1 << iota // wants the cap under the name that we did not expect
	effortNone                        // takes tools only with reasoning switched off
	noJSONSchema                      // refuses response_format json_schema
	noJSONObject                      // refuses json_object too
	noEcho                            // refuses its own reasoning back
	needsReasoning                    // wants reasoning_content on every turn with calls
	needsSignature                    // wants a thought signature on every turn with calls
	noTools                           // has no tool support
	callsNeedTools                    // refuses past calls when no tool is on offer
	noSystemRole                      // its template has no system role
)

func (q quirks) has(one quirks) bool { return q&one != 0 }

// diagnose names the quirk that explains why sent was refused, or returns zero.
func diagnose(said complaint, kind Kind, sent *chatRequest, known quirks) quirks {
	// llama.cpp reports a template's refusal as 500, OpenRouter a lacking feature as 404.
	if kind != Rejected && kind != Unavailable && kind != NotFound {
		return 0
	}
	unsupported := said.says("unsupported", "not support", "unrecognized", "unknown", "not permitted", "not allowed")
	hasTools := len(sent.Tools) > 0
	hasCalls := slices.ContainsFunc(sent.Messages, func(m chatMessage) bool { return len(m.ToolCalls) > 0 })

	switch {
	case unsupported && said.says("max_tokens", "max_completion_tokens"):
		return otherCapField
	case hasTools && said.says("reasoning_effort") && !known.has(effortNone):
		return effortNone
	case hasTools && said.says("reasoning_effort"), hasTools && known.has(effortNone) && unsupported && said.says("'none'"):
		return noTools
	case hasCalls && said.says("reasoning_content") && said.says("passed back", "missing"):
		return needsReasoning
	case hasCalls && said.says("thought_signature", "thought signature"):
		return needsSignature
	case unsupported && said.says("reasoning_content", "reasoning_details", "extra_content"):
		return noEcho
	case hasCalls && !hasTools && said.says("without `tools", "toolconfig", "must define `tools"):
		return callsNeedTools
	case (hasTools || hasCalls) && said.says("does not support tools", "enable-auto-tool-choice", "support tool use", "--jinja"),
		hasTools && unsupported && said.says("'tools'", `"tools"`, "`tools`", ": tools", "tool calling", "function calling", "tools are", "tools is"):
		return noTools
	case sent.ResponseFormat != nil && said.says("response_format", "response format", "schema", "json_object",
		"json mode", "structured output", "grammar", "handle the requested parameters"):
		if sent.ResponseFormat.Type == formatSchema {
			return noJSONSchema
		}
		return noJSONObject
	case said.says("system role not supported", "developer instruction is not enabled"):
		return noSystemRole
	}
	return 0
}
