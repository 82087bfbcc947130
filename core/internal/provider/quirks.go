package provider

import "sync"

// quirks is what a model's refusals have taught. The set only grows, so
// stepping down always ends.
type quirks uint16

const (
	otherCapField  quirks = 1 << iota // wants the cap under the name that we did not expect
	effortNone                        // takes tools only with reasoning switched off
	noJSONSchema                      // refuses a schema as the reply's format
	noJSONObject                      // refuses json_object too
	noEcho                            // refuses its own reasoning back
	needsReasoning                    // wants reasoning_content on every turn with calls
	needsSignature                    // wants a thought signature on every turn with calls
	noTools                           // has no tool support
	callsNeedTools                    // refuses past calls when no tool is on offer
	noBan                             // refuses tool_choice none
	noSystemRole                      // its template has no system role
	noCacheMarks                      // refuses cache_control
	wantsResponses                    // is served by the Responses API
	noResponses                       // said so, but its server lacks that API
)

func (q quirks) has(one quirks) bool { return q&one != 0 }

// lessons holds the quirks of a server's models. It is safe for concurrent use.
type lessons struct {
	mu      sync.Mutex
	byModel map[string]quirks
}

func (l *lessons) about(model string) quirks {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.byModel[model]
}

// add reports whether the lesson is news to a request that was worded for known.
func (l *lessons) add(model string, known, lesson quirks) bool {
	if lesson&^known == 0 {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byModel == nil {
		l.byModel = map[string]quirks{}
	}
	l.byModel[model] |= lesson
	return true
}

// teaches says whether a failure of this kind may be about a request's wording.
// llama.cpp reports a template's refusal as 500, OpenRouter a lacking feature as 404.
func (k Kind) teaches() bool { return k == Rejected || k == Unavailable || k == NotFound }

func (c complaint) unsupported() bool {
	return c.says("unsupported", "not support", "unrecognized", "unknown", "not permitted", "not allowed")
}

func (c complaint) wantsResponses() bool { return c.says("v1/responses", "responses api") }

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
	return c.says("bound to a different conversation", "invalid_encrypted_content", "invalid `signature`")
}

// lesserFormat is the lesson of a refused format.
func lesserFormat(refused string) quirks {
	if refused == formatSchema {
		return noJSONSchema
	}
	return noJSONObject
}

// offer returns the tools to send, and whether calls to them are banned. Retired
// tools keep the cached prefix whole. A format would change it, so a request with
// a ban has its schema in the prompt alone.
func offer(req Request, canBan bool) (tools []ToolSpec, banned bool) {
	if len(req.Tools) == 0 && len(req.Retired) > 0 && canBan {
		return req.Retired, true
	}
	return req.Tools, false
}
