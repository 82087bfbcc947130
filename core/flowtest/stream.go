package flowtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
)

type wireChunk struct {
	Object  string            `json:"object"`
	Model   string            `json:"model"`
	Choices []wireChunkChoice `json:"choices"`
	Usage   *wireUsage        `json:"usage,omitempty"`
}

type wireChunkChoice struct {
	Index        int       `json:"index"`
	Delta        wireDelta `json:"delta"`
	FinishReason *string   `json:"finish_reason"`
}

type wireDelta struct {
	Role      string          `json:"role,omitempty"`
	Content   string          `json:"content,omitempty"`
	ToolCalls []wireCallPiece `json:"tool_calls,omitempty"`
}

type wireCallPiece struct {
	Index    int    `json:"index"`
	ID       string `json:"id,omitempty"`
	Type     string `json:"type,omitempty"`
	Function struct {
		Name      string `json:"name,omitempty"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// streamReply sends each text in two pieces, which is enough to make a client join them.
func streamReply(rw http.ResponseWriter, whole wireReply, withUsage bool, breakAt float64) {
	var stream bytes.Buffer
	send := func(usage *wireUsage, choices ...wireChunkChoice) {
		chunk, _ := json.Marshal(wireChunk{"chat.completion.chunk", whole.Model, append([]wireChunkChoice{}, choices...), usage}) // plain data
		fmt.Fprintf(&stream, "data: %s\n\n", chunk)
	}
	choice := whole.Choices[0]
	first, second := halves(string(choice.Message.Content))
	if second != "" || len(choice.Message.ToolCalls) == 0 {
		send(nil, wireChunkChoice{Delta: wireDelta{Role: "assistant", Content: first}})
		send(nil, wireChunkChoice{Delta: wireDelta{Content: second}})
	}
	for i, call := range choice.Message.ToolCalls {
		start, rest := wireCallPiece{Index: i, ID: call.ID, Type: call.Type}, wireCallPiece{Index: i}
		start.Function.Name = call.Function.Name
		start.Function.Arguments, rest.Function.Arguments = halves(call.Function.Arguments)
		send(nil, wireChunkChoice{Delta: wireDelta{Role: "assistant", ToolCalls: []wireCallPiece{start}}})
		send(nil, wireChunkChoice{Delta: wireDelta{ToolCalls: []wireCallPiece{rest}}})
	}

	rw.Header().Set("Content-Type", "text/event-stream")
	if breakAt > 0 {
		_, _ = rw.Write(stream.Bytes()[:int(min(breakAt, 1)*float64(stream.Len()))]) // a client may hang up
		_ = http.NewResponseController(rw).Flush()
		panic(http.ErrAbortHandler) // drops the connection quietly
	}
	send(nil, wireChunkChoice{FinishReason: &choice.FinishReason})
	if withUsage {
		send(&whole.Usage)
	}
	stream.WriteString("data: [DONE]\n\n")
	_, _ = rw.Write(stream.Bytes()) // a client may hang up
}

func halves(text string) (first, second string) {
	runes := []rune(text)
	return string(runes[:len(runes)/2]), string(runes[len(runes)/2:])
}
