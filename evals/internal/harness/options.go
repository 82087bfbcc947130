package harness

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

const mostRepeats = 100

type options struct {
	model, prompts, dir string
	patterns            []string
	repeat              int
	maxCost             float64
	json                bool
	// junit, save and compare are files, and record and replay the gate's own folders.
	junit, save, compare string
	record, replay       string
	// help, when set, is all that was asked for.
	help string
}

func (g Gate) parseFlags(args []string) (options, error) {
	var o options
	flags := pflag.NewFlagSet(g.Name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.model, "model", "", "use this `model` for every agent, in place of the configured ones")
	flags.StringVar(&o.prompts, "prompts", "", "use the prompts in this `folder`, in place of those beside the config")
	flags.StringSliceVar(&o.patterns, "case", nil, "run only the cases with this `name`, which may hold * and ?")
	flags.StringVar(&o.dir, "cases", "", "read the cases from this `folder`, in place of the built-in ones")
	flags.IntVar(&o.repeat, "repeat", 1, "run each case this many `times`")
	flags.Float64Var(&o.maxCost, "max-cost", defaultMaxCost, "most `dollars` for all cases together")
	flags.BoolVar(&o.json, "json", false, "print one JSON object")
	flags.StringVar(&o.junit, "junit", "", "also write a JUnit report to this `file`")
	flags.StringVar(&o.save, "save-baseline", "", "keep the scores in this `file`")
	flags.StringVar(&o.compare, "compare", "", "compare with the baseline in this `file`, and fail if worse")
	flags.StringVar(&o.record, "record", "", "keep each run's recording in this `folder`")
	flags.StringVar(&o.replay, "replay", "", "ask no model, and replay the recordings in this `folder`")
	if g.Flags != nil {
		g.Flags(flags)
	}

	usage := fmt.Sprintf("usage: go run ./evals/%s [flags]\n%s", g.Name, flags.FlagUsages())
	switch err := flags.Parse(g.withDefaultFiles(args)); {
	case errors.Is(err, pflag.ErrHelp):
		return options{help: usage}, nil
	case err != nil:
		return o, fmt.Errorf("%w\n%s", err, usage)
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q: choose cases with --case", flags.Arg(0))
	}
	for _, dir := range []*string{&o.record, &o.replay} {
		if *dir != "" {
			*dir = filepath.Join(*dir, g.Name)
		}
	}
	return o, cmp.Or(o.check(), g.checkPrompts(o.prompts))
}

// withDefaultFiles lets three flags go without their file.
func (g Gate) withDefaultFiles(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		extension, optional := map[string]string{"--junit": ".xml", "--save-baseline": ".json", "--compare": ".json"}[arg]
		if optional && (i+1 == len(args) || strings.HasPrefix(args[i+1], "--")) {
			args[i] += "=" + filepath.Join(".evals", g.Name+extension)
		}
	}
	return args
}

func (o options) check() error {
	switch {
	case o.maxCost <= 0 || math.IsNaN(o.maxCost) || math.IsInf(o.maxCost, 0):
		return errors.New("--max-cost must be a number of dollars above zero")
	case o.repeat < 1 || o.repeat > mostRepeats:
		return fmt.Errorf("--repeat must be from 1 to %d", mostRepeats)
	case o.replay != "" && o.model+o.record != "":
		return errors.New("--replay asks no model, so it takes neither --model nor --record")
	}
	return nil
}

// checkPrompts refuses a folder that would change nothing, and so would pass for as good.
func (g Gate) checkPrompts(dir string) error {
	if dir == "" {
		return nil
	}
	if _, err := os.ReadDir(dir); err != nil {
		return fmt.Errorf("--prompts: %w", err)
	}
	for _, f := range g.Flows {
		if f.Prompts == nil {
			continue
		}
		names, _ := fs.Glob(f.Prompts, "prompts/*.md") // fails only on a malformed pattern
		for _, name := range names {
			for _, folder := range []string{dir, filepath.Join(dir, f.Name)} {
				if _, err := os.Stat(filepath.Join(folder, path.Base(name))); err == nil {
					return nil
				}
			}
		}
	}
	return fmt.Errorf("--prompts: %s holds no prompt: `aiflow eval prompts` writes them out", dir)
}
