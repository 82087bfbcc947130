package provider

import (
	"context"
	"math"

	"github.com/openai/openai-go/v3"
)

// embed sends a Request that has texts to embed.
func (m *modelState) embed(ctx context.Context, req Request) (Reply, *Error) {
	x := newExchange(ctx, m.server, req.silence)
	defer x.end()
	x.limit = maxVectorBytes
	service := openai.NewEmbeddingService()
	_, err := service.New(x.ctx, openai.EmbeddingNewParams{
		Model: m.id, Input: openai.EmbeddingNewParamsInputUnion{OfArrayOfStrings: req.Embed},
	}, x.options()...)
	if failure := x.open(err); failure != nil {
		return x.conclude(Reply{}, failure, false), failure
	}
	var got openai.CreateEmbeddingResponse
	_ = got.UnmarshalJSON(x.whole) // what fails leaves a text without its vector

	tokens := int(max(0, got.Usage.PromptTokens))
	reply := Reply{Vectors: make([][]float32, len(req.Embed)), Usage: Usage{Input: tokens, Missing: tokens == 0}}
	for i, entry := range got.Data {
		// Some servers leave out the index, and others an index of zero.
		if entry.JSON.Index.Valid() {
			i = int(entry.Index)
		}
		if i < 0 || i >= len(reply.Vectors) {
			continue
		}
		for _, component := range entry.Embedding {
			reply.Vectors[i] = append(reply.Vectors[i], float32(component))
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
