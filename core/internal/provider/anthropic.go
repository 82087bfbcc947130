package provider

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
)

const (
	messagesPath    = "v1/messages"
	messagesVersion = "2026-10-21"
	// messagesOverhead is for the text that Anthropic adds to explain tools and formats.
	messagesOverhead = 700
)

// A messagesRequest has no sampling settings, prefill or forced tool: the newer
// models refuse each of them.
type messagesRequest struct {
	Model      string         `json:"model"`
	MaxTokens  int            `json:"max_tokens"`
	Stream     bool           `json:"stream"`
	Tools      []messagesTool `json:"tools,omitempty"`
	ToolChoice tagged         `json:"tool_choice,omitzero"`
	System     []block        `json:"system,omitempty"`
	Messages   []turn         `json:"messages"`
	Thinking   struct {
		Type   string `json:"type"`
		Budget int    `json:"budget_tokens,omitempty"`
	} `json:"thinking,omitzero"`
	OutputConfig struct {
		Effort Effort `json:"effort,omitempty"`
		Format struct {
			Type   string          `json:"type"`
			Schema json.RawMessage `json:"schema"`
		} `json:"format,omitzero"`
	} `json:"output_config,omitzero"`
}

type tagged struct {
	Type string `json:"type"`
}

type messagesTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	InputSchema json.RawMessage `json:"input_schema"`
	Cache       tagged          `json:"cache_control,omitzero"`
}

type turn struct {
	Role Role `json:"role"`
	// Content holds blocks as *block, and echoed ones as they came.
	Content []any `json:"content"`
}

type block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
	Source    imageSource     `json:"source,omitzero"`
	Content   []block         `json:"content,omitempty"`
	Cache     tagged          `json:"cache_control,omitzero"`
}

// postMessages sends to Anthropic's Messages API.
func (o *outgoing) postMessages(x *exchange) error {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(o.messagesRequest()); err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(x.ctx, http.MethodPost, x.server.BaseURL+"/"+messagesPath, &body)
	if err != nil {
		return err
	}
	req.Header = http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json"}, "User-Agent": {"aiflow"}, "Anthropic-Version": {messagesVersion},
	}
	if key := x.server.APIKey; key != "" {
		req.Header.Set("Authorization", "Bearer "+key)
		// Not every compatible server reads a bearer token.
		if !x.server.under("api.anthropic.com") {
			req.Header.Set("X-Api-Key", key)
		}
	}
	_, err = x.Do(req) //nolint:bodyclose // the exchange closes it
	return err
}

func (o *outgoing) messagesRequest() *messagesRequest {
	out := &messagesRequest{Model: o.model.id, MaxTokens: o.MaxOutput, Stream: !o.known.has(noStream)}
	out.think(o.Effort, o.known)
	for _, t := range o.Tools {
		out.Tools = append(out.Tools, messagesTool{Name: t.Name, Description: t.Description, InputSchema: t.Schema})
	}
	if o.banned {
		out.ToolChoice.Type = "none"
	}
	if o.format != "" {
		out.OutputConfig.Format.Type, out.OutputConfig.Format.Schema = o.format, o.Schema
	}
	if o.System != "" {
		out.System = []block{textBlock(o.System)}
	}
	for _, m := range o.Messages {
		// All the results of one reply's calls belong in one turn.
		if last := len(out.Messages) - 1; last < 0 || out.Messages[last].Role != turnRole(m) {
			out.Messages = append(out.Messages, turn{Role: turnRole(m)})
		}
		current := &out.Messages[len(out.Messages)-1]
		current.Content = append(current.Content, blocks(m, o.origin)...)
	}
	if !o.known.has(noCacheMarks) {
		out.markForCache()
	}
	return out
}

func (r *messagesRequest) think(effort Effort, known quirks) {
	const leastBudget = 1024
	switch {
	case effort == "":
	case effort == EffortNone:
		r.Thinking.Type = "disabled"
	case !known.has(fixedThinking):
		r.Thinking.Type, r.OutputConfig.Effort = "adaptive", effort
	case r.MaxTokens >= 2*leastBudget:
		// A change of budget costs the cache, so it follows the cap only if it must.
		r.Thinking.Type, r.Thinking.Budget = "enabled", min(max(effort.output()/4, leastBudget), r.MaxTokens/2)
	}
}

// markForCache spends the four marks that a request may have. The one where the
// last request ended finds its entry even when more blocks have come since than
// the 20 that the server looks back.
func (r *messagesRequest) markForCache() {
	mark := tagged{"ephemeral"}
	if len(r.Tools) > 0 {
		r.Tools[len(r.Tools)-1].Cache = mark
	}
	if len(r.System) > 0 {
		r.System[0].Cache = mark
	}
	// A lone question without tools has no next turn to earn the surcharge back.
	if len(r.Tools) == 0 && len(r.Messages) == 1 {
		return
	}
	for _, t := range r.Messages[max(0, len(r.Messages)-3):] {
		if last, ours := t.Content[len(t.Content)-1].(*block); ours && t.Role == User {
			last.Cache = mark
		}
	}
}

func textBlock(text string) block {
	if strings.TrimSpace(text) == "" {
		text = blank
	}
	return block{Type: "text", Text: text}
}

func blocks(m Message, origin string) []any {
	text := textBlock(m.Text)
	if m.Role == Tool {
		return []any{&block{Type: "tool_result", ToolUseID: portableID(m.CallID), Content: []block{text}}}
	}
	var content []any
	for _, part := range replay(m, origin, "tool_use", "id") {
		content = append(content, part)
	}
	if content != nil {
		return content
	}
	for _, image := range imageBlocks(m) {
		content = append(content, &image)
	}
	if m.Text != "" || len(m.Calls) == 0 {
		content = append(content, &text)
	}
	for _, call := range m.Calls {
		content = append(content, &block{
			Type: "tool_use", ID: portableID(call.ID), Name: call.Name, Input: json.RawMessage(echoArguments(call.Arguments)),
		})
	}
	return content
}
