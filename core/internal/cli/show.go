package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aiflow/core/guard"
	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

func (s *shell) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "show [ID]", Args: atMostOneWord,
		Short: "Show a run as a tree of agents and calls; without an ID, the last run",
	}
	step := cmd.Flags().Int("step", 0, "print the prompt and reply, or the input and output, of step `N`")
	audit := cmd.Flags().Bool("audit", false, "print who did what in the run")
	cmd.RunE = s.withRun(func(_ context.Context, run store.Run, _ []string) error {
		if *audit {
			return s.showAudit(run)
		}
		db := s.runner.Store
		trace, err := history.LoadTrace(db.Reader, run)
		if err != nil {
			return err
		}
		if *step == 0 {
			return s.showTrace(run, trace)
		}
		body, err := trace.Body(db.Reader, *step)
		if err != nil {
			return usage(err)
		}
		return s.print(map[string]string{"text": body}, body)
	})
	return cmd
}

func (s *shell) showTrace(run store.Run, trace history.Trace) error {
	sent, err := s.runner.Store.Delivery(run.ID)
	if err != nil {
		return err
	}
	rows := [][]string{
		{"Run", run.ID},
		{"Command", guard.Line(run.Command)},
		{"Started", history.When(run.Created.Time(), s.services.Config.Zone) + " by " + guard.Line(run.Actor)},
		{"Status", string(trace.State)},
	}
	if trace.State == history.Interrupted {
		rows = append(rows, []string{"", "its process has died: the daemon or `aiflow runs resume` goes on with it"})
	}
	if run.Error != "" {
		rows = append(rows, []string{"Error", guard.Line(run.Error)})
	}
	if sent != (store.Delivery{}) {
		rows = append(rows, []string{"Messages", fmt.Sprintf("%d delivered, %d queued, %d refused", sent.Sent, sent.Queued, sent.Parked)})
	}
	parts := []string{history.Table(rows), trace.Tree(false)}
	if run.Report != "" && (run.Status == store.Done || run.Status == store.Waiting) {
		parts = append(parts, s.reportText(run))
	}
	return s.print(trace, strings.Join(parts, "\n"))
}

func (s *shell) showAudit(run store.Run) error {
	events, err := s.runner.Store.Events(run.ID)
	if err != nil {
		return err
	}
	type entry struct {
		At     time.Time `json:"at"`
		Actor  string    `json:"actor"`
		Action string    `json:"action"`
		Detail string    `json:"detail"`
	}
	var entries []entry
	rows := [][]string{{"TIME", "WHO", "WHAT", ""}}
	for _, e := range events {
		at := e.At.Time().In(s.services.Config.Zone)
		entries = append(entries, entry{at, e.Actor, e.Action, e.Detail})
		rows = append(rows, []string{at.Format(time.DateTime), guard.Line(e.Actor), e.Action, guard.Line(e.Detail)})
	}
	return s.print(entries, history.Table(rows))
}
