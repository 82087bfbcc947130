package provider

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func longQuestion(bytes int) Request {
	const line = "the total is the sum of all the prices in it\n"
	req := question()
	req.Messages[0].Text = strings.Repeat(line, bytes/len(line)+1)[:bytes]
	return req
}

// ollamaCount drops the oldest messages but the system's and the last, and then cuts the rest to keep tokens.
func ollamaCount(context, keep int) func([]gjson.Result) (int, int) {
	return func(messages []gjson.Result) (int, int) {
		for len(messages) > 2 && tokensOf(messages) > context {
			messages = append(messages[:1], messages[2:]...)
		}
		if tokensOf(messages) > context {
			return keep, 0
		}
		return tokensOf(messages), 0
	}
}

func TestOllamasDefaultContextRefusesALongPromptUnsent(t *testing.T) {
	server := newLocalServer(t, pagesOf(ollamaServer))
	declared := server.as(Ollama)
	declared.Context = 16384 // in aiflow's environment, but not in the server's
	_, err := newRig(t, declared).try(t.Context(), longQuestion(29_000))
	same(t, "kind, requests", []any{asError(t, err).Kind, server.chats}, []any{Overflow, 0})
	if !strings.Contains(err.Error(), "context of 4096") || !strings.Contains(err.Error(), "OLLAMA_CONTEXT_LENGTH=16384") {
		t.Errorf("the error lacks the size or the remedy: %v", err)
	}
}

func TestAReplyToACutPromptIsNotUsed(t *testing.T) {
	for name, c := range map[string]struct {
		server                  string
		bytes, keep, sent, left int
	}{
		"far too long":             {"LiteLLM", 29_000, 4096, 1, 4096},
		"a little too long":        {"LiteLLM", 17_000, 4096, 2, 4096},
		"one token is kept free":   {"LiteLLM", 17_000, 4095, 2, 4096},
		"cut to half the context":  {"LiteLLM", 29_000, 2050, 2, 4096},
		"denser than the estimate": {ollamaServer, 3000, 4096, 1, 4096},
	} {
		server := newLocalServer(t, pagesOf(c.server))
		if server.count = ollamaCount(4096, c.keep); c.server == ollamaServer {
			server.count = ollamaCount(100, c.keep)
		}
		r := newRig(t, server.as("box"))
		_, err := r.try(t.Context(), longQuestion(c.bytes))
		same(t, name, []any{asError(t, err).Kind, server.chats, r.Describe(t.Context(), "m").Context}, []any{Overflow, c.sent, c.left})
		same(t, name+": booked", r.settled[0].Input, c.keep)
		same(t, name+": a short prompt", r.must(question()).Message.Text, "approve")
	}
}

func TestDroppedMessagesShowInTheCount(t *testing.T) {
	server := newLocalServer(t, pagesOf("LiteLLM"))
	server.count = ollamaCount(4096, 4096)
	r := newRig(t, server.as("box"))
	req := withTools()
	req.Messages = longQuestion(3000).Messages
	turn := func(bytes int) {
		reply := r.must(req).Message
		reply.Calls = pastCall("{}").Calls
		req = answered(req, reply)
		req.Messages[len(req.Messages)-1].Text = longQuestion(bytes).Messages[0].Text
	}
	turn(9000)
	turn(5000)
	// The server drops only the task, which leaves more than the last prompt had.
	reply := r.must(req)
	facts := r.Describe(t.Context(), "m")
	same(t, "context", []any{facts.Context, facts.ContextSource}, []any{4096, Inferred})
	same(t, "the reply is to a prompt that keeps the task and sheds old results", reply.Message.Reading.Shed > 0, true)
}

func TestAWholePromptIsNotTakenForACutOne(t *testing.T) {
	cache := func(report func(whole, hit int) (int, int)) func([]gjson.Result) (int, int) {
		var before []gjson.Result
		return func(messages []gjson.Result) (int, int) {
			n := 0
			for n < min(len(before), len(messages)) && before[n].Raw == messages[n].Raw {
				n++
			}
			before = messages
			return report(tokensOf(messages), tokensOf(messages[:n]))
		}
	}
	for name, c := range map[string]struct {
		count    func([]gjson.Result) (int, int)
		requests int
	}{
		"cached tokens are counted in":  {cache(func(whole, hit int) (int, int) { return whole, hit }), 5},
		"cached tokens are told apart":  {cache(func(whole, hit int) (int, int) { return whole - hit, hit }), 5},
		"cached tokens are left out":    {cache(func(whole, hit int) (int, int) { return whole - hit, 0 }), 6},
		"a placeholder":                 {func([]gjson.Result) (int, int) { return 1, 0 }, 5},
		"a context's size, by accident": {func(m []gjson.Result) (int, int) { return tokensOf(m) + 4096 - 4010, 0 }, 6},
	} {
		server := newLocalServer(t, pagesOf("LiteLLM"))
		server.count = c.count
		r := newRig(t, server.as("box"))
		req := withTools()
		req.Messages = longQuestion(16_000).Messages
		for range 5 {
			reply := r.must(req).Message
			reply.Calls = pastCall("{}").Calls
			req = answered(req, reply)
			req.Messages[len(req.Messages)-1].Text = longQuestion(6000).Messages[0].Text
		}
		same(t, name, []int{server.chats, r.Describe(t.Context(), "m").Context}, []int{c.requests, 0})
	}
}

func TestTextThatPacksWellHasALowFloor(t *testing.T) {
	for _, text := range []string{strings.Repeat(" ", 9000), strings.Repeat("-", 9000), strings.Repeat("a", 9000), strings.Repeat("\n\t", 4500)} {
		if least := leastTokens(text); least > 1 {
			t.Errorf("%.9q has at least %d tokens", text, least)
		}
	}
}
