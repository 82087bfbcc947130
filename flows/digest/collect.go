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
	// Candidates start with the ranking's own shortlist. Any further ones are for triage.
	Candidates []story.Story `json:"shortlist"`
	// Fresh counts the candidates, at the start, that have yet to be passed over: all, if
	// there is triage. Passed counts the stories that have been, and are no candidates.
	Fresh  int   `json:"fresh"`
	Passed int   `json:"passed"`
	Taste  taste `json:"taste,omitzero"`
	// Lists has the OPML list of each feed that leads a story and is in one, by keys.
	Lists map[string]string `json:"lists"`
	// Overdue has the keys of the dead feeds that make the report worth sending.
	Overdue []string `json:"overdue"`
	Counts  counts   `json:"counts"`
	Notes   []string `json:"notes"`
	// Room is how many tokens the curator's task may have, or zero if that is not known.
	Room int `json:"room,omitempty"`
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
	var notes []string
	if len(links) == 0 {
		notes = []string{starterNote(p.name)}
	}
	if links = without(p.dropped, orStarters(links)); len(links) == 0 {
		return collection{}, errNoFeeds
	}
	filter, err := newFilter(ctx, p, now, lastRun)
	if err != nil {
		return collection{}, err
	}
	flow.Progress(ctx, "reading feeds")
	statuses, filtered, begun, err := filter.readNews(ctx, links)
	if err != nil {
		return collection{}, err
	}
	if err := saveHealth(ctx, filter.health, statuses, now); err != nil {
		return collection{}, fmt.Errorf("save the health of the feeds: %w", err)
	}
	failed := failures(statuses)
	if len(statuses) == 0 {
		return collection{}, errNoFeeds
	} else if len(failed) == len(statuses) {
		return collection{}, allFailed(failed)
	}

	n := counts{Feeds: len(statuses), Failed: len(failed)}
	stories, err := filter.gather(ctx, statuses, filtered, &n)
	if err != nil {
		return collection{}, err
	}
	flow.Progress(ctx, fmt.Sprintf("%s in %s, %d new", count(n.Items, "item"), count(n.Feeds-n.Failed, "feed"), n.Stories))
	found, err := p.candidates(ctx, stories, filter.records, now)
	if err != nil {
		return collection{}, err
	}
	found.Overdue, err = p.state.overdue(ctx, failed, filter.health, now)
	overdue, others := split(statuses, func(s status) bool { return s.err != nil && slices.Contains(found.Overdue, s.key) })
	found.Notes = slices.Concat(notes, begun, troubles(slices.Concat(overdue, others), maxNotes))
	if len(found.Candidates) > 0 {
		found.Room = newCurator(p, &library{}).Room(ctx)
	}
	found.Counts, found.Lists = n, lists(found.Candidates, statuses)
	return found, err
}

// candidates ranks the stories. Those that were passed over, on a page
// at least this large, come last and are not worth a model call by themselves.
func (p plan) candidates(ctx context.Context, stories []story.Story, records map[string]record, now time.Time) (collection, error) {
	votes, err := flow.Load[rank.Vote](ctx, p.state.votes())
	if err != nil {
		return collection{}, err
	}
	passes, err := flow.Load[pass](ctx, p.state.passed())
	if err != nil {
		return collection{}, err
	}
	declined := story.NewMemory()
	for id, pass := range passes {
		if pass.Room >= p.MaxItems {
			declined.Add(id, pass.Keys, pass.Marks)
		}
	}
	cast := slices.Collect(maps.Values(votes))
	rank.Sort(stories, p.Interests, cast, now)
	passed, fresh := split(stories, func(s story.Story) bool {
		return slices.ContainsFunc(s, func(item story.Item) bool { return declined.Find(item) != "" })
	})
	if len(fresh) == 0 {
		return collection{Passed: len(passed)}, nil
	}
	size := p.shortlistSize()
	if len(fresh) > size && size < mostTitles && newCurator(p, &library{}).HasModel(ctx) {
		pool := rank.Pool(rank.Spread(fresh, p.MaxItems), size, mostTitles, now)
		return collection{Candidates: pool, Fresh: len(pool), Passed: len(passed), Taste: newTaste(cast, records, now)}, nil
	}
	size = min(len(stories), size)
	found := collection{Candidates: append(rank.Spread(fresh, p.MaxItems), rank.Spread(passed, p.MaxItems)...)[:size], Fresh: min(len(fresh), size)}
	found.Passed = len(passed) - (size - found.Fresh)
	return found, nil
}

func (p plan) shortlistSize() int { return max(minShortlist, p.MaxItems+spare) }

func split[T any](all []T, test func(T) bool) (yes, no []T) {
	for _, value := range all {
		if test(value) {
			yes = append(yes, value)
		} else {
			no = append(no, value)
		}
	}
	return yes, no
}

func lists(candidates []story.Story, statuses []status) map[string]string {
	leads, byFeed := map[string]bool{}, map[string]string{}
	for _, s := range candidates {
		leads[s[0].Feed] = true
	}
	for _, s := range statuses {
		if leads[s.key] && s.list != "" {
			byFeed[s.key] = s.list
		}
	}
	return byFeed
}

// fullestFirst lets the item that tells most lead its story.
func fullestFirst(a, b story.Item) int {
	return cmp.Or(cmp.Compare(b.Length, a.Length), cmp.Compare(min(len(b.Summary), 1), min(len(a.Summary), 1)))
}
