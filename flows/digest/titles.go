package digest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"

	"aiflow/core/agent"
	"aiflow/core/text/snip"
	"aiflow/flows/digest/internal/rank"
	"aiflow/flows/digest/internal/story"
)

// Sizes are in bytes, which follow tokens more closely than characters do across scripts.
const (
	triageBytes = 32_000
	titleBytes  = 120
	sourceBytes = 30

	mostVotes      = 20
	mostDeliveries = 70
)

// A taste has titles that tell of the owner, the latest first.
type taste struct {
	Liked     []string `json:"liked,omitempty"`
	Disliked  []string `json:"disliked,omitempty"`
	Delivered []string `json:"delivered,omitempty"`
}

func newTaste(votes []rank.Vote, records map[string]record, now time.Time) (t taste) {
	slices.SortFunc(votes, func(a, b rank.Vote) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.Title, b.Title)) })
	for _, vote := range votes[:min(len(votes), mostVotes)] {
		if vote.Up {
			t.Liked = append(t.Liked, vote.Title)
		} else {
			t.Disliked = append(t.Disliked, vote.Title)
		}
	}
	recent := slices.DeleteFunc(slices.Collect(maps.Values(records)), func(r record) bool { return r.Title == "" || now.Sub(r.Recorded) >= window })
	slices.SortFunc(recent, func(a, b record) int { return cmp.Or(b.Recorded.Compare(a.Recorded), cmp.Compare(a.Title, b.Title)) })
	for _, r := range recent[:min(len(recent), mostDeliveries)] {
		t.Delivered = append(t.Delivered, r.Title)
	}
	return t
}

// A titleList is what triage is shown. It numbers its stories from 1.
type titleList struct {
	p       plan
	taste   taste
	stories []story.Story
}

// within returns the start of the list whose task fits triageBytes, and room tokens unless that is zero.
func (l titleList) within(room int) titleList {
	all := l.stories
	n := sort.Search(len(all), func(last int) bool {
		l.stories = all[:last+1]
		task := l.task()
		return len(task) > triageBytes || room > 0 && agent.Tokens(task) > room
	})
	l.stories = all[:n]
	return l
}

// task starts every line itself and keeps outside text to one line, so that a title cannot
// pose as another, or as a heading. JSON would take a third more tokens.
func (l titleList) task() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Keep at most %d.\n\nThe reader's interests:\n%s\n", l.p.shortlistSize(), l.p.interests())
	// The past shrinks with the list, or it would fill a small context.
	past := func(heading string, titles []string) {
		if titles = titles[:min(len(titles), len(l.stories)/4)]; len(titles) > 0 {
			fmt.Fprintf(&out, "\n%s:\n", heading)
		}
		for _, title := range titles {
			fmt.Fprintf(&out, "- %s\n", oneLine(title, titleBytes))
		}
	}
	past("Liked", l.taste.Liked)
	past("Disliked", l.taste.Disliked)
	past("Sent in the last week", l.taste.Delivered)

	out.WriteString("\nNew titles:\n")
	var feeds []string
	byFeed := map[string][]int{}
	for i, s := range l.stories {
		if byFeed[s[0].Feed] == nil {
			feeds = append(feeds, s[0].Feed)
		}
		byFeed[s[0].Feed] = append(byFeed[s[0].Feed], i)
	}
	for _, feed := range feeds {
		fmt.Fprintf(&out, "# %s\n", oneLine(l.stories[byFeed[feed][0]][0].Source, sourceBytes))
		for _, i := range byFeed[feed] {
			fmt.Fprintf(&out, "%d %s\n", i+1, oneLine(l.stories[i][0].Title, titleBytes))
		}
	}
	return out.String()
}

func oneLine(text string, bytes int) string { return snip.Within(snip.Line(text, bytes), bytes, "…") }
