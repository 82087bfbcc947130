package blueprint

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

func isPath(path string) bool {
	return regexp.MustCompile(`^/$|^(/([A-Za-z0-9_][A-Za-z0-9_.~-]*|\{[A-Za-z_]\w*\}))+/?$`).MatchString(path)
}

// Shape is the same for paths that differ only in the names of their parameters.
func Shape(path string) string { return regexp.MustCompile(`\{\w*\}`).ReplaceAllString(path, "{}") }

func (b Blueprint) endpoint(name string) (Endpoint, bool) {
	i := slices.IndexFunc(b.Endpoints, func(e Endpoint) bool { return Shape(e.String()) == Shape(strings.TrimSpace(name)) })
	if i < 0 {
		return Endpoint{}, false
	}
	return b.Endpoints[i], true
}

func (c *checker) checkEndpoints() {
	once(c, "endpoint", c.Endpoints, func(e Endpoint) string { return Shape(e.String()) })
	for _, e := range c.Endpoints {
		c.refuse(!isPath(e.Path), "write the path %q as in /api/todo-items/{id}", e.Path)
		if c.Stack != Existing {
			c.refuse(!strings.HasPrefix(e.Path, "/api/") || strings.HasSuffix(e.Path, "/"), "the path %s must start with /api/, and not end with a slash", e.Path)
			c.refuse("/api/"+e.Route() == HealthPath, "the scaffolding answers %s: leave it out", HealthPath)
		}
		for _, table := range e.Tables {
			c.refuse(!c.hasTable(table), "%s uses the unknown table %q", e, table)
		}
		c.refuse(e.Body != "" && !json.Valid([]byte(e.Body)), "the body of %s is not JSON", e)
		c.refuse(e.ExamplePath != "" && (!strings.HasPrefix(e.ExamplePath, "/") || strings.HasPrefix(e.ExamplePath, "//")), "the example path of %s must start with one slash", e)
		for _, mention := range regexp.MustCompile(`"@(/[^"]*)"`).FindAllStringSubmatch(e.Body, -1) {
			_, found := c.endpoint("POST " + mention[1])
			c.refuse(!found, "the body of %s needs the id from a POST to %s, and there is none", e, mention[1])
		}
	}
	tried := slices.ContainsFunc(c.Endpoints, func(e Endpoint) bool { return e.Untried == "" })
	c.refuse(len(c.Endpoints) > 0 && !tried, "every endpoint is marked as untried, so nothing could be proved")
}

func (c *checker) checkPages() {
	once(c, "page", c.Pages, func(p Page) string { return p.Name })
	once(c, "page", c.Pages, func(p Page) string { return Shape(p.Path) })
	for _, p := range c.Pages {
		c.spell("page", p.Name, pascalCase())
		c.refuse(!isPath(p.Path) || strings.HasPrefix(p.Path+"/", "/api/"), "write the path of the page %s as in /todo-items/{id}, outside /api", p.Name)
		c.refuse(len(p.Endpoints) == 0 && !p.Static, "the page %s has no endpoint: name those that it calls, or make it static", p.Name)
		for _, name := range p.Endpoints {
			e, found := c.endpoint(name)
			c.refuse(!found, "the page %s calls %q, which is no endpoint", p.Name, name)
			c.refuse(e.Access == Private && !p.Private, "the page %s is public, and calls the private %s", p.Name, e)
		}
	}
	home := slices.ContainsFunc(c.Pages, func(p Page) bool { return p.Path == "/" })
	c.refuse(c.Stack == Express && len(c.Pages) > 0 && !home, "no page has the path /")
}

func (c *checker) checkAccounts() {
	counts := map[Access]int{}
	for _, e := range c.Endpoints {
		counts[e.Access]++
		c.refuse(e.Access != Public && !c.Accounts, "%s is %s, and the app has no accounts", e, e.Access)
		c.refuse((e.Access == Signup || e.Access == Login) && (e.Method != http.MethodPost || e.Body == ""), "%s is for %s, so it is a POST with a body", e, e.Access)
	}
	for _, p := range c.Pages {
		c.refuse(p.Private && !c.Accounts, "the page %s is private, and the app has no accounts", p.Name)
	}
	if c.Accounts && c.Stack != Existing {
		c.refuse(counts[Signup] != 1 || counts[Login] != 1, "an app with accounts has one signup endpoint and one login endpoint")
		c.refuse(counts[Private] == 0, "the app has accounts, and no private endpoint")
	}
	c.refuse(c.Stack == Existing && counts[Login] == 0 && slices.ContainsFunc(c.Endpoints, func(e Endpoint) bool { return e.Access == Private && e.Untried == "" }),
		"list the login endpoint, without which no private one can be tried")
}
