package rig

import (
	"fmt"
	"strings"

	"aiflow/core/flowtest"
)

// Turns is how many calls Curate makes a digest take.
const Turns = 3

// Turn says which call of its conversation a request is, from 1.
func Turn(r flowtest.Request) int {
	turn := 1
	for _, m := range r.Messages {
		if m.Role == "assistant" {
			turn++
		}
	}
	return turn
}

// Curate plays the digest's curator. It reads an article in each turn but the
// last, then picks up to ten stories, with summaries so long that five of them
// need more than one Telegram message.
func Curate(r flowtest.Request) flowtest.Reply {
	if turn := Turn(r); turn < Turns {
		return flowtest.Reply{Calls: []flowtest.Call{{Name: "fetch_article", Args: fmt.Sprintf(`{"id":"s%d"}`, turn)}}}
	}
	var picks []string
	for i := range min(strings.Count(r.Messages[0].Text, `{"id":"s`), 10) {
		picks = append(picks, fmt.Sprintf(`{"id":"s%d","summary":%q,"why":%q}`, i+1,
			strings.Repeat("This is what happened. ", 30), strings.Repeat("This is why it matters. ", 10)))
	}
	return flowtest.Reply{Answer: `{"items":[` + strings.Join(picks, ",") + `]}`}
}
