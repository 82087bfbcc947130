package agent

import (
	"context"
	"errors"
	"fmt"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
	"aiflow/core/internal/tracing"
)

// EmbeddingModel returns the model that Embed uses, or "" if the owner has set none.
func EmbeddingModel(ctx context.Context) string { return scope.From(ctx).Config.EmbeddingModel }

// Embed returns a vector of length 1 for each of up to 128 texts. It counts
// against the budget as any call does, but is not journalled: call it inside a
// flow.Step. There is no fallback, since two models' vectors do not compare.
func Embed(ctx context.Context, texts []string) ([][]float32, error) {
	const mostTexts = 128
	run := scope.From(ctx)
	switch {
	case len(texts) == 0:
		return nil, nil
	case len(texts) > mostTexts:
		return nil, fmt.Errorf("at most %d texts can be embedded at once", mostTexts)
	case EmbeddingModel(ctx) == "":
		return nil, errors.New("no embedding model is configured: set EMBEDDING_MODEL")
	}
	request := provider.Request{MaxOutput: 1}
	need := guardrails.Need{Step: store.StepKey{Path: scope.Path(ctx)}, MinOutput: 1}
	for _, text := range texts {
		text = run.Secrets.Mask(text)
		request.Embed, need.Input = append(request.Embed, text), need.Input+len(text)+messageFraming
	}
	reply, err := tracing.Complete(ctx, run.Models, provider.Call{
		Models: []string{EmbeddingModel(ctx)}, Request: request, Meter: run.Budget.Open("embeddings").Meter(need),
	})
	return reply.Vectors, err
}
