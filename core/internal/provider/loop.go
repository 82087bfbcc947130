package provider

import "strings"

// A small model may write the same lines until its cap, which on a CPU takes longer than a run
// may. So a local model's reply is ended once it has done nothing but repeat itself for a while.
const (
	// A loop has at least leastLoopBytes and leastLaps, each of at most longestLap bytes.
	leastLoopBytes, leastLaps, longestLap = 2000, 3, 4000
	// loopCheckBytes are written between two looks for one.
	loopCheckBytes = 200
)

// cutLoop returns a text that ends in a loop up to the end of its first lap.
func cutLoop(text string) (kept string, looped bool) {
	for lap := 1; lap <= longestLap; lap++ {
		start := len(text) - max(leastLoopBytes, leastLaps*lap)
		if start < 0 {
			break
		}
		if text[start:len(text)-lap] != text[start+lap:] {
			continue
		}
		for start > 0 && text[start-1] == text[start-1+lap] {
			start--
		}
		return strings.ToValidUTF8(text[:start+lap], ""), true
	}
	return text, false
}

// endLoop says whether some part of the reply is in a loop, and cuts that part.
func (r *chatReply) endLoop() bool {
	if !r.local || r.written < r.checked+loopCheckBytes {
		return false
	}
	r.checked = r.written
	parts := []*strings.Builder{&r.text, &r.reasoningContent, &r.reasoning}
	if len(r.calls) > 0 {
		parts = append(parts, &r.calls[len(r.calls)-1].arguments)
	}
	for _, part := range parts {
		if kept, looped := cutLoop(part.String()); looped {
			part.Reset()
			part.WriteString(kept)
			r.looped = true
		}
	}
	return r.looped
}
