package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

func (s *shell) costCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "cost", Short: "Show spend by day, flow, agent and model", Args: noFurtherWord}
	by := cmd.Flags().String("by", "", "show only one table: day, flow, agent or model")
	days := cmd.Flags().Int("days", 30, "how many days to sum, today included")
	cmd.RunE = action(func(context.Context, []string) error {
		groupings := history.Groupings()
		if *by != "" {
			groupings = slices.DeleteFunc(groupings, func(g store.Grouping) bool { return string(g) != *by })
		}
		if len(groupings) == 0 || *days < 1 {
			return usage(errors.New("--by takes day, flow, agent or model, and --days at least 1"))
		}
		if err := s.open(); err != nil {
			return err
		}
		costs, err := history.LoadCosts(s.runner.Store.Reader, s.services.Config, *days, groupings)
		if err != nil {
			return err
		}
		return s.print(costs, strings.Join(costs.AgainstCaps(), "\n")+"\n\n"+costs.Tables(false))
	})
	return cmd
}
