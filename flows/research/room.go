package research

import (
	"context"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/flows/internal/cite"
)

// bytesPerToken holds for dense text. With prose it leaves a third of a context for later turns.
const bytesPerToken = 2

const maxNoteBytes = 24_000

// sizes are how many bytes of text the agents are shown.
type sizes struct {
	// taskBytes of pages are shown to a scout at most, and pageBytes of a long one that a search found.
	taskBytes, pageBytes int
	// noteBytes of notes are shown to the writer.
	noteBytes int
}

// measure fits the prompts to the budget, against which text is reserved at a token a byte,
// and to the models' contexts. Its steps leave the prompts alone when a run resumes with
// another budget.
func measure(ctx context.Context) (sizes, error) {
	budget, err := flow.Step(ctx, "first budget", nil, func(ctx context.Context) (int, error) { return agent.CurrentBudget(ctx).MaxTokens, nil })
	if err != nil {
		return sizes{}, err
	}
	type contexts struct{ Scout, Writer int }
	room, err := flow.Step(ctx, "room", nil, func(ctx context.Context) (contexts, error) {
		return contexts{Scout: newScout(cite.NewSources(), "", 0, 0).Room(ctx), Writer: writer().Room(ctx)}, nil
	})
	within := func(tokens, bytes int) int {
		const least = 1600
		if tokens == 0 {
			return bytes
		}
		return min(bytes, max(least, tokens*bytesPerToken))
	}
	return sizes{
		taskBytes: within(room.Scout, min(max(budget/6, 3600), 64_000)),
		pageBytes: min(max(budget/20, 1200), 3000),
		noteBytes: within(room.Writer, min(max(budget/8, 2500), maxNoteBytes)),
	}, err
}

// leastPageBytes has room for one passage, and for a word on how to get more.
const leastPageBytes = 800

// found is how much a scout sees of each of n pages that the owner did not name.
func (s sizes) found(n int) cite.Size {
	const shortPage = 8000
	share := max(s.taskBytes/n, leastPageBytes)
	return cite.Size{Whole: min(share, shortPage), Excerpt: min(share, s.pageBytes)}
}

// named is how much a scout sees of each of n pages that the owner asks about.
func (s sizes) named(n int) cite.Size {
	share := max(s.taskBytes/n, leastPageBytes)
	return cite.Size{Whole: share, Excerpt: share}
}

// brief is for a scout whose first task was too much for the budget or the model.
func (s sizes) brief(n int) cite.Size {
	size := s.found(n).Excerpt
	return cite.Size{Whole: size, Excerpt: size}
}
