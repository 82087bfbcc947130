package command

import (
	"cmp"
	"reflect"

	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
)

// ParseFrom binds arguments that are already split, as that caller may give them.
func (c *Command) ParseFrom(cfg *config.Config, args []string, from Caller) (*Invocation, error) {
	p := c.Parser()
	p.from = from
	return p.parse(cfg, args)
}

// A Form is all that someone off the host may give a command.
type Form struct {
	Arguments []Input `json:"arguments"`
	Flags     []Input `json:"flags"`
	// Options are the flags that every flow takes.
	Options []Input `json:"options"`
	// TakesFile says that a file may be attached.
	TakesFile bool `json:"takes_file"`
}

// An Input is an argument or a flag.
type Input struct {
	Name string `json:"name"`
	Help string `json:"help"`
	// Type is as the shell's help words it: string, bool, int, number, duration or location.
	Type     string `json:"type"`
	List     bool   `json:"list"`
	Required bool   `json:"required"`
	// ChoicesFrom names the command whose items a form offers as its values.
	ChoicesFrom string `json:"-"`
}

// Form leaves out whatever names something on the host.
func (c *Command) Form() Form {
	form, job := Form{Arguments: []Input{}, Options: []Input{}}, c.New()
	for _, f := range tagged(job, "arg") {
		name, optional := f.argument()
		form.Arguments = append(form.Arguments, f.input(name, cmp.Or(f.Tag.Get("ask"), f.Tag.Get("help")), !optional))
	}
	form.Flags = remoteFlags(job)
	if c.Queued() {
		form.Options = remoteFlags(&scope.Options{})
	}
	for _, f := range tagged(job, "flag") {
		form.TakesFile = form.TakesFile || f.file() != nil
	}
	return form
}

func remoteFlags(pointer any) []Input {
	inputs := []Input{}
	for _, f := range tagged(pointer, "flag") {
		if f.Tag.Get("local") == "" && f.file() == nil && f.Type != reflect.TypeFor[flow.Path]() {
			inputs = append(inputs, f.input(f.Tag.Get("flag"), f.Tag.Get("help"), false))
		}
	}
	return inputs
}

func (f field) input(name, help string, required bool) Input {
	return Input{Name: name, Help: help, Type: (&typed{field: f}).Type(), List: f.isList(), Required: required, ChoicesFrom: f.Tag.Get("choices")}
}

// OverrideFrom applies a remote caller's flags, of those that every flow takes, to a
// run's options, and says whether any was given.
func OverrideFrom(args []string, options *scope.Options) (changed bool, err error) {
	p := OptionsParser()
	p.from.Remote = true
	if err := p.Parse(args); err != nil {
		return false, ExplainFlag(p.FlagSet, err)
	}
	if err := setArguments(p.command.New(), p.Args(), place{}); err != nil {
		return false, err
	}
	return p.Override(options)
}
