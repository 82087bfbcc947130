// Package cli is the command line.
package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/internal/chat"
	"aiflow/core/internal/command"
	"aiflow/core/internal/daemon"
	"aiflow/core/internal/eval"
	"aiflow/core/internal/history"
	"aiflow/core/internal/memory"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/steer"
	"aiflow/core/internal/store"
)

// Exit codes.
const (
	exitDone    = 0
	exitFailed  = 1
	exitUsage   = 2
	exitWaiting = 3
)

// The groups of commands in help.
const (
	flowsGroup   = "flows"
	operateGroup = "operate"
)

// A Process is all that the command line takes from its surroundings.
type Process struct {
	Flows          []flow.Flow
	Args, Env      []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Hangups returns a channel that has a value whenever the daemon is to
	// reload. Only serve calls it, and it may be nil.
	Hangups func() <-chan os.Signal
	// OnDaemon, unless nil, is called as serve or worker starts.
	OnDaemon func()
}

// A shell is one use of the command line.
type shell struct {
	Process
	// catalog has every command, and replayable those that are not eval's.
	catalog, replayable command.Catalog

	configPath string
	json       bool
	journal    bool
	noSend     bool
	// unattended says that this is the daemon, or a run for a timer.
	unattended, daemon bool
	// printed says that stdout has its JSON.
	printed bool
	// lastProgress is the id of the last line that a run had stored when this shell queued it again.
	lastProgress int64

	// services is set by load, and runner by open.
	services *runner.Services
	runner   *runner.Runner
}

// An exitError carries an exit code. With no cause, all has been said already.
type exitError struct {
	code  int
	cause error
}

func (e exitError) Error() string { return fmt.Sprint(e.cause) }
func (e exitError) Unwrap() error { return e.cause }

func usage(err error) error {
	if err == nil {
		return nil
	}
	return exitError{exitUsage, err}
}

// Run does what the arguments say, and returns the exit code.
func Run(ctx context.Context, p Process) int {
	s := &shell{Process: p, journal: toJournal(p)}
	s.Stderr = &lockedWriter{w: p.Stderr}
	root, err := s.root()
	var ran *cobra.Command
	if err == nil {
		ran, err = root.ExecuteContextC(ctx)
	}
	if s.runner != nil {
		defer s.runner.Traces.Close() // last of all, so that no word of the result waits for a collector
		s.runner.Services().CloseIdle()
		s.runner.Services().Channels.CloseIdle()
		err = cmp.Or(err, s.runner.Store.Close())
	}
	if err == nil {
		return exitDone
	}
	// Whatever does not come from one of our commands is cobra's word on usage.
	exit, ok := errors.AsType[exitError](err)
	if !ok {
		exit = exitError{exitUsage, explainCommand(err)}
	}
	if exit.cause != nil {
		s.reportFailure(ran, exit.cause)
		if s.unattended {
			s.raiseAlarm(ctx, exit.cause)
		}
	}
	return exit.code
}

func (s *shell) mask(text string) string {
	if s.services == nil {
		return text
	}
	return s.services.Config.Mask(text)
}

func (s *shell) warn(text string) {
	prefix := "aiflow:"
	if s.journal {
		prefix = "<3>" + prefix
	}
	for line := range strings.Lines(s.mask(text)) {
		if line = guard.Line(line); line != "" {
			fmt.Fprintln(s.Stderr, guard.ForLog(prefix+" "+line))
		}
	}
}

func (s *shell) reportFailure(ran *cobra.Command, cause error) {
	message := s.mask(cause.Error())
	s.warn(message)
	if !s.printed && (s.json || slices.Contains(s.Args, "--json")) {
		run := store.Run{Status: store.Failed, Error: message}
		if ran != nil && ran.HasParent() {
			_, run.Flow = command.CutWord(ran.CommandPath())
		}
		_ = s.printJSON(history.Summarise(store.Reader{}, run)) // the error is on stderr too
	}
}

// action makes a command's errors exit with 1, unless they say otherwise.
func action(do func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := do(cmd.Context(), args)
		_, coded := errors.AsType[exitError](err)
		_, refused := errors.AsType[runner.Refusal](err)
		switch {
		case err == nil || coded:
			return err
		case refused:
			return usage(err)
		case errors.Is(err, store.ErrNotFound):
			return usage(fmt.Errorf("%w; `aiflow runs` lists the runs", err))
		}
		return exitError{exitFailed, err}
	}
}

func (s *shell) root() (*cobra.Command, error) {
	root := &cobra.Command{
		Use:           "aiflow",
		Short:         "aiflow runs LLM agent flows from the shell, on a schedule or from Telegram.",
		Version:       version(),
		SilenceErrors: true, SilenceUsage: true,
	}
	root.SetArgs(append([]string{}, s.Args...))
	root.SetIn(s.Stdin)
	root.SetOut(s.Stdout)
	root.SetErr(s.Stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return command.ExplainFlag(cmd.Flags(), err) })
	root.PersistentFlags().StringVar(&s.configPath, "config", "", "the YAML `file` of settings")
	root.PersistentFlags().BoolVar(&s.json, "json", false, "print JSON")
	root.AddGroup(&cobra.Group{ID: flowsGroup, Title: "Flows:"}, &cobra.Group{ID: operateGroup, Title: "Operate:"})

	reserved := append(chat.Reserved(), "completion", "init", "eval")
	own := []*cobra.Command{
		s.serveCommand(), s.workerCommand(), s.runsCommand(), s.costCommand(), s.schedulesCommand(),
		s.doctorCommand(), s.backupCommand(), s.versionCommand(),
	}
	for _, cmd := range own {
		reserved = append(reserved, cmd.Name())
	}
	// A flow of the program's own keeps its name.
	steering := slices.DeleteFunc(steer.Flows(func() *runner.Runner { return s.runner }), func(f flow.Flow) bool {
		return slices.ContainsFunc(s.Flows, func(own flow.Flow) bool { return own.Name == f.Name })
	})
	var err error
	if s.catalog, err = command.NewCatalog(slices.Concat(s.Flows, steering), reserved); err != nil {
		return nil, err
	}
	host := schedule.Host{Runner: func() *runner.Runner { return s.runner }, Serving: daemon.Serving}
	evals, err := command.NewCatalog([]flow.Flow{schedule.Flow(host), memory.Flow(), eval.Flow(s.catalog)}, nil)
	if err != nil {
		return nil, err
	}
	// A flow of the owner's own keeps a name that aiflow has taken since.
	evals = slices.DeleteFunc(evals, func(c *command.Command) bool { return s.catalog.Named(c.Name) != nil })
	s.replayable, s.catalog = s.catalog, slices.Concat(s.catalog, evals)
	for _, cmd := range append(own, s.initCommand()) {
		cmd.GroupID = operateGroup
		root.AddCommand(cmd)
	}
	s.addFlows(root, s.replayable, flowsGroup)
	s.addFlows(root, evals, operateGroup)
	root.InitDefaultHelpCmd()
	child(root, "help", "").Args = helpTopic
	return root, nil
}

func (s *shell) printJSON(value any) error {
	s.printed = true
	var text strings.Builder
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	if err := out.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(s.Stdout, guard.EscapeJSON(text.String()))
	return err
}

// print writes the value with --json, and the text without.
func (s *shell) print(value any, text string) error {
	if s.json {
		return s.printJSON(value)
	}
	_, err := io.WriteString(s.Stdout, text)
	return err
}
