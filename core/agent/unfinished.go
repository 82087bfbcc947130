package agent

import (
	"errors"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
)

// Unfinished is the error of an agent that had begun its work and gave no
// answer, as when its context timed out.
type Unfinished struct {
	// Turns counts the replies that the model gave.
	Turns int
	// Said is what the model wrote along the way, and Calls are its tool calls,
	// each as a name and arguments. None of it has passed Check.
	Said, Calls []string
	// Results are the starts of what the last tool calls returned.
	Results []string
	// Starved says that the budget had no room for its next call, or none in time.
	Starved bool
	// Err is why it stopped. Error and Unwrap pass it on.
	Err error
}

func (u *Unfinished) Error() string { return u.Err.Error() }
func (u *Unfinished) Unwrap() error { return u.Err }

func (c *conversation) unfinished(err error) error {
	u := &Unfinished{Err: err, Starved: errors.Is(err, ErrBudget) || errors.Is(err, guardrails.ErrQueued)}
	for _, m := range c.messages {
		switch m.Role {
		case provider.Assistant:
			u.Turns++
			u.Calls, u.Results = append(u.Calls, actions(provider.Reply{Message: m})...), nil
			if _, markup := provider.StrayCalls(m.Text); m.Text != "" && !markup {
				u.Said = append(u.Said, m.Text)
			}
		case provider.Tool:
			u.Results = append(u.Results, cut(m.Text, resultsKept))
		}
	}
	return u
}
