package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"aiflow/core/guard"
	"aiflow/core/internal/doctor"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/store"
)

func (s *shell) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "doctor", Args: noFurtherWord,
		Short: "Check the config, database, model, bot, destinations, search, feeds and schedules, and say how to fix them",
	}
	resend := cmd.Flags().Bool("resend", false, "first try again to send every message that is held up")
	discard := cmd.Flags().Bool("discard", false, "first drop the messages that were refused")
	to := cmd.Flags().String("to", "", "first send a test to the destination of this `name`")
	cmd.RunE = action(func(ctx context.Context, _ []string) error {
		findings, healthy := []doctor.Finding{}, true
		s.examine(ctx, *resend, *discard, *to, func(f doctor.Finding) {
			if ctx.Err() != nil {
				return // an interrupted check has found nothing
			}
			f.Detail = s.mask(f.Detail)
			for i, fix := range f.Fixes {
				f.Fixes[i] = s.mask(fix)
			}
			findings, healthy = append(findings, f), healthy && f.OK
			if !s.json {
				s.printFinding(f)
			}
		})
		if ctx.Err() != nil {
			return errors.New("interrupted before all was checked")
		}
		if err := s.print(findings, ""); err != nil || healthy {
			return err
		}
		return exitError{code: exitFailed}
	})
	return cmd
}

func (s *shell) examine(ctx context.Context, resend, discard bool, to string, report func(doctor.Finding)) {
	if _, err := s.configuredJobs(); err != nil {
		report(doctor.Failure("config", err, "Correct that, and run `aiflow doctor` again."))
		return
	}
	report(doctor.Finding{Check: "config", OK: true, Detail: cmp.Or(s.services.Config.Path, "no file, so only the environment counts")})
	if err := s.open(); err != nil {
		report(doctor.Failure("database", err))
		return
	}
	if err := s.repairOutbox(ctx, resend, discard); err != nil {
		report(doctor.Failure("messages", err))
	}
	if to != "" {
		err := s.services.Config.Destinations.Check(to)
		if err == nil {
			err = s.services.Channels.Greet(ctx, to)
		}
		if err != nil {
			report(doctor.Failure("test", err))
		} else {
			report(doctor.Finding{Check: "test", OK: true, Detail: to + " has taken it"})
		}
	}
	jobs, err := s.configuredJobs() // now with the stored times
	if err != nil {
		report(doctor.Failure("config", err))
	}
	doctor.Examine(ctx, s.runner, jobs, report)
}

func (s *shell) repairOutbox(ctx context.Context, resend, discard bool) error {
	db := s.runner.Store
	if discard {
		if err := db.Write(func(tx *store.Tx) error {
			return cmp.Or(tx.DropParked(), tx.Audit("", s.actor(), "discard", "refused messages"))
		}); err != nil {
			return err
		}
	}
	if !resend || s.services.Channels.Bot() == nil && len(s.services.Channels.Destinations) == 0 {
		return nil
	}
	if err := db.Write((*store.Tx).Requeue); err != nil {
		return err
	}
	_, err := (&outbox.Sender{Store: db, KnowsAll: true}).Flush(ctx, s.services.Channels) // the check of messages names each cause
	return err
}

func (s *shell) printFinding(f doctor.Finding) {
	verdict := "ok"
	if !f.OK {
		verdict = "FAIL"
	} else if len(f.Fixes) > 0 {
		verdict = "warn"
	}
	fmt.Fprintf(s.Stdout, "%-4s  %-12s  %s\n", verdict, f.Check, guard.Line(f.Detail))
	for _, fix := range f.Fixes {
		fmt.Fprintf(s.Stdout, "%20s%s\n", "", guard.Line(fix))
	}
}
