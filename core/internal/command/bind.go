package command

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/words"
)

// Bind fills a job from the config, then from the flags that were parsed and
// the arguments. Every error is one of usage.
func (p *Parser) Bind(cfg *config.Config, positional []string) (*Invocation, error) {
	if p.from.Remote && p.command.ShellOnly() {
		return nil, p.command.NotRemote()
	}
	job, err := p.command.Configured(cfg)
	if err != nil {
		return nil, err
	}
	in := &Invocation{Command: p.command, Job: job, Options: scope.Options{
		TokenBudget: cfg.Limits.RunTokens, MaxCost: cfg.Limits.RunCost,
		MaxParallel: cfg.Limits.MaxParallel, Timeout: cfg.Limits.RunTimeout, Remote: p.from.Remote,
	}}
	at := onHost(cfg)
	at.remote, at.stdin = p.from.Remote, p.Stdin
	stored := placeDefaults(job, at)
	if err := setArguments(job, positional, at); err != nil {
		return nil, fmt.Errorf("%w; usage: %s", err, p.command.Synopsis())
	}
	flags, err := p.apply(append(tagged(job, "flag"), tagged(&in.Options, "flag")...), at)
	if err != nil {
		return nil, err
	}
	if attached := p.from.Attached; attached.Name != "" {
		// Only the last part of the name, so that it cannot pass for a path on the host.
		attached.Name = path.Base(cmp.Or(strings.Trim(attached.Name, "/"), "attachment"))
		flag, err := attach(job, attached)
		if err != nil {
			return nil, err
		}
		stored, flags = append(stored, flag), append(flags, "--"+flag, attached.Name)
	}
	in.Line = strings.TrimSpace(p.command.Name + " " + words.Join(append(flags, positional...)))
	in.typed = func(name string) bool {
		flag, isFlag := strings.CutPrefix(name, "--")
		return !isFlag || p.Changed(flag) || slices.Contains(stored, flag)
	}
	for _, f := range tagged(job, "given") {
		f.value.SetBool(p.Changed(f.Tag.Get("given")))
	}
	in.Options.DefaultTokens = !cfg.Limits.Written.RunTokens && !p.Changed("token-budget")
	p.applyPolicy(in)
	if err := p.checkOptions(in.Options); err != nil {
		return in, err
	}
	if err := cfg.Destinations.Check(cmp.Or(in.Options.To, in.Policy().To)); err != nil {
		return nil, err
	}
	if job, ok := job.(interface{ Validate() error }); ok {
		return in, job.Validate()
	}
	return in, nil
}

func (p *Parser) checkOptions(o scope.Options) error {
	switch {
	case o.TokenBudget < 0 || o.MaxCost < 0:
		return errors.New("--token-budget and --max-cost cannot be negative")
	case o.MaxTurns < 1 && p.Changed("max-turns"):
		return errors.New("--max-turns must be at least 1")
	case o.MaxParallel < 1:
		return errors.New("--max-parallel must be at least 1")
	case o.Timeout <= 0:
		return errors.New("--timeout must be above zero")
	}
	return nil
}

func (p *Parser) applyPolicy(in *Invocation) {
	policy, usual, o := in.Policy(), config.DefaultLimits(), &in.Options
	o.Apart, o.WaitAtCap = policy.Apart && policy.Lock != "", policy.WaitAtCap
	if !p.Changed("max-cost") && o.MaxCost == usual.RunCost {
		o.MaxCost = cmp.Or(policy.MaxCost, o.MaxCost)
	}
	if !p.Changed("token-budget") && o.TokenBudget == usual.RunTokens {
		o.TokenBudget = cmp.Or(policy.TokenBudget, o.TokenBudget)
	}
	if !p.Changed("timeout") && o.Timeout == usual.RunTimeout {
		o.Timeout = cmp.Or(policy.Timeout, o.Timeout)
	}
}

// apply sets the fields whose flags were given, and returns those flags.
func (p *Parser) apply(fields []field, at place) (given []string, err error) {
	for _, f := range fields {
		name := f.Tag.Get("flag")
		if !p.Changed(name) {
			continue
		}
		if at.remote && f.Tag.Get("local") != "" {
			return nil, fmt.Errorf("--%s works only in the server's shell", name)
		}
		texts := p.Lookup(name).Value.(*typed).texts
		if err := f.set(texts, at); err != nil {
			return nil, fmt.Errorf("--%s: %w", name, err)
		}
		for _, text := range texts {
			if f.value.Kind() == reflect.Bool {
				given = append(given, strings.TrimSuffix("--"+name+"="+text, "=true"))
			} else {
				given = append(given, "--"+name, text)
			}
		}
	}
	return given, nil
}

func setArguments(job flow.Job, positional []string, at place) error {
	fields := tagged(job, "arg")
	for i, f := range fields {
		name, optional := f.argument()
		if strings.TrimSpace(strings.Join(positional, "")) == "" {
			if optional {
				return nil
			}
			return fmt.Errorf("%s is missing", name)
		}
		texts := positional[:1]
		positional = positional[1:]
		if last := i == len(fields)-1; last && f.isList() {
			texts, positional = append(texts, positional...), nil
		} else if last && f.Type == reflect.TypeFor[string]() {
			texts = slices.Concat(texts, positional)
			for i, text := range texts {
				if len(texts) > 1 && f.Tag.Get("rest") != "" && strings.Contains(text, " ") {
					texts[i] = words.Join([]string{text}) // the shell has taken its quotes
				}
			}
			texts, positional = []string{strings.Join(texts, " ")}, nil
		}
		if err := f.set(texts, at); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if len(positional) > 0 {
		return fmt.Errorf("unexpected argument %q", positional[0])
	}
	return nil
}
