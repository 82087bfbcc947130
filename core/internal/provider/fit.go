package provider

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

const (
	shedNotice = "[This result was removed to fit the model's context. Call the tool again if you need it.]"
	// A result this short is not worth a notice.
	shortResult = 300

	// Tokens that a chat template puts around a request, and around each of its parts.
	requestFrame, partFrame = 100, 12
)

// A Reading records how a model saw the history that it replied to. It travels
// with the reply, so a resumed run sheds as the first one did.
type Reading struct {
	Model string `json:"model"`
	// Shed counts the leading messages whose tool output the model was spared.
	Shed int `json:"shed,omitempty"`
	// Estimated is the prompt's size in tokens by our rule, and Counted by the
	// server's. Either is zero when unknown.
	Estimated int `json:"estimated,omitempty"`
	Counted   int `json:"counted,omitempty"`
}

// A fitted request is one that a model can take.
type fitted struct {
	Request
	reading Reading
	// window is the context that it was fitted to, or zero.
	window int
	// extraInput is for Attempt.ExtraInput.
	extraInput int
	// before is the reading of the last reply, if this prompt only adds tool results to that one's.
	before Reading
	// doubt is set when the prompt is sent again, to learn whether it was cut.
	doubt *doubt
}

// fit prepares a request for the model, and leaves the caller's history alone. estimate gives its size.
func (m *modelState) fit(ctx context.Context, model string, req Request, estimate func() int) (fitted, *Error) {
	f, e, probe := fitted{Request: req, reading: Reading{Model: model}}, m.server, m.probe
	if req.Embed != nil {
		m.markEmbedding()
	}
	if !req.converses() {
		probe = m.identify
	}
	failure := probe(ctx)
	if m.localServer() != "" {
		f.silence = cmp.Or(e.LocalTimeout, f.silence)
	}
	if failure != nil || !req.converses() {
		return f, failure
	}
	// last is the reading of the latest reply, and own that of this model's latest.
	var last, own Reading
	unread := 0
	for i, message := range req.Messages {
		if message.Role == Assistant {
			if last, unread = *cmp.Or(message.Reading, &Reading{}), i+1; last.Model == model {
				own = last
			}
		}
	}
	now := &f.reading
	if window := m.window(); window.tokens > 0 {
		if now.Shed, now.Estimated, failure = f.shrink(window, estimate(), e.overhead, unread, own); failure != nil {
			failure.fix = m.contextAdvice(window)
			return f, failure
		}
		f.window = window.tokens
	} else if !e.hosted {
		now.Estimated = estimate()
	}
	if last.Model == model && last.Shed == now.Shed && len(req.Tools) > 0 && req.Messages[len(req.Messages)-1].Role == Tool {
		f.before = last
	}

	// The caller's bound builds on the latest count, which lacks whatever that
	// model was spared or another server adds.
	if last.Model != model || last.Counted == 0 {
		f.extraInput = e.overhead
	}
	for i, message := range req.Messages {
		if i >= now.Shed && i < last.Shed && sheddable(message) {
			f.extraInput += len(message.Text)
		}
	}
	m.markResent(&f)
	return f, nil
}

// confirm refuses a reply whose prompt was cut, and notes on any other how its prompt was read.
func (m *modelState) confirm(req fitted, reply *Reply) *Error {
	if !req.converses() {
		return nil
	}
	if !reply.Usage.Missing {
		req.reading.Counted = reply.Usage.Input
		if failure := m.checkWhole(req, reply.Usage); failure != nil {
			return failure
		}
	}
	if req.window > 0 || m.server.overhead > 0 || !m.server.hosted && req.reading.Counted >= smallestContext/2 {
		reply.Message.Reading = &req.reading
	}
	return nil
}

// shrink sheds the tool output before unread, oldest first, and lowers the cap.
// What was shed before stays shed, and each new step frees half the room, so
// the prefix changes seldom. whole is the estimate with nothing shed.
func (f *fitted) shrink(limit contextSize, whole, overhead, unread int, before Reading) (shed, estimated int, failure *Error) {
	window := limit.tokens
	// A server that counts more than we expected will do so again, give or take.
	// One that counts less may have cut the prompt.
	const margin = 1.05
	scale := 1.0
	if before.Estimated > 0 {
		scale = max(1, margin*float64(before.Counted-overhead)/float64(before.Estimated))
	}
	estimated = whole
	// Where the server gave the size, a cut would show, so its lower count of the
	// history is believed for as long as that history is whole.
	surplus := 0
	if limit.source != Declared && before.Shed == 0 && before.Counted > before.Estimated/2 {
		surplus = max(0, before.Estimated-int(margin*float64(before.Counted)))
	}
	size := func() int {
		if surplus > 0 && estimated == whole {
			return overhead + estimated - surplus
		}
		return overhead + int(float64(estimated)*scale)
	}

	f.Messages = slices.Clone(f.Messages)
	shedWhile := func(needed func() bool) {
		for ; shed < unread && needed(); shed++ {
			if m := &f.Messages[shed]; sheddable(*m) {
				estimated += Estimate(shedNotice) - Estimate(m.Text)
				m.Text = shedNotice
			}
		}
	}
	shedWhile(func() bool { return shed < before.Shed })
	if room := promptRoom(window, f.MaxOutput); size() > room {
		shedWhile(func() bool { return size() > room/2 })
	}

	if least := min(f.MaxOutput, window/8, 1000); window-size() < max(least, 1) {
		return 0, 0, &Error{Kind: Overflow, Cause: fmt.Sprintf(
			"a prompt of about %d tokens leaves no room for a reply in its context of %d", size(), window)}
	}
	f.MaxOutput = min(f.MaxOutput, window-size())
	return shed, estimated, nil
}

// promptRoom is how much of a context a prompt may take before it is shortened.
func promptRoom(window, maxOutput int) int { return window - min(maxOutput, window/4) }

func sheddable(m Message) bool { return m.Role == Tool && len(m.Text) > shortResult }

func estimateRequest(req Request) int {
	tokens := requestFrame + Estimate(withSchema(req.System, req.Schema))
	for _, tool := range slices.Concat(req.Tools, req.Retired) {
		tokens += 2*partFrame + Estimate(tool.Name+tool.Description+string(tool.Schema))
	}
	for _, m := range req.Messages {
		tokens += partFrame + Estimate(m.Text)
		for _, call := range m.Calls {
			tokens += partFrame + Estimate(call.Name+call.Arguments)
		}
	}
	return tokens
}

// Estimate guesses a text's tokens, erring high. The budget's sure bound of a
// token per byte would waste three quarters of a small context.
func Estimate(text string) int {
	tenths := 0
	for i := range len(text) {
		tenths += int(tenthsOfAToken[text[i]])
	}
	return (tenths + 9) / 10
}

// tenthsOfAToken is a table by byte, since every turn estimates the whole history.
var tenthsOfAToken = func() (table [256]uint8) {
	for b := range table {
		switch {
		case b == ' ' || 'a' <= b && b <= 'z':
			table[b] = 3
		case b >= 0x80:
			table[b] = 5
		case '0' <= b && b <= '9' || 'A' <= b && b <= 'Z':
			table[b] = 10
		default:
			table[b] = 7
		}
	}
	return table
}()
