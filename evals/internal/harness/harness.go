// Package harness runs a flow's eval gate: the real flow on a set of cases,
// against the user's own model, with a temporary store for each case, no
// delivery, and one cap on what all the cases spend together.
//
// A gate says how to read a case, which command it stands for and how to score
// the result. The harness does the rest, down to the exit code.
package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/pflag"

	"aiflow/core/flow"
)

// A Gate is a flow's cases and the scores that it must reach on them.
type Gate struct {
	Name  string
	Flows []flow.Flow
	// Cases holds the built-in cases, each a file NAME.txtar at its root.
	Cases fs.FS
	// Parse reads one case, and refuses one that could not be graded.
	Parse    func(Archive) (Case, error)
	Measures []Measure
}

// A Case is one run of a flow, and what is expected of it.
type Case interface {
	// Prepare puts the case's inputs in an empty folder, and returns aiflow's
	// arguments.
	Prepare(ctx context.Context, dir string) ([]string, error)
	// Grade scores a run's result. An error makes this an errored case.
	Grade(result json.RawMessage) (Score, error)
	// Forfeit is what an errored case adds to the measures.
	Forfeit() Counts
}

// A Process stands in for the gate's arguments, environment and output.
type Process struct {
	Args, Env []string
	Stdout    io.Writer
}

// A Verdict is a gate's last line and, as a number, its exit code.
type Verdict int

// The verdicts.
const (
	Pass Verdict = iota
	Fail
	CannotRun
)

func (v Verdict) String() string { return [...]string{"PASS", "FAIL", "CANNOT RUN"}[v] }

// Main runs the gate as a process, and exits.
func (g Gate) Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	verdict := g.Run(ctx, Process{Args: os.Args[1:], Env: os.Environ(), Stdout: os.Stdout})
	stop()
	os.Exit(int(verdict))
}

// Run prints a row for each case, then the measures, then the verdict alone on
// the last line.
func (g Gate) Run(ctx context.Context, p Process) Verdict {
	verdict, err := g.run(ctx, p)
	if err != nil {
		verdict = CannotRun
		fmt.Fprintln(p.Stdout, err)
	}
	fmt.Fprintln(p.Stdout, verdict)
	return verdict
}

func (g Gate) run(ctx context.Context, p Process) (Verdict, error) {
	o, err := g.parseFlags(p.Args)
	if err != nil {
		return CannotRun, err
	}
	all, err := g.load(o.dir)
	if err != nil {
		return CannotRun, err
	}
	cases, err := choose(all, o.patterns)
	if err != nil {
		return CannotRun, err
	}

	r := runner{flows: g.Flows, env: p.Env, model: o.model, budget: &budget{maxCost: o.maxCost}}
	table := newTable(p.Stdout, cases)
	for _, c := range cases {
		score, err := r.attempt(ctx, c)
		if ctx.Err() != nil {
			return CannotRun, errors.New("interrupted; " + r.budget.String())
		}
		if _, ok := errors.AsType[setupError](err); ok {
			return CannotRun, err
		}
		table.add(c, score, err)
	}
	verdict := table.judge(g.Measures)
	fmt.Fprintf(p.Stdout, "\n%d of %d cases; %s\n", len(cases), len(all), r.budget)
	return verdict, nil
}

type options struct {
	model, dir string
	patterns   []string
	maxCost    float64
}

func (g Gate) parseFlags(args []string) (options, error) {
	var o options
	flags := pflag.NewFlagSet(g.Name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.model, "model", "", "use this `model` for every agent, in place of the configured ones")
	flags.StringSliceVar(&o.patterns, "case", nil, "run only the cases with this `name`, which may hold * and ?")
	flags.Float64Var(&o.maxCost, "max-cost", defaultMaxCost, "most `dollars` for all cases together")
	flags.StringVar(&o.dir, "cases", "", "read the cases from this `folder`, in place of the built-in ones")

	usage := fmt.Sprintf("usage: go run ./evals/%s [flags]\n%s", g.Name, flags.FlagUsages())
	switch err := flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		return o, errors.New(usage)
	case err != nil:
		return o, fmt.Errorf("%w\n%s", err, usage)
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q: choose cases with --case", flags.Arg(0))
	case o.maxCost <= 0 || math.IsNaN(o.maxCost) || math.IsInf(o.maxCost, 0):
		return o, errors.New("--max-cost must be a number of dollars above zero")
	}
	return o, nil
}
