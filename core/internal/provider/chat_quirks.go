package provider

import "slices"

// diagnoseChat names the quirk that explains why sent was refused, or returns zero.
func diagnoseChat(said complaint, kind Kind, sent *chatRequest, known quirks) quirks {
	if !kind.teaches() {
		return 0
	}
	unsupported := said.unsupported()
	hasTools := len(sent.Tools) > 0
	hasCalls := slices.ContainsFunc(sent.Messages, func(m chatMessage) bool { return len(m.ToolCalls) > 0 })

	switch {
	case unsupported && said.says("max_tokens", "max_completion_tokens"):
		return otherCapField
	case sent.ToolChoice != "" && said.says("tool_choice", "tool choice"):
		return noBan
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
	case (hasTools || hasCalls) && said.refusesTools():
		return noTools
	case sent.ResponseFormat != nil && said.refusesFormat():
		return lesserFormat(sent.ResponseFormat.Type)
	case said.says("system role not supported", "developer instruction is not enabled"):
		return noSystemRole
	}
	return 0
}
