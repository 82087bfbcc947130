package flowtest

import (
	"slices"
	"strings"
)

// A Reply is one turn of the model. Set Text, Calls or both; or Answer; or Status.
type Reply struct {
	// Text is plain content, or with Status the error's message.
	Text string
	// Calls are made together, in one turn.
	Calls []Call
	// Answer becomes the arguments of a call to final_answer when that tool is
	// on offer, and plain content otherwise.
	Answer string
	// Status, when set, is an HTTP error to send instead of a turn.
	Status int
	// Truncated reports that the output cap cut the turn short.
	Truncated bool
	// BreakAt, when set, drops the connection after this share of the stream, above 0 and below 1,
	// and always before the turn's end.
	BreakAt float64
	// Usage is reported as it is. Nil means a token for every four bytes, with
	// the output held to the request's cap.
	Usage *Usage
}

// A Call is the model's use of a tool.
type Call struct {
	// Name need not be a tool that is on offer.
	Name string
	// Args is sent as it is, valid JSON or not.
	Args string
}

// Usage counts the tokens of one request. Input includes Cached.
type Usage struct {
	Input, Output, Cached int
}

// A Script is a series of replies, each given once and in order. Its methods
// return it, for chaining.
type Script struct {
	world        *World
	match, model string
	steps        []step
	used         int
	forever      bool
}

type step struct {
	reply func(Request) Reply
	usage *Usage
	held  bool
	until <-chan struct{}
}

// When starts a script for the requests whose Text holds substring; "" matches
// all. Of the scripts that match and have a reply left, the oldest answers.
func (w *World) When(substring string) *Script {
	s := &Script{world: w, match: substring}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.scripts = append(w.scripts, s)
	return s
}

// OnModel limits the script to requests for one model.
func (s *Script) OnModel(id string) *Script {
	s.world.mu.Lock()
	defer s.world.mu.Unlock()
	s.model = id
	return s
}

// Func adds a reply computed from the request. With Forever, reply may be
// called from several goroutines at once.
func (s *Script) Func(reply func(Request) Reply) *Script {
	s.world.mu.Lock()
	defer s.world.mu.Unlock()
	s.steps = append(s.steps, step{reply: reply})
	return s
}

// Reply adds a fixed reply.
func (s *Script) Reply(r Reply) *Script { return s.Func(func(Request) Reply { return r }) }

// Call adds a turn that calls one tool.
func (s *Script) Call(name, args string) *Script { return s.Calls(Call{Name: name, Args: args}) }

// Calls adds a turn that calls several tools at once.
func (s *Script) Calls(calls ...Call) *Script { return s.Reply(Reply{Calls: calls}) }

// Answer adds a final answer: a call to final_answer with text as its arguments
// when that tool is on offer, and plain content otherwise.
func (s *Script) Answer(text string) *Script { return s.Reply(Reply{Answer: text}) }

// Say adds a turn of plain content, whatever tools are on offer.
func (s *Script) Say(text string) *Script { return s.Reply(Reply{Text: text}) }

// Fail adds one HTTP error. It asks for a wait of a millisecond, so a retry comes
// at once and takes the next reply. For a lasting outage, add Forever.
func (s *Script) Fail(status int) *Script { return s.Reply(Reply{Status: status}) }

// Hang adds a reply that never comes: the request stays open until the client
// hangs up.
func (s *Script) Hang() *Script { return s.Say("").After(nil) }

// After holds back the last reply added until release is closed or yields a
// value. If the client hangs up first, the reply is spent all the same.
func (s *Script) After(release <-chan struct{}) *Script {
	return s.changeLast("After", func(last *step) { last.held, last.until = true, release })
}

// Using sets the usage that the last reply added reports.
func (s *Script) Using(usage Usage) *Script {
	return s.changeLast("Using", func(last *step) { last.usage = &usage })
}

// Forever repeats the script's last reply without end. It must still be asked
// for at least once.
func (s *Script) Forever() *Script {
	return s.changeLast("Forever", func(*step) { s.forever = true })
}

func (s *Script) changeLast(method string, change func(*step)) *Script {
	s.world.mu.Lock()
	defer s.world.mu.Unlock()
	if len(s.steps) == 0 {
		s.world.t.Errorf("flowtest: %s must follow a reply in the script for %q", method, s.match)
		return s
	}
	change(&s.steps[len(s.steps)-1])
	return s
}

// next records a request and takes the step that answers it.
func (w *World) next(req Request) (step, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.requests = append(w.requests, req)
	close(w.arrival)
	w.arrival = make(chan struct{})

	i := slices.IndexFunc(w.scripts, func(s *Script) bool {
		return (s.used < len(s.steps) || s.forever) && (s.model == "" || s.model == req.Model) && strings.Contains(req.Text, s.match)
	})
	if i < 0 {
		return step{}, false
	}
	s := w.scripts[i]
	s.used = min(s.used+1, len(s.steps))
	return s.steps[s.used-1], true
}
