package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"aiflow/core/flow"
)

// A Gate is a flow's cases and the scores that it must reach on them.
type Gate struct {
	Name  string
	Flows []flow.Flow
	// Cases holds the built-in cases, each a file testdata/NAME.txtar.
	Cases fs.FS
	// Parse reads one case, and refuses one that could not be graded.
	Parse func(Archive) (Case, error)
	// Load, unless nil, takes the place of Cases and Parse. It returns cases by name, from
	// elsewhere, and the output names those that are left out. A case's JSON is its identity.
	Load     func(context.Context) (map[string]Case, error)
	Measures []Measure
	// Flags, unless nil, adds the gate's own.
	Flags func(*pflag.FlagSet)
	// LeaveOut, unless nil, returns why a case does not go with those flags, or "" if it does.
	LeaveOut func(Case) string
}

// A Case is one run of a flow, and what is expected of it.
type Case interface {
	// Try runs aiflow through the trial, and scores what comes of it. An error
	// makes this an errored case.
	Try(context.Context, *Trial) (Score, error)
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
// the last line. With --json it prints one object instead, and with --help no verdict.
func (g Gate) Run(ctx context.Context, p Process) Verdict {
	r := &result{Gate: g.Name, Cases: []caseResult{}}
	o, err := g.parseFlags(p.Args)
	if o.help != "" {
		fmt.Fprint(p.Stdout, o.help)
		return Pass
	}
	text := p.Stdout
	if o.json {
		text = io.Discard
	}
	if err == nil {
		err = g.run(ctx, o, p.Env, text, r)
	}
	if err != nil {
		r.verdict, r.Error = CannotRun, err.Error()
		fmt.Fprintln(text, err)
	}
	r.Verdict = r.verdict.String()
	if o.junit != "" {
		if err := r.writeJUnit(o.junit); err != nil {
			r.verdict, r.Verdict, r.Error = CannotRun, CannotRun.String(), err.Error()
			fmt.Fprintln(text, err)
		}
	}
	if fmt.Fprintln(text, r.verdict); o.json && r.encode(p.Stdout) != nil {
		return CannotRun
	}
	return r.verdict
}

func (g Gate) run(ctx context.Context, o options, env []string, out io.Writer, r *result) error {
	all, err := g.all(ctx, o.dir)
	if err != nil {
		return err
	}
	cases, err := choose(all, o.patterns)
	for _, c := range cases {
		if g.Load != nil && g.LeaveOut != nil && g.LeaveOut(c.Case) != "" {
			r.LeftOut = append(r.LeftOut, c.name+" "+g.LeaveOut(c.Case))
			fmt.Fprintln(out, "left out:", r.LeftOut[len(r.LeftOut)-1])
		}
	}
	if err == nil {
		cases, err = g.fitting(cases)
	}
	if err == nil && o.replay != "" && len(o.patterns) == 0 {
		cases, err = recorded(cases, o.replay)
	}
	if err != nil {
		return err
	}
	var baseline *result
	if o.compare != "" {
		if baseline, err = readBaseline(o.compare, g.Name, cases); err != nil {
			return err
		}
	}

	r.Model, r.Repeat, r.Replay = o.model, o.repeat, o.replay != ""
	run := runner{options: o, flows: g.Flows, env: env, budget: &budget{maxCost: o.maxCost}}
	table := newTable(out, cases)
	// Round by round, so that a cap which runs out has treated all cases alike.
	for round := 1; round <= o.repeat; round++ {
		for _, c := range cases {
			before, began := run.budget.usage, time.Now()
			score, err := run.attempt(ctx, c, round)
			if r.Usage = run.budget.total(); ctx.Err() != nil {
				return errors.New("interrupted; " + run.budget.String())
			}
			if _, ok := errors.AsType[setupError](err); ok {
				return err
			}
			table.add(r.add(c, round, score, err, run.budget.since(before), time.Since(began)))
		}
	}
	r.judge(g.Measures, baseline)
	table.conclude(r)
	fmt.Fprintf(out, "\n%d of %d cases; %s\n", len(cases), len(all), run.budget)
	if r.Replay {
		fmt.Fprintf(out, "REPLAY of the recordings in %s: no model was asked, so this says nothing of today's\n", o.replay)
	}
	if o.save != "" {
		return r.save(o.save)
	}
	return nil
}
