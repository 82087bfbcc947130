package setup

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// standIns returns an environment in which every provider that these tests use
// is a stand-in, and PATH holds nothing but one for claude.
func standIns(t *testing.T) []string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		vendor := strings.Split(r.URL.Path, "/")[1]
		switch key := r.Header.Get("Authorization"); {
		case vendor == "anthropic" && key == "Bearer sk-ant-good":
			_, _ = io.WriteString(w, `{"content":[{"type":"text","text":"OK"}]}`)
		case vendor == "gemini" && key == "Bearer good":
			_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"OK"}}]}`)
		default:
			http.Error(w, "wrong key", http.StatusUnauthorized)
		}
	}))
	t.Cleanup(server.Close)
	// It reports a prompt of its own, several times the size of ours.
	const claude = `#!/bin/sh
echo '{"type":"result","result":"OK","usage":{"input_tokens":20,"cache_creation_input_tokens":5000,"output_tokens":1}}'`
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "claude"), []byte(claude), 0o700); err != nil {
		t.Fatal(err)
	}
	return []string{"PATH=" + bin, "ANTHROPIC_BASE_URL=" + server.URL + "/anthropic", "GEMINI_BASE_URL=" + server.URL + "/gemini"}
}

func TestTheModelStep(t *testing.T) {
	for name, c := range map[string]struct {
		flags Answers
		env   []string
		// typed answers the questions in turn, and Enter the rest. Nil is no terminal.
		typed []string
		// The files or the error must hold each of want, and must lack not.
		want []string
		not  string
	}{
		"two keys by flag": {flags: Answers{AnthropicKey: "sk-ant-good", GeminiKey: "good"},
			want: []string{"model: anthropic/claude-haiku-4-5", "ANTHROPIC_API_KEY=sk-ant-good", "GEMINI_API_KEY=good"}, not: "OPENAI"},
		"a wrong second key": {flags: Answers{AnthropicKey: "sk-ant-good", GeminiKey: "bad"}, want: []string{"check GEMINI_API_KEY"}, not: "model:"},
		"a stray key": {env: []string{"ANTHROPIC_API_KEY=sk-ant-good", "GEMINI_API_KEY=bad"},
			want: []string{"ANTHROPIC_API_KEY=sk-ant-good"}, not: "GEMINI"},
		"a key told by its form": {typed: []string{"sk-ant-good"}, want: []string{"ANTHROPIC_API_KEY=sk-ant-good"}, not: "GEMINI"},
		"a key after a wrong one": {env: []string{"ANTHROPIC_API_KEY=bad"}, typed: []string{"good", "google", "Gemini"},
			want: []string{"model: gemini/", "GEMINI_API_KEY=good"}, not: "ANTHROPIC"},
		"claude accepted":  {typed: []string{}, want: []string{"model: claude-cli/sonnet"}, not: "KEY"},
		"claude declined":  {typed: []string{"", "n"}, want: []string{"aiflow's settings"}, not: "model:"},
		"an unknown model": {flags: Answers{GeminiKey: "good", Model: "gemini/new"}, want: []string{"model: gemini/new"}, not: "prices"},
		"a price by flag": {flags: Answers{GeminiKey: "good", Model: "gemini/new", Price: "0.5/2"},
			want: []string{"prices:\n  gemini/new:\n    input: 0.5\n    output: 2"}, not: "OPENAI"},
		"a wrong price by flag": {flags: Answers{GeminiKey: "good", Model: "gemini/new", Price: "-1/2"}, want: []string{"is not a price"}, not: "model:"},
		"free, after a wrong answer": {flags: Answers{GeminiKey: "good", Model: "gemini/new"}, typed: []string{"3", "free"},
			want: []string{"gemini/new:\n    input: 0"}, not: "OPENAI"},
		"the estimate is left": {flags: Answers{GeminiKey: "good", Model: "gemini/new"}, typed: []string{}, want: []string{"model: gemini/new"}, not: "prices"},
		"claude by flag":       {flags: Answers{Model: "claude-cli/opus"}, want: []string{"model: claude-cli/opus"}, not: "KEY"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			w := &Wizard{Answers: c.flags, Path: filepath.Join(dir, "config.yaml"), Env: append(standIns(t), c.env...), Out: io.Discard}
			if typed, asked := c.typed, 0; typed != nil {
				w.Ask = func(string, bool) (string, error) {
					switch asked++; {
					case asked <= len(typed):
						return typed[asked-1], nil
					case asked > 10:
						return "", errors.New("too many questions")
					}
					return "", nil
				}
			}
			var got string
			if err := w.Run(t.Context()); err != nil {
				got = err.Error()
			}
			for _, file := range []string{"config.yaml", ".env"} {
				text, _ := os.ReadFile(filepath.Join(dir, file))
				got += string(text)
			}
			for _, want := range c.want {
				if !strings.Contains(got, want) || strings.Contains(got, c.not) {
					t.Errorf("want %q and no %q in:\n%s", want, c.not, got)
				}
			}
		})
	}
}
