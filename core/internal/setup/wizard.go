// Package setup is `aiflow init`. It checks each answer against the real
// service before it writes anything.
package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"aiflow/core/guard"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
)

// Answers are what the owner says, by flag or when asked.
type Answers struct {
	Key, BaseURL, Model     string
	AnthropicKey, GeminiKey string
	// Price is "free" or INPUT/OUTPUT.
	Price        string
	Token        string
	ChatID       int64
	At, Timezone string
	Timer, Force bool
	// Destinations are NAME=ADDRESS.
	Destinations []string

	SearXNGURL, BraveKey, TavilyKey, Contact string
}

// A Wizard writes a config.
type Wizard struct {
	Answers
	// Path is the YAML file to write. Run chooses one if it is empty.
	Path    string
	Catalog command.Catalog
	// Flows are the parsers of the Setup commands, whose flows then run daily.
	Flows   []*command.Parser
	Env     []string
	Version string
	Out     io.Writer
	// Ask is nil without a terminal.
	Ask func(question string, secret bool) (string, error)

	system bool
	// runner works in a scratch folder, with the answers so far as its config.
	runner  *runner.Runner
	scratch string
	allowed []int64
	// given are the destinations to check, and targets those that have taken a test.
	given, targets config.Targets
	sections       yaml.MapSlice
	// modelEnv holds the answers about models, as the variables that they set.
	modelEnv map[string]string
	// searchEnv does so for search, and addresses are those that an earlier config gave its services.
	searchEnv map[string]string
	addresses config.Search
	// checked names the providers that have answered.
	checked []string
	prices  map[string]rate
}

// A UsageError is a wrong or missing flag.
type UsageError struct{ error }

// Run asks, checks and writes.
func (w *Wizard) Run(ctx context.Context) (err error) {
	if err := w.choosePath(); err != nil {
		return err
	}
	if w.scratch, err = os.MkdirTemp("", "aiflow-init-"); err != nil {
		return err
	}
	defer os.RemoveAll(w.scratch)
	db, err := store.Open(w.scratch)
	if err != nil {
		return err
	}
	defer db.Close()
	w.modelEnv = w.modelFlags()
	w.runner = &runner.Runner{Store: db, Catalog: w.Catalog, Log: slog.New(slog.NewTextHandler(w.Out, nil))}
	if err := w.reconfigure(); err != nil {
		return UsageError{err}
	}
	if err := w.readDestinations(); err != nil {
		return UsageError{err}
	}
	found := w.runner.Services().Config
	w.Model, w.Token, w.ChatID = found.Model, found.Telegram.Token, found.Telegram.ChatID
	if w.Ask == nil && !w.hasModel() && w.Token == "" && len(w.given) == 0 {
		return UsageError{errors.New("there is no terminal to ask on: give --openai-key, --anthropic-key, --gemini-key, --base-url or --model " + claudeModel + ", and --bot-token or --destination; `aiflow init --help` lists the rest")}
	}

	for _, step := range []func(context.Context) error{w.setUpModel, w.setUpPrice, w.setUpBot, w.setUpDestinations, w.setUpFlows, w.setUpTime, w.setUpSearch, w.write, w.start} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (w *Wizard) say(format string, args ...any) { fmt.Fprintf(w.Out, format+"\n", args...) }

// reconfigure gives the runner the answers so far.
func (w *Wizard) reconfigure() error {
	env := slices.Clone(w.Env)
	for _, answers := range []map[string]string{w.modelEnv, w.searchEnv} {
		for name, value := range answers {
			env = append(env, name+"="+value)
		}
	}
	for name, value := range map[string]string{
		"AIFLOW_MODEL":       w.Model,
		"TELEGRAM_BOT_TOKEN": w.Token, "TELEGRAM_CHAT_ID": strings.TrimPrefix(fmt.Sprint(w.ChatID), "0"),
		"AIFLOW_STATE_DIR": w.scratch,
	} {
		// The first time round, an answer that is missing comes from the environment.
		if value != "" || w.runner.Services() != nil {
			env = append(env, name+"="+value)
		}
	}
	for _, target := range w.targets {
		env = append(env, target.Variable()+"="+target.Address)
	}
	if err := os.WriteFile(filepath.Join(w.scratch, "config.yaml"), []byte(w.destinationsSection()), 0o600); err != nil {
		return err
	}
	cfg, err := config.Load(config.Source{Path: filepath.Join(w.scratch, "config.yaml"), Env: env})
	if err != nil {
		return err
	}
	services, err := runner.NewServices(cfg, w.Version)
	if err == nil {
		w.runner.Use(services)
	}
	return err
}

// until asks and checks until the check passes. Without a terminal it checks once.
func (w *Wizard) until(ctx context.Context, given bool, ask, check func() error) error {
	for ; ; given = false {
		if !given && w.Ask != nil {
			if err := ask(); err != nil {
				return fmt.Errorf("stopped, and nothing was written: %w", err)
			}
		}
		err := check()
		if err == nil || w.Ask == nil || ctx.Err() != nil {
			return err
		}
		w.say("  %s\n  Answer again, or press Ctrl-C to stop: nothing has been written.", guard.Line(err.Error()))
	}
}

// into asks for one answer. An empty one takes the fallback.
func (w *Wizard) into(answer *string, question, fallback string, secret bool) error {
	if fallback != "" {
		question += " [" + fallback + "]"
	}
	typed, err := w.Ask(question+": ", secret)
	*answer = cmp.Or(typed, fallback)
	return err
}

func (w *Wizard) setUpFlows(ctx context.Context) error {
	for _, parser := range w.Flows {
		asked := false
		ask := func() error {
			if asked {
				parser = parser.Command().Parser() // the answers failed, so all are asked again
			}
			asked = true
			return parser.Interview(func(question string) (string, error) { return w.Ask(question+": ", false) })
		}
		if err := w.until(ctx, false, ask, func() error { return w.checkFlow(ctx, parser) }); err != nil {
			return err
		}
	}
	return nil
}

func (w *Wizard) checkFlow(ctx context.Context, parser *command.Parser) error {
	in, err := parser.Bind(w.runner.Services().Config, nil)
	if err != nil {
		return UsageError{err}
	}
	report, err := w.runner.Inspect(ctx, in)
	if err != nil {
		return err
	}
	lines := append([]string{report.Title}, report.Notes...)
	if report.Missed {
		return errors.New(strings.Join(lines, " "))
	}
	for _, line := range lines {
		w.say("%s", guard.Line(line))
	}
	w.sections = append(w.sections, yaml.MapItem{Key: in.Command.Family, Value: report.Result})
	return nil
}

func (w *Wizard) setUpTime(ctx context.Context) error {
	const usualTime = "07:30"
	err := w.until(ctx, w.At != "", func() error { return w.into(&w.At, "Time of day", usualTime, false) }, func() error {
		at, ok := schedule.TimeOfDay(cmp.Or(w.At, usualTime))
		if !ok {
			return UsageError{fmt.Errorf("%q is not a time of day such as %s or 8am", w.At, usualTime)}
		}
		w.At = at.Format("15:04")
		return nil
	})
	if err != nil {
		return err
	}
	ask := func() error { return w.into(&w.Timezone, "Time zone, such as Berlin", hostZone(), false) }
	return w.until(ctx, w.Timezone != "", ask, func() error {
		zone, err := config.FindZone(w.Timezone)
		if err != nil {
			return UsageError{err}
		}
		w.Timezone = string(zone)
		return nil
	})
}

// hostZone returns the name of the server's zone, if it can be told.
func hostZone() string {
	target, _ := os.Readlink("/etc/localtime")
	_, zone, _ := strings.Cut(target, "zoneinfo/")
	return zone
}
