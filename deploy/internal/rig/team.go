package rig

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/flowtest"
)

// A Team plays all the agents of a dispatch or an orchestrate. The lead starts Size
// sub-agents at once and answers with what they say. Each of those reads Page,
// which the task must name, in every one of its Turns but the last.
type Team struct {
	Size, Turns int
	Page        string
	// Cites has the lead keep the marks, which costs a judge's call that other frameworks do not make.
	Cites bool
}

// Sentence is what Page must hold.
const Sentence = "There is only one writer at a time in this mode."

var mark = regexp.MustCompile(`\[s[0-9a-f]{6}\]`)

// Mark returns the first citation mark in a text.
func Mark(text string) string { return mark.FindString(text) }

// IsLead says whether a request is the lead's. One that has lost its tools is known by its prompt.
func IsLead(r flowtest.Request) bool {
	return slices.Contains(r.Tools, "spawn_agent") || slices.Contains(r.Tools, "delegate") || strings.Contains(r.System, "You coordinate")
}

// Answers says whether a request with no tools wants an answer that has this field.
func Answers(r flowtest.Request, field string) bool { return strings.Contains(r.Schema, `"`+field+`"`) }

// Play gives the next reply of whichever agent asks.
func (t Team) Play(r flowtest.Request) flowtest.Reply {
	var reply flowtest.Reply
	switch turn := Turn(r); {
	case IsLead(r) && turn == 1:
		for i := range t.Size {
			call := flowtest.Call{Name: "spawn_agent", Args: fmt.Sprintf(
				`{"name":"reader","instructions":"Read closely.","task":"part-%d of it","tools":["search","read_page"]}`, i)}
			if slices.Contains(r.Tools, "delegate") {
				call = flowtest.Call{Name: "delegate", Args: fmt.Sprintf(`{"role":"researcher","task":"part-%d of it"}`, i)}
			}
			reply.Calls = append(reply.Calls, call)
		}
	case IsLead(r):
		for _, result := range r.Messages[2:] {
			reply.Text += result.Text + "\n\n"
		}
		if !t.Cites {
			reply.Text = mark.ReplaceAllString(reply.Text, "")
		}
	case Answers(r, "verdicts"):
		reply.Answer = `{"verdicts":[{"number":1,"supported":true}]}`
	case turn < t.Turns:
		reply.Calls = []flowtest.Call{{Name: "read_page", Args: fmt.Sprintf(`{"source":%q,"query":"writer %d"}`, t.Page, turn)}}
	default:
		reply.Answer = fmt.Sprintf(`{"result":"Finished %s.","notes":[{"claim":"Writers take turns.","source":%q,"quote":%q}]}`,
			strings.Fields(r.Messages[0].Text)[0], t.Page, Sentence)
	}
	return reply
}
