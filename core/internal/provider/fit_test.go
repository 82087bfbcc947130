package provider

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// counting is a server whose model asks for a tool on every turn, and whose
// tokenizer makes a token of every so many bytes.
func counting(t *testing.T, bytesPerToken int) *trap {
	return newTrap(t, func(_ int, body gjson.Result) response {
		return response{status: 200, body: fmt.Sprintf(`{"choices":[{"message":{"content":%s}}],"usage":{"prompt_tokens":%d,"completion_tokens":30}}`,
			quote(searchAction), len(body.Get("messages").Raw)/bytesPerToken)}
	})
}

func sized(tr *trap, name string, context int) Server {
	server := tr.server(name)
	server.Context = context
	return server
}

func reading(req Request, m Message, words int) Request {
	req = answered(req, m)
	req.Messages[len(req.Messages)-1].Text = fmt.Sprint("page ", len(req.Messages), strings.Repeat(" word", words))
	return req
}

func TestOldToolOutputIsShedInFewSteps(t *testing.T) {
	// Two bytes a token is denser than the estimate expects.
	for _, bytesPerToken := range []int{4, 2} {
		const context, turns = 16_000, 40
		tr := counting(t, bytesPerToken)
		req := withTools()
		req.MaxOutput = 8000
		for range turns {
			// A new router each turn is a run that is resumed each turn.
			req = reading(req, journalled(t, newRig(t, sized(tr, "local", context)).must(req).Message), 400)
		}
		same(t, "notices in the caller's history", strings.Contains(fmt.Sprint(req.Messages), shedNotice), false)

		before, steps := "", 0
		for i, sent := range tr.sent() {
			prompt, limit := sent.Get("messages").Raw, int(sent.Get("max_tokens").Int())
			if size := len(prompt) / bytesPerToken; size+limit > context || limit < context/4 {
				t.Errorf("turn %d has %d tokens and a cap of %d", i, size, limit)
			}
			results := sent.Get(`messages.#(role=="tool")#.content`).Array()
			shed := strings.Count(prompt, shedNotice)
			for j, result := range results {
				same(t, "shed oldest first, and never the newest", result.Str == shedNotice, j < min(shed, len(results)-1))
			}
			if !strings.HasPrefix(prompt, before) {
				steps++
			}
			before = strings.TrimSuffix(prompt, "]")
		}
		if steps == 0 || steps > turns/4 {
			t.Errorf("the prefix changed on %d of %d turns", steps, turns)
		}
	}
}

func TestWhatCannotFitIsNotSent(t *testing.T) {
	tr := counting(t, 4)
	server := sized(tr, "local", 4096)
	server.ModelContext = map[string]int{"large": 32_768}
	r := newRig(t, server)
	req := reading(withTools(), pastCall("{}"), 4000)

	_, err := r.try(t.Context(), req, "small")
	same(t, "kind, requests, reservations", []any{asError(t, err).Kind, len(tr.sent()), len(r.attempts)}, []any{Overflow, 0, 0})
	same(t, "model", r.must(req, "small", "large").Model, "large")
	same(t, "the fallback's prompt is whole", holds(tr.sent()[0], req.Messages[2].Text), true)
}

// An agent's bound is the last count and a token for each new byte. A fallback
// that sees what its predecessor was spared must stay within it too.
func TestTheInputBoundHoldsAcrossModels(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	tr := counting(t, 4)
	r := newRig(t, sized(tr, "small", 6000), sized(tr, "medium", 12_000), tr.server("large"))
	req, bound, raised := withTools(), 1000, 0
	for turn := range 60 {
		reply := r.must(req, []string{"small/m", "medium/m", "large/m"}[random.IntN(3)], "large/m")
		extra := r.attempts[turn].ExtraInput
		if reply.Usage.Input > bound+extra {
			t.Fatalf("turn %d: %s counted %d tokens, over %d + %d", turn, reply.Model, reply.Usage.Input, bound, extra)
		}
		if reply.Usage.Input > bound {
			raised++
		}
		req = reading(req, reply.Message, random.IntN(500))
		bound = reply.Usage.Input + reply.Usage.Output + 100 + len(req.Messages[len(req.Messages)-1].Text)
	}
	same(t, "the extra was needed", raised > 0, true)
}

func TestAModelThatFailedForGoodRests(t *testing.T) {
	for name, c := range map[string]struct {
		failure  response
		requests int
		rest     time.Duration
	}{
		"down":        {refusal(503, "Down"), 4, time.Minute},
		"no credit":   {refusal(402, "No credit"), 1, time.Minute},
		"a long wait": {limited("Retry-After", "300"), 1, 5 * time.Minute},
		"a day":       {limited("Retry-After", "86400"), 1, 10 * time.Minute},
		"one request": {refusal(413, "Too large"), 1, 0},
	} {
		primary := inTurn(t, c.failure)
		r := newRig(t, primary.server("openai"), inTurn(t, says("ok")).server("spare"))
		now := time.Now()
		r.cooldowns.now = func() time.Time { return now }
		first := r.must(question(), "a", "spare/b")
		if c.rest > 0 {
			now = now.Add(c.rest - time.Second)
			same(t, name+": the reason is still given", r.must(question(), "a", "spare/b").Skipped, first.Skipped)
			now = now.Add(time.Second)
		}
		same(t, name+": requests while it rests", len(primary.sent()), c.requests)
		r.must(question(), "a", "spare/b")
		same(t, name+": requests after", len(primary.sent()), 2*c.requests)
	}
}

func TestARestingModelIsStillTheLastResort(t *testing.T) {
	primary, spare := inTurn(t, refusal(401, "No."), says("ok")), inTurn(t, says("ok"), refusal(400, "No."))
	r := newRig(t, primary.server("openai"), spare.server("spare"))
	for _, want := range []string{"spare/b", "a", "a"} {
		same(t, "model", r.must(question(), "a", "spare/b").Model, want)
	}
	same(t, "requests to the spare", len(spare.sent()), 2)
}
