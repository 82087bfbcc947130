package blueprint

import (
	"cmp"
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

// Endpoint finds one by a name such as "GET /api/todos/{id}".
func (b Blueprint) Endpoint(name string) (Endpoint, bool) {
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
		for _, body := range []string{e.Body, e.SecondBody} {
			c.refuse(body != "" && !json.Valid([]byte(body)), "the body of %s is not JSON", e)
		}
		if e.Untried == "" {
			c.checkIDs(e.String(), e.Path, e.ExamplePath, e.IDs)
		}
		for _, mention := range regexp.MustCompile(`"@(/[^"]*)"`).FindAllStringSubmatch(e.Body, -1) {
			_, found := c.Endpoint("POST " + mention[1])
			c.refuse(!found, "the body of %s needs the id from a POST to %s, and there is none", e, mention[1])
		}
	}
	tried := slices.ContainsFunc(c.Endpoints, func(e Endpoint) bool { return e.Untried == "" })
	c.refuse(len(c.Endpoints) > 0 && !tried, "every endpoint is marked as untried, so nothing could be proved")
}

// checkIDs wants a source for each parameter of the path that the proof will use.
func (c *checker) checkIDs(owner, path, example string, ids []IDSource) {
	c.refuse(example != "" && (!strings.HasPrefix(example, "/") || strings.HasPrefix(example, "//")), "the example path of %s must start with one slash", owner)
	for _, match := range regexp.MustCompile(`\{(\w*)\}`).FindAllStringSubmatch(cmp.Or(example, path), -1) {
		post, _, found := c.Source(ids, match[1])
		c.refuse(!found || post.String() == owner, "say in the ids of %s which other POST makes its %s, or give an example path", owner, match[0])
	}
}

// Source returns the POST that makes a parameter's value, and the field that holds it, or "" for its id.
func (b Blueprint) Source(ids []IDSource, parameter string) (post Endpoint, field string, found bool) {
	for _, id := range ids {
		if strings.Trim(id.Parameter, "{}") == parameter {
			post, found = b.Endpoint("POST " + strings.TrimPrefix(id.From, "POST "))
			return post, id.Field, found
		}
	}
	return Endpoint{}, "", false
}

func (c *checker) checkPages(site Site) {
	once(c, "page", c.Pages, func(p Page) string { return p.Name })
	once(c, "page", c.Pages, func(p Page) string { return Shape(p.Path) })
	for _, p := range c.Pages {
		c.spell("page", p.Name, pascalCase())
		c.refuse(!isPath(p.Path) || strings.HasPrefix(p.Path+"/", "/api/"), "write the path of the page %s as in /todo-items/{id}, outside /api", p.Name)
		c.refuse(len(p.Endpoints) == 0 && !p.Static, "the page %s has no endpoint: name those that it calls, or make it static", p.Name)
		c.checkIDs("the page "+p.Name, p.Path, p.ExamplePath, p.IDs)
		c.checkAction(p)
		for _, id := range p.Criteria {
			c.refuse(!slices.Contains(site.Criteria, id), "the page %s names %q, which is not one of the criteria %v", p.Name, id, site.Criteria)
		}
		for _, name := range p.Endpoints {
			e, found := c.Endpoint(name)
			c.refuse(!found, "the page %s calls %q, which is no endpoint", p.Name, name)
			c.refuse(e.Access == Private && !p.Private, "the page %s is public, and calls the private %s", p.Name, e)
		}
	}
	home := slices.ContainsFunc(c.Pages, func(p Page) bool { return p.Path == "/" })
	c.refuse(c.Stack == Express && len(c.Pages) > 0 && !home, "no page has the path /")
}

func (c *checker) checkAccounts() {
	counts, private := map[Access]int{}, c.PrivateTables()
	c.refuse(len(private) > 0 && !c.Accounts, "the tables %v are private, and the app has no accounts", private)
	for _, e := range c.Endpoints {
		counts[e.Access]++
		c.refuse(e.Access != Public && !c.Accounts, "%s is %s, and the app has no accounts", e, e.Access)
		c.refuse((e.Access == Signup || e.Access == Login) && (e.Method != http.MethodPost || e.Body == ""), "%s is for %s, so it is a POST with a body", e, e.Access)
		c.refuse((e.Access == Signup || e.Access == Login) && len(private) > 0 && (e.SecondBody == "" || e.SecondBody == e.Body),
			"give %s the body of a second user, who will look for the first one's private data", e)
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
