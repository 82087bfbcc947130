package digest

import (
	"context"
	"errors"
	"slices"
	"time"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/flows/digest/internal/rank"
	"aiflow/flows/digest/internal/story"
)

// mostTitles is how many stories triage may see.
const mostTitles = 400

// verdict is the answer of triage, in the numbers of its titles.
type verdict struct {
	Keep    []int `json:"keep" jsonschema:"The stories for the editor, best first."`
	Repeats []int `json:"repeats,omitempty" jsonschema:"The stories that only retell one which the reader was sent."`
}

// A sorting is what triage made of the candidates.
type sorting struct {
	shortlist shortlist
	// titles counts those that triage judged, and kept those that it put on the shortlist.
	titles, kept int
	// unwanted are the stories that it had room for and did not want.
	unwanted []story.Story
	// failure says why code made the shortlist in its place.
	failure error
}

var errFewTitles = errors.New("the fast model's context holds too few titles")

// triage cuts the candidates down to a shortlist. It asks no model if they all fit on it, and
// leaves the choice to the ranking if the model fails.
func triage(ctx context.Context, p plan, found collection, now time.Time) sorting {
	size := p.shortlistSize()
	if len(found.Candidates) <= size {
		return sorting{shortlist: found.Candidates}
	}
	ranked := shortlist(found.Candidates[:size])
	// Triage is of no use if it spends what the curator needs.
	release := newCurator(p, &library{}).Reserve(ctx, len(ranked.within(found.Room, p, now).task(p, now)))
	defer release()
	titles, answer, err := judgeTitles(ctx, titleList{p: p, taste: found.Taste, stories: found.Candidates})
	if err != nil {
		return sorting{shortlist: ranked, failure: err}
	}
	return answer.apply(found.Candidates[:titles], p)
}

// judgeTitles shows the model as many titles as its context and the budget allow, and
// returns their number.
func judgeTitles(ctx context.Context, list titleList) (int, verdict, error) {
	size := list.p.shortlistSize()
	// A second turn would double the cost, for a choice that code can make too.
	judge := agent.Agent[verdict]{Name: "triage", Tier: agent.Fast, MaxTurns: 1, MaxOutput: 1000 + 5*size}
	for cause := errFewTitles; ; {
		room, err := flow.Step(ctx, "triage room", len(list.stories), func(ctx context.Context) (int, error) { return judge.Room(ctx), nil })
		if err != nil {
			return 0, verdict{}, err
		}
		if list = list.within(room); len(list.stories) <= size {
			return 0, verdict{}, cause
		}
		judge.Check = func(v verdict) error { return v.check(len(list.stories)) }
		answer, err := judge.Run(ctx, list.task())
		if !errors.Is(err, agent.ErrTooLong) && !errors.Is(err, agent.ErrBudget) {
			return len(list.stories), answer, err
		}
		cause, list.stories = err, list.stories[:len(list.stories)*2/3]
	}
}

// check lets a stray number pass among good ones.
func (v verdict) check(titles int) error {
	if len(v.Keep) > 0 && !slices.ContainsFunc(v.Keep, func(n int) bool { return n >= 1 && n <= titles }) {
		return errors.New("the answer has none of the titles' numbers")
	}
	return nil
}

// apply puts first what triage kept. The ranking fills the places that are left, since it
// has read the summaries too, but with no story that the owner has had.
func (v verdict) apply(judged []story.Story, p plan) sorting {
	size, placed := p.shortlistSize(), map[int]bool{}
	var kept []story.Story
	for _, n := range v.Keep {
		if n >= 1 && n <= len(judged) && !placed[n] && len(kept) < size {
			placed[n], kept = true, append(kept, judged[n-1])
		}
	}
	sorted := sorting{shortlist: rank.Spread(kept, p.MaxItems), titles: len(judged), kept: len(kept)}
	for i, s := range judged {
		switch {
		case placed[i+1] || len(kept) == size:
		case i < size && len(sorted.shortlist) < size && (len(kept) == 0 || !slices.Contains(v.Repeats, i+1)):
			sorted.shortlist = append(sorted.shortlist, s)
		default:
			sorted.unwanted = append(sorted.unwanted, s)
		}
	}
	return sorted
}
