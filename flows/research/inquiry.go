package research

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/cite"
)

// An inquiry is the work on one question. Only the flow's own goroutine changes it.
type inquiry struct {
	// question is as the owner put it, and meaning is a follow-up's in full.
	question, meaning string
	today             time.Time
	depth             depth
	sizes
	sources *cite.Sources
	// private says that a file of the owner's is among the sources. Nothing is then searched
	// for, since a query could carry its words off the host.
	private bool
	// given are the ids of the addresses in the question.
	given []string
	// watch is nil without --only-changes.
	watch *watch

	searched []string
	findings []finding
	failures []error
	// refusal is why the planner's model could not be asked.
	refusal error
	// remarks and checks go to the report's Notes and Checks.
	remarks, checks []string
}

func newInquiry(ctx context.Context, question string, s settings) (*inquiry, error) {
	today, err := flow.Now(ctx)
	if err != nil {
		return nil, err
	}
	q := &inquiry{today: today, depth: s.depth(), sources: cite.NewSources()}
	q.given = q.sources.Given(question)
	q.question = cite.WithoutPasswords(strings.TrimSpace(question))
	q.sizes, err = measure(ctx)
	return q, err
}

// heading opens every agent's task.
func (q *inquiry) heading() string {
	// The date comes first: a small model takes the last line for the question.
	text := "Today is " + q.today.Format("2 January 2006") + ".\nQuestion: " + q.question
	if q.meaning != "" {
		text += "\nThat is: " + q.meaning
	}
	return text + "\n\n"
}

// pursue does the lookups that plan gives, fills the gaps and answers.
func (q *inquiry) pursue(ctx context.Context, plan func(context.Context) ([]lookup, error)) (delivery.Report, error) {
	release := q.reserve(ctx)
	lookups, err := plan(ctx)
	if err == nil {
		err = context.Cause(ctx) // a plan survives its planner's failure, but not the run's end
	}
	if err == nil {
		q.failures = q.round(ctx, "lookup", lookups)
		q.fillGaps(ctx)
	}
	release()
	if err != nil {
		return delivery.Report{}, err
	}
	return q.conclude(ctx)
}

// reserve keeps back from the other agents what the writer will need, and the judge if that
// leaves them enough.
func (q *inquiry) reserve(ctx context.Context) (release func()) {
	forWriter := writer().Reserve(ctx, len(q.writerTask(""))+q.noteBytes)
	if !q.depth.judged || q.noteBytes < maxNoteBytes {
		return forWriter
	}
	forJudge := cite.ReserveJudge(ctx, q.noteBytes)
	return func() { forWriter(); forJudge() }
}

// round does lookups in parallel, and returns the errors of those that failed.
// None sees what another of its round has read.
func (q *inquiry) round(ctx context.Context, name string, lookups []lookup) []error {
	flow.Progress(ctx, "starting "+english.Plural(len(lookups), "lookup", ""))
	for _, l := range lookups {
		if len(l.pages) == 0 {
			q.searched = append(q.searched, l.query)
		}
	}
	starts, _ := flow.Each(ctx, name, 0, lookups, q.begin)
	starts = share(starts)
	for i, s := range starts {
		s.label = fmt.Sprintf("scout-%d", len(q.findings)+len(q.failures)+i+1)
	}
	findings, failures := flow.Each(ctx, name, 0, starts, q.look)
	for _, f := range findings {
		q.sources.Merge(f.sources)
		if f.partly > 0 {
			q.remarks = append(q.remarks, english.Plural(f.partly, "page of the question was", "pages of the question were")+
				" too long to be shown whole, so the answer rests on passages; the command summarize reads all of a page")
		}
	}
	q.remarks = distinct(q.remarks)
	q.findings = append(q.findings, findings...)
	return failures
}

// fillGaps is the second round. The answer does not depend on it.
func (q *inquiry) fillGaps(ctx context.Context) {
	notes := q.notes()
	if q.depth.gaps == 0 || len(notes) == 0 {
		return
	}
	var task strings.Builder
	fmt.Fprintf(&task, "%sGive at most %d searches.\n\nSearches so far: %s\n\nFacts so far:\n", q.heading(), q.depth.gaps, strings.Join(q.searched, "; "))
	for _, n := range notes {
		if task.Len() < len(q.heading())+q.noteBytes {
			task.WriteString("- " + n.Claim + "\n")
		}
	}
	more, err := agent.Agent[plan]{Name: "research-gaps", Label: "gaps"}.Run(ctx, task.String())
	var failures []error
	if lookups := q.searches(more.Queries, q.depth.gaps); len(lookups) > 0 {
		failures = q.round(ctx, "gap", lookups)
	}
	overBudget := func(err error) bool { return errors.Is(err, agent.ErrBudget) }
	if overBudget(err) || slices.ContainsFunc(failures, overBudget) {
		q.checks = append(q.checks, "second-round searches skipped for lack of budget")
	} else if err != nil {
		q.remark("the second-round searches were skipped", err)
	}
	q.failures = append(q.failures, slices.DeleteFunc(failures, overBudget)...)
}

// notes has the best of each lookup near the front.
func (q *inquiry) notes() []cite.Note {
	var lists [][]cite.Note
	for _, f := range q.findings {
		lists = append(lists, f.notes)
	}
	return inTurn(lists)
}

// inTurn takes a note from each list in turn, and none twice.
func inTurn(lists [][]cite.Note) []cite.Note {
	var notes []cite.Note
	most := 0
	for _, list := range lists {
		most = max(most, len(list))
	}
	for rank := range most {
		for _, list := range lists {
			if rank < len(list) {
				notes = append(notes, list[rank])
			}
		}
	}
	return distinct(notes)
}

func (q *inquiry) remark(what string, cause error) {
	q.remarks = append(q.remarks, what+": "+cause.Error())
}
