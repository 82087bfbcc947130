package tracing

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"aiflow/core/internal/config"
	"aiflow/core/internal/provider"
)

func TestAFullQueueLosesSpansAndSaysSoOnce(t *testing.T) {
	var received atomic.Int64
	asked, release := make(chan struct{}, 100), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) {
		received.Add(req.ContentLength)
		asked <- struct{}{}
		<-release
	}))
	defer server.Close()
	var warnings []string
	to := config.Destination{URL: server.URL, Header: http.Header{}}
	l := newLane(sender{to: to}, &alarm{to: to, warn: func(text string) { warnings = append(warnings, text) }})

	l.add(make(wire, 1))
	<-asked
	for range 1000 {
		l.add(make(wire, 64<<10))
	}
	close(release)
	l.close(t.Context())

	if got := received.Load(); got < maxQueued || got > maxQueued+maxBatch {
		t.Errorf("%d bytes were kept, want about %d", got, maxQueued)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "more slowly than they are produced") {
		t.Errorf("got %q", warnings)
	}
}

func TestALongConversationKeepsItsSystemPromptAndItsEnd(t *testing.T) {
	long := strings.Repeat("x", 3*maxText)
	request := provider.Request{System: "the system prompt"}
	for range 50 {
		request.Messages = append(request.Messages, provider.Message{Role: provider.Tool, Text: long})
	}
	last := provider.Message{Role: provider.Assistant, Text: "the end"}
	for range 50 {
		last.Calls = append(last.Calls, provider.ToolCall{Name: "write", Arguments: `{"text":"` + long + `"}`})
	}
	request.Messages = append(request.Messages, last)

	got := (&trace{config: &config.Config{Traces: config.Traces{Content: true}}}).prompt(request)

	if !json.Valid([]byte(got)) || len(got) > maxMessages {
		t.Errorf("got %d bytes, which are JSON: %t", len(got), json.Valid([]byte(got)))
	}
	for _, want := range []string{"the system prompt", "earlier messages left out", "the end"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing", want)
		}
	}
}
