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
	"encoding/json"
	"errors"
	"fmt"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
)

var (
	// ErrNoModel says that no model is configured.
	ErrNoModel = provider.ErrNoModel
	// ErrDenied says that asking again is of no use until the owner fixes a key, the
	// credit, or a model's name or address.
	ErrDenied = provider.ErrDenied
	// ErrBudget says that a cap left no room even for a final answer.
	ErrBudget = guardrails.ErrBudget
	// ErrSharedBudget is the ErrBudget of the day's or the month's cap, and not of the run's own.
	ErrSharedBudget = guardrails.ErrShared
	// ErrOutage says that the model could not be reached or did not reply in time, or that
	// such calls have used up a cap. It is never also ErrBudget.
	ErrOutage = scope.ErrOutage
	// ErrTooLong says that the conversation does not fit the model.
	ErrTooLong = scope.ErrTooLong
	// ErrNoAnswer says that the model replied, and none of its answers was accepted.
	ErrNoAnswer = errors.New("no usable answer")
)

// A Tier is a class of model. The owner's config says which model that is.
type Tier int

// A tier that the config leaves unset is Default.
const (
	Default Tier = iota
	Fast
	Smart
)

// An Effort is how hard a model thinks before it answers.
type Effort = provider.Effort

// The efforts. A model that lacks one gets the nearest that it has.
const (
	EffortNone   = provider.EffortNone
	EffortLow    = provider.EffortLow
	EffortMedium = provider.EffortMedium
	EffortHigh   = provider.EffortHigh
)

const (
	defaultTurns  = 8
	defaultOutput = 8000
	maxRepairs    = 2
)

// An Agent answers a task with a T: a struct, whose json and jsonschema tags
// describe it to the model, or a string for plain text.
type Agent[T any] struct {
	// Name picks the prompt file, and the model under "agents" in the config,
	// where FLOW/NAME beats NAME.
	Name string
	// Label tells apart agents of one Name in progress lines and in the history.
	Label string
	// SharedPrompt names a second prompt file, which several agents have in common.
	SharedPrompt string
	// PromptLast sends the agent's own prompt after its first task, and not before. Agents that
	// differ in nothing else then begin their requests alike, which a server can cache.
	PromptLast bool
	// Instructions follow the prompt file, which may then be missing.
	Instructions string
	// Tier picks the model, unless the config names one for this agent.
	Tier Tier
	// Model, when set, beats the tier and the config. Only --model beats it.
	Model string
	// Effort holds unless the config sets one for this agent or its tier. Empty leaves it to the model.
	Effort Effort
	// Images go with the first task, and each must pass IsImage. The owner's vision_model then beats the tier.
	Images [][]byte
	// Tools are on offer until the agent must answer.
	Tools []Tool
	// Check may refuse an answer. Its error goes back to the model, which gets
	// two more tries.
	Check func(T) error
	// MaxTurns caps the model calls, repairs included. Zero means 8. The
	// owner's --max-turns beats both, except for an agent that works inside
	// another's tool and has a cap of its own.
	MaxTurns int
	// MaxOutput is the room for each reply in tokens. Zero means 8,000. A model that
	// reasons gets more, as far as the budget allows.
	MaxOutput int
}

// Run has the agent work on a task until it has an answer that passes Check. Each
// call to the model is a step, and counts against the run's caps. Once the agent has
// begun, an error wraps an *Unfinished.
func (a Agent[T]) Run(ctx context.Context, task string) (T, error) {
	return a.Session().Run(ctx, task)
}

// HasModel says whether Run would have a model to ask, for a flow that has slow
// work to do first.
func (a Agent[T]) HasModel(ctx context.Context) bool {
	return len(modelsFor(ctx, a.profile(nil))) > 0
}

func (a Agent[T]) profile(schema json.RawMessage) profile {
	return profile{
		name: a.Name, label: cmp.Or(a.Label, a.Name), shared: a.SharedPrompt, promptLast: a.PromptLast, instructions: a.Instructions, model: a.Model, tier: a.Tier, effort: a.Effort,
		tools: a.Tools, sees: len(a.Images) > 0, maxOutput: cmp.Or(a.MaxOutput, defaultOutput), schema: schema,
	}
}

// loop goes on from the task that c was last given.
func (a Agent[T]) loop(ctx context.Context, c *conversation, form form[T]) (answer T, err error) {
	defer c.account.Close()
	defer func() {
		if err != nil {
			err = c.unfinished(err)
		}
	}()

	turns := cmp.Or(c.run.Options.MaxTurns, a.MaxTurns, defaultTurns)
	if ctx.Value(inTool{}) != nil {
		turns = cmp.Or(a.MaxTurns, turns)
	}
	firstRefused := 0 // the turn of the first answer that was refused
	for turn, repairs := 1, 0; ; turn++ {
		if turn == turns {
			c.takeTools("this is your last turn")
		}
		recovered := c.run.Checkpoint()
		reply, err := c.ask(ctx)
		if err != nil {
			c.run.Count(func(t *scope.Tally) { t.Refused++ })
			return answer, err
		}
		text, answered := c.answerIn(reply.Message)
		if !answered {
			if repairs == 0 {
				recovered()
			}
			c.holdAnswer(reply.Model)
			if err := c.runTools(ctx, reply.Message.Calls); err != nil {
				return answer, err
			}
			continue
		}
		answer, fault := form.read(text, reply, c.request().Retired)
		if fault == nil {
			recovered()
			c.run.Count(func(t *scope.Tally) { t.Accepted++ })
			return answer, nil
		}
		c.run.Count(func(t *scope.Tally) { t.Refused++ })
		firstRefused = cmp.Or(firstRefused, turn)
		if repairs++; repairs > maxRepairs || turn >= turns {
			err := fmt.Errorf("%w after %d turns: %w", ErrNoAnswer, turn, fault)
			scope.Reject(ctx, err, turn-firstRefused+1)
			return answer, err
		}
		c.progress("correcting its answer")
		c.refuse(reply.Message, fault)
		if !form.fits(text) {
			// Only without tools can a server hold a model to the schema, and a
			// small one that has missed it once will otherwise miss it again.
			c.takeTools("you have begun to answer")
		}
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
