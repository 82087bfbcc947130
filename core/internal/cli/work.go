package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"aiflow/core/guard"
	"aiflow/core/internal/daemon"
	"aiflow/core/internal/history"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/render"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// work takes a run that this process has queued as far as it goes, and reports. Then it
// does the same with each run that the flow has queued.
func (s *shell) work(ctx context.Context, id string) error {
	run, err := s.execute(ctx, id)
	if err != nil {
		return err
	}
	unsent := s.send(ctx, run)
	if err = s.printRun(run, unsent); err != nil {
		err = fmt.Errorf("the result could not be printed, and `aiflow runs show %s` has it: %w", run.ID, err)
	}
	if run.Status == store.Waiting && err == nil && s.interactive() {
		question, err := s.runner.Store.OpenQuestion(id)
		if err != nil {
			return err
		}
		if decision, notes := s.readDecision(ctx, history.Report(run).Buttons); decision != "" {
			return s.answer(ctx, run, question.ID, decision, notes)
		}
	}
	if !run.Instant {
		// Without a daemon, nothing else would.
		if err := s.runner.Prune(ctx); err != nil {
			s.warn("old history was not pruned: " + err.Error())
		}
	}
	unfinished, listErr := s.runner.Store.Unfinished()
	err = cmp.Or(err, exitFor(run, unsent), listErr)
	for _, next := range unfinished {
		if next.Actor == runner.ActorOf(id) && next.Origin == store.FromShell && ctx.Err() == nil {
			err = errors.Join(err, s.work(ctx, next.ID))
		}
	}
	return err
}

func (s *shell) progress(p runner.Progress) {
	line := guard.Line(p.Line)
	if p.Spent.Calls > 0 {
		line += " · " + p.Spent.Price()
	}
	fmt.Fprintln(s.Stderr, guard.ForLog(line))
}

// send delivers the run's messages, and any that an earlier process left.
func (s *shell) send(ctx context.Context, run store.Run) error {
	if run.Chat.IsZero() {
		return nil
	}
	if s.services.Channels.Named(run.Chat.Channel) == nil {
		if daemon.Chatting(s.runner.Store) {
			return nil
		}
		return errors.New("TELEGRAM_BOT_TOKEN is not set, so the message stays queued for the daemon")
	}
	var cause error
	sender := outbox.Sender{Store: s.runner.Store, Unattended: s.unattended, OnFailure: func(part store.Part, err error) {
		if cause == nil || part.RunID == run.ID {
			cause = err
		}
	}}
	err := sender.Deliver(ctx, s.services.Channels, run.ID)
	if err != nil && cause != nil {
		return fmt.Errorf("%w: %w", err, cause)
	}
	return err
}

func exitFor(run store.Run, unsent error) error {
	resume := "`aiflow runs resume " + run.ID + "` goes on from where it stopped"
	switch {
	case run.Status == store.Waiting:
		return exitError{exitWaiting, errors.Join(unsent,
			fmt.Errorf("run %s waits for your answer: `aiflow runs approve|revise|reject %[1]s`", run.ID))}
	case run.Status == store.Cancelled:
		return errors.New("cancelled; " + resume)
	case run.Misuse:
		return usage(errors.Join(errors.New(run.Error), unsent))
	case run.Error != "":
		return errors.Join(errors.New(run.Error), unsent)
	case run.Status == store.Queued:
		return errors.New("stopped; the daemon or " + resume)
	case unsent == nil && run.Missed:
		return exitError{code: exitFailed}
	}
	return unsent
}

func (s *shell) printRun(run store.Run, unsent error) error {
	report := history.Report(run)
	switch {
	case s.json && run.Instant && run.Status == store.Done:
		return s.printJSON(json.RawMessage(run.Result))
	case s.json:
		summary := history.Summarise(s.runner.Store.Reader, run)
		if unsent != nil {
			summary.Error = cmp.Or(summary.Error, s.mask(unsent.Error()))
		}
		return s.printJSON(summary)
	case len(report.Raw) > 0:
		for _, note := range report.Notes {
			s.warn(note)
		}
		_, err := s.Stdout.Write(report.Raw)
		return err
	case run.Status != store.Done && run.Status != store.Waiting:
		return nil
	}
	_, err := io.WriteString(s.Stdout, s.reportText(run))
	return err
}

func (s *shell) reportText(run store.Run) string {
	report := history.CurrentReport(s.runner.Store.Reader, run)
	for _, file := range report.Files {
		if path, err := s.runner.Store.OutputPath(run.ID, file.Name); err != nil {
			report.Notes = append(report.Notes, "not saved: "+err.Error())
		} else {
			report.Notes = append(report.Notes, "saved "+path)
		}
	}
	report.Files = nil
	width, styled := terminalWidth(s.Stdout)
	styled = styled && s.services.Config.Env("NO_COLOR") == "" && s.services.Config.Env("TERM") != "dumb"
	return strings.TrimRight(render.Text(report, history.Footer(run), min(width, 100), styled), "\n") + "\n"
}

func terminalWidth(w io.Writer) (int, bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return cmp.Or(width, 80), err == nil
}
