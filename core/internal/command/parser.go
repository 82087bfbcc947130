package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/words"
)

// A Parser collects one command line's flags. They are applied later, by Bind,
// because they beat a config whose path may be one of them.
type Parser struct {
	*pflag.FlagSet
	// Stdin, if set, fills a file that is named "-".
	Stdin io.Reader

	command *Command
	from    Caller
}

// A Caller is whoever gives a command.
type Caller struct {
	// Remote says that they are off the host, and may name nothing on it.
	Remote bool
	// Attached is a file that came with the line, if it has a name.
	Attached flow.File
	// Flags come before those that were typed.
	Flags []string
}

// A typed is what was given for one flag.
type typed struct {
	field
	texts []string
}

func (t *typed) Set(text string) error { t.texts = append(t.texts, text); return nil }

// String is the default, as help shows it.
func (t *typed) String() string {
	if t.value.IsZero() {
		return ""
	}
	return fmt.Sprint(t.value.Interface())
}

func (t *typed) Type() string {
	kind := t.field.Type
	if t.isList() {
		kind = kind.Elem()
	}
	switch {
	case config.IsDuration(kind):
		return "duration"
	case kind == reflect.TypeFor[flow.Path](), kind == reflect.TypeFor[flow.File]():
		return "path"
	case kind.Implements(reflect.TypeFor[interface{ IsFile() bool }]()):
		return "location"
	case kind.Kind() == reflect.Float64:
		return "number"
	}
	return kind.Kind().String()
}

// Command returns the command whose flags these are.
func (p *Parser) Command() *Command { return p.command }

// Parser returns a parser for arguments that were typed on the host.
func (c *Command) Parser() *Parser {
	p := &Parser{FlagSet: pflag.NewFlagSet(c.Name, pflag.ContinueOnError), command: c}
	p.SortFlags = false
	p.SetOutput(io.Discard)
	p.SetInterspersed(!c.TakesRest())
	fields := tagged(c.New(), "flag")
	if c.Queued() {
		fields = append(fields, tagged(&scope.Options{}, "flag")...)
	}
	for _, f := range fields {
		flag := p.VarPF(&typed{field: f}, f.Tag.Get("flag"), "", f.Tag.Get("help"))
		if f.value.Kind() == reflect.Bool {
			flag.NoOptDefVal = "true"
		}
	}
	return p
}

// RemoteFlags lists the command's own flags that chat may use.
func (c *Command) RemoteFlags() []string {
	var flags []string
	for _, flag := range remoteFlags(c.New()) {
		flags = append(flags, "--"+flag.Name)
	}
	return flags
}

// Interview asks for each flag that has an ask tag and was not given. The
// answer for a list is split at spaces and commas.
func (p *Parser) Interview(ask func(question string) (string, error)) error {
	for _, f := range tagged(p.command.New(), "ask") {
		name := f.Tag.Get("flag")
		if p.Changed(name) {
			continue
		}
		answer, err := ask(f.Tag.Get("ask"))
		if err != nil {
			return err
		}
		texts := []string{answer}
		if f.isList() {
			texts = config.List(strings.ReplaceAll(answer, " ", ","))
		}
		for _, text := range texts {
			if err := p.Set(name, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// Parse binds arguments that come from the host, such as a stored button's.
func (c *Command) Parse(cfg *config.Config, args []string) (*Invocation, error) {
	return c.Parser().parse(cfg, args)
}

func (p *Parser) parse(cfg *config.Config, args []string) (*Invocation, error) {
	if err := p.Parse(slices.Concat(p.from.Flags, args)); errors.Is(err, pflag.ErrHelp) {
		return nil, fmt.Errorf("%s: %s. Flags: %s", p.command.Synopsis(), p.command.Help, cmp.Or(strings.Join(p.command.RemoteFlags(), " "), "none"))
	} else if err != nil {
		return nil, ExplainFlag(p.FlagSet, err)
	}
	return p.Bind(cfg, p.Args())
}

// ExplainFlag adds the nearest valid flag to the error for an unknown one.
func ExplainFlag(flags *pflag.FlagSet, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || !flags.HasFlags() {
		return err
	}
	var names []string
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if nearest := config.Nearest(unknown.GetSpecifiedName(), names); nearest != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, nearest)
	}
	return fmt.Errorf("%w; --help lists the flags", err)
}

// ParseLine binds a whole line as a person typed it, in chat or in a schedule.
// Flags stand on the first line: what follows may be pasted code.
func (c Catalog) ParseLine(cfg *config.Config, text string, from Caller) (*Invocation, error) {
	line, pasted, _ := strings.Cut(strings.TrimSpace(text), "\n")
	command, rest, err := c.Find(line)
	if err != nil {
		return nil, err
	}
	p := command.Parser()
	p.from = from
	if command.TakesRest() {
		positional, err := words.Cut(strings.TrimSpace(rest+"\n"+pasted), len(tagged(command.New(), "arg"))-1)
		if err != nil {
			return nil, err
		}
		return p.parse(cfg, positional)
	}
	flags, prose, err := words.Split(rest, func(name string) (takes, known bool) {
		flag := p.Lookup(name)
		return flag != nil && flag.NoOptDefVal == "", flag != nil
	})
	if err != nil {
		return nil, err
	}
	prose = strings.Trim(prose+"\n"+pasted, "\n")
	positional, err := words.Fields(prose)
	if args := tagged(command.New(), "arg"); len(args) == 1 && !args[0].isList() && (err != nil || len(positional) > 1 || pasted != "") {
		// Prose is one argument, with its quotes and line breaks.
		positional, err = []string{prose}, nil
	}
	if err != nil {
		return nil, err
	}
	return p.parse(cfg, append(append(flags, "--"), positional...))
}

// OptionsParser returns a parser of only the flags that every flow takes.
func OptionsParser() *Parser {
	p := (&Command{Flow: flow.Flow{New: func() flow.Job { return &struct{ flow.Job }{} }}}).Parser()
	p.Lookup("to").Hidden = true
	return p
}

// Override applies the parsed flags to a run's options, and says whether any was given.
func (p *Parser) Override(options *scope.Options) (bool, error) {
	if p.Changed("to") {
		return false, errors.New("a run keeps the destination that it started with")
	}
	given, err := p.apply(tagged(options, "flag"), place{remote: p.from.Remote})
	if err != nil {
		return false, err
	}
	options.DefaultTokens = options.DefaultTokens && !p.Changed("token-budget")
	return len(given) > 0, p.checkOptions(*options)
}
