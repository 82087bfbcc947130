package rig

import (
	"fmt"
	"strings"

	"aiflow/core/flowtest"
)

// Turns is how many calls Curate makes a digest take.
const Turns = 3

// TriageRole is in the prompt of the call that comes first when a digest has over 30 new stories.
const TriageRole = "You sort the titles"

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
// need more than one Telegram message. Asked to triage, it keeps the first titles.
func Curate(r flowtest.Request) flowtest.Reply {
	if strings.Contains(r.System, TriageRole) {
		return flowtest.Reply{Answer: `{"keep":[1,2,3,4,5,6,7,8,9,10]}`}
	}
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
