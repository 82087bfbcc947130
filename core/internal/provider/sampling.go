package provider

import (
	"strconv"
	"strings"
)

// A sampling is how a model of Ollama's picks its tokens. Ollama's /v1 puts 1 in place of each value
// that a request leaves out, whatever the model's own is, and a small model then garbles its JSON
// and its quotes. The zero value sends nothing.
type sampling struct {
	set               bool
	temperature, topP float64
}

// ollamaSampling reads the parameters of /api/show, which has a name and a value on each line.
// It starts from the defaults of Ollama's own API.
func ollamaSampling(parameters string) sampling {
	s := sampling{set: true, temperature: 0.8, topP: 0.9}
	for line := range strings.Lines(parameters) {
		name, text, _ := strings.Cut(line, " ")
		switch value, err := strconv.ParseFloat(strings.TrimSpace(text), 64); {
		case err != nil:
		case name == "temperature":
			s.temperature = value
		case name == "top_p":
			s.topP = value
		}
	}
	return s
}

func (m *modelState) sampling() sampling {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.found.sampling
}
