package digest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"aiflow/core/agent"
	"aiflow/core/text/snip"
	"aiflow/flows/digest/internal/rank"
	"aiflow/flows/digest/internal/story"
)

// fewest is how many stories code shows when the curator wants none.
const fewest = 3

// picks is the curator's answer. It has no place for a title or a link.
type picks struct {
	Items []pick `json:"items" jsonschema:"The picks, best first."`
}

type pick struct {
	ID      string `json:"id" jsonschema:"An id from the shortlist."`
	Summary string `json:"summary" jsonschema:"One or two sentences with the news itself."`
	Why     string `json:"why" jsonschema:"One sentence on why it matters to this reader."`
}

// A choice is the page, and what became of the rest of the shortlist.
type choice struct {
	entries []entry
	// passed are the indexes of the stories that the curator had room for and did
	// not want.
	passed []int
	// declined says that it wanted none, so that the entries are code's choice.
	declined bool
	// uncurated says why code chose, if it did.
	uncurated string
	articles  int
	// unshown counts the stories at the end of the shortlist that did not fit the curator's context.
	unshown int
}

type entry struct {
	story        story.Story
	summary, why string
}

func newCurator(p plan, library *library) agent.Agent[picks] {
	return agent.Agent[picks]{
		Name:      "curator",
		Tools:     []agent.Tool{library.tool()},
		Check:     confirmEmpty(library.shortlist.check),
		MaxTurns:  6,
		MaxOutput: min(max(8000, 400*p.MaxItems), 16000),
	}
}

// choose asks the curator, and falls back on the ranking if that fails.
func choose(ctx context.Context, p plan, found collection, now time.Time) (choice, error) {
	if len(found.Shortlist) == 0 {
		return choice{}, nil
	}
	list, answer, library, err := curate(ctx, p, found, now)
	if ctx.Err() != nil {
		return choice{}, context.Cause(ctx)
	}
	if err != nil {
		return shortlist(found.Shortlist).byRank(p.MaxItems, err), nil
	}
	chosen := list.byPicks(p.MaxItems, answer)
	if len(answer.Items) == 0 {
		few := min(fewest, p.MaxItems, found.Fresh, len(list))
		chosen.declined, chosen.entries, chosen.passed = true, list.top(few), chosen.passed[few:]
	}
	chosen.articles, chosen.unshown = library.count(), len(found.Shortlist)-len(list)
	return chosen, nil
}

// confirmEmpty sends the first empty answer back, since a model that has lost its
// way gives one too.
func confirmEmpty(check func(picks) error) func(picks) error {
	asked := false
	return func(answer picks) error {
		if len(answer.Items) == 0 && !asked {
			asked = true
			return errors.New("you picked nothing: look at the shortlist once more, and answer with an empty list again only if no item is worth reading")
		}
		return check(answer)
	}
}

// A shortlist gives its stories the ids s1, s2 and so on.
type shortlist []story.Story

func idOf(index int) string { return "s" + strconv.Itoa(index+1) }

func (l shortlist) index(id string) (int, error) {
	n, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(id), "s"))
	if err != nil || n < 1 || n > len(l) {
		return 0, fmt.Errorf("%q is not an id of the shortlist, which has s1 to s%d", id, len(l))
	}
	return n - 1, nil
}

// task gives each story as a line of JSON, which its text cannot break out of.
func (l shortlist) task(p plan, now time.Time) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Today is %s. Pick at most %d, and at most %d from one source. Write in %s.\n\n",
		now.Format(time.DateOnly), p.MaxItems, rank.Cap(l, p.MaxItems), cmp.Or(p.Language, "English"))
	fmt.Fprintf(&out, "The reader's interests:\n%s\n\nShortlist:\n", cmp.Or(strings.TrimSpace(p.Interests), "(none given)"))
	lines := json.NewEncoder(&out)
	lines.SetEscapeHTML(false)
	for i, s := range l {
		line := struct {
			ID      string `json:"id"`
			Title   string `json:"title"`
			Source  string `json:"source"`
			Feeds   int    `json:"feeds"`
			Date    string `json:"date,omitempty"`
			Summary string `json:"summary,omitempty"`
		}{ID: idOf(i), Title: snip.Line(s[0].Title, 200), Source: s[0].Source, Feeds: len(s.Sources()), Summary: s[0].Summary}
		if !s[0].Published.IsZero() {
			line.Date = s[0].Published.In(now.Location()).Format(time.DateOnly)
		}
		_ = lines.Encode(line) // strings always encode
	}
	return out.String()
}

func (l shortlist) check(answer picks) error {
	var faults []error
	picked := map[int]bool{}
	for _, p := range answer.Items {
		i, err := l.index(p.ID)
		switch {
		case err != nil:
			faults = append(faults, err)
			continue
		case picked[i]:
			faults = append(faults, fmt.Errorf("%q is picked twice", p.ID))
		case strings.TrimSpace(p.Summary) == "":
			faults = append(faults, fmt.Errorf("%q has no summary", p.ID))
		}
		picked[i] = true
	}
	return errors.Join(faults...)
}

func (l shortlist) byRank(page int, cause error) choice {
	chosen := choice{entries: l.top(page), uncurated: cause.Error()}
	if errors.Is(cause, agent.ErrNoModel) {
		chosen.uncurated = agent.ErrNoModel.Error()
	}
	return chosen
}

func (l shortlist) top(n int) (entries []entry) {
	for _, s := range l[:min(len(l), n)] {
		entries = append(entries, entry{story: s, summary: s[0].Summary})
	}
	return entries
}

// byPicks holds a checked answer to the size of the page and to a feed's share of
// it. What does not fit remains a candidate.
func (l shortlist) byPicks(page int, answer picks) choice {
	var chosen choice
	most, taken, picked := rank.Cap(l, page), map[string]int{}, map[int]bool{}
	for _, p := range answer.Items {
		i, _ := l.index(p.ID)
		picked[i] = true
		if lead := l[i][0]; len(chosen.entries) < page && taken[lead.Feed] < most {
			taken[lead.Feed]++
			chosen.entries = append(chosen.entries, entry{l[i], cmp.Or(snip.Line(p.Summary, 1000), lead.Summary), snip.Line(p.Why, 1000)})
		}
	}
	for i, s := range l {
		if !picked[i] && len(chosen.entries) < page && taken[s[0].Feed] < most {
			chosen.passed = append(chosen.passed, i)
		}
	}
	return chosen
}
