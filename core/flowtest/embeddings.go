package flowtest

import (
	"encoding/json"
	"net/http"
	"slices"
)

// Embed has the model server answer requests for embeddings with vector, which
// may be called from several goroutines at once. Without it they get 404.
func (w *World) Embed(vector func(text string) []float32) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.vector = vector
}

func (w *World) embed(rw http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	vector := w.vector
	w.mu.Unlock()
	var request struct{ Input []string }
	switch {
	case r.Header.Get("Authorization") != "Bearer "+apiKey:
		http.Error(rw, `{"error":{"message":"Incorrect API key provided"}}`, http.StatusUnauthorized)
		return
	case vector == nil:
		http.Error(rw, `{"error":{"message":"The model does not exist"}}`, http.StatusNotFound)
		return
	case json.NewDecoder(r.Body).Decode(&request) != nil || len(request.Input) == 0 || slices.Contains(request.Input, ""):
		http.Error(rw, `{"error":{"message":"'$.input' is invalid"}}`, http.StatusBadRequest)
		return
	}
	type entry struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	}
	var reply struct {
		Data  []entry `json:"data"`
		Usage struct {
			Tokens int `json:"prompt_tokens"`
		} `json:"usage"`
	}
	for i, text := range request.Input {
		reply.Data = append(reply.Data, entry{i, vector(text)})
		reply.Usage.Tokens += 1 + len(text)/4
	}
	rw.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(rw).Encode(reply) // a client may hang up
}
