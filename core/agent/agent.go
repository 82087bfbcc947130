// Package agent is the one loop in which models work: check the budget, ask the
// model, record the reply, run its tools, repeat.
//
// An Agent is a value with a typed answer. One with tools answers by calling
// the tool final_answer, and one without is asked for JSON. When its turns or
// the budget run out, or it repeats itself, it loses its tools and must answer
// with what it has.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
)

var (
	// ErrNoModel says that no model is configured.
	ErrNoModel = errors.New("no model is configured: set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server")
	// ErrBudget says that a cap left no room even for a final answer.
	ErrBudget = guardrails.ErrBudget
)

// A Tier is a class of model. The owner's config says which model that is.
type Tier int

// A tier that the config leaves unset is Default.
const (
	Default Tier = iota
	Fast
	Smart
)

const (
	defaultTurns  = 8
	defaultOutput = 8000
	maxRepairs    = 2
)

// An Agent answers a task with a T: a struct, whose json and jsonschema tags
// describe it to the model, or a string for plain text.
type Agent[T any] struct {
	// Name picks the prompt file, and the model under "agents" in the config.
	Name  string
	Tier  Tier
	Tools []Tool
	// Check may refuse an answer. Its error goes back to the model, which gets
	// two more tries.
	Check func(T) error
	// MaxTurns caps the model calls, repairs included. Zero means 8, and the
	// owner's --max-turns beats both.
	MaxTurns int
	// MaxOutput caps each reply in tokens, reasoning included. Zero means 8,000.
	MaxOutput int
}

// Run has the agent work on a task until it has an answer that passes Check.
func (a Agent[T]) Run(ctx context.Context, task string) (T, error) {
	answer, err := a.converse(scope.Enter(ctx, a.Name), task)
	if err != nil {
		var none T
		return none, fmt.Errorf("%s: %w", a.Name, err)
	}
	return answer, nil
}

func (a Agent[T]) converse(ctx context.Context, task string) (answer T, err error) {
	form, err := newForm(a.Check)
	if err != nil {
		return answer, err
	}
	c, err := begin(ctx, profile{a.Name, a.Tier, a.Tools, cmp.Or(a.MaxOutput, defaultOutput), form.schema}, task)
	if err != nil {
		return answer, err
	}
	defer c.account.Close()

	turns := cmp.Or(c.run.Options.MaxTurns, a.MaxTurns, defaultTurns)
	for turn, repairs := 1, 0; ; turn++ {
		if turn == turns {
			c.takeTools("this is your last turn")
		}
		reply, err := c.ask(ctx)
		if err != nil {
			return answer, err
		}
		text, answered := c.answerIn(reply.Message)
		if !answered {
			if err := c.runTools(ctx, reply.Message.Calls); err != nil {
				return answer, err
			}
			continue
		}
		answer, fault := form.read(text, reply)
		if fault == nil {
			return answer, nil
		}
		if repairs++; repairs > maxRepairs || turn >= turns {
			return answer, fmt.Errorf("no usable answer after %d turns: %w", turn, fault)
		}
		c.progress("correcting its answer")
		c.refuse(reply.Message, fault)
	}
}

// answerIn finds the answer in a reply, unless the reply asks for tools that
// the agent may still use.
func (c *conversation) answerIn(m provider.Message) (text string, answered bool) {
	for _, call := range m.Calls {
		if call.Name == answerTool && c.schema != nil {
			// An answer beside other calls was written without their results.
			return call.Arguments, len(m.Calls) == 1 || !c.hasTools
		}
	}
	return m.Text, len(m.Calls) == 0 || !c.hasTools
}
