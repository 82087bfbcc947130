// Package readme writes a project's README from what has just been run.
package readme

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/prose"
	"aiflow/flows/build/internal/spec"
)

// Name is the file's, unless the repository has one already.
const Name = "README.md"

// Facts are all that a README says.
type Facts struct {
	Spec      spec.Spec
	Blueprint blueprint.Blueprint
	// Ran, Test and Examples hold only commands that have worked. Ran.Install is
	// empty too if NeedsNoInstall.
	Ran            blueprint.Commands
	NeedsNoInstall bool
	Test           string
	Examples       []blueprint.Example
}

// A section is expected under a heading that matches its pattern. Its body is
// empty if nothing that it would show has worked.
type section struct{ heading, pattern, body string }

func shell(commands ...string) string {
	commands = slices.DeleteFunc(commands, func(command string) bool { return command == "" })
	if len(commands) == 0 {
		return ""
	}
	return snip.Fenced("sh", strings.Join(commands, "\n"))
}

func (f Facts) sections() []section {
	b := f.Blueprint
	install := shell(f.Ran.Install, f.Ran.Build)
	if f.NeedsNoInstall && install == "" {
		install = "There is nothing to install."
	} else if !f.NeedsNoInstall && f.Ran.Install == "" {
		install = ""
	}
	sections := []section{{"Install", "install(ing|ation)?|set ?up|getting started", install}}
	if len(b.Endpoints)+len(b.Pages) > 0 {
		sections = append(sections, section{"Run", "run(ning)?|(quick ?)?start|usage", f.run()})
	}
	if len(b.Examples) > 0 {
		sections = append(sections, section{"Usage", "usage|examples?", strings.Join(prose.Lines(f.Examples, func(e blueprint.Example) string {
			return snip.Fenced("console", "$ "+e.Command+"\n"+e.Prints)
		}), "\n\n")})
	}
	sections = append(sections, section{"Test", "test(s|ing)?", shell(f.Test)})
	if len(b.Endpoints) > 0 {
		sections = append(sections, section{"API", "api|endpoints?", f.api()})
	}
	return sections
}

func (f Facts) run() string {
	if f.Ran.Start == "" {
		return ""
	}
	var d prose.Document
	if database := f.Blueprint.Database; database == blueprint.Postgres || database == blueprint.MongoDB {
		d.Paragraph(fmt.Sprintf("Set `DATABASE_URL` to the address of a %s database.", database.Title()))
	}
	d.Paragraph(shell(f.Ran.Migrate, f.Ran.Start))
	if f.Blueprint.Stack != blueprint.Existing {
		d.Paragraph("It listens on <http://127.0.0.1:8000>. `.env.example` lists the settings, and `compose.yaml` runs it in containers.")
	}
	return d.String()
}

func (f Facts) api() string {
	var d prose.Document
	if f.Blueprint.Accounts && f.Blueprint.Stack != blueprint.Existing {
		d.Paragraph("A private endpoint needs the header `Authorization: Bearer TOKEN`, with the token from logging in.")
	}
	d.Paragraph("| Endpoint | Access | Purpose |\n|---|---|---|\n" + strings.Join(prose.Lines(f.Blueprint.Endpoints, func(e blueprint.Endpoint) string {
		return fmt.Sprintf("| %s | %s | %s |", prose.Code(e.String()), e.Access, prose.Text(e.Purpose))
	}), "\n"))
	return d.String()
}

// covers says whether the owner's text has the section. One from before there was any code cannot.
func (f Facts) covers(text string, s section) bool {
	if f.Blueprint.Stack != blueprint.Existing {
		return false
	}
	// A comment in a block of shell looks like a heading.
	text = regexp.MustCompile("(?ms)^```.*?^```").ReplaceAllString(text, "")
	// The title names the project, which may be a test runner.
	return regexp.MustCompile(`(?im)^#{2,} .*\b(` + s.pattern + `)\b|^.*\b(` + s.pattern + `)\b.*\n---+\r?$`).MatchString(text)
}

// Write returns a whole README or, given the owner's, that with the sections that it lacks.
func (f Facts) Write(owners string) string {
	text := owners
	if strings.TrimSpace(owners) == "" {
		var d prose.Document
		d.Heading(1, f.Spec.Title)
		d.Paragraph(prose.Text(f.Spec.Summary))
		d.List(prose.Lines(f.Spec.Features, prose.Text))
		text = d.String()
	}
	for _, s := range f.sections() {
		if s.body != "" && !f.covers(owners, s) {
			text = strings.TrimRight(text, "\n") + "\n\n## " + s.heading + "\n\n" + strings.TrimRight(s.body, "\n") + "\n"
		}
	}
	return text
}

// Audit sorts the sections that this project's README should have by whether Write's has them.
func (f Facts) Audit(owners string) (present, missing []string) {
	for _, s := range f.sections() {
		if s.body != "" || f.covers(owners, s) {
			present = append(present, s.heading)
		} else {
			missing = append(missing, s.heading)
		}
	}
	return present, missing
}
