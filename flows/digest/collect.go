package digest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/digest/internal/rank"
	"aiflow/flows/digest/internal/story"
)

const (
	// The curator sees at least minShortlist stories, and spare more than it may pick.
	minShortlist = 30
	spare        = 20
	// maxNotes keeps a network outage from burying the digest in dead feeds.
	maxNotes = 10
)

// A collection is all that the journal keeps of the feeds.
type collection struct {
	Shortlist []story.Story `json:"shortlist"`
	// Addresses has the address of each feed that leads a story, by its key.
	Addresses map[string]string `json:"addresses"`
	Counts    counts            `json:"counts"`
	Notes     []string          `json:"notes"`
}

// counts account for every item: Items = Seen + Muted + Old + Empty + Merged + Stories.
type counts struct {
	Feeds   int `json:"feeds"`
	Failed  int `json:"failed"`
	Items   int `json:"items"`
	Seen    int `json:"seen"`
	Muted   int `json:"muted"`
	Old     int `json:"old"`
	Empty   int `json:"empty"`
	Merged  int `json:"merged"`
	Stories int `json:"stories"`
}

// collect reads the feeds, and returns the best of the stories that are new.
func collect(ctx context.Context, p plan, now, lastRun time.Time) (collection, error) {
	links, err := p.sources(ctx)
	if err != nil {
		return collection{}, err
	}
	links, notes := orStarters(links)
	sieve, err := newSieve(ctx, p, now, lastRun)
	if err != nil {
		return collection{}, err
	}
	flow.Progress(ctx, "reading feeds")
	statuses, sifted, err := readAll(ctx, links, sieve.sift)
	if err != nil {
		return collection{}, err
	}
	if err := saveHealth(ctx, statuses, now); err != nil {
		return collection{}, fmt.Errorf("save the health of the feeds: %w", err)
	}
	failed := failures(statuses)
	if len(failed) == len(statuses) {
		return collection{}, allDead(failed)
	}

	n := counts{Feeds: len(statuses), Failed: len(failed)}
	stories, err := sieve.gather(ctx, statuses, sifted, &n)
	if err != nil {
		return collection{}, err
	}
	votes, err := flow.Load[rank.Vote](ctx, p.state.votes())
	if err != nil {
		return collection{}, err
	}
	rank.Sort(stories, p.Interests, slices.Collect(maps.Values(votes)), now)
	stories = rank.Spread(stories, p.MaxItems)
	flow.Progress(ctx, fmt.Sprintf("%s in %s, %d new", count(n.Items, "item"), count(n.Feeds-n.Failed, "feed"), n.Stories))

	shortlist := stories[:min(len(stories), max(minShortlist, p.MaxItems+spare))]
	return collection{
		Shortlist: shortlist,
		Addresses: addresses(shortlist, statuses),
		Counts:    n,
		Notes:     append(notes, troubles(statuses, maxNotes)...),
	}, nil
}

func addresses(shortlist []story.Story, statuses []status) map[string]string {
	byKey := map[string]string{}
	for _, s := range shortlist {
		byKey[s[0].Feed] = ""
	}
	for _, s := range statuses {
		if _, leads := byKey[s.key]; leads {
			byKey[s.key] = s.address
		}
	}
	return byKey
}

// fullestFirst lets the item that tells most lead its story.
func fullestFirst(a, b story.Item) int {
	return cmp.Or(cmp.Compare(b.Length, a.Length), cmp.Compare(min(len(b.Summary), 1), min(len(a.Summary), 1)))
}
