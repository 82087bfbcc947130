package research

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/cite"
)

func writer() agent.Agent[string] {
	return agent.Agent[string]{Name: "research-writer", Label: "writer", Tier: agent.Smart}
}

// conclude never lets a model answer without notes, which would be from memory.
func (q *inquiry) conclude(ctx context.Context) (delivery.Report, error) {
	notes := q.notes()
	read := slices.ContainsFunc(q.findings, func(f finding) bool { return f.read })
	switch {
	case !read && len(q.failures) > 0 && q.refusal != nil:
		return delivery.Report{}, q.refusal
	case !read && len(q.failures) > 0:
		return delivery.Report{}, fmt.Errorf("no answer, since no lookup got notes from a source: %w", causes(q.failures))
	case !read && q.watch != nil:
		return delivery.Report{}, errors.New("no source could be read, so whether anything is new is unknown: the searches found nothing; reword the question, or put an address in it")
	case !read:
		return q.nothing("Nothing found: the searches gave no page to read. Reword the question, or put an address in it."), nil
	}
	// Another lookup may have read the same pages for other facts. Once they are recorded,
	// what this one would have found in them is never news.
	if i := slices.IndexFunc(q.failures, func(err error) bool { return errors.Is(err, agent.ErrOutage) }); i >= 0 && q.watch != nil {
		return delivery.Report{}, fmt.Errorf("part of the question could not be checked: %w", q.failures[i])
	}
	if err := q.watch.record(ctx, q.findings, q.today); err != nil {
		return delivery.Report{}, fmt.Errorf("remember the pages: %w", err)
	}
	due, err := q.watch.remind(ctx, q.faults(), q.today)
	if err != nil {
		return delivery.Report{}, fmt.Errorf("remember what failed: %w", err)
	}
	news := q.watch.news(notes)
	switch {
	case len(notes) == 0 && q.dropped() > 0:
		return q.nothing("No answer: pages were read, but none of the model's notes passed the check against them. A stronger model may do better."), nil
	case len(news) == 0 && q.watch.hasPast():
		text := "Nothing new since the last run."
		if len(q.faults()) > 0 {
			text = "Nothing new in what could be read, but part of the question could not be checked."
		}
		report := q.nothing(text)
		report.Quiet, report.Missed = !due, false
		return report, nil
	case len(news) == 0:
		return q.nothing("Nothing found: the pages that were read do not answer this. Reword the question, or try --depth deep."), nil
	case q.watch.hasPast():
		q.checks = append(q.checks, fmt.Sprintf("%d new since the last run", len(news)))
	}
	return q.complete(q.write(ctx, news)), nil
}

// faults name what failed, in a way that lasts from run to run: each address of
// the owner's by its id, and the other lookups as one, since their words change.
func (q *inquiry) faults() []string {
	faults := slices.Clone(q.given[:min(len(q.given), maxGiven)])
	for _, page := range q.sources.Pages() {
		faults = slices.DeleteFunc(faults, func(id string) bool { return id == cite.ID(page.URL) })
	}
	if slices.ContainsFunc(q.failures, func(err error) bool { return !errors.As(err, new(pagesError)) }) {
		faults = append(faults, "lookup")
	}
	return faults
}

// write falls back on the notes themselves where the writer fails or cites none.
// A watch also lists those that the writer had no room for, as they are news only once.
func (q *inquiry) write(ctx context.Context, notes []cite.Note) delivery.Report {
	fit := max(1, sort.Search(len(notes), func(i int) bool { return len(q.sources.Brief(notes[:i+1])) > q.noteBytes }))
	if fit < len(notes) && q.watch == nil {
		q.checks = append(q.checks, english.Plural(len(notes)-fit, "note", "")+" left out for length")
		notes = notes[:fit]
	}
	flow.Progress(ctx, "writing from "+english.Plural(len(notes), "checked note", ""))
	task := q.writerTask(q.sources.Brief(notes[:fit]))
	text, err := writer().Run(ctx, task)
	if err != nil {
		q.remark("the notes are shown as they are, since no answer was written", err)
	}
	rules := cite.Rules{Question: q.question + "\n" + q.meaning, Today: q.today.Format(time.DateOnly), FromNotesAlone: true, Judged: q.depth.judged}
	answer := q.sources.Revise(ctx, writer(), task, text, notes, rules)
	report := q.sources.Report(answer, notes, rules)
	switch result, _ := report.Result.(cite.Result); {
	case !result.Cites:
		answer.Text += "\n\nWhat the sources say:\n" + cite.Claims(notes)
	case fit < len(notes):
		answer.Text += "\n\nThe sources also say:\n" + cite.Claims(notes[fit:])
	default:
		return report
	}
	return q.sources.Report(answer, notes, rules)
}

func (q *inquiry) writerTask(brief string) string {
	if q.watch.hasPast() {
		return q.heading() + "The reader has had an answer before. Tell them only what these new notes add.\n\n" + brief
	}
	return q.heading() + "Checked notes:\n\n" + brief
}

// nothing is a report that has no answer, and says why.
func (q *inquiry) nothing(why string) delivery.Report {
	return q.complete(delivery.Report{Markdown: why, Result: cite.Result{Answer: why, Sources: []cite.Cited{}}, Missed: true})
}

// complete adds the title, and what went wrong or was dropped on the way.
func (q *inquiry) complete(report delivery.Report) delivery.Report {
	report.Title = snip.Line(q.question, 200)
	if failed := len(q.failures); failed > 0 {
		report.Notes = append(report.Notes, fmt.Sprintf("%d of %d lookups failed: %v", failed, failed+len(q.findings), causes(q.failures)))
	}
	var unreadable []string
	for _, f := range q.findings {
		for _, err := range f.unreadable {
			unreadable = append(unreadable, err.Error())
		}
		for _, err := range f.trouble {
			report.Notes = append(report.Notes, err.Error())
		}
	}
	report.Notes = append(report.Notes, q.remarks...)

	checks := []string{english.Plural(len(q.notes()), "note", "") + " checked", fmt.Sprintf("%d dropped", q.dropped())}
	if n := len(distinct(unreadable)); n > 0 {
		checks = append(checks, english.Plural(n, "page", "")+" unreadable")
	}
	report.Checks = slices.Concat(checks, q.checks, report.Checks)
	return report
}

func (q *inquiry) dropped() int {
	n := 0
	for _, f := range q.findings {
		n += f.dropped
	}
	return n
}
