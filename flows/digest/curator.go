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

// shownBytes of a summary hold all of an English one, and about as many tokens in any script.
const shownBytes = 320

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
	sorting
	entries []entry
	// passed are the indexes of the stories that the curator had room for and did
	// not want.
	passed []int
	// declined says that it wanted none.
	declined bool
	// uncurated says why the curator did not choose, if it did not.
	uncurated string
	articles  int
	// marked counts the entries with a figure that their item lacks.
	marked int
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

// choose has triage make the shortlist and the curator the page. Where either fails, the
// order that it was given stands.
func choose(ctx context.Context, p plan, found collection, now time.Time) (choice, error) {
	if len(found.Candidates) == 0 {
		return choice{}, nil
	}
	sorted := triage(ctx, p, found, now)
	list, answer, library, err := curate(ctx, p, sorted.shortlist, found, now)
	var chosen choice
	if err != nil {
		// What triage did not keep would only pad a page that nobody edits.
		chosen = sorted.shortlist.byRank(min(p.MaxItems, cmp.Or(sorted.kept, p.MaxItems)), err)
	} else {
		chosen = list.byPicks(p.MaxItems, answer)
		chosen.declined, chosen.articles, chosen.unshown = len(answer.Items) == 0, library.count(), len(sorted.shortlist)-len(list)
		chosen.marked = checkFigures(ctx, library, chosen.entries, now)
	}
	// Triage passes stories over only if the page had room, and the curator did not prove it wrong.
	if err != nil || len(chosen.entries) == p.MaxItems || sorted.kept == 0 && !chosen.declined {
		sorted.unwanted = nil
	}
	chosen.sorting = sorted
	return chosen, context.Cause(ctx)
}

// confirmEmpty takes an empty list for an answer only if the model gives it twice, and gave
// no picks before, since one that has lost its way gives an empty list too.
func confirmEmpty(check func(picks) error) func(picks) error {
	var asked, picked bool
	return func(answer picks) error {
		switch {
		case len(answer.Items) > 0:
			picked = true
		case picked:
			return errors.New("the picks were withdrawn: correct them, with ids from the shortlist")
		case !asked:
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
	fmt.Fprintf(&out, "The reader's interests:\n%s\n\nShortlist:\n", p.interests())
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
		}{ID: idOf(i), Title: snip.Line(s[0].Title, 200), Source: s[0].Source, Feeds: len(s.Sources()), Summary: oneLine(s[0].Summary, shownBytes)}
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
	chosen := choice{uncurated: cause.Error()}
	for _, s := range l[:min(len(l), page)] {
		chosen.entries = append(chosen.entries, entry{story: s, summary: s[0].Summary})
	}
	if errors.Is(cause, agent.ErrNoModel) {
		chosen.uncurated = agent.ErrNoModel.Error()
	}
	return chosen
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
