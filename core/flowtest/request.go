package flowtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Request is what the model was asked.
type Request struct {
	// Model is the id that was asked for, and System the system prompt.
	Model  string
	System string
	// Messages is the conversation after the system prompt.
	Messages []Message
	// Images are the addresses of the pictures in them, which hold their data.
	Images []string
	// Tools names the tools on offer.
	Tools []string
	// Schema is the JSON schema that the reply must fit, or empty.
	Schema string
	// MaxOutput is the cap on the reply in tokens, or zero.
	MaxOutput int
	// Effort is the reasoning effort that was asked for, or empty.
	Effort string
	// Text joins the system prompt and every message, with the names and
	// arguments of its calls. World.When matches against it, so it leaves out the
	// system prompt's date, with which a script would match on some days only.
	Text string

	stream, streamUsage bool
}

// A Message is one entry of a conversation.
type Message struct {
	// Role is "user", "assistant" or "tool".
	Role string
	// Text is its content, and Calls are those that an assistant made.
	Text  string
	Calls []Call
}

type wireRequest struct {
	Model    string        `json:"model"`
	Messages []wireMessage `json:"messages"`
	Tools    []struct {
		Function struct {
			Name       string `json:"name"`
			Parameters struct {
				Type string `json:"type"`
			} `json:"parameters"`
		} `json:"function"`
	} `json:"tools"`
	ResponseFormat struct {
		Type       string `json:"type"`
		JSONSchema struct {
			Schema json.RawMessage `json:"schema"`
		} `json:"json_schema"`
	} `json:"response_format"`
	MaxTokens           *int   `json:"max_tokens"`
	MaxCompletionTokens *int   `json:"max_completion_tokens"`
	ReasoningEffort     string `json:"reasoning_effort"`
	Stream              bool   `json:"stream"`
	StreamOptions       struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
}

type wireMessage struct {
	Role       string      `json:"role"`
	Content    wireContent `json:"content"`
	ToolCalls  []wireCall  `json:"tool_calls,omitempty"`
	ToolCallID string      `json:"tool_call_id,omitempty"`
}

// A wireContent is a string, or a list of parts.
type wireContent string

func (c *wireContent) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(c))
	}
	var parts []struct{ Text wireContent }
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		*c += part.Text
	}
	return err
}

type wireCall struct {
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function wireFunction `json:"function"`
}

type wireFunction struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

var today = regexp.MustCompile(`\n\nToday is \w+, \d+ \w+ \d+\.`)

// parseRequest returns an error for whatever a strict server would refuse.
func parseRequest(body []byte) (Request, error) {
	var wire wireRequest
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	req := Request{
		Model: wire.Model, Schema: string(wire.ResponseFormat.JSONSchema.Schema), Effort: wire.ReasoningEffort,
		stream: wire.Stream, streamUsage: wire.StreamOptions.IncludeUsage,
	}
	if limit := cmp.Or(wire.MaxCompletionTokens, wire.MaxTokens); limit != nil {
		if req.MaxOutput = *limit; *limit < 1 {
			return Request{}, errors.New("the output cap must be at least 1")
		}
	}
	for _, tool := range wire.Tools {
		name := tool.Function.Name
		if !validToolName(name) || slices.Contains(req.Tools, name) {
			return Request{}, fmt.Errorf("the tool name %q is invalid or repeated", name)
		}
		if tool.Function.Parameters.Type != "object" {
			return Request{}, fmt.Errorf("the parameters of %s must be a schema of type object", name)
		}
		req.Tools = append(req.Tools, name)
	}

	req.Images = imagesIn(body)
	var texts []string
	for i, m := range wire.Messages {
		texts = append(texts, string(m.Content))
		if i == 0 && m.Role == "system" {
			req.System, texts[0] = string(m.Content), today.ReplaceAllString(texts[0], "")
			continue
		}
		message := Message{Role: m.Role, Text: string(m.Content)}
		for _, call := range m.ToolCalls {
			message.Calls = append(message.Calls, Call{Name: call.Function.Name, Args: call.Function.Arguments})
			texts = append(texts, call.Function.Name+" "+call.Function.Arguments)
		}
		req.Messages = append(req.Messages, message)
	}
	req.Text = strings.Join(texts, "\n")

	switch {
	case req.Model == "" || len(req.Messages) == 0:
		return Request{}, errors.New("a request needs a model and a message")
	case wire.ResponseFormat.Type != "" && len(req.Tools) > 0:
		return Request{}, errors.New("json mode cannot be combined with tool/function calling")
	case wire.ResponseFormat.Type == "json_object" && !strings.Contains(strings.ToLower(req.Text), "json"):
		return Request{}, errors.New("'messages' must contain the word 'json' in some form")
	}
	return req, checkOrder(wire.Messages)
}

func imagesIn(body []byte) (images []string) {
	if !bytes.Contains(body, []byte(`"image_url"`)) {
		return nil
	}
	var wire struct {
		Messages []struct {
			Content []struct {
				Image struct{ URL string } `json:"image_url"`
			}
		}
	}
	_ = json.Unmarshal(body, &wire) // it reads on past content that is a string
	for _, m := range wire.Messages {
		for _, part := range m.Content {
			if part.Image.URL != "" {
				images = append(images, part.Image.URL)
			}
		}
	}
	return images
}

func validToolName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return name != "" && len(name) <= 64 && strings.Trim(name, allowed) == ""
}

// checkOrder demands that each call is answered once, before anything else is said.
func checkOrder(messages []wireMessage) error {
	unanswered := errors.New("an assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'")
	open, seen := map[string]bool{}, map[string]bool{"": true}
	for i, m := range messages {
		switch {
		case m.Role == "tool" && !open[m.ToolCallID]:
			return fmt.Errorf("message %d answers %q, which is no open tool call", i, m.ToolCallID)
		case m.Role == "tool":
			delete(open, m.ToolCallID)
		case len(open) > 0:
			return unanswered
		case m.Role != "user" && m.Role != "assistant" && (m.Role != "system" || i > 0):
			return fmt.Errorf("message %d cannot have the role %q", i, m.Role)
		}
		for _, call := range m.ToolCalls {
			if seen[call.ID] {
				return fmt.Errorf("the tool call id %q is empty or repeated", call.ID)
			}
			if call.Type != "function" || !json.Valid([]byte(call.Function.Arguments)) {
				return errors.New("invalid tool call arguments or type")
			}
			open[call.ID], seen[call.ID] = true, true
		}
	}
	if len(open) > 0 {
		return unanswered
	}
	return nil
}
