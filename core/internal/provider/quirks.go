package provider

// quirks are what a model's refusals have shown of it. The set only grows, so
// stepping down always ends.
type quirks uint32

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
	noStream                          // refuses to stream, or never marks a stream's end
	noStreamUsage                     // refuses stream_options
	buffers                           // ignores the request to stream
	ignoresFormat                     // takes a schema as the reply's format, and does not keep to it
	noEffort                          // refuses a reasoning effort
	noEffortNone                      // cannot stop reasoning
	noEffortXHigh                     // goes no higher than high
	fixedThinking                     // takes a number of tokens to think in, and no effort
)

// has says whether q holds any of these.
func (q quirks) has(some quirks) bool { return q&some != 0 }

// lesserFormat is the quirk behind a refused format.
func lesserFormat(refused string) quirks {
	if refused == formatSchema {
		return noJSONSchema
	}
	return noJSONObject
}
