package tracing

import (
	"aiflow/core/internal/config"
	"aiflow/core/internal/provider"
)

// addContent names the span's input and output as the conventions do for its operation.
func (s *Span) addContent(a *attributes) {
	switch s.operation {
	case chat:
		a.text("gen_ai.input.messages", s.input)
		a.text("gen_ai.output.messages", s.output)
	case executeTool:
		a.text("gen_ai.tool.call.arguments", s.input)
		a.text("gen_ai.tool.call.result", s.output)
	default:
		if s.input != "" {
			a.text("gen_ai.input.messages", toJSON([]message{textMessage(provider.User, s.input)}))
		}
		if s.output != "" {
			answer := textMessage(provider.Assistant, s.output)
			answer.FinishReason = "stop"
			a.text("gen_ai.output.messages", toJSON([]message{answer}))
		}
	}
}

// addVendor adds what only that vendor reads. Each takes a model's messages from
// the standard attributes.
func (s *Span) addVendor(a *attributes, vendor config.Vendor) {
	switch vendor {
	case config.Langfuse:
		s.addLangfuse(a)
	case config.LangSmith:
		s.addLangSmith(a)
	}
}

func (s *Span) addLangfuse(a *attributes) {
	const observation = "langfuse.observation."
	a.text("langfuse.trace.name", s.trace.flow)
	a.text("langfuse.trace.metadata.aiflow_run", s.trace.runID)
	a.text(observation+"type", map[operation]string{
		invokeWorkflow: "chain", invokeAgent: "agent", executeTool: "tool", chat: "generation", embeddings: "embedding",
	}[s.operation])
	if s.errorType != "" {
		a.text(observation+"level", "ERROR")
	}
	if !s.operation.asksModel() {
		a.text(observation+"input", s.input)
		a.text(observation+"output", s.output)
	}
	if u := s.used; u != nil {
		// Langfuse adds these up, so each token is in one of them.
		a.text(observation+"usage_details", toJSON(map[string]int{
			"input": max(0, u.Input-u.Cached-u.CacheWritten), "output": u.Output,
			"input_cached_tokens": u.Cached, "input_cache_creation": u.CacheWritten,
		}))
	}
	if s.cost != nil {
		a.text(observation+"cost_details", toJSON(map[string]float64{"total": *s.cost}))
	}
}

type langSmithUsage struct {
	Input   int            `json:"input_tokens"`
	Output  int            `json:"output_tokens"`
	Total   int            `json:"total_tokens"`
	Details map[string]int `json:"input_token_details"`
	Cost    *float64       `json:"total_cost,omitempty"`
}

func (s *Span) addLangSmith(a *attributes) {
	a.text("langsmith.metadata.aiflow_run", s.trace.runID)
	a.text("langsmith.span.kind", map[operation]string{
		invokeWorkflow: "chain", invokeAgent: "chain", executeTool: "tool", chat: "llm", embeddings: "embedding",
	}[s.operation])
	if s.parentID == [8]byte{} {
		a.text("langsmith.trace.name", s.trace.flow) // it renames whichever span has it
	}
	if !s.operation.asksModel() && s.input != "" {
		a.text("gen_ai.prompt", toJSON(map[string]string{"input": s.input}))
	}
	if !s.operation.asksModel() && s.output != "" {
		a.text("gen_ai.completion", toJSON(map[string]string{"output": s.output}))
	}
	if u := s.used; u != nil {
		a.text("langsmith.usage_metadata", toJSON(langSmithUsage{
			Input: u.Input, Output: u.Output, Total: u.Input + u.Output, Cost: s.cost,
			Details: map[string]int{"cache_read": u.Cached, "cache_creation": u.CacheWritten},
		}))
	}
}
