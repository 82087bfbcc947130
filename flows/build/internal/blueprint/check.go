package blueprint

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

const mostOfEach, mostEndpoints, mostPictures, mostSteps = 60, 200, 12, 20

// A Site is where a blueprint is to be built.
type Site struct {
	// New says that the folder has no code yet.
	New bool
	// Programs are those that the sandbox has.
	Programs []string
	// Criteria are the ids of the spec's.
	Criteria []string `json:"-"`
}

// Needs lists the programs without which the project cannot be proved.
func (b Blueprint) Needs() []string {
	toolchain := map[Stack]string{Express: "node", Node: "node", FastAPI: "python3", Python: "python3", GoHTTP: "go", Go: "go"}[b.Stack]
	server := map[Database]string{Postgres: "postgres", MongoDB: "mongod"}[b.Database]
	return slices.DeleteFunc([]string{toolchain, server}, func(program string) bool { return program == "" })
}

// A checker collects faults.
type checker struct {
	Blueprint
	faults []string
}

func (c *checker) refuse(when bool, format string, args ...any) {
	if when {
		c.faults = append(c.faults, fmt.Sprintf(format, args...))
	}
}

// Check returns every fault at once, in words for the architect.
func (b Blueprint) Check(site Site) error {
	if max(len(b.Names), len(b.Tables), len(b.Pages), len(b.Examples)) > mostOfEach || len(b.Endpoints) > mostEndpoints || len(b.Pictures) > mostPictures {
		return fmt.Errorf("a blueprint has at most %d names, tables, pages and examples each, %d endpoints and %d pictures", mostOfEach, mostEndpoints, mostPictures)
	}
	c := &checker{Blueprint: b}
	c.checkStack(site)
	c.checkNames()
	c.checkTables()
	c.checkEndpoints()
	c.checkPages(site)
	c.checkAccounts()
	if len(c.faults) == 0 {
		return nil
	}
	return errors.New("the blueprint has faults:\n- " + strings.Join(c.faults, "\n- "))
}

func (c *checker) checkStack(site Site) {
	c.refuse(site.New && c.Stack == Existing, "the project is new, so choose a stack other than existing")
	c.refuse(!site.New && c.Stack != Existing, "the repository has code already, so the stack is existing")
	c.refuse(!slices.Contains(c.Stack.Databases(), c.Database), "the stack %s takes one of the databases %v", c.Stack, c.Stack.Databases())
	for _, program := range c.Needs() {
		c.refuse(!slices.Contains(site.Programs, program), "%s is not installed here, so this stack or database cannot be run", program)
	}
	serves := c.Stack != Existing && !c.Stack.Plain()
	c.refuse(serves && len(c.Endpoints)+len(c.Pages) == 0, "the stack %s is for an app with endpoints or pages", c.Stack)
	c.refuse(c.Stack.Plain() && len(c.Endpoints) > 0, "the stack %s serves no endpoints", c.Stack)
	c.refuse(c.Stack.Plain() && len(c.Examples) == 0, "give at least one example that shows the project working")
	c.refuse(len(c.Pages) > 0 && c.Stack != Express && c.Stack != Existing, "only the stack express has pages")
	c.refuse(c.Stack == Existing && len(c.Endpoints)+len(c.Pages) > 0 && c.Commands.Start == "", "commands.start is needed to try the endpoints and pages")
	c.refuse(c.Database == NoDatabase && len(c.Tables) > 0, "there are tables, and no database")
	c.refuse(c.Database != NoDatabase && c.Stack != Existing && len(c.Tables) == 0, "there is a database, and no table")
	c.refuse(len(c.Decisions) == 0, "the decision record is empty")
	for _, e := range c.Examples {
		c.refuse(strings.TrimSpace(e.Command) == "" || strings.TrimSpace(e.Prints) == "", "an example needs a command, and some text that it prints")
	}
}

// A spelling is a pattern for names, with an example for the architect.
type spelling struct{ pattern, example string }

func pascalCase() spelling { return spelling{`^[A-Z][A-Za-z0-9]{0,39}$`, "TodoItem"} }
func snakeCase() spelling  { return spelling{`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`, "todo_items"} }
func kebabCase() spelling  { return spelling{`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`, "todo-items"} }

func (c *checker) spell(what, name string, s spelling) {
	const longest = 40
	c.refuse(len(name) > longest || !regexp.MustCompile(s.pattern).MatchString(name),
		"spell the %s %q as in %s, in at most %d characters", what, name, s.example, longest)
}

// spellNew leaves an existing repository its own spelling.
func (c *checker) spellNew(what, name string, s spelling) {
	if c.Stack != Existing {
		c.spell(what, name, s)
	}
}

func once[T any](c *checker, what string, all []T, name func(T) string) {
	seen := map[string]bool{}
	for _, one := range all {
		key := strings.ToLower(name(one))
		c.refuse(key != "" && seen[key], "the %s %s appears twice", what, name(one))
		seen[key] = true
	}
}

func (c *checker) checkNames() {
	var types, tables, routes []string
	for _, n := range c.Names {
		for _, part := range []struct {
			what, name string
			spelling   spelling
			known      *[]string
		}{{"type", n.Type, pascalCase(), &types}, {"table", n.Table, snakeCase(), &tables}, {"route", n.Route, kebabCase(), &routes}} {
			if part.name != "" {
				c.spellNew(part.what, part.name, part.spelling)
				*part.known = append(*part.known, part.name)
			}
		}
	}
	once(c, "concept", c.Names, func(n Name) string { return n.Concept })
	for _, e := range c.Entities {
		c.refuse(!slices.Contains(types, e.Name), "the entity %q is no type of the naming map", e.Name)
	}
	for _, t := range c.Tables {
		c.refuse(!slices.Contains(tables, t.Name), "the table %q is not in the naming map", t.Name)
	}
	for _, route := range c.Routes() {
		c.refuse(c.Stack != Existing && !slices.Contains(routes, route), "the route %q is not in the naming map", route)
	}
	for _, p := range c.Pictures {
		c.spell("picture", p.Name, kebabCase())
	}
	c.refuse(c.PictureFolder != "" && (!fs.ValidPath(path.Clean(c.PictureFolder)) || strings.Contains("/"+c.PictureFolder, "/.")),
		"give the picture folder as in static/images")
	once(c, "picture", c.Pictures, func(p Picture) string { return p.Name })
}
