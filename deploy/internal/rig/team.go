package rig

import (
	"fmt"
	"regexp"
	"strings"

	"aiflow/core/flowtest"
)

// A Team plays all the agents of a dispatch. The coordinator starts Size
// sub-agents at once and answers with what they say. Each of those reads Page,
// which the task must name, in every one of its Turns but the last.
type Team struct {
	Size, Turns int
	Page        string
	// Cites has the coordinator keep the marks, which costs a judge's call that other frameworks do not make.
	Cites bool
}

// Sentence is what Page must hold.
const Sentence = "There is only one writer at a time in this mode."

var mark = regexp.MustCompile(`\[s[0-9a-f]{6}\]`)

// IsLead says whether a request is the coordinator's.
func IsLead(r flowtest.Request) bool { return strings.Contains(r.System, "You coordinate") }

// Play gives the next reply of whichever agent asks.
func (t Team) Play(r flowtest.Request) flowtest.Reply {
	var reply flowtest.Reply
	switch turn := Turn(r); {
	case IsLead(r) && turn == 1:
		for i := range t.Size {
			reply.Calls = append(reply.Calls, flowtest.Call{Name: "spawn_agent", Args: fmt.Sprintf(
				`{"name":"reader","instructions":"Read closely.","task":"part-%d of it","tools":["search","read_page"]}`, i)})
		}
	case IsLead(r):
		for _, result := range r.Messages[2:] {
			reply.Text += result.Text + "\n\n"
		}
		if !t.Cites {
			reply.Text = mark.ReplaceAllString(reply.Text, "")
		}
	case strings.Contains(r.System, "You check an answer"):
		reply.Answer = `{"verdicts":[{"number":1,"supported":true}]}`
	case turn < t.Turns:
		reply.Calls = []flowtest.Call{{Name: "read_page", Args: fmt.Sprintf(`{"source":%q,"query":"writer %d"}`, t.Page, turn)}}
	default:
		reply.Answer = fmt.Sprintf(`{"result":"Finished %s.","notes":[{"claim":"Writers take turns.","source":%q,"quote":%q}]}`,
			strings.Fields(r.Messages[0].Text)[0], t.Page, Sentence)
	}
	return reply
}
