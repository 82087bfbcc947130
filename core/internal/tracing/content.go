package tracing

import (
	"encoding/json"
	"slices"

	"aiflow/core/internal/provider"
	"aiflow/core/text/snip"
)

const (
	// maxText bounds each text, and maxMessages a list of messages.
	maxText     = 8 << 10
	maxMessages = 64 << 10
	cutNotice   = "[cut off here]"
)

// bounded masks first, since half of a secret would no longer be found.
func (t *trace) bounded(text string) string {
	return snip.Within(t.config.Mask(text), maxText, cutNotice)
}

// content returns "" unless the owner chose to have text in spans. So do value,
// prompt and reply.
func (t *trace) content(text string) string {
	if !t.config.Traces.Content {
		return ""
	}
	return t.bounded(text)
}

func (t *trace) value(v any) string {
	if text, plain := v.(string); plain || v == nil || !t.config.Traces.Content {
		return t.content(text)
	}
	return t.bounded(toJSON(v))
}

// A message and its parts have the shape that the GenAI conventions give them.
type message struct {
	Role         string `json:"role"`
	Parts        []part `json:"parts"`
	FinishReason string `json:"finish_reason,omitempty"`
}

type part struct {
	Type      string          `json:"type"`
	Content   string          `json:"content,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Response  string          `json:"response,omitempty"`
}

func textMessage(role provider.Role, text string) message {
	return message{Role: string(role), Parts: []part{{Type: "text", Content: text}}}
}

func (t *trace) message(m provider.Message) message {
	out := message{Role: string(m.Role), Parts: []part{}}
	if text := t.bounded(m.Text); m.Role == provider.Tool {
		out.Parts = []part{{Type: "tool_call_response", ID: t.bounded(m.CallID), Response: text}}
	} else if text != "" {
		out = textMessage(m.Role, text)
	}
	room := maxMessages / 2
	for _, call := range m.Calls {
		arguments := t.bounded(call.Arguments)
		if !json.Valid([]byte(arguments)) {
			arguments = toJSON(arguments)
		}
		p := part{Type: "tool_call", ID: t.bounded(call.ID), Name: t.bounded(call.Name), Arguments: json.RawMessage(arguments)}
		if room -= len(toJSON(p)); room < 0 {
			out.Parts = append(out.Parts, part{Type: "text", Content: cutNotice})
			break
		}
		out.Parts = append(out.Parts, p)
	}
	return out
}

// prompt keeps the system prompt and the newest messages that fit. Older ones
// are in the spans of earlier calls.
func (t *trace) prompt(request provider.Request) string {
	if !t.config.Traces.Content {
		return ""
	}
	system := textMessage("system", t.bounded(request.System))
	room, kept := maxMessages-len(toJSON(system)), []message{}
	for _, m := range slices.Backward(request.Messages) {
		next := t.message(m)
		if room -= len(toJSON(next)); room < 0 {
			kept = append(kept, textMessage(provider.User, "[earlier messages left out]"))
			break
		}
		kept = append(kept, next)
	}
	kept = append(kept, system)
	slices.Reverse(kept)
	return toJSON(kept)
}

func (t *trace) reply(m provider.Message, finishReason string) string {
	if !t.config.Traces.Content {
		return ""
	}
	out := t.message(m)
	out.FinishReason = finishReason
	return toJSON([]message{out})
}

// toJSON returns "" for a value that has no JSON form.
func toJSON(v any) string {
	encoded, _ := json.Marshal(v)
	return string(encoded)
}
