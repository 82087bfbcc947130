package command

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
)

// An Invocation is a command with all that it needs to run.
type Invocation struct {
	Command *Command
	Job     flow.Job
	Options scope.Options
	// Line is the command line, for people to read.
	Line string

	// typed names the inputs that the command line set.
	typed func(name string) bool
}

// Policy returns what the job asks of the runner.
func (in *Invocation) Policy() flow.Policy {
	if job, ok := in.Job.(interface{ Policy() flow.Policy }); ok {
		return job.Policy()
	}
	return flow.Policy{}
}

// NeedsConfirm says whether the owner must agree first, if a model has picked the command.
func (in *Invocation) NeedsConfirm() bool {
	job, ok := in.Job.(interface{ NeedsConfirm() bool })
	return ok && job.NeedsConfirm() || in.typed("--max-cost") || in.typed("--token-budget") || in.typed("--to")
}

// Within returns the options for the job as a part of a run that has these. A limit
// that the job's Policy or a flag names may lower the run's.
func (in *Invocation) Within(run scope.Options) scope.Options {
	policy, own := in.Policy(), in.Options
	run.Model, run.MaxTurns = cmp.Or(own.Model, run.Model), cmp.Or(own.MaxTurns, run.MaxTurns)
	run.WaitAtCap = run.WaitAtCap || own.WaitAtCap
	if in.typed("--max-parallel") {
		run.MaxParallel = min(run.MaxParallel, own.MaxParallel)
	}
	if in.typed("--timeout") || policy.Timeout != 0 {
		run.Timeout = min(run.Timeout, own.Timeout)
	}
	// A job that waits at a cap leaves it to the owner, who can raise only the run's.
	if (in.typed("--max-cost") || policy.MaxCost != 0) && !own.WaitAtCap && own.MaxCost < run.MaxCost {
		run.MaxCost, run.WaitAtCap = own.MaxCost, false
	}
	if (in.typed("--token-budget") || policy.TokenBudget != 0) && !own.WaitAtCap && own.TokenBudget < run.TokenBudget {
		run.TokenBudget, run.DefaultTokens, run.WaitAtCap = own.TokenBudget, own.DefaultTokens, false
	}
	return run
}

// inputs are the job's fields that a command line can set, under their flags' names and
// their arguments' positions: those outlast a renamed field, and a reworded help.
func inputs(job flow.Job) map[string]field {
	fields := map[string]field{}
	for _, f := range tagged(job, "flag") {
		fields["--"+f.Tag.Get("flag")] = f
	}
	for _, f := range tagged(job, "given") {
		fields["given --"+f.Tag.Get("given")] = f
	}
	for i, f := range tagged(job, "arg") {
		fields[fmt.Sprint("argument ", i+1)] = f
	}
	return fields
}

// Inputs returns what the command line set as JSON, for Restore. What came from
// the environment or the config may be secret, and is left out.
// The contents of files come apart, under the same names.
func (in *Invocation) Inputs() (string, map[string][]byte, error) {
	values, files := map[string]json.RawMessage{}, map[string][]byte{}
	for name, f := range inputs(in.Job) {
		if !in.typed(name) {
			continue
		}
		value := f.value.Interface()
		if file := f.file(); file != nil {
			value, files[name] = flow.File{Name: file.Name}, file.Data
		}
		var err error
		if values[name], err = json.Marshal(value); err != nil {
			return "", nil, fmt.Errorf("store %s: %w", name, err)
		}
	}
	encoded, err := json.Marshal(values)
	return string(encoded), files, err
}

// Restore returns the job of a stored run: its command line as it
// was, and the rest from today's config. It refuses to drop a part of that line.
func (c *Command) Restore(cfg *config.Config, stored string, files map[string][]byte) (flow.Job, error) {
	job, err := c.Configured(cfg)
	if err != nil {
		return nil, err
	}
	var values map[string]json.RawMessage
	if err := json.Unmarshal([]byte(stored), &values); err != nil {
		return nil, fmt.Errorf("read the run's arguments: %w", err)
	}
	fields := inputs(job)
	for name, value := range values {
		f, taken := fields[name]
		if !taken && strings.HasPrefix(name, "given ") {
			continue // it only repeats whether its flag is there
		} else if !taken {
			return nil, fmt.Errorf("the run has %s, which %s does not take in this version: use the version that started it, or start it afresh", name, c.Name)
		}
		if err := json.Unmarshal(value, f.value.Addr().Interface()); err != nil {
			return nil, fmt.Errorf("read the run's %s: %w", name, err)
		}
		if file := f.file(); file != nil {
			file.Data = files[name]
		}
	}
	return job, nil
}
