package review

import (
	"context"
	"errors"
	"slices"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/flows/review/internal/change"
)

// mostUnmetered bounds what free models add to a review, for the sake of memory.
const mostUnmetered = 2 << 20

// readers returns the agents that read each batch, as far as their models and prompts go.
func readers(c change.Change) (agent.Agent[judgement], []agent.Agent[claims]) {
	p := newPanel(c, plan{}, batch{})
	var specialists []agent.Agent[claims]
	for _, s := range p.seats {
		specialists = append(specialists, specialistAgent(c, s.specialty))
	}
	return p.chair(), specialists
}

// readable is the most bytes that the run's budget could have reviewed. Each agent that it
// counts reads them all, and hardly any text has more than eight bytes to a token.
func readable(ctx context.Context) int {
	chair, specialists := readers(change.Change{})
	all := 1 + len(specialists)
	metered := len(slices.DeleteFunc(specialists, func(a agent.Agent[claims]) bool { return a.Unmetered(ctx) }))
	if !chair.Unmetered(ctx) {
		metered++
	}
	if metered == 0 {
		return mostUnmetered
	}
	tokens := agent.CurrentBudget(ctx).MaxTokens
	return max(tokens/all*8, min(tokens/metered*8, mostUnmetered))
}

// taskRoom is the most bytes of rules and batch that every reader's context holds, or zero
// if no context is known.
func taskRoom(ctx context.Context, c change.Change) int {
	// Numbered lines of code are dense. Under the least, a batch would show nothing whole.
	const bytesPerToken, least = 2, 800
	chair, specialists := readers(c)
	rooms := []int{chair.Room(ctx)}
	for _, specialist := range specialists {
		rooms = append(rooms, specialist.Room(ctx))
	}
	if rooms = slices.DeleteFunc(rooms, func(tokens int) bool { return tokens == 0 }); len(rooms) == 0 {
		return 0
	}
	return max(least, bytesPerToken*slices.Min(rooms))
}

// smallerRoom returns the room that is now known, if a batch did not fit and the plan
// allowed for more. Otherwise it returns zero.
func smallerRoom(ctx context.Context, c change.Change, p plan, panel *panel, chairErr error) (int, error) {
	if !errors.Is(chairErr, agent.ErrTooLong) && !slices.ContainsFunc(panel.seats, func(s *seat) bool { return errors.Is(s.failure, agent.ErrTooLong) }) {
		return 0, nil
	}
	room, err := flow.Step(ctx, "room", p.Limit, func(ctx context.Context) (int, error) { return taskRoom(ctx, c), nil })
	if room >= len(panel.task(correctness)) || p.Limit > 0 && room >= p.Limit {
		return 0, err
	}
	return room, err
}

// read plans the batches and has them examined. A server behind a gateway shows its context
// only by cutting a prompt, so it starts over when a batch turns out too long.
func (j *job) read(ctx context.Context, c *change.Change, m memory, total int) (plan, examination, error) {
	for input, room := []any{j.Rules, j.BatchChars}, 0; ; {
		p, err := flow.Step(ctx, "prepare", input, func(ctx context.Context) (plan, error) {
			c, err := c.Here(ctx)
			if err != nil {
				return plan{}, err
			}
			if room == 0 && len(c.Files) > 0 {
				room = taskRoom(ctx, c)
			}
			return prepare(ctx, c, j.Rules, j.BatchChars, room, total)
		})
		if err != nil {
			return p, examination{}, err
		}
		c.Kept = p.Kept
		found, err := examine(ctx, *c, p, m)
		if err != nil || found.room == 0 {
			return p, found, err
		}
		input, room = []any{j.Rules, j.BatchChars, found.room}, found.room
	}
}
