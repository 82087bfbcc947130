package history

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"aiflow/core/internal/store"
)

// A Span is a step with its place in time.
type Span struct {
	// ID stays the same while the run works, which Number does not.
	ID string `json:"id"`
	Step
	StartedAt time.Time `json:"started_at"`
	ModelCall bool      `json:"model_call"`
	// InFlight says that a request is out, and ElapsedMS is then the time so far.
	InFlight bool `json:"in_flight"`

	Used store.Usage `json:"-"`
}

// End is when the step ended, or about now if it has not.
func (s Span) End() time.Time { return s.StartedAt.Add(time.Duration(s.ElapsedMS) * time.Millisecond) }

// Spans returns the trace's steps, in the order in which they began.
func (t Trace) Spans() []Span {
	spans := make([]Span, len(t.Steps))
	for i, step := range t.Steps {
		sum := sha256.Sum256(fmt.Append(nil, step.key))
		s := Span{ID: hex.EncodeToString(sum[:8]), Step: step, StartedAt: step.started.Time().UTC(), ModelCall: step.modelCall}
		var requests int64
		for _, request := range step.Requests {
			s.Used.Add(request.Usage.Used)
			requests += request.elapsedSoFar()
			s.InFlight = request.State == State(store.Running)
		}
		s.ElapsedMS = max(s.ElapsedMS, requests)
		spans[i] = s
	}
	return spans
}

func (r Request) elapsedSoFar() int64 {
	if r.State == State(store.Running) {
		return max(0, time.Since(r.StartedAt).Milliseconds())
	}
	return r.ElapsedMS
}

// Attempts is Spans with one for each request, since a model call may have been tried
// several times, and hours apart. Those of one call share its ID.
func (t Trace) Attempts() (attempts []Span) {
	for _, span := range t.Spans() {
		sent := false
		for i, request := range span.Requests {
			a := span
			a.Requests, a.Used, a.InFlight = span.Requests[i:i+1], request.Usage.Used, request.State == State(store.Running)
			a.StartedAt, a.ElapsedMS, a.Error = request.StartedAt, request.elapsedSoFar(), request.Error
			// The journal has only the last try's outcome, which may have been a refusal before any request.
			if sent = !request.StartedAt.Before(span.StartedAt); sent && i == len(span.Requests)-1 {
				a.Error = cmp.Or(span.Error, a.Error)
			}
			attempts = append(attempts, a)
		}
		if !sent {
			span.Requests, span.Used = nil, store.Usage{}
			span.ElapsedMS = t.Steps[span.Number-1].ElapsedMS
			attempts = append(attempts, span)
		}
	}
	slices.SortStableFunc(attempts, func(a, b Span) int { return a.StartedAt.Compare(b.StartedAt) })
	return attempts
}

// A RunCost is a run's usage, whole and in parts.
type RunCost struct {
	Total Usage                         `json:"total"`
	By    map[store.Grouping][]CostLine `json:"by"`
}

// LoadRunCost sums a run's settled calls.
func LoadRunCost(db store.Reader, run store.Run) (RunCost, error) {
	calls, err := db.Calls(run.ID)
	var total store.Usage
	agents, models := []CostLine{}, []CostLine{}
	for _, call := range calls {
		if call.Ended != 0 {
			total.Add(call.Usage)
			agents, models = charge(agents, call.Agent, call.Usage), charge(models, call.Model, call.Usage)
		}
	}
	return RunCost{usageOf(total), map[store.Grouping][]CostLine{store.ByAgent: agents, store.ByModel: models}}, err
}

func charge(lines []CostLine, name string, used store.Usage) []CostLine {
	i := slices.IndexFunc(lines, func(l CostLine) bool { return l.Name == name })
	if i < 0 {
		i, lines = len(lines), append(lines, CostLine{Name: name})
	}
	used.Add(lines[i].Used)
	lines[i].Usage = usageOf(used)
	return lines
}
