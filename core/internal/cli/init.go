package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"aiflow/core/flow"
	"aiflow/core/internal/setup"
)

func (s *shell) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "init", Short: "Set up the model, the bot and a daily digest", Args: noFurtherWord,
		Long: "Set up the model, the bot and a daily digest.\n\n" +
			"On a terminal, init asks for whatever flags and variables leave open. Under sudo it\n" +
			"writes /etc/aiflow and starts the service. Other users of the machine can see flags,\n" +
			"so give secrets as variables: OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY,\n" +
			"TELEGRAM_BOT_TOKEN, AIFLOW_DESTINATION_NAME, and BRAVE_API_KEY or TAVILY_API_KEY.",
	}
	w := &setup.Wizard{Catalog: s.catalog, Env: s.Env, Version: version(), Out: s.Stdout}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&w.Key, "openai-key", "", "the API key for OpenAI, or for --base-url")
	flags.StringVar(&w.AnthropicKey, "anthropic-key", "", "the API key for Anthropic")
	flags.StringVar(&w.GeminiKey, "gemini-key", "", "the API key for Gemini")
	flags.StringVar(&w.BaseURL, "base-url", "", "the address of a server that is compatible with OpenAI's API")
	flags.StringVar(&w.Model, "model", "", "the model to use; ollama/ID and claude-cli/sonnet need no key")
	flags.StringVar(&w.Price, "price", "", "the model's price, if aiflow has none: free, or dollars per million tokens as INPUT/OUTPUT")
	flags.StringVar(&w.Token, "bot-token", "", "the bot's token, from @BotFather")
	flags.Int64Var(&w.ChatID, "chat-id", 0, "the chat for results; without it, init pairs by a one-time code")
	flags.StringArrayVar(&w.Destinations, "destination", nil, "a further place for results, as `NAME=ADDRESS`: Slack, Discord, ntfy, e-mail, Matrix or a webhook")
	flags.StringVar(&w.BraveKey, "brave-key", "", "the API key for Brave's search")
	flags.StringVar(&w.TavilyKey, "tavily-key", "", "the API key for Tavily's search")
	flags.StringVar(&w.SearXNGURL, "searxng-url", "", "the address of a SearXNG")
	flags.StringVar(&w.Contact, "contact", "", "your e-mail or web address, for the User-Agent; Wikipedia asks for one")
	for _, c := range s.catalog {
		if c.Role == flow.Setup {
			parser := c.Parser()
			flags.AddFlagSet(parser.FlagSet)
			w.Flows = append(w.Flows, parser)
		}
	}
	flags.StringVar(&w.At, "at", "", "the time of day for the digest (default 07:30)")
	flags.StringVar(&w.Timezone, "timezone", "", "an IANA zone, such as Europe/Berlin (default: the server's)")
	flags.BoolVar(&w.Timer, "timer", false, "under sudo, enable the timer and not the daemon: no chat commands")
	flags.BoolVar(&w.Force, "force", false, "replace a config that is there, keeping a copy")
	cmd.RunE = action(func(ctx context.Context, _ []string) error {
		w.Path = s.configPath
		if s.interactive() {
			w.Ask = func(question string, secret bool) (string, error) {
				if secret {
					return s.readSecret(ctx, question)
				}
				return s.readLine(ctx, question)
			}
		}
		if s.json {
			w.Out = s.Stderr
		}
		err := w.Run(ctx)
		if _, wrong := errors.AsType[setup.UsageError](err); wrong {
			return usage(err)
		} else if err != nil {
			return err
		}
		return s.print(map[string]string{"path": w.Path}, "")
	})
	return cmd
}

// readSecret is readLine without the echo.
func (s *shell) readSecret(ctx context.Context, question string) (string, error) {
	fd := int(s.Stdin.(*os.File).Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	defer term.Restore(fd, state) //nolint:errcheck // it matters only after Ctrl-C, when the process exits
	fmt.Fprint(s.Stderr, question)
	defer fmt.Fprintln(s.Stderr)
	return await(ctx, func() (string, error) {
		secret, err := term.ReadPassword(fd)
		return strings.TrimSpace(string(secret)), err
	})
}
