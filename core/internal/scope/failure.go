package scope

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
)

// ErrTooLong says that a prompt does not fit the model.
var ErrTooLong = errors.New("the prompt is too long for the model")

// ErrOutage says that a model could not be reached, or did not reply in time.
var ErrOutage = errors.New("the model is out of reach")

// ErrNoRoom says that a cap refused a call, whether work or an outage had used it up.
var ErrNoRoom = errors.New("no room under a cap")

// ErrMisuse is what every Misuse matches.
var ErrMisuse = errors.New("wrong usage")

// A Misuse is an error in what the owner asked for.
type Misuse struct{ Err error }

func (m Misuse) Error() string   { return m.Err.Error() }
func (m Misuse) Unwrap() []error { return []error{m.Err, ErrMisuse} }

// OutOfTime ends a run that has used up this much time, and just before that its calls to models.
type OutOfTime time.Duration

func (t OutOfTime) Error() string {
	return fmt.Sprintf("the run reached its time limit of %s; raise --timeout", time.Duration(t))
}

// Unwrap makes it a deadline like any other, and so temporary.
func (OutOfTime) Unwrap() error { return context.DeadlineExceeded }

// A failure is a step's error as the journal keeps it: its text, and the few
// facts about it that callers act on.
type failure struct {
	Text     string `json:"text"`
	Passing  bool   `json:"passing,omitempty"`
	Budget   bool   `json:"budget,omitempty"`
	Shared   bool   `json:"shared,omitempty"`
	Outage   bool   `json:"outage,omitempty"`
	NoRoom   bool   `json:"no_room,omitempty"`
	Queued   bool   `json:"queued,omitempty"`
	Denied   bool   `json:"denied,omitempty"`
	TooLong  bool   `json:"too_long,omitempty"`
	Misuse   bool   `json:"misuse,omitempty"`
	TimedOut bool   `json:"timed_out,omitempty"`
}

func (f *failure) Error() string   { return f.Text }
func (f *failure) Temporary() bool { return f.Passing }

func (f *failure) Is(target error) bool {
	return f.Budget && target == guardrails.ErrBudget ||
		f.Shared && target == guardrails.ErrShared ||
		f.Outage && target == ErrOutage ||
		(f.Budget || f.NoRoom) && target == ErrNoRoom ||
		f.Queued && target == guardrails.ErrQueued ||
		f.Denied && target == provider.ErrDenied ||
		f.TooLong && target == ErrTooLong ||
		f.Misuse && target == ErrMisuse ||
		f.TimedOut && target == context.DeadlineExceeded
}

func encodeFailure(err error) string {
	refusal, refused := errors.AsType[*provider.Error](err)
	lost, usedUp := errors.AsType[*guardrails.Outage](err)
	outage := usedUp || refused && refusal.Temporary() || errors.As(err, new(OutOfTime)) || errors.Is(err, ErrOutage)
	encoded, _ := json.Marshal(failure{ // text and flags always marshal
		Text:     err.Error(),
		Passing:  Passing(err),
		Budget:   errors.Is(err, guardrails.ErrBudget) && !outage,
		Shared:   errors.Is(err, guardrails.ErrShared) && !outage,
		Outage:   outage,
		NoRoom:   usedUp && !lost.Retry || errors.Is(err, guardrails.ErrBudget),
		Queued:   errors.Is(err, guardrails.ErrQueued),
		Denied:   errors.Is(err, provider.ErrDenied),
		TooLong:  refused && refusal.Kind == provider.Overflow,
		Misuse:   errors.Is(err, ErrMisuse),
		TimedOut: errors.Is(err, context.DeadlineExceeded),
	})
	return string(encoded)
}

func decodeFailure(encoded string) error {
	f := &failure{}
	if err := json.Unmarshal([]byte(encoded), f); err != nil {
		return err
	}
	return f
}

// FailureText returns the message of a journalled failure.
func FailureText(encoded string) string { return decodeFailure(encoded).Error() }

// Passing says whether any cause of err may go away by itself, as an outage does.
func Passing(err error) bool {
	if cause, ok := err.(interface{ Temporary() bool }); ok {
		return cause.Temporary()
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return slices.ContainsFunc(joined.Unwrap(), Passing)
	}
	return err != nil && Passing(errors.Unwrap(err))
}
