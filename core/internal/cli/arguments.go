package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
)

// explainCommand puts cobra's lines on an unknown command into one.
func explainCommand(err error) error {
	unknown, suggestions, suggested := strings.Cut(err.Error(), "\n\nDid you mean this?")
	switch {
	case suggested:
		return fmt.Errorf("%s; did you mean %s?", unknown, strings.Join(strings.Fields(suggestions), " or "))
	case strings.HasPrefix(unknown, "unknown command"):
		return fmt.Errorf("%w; --help lists what it takes", err)
	}
	return err
}

// noFurtherWord is for a command that takes no argument, where a word is likely a misspelt subcommand.
func noFurtherWord(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	if names == nil {
		return fmt.Errorf("unexpected argument %q: %s takes none", args[0], cmd.CommandPath())
	}
	return fmt.Errorf("%s has no command %q; it has %s", cmd.CommandPath(), args[0], english.WordSeries(names, "and"))
}

func atMostOneWord(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("unexpected argument %q; usage: %s", args[1], synopsis(cmd))
	}
	return nil
}

func runAndNotes(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("ID is missing, which `aiflow runs` lists; usage: %s", synopsis(cmd))
	}
	return nil
}

func oneRun(cmd *cobra.Command, args []string) error {
	return cmp.Or(runAndNotes(cmd, args), atMostOneWord(cmd, args))
}

// helpTopic makes help on an unknown command an error, which cobra's own is not.
func helpTopic(cmd *cobra.Command, args []string) error {
	_, _, err := cmd.Root().Find(args)
	return err
}

func synopsis(cmd *cobra.Command) string { return cmd.Parent().CommandPath() + " " + cmd.Use }
