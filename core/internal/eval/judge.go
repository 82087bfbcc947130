package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/render"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
	"aiflow/core/text/snip"
)

const mostShown = 12_000

// A preference is the judge's.
type preference string

// The judge prefers one side only if it does so in both orders.
const (
	forToday     preference = "today"
	forCandidate preference = "candidate"
	forNeither   preference = "neither"
	noVerdict    preference = "none"
)

type verdict struct {
	Reason string `json:"reason" jsonschema:"In a sentence."`
	Better string `json:"better" enum:"first,second,neither"`
}

// judge works with today's model, whichever is under test.
func judge(ctx context.Context, job string, today, candidate delivery.Report) (preference, error) {
	results := []string{shown(today), shown(candidate)}
	if results[0] == results[1] {
		return forNeither, nil
	}
	options := scope.From(ctx).Options
	options.Model = ""
	ctx, _ = scope.Within(ctx, "judge", options, nil)
	var said []string
	for range 2 {
		v, err := agent.Agent[verdict]{Name: "judge", Tier: agent.Smart}.Run(ctx,
			fmt.Sprintf("# The job\n%s\n\n# The first result\n%s\n\n# The second result\n%s", job, results[0], results[1]))
		if err != nil {
			return noVerdict, err
		}
		said = append(said, v.Better)
		slices.Reverse(results)
	}
	switch strings.Join(said, " ") {
	case "first second":
		return forToday, nil
	case "second first":
		return forCandidate, nil
	}
	return forNeither, nil
}

// shown leaves out the notes, which could name a model.
func shown(r delivery.Report) string {
	parts := []string{render.Text(delivery.Report{Title: r.Title, Markdown: r.Markdown, Items: r.Items, Sources: r.Sources}, render.Footer{}, 0, false)}
	for _, file := range r.Files {
		if strings.HasSuffix(file.Name, ".patch") {
			parts = append(parts, string(file.Data))
		}
	}
	return snip.Within(strings.Join(parts, "\n"), mostShown, "\n[cut]")
}

// jobOf returns a run's command, and what its first agent was given.
func jobOf(db *store.Store, r store.Recording) (string, error) {
	i := slices.IndexFunc(r.Steps, func(s store.RecordedStep) bool { return s.ModelCall })
	if i < 0 {
		return r.Command, nil
	}
	first, err := db.Step(r.RunID, store.StepKey{Path: r.Steps[i].Path, Hash: r.Steps[i].Hash, Occurrence: r.Steps[i].Occurrence})
	if err != nil {
		return "", err
	}
	var request provider.Request
	if err := json.Unmarshal([]byte(first.Input), &request); err != nil || len(request.Messages) == 0 {
		return r.Command, err
	}
	return r.Command + "\n\n" + snip.Within(request.Messages[0].Text, mostShown, "\n[cut]"), nil
}
