package rig

import (
	"fmt"
	"regexp"
	"strconv"

	"aiflow/core/flowtest"
)

// ErrandCalls is how many calls an errand takes, one after the other: a dispatch
// whose coordinator starts one sub-agent.
const ErrandCalls = 3

// AskErrand starts errand n in a chat of its own, so that Telegram's pace for one
// chat holds nothing up.
func (h *Host) AskErrand(n int) {
	h.Bot.Post(flowtest.TelegramMessage{Chat: ErrandChat(n), Text: fmt.Sprintf("/dispatch run errand-%d", n)})
}

// ErrandChat is where errand n is asked for.
func ErrandChat(n int) int64 { return int64(-1000 - n) }

// An ErrandCall says which errand a request belongs to, and which of its calls it is.
type ErrandCall struct{ Errand, Call int }

var errandName = regexp.MustCompile(`errand-(\d+)`)

// ErrandIn returns the number of the latest errand that a text names, or 0.
func ErrandIn(text string) (latest int) {
	for _, match := range errandName.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(match[1]) // they are digits
		latest = max(latest, n)
	}
	return latest
}

// PlayErrand is the model of any number of errands.
func PlayErrand(r flowtest.Request) (ErrandCall, flowtest.Reply) {
	n := ErrandIn(r.Text)
	switch {
	case !IsLead(r):
		return ErrandCall{n, 2}, flowtest.Reply{Answer: `{"result":"Been there.","notes":[]}`}
	case Turn(r) == 1 && len(r.Tools) > 0:
		return ErrandCall{n, 1}, flowtest.Reply{Calls: []flowtest.Call{
			{Name: "spawn_agent", Args: fmt.Sprintf(`{"name":"runner","instructions":"Go.","task":"errand-%d"}`, n)},
		}}
	}
	return ErrandCall{n, 3}, flowtest.Reply{Text: "The errand is done."}
}
