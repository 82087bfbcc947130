package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

const noSendHelp = "print the result, and send it nowhere"

// addFlows gives each flow its command, under the commands of its first words. Help
// lists it in group, unless it is instant.
func (s *shell) addFlows(root *cobra.Command, catalog command.Catalog, group string) {
	for _, c := range catalog {
		if !c.Runnable() {
			continue
		}
		cmd := root
		for word := range strings.FieldsSeq(c.Name) {
			cmd = child(cmd, word, group)
		}
		cmd.Short, cmd.Hidden = c.Help, c.Hidden
		if cmd.Parent() == root && c.Role == flow.Instant {
			cmd.GroupID = operateGroup
		}
		// The flags of all flows would slow each start, and stay in the daemon's memory.
		if first, _ := command.CutWord(c.Name); slices.Contains(s.Args, first) {
			s.defineFlow(cmd, c)
		} else {
			cmd.Run = func(*cobra.Command, []string) {} // help lists only what can be run
		}
	}
}

func (s *shell) defineFlow(cmd *cobra.Command, c *command.Command) {
	cmd.Use = strings.TrimPrefix(c.Synopsis(), strings.TrimSuffix(c.Name, cmd.Name()))
	cmd.Long, cmd.Args = strings.TrimSpace(c.Help+"\n\n"+c.ArgumentsHelp()), cobra.ArbitraryArgs
	if c.Synopsis() == c.Name {
		cmd.Args = noFurtherWord
	}
	parser := c.Parser()
	parser.Stdin = s.Stdin
	cmd.Flags().SortFlags = false
	cmd.Flags().SetInterspersed(!c.TakesRest())
	cmd.Flags().AddFlagSet(parser.FlagSet)
	if c.Role != flow.Instant {
		cmd.Flags().BoolVar(&s.noSend, "no-send", false, noSendHelp)
	}
	cmd.RunE = action(func(ctx context.Context, args []string) error { return s.start(ctx, parser, args) })
}

func child(parent *cobra.Command, name, group string) *cobra.Command {
	if i := slices.IndexFunc(parent.Commands(), func(c *cobra.Command) bool { return c.Name() == name }); i >= 0 {
		return parent.Commands()[i]
	}
	cmd := &cobra.Command{Use: name}
	if !parent.HasParent() {
		cmd.GroupID = group
	}
	parent.AddCommand(cmd)
	return cmd
}

func (s *shell) start(ctx context.Context, parser *command.Parser, args []string) error {
	noSend := s.noSend || parser.Command().Role == flow.Instant
	s.unattended = parser.Changed("scheduled") && !noSend
	if err := s.load(); err != nil {
		return err
	}
	if parser.Command().ReadsStored() {
		if err := s.open(); err != nil {
			return err
		}
	}
	in, err := s.bind(ctx, parser, args)
	if err != nil {
		return usage(err)
	}
	if s.noSend && in.Options.To != "" {
		return usage(errors.New("give --to or --no-send, not both"))
	}
	if err := s.open(); err != nil {
		return err
	}
	request := runner.Request{Invocation: in, Origin: store.FromShell, Actor: s.actor(), NoSend: noSend}
	if request.Owner, err = s.runner.Store.Self(); err != nil {
		return err
	}
	var run store.Run
	if err := s.runner.Store.Write(func(tx *store.Tx) (err error) { run, err = s.services.Submit(tx, request); return err }); err != nil {
		return err
	}
	if !noSend && !in.Policy().NoSend && s.services.Channels.Bot() != nil && run.Chat.IsZero() {
		s.warn("TELEGRAM_CHAT_ID is not set, so nothing goes to Telegram")
	}
	return s.work(ctx, run.ID)
}

// bind asks a person for the argument, if that is all that the command lacks.
func (s *shell) bind(ctx context.Context, parser *command.Parser, args []string) (*command.Invocation, error) {
	cfg, question := s.services.Config, parser.Command().Question()
	in, err := parser.Bind(cfg, args)
	if err == nil || len(args) > 0 || question == "" || !s.interactive() {
		return in, err
	}
	if _, other := parser.Bind(cfg, []string{question}); other != nil {
		return nil, other
	}
	answer, _ := s.readLine(ctx, question+" ") // with no answer, it is still missing
	return parser.Bind(cfg, []string{answer})
}
