package command

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"

	"aiflow/core/flow"
	"aiflow/core/internal/config"
)

// A field is a tagged field of a job, or of the options that every flow takes.
type field struct {
	reflect.StructField
	value reflect.Value
}

// tagged returns the fields of the struct behind pointer that have a tag.
func tagged(pointer any, tag string) []field {
	v := reflect.ValueOf(pointer).Elem()
	var fields []field
	for _, f := range taggedFields(v.Type()) {
		if f.Tag.Get(tag) != "" {
			fields = append(fields, field{f, v.FieldByIndex(f.Index)})
		}
	}
	return fields
}

// fieldsByType caches taggedFields, which every start asks for dozens of times.
var fieldsByType sync.Map

// DropCache frees what parsing has cached, which the next command fills again.
func DropCache() { fieldsByType.Clear() }

func taggedFields(t reflect.Type) []reflect.StructField {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]reflect.StructField)
	}
	fields := slices.Clone(slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return !f.IsExported() || f.Tag == "" }))
	fieldsByType.Store(t, fields)
	return fields
}

// addSections adds a job's settings, under the sections of the YAML file that hold them.
func (c *Command) addSections(sections map[string]config.Fields, job flow.Job) {
	for _, f := range tagged(job, "config") {
		section, key, shared := strings.Cut(f.Tag.Get("config"), ".")
		if !shared {
			section, key = c.Family, section
		}
		if sections[section] == nil {
			sections[section] = config.Fields{}
		}
		sections[section][key] = f.value
	}
}

func (f field) isList() bool { return f.value.Kind() == reflect.Slice }

func (f field) argument() (name string, optional bool) {
	return strings.CutSuffix(f.Tag.Get("arg"), ",optional")
}

const noHostFiles = "HTTP and chat cannot name files on the server"

// A place is where arguments were typed.
type place struct {
	// remote says that they come from off the host, and may name nothing on it.
	remote    bool
	dir, home string
	stdin     io.Reader
}

// set replaces the field's value. A field that is no list takes the last text.
func (f field) set(texts []string, at place) (err error) {
	if file := f.file(); file != nil {
		*file, err = readFile(texts[len(texts)-1], at)
		return err
	}
	if f.isList() {
		f.value.Set(reflect.MakeSlice(f.Type, len(texts), len(texts)))
	}
	for i, text := range texts {
		into := f.value
		if f.isList() {
			into = f.value.Index(i)
		}
		if err := config.Set(into, text); err != nil {
			return err
		}
		if at.remote && config.NamesFile(into) {
			if into.Type() == reflect.TypeFor[flow.Path]() {
				return errors.New(noHostFiles)
			}
			return fmt.Errorf("%q is not an http or https address, and %s", text, noHostFiles)
		}
		config.Anchor(into, at.dir, at.home)
	}
	return nil
}

// Configured returns a job that its defaults, the YAML file and the
// environment have filled.
func (c *Command) Configured(cfg *config.Config) (flow.Job, error) {
	job, sections := c.New(), map[string]config.Fields{}
	c.addSections(sections, job)
	for name, fields := range sections {
		if err := cfg.Section(name, fields); err != nil {
			return nil, err
		}
	}
	for _, f := range tagged(job, "stored") {
		prefix := c.Family + "/"
		if f.Tag.Get("stored") == "all" { // for the commands that change every flow's settings
			prefix = ""
		}
		f.value.Set(reflect.ValueOf(cfg.Stored.Under(prefix)))
	}
	for _, f := range tagged(job, "env") {
		name := f.Tag.Get("env")
		texts := []string{cfg.Env(name)}
		if texts[0] == "" {
			continue
		}
		if f.isList() {
			texts = config.List(texts[0])
		}
		if err := f.set(texts, onHost(cfg)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return job, nil
}

// ReadsStored says whether the command's arguments can be checked only with the stored settings.
func (c *Command) ReadsStored() bool { return len(tagged(c.New(), "stored")) > 0 }

func onHost(cfg *config.Config) place { return place{dir: cfg.WorkDir, home: cfg.Env("HOME")} }

// Synopsis returns the command's name and arguments, as help shows them.
func (c *Command) Synopsis() string {
	words := []string{c.Name}
	for _, f := range tagged(c.New(), "arg") {
		name, optional := f.argument()
		if f.isList() {
			name += "..."
		}
		if optional {
			name = "[" + name + "]"
		}
		words = append(words, name)
	}
	return strings.Join(words, " ")
}

// TakesRest says that the command's flags end at its first argument, since its last is a line as typed.
func (c *Command) TakesRest() bool { return len(tagged(c.New(), "rest")) > 0 }

// ArgumentsHelp has a line for each argument that is explained.
func (c *Command) ArgumentsHelp() string {
	var lines strings.Builder
	for _, f := range tagged(c.New(), "arg") {
		if name, _ := f.argument(); f.Tag.Get("help") != "" {
			fmt.Fprintf(&lines, "  %s: %s\n", name, f.Tag.Get("help"))
		}
	}
	return lines.String()
}

// Question is what to ask a person who left the argument out, or "".
func (c *Command) Question() string {
	for _, f := range tagged(c.New(), "arg") {
		if question := f.Tag.Get("ask"); question != "" {
			return question
		}
	}
	return ""
}

// Variables lists the variables that the command reads.
func (c *Command) Variables() []string {
	var names []string
	for _, f := range tagged(c.New(), "env") {
		names = append(names, f.Tag.Get("env"))
	}
	return names
}
