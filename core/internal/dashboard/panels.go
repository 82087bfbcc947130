package dashboard

import (
	"context"
	"net/http"
	"slices"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
)

const panelTimeout = 20 * time.Second

type panelPage struct {
	frame
	Report   *reportView
	Commands command.Catalog
}

func (s *site) panelPage(w http.ResponseWriter, r *http.Request) error {
	i := slices.IndexFunc(s.runner.Catalog, func(cmd *command.Command) bool { return cmd.Role == flow.Panel && panelURL(cmd) == r.URL.Path })
	if i < 0 {
		return problemf(http.StatusNotFound, "there is nothing at %s", r.URL.Path)
	}
	cmd, status := s.runner.Catalog[i], http.StatusOK
	p := &panelPage{frame: frame{Title: cmd.Help, Section: r.URL.Path}, Commands: s.changing(cmd.Family)}
	if report, err := s.inspect(r.Context(), cmd); err != nil {
		status, p.Problem = s.explain(r, err)
	} else {
		// Only a stored report's buttons can be pressed.
		p.Report = &reportView{Report: report}
		for _, item := range report.Items {
			p.Report.Entries = append(p.Report.Entries, entry{Item: item})
		}
	}
	return s.show(w, status, "panel", p)
}

// inspect masks the report, as the runner does one that it stores.
func (s *site) inspect(ctx context.Context, cmd *command.Command) (masked delivery.Report, err error) {
	ctx, cancel := context.WithTimeout(ctx, panelTimeout)
	defer cancel()
	if err := s.runner.Refresh(); err != nil {
		return masked, err
	}
	in, err := cmd.Parse(s.config(), nil)
	if err != nil {
		return masked, err
	}
	report, err := s.runner.Inspect(ctx, in)
	if err != nil {
		return masked, err
	}
	return history.Guard(s.config().Secrets(), report)
}
