package provider

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// A ContextSource says how the size of a model's context is known.
type ContextSource string

// The sources, worded to follow the size in a sentence.
const (
	Declared ContextSource = "as the settings declare"
	Reported ContextSource = "as the server reports"
	Inferred ContextSource = "judging by a prompt that the server cut"
)

type contextSize struct {
	tokens int
	source ContextSource
}

// window returns the smallest of the sizes that are known, or zero.
func (m *modelState) window() contextSize {
	m.mu.Lock()
	defer m.mu.Unlock()
	sizes := []contextSize{{m.found.context, Reported}, {cmp.Or(m.server.ModelContext[m.id], m.server.Context), Declared}}
	if time.Now().Before(m.cuts.forget) {
		sizes = append(sizes, contextSize{m.cuts.context, Inferred})
	}
	var least contextSize
	for _, size := range sizes {
		if size.tokens > 0 && (least.tokens == 0 || size.tokens < least.tokens) {
			least = size
		}
	}
	return least
}

// contextAdvice says how a model gets a larger context.
func (m *modelState) contextAdvice(size contextSize) string {
	const roomy = 16384
	larger := max(roomy, 2*size.tokens)
	switch server := m.localServer(); {
	case size.source == Declared:
		return ""
	case server == ollamaServer:
		return fmt.Sprintf("start Ollama with OLLAMA_CONTEXT_LENGTH=%d", larger)
	case server == llamaServer:
		return fmt.Sprintf("start llama-server with -c %d -np 1", larger)
	case server == lmStudioServer:
		return fmt.Sprintf("load the model in LM Studio with a context length of %d", larger)
	case server == vllmServer:
		return fmt.Sprintf("start vLLM with --max-model-len %d", larger)
	}
	return fmt.Sprintf("give the model a larger context on its server; for Ollama that is OLLAMA_CONTEXT_LENGTH=%d", larger)
}

// Facts are what is known of a model and its server.
type Facts struct {
	Price Price
	// Local names the kind of server, if it has shown itself to be a local one.
	Local string
	// Context is in tokens, reply included. Zero means unknown.
	Context       int
	ContextSource ContextSource
	// MoreContext says how to raise it, unless the owner declared it.
	MoreContext string
}

// Describe asks the model's server, if that is due. A local Ollama loads the model for it.
func (r *Router) Describe(ctx context.Context, model string) Facts {
	server, id := r.route(model)
	if server == nil {
		return Facts{Price: r.Price(model)}
	}
	m := server.model(id)
	_ = m.probe(ctx) // a call will report a server that is down
	size := m.window()
	return Facts{Price: r.Price(model), Local: m.localServer(), Context: size.tokens, ContextSource: size.source, MoreContext: m.contextAdvice(size)}
}

// ProbedPrice is Price for a model that may not have been called yet: it first asks
// whether the server is local. It loads no model.
func (r *Router) ProbedPrice(ctx context.Context, model string) Price {
	if server, id := r.route(model); server != nil {
		_ = server.model(id).identify(ctx) // as in Describe
	}
	return r.Price(model)
}

// Room returns how many tokens, by Estimate, may be added to a request while a reply
// still has its share of the model's context. It is false when the context is unknown.
func (r *Router) Room(ctx context.Context, model string, req Request) (int, bool) {
	window := r.Describe(ctx, model).Context
	if window == 0 {
		return 0, false
	}
	server, _ := r.route(model)
	return promptRoom(window, cmp.Or(req.MaxOutput, window)) - server.overhead - estimateRequest(req), true
}
