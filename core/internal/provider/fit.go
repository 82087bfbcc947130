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
	// reading is nil for a model that sees every history as it is.
	reading *Reading
	// extraInput is for Attempt.ExtraInput.
	extraInput int
}

// fit prepares a request for one model, and leaves the caller's history alone.
func (e *endpoint) fit(_ context.Context, model, id string, req Request) (fitted, *Error) {
	// last is the reading of the latest reply, and own that of this model's latest.
	var last, own Reading
	unread := 0
	for i, m := range req.Messages {
		if m.Role == Assistant {
			if last, unread = *cmp.Or(m.Reading, &Reading{}), i+1; last.Model == model {
				own = last
			}
		}
	}
	f, now := fitted{Request: req}, Reading{Model: model}
	window := cmp.Or(e.ModelContext[id], e.Context)
	if window > 0 {
		var failure *Error
		if now.Shed, now.Estimated, failure = f.shrink(window, e.overhead, unread, own); failure != nil {
			return f, failure
		}
	}
	if window > 0 || e.overhead > 0 {
		f.reading = &now
	}

	// The caller's bound builds on the latest count, which lacks whatever that
	// model was spared or another server adds.
	if last.Model != model || last.Counted == 0 {
		f.extraInput = e.overhead
	}
	for i, m := range req.Messages {
		if i >= now.Shed && i < last.Shed && sheddable(m) {
			f.extraInput += len(m.Text)
		}
	}
	return f, nil
}

// confirm notes on a reply how its prompt was read.
func (e *endpoint) confirm(_ context.Context, _ string, req fitted, reply *Reply) *Error {
	if req.reading != nil {
		if reply.Message.Reading = req.reading; !reply.Usage.Missing {
			req.reading.Counted = reply.Usage.Input
		}
	}
	return nil
}

// shrink sheds the tool output before unread, oldest first, and lowers the cap.
// What was shed before stays shed, and each new step frees half the room, so
// the prefix changes seldom.
func (f *fitted) shrink(window, overhead, unread int, before Reading) (shed, estimated int, failure *Error) {
	// A server that counts more than we expected will do so again, give or take.
	// One that counts less may have cut the prompt.
	const margin = 1.05
	scale := 1.0
	if before.Estimated > 0 {
		scale = max(1, margin*float64(before.Counted-overhead)/float64(before.Estimated))
	}
	estimated = estimateRequest(f.Request)
	size := func() int { return overhead + int(float64(estimated)*scale) }

	f.Messages = slices.Clone(f.Messages)
	shedWhile := func(needed func() bool) {
		for ; shed < unread && needed(); shed++ {
			if m := &f.Messages[shed]; sheddable(*m) {
				estimated += estimate(shedNotice) - estimate(m.Text)
				m.Text = shedNotice
			}
		}
	}
	shedWhile(func() bool { return shed < before.Shed })
	if room := window - min(f.MaxOutput, window/4); size() > room {
		shedWhile(func() bool { return size() > room/2 })
	}

	if least := min(f.MaxOutput, window/8, 1000); window-size() < max(least, 1) {
		return 0, 0, &Error{Kind: Overflow, Cause: fmt.Sprintf(
			"a prompt of about %d tokens leaves no room for a reply in its declared context of %d", size(), window)}
	}
	f.MaxOutput = min(f.MaxOutput, window-size())
	return shed, estimated, nil
}

func sheddable(m Message) bool { return m.Role == Tool && len(m.Text) > shortResult }

func estimateRequest(req Request) int {
	tokens := requestFrame + estimate(withSchema(req.System, req.Schema))
	for _, tool := range slices.Concat(req.Tools, req.Retired) {
		tokens += 2*partFrame + estimate(tool.Name+tool.Description+string(tool.Schema))
	}
	for _, m := range req.Messages {
		tokens += partFrame + estimate(m.Text)
		for _, call := range m.Calls {
			tokens += partFrame + estimate(call.Name+call.Arguments)
		}
	}
	return tokens
}

// estimate guesses a text's tokens, erring high. The budget's sure bound of a
// token per byte would waste three quarters of a small context.
func estimate(text string) int {
	tenths := 0
	for _, b := range []byte(text) {
		switch {
		case b == ' ' || 'a' <= b && b <= 'z':
			tenths += 3
		case b >= 0x80:
			tenths += 5
		case '0' <= b && b <= '9' || 'A' <= b && b <= 'Z':
			tenths += 10
		default:
			tenths += 7
		}
	}
	return (tenths + 9) / 10
}
