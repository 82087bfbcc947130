package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"aiflow/core/internal/cluster"
)

const needsPostgres = "machines that share a database: set AIFLOW_DATABASE_URL=postgres://USER:PASSWORD@HOST/DATABASE"

func (s *shell) workerCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "worker", Short: "Take runs from a PostgreSQL database that several machines share", Args: noFurtherWord}
	named := flowsFlag(cmd)
	cmd.RunE = action(func(ctx context.Context, _ []string) error {
		d := s.newDaemon()
		if err := s.load(); err != nil {
			return err
		}
		if s.services.Config.Database == "" {
			return usage(errors.New("a worker is for " + needsPostgres + "; on one machine, `aiflow serve` works on the runs"))
		}
		var err error
		if d.Flows, err = s.chooseFlows(*named); err != nil {
			return err
		} else if len(d.Flows) == 0 {
			return usage(errors.New("a worker that takes no flows has nothing to do"))
		}
		if err := s.openFor(d); err != nil {
			return err
		}
		return d.Work(ctx)
	})
	return cmd
}

func flowsFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringSlice("flows", nil, "on PostgreSQL, the `flows` whose runs this machine takes, or none (default: cluster.flows, else all)")
}

func (s *shell) chooseFlows(named []string) ([]string, error) {
	cfg := s.services.Config
	if len(named) == 0 {
		named = cfg.Cluster.Flows
	} else if cfg.Database == "" {
		return nil, usage(errors.New("--flows is for " + needsPostgres))
	}
	flows, err := cluster.Choose(s.catalog, named)
	return flows, usage(err)
}
