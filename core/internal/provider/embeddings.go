package provider

import (
	"context"
	"math"
)

const embeddingsPath = "embeddings"

// embeddings is the adapter for a Request that has texts to embed.
type embeddings struct{ link link }

func (e embeddings) send(ctx context.Context, model string, req Request) (Reply, *Error) {
	root, set := e.link.exchange(ctx, struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}{model, req.Embed})
	if set != nil {
		return set.outcome()
	}
	tokens := root.Get("usage.prompt_tokens").Int()
	reply := Reply{Vectors: make([][]float32, len(req.Embed)), Usage: Usage{Input: int(tokens), Missing: tokens == 0}}
	for i, entry := range root.Get("data").Array() {
		// Some servers leave out the index, and others an index of zero.
		if index := entry.Get("index"); index.Exists() {
			i = int(index.Int())
		}
		if i < 0 || i >= len(reply.Vectors) {
			continue
		}
		for _, component := range entry.Get("embedding").Array() {
			reply.Vectors[i] = append(reply.Vectors[i], float32(component.Num))
		}
	}
	for _, vector := range reply.Vectors {
		if len(vector) < 2 || len(vector) != len(reply.Vectors[0]) {
			return Reply{Usage: reply.Usage}, &Error{Kind: Rejected, Cause: "it did not give a vector for each text"}
		}
		normalise(vector)
	}
	return reply, nil
}

func normalise(vector []float32) {
	var squares float64
	for _, component := range vector {
		squares += float64(component) * float64(component)
	}
	if length := float32(math.Sqrt(squares)); length > 0 {
		for i := range vector {
			vector[i] /= length
		}
	}
}
