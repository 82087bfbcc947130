package dashboard

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

type startPage struct {
	frame
	// Flows may call models, and Commands are the instant ones.
	Flows, Commands command.Catalog
	Chosen          *command.Command
	Arguments       []field
	Flags, Options  []field
	TakesFile       bool
	// Tuned shows Options at once.
	Tuned bool
	Key   string
}

// A field is an input, under its name in the form, with what was typed into it.
type field struct {
	command.Input
	Field, Value string
	// Choices is the report of the command that lists the input's values, if it has one.
	Choices *delivery.Report
}

const attachAgain = " (attach the file again)"

func (s *site) startPage(w http.ResponseWriter, r *http.Request) error {
	return s.showForm(w, r, r.URL.Query(), http.StatusOK, "")
}

func (s *site) showForm(w http.ResponseWriter, r *http.Request, typed url.Values, status int, problem string) (err error) {
	p := &startPage{frame: frame{Title: "Start a run", Section: "/start", Problem: problem}, Key: rand.Text()}
	listed := s.runner.Catalog.Remote()
	for _, cmd := range listed {
		if (cmd.Role == flow.Queued || cmd.Role == flow.Message) && !strings.Contains(cmd.Name, " ") {
			p.Flows = append(p.Flows, cmd)
		} else {
			p.Commands = append(p.Commands, cmd)
		}
	}
	if p.Chosen, err = s.command(cmp.Or(typed.Get("flow"), listed[0].Name)); err != nil {
		return err
	}
	fields := func(prefix string, inputs []command.Input) (fields []field) {
		for _, input := range inputs {
			fields = append(fields, field{Input: input, Field: prefix + input.Name, Value: typed.Get(prefix + input.Name)})
		}
		return fields
	}
	form := p.Chosen.Form()
	p.Arguments, p.Flags, p.Options, p.TakesFile = fields("arg-", form.Arguments), fields("--", form.Flags), fields("--", form.Options), form.TakesFile
	for i, flag := range p.Flags {
		if p.Flags[i].Choices, err = s.choicesFor(r, flag.Input); err != nil {
			return err
		}
	}
	p.Tuned = typed.Has("tune") || slices.ContainsFunc(p.Options, func(f field) bool { return f.Value != "" })
	return s.show(w, status, "start", p)
}

// changing returns a family's short commands that take an argument, for the page that shows what they change.
func (s *site) changing(family string) command.Catalog {
	return slices.DeleteFunc(s.runner.Catalog.Remote(), func(cmd *command.Command) bool {
		return cmd.Family != family || cmd.Queued() || cmd.Synopsis() == cmd.Name
	})
}

// choicesFor returns nil for an input that takes any value.
func (s *site) choicesFor(r *http.Request, input command.Input) (*delivery.Report, error) {
	cmd := s.runner.Catalog.Named(input.ChoicesFrom)
	if cmd == nil {
		return nil, nil
	}
	report, err := s.inspect(r.Context(), cmd)
	return &report, err
}

// addChoices checks each flag that was chosen from a list. One that was left open is
// given as empty, which tells its flow that there was a choice.
func (s *site) addChoices(r *http.Request, o *order) error {
	for _, flag := range s.runner.Catalog.Named(o.Flow).Form().Flags {
		choices, err := s.choicesFor(r, flag)
		switch chosen := r.PostForm.Get("--" + flag.Name); {
		case err != nil:
			return err
		case choices == nil:
		case chosen == "":
			o.Args = slices.Insert(o.Args, 0, "--"+flag.Name+"=")
		case !slices.ContainsFunc(choices.Items, func(item delivery.Item) bool { return strings.EqualFold(item.Title, chosen) }):
			return badRequest(fmt.Errorf("--%s: %q is not on the list", flag.Name, history.Clip(chosen, 100)))
		}
	}
	return nil
}

func (s *site) submit(w http.ResponseWriter, r *http.Request) error {
	// All of it fits in memory, so nothing is spilled to a temporary file.
	if err := r.ParseMultipartForm(largeBody); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return badRequest(err)
	}
	o, err := s.readOrder(r)
	if err != nil {
		return err
	}
	var run store.Run
	if err = s.addChoices(r, &o); err == nil {
		run, _, err = s.start(r, o, formKey(r, o.fingerprint()))
	}
	if err == nil {
		return seeOther(w, r, "/runs/"+run.ID)
	}
	status, message := s.explain(r, err)
	if o.File != nil {
		message += attachAgain
	}
	return s.showForm(w, r, r.PostForm, status, message)
}

// formKey makes a form that is sent twice start one run.
func formKey(r *http.Request, fingerprint string) string {
	if key := r.PostForm.Get("key"); key != "" {
		return "form " + key + " " + fingerprint
	}
	return ""
}

func (s *site) readOrder(r *http.Request) (order, error) {
	o := order{Flow: r.PostForm.Get("flow")}
	cmd, err := s.command(o.Flow)
	if err != nil {
		return o, err
	}
	o.Args = append(typedFlags(r.PostForm), "--")
	for _, argument := range cmd.Form().Arguments {
		if text := typedText(r.PostForm.Get("arg-" + argument.Name)); argument.List {
			o.Args = append(o.Args, typedLines(text)...)
		} else if strings.TrimSpace(text) != "" {
			o.Args = append(o.Args, text)
		}
	}
	if file, header, err := r.FormFile("file"); err == nil {
		defer file.Close()
		o.File = &flow.File{Name: header.Filename}
		if o.File.Data, err = io.ReadAll(file); err != nil {
			return o, fmt.Errorf("read the file: %w", err)
		}
	}
	return o, nil
}

// typedFlags returns a flag for each line of each field that is named like one.
func typedFlags(form url.Values) (flags []string) {
	for _, name := range slices.Sorted(maps.Keys(form)) {
		for _, value := range typedLines(form.Get(name)) {
			if strings.HasPrefix(name, "--") {
				flags = append(flags, name+"="+value)
			}
		}
	}
	return flags
}

// typedText undoes a browser's line ends, and keeps the indent of pasted code.
func typedText(text string) string {
	if text = strings.Trim(strings.ReplaceAll(text, "\r\n", "\n"), "\n"); !strings.Contains(text, "\n") {
		return strings.TrimSpace(text)
	}
	return text
}

func typedLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
