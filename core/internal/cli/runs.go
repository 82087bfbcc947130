package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/command"
	"aiflow/core/internal/eval"
	"aiflow/core/internal/history"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

func (s *shell) runsCommand() *cobra.Command {
	runs := s.listCommand("runs", "List, show, resume, restart, cancel, answer or replay runs")
	runs.AddCommand(
		s.listCommand("list", "List runs, newest first"), s.showCommand(), s.resumeCommand(), s.restartCommand(),
		&cobra.Command{Use: "export ID", Short: "Print a finished run's recording, for runs replay --from", Args: oneRun, RunE: action(s.export)},
		&cobra.Command{Use: "cancel ID", Short: "Stop a run", Args: oneRun, RunE: s.withRun(s.cancel)},
		s.answerCommand(store.Approve, "approve ID [NOTES]", "Approve what a waiting run has shown, and go on with it"),
		s.answerCommand(store.Revise, "revise ID NOTES", "Tell a waiting run what to change, and go on with it"),
		s.answerCommand(store.Reject, "reject ID [NOTES]", "Reject what a waiting run has shown"),
	)
	return runs
}

// withRun finds the run that the first argument names: the start of its id, or "last".
func (s *shell) withRun(do func(ctx context.Context, run store.Run, args []string) error) func(*cobra.Command, []string) error {
	return action(func(ctx context.Context, args []string) error {
		if err := s.open(); err != nil {
			return err
		}
		if len(args) == 0 {
			args = []string{"last"}
		}
		run, err := s.runner.Store.FindRun(args[0])
		if err != nil {
			return err
		}
		return do(ctx, run, args[1:])
	})
}

func (s *shell) listCommand(name, help string) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: help, Args: noFurtherWord}
	limit := cmd.Flags().Int("limit", 50, "how many runs to list")
	all := cmd.Flags().Bool("all", false, "list instant commands too, such as feeds add")
	cmd.RunE = action(func(context.Context, []string) error {
		if *limit < 1 {
			return usage(errors.New("--limit must be at least 1"))
		}
		if err := s.open(); err != nil {
			return err
		}
		runs, err := s.runner.Store.Runs(*limit, *all)
		if err != nil {
			return err
		}
		if s.json {
			return s.printJSON(history.Summaries(s.runner.Store.Reader, runs))
		}
		return s.print(nil, history.List(s.runner.Store.Reader, runs, s.services.Config.Zone))
	})
	return cmd
}

func (s *shell) resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "resume ID", Args: oneRun,
		Short: "Go on with a failed, cancelled or interrupted run; finished calls are not paid for again",
	}
	parser := command.OptionsParser()
	cmd.Flags().AddFlagSet(parser.FlagSet)
	cmd.Flags().BoolVar(&s.noSend, "no-send", false, noSendHelp)
	cmd.RunE = s.withRun(func(ctx context.Context, run store.Run, _ []string) error {
		options := history.Options(run)
		changed, err := parser.Override(&options)
		if err != nil {
			return usage(err)
		}
		encoded, err := json.Marshal(options)
		if err != nil {
			return err
		}
		return s.goOn(ctx, run, func(tx *store.Tx, run store.Run, owner string) (store.Run, error) {
			run.Options = string(encoded)
			return run, s.runner.Requeue(tx, run, s.actor(), owner, changed)
		})
	})
	return cmd
}

func (s *shell) restartCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "restart ID", Args: oneRun, Short: "Start a new run with the input of one that has ended; every call is made again"}
	cmd.Flags().BoolVar(&s.noSend, "no-send", false, noSendHelp)
	cmd.RunE = s.withRun(func(ctx context.Context, old store.Run, _ []string) error {
		return s.goOn(ctx, old, func(tx *store.Tx, old store.Run, owner string) (store.Run, error) {
			return runner.Restart(tx, old, store.FromShell, s.actor(), owner)
		})
	})
	return cmd
}

// goOn has queue put a run, or a new one in its place, in the queue for owner, and works on that.
func (s *shell) goOn(ctx context.Context, run store.Run, queue func(tx *store.Tx, run store.Run, owner string) (store.Run, error)) error {
	owner, err := s.ownerFor(run)
	if err != nil {
		return err
	}
	var queued store.Run
	err = s.runner.Store.Write(func(tx *store.Tx) (err error) {
		if run, err = tx.Run(run.ID); err != nil {
			return err
		}
		if s.noSend {
			run.Chat = channel.Address{}
		}
		// This is read before a worker can take the run, or its first lines would count as old.
		last, _ := tx.LatestProgress(run.ID) // it may have said nothing yet
		s.lastProgress = last.ID
		queued, err = queue(tx, run, owner)
		return err
	})
	if err != nil {
		return err
	}
	return s.work(ctx, queued.ID)
}

func (s *shell) export(_ context.Context, args []string) error {
	if err := s.open(); err != nil {
		return err
	}
	run, err := eval.Finished(s.runner.Store, s.replayable, args[0])
	if err != nil {
		return usage(err)
	}
	recording, err := s.runner.Store.Recording(run)
	if err != nil {
		return err
	}
	return s.printJSON(recording)
}

// cancel returns once the run has ended, whichever process was working on it.
func (s *shell) cancel(ctx context.Context, run store.Run, _ []string) error {
	db := s.runner.Store
	request := func(tx *store.Tx) (err error) {
		if run, err = tx.Run(run.ID); err == nil {
			run, err = s.runner.Cancel(tx, run, s.actor())
		}
		return err
	}
	err := db.Write(request)
	for deadline := time.Now().Add(10 * time.Second); err == nil && !run.Status.Ended(); run, err = db.Run(run.ID) {
		if time.Now().After(deadline) || ctx.Err() != nil {
			return errors.New("the process that works on the run has been asked to stop it, and has not yet")
		}
		time.Sleep(50 * time.Millisecond)
	}
	if err != nil {
		return err
	}
	summary := history.Summarise(db.Reader, run)
	return s.print(summary, fmt.Sprintf("Run %s is %s.\n", run.ID, summary.State))
}

func (s *shell) answerCommand(decision store.Decision, use, help string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: help, Args: runAndNotes}
	cmd.Flags().BoolVar(&s.noSend, "no-send", false, noSendHelp)
	cmd.RunE = s.withRun(func(ctx context.Context, run store.Run, notes []string) error {
		question, err := runner.OpenQuestion(s.runner.Store.Reader, run)
		if err != nil {
			return err
		}
		return s.answer(ctx, run, question.ID, decision, strings.Join(notes, " "))
	})
	return cmd
}

// answer records a decision, and goes on with the run.
func (s *shell) answer(ctx context.Context, run store.Run, questionID string, decision store.Decision, notes string) error {
	return s.goOn(ctx, run, func(tx *store.Tx, run store.Run, owner string) (store.Run, error) {
		question, err := tx.Question(questionID)
		if err != nil {
			return run, fmt.Errorf("the question is no longer open: %w", err)
		}
		// The update stores what --no-send has changed.
		return run, cmp.Or(tx.UpdateRun(run), runner.Answer(tx, question, decision, s.services.Config.Mask(notes), s.actor(), owner))
	})
}
