package blueprint

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Page is loaded in a browser.
type Page struct {
	Name      string   `json:"name" jsonschema:"Such as TodoList."`
	Path      string   `json:"path" jsonschema:"Such as / or /todo-items/{id}"`
	Purpose   string   `json:"purpose"`
	Private   bool     `json:"private,omitempty" jsonschema:"Whether it needs a user who has logged in."`
	Endpoints []string `json:"endpoints,omitempty" jsonschema:"Those that it calls, each as in GET /api/todo-items."`
	Static    bool     `json:"static,omitempty" jsonschema:"It has only fixed text, and calls nothing."`
	Criteria  []string `json:"criteria,omitempty" jsonschema:"The ids of the criteria about what a user sees or does on it. Only a test of the page counts for those."`
	// The rest is for the proof.
	IDs         []IDSource `json:"ids,omitempty" jsonschema:"One for each parameter of the path."`
	ExamplePath string     `json:"example_path,omitempty" jsonschema:"A whole path to load, if no POST returns a parameter."`
	Action      *Action    `json:"action,omitempty" jsonschema:"The main thing that a user does on it. Required if it writes."`
}

// An Action is carried out in a browser, once the endpoints' examples have been stored.
type Action struct {
	Steps []Step `json:"steps"`
	Calls string `json:"calls,omitempty" jsonschema:"The endpoint that it must call."`
	Shows string `json:"shows,omitempty" jsonschema:"Text that is then on the screen, such as what was typed."`
}

// A Step fills a control in, or clicks it.
type Step struct {
	Label string `json:"label" jsonschema:"The text of a button or link, or the label of a field."`
	Fill  string `json:"fill,omitempty" jsonschema:"What to type or select. Without it, the control is clicked."`
}

func (c *checker) checkAction(p Page) {
	a := p.Action
	if a == nil {
		writes := slices.ContainsFunc(p.Endpoints, func(name string) bool { return !strings.HasPrefix(strings.TrimSpace(name), http.MethodGet) })
		c.refuse(writes, "the page %s writes, so give its main action", p.Name)
		return
	}
	unlabelled := slices.ContainsFunc(a.Steps, func(s Step) bool { return strings.TrimSpace(s.Label) == "" })
	c.refuse(len(a.Steps) == 0 || len(a.Steps) > mostSteps || unlabelled, "give the action of %s from 1 to %d steps, each with a label", p.Name, mostSteps)
	c.refuse(a.Calls == "" && strings.TrimSpace(a.Shows) == "", "say what the action of %s calls or shows", p.Name)
	if a.Calls == "" {
		return
	}
	e, _ := c.Endpoint(a.Calls)
	listed := slices.ContainsFunc(p.Endpoints, func(name string) bool { return Shape(strings.TrimSpace(name)) == Shape(e.String()) })
	c.refuse(!listed, "the action of %s calls %q, which is not among the page's endpoints", p.Name, a.Calls)
	for _, taken := range c.uniqueValues(e) {
		c.refuse(slices.ContainsFunc(a.Steps, func(s Step) bool { return strings.EqualFold(s.Fill, taken) }),
			"the action of %s fills in %q, which must be unique and is taken by the example of %s", p.Name, taken, e)
	}
}

// uniqueValues are those that an endpoint's examples put in unique columns.
func (c *checker) uniqueValues(e Endpoint) (values []string) {
	for _, t := range c.Tables {
		if e.Method != http.MethodPost || e.Access == Login || !slices.Contains(e.Tables, t.Name) {
			continue
		}
		for _, column := range t.Columns {
			for _, body := range []string{e.Body, e.SecondBody} {
				if value := gjson.Get(body, column.Name).Str; column.Unique && value != "" {
					values = append(values, value)
				}
			}
		}
	}
	return values
}
