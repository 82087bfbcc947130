package research

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/cite"
)

// maxGiven addresses of a question are read without a scout asking for them.
const maxGiven = 12

type plan struct {
	Queries []string `json:"queries" jsonschema:"Web searches, a few keywords each."`
}

// plan falls back on the question itself when the planner gives nothing of use.
func (q *inquiry) plan(ctx context.Context) ([]lookup, error) {
	planner := agent.Agent[plan]{Name: "research-planner", Label: "planner"}
	p, err := planner.Run(ctx, fmt.Sprintf("%sGive at most %d searches.", q.heading(), q.depth.searches))
	if err := q.survive(err); err != nil {
		return nil, err
	}
	return q.lookups(nil, p.Queries), nil
}

// survive makes a remark of a planner's error, unless no agent could do better.
func (q *inquiry) survive(err error) error {
	for _, final := range []error{agent.ErrNoModel, agent.ErrDenied, agent.ErrBudget, context.DeadlineExceeded} {
		if errors.Is(err, final) {
			return err
		}
	}
	if err != nil {
		q.remark("the question was searched for as written, without a plan", err)
	}
	if !errors.Is(err, agent.ErrNoAnswer) {
		q.refusal = err
	}
	return nil
}

// lookups read the question's addresses and the pages named, and run the queries.
// There is always at least one.
func (q *inquiry) lookups(pages, queries []string) []lookup {
	if len(q.given) > maxGiven {
		q.remarks = append(q.remarks, fmt.Sprintf("of the %d addresses in the question, only the first %d are sure to have been read", len(q.given), maxGiven))
	}
	whole := strings.TrimSpace(q.meaning + " " + q.question)
	var lookups []lookup
	given := q.given[:min(len(q.given), maxGiven)]
	for ids := range slices.Chunk(distinct(slices.Concat(given, pages)), q.depth.pages) {
		lookups = append(lookups, lookup{query: whole, pages: ids, given: slices.Contains(given, ids[0])})
	}
	if lookups = append(lookups, q.searches(queries, q.depth.searches)...); len(lookups) == 0 {
		return []lookup{{query: whole}}
	}
	return lookups
}

// searches returns lookups for the first queries that have not been run.
func (q *inquiry) searches(queries []string, limit int) []lookup {
	seen := map[string]bool{"": true}
	for _, query := range q.searched {
		seen[cite.Fold(query)] = true
	}
	var lookups []lookup
	for _, query := range queries {
		if key := cite.Fold(query); !seen[key] && len(lookups) < limit {
			lookups, seen[key] = append(lookups, lookup{query: snip.Start(query, 400)}), true
		}
	}
	return lookups
}

// distinct keeps the first of each value, and none that is empty.
func distinct[T comparable](values []T) []T {
	var kept []T
	var empty T
	seen := map[T]bool{empty: true}
	for _, value := range values {
		if !seen[value] {
			kept, seen[value] = append(kept, value), true
		}
	}
	return kept
}
