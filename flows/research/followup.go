package research

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/cite"
)

type followUpJob struct {
	settings
	Earlier  string `arg:"RUN" help:"the id of the run, or the start of it"`
	Question string `arg:"QUESTION" help:"what you want to know about its result"`
}

type followUpPlan struct {
	Question string   `json:"question" jsonschema:"The question in full."`
	Pages    []string `json:"pages,omitempty" jsonschema:"Ids of listed pages to read."`
	Queries  []string `json:"queries,omitempty" jsonschema:"Web searches, a few keywords each."`
}

func (j *followUpJob) Validate() error { return checkLength(j.Question) }

func (j *followUpJob) Run(ctx context.Context) (delivery.Report, error) {
	past, err := flow.PastRun(ctx, j.Earlier)
	if err != nil {
		return delivery.Report{}, fmt.Errorf("find the run to follow up, which `aiflow runs` lists: %w", err)
	}
	q, err := newInquiry(ctx, j.Question, j.settings)
	if err != nil {
		return delivery.Report{}, err
	}
	if err := q.sources.Inherit(ctx, j.Earlier); err != nil {
		return delivery.Report{}, fmt.Errorf("load the pages of run %s: %w", j.Earlier, err)
	}
	if q.private = slices.ContainsFunc(q.sources.Pages(), isFile); q.private {
		q.depth.searches, q.depth.gaps = 0, 0
	}
	return q.pursue(ctx, func(ctx context.Context) ([]lookup, error) { return q.planFollowUp(ctx, past) })
}

func isFile(p cite.Page) bool { return p.URL == "" }

// planFollowUp starts from the pages that the planner picks, then the stored
// ones that match best, and failing both the first that the result links to.
func (q *inquiry) planFollowUp(ctx context.Context, past flow.Past) ([]lookup, error) {
	listed, list := q.allowLinks(past.Report)
	task := fmt.Sprintf("The earlier command: %s\n\nIts result:\n%s\n\n%s\n\n%sGive at most %d searches.",
		snip.Start(past.Command, 1000), snip.Start(past.Report.Title+"\n"+past.Report.Markdown, q.pageBytes), snip.Start(list, 2*q.pageBytes), q.heading(), q.depth.searches)
	p, err := agent.Agent[followUpPlan]{Name: "research-follow-up", Label: "planner"}.Run(ctx, task)
	if err := q.survive(err); err != nil {
		return nil, err
	}
	if q.meaning = snip.Start(strings.TrimSpace(p.Question), 1000); q.meaning == "" {
		q.meaning = "a follow-up to " + snip.Start(past.Command, 1000)
	}
	var picked []string
	for _, name := range p.Pages {
		picked = append(picked, q.sources.Lookup(name))
	}
	pages := distinct(slices.Concat(picked, q.sources.Closest(q.meaning+" "+q.question, q.depth.pages)))
	if len(pages) == 0 {
		pages = distinct(listed)
	}
	return q.lookups(pages[:min(len(pages), max(q.depth.pages, len(distinct(picked))), maxGiven)], p.Queries), nil
}

// allowLinks makes a report's items and sources readable. It returns their ids,
// and a list for the planner with the numbers by which the owner knows them.
func (q *inquiry) allowLinks(report delivery.Report) (ids []string, list string) {
	var lines []string
	allow := func(label, address, title, summary string) {
		if id := q.sources.Allow(address, title); id != "" {
			ids, label = append(ids, id), label+" ["+id+"]"
		}
		lines = append(lines, strings.TrimSpace(label+" "+snip.Start(title, 200)+" "+snip.Start(summary, 200)))
	}
	for i, item := range report.Items {
		allow(fmt.Sprintf("Item %d:", i+1), item.URL, item.Title, item.Summary)
		for _, also := range item.Also {
			allow("  also at", also.URL, also.Title, "")
		}
		for _, thread := range item.Comments {
			allow("  discussed at", thread.URL, thread.Title, "")
		}
	}
	for i, source := range report.Sources {
		allow(fmt.Sprintf("Source %d:", i+1), source.URL, source.Title, "")
	}
	for _, page := range q.sources.Pages() {
		if isFile(page) {
			ids, lines = append(ids, page.ID()), append(lines, "The file: ["+page.ID()+"] "+page.Title)
		} else if !slices.Contains(ids, page.ID()) {
			allow("Also read:", page.URL, page.Title, "")
		}
	}
	return ids, strings.Join(lines, "\n")
}
