package flowtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
)

const finalAnswer = "final_answer"

type wireReply struct {
	Object  string       `json:"object"`
	Model   string       `json:"model"`
	Choices []wireChoice `json:"choices"`
	Usage   wireUsage    `json:"usage"`
}

type wireUsage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
	Details    struct {
		Cached int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
}

type wireChoice struct {
	Message      wireMessage `json:"message"`
	FinishReason string      `json:"finish_reason"`
}

// complete serves the chat completions endpoint.
func (w *World) complete(rw http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client hung up
	}
	if r.Header.Get("Authorization") != "Bearer "+apiKey {
		writeModelError(rw, http.StatusUnauthorized, "Incorrect API key provided.")
		return
	}
	req, err := parseRequest(body)
	if err != nil {
		w.t.Errorf("flowtest: the model refused a request: %v", err)
		writeModelError(rw, http.StatusBadRequest, err.Error())
		return
	}
	step, ok := w.next(req)
	if !ok {
		w.t.Errorf("flowtest: no scripted reply for a request to %s that begins %.200q and whose last message is %.600q",
			req.Model, req.Text, req.Messages[len(req.Messages)-1].Text)
		writeModelError(rw, http.StatusBadRequest, "No reply is scripted for this request.")
		return
	}
	if step.held {
		select {
		case <-step.until:
		case <-r.Context().Done():
			return
		case <-w.closing:
			panic(http.ErrAbortHandler) // drops the connection quietly
		}
	}
	reply := step.reply(req)
	if reply.Status != 0 {
		writeModelError(rw, reply.Status, cmp.Or(reply.Text, "Scripted failure: "+http.StatusText(reply.Status)))
		return
	}
	reply.Usage = cmp.Or(step.usage, reply.Usage)
	if whole := encodeReply(req, reply, len(body)); req.stream {
		streamReply(rw, whole, req.streamUsage, reply.BreakAt)
	} else {
		writeModelJSON(rw, http.StatusOK, whole)
	}
}

func encodeReply(req Request, reply Reply, requestBytes int) wireReply {
	if reply.Answer != "" && slices.Contains(req.Tools, finalAnswer) {
		reply.Calls = append(slices.Clone(reply.Calls), Call{Name: finalAnswer, Args: reply.Answer})
	} else {
		reply.Text += reply.Answer
	}
	choice := wireChoice{Message: wireMessage{Role: "assistant", Content: wireContent(reply.Text)}, FinishReason: "stop"}
	replyBytes := len(reply.Text)
	for i, call := range reply.Calls {
		id := fmt.Sprintf("call_%d_%d", len(req.Messages), i)
		choice.Message.ToolCalls = append(choice.Message.ToolCalls, wireCall{id, "function", wireFunction{call.Name, call.Args}})
		choice.FinishReason = "tool_calls"
		replyBytes += len(call.Name) + len(call.Args)
	}
	if reply.Truncated {
		choice.FinishReason = "length"
	}

	usage := Usage{Input: requestBytes/4 + 1, Output: replyBytes/4 + 1}
	if req.MaxOutput > 0 {
		usage.Output = min(usage.Output, req.MaxOutput)
	}
	if reply.Usage != nil {
		usage = *reply.Usage
	}
	out := wireReply{Object: "chat.completion", Model: req.Model, Choices: []wireChoice{choice}}
	out.Usage.Prompt, out.Usage.Completion, out.Usage.Total = usage.Input, usage.Output, usage.Input+usage.Output
	out.Usage.Details.Cached = usage.Cached
	return out
}

func writeModelError(rw http.ResponseWriter, status int, message string) {
	rw.Header().Set("Retry-After-Ms", "1")
	writeModelJSON(rw, status, map[string]map[string]string{"error": {"message": message}})
}

func writeModelJSON(rw http.ResponseWriter, status int, body any) {
	rw.Header().Set("Content-Type", "application/json")
	rw.WriteHeader(status)
	_ = json.NewEncoder(rw).Encode(body) // a client may hang up
}
