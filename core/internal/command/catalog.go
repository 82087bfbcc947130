// Package command turns flows' declarations into commands.
//
// The shell, chat, schedules and buttons all parse their arguments here, so a
// flag means the same in each.
package command

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"aiflow/core/flow"
	"aiflow/core/internal/config"
)

// A Command is a flow, or one of its further commands.
type Command struct {
	flow.Flow
	// Family is the name of the flow whose state, config and prompts it shares.
	Family string
}

// Runnable says whether the owner can start the command by its name.
func (c *Command) Runnable() bool { return c.Queued() || c.Role == flow.Instant }

// Queued says whether the command takes a run slot, and may call models.
func (c *Command) Queued() bool {
	return c.Role == flow.Queued || c.Role == flow.Reply || c.Role == flow.Message
}

// A Catalog is every command of the binary, in the order of declaration.
type Catalog []*Command

// NewCatalog checks the declarations. No command may start with a reserved word.
func NewCatalog(flows []flow.Flow, reserved []string) (Catalog, error) {
	var catalog Catalog
	var add func(f, family flow.Flow)
	add = func(f, family flow.Flow) {
		if f.Prompts == nil {
			f.Prompts = family.Prompts
		}
		catalog = append(catalog, &Command{Flow: f, Family: cmp.Or(family.Shares, family.Name)})
		for _, further := range f.Commands {
			add(further, family)
		}
	}
	for _, f := range flows {
		add(f, f)
	}

	name := regexp.MustCompile(`^[a-z][a-z0-9-]*( [a-z][a-z0-9-]*)*$`)
	for _, c := range catalog {
		first, _, _ := strings.Cut(c.Name, " ")
		switch {
		case !name.MatchString(c.Name):
			return nil, fmt.Errorf("flow %q: a name is lower-case words", c.Name)
		case c.Runnable() && (slices.Contains(reserved, first) || catalog.Named(c.Name) != c):
			return nil, fmt.Errorf("flow %q: the name is taken", c.Name)
		case c.New == nil || !pointsToStruct(c.New()):
			return nil, fmt.Errorf("flow %q: New must return a pointer to a struct", c.Name)
		}
	}
	return catalog, nil
}

func pointsToStruct(job flow.Job) bool {
	v := reflect.ValueOf(job)
	return v.Kind() == reflect.Pointer && v.Elem().Kind() == reflect.Struct
}

// Named returns the runnable command with exactly this name, or nil.
func (c Catalog) Named(name string) *Command {
	for _, command := range c {
		if command.Name == name && command.Runnable() {
			return command
		}
	}
	return nil
}

// ReplyTo returns the command that takes a reply to a result of the named one, or nil. special
// says that it is that flow's alone, and not the one that takes replies to any.
func (c Catalog) ReplyTo(name string) (found *Command, special bool) {
	origin := c.Named(name)
	for _, command := range c {
		if own := origin != nil && command.Family == origin.Family; command.Role == flow.Reply && (found == nil || own) {
			found, special = command, own && (found != nil || command.Hidden)
		}
	}
	return found, special
}

// ForMessages returns the command that takes a message which is no command, or nil.
func (c Catalog) ForMessages() *Command {
	if i := slices.IndexFunc(c, func(c *Command) bool { return c.Role == flow.Message }); i >= 0 {
		return c[i]
	}
	return nil
}

// Find returns the command with the longest name that line starts with, and
// the rest of the line.
func (c Catalog) Find(line string) (*Command, string, error) {
	var found *Command
	name, rest := "", ""
	for remaining := line; ; {
		var word string
		if word, remaining = CutWord(remaining); word == "" {
			break
		}
		name = strings.TrimSpace(name + " " + strings.ToLower(word))
		if command := c.Named(name); command != nil {
			found, rest = command, remaining
		} else if !slices.ContainsFunc(c, func(c *Command) bool { return strings.HasPrefix(c.Name, name+" ") }) {
			break
		}
	}
	if found == nil {
		return nil, "", c.Unknown(name)
	}
	return found, rest, nil
}

// Unknown returns the error for a name that no command has.
func (c Catalog) Unknown(name string) error {
	return fmt.Errorf("there is no flow %q; %s", name, config.Suggest(name, c.Names()))
}

// CutWord returns the first word of text, and what follows it as typed.
func CutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// Listed returns the commands that help and menus show.
func (c Catalog) Listed() Catalog {
	return slices.DeleteFunc(slices.Clone(c), func(c *Command) bool { return c.Hidden || !c.Runnable() })
}

// ShellOnly says whether the command needs the host's files.
func (c *Command) ShellOnly() bool {
	job, ok := c.New().(interface{ ShellOnly() bool })
	return ok && job.ShellOnly()
}

// Remote returns the listed commands that can be started from off the host.
func (c Catalog) Remote() Catalog {
	return slices.DeleteFunc(c.Listed(), (*Command).ShellOnly)
}

// NotRemote is the error for a ShellOnly command that comes from off the host.
func (c *Command) NotRemote() error { return fmt.Errorf("%s works only in the server's shell", c.Name) }

// Names returns the names of the listed commands.
func (c Catalog) Names() []string {
	var names []string
	for _, command := range c.Listed() {
		names = append(names, command.Name)
	}
	return names
}

// Sections returns the keys that flows read, by their sections of the YAML file.
func (c Catalog) Sections() map[string]config.Fields {
	sections := map[string]config.Fields{}
	for _, command := range c {
		command.addSections(sections, command.New())
	}
	return sections
}

// Agents returns the names of the agents that have a prompt file, alone and as FLOW/AGENT.
func (c Catalog) Agents() []string {
	var names []string
	for _, command := range c {
		if command.Prompts != nil && command.Name == command.Family {
			files, _ := fs.Glob(command.Prompts, "prompts/*.md") // the pattern is valid
			for _, file := range files {
				name := strings.TrimSuffix(path.Base(file), ".md")
				names = append(names, name, command.Family+"/"+name)
			}
		}
	}
	return names
}
