package blueprint

import (
	"fmt"
	"strings"

	"aiflow/flows/build/internal/prose"
)

// Markdown is the whole blueprint, for the owner and for the agents that follow it.
func (b Blueprint) Markdown() string {
	var d prose.Document
	d.Heading(1, "Architecture")
	d.Paragraph(b.Headline())
	d.Section("Names", prose.Lines(b.Names, Name.line))
	d.Section("Entities", prose.Lines(b.Entities, func(e Entity) string { return entry(e.Name, e.Purpose) }))
	d.Section("Tables", prose.Lines(b.Tables, Table.line))
	d.Section("Endpoints", prose.Lines(b.Endpoints, Endpoint.line))
	d.Section("Pages", prose.Lines(b.Pages, Page.line))
	d.Section("Examples", prose.Lines(b.Examples, Example.line))
	d.Section("Folders", prose.Lines(b.Folders, Folder.line))
	d.Section("Pictures", prose.Lines(b.Pictures, func(p Picture) string { return entry(p.Name+".svg", p.Purpose) }))
	d.Section("Commands", b.Commands.lines())
	d.Section("Decisions", prose.Lines(b.Decisions, Decision.line))
	return d.String()
}

// Contract is what code must agree with, without the reasons for it. Of the pages that
// are not in hand, it gives only the paths.
func (b Blueprint) Contract(inHand func(Page) bool) string {
	var d prose.Document
	d.Heading(1, "Architecture")
	d.Paragraph(b.Headline())
	d.Section("Names", prose.Lines(b.Names, Name.line))
	d.Section("Tables", prose.Lines(b.Tables, Table.line))
	d.Section("Endpoints", prose.Lines(b.Endpoints, Endpoint.line))
	d.Section("Pages", prose.Lines(b.Pages, func(p Page) string {
		if inHand(p) {
			return p.line()
		}
		return prose.Code(p.Name) + " at " + prose.Code(p.Path)
	}))
	d.Section("Examples", prose.Lines(b.Examples, Example.line))
	d.Section("Folders", prose.Lines(b.Folders, Folder.line))
	d.Section("Commands", b.Commands.lines())
	d.Section("Decisions", prose.Lines(b.Decisions, func(d Decision) string { return prose.Text(d.Choice) }))
	return d.String()
}

// Overview is short enough for a phone.
func (b Blueprint) Overview() string {
	var d prose.Document
	d.Paragraph(b.Headline())
	for _, part := range []struct {
		label string
		names []string
	}{
		{"Tables", prose.Lines(b.Tables, func(t Table) string { return prose.Code(t.Name) })},
		{"Private to each user", prose.Lines(b.PrivateTables(), prose.Code)},
		{"Endpoints", prose.Lines(b.Endpoints, func(e Endpoint) string { return prose.Code(e.String()) })},
		{"Pages", prose.Lines(b.Pages, func(p Page) string { return prose.Code(p.Path) })},
		{"Examples", prose.Lines(b.Examples, func(e Example) string { return prose.Code(e.Command) })},
	} {
		if len(part.names) > 0 {
			d.Paragraph("**" + part.label + ":** " + strings.Join(part.names, ", "))
		}
	}
	d.List(prose.Lines(b.Decisions, Decision.line))
	return d.String()
}

// Headline names the stack and the database.
func (b Blueprint) Headline() string {
	text := map[Stack]string{
		Express: "Express", FastAPI: "FastAPI", GoHTTP: "Go net/http", Go: "Plain Go", Python: "Plain Python", Node: "Plain Node",
		Existing: "The repository's own stack",
	}[b.Stack]
	if b.Stack == Express && len(b.Pages) > 0 {
		text += " with React and Vite"
	}
	if b.Database != NoDatabase {
		text += ", on " + b.Database.Title()
	}
	if b.Accounts {
		text += ", with accounts"
	}
	return text + "."
}

// Title is the product's own name.
func (d Database) Title() string {
	return map[Database]string{SQLite: "SQLite", Postgres: "PostgreSQL", MongoDB: "MongoDB"}[d]
}

func entry(name, purpose string) string { return prose.Code(name) + ": " + prose.Text(purpose) }

// labelled takes labels and values by turns, and leaves out those with no value.
func labelled(pairs ...string) (parts []string) {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			parts = append(parts, pairs[i]+" "+prose.Code(pairs[i+1]))
		}
	}
	return parts
}

func (n Name) line() string {
	return prose.Text(n.Concept) + ": " + strings.Join(labelled("type", n.Type, "table", n.Table, "route", n.Route), ", ")
}

func (c Commands) lines() []string {
	return labelled("Install:", c.Install, "Build:", c.Build, "Migrate:", c.Migrate, "Start:", c.Start)
}

func (e Example) line() string { return prose.Code(e.Command) + " prints " + prose.Code(e.Prints) }

func (f Folder) line() string { return entry(f.Path, f.Purpose) }

func (t Table) line() string {
	name := prose.Code(t.Name)
	if t.Private {
		name += " (private to each user)"
	}
	return name + ": " + strings.Join(prose.Lines(t.Columns, func(c Column) string {
		facts := string(c.Type)
		if c.References != "" {
			facts += " to " + prose.Code(c.References)
		}
		if c.Optional {
			facts += ", optional"
		}
		if c.Unique {
			facts += ", unique"
		}
		return fmt.Sprintf("%s (%s)", prose.Code(c.Name), facts)
	}), ", ")
}

func (e Endpoint) line() string {
	text := fmt.Sprintf("%s (%s): %s", prose.Code(e.String()), e.Access, prose.Text(e.Purpose))
	facts := labelled("Tables:", strings.Join(e.Tables, ", "), "Example:", e.ExamplePath, "Example body:", e.Body, "Replies with its id in:", e.IDField)
	if e.Untried != "" {
		facts = append(facts, "Not to be tried: "+prose.Text(e.Untried))
	}
	return strings.Join(append([]string{text}, facts...), "\n  - ")
}

func (p Page) line() string {
	access := Public
	if p.Private {
		access = Private
	}
	text := fmt.Sprintf("%s at %s (%s): %s", prose.Code(p.Name), prose.Code(p.Path), access, prose.Text(p.Purpose))
	facts := labelled("Calls:", strings.Join(p.Endpoints, ", "), "Criteria that need a test of the page:", strings.Join(p.Criteria, ", "))
	if p.Action != nil {
		facts = append(facts, "Main action, by these exact labels: "+p.Action.line())
	}
	return strings.Join(append([]string{text}, facts...), "\n  - ")
}

func (a Action) line() string {
	steps := prose.Lines(a.Steps, func(s Step) string {
		if s.Fill == "" {
			return "click " + prose.Code(s.Label)
		}
		return "fill " + prose.Code(s.Label) + " with " + prose.Code(s.Fill)
	})
	return strings.Join(append(steps, labelled("it calls", a.Calls, "the screen then shows", a.Shows)...), ", ")
}

func (d Decision) line() string {
	text := "**" + prose.Text(strings.TrimRight(d.Choice, ". ")) + ".** " + prose.Text(d.Why)
	if d.Rejected != "" {
		text += " Rejected: " + prose.Text(d.Rejected)
	}
	return text
}
