package crash

import (
	"fmt"
	"slices"
	"strings"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// A kind is something that the owner asks for, and all that must come of it.
type kind struct {
	name string
	// texts are the ways to ask. NAME stands for the errand's, PAGE for the address of
	// a page of its own, and TO for the flag that names a destination, if it has one.
	texts []string
	// runs are those that it starts, in order.
	runs []wanted
	// calls is how many the model gets if nothing disturbs it, and atOnce how many may be in flight.
	calls, atOnce int
	// testRuns is how often it runs the repository's tests at least.
	testRuns int
	play     func(*errand, flowtest.Request) flowtest.Reply
}

// wanted describes a run that is done. NAME and PAGE are as in a kind's texts, and TREE is the errand's.
type wanted struct {
	flow string
	// result is in what is stored, and says in the text or the links that arrive.
	result, says []string
}

const teamSize, teamTurns = 3, 2

var (
	cited     = []string{"Writers take turns", "PAGE"}
	teamSays  = slices.Concat(cited, []string{"Finished part-0", "Finished part-1", "Finished part-2"})
	errandRun = wanted{"dispatch", []string{"The errand is done."}, []string{"The errand is done."}}

	// checkDeliveries follows a digest's stories.
	digest = &kind{
		name: "digest", texts: []string{"/digest TO", "/digest TO", "/digest work TO", "/digest team TO"},
		runs: []wanted{{flow: "digest"}}, calls: rig.Turns,
	}
	research = &kind{
		name: "research", texts: []string{"/research TO who may write in NAME?"},
		runs: []wanted{{"research", cited, cited}}, calls: 8, atOnce: 2, play: (*errand).research,
	}
	orchestrate = &kind{
		name: "orchestrate", texts: []string{"/orchestrate TO explain PAGE"},
		runs: []wanted{{"orchestrate", teamSays, teamSays}}, calls: 3 + teamSize*teamTurns, atOnce: teamSize, play: (*errand).team,
	}
	dispatch = &kind{
		name: "dispatch", texts: []string{"/dispatch TO explain PAGE"},
		runs: []wanted{{"dispatch", teamSays, teamSays}}, calls: 3 + teamSize*teamTurns, atOnce: teamSize, play: (*errand).team,
	}
	review = &kind{
		name: "review", texts: []string{"/review --prove TO calc NAME"},
		runs: []wanted{{
			"review", []string{`"verdict":"request_changes"`, `"reproduced":true`, "NAME triples"}, []string{"NAME triples", "Reproduced"},
		}},
		calls: 5, atOnce: 3, testRuns: 2, play: (*errand).review,
	}
	build = &kind{
		name: "build", texts: []string{"/build TO calc add double for NAME"},
		runs:  []wanted{{"build", []string{`"passed":true`, `"finished":true`, `"tree":"TREE"`}, []string{"passed the gate", "NAME"}}},
		calls: 8, atOnce: 1, testRuns: 2, play: (*errand).build,
	}
	answered = &kind{
		name: "ask, answered", texts: []string{"ASK what is NAME?"},
		runs:  []wanted{{"ask", []string{`"action":"answer"`, "It is NAME."}, []string{"It is NAME."}}},
		calls: 1, atOnce: 1, play: router(`{"answer":"It is NAME."}`),
	}
	routed = &kind{
		name: "ask, routed", texts: []string{"ASK have somebody run NAME"},
		runs:  []wanted{{"ask", []string{`"action":"commands"`, "NAME"}, []string{"Running", "NAME"}}, errandRun},
		calls: 1 + rig.ErrandCalls, atOnce: 1, play: router(`{"commands":["dispatch run NAME"]}`),
	}
	// A command that sets its own cap waits for Confirm.
	confirmed = &kind{
		name: "ask, confirmed", texts: []string{"ASK spend up to a dollar on NAME"},
		runs:  []wanted{{"ask", []string{`"needs_confirm":true`, "NAME"}, []string{"Running", "NAME"}}, errandRun},
		calls: 1 + rig.ErrandCalls, atOnce: 1, play: router(`{"commands":["dispatch --max-cost 1 run NAME"]}`),
	}
	// checkReminders follows what it sends.
	reminder = &kind{
		name: "reminder", texts: []string{"/remind in 1 second see to NAME TO"},
		runs: []wanted{{"remind", []string{"NAME"}, nil}},
	}
	// cost is answered without a run.
	cost = &kind{name: "cost", texts: []string{"/cost"}}

	// quickKinds need no sandbox, and take far less time than the others.
	quickKinds = []*kind{digest, research, orchestrate, dispatch, answered, routed, confirmed, reminder}
)

// An errand is one message from the owner. Its name is in all that it causes, except
// for a digest, which takes no words.
type errand struct {
	*kind
	number int
	// to is a destination, or "" for the chat.
	to, text string
	// page is what a flow of the web reads, and tree what a build must end with.
	page, tree string
	// message is Telegram's id for it.
	message int
}

func (e *errand) String() string { return fmt.Sprintf("%q in message %d", e.text, e.message) }

func (e *errand) fill(text string) string {
	flag, ask := "", "@"+flowtest.BotName
	if e.to != "" {
		flag, ask = " --to "+e.to, "/ask --to "+e.to
	}
	return strings.NewReplacer("NAME", fmt.Sprint("errand-", e.number), "PAGE", e.page, " TO", flag, "ASK", ask, "TREE", e.tree).Replace(text)
}

// prepare makes an errand and what it needs. Luck picks its words and its channel.
func (s *siege) prepare(a aim, luck float64) *errand {
	k := a.kind
	e := &errand{kind: k, number: len(s.model.expected()) + 1, to: a.destination(luck)}
	name := e.fill("NAME")
	switch k {
	case research, orchestrate, dispatch:
		page := s.World.Page(name, rig.Sentence)
		page.URL = s.site + "/pages/" + name
		e.page = page.URL
		s.World.Find(name+" ", page)
		if k == research { // searches with the same results would share a scout
			locks := s.World.Page(name+"-locks", "A lock keeps other writers out of "+name+".")
			locks.URL = page.URL + "-locks"
			s.World.Find(name+" locks", locks, page)
		}
	case review:
		s.repo.commit(name, map[string]string{project.Source: project.Wrong + "# " + name + "\n"})
	case build:
		e.tree = s.repo.built
	}
	e.text = e.fill(k.texts[int(luck*1000)%len(k.texts)])
	s.model.expect(e)
	return e
}

func (s *siege) send(e *errand) {
	e.message = s.Bot.Post(flowtest.TelegramMessage{Chat: commandChat, Text: e.text})
}

// confirm taps each Confirm that has arrived, so a question that came twice is answered twice.
func (s *siege) confirm() {
	sent := s.Bot.Sent()
	for _, m := range sent[s.read:] {
		if isQuestion(m) && len(m.Buttons) > 0 {
			s.Bot.Press(flowtest.Owner, m, "Confirm")
		}
	}
	s.read = len(sent)
}

func isQuestion(m flowtest.TelegramMessage) bool { return strings.HasPrefix(m.Text, "Run this?") }
