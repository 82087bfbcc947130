package provider

import (
	"fmt"
	"math/bits"
	"time"
)

// Ollama and LM Studio cut a prompt that is too long, and say nothing. Behind a gateway
// only the reported usage shows it: a count that is a context's size, or fewer tokens than
// the text can have. A whole prompt may have such a count by chance, or because the server
// leaves cached tokens out. So a doubtful prompt is sent again with a new first line, which
// changes its true count and misses the cache.

const (
	smallestContext = 2048
	// The owner may raise the context of a server that does not report it.
	inferenceLifetime = time.Hour
	maxDoubts         = 100
)

// A cutHistory is what a model's counts have shown.
type cutHistory struct {
	// context is the size that a cut suggested, which holds until forget.
	context int
	forget  time.Time
	// omitsCached says that a low count means nothing on this server.
	omitsCached bool
	// doubts are the prompts to send again, by their estimated size. resent counts all so far.
	doubts map[int]doubt
	resent int
}

// A doubt says what was odd about a prompt's count.
type doubt struct{ round, low bool }

// markResent changes the start of a prompt that is in doubt.
func (m *modelState) markResent(f *fitted) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if d, ok := m.cuts.doubts[f.reading.Estimated]; ok {
		m.cuts.resent++
		mark := fmt.Sprintf("(Request %d.)\n", m.cuts.resent)
		f.System, f.doubt = mark+f.System, &d
		f.extraInput += len(mark)
	}
}

// checkWhole returns an error if the model did not read all of the prompt, or may not have.
func (m *modelState) checkWhole(req fitted, used Usage) *Error {
	if m.server.hosted {
		return nil
	}
	window := m.window()
	cut := &Error{Kind: Overflow, fix: m.contextAdvice(contextSize{window.tokens, Reported}), Cause: fmt.Sprintf(
		"its server cut a prompt of about %d tokens to %d, so the reply was not used", req.reading.Estimated, used.Input)}
	m.mu.Lock()
	defer m.mu.Unlock()
	// Ollama also drops the start of the prompt when the reply outgrows the context.
	if size := m.found.context; size > 0 && (used.Input >= size-1 || m.found.server == ollamaServer && used.Input+used.Output > size+1) {
		m.recheck = time.Time{} // unless the context has grown
		return cut
	}
	if req.reading.Estimated < smallestContext {
		return nil
	}

	h := &m.cuts
	now := doubt{round: isContextSize(used.Input), low: !h.omitsCached && tooFew(req, used)}
	switch {
	case now == doubt{}:
		if req.doubt != nil {
			h.omitsCached = h.omitsCached || req.doubt.low
			delete(h.doubts, req.reading.Estimated)
		}
		return nil
	case req.doubt == nil && now != doubt{round: true, low: true}:
		if h.doubts == nil || len(h.doubts) >= maxDoubts {
			h.doubts = map[int]doubt{}
		}
		h.doubts[req.reading.Estimated] = now
		cut.Cause, cut.adapted = fmt.Sprintf("its server counted %d tokens and may have cut the prompt, which is sent again to find out", used.Input), true
		return cut
	}
	delete(h.doubts, req.reading.Estimated)
	if m.recheck = (time.Time{}); m.found.context > 0 {
		return cut
	}
	// Contexts are nearly always powers of two, and this one held what was counted.
	size := max(smallestContext, 1<<bits.Len(uint(max(used.Input, req.before.Counted)-1)))
	if window.tokens == 0 || size < window.tokens {
		h.context, h.forget = size, time.Now().Add(inferenceLifetime)
	}
	// The request is fitted anew if it was made for a larger context.
	cut.adapted = req.window == 0 || size < req.window
	return cut
}

// isContextSize allows for the token that some versions keep free for the reply.
func isContextSize(tokens int) bool {
	return tokens >= smallestContext-1 && (bits.OnesCount(uint(tokens)) == 1 || bits.OnesCount(uint(tokens+1)) == 1)
}

// tooFew says whether a count is below what any tokenizer makes of the prompt, and yet
// could be that of a cut one. Tools are left out, since some templates ignore them.
func tooFew(req fitted, used Usage) bool {
	// Most counts are cleared without reading the text.
	all, unread := len(req.System), 0
	for _, m := range req.Messages {
		if all, unread = all+len(m.Text), unread+len(m.Text); m.Role == Assistant {
			unread = 0
		}
	}
	if used.Input >= max(mostLeastTokens(all), req.before.Counted+mostLeastTokens(unread)) {
		return false
	}
	system := leastTokens(req.System)
	whole, last, added := system, 0, 0
	for _, m := range req.Messages {
		last = leastTokens(m.Text)
		if whole, added = whole+last, added+last; m.Role == Assistant {
			added = 0
		}
	}
	// A cut either fills half a context, or keeps the system prompt and the last message.
	// Any less is a placeholder, or what missed the cache.
	if used.Cached >= used.Input || used.Input < min(smallestContext/2, requestFrame+system+last) {
		return false
	}
	return used.Input < whole || req.before.Counted > 0 && used.Input < req.before.Counted+added
}

// leastTokens errs low. Tokenizers do not join words, numbers or closing punctuation, and
// a server that only estimates takes about four bytes for a token.
func leastTokens(text string) int {
	const space, letter, digit, mark = 0, 1, 2, 3
	pieces, previous, wide := 0, space, 0
	for _, b := range []byte(text) {
		class := mark
		switch {
		case b <= ' ':
			class = space
		case b >= 0x80:
			// Some scripts put no space between words.
			if class, wide = letter, wide+1; wide%24 == 0 {
				pieces++
			}
		case 'a' <= b|0x20 && b|0x20 <= 'z':
			class = letter
		case '0' <= b && b <= '9':
			class = digit
		}
		if class != previous && (class == letter || class == digit || class == space && previous == mark) {
			pieces++
		}
		if previous = class; class != letter {
			wide = 0
		}
	}
	return min(pieces*3/4, mostLeastTokens(len(text)))
}

func mostLeastTokens(bytes int) int { return bytes / 4 * 3 / 4 }
