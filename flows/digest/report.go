package digest

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

// result is what --json prints.
type result struct {
	Items []resultItem `json:"items"`
	// Curated is false if the curator did not choose the items, or there were none to choose from.
	Curated bool `json:"curated"`
	// Triaged counts the titles that a model judged for the shortlist.
	Triaged int    `json:"triaged"`
	Counts  counts `json:"counts"`
}

type resultItem struct {
	ID        string            `json:"id"`
	Title     string            `json:"title"`
	URL       string            `json:"url"`
	Source    string            `json:"source"`
	Summary   string            `json:"summary"`
	Why       string            `json:"why,omitempty"`
	Published time.Time         `json:"published,omitzero"`
	Also      []delivery.Source `json:"also,omitempty"`
	Comments  []delivery.Source `json:"comments,omitempty"`
}

func report(p plan, found collection, chosen choice, now time.Time) delivery.Report {
	r := delivery.Report{
		Title:  command("Digest", p.name) + ", " + now.Format("Monday 2 January"),
		Notes:  found.Notes,
		Checks: checks(found, chosen),
	}
	out := result{Items: []resultItem{}, Curated: len(found.Candidates) > 0 && chosen.uncurated == "", Triaged: chosen.titles, Counts: found.Counts}
	for _, e := range chosen.entries {
		lead := e.story[0]
		var also []delivery.Source
		for _, other := range e.story.Sources()[1:] {
			also = append(also, delivery.Source{Title: other.Source, URL: other.URL})
		}
		out.Items = append(out.Items, resultItem{e.story.ID(), lead.Title, lead.URL, lead.Source, guard.Inert(e.summary), guard.Inert(e.why), lead.Published, also, threads(e.story)})
		item := delivery.Item{ID: e.story.ID(), Title: lead.Title, URL: lead.URL, Source: lead.Source, Remark: e.why, Also: also, Comments: commentLinks(e.story), Buttons: voteButtons(p.name, e.story.ID())}
		if e.summary != lead.Title { // as it is for a short post with no title
			item.Summary = e.summary
		}
		r.Items = append(r.Items, item)
	}
	r.Result = out
	if all := len(chosen.shortlist); chosen.unshown > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("The model's context held the first %d of the %d shortlisted stories.", all-chosen.unshown, all))
	}
	lead := func(note string) { r.Notes = append([]string{note}, r.Notes...) }
	switch {
	case chosen.uncurated != "" && chosen.kept > 0:
		r.Title += " (chosen by title)"
		lead("Chosen by title alone, with the feeds' own summaries (" + chosen.uncurated + ").")
	case chosen.uncurated != "":
		r.Title += " (ranked by code)"
		lead("Ranked by code, with the feeds' own summaries (" + chosen.uncurated + ").")
	case chosen.failure != nil:
		lead("Code made the curator's shortlist, by words and not by meaning (" + chosen.failure.Error() + ").")
	}
	if len(chosen.entries) == 0 {
		r.Markdown = "Nothing new"
		if chosen.declined {
			r.Markdown = "The curator found nothing worth reading"
		}
		if len(found.Overdue) > 0 {
			r.Markdown += ", but " + count(found.Counts.Failed, "feed") + " cannot be read"
		}
		r.Markdown += "."
		r.Quiet = len(found.Overdue) == 0 && chosen.failure == nil
	}
	return r
}

// checks account for every item that is not on the page, and say what was checked.
func checks(found collection, chosen choice) []string {
	n, passed := found.Counts, found.Passed+len(chosen.passed)+len(chosen.unwanted)
	lines := []string{count(n.Items, "item") + " in " + count(n.Feeds-n.Failed, "feed")}
	add := func(n int, line string) {
		if n > 0 {
			lines = append(lines, line)
		}
	}
	left := n.Stories - len(chosen.entries) - passed
	add(n.Failed, count(n.Failed, "feed")+" failed")
	add(n.Seen, fmt.Sprint(n.Seen, " seen before"))
	add(n.Old, fmt.Sprint(n.Old, " too old"))
	add(n.Muted, fmt.Sprint(n.Muted, " muted"))
	add(n.Empty, fmt.Sprint(n.Empty, " empty"))
	add(n.Merged, count(n.Merged, "duplicate")+" merged")
	add(chosen.titles, count(chosen.titles, "title")+" triaged")
	add(passed, fmt.Sprint(passed, " passed over"))
	add(left, fmt.Sprint(left, " did not fit"))
	add(chosen.articles, count(chosen.articles, "article")+" read")
	if chosen.uncurated == "" && len(chosen.entries) > 0 {
		lines = append(lines, "figures checked against the items, wording not checked")
	}
	add(chosen.marked, count(chosen.marked, "item")+" marked for a figure that its text lacks")
	return lines
}

func count(n int, noun string) string { return english.Plural(n, noun, "") }
