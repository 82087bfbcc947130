package history

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"aiflow/core/guard"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// A Trace is a run with all that it did.
type Trace struct {
	Summary
	Steps []Step `json:"steps"`

	run store.Run
}

// A Step is a step of the journal, or a model call that never reached it.
type Step struct {
	// Number counts from 1, in the order in which the steps began.
	Number    int    `json:"number"`
	Path      string `json:"path"`
	Name      string `json:"name"`
	ElapsedMS int64  `json:"elapsed_ms"`
	Error     string `json:"error,omitempty"`
	// Requests are the tries at a model call, retries and fallbacks included.
	Requests []Request `json:"requests,omitempty"`

	key       store.StepKey
	started   store.Instant
	modelCall bool
}

// A Request is one try at a model call.
type Request struct {
	Model     string    `json:"model"`
	StartedAt time.Time `json:"started_at"`
	// State is running, done, failed, cancelled or interrupted.
	State     State  `json:"state"`
	ElapsedMS int64  `json:"elapsed_ms"`
	Error     string `json:"error,omitempty"`
	InFlight  bool   `json:"in_flight,omitempty"`
	Usage     Usage  `json:"usage"`
}

// LoadTrace joins a run's journal and its ledger.
func LoadTrace(db store.Reader, run store.Run) (Trace, error) {
	journal, err := db.Steps(run.ID)
	if err != nil {
		return Trace{}, err
	}
	calls, err := db.Calls(run.ID)
	if err != nil {
		return Trace{}, err
	}
	steps, index := []Step{}, map[store.StepKey]int{}
	for _, s := range journal {
		step := Step{Path: s.Path, Name: s.Name, ElapsedMS: int64(s.Ended - s.Started), key: s.StepKey, started: s.Started, modelCall: s.ModelCall}
		if s.Failure != "" {
			step.Error = scope.FailureText(s.Failure)
		}
		index[s.StepKey], steps = len(steps), append(steps, step)
	}
	for _, c := range calls {
		if _, journalled := index[c.Step]; !journalled {
			index[c.Step] = len(steps)
			steps = append(steps, Step{Path: c.Step.Path, Name: c.Agent, key: c.Step, started: c.Started, modelCall: true})
		}
		request := Request{Model: c.Model, StartedAt: c.Started.Time().UTC(), State: stateOfCall(db, c), Error: c.Error, InFlight: c.Ended == 0}
		var used store.Usage // until it has ended, a call's usage is only what was reserved
		if !request.InFlight {
			request.ElapsedMS, used = int64(c.Ended-c.Started), c.Usage
		}
		request.Usage = usageOf(used)
		steps[index[c.Step]].Requests = append(steps[index[c.Step]].Requests, request)
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(a.started, b.started) })
	for i := range steps {
		steps[i].Number = i + 1
	}
	return Trace{Summary: Summarise(db, run), Steps: steps, run: run}, nil
}

// A Section is one message of a model call, or a step's input, output or error.
type Section struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Body returns a step's Sections as one text.
func (t Trace) Body(db store.Reader, number int) (string, error) {
	sections, err := t.Sections(db, number)
	var out strings.Builder
	for _, s := range sections {
		fmt.Fprintf(&out, "── %s ──\n%s\n", s.Title, s.Text)
	}
	return out.String(), err
}

// Sections returns what went into a step and, last, what came out: for a model
// call, the prompt and the reply.
func (t Trace) Sections(db store.Reader, number int) (sections []Section, err error) {
	if number < 1 || number > len(t.Steps) {
		return nil, fmt.Errorf("run %s has steps 1 to %d", t.RunID, len(t.Steps))
	}
	if t.run.Pruned {
		return nil, fmt.Errorf("run %s is older than keep_history, so its prompts and replies have been pruned", t.RunID)
	}
	step, err := db.Step(t.RunID, t.Steps[number-1].key)
	if err != nil {
		return nil, fmt.Errorf("step %d did not finish, so the journal does not hold it: %w", number, err)
	}
	section := func(title, text string) { sections = append(sections, Section{title, guard.Clean(text)}) }
	var request provider.Request
	var reply provider.Reply
	if step.ModelCall && json.Unmarshal([]byte(step.Input), &request) == nil {
		section("system", request.System)
		for _, m := range request.Messages {
			section(string(m.Role), messageText(m))
		}
	} else {
		section("input", step.Input)
	}
	switch {
	case step.ModelCall && json.Unmarshal([]byte(step.Output), &reply) == nil:
		section("reply from "+reply.Model, messageText(reply.Message))
	case step.Failure == "":
		section("output", step.Output)
	}
	if step.Failure != "" {
		section("error", scope.FailureText(step.Failure))
	}
	return sections, nil
}

func messageText(m provider.Message) string {
	lines := []string{m.Text}
	for _, call := range m.Calls {
		lines = append(lines, "→ "+call.Name+" "+call.Arguments)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
