package cli

import (
	"context"
	"crypto/x509"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"aiflow/core/guard"
	"aiflow/core/internal/daemon"
	"aiflow/core/internal/history"
	"aiflow/core/internal/render"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
)

func (s *shell) serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run schedules and answer Telegram commands", Args: noFurtherWord}
	flows := flowsFlag(cmd)
	address := cmd.Flags().String("http", "", "serve the dashboard and the API at this `address`, such as 127.0.0.1:8377")
	cmd.RunE = action(func(ctx context.Context, _ []string) error {
		cmd.Root().ResetCommands() // a daemon has no use for the others, or their memory
		return s.serve(ctx, *flows, *address)
	})
	return cmd
}

func (s *shell) serve(ctx context.Context, flows []string, address string) (err error) {
	// The first poll needs the root certificates, which take longer to read than all the rest to start.
	go x509.SystemCertPool() //nolint:errcheck // the poll reports a failure
	d := s.newDaemon()
	if d.Schedules, err = s.configuredJobs(); err != nil {
		return err
	}
	if d.Flows, err = s.chooseFlows(flows); err != nil {
		return err
	}
	if s.services.Channels.Bot() == nil && len(d.Schedules) == 0 && address == "" {
		if d.Schedules, err = s.openedJobs(); err != nil {
			return err
		}
		if len(d.Schedules) == 0 && !s.runner.Watching(ctx) {
			return usage(errors.New("there is no bot token and no schedule, so nothing to serve: `aiflow init` sets both up, and --http serves a dashboard"))
		}
	}
	if address != "" {
		return s.serveWithSite(ctx, d, address)
	}
	if err := s.openFor(d); err != nil {
		return err
	}
	return d.Serve(ctx)
}

func (s *shell) newDaemon() *daemon.Daemon {
	s.unattended, s.daemon = true, true
	d := &daemon.Daemon{Load: func() (*runner.Services, []store.Schedule, error) {
		services, err := s.readConfig()
		if err != nil {
			return nil, nil, err
		}
		jobs, err := schedule.Configured(s.runner.Steered(services, nil), s.catalog)
		return services, jobs, err
	}}
	if s.Hangups != nil {
		d.Reload = s.Hangups()
	}
	if s.OnDaemon != nil {
		s.OnDaemon()
	}
	return d
}

// openFor gives a daemon its runner.
func (s *shell) openFor(d *daemon.Daemon) error {
	if err := s.open(); err != nil {
		return err
	}
	if len(s.services.Config.Stored) > 0 {
		// serve has reported the config's faults, and a stored value that adds one is ignored.
		d.Schedules, _ = schedule.Configured(s.services, s.catalog)
	}
	d.Runner = s.runner
	// The daemon's log has a failure of its own, whatever a one-shot has said.
	d.Runner.Traces.Warn, d.Runner.Traces.Memory = func(text string) { d.Runner.Log.Warn(text) }, ""
	return nil
}

func (s *shell) configuredJobs() ([]store.Schedule, error) {
	if err := s.load(); err != nil {
		return nil, err
	}
	jobs, err := schedule.Configured(s.services, s.catalog)
	if err != nil && s.runner == nil && s.open() == nil {
		return s.configuredJobs() // one may name a digest that a command has added
	}
	return jobs, usage(err)
}

// openedJobs is configuredJobs with the stored settings.
func (s *shell) openedJobs() ([]store.Schedule, error) {
	if err := s.open(); err != nil {
		return nil, err
	}
	return s.configuredJobs()
}

func (s *shell) schedulesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "schedules", Short: "Show when each schedule runs next, and its expected monthly cost", Args: noFurtherWord,
		RunE: action(func(context.Context, []string) error {
			jobs, err := s.openedJobs()
			if err != nil {
				return err
			}
			forecasts, err := schedule.Forecasts(s.runner.Store.Reader, s.services, s.catalog, jobs)
			if err != nil {
				return err
			}
			return s.print(forecasts, forecastTable(forecasts))
		}),
	}
}

func forecastTable(forecasts []schedule.Forecast) string {
	if len(forecasts) == 0 {
		return "No schedules. Add one under schedules in the config, or with /schedule in chat.\n"
	}
	rows := [][]string{{"NAME", "CRON", "NEXT", "THEN", "LAST RUN", "A MONTH", "COMMAND"}}
	var faults strings.Builder
	for _, o := range forecasts {
		if o.Fault != "" {
			faults.WriteString("\n" + guard.Line(o.Failing()) + "\n")
		}
		var then []string
		for _, due := range o.Next[min(1, len(o.Next)):] {
			then = append(then, due.Format("2 Jan 15:04"))
		}
		does := history.Clip(o.Command, 50)
		if o.To != "" {
			does += " --to " + o.To
		}
		rows = append(rows, []string{
			history.Clip(o.Name, 30), o.Cron, o.When(), strings.Join(then, ", "), string(o.LastState),
			render.Count(o.RunsPerMonth, "run") + ", " + o.Monthly(), does,
		})
	}
	return history.Table(rows) + faults.String()
}
