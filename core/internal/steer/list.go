package steer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

type listJob struct{ runner func() *runner.Runner }

type listing struct {
	Settings []row `json:"settings"`
	// Fixed are shown for reference: only the config sets them.
	Fixed   []row    `json:"fixed"`
	Changes []change `json:"changes"`
	Ignored []string `json:"ignored"`
}

type row struct {
	Name   string       `json:"name"`
	Digest string       `json:"digest,omitempty"`
	Values []flow.Value `json:"values"`
}

type change struct {
	scope.Changed
	From string    `json:"from"`
	At   time.Time `json:"at"`
}

func (j *listJob) Run(ctx context.Context) (delivery.Report, error) {
	l, err := flow.Step(ctx, "list", nil, j.list)
	if err != nil {
		return delivery.Report{}, err
	}
	var out strings.Builder
	write := func(r row) { fmt.Fprintf(&out, "- **%s**: %s\n", delivery.Escape(r.Name), inWords(r.Values)) }
	digest := ""
	for _, r := range l.Settings {
		if r.Digest != digest {
			digest = r.Digest
			fmt.Fprintf(&out, "\n## Digest %s\n\n", delivery.Escape(digest))
		}
		write(r)
	}
	out.WriteString("\n## Set only on the server\n\n")
	for _, r := range l.Fixed {
		write(r)
	}
	if len(l.Changes) > 0 {
		out.WriteString("\n## Latest changes\n\n")
	}
	for _, c := range l.Changes {
		fmt.Fprintf(&out, "- %s (%s, %s): `undo %s`\n", delivery.Escape(c.Summary), c.From, c.At.Format("2 Jan 15:04"), c.ID)
	}
	return delivery.Report{Title: "Settings", Markdown: out.String(), Notes: l.Ignored, Result: l}, nil
}

func (j *listJob) list(ctx context.Context) (listing, error) {
	const changesShown = 5
	r := j.runner()
	services := r.Services()
	cfg := services.Config
	l := listing{Fixed: fixed(cfg), Changes: []change{}, Ignored: append([]string{}, cfg.IgnoredNotes()...)}
	for _, s := range declared(services, r.Catalog) {
		values, err := s.Values(ctx)
		if err != nil {
			return l, err
		}
		l.Settings = append(l.Settings, row{s.Name, s.Digest, values})
	}
	slices.SortStableFunc(l.Settings, func(a, b row) int { return strings.Compare(a.Digest, b.Digest) })
	changes, err := r.Store.Changes()
	changes = slices.DeleteFunc(changes, func(c store.Change) bool { return c.UndoneBy != "" || c.Final })
	for _, c := range changes[:min(len(changes), changesShown)] {
		l.Changes = append(l.Changes, change{scope.Changed{ID: c.ID, Summary: c.Summary}, c.From, c.At.Time().In(cfg.Zone)})
	}
	return l, err
}

func fixed(cfg *config.Config) (rows []row) {
	add := func(key, text string) {
		rows = append(rows, row{Name: key, Values: []flow.Value{{Text: text, From: cfg.Origin(key)}}})
	}
	add("timezone", cfg.Zone.String())
	add("limits.run_cost", fmt.Sprintf("$%g", cfg.Limits.RunCost))
	add("limits.day_cost", fmt.Sprintf("$%g", cfg.Limits.DayCost))
	add("limits.month_cost", fmt.Sprintf("$%g", cfg.Limits.MonthCost))
	if len(cfg.Fallback) > 0 {
		add("fallback", strings.Join(cfg.Fallback, ", "))
	}
	for _, agent := range slices.Sorted(maps.Keys(cfg.Agents)) {
		add("agents."+agent, cfg.Agents[agent])
	}
	return rows
}

// inWords returns Markdown, which gives the origin once for values in a row that share it.
func inWords(values []flow.Value) string {
	var out strings.Builder
	for i, v := range values {
		out.WriteString(delivery.Escape(v.Text))
		switch {
		case i+1 == len(values):
			out.WriteString(" *(" + delivery.Escape(v.From) + ")*")
		case values[i+1].From != v.From:
			out.WriteString(" *(" + delivery.Escape(v.From) + ")*; ")
		default:
			out.WriteString(", ")
		}
	}
	return out.String()
}
