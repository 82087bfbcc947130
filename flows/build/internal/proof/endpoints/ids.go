package endpoints

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aiflow/flows/build/internal/blueprint"
)

var (
	parameter = regexp.MustCompile(`\{\w*\}`)
	mention   = regexp.MustCompile(`"@/[^"]*"`)
)

// shape is the same for paths that differ only in the names of their parameters.
func shape(path string) string {
	return strings.TrimSuffix(parameter.ReplaceAllString(path, "{}"), "/")
}

// bare is the same for todo_items, todo-items and todoItems.
func bare(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
}

// resource names what a POST makes.
func resource(e blueprint.Endpoint) string {
	if e.Access == blueprint.Signup {
		return "users"
	}
	path := shape(e.Path)
	return bare(path[strings.LastIndex(path, "/")+1:])
}

func isOneOf(name, plural string) bool {
	return name != "" && slices.Contains([]string{name, name + "s", name + "es", strings.TrimSuffix(name, "y") + "ies"}, plural)
}

// source finds the POST that makes what a parameter stands for. before is the path up to it.
func (t *Tester) source(e blueprint.Endpoint, before, name string) (best blueprint.Endpoint, found bool) {
	before = shape(before)
	most := 0
	for _, post := range t.blueprint.Endpoints {
		if post.Method != http.MethodPost || post.String() == e.String() {
			continue
		}
		score := 0
		// The signs are in the order of their weight.
		for _, sign := range []bool{
			isOneOf(strings.TrimSuffix(bare(name), "id"), resource(post)),
			shape(post.Path) == before,
			isOneOf(bare(before[strings.LastIndex(before, "/")+1:]), resource(post)),
			post.Body != "" && len(post.Tables) > 0 && len(e.Tables) > 0 && post.Tables[0] == e.Tables[0] && post.Access != blueprint.Login,
		} {
			if score *= 2; sign {
				score++
			}
		}
		if score > most {
			best, most = post, score
		}
	}
	return best, most > 0
}

func pathToCall(e blueprint.Endpoint) string {
	if e.ExamplePath != "" {
		return e.ExamplePath
	}
	return e.Path
}

// target is the POST that made the thing with which the path ends.
func (t *Tester) target(e blueprint.Endpoint) (blueprint.Endpoint, bool) {
	path := strings.TrimSuffix(pathToCall(e), "/")
	i := strings.LastIndex(path, "/{")
	if i < 0 || !strings.HasSuffix(path, "}") {
		return blueprint.Endpoint{}, false
	}
	return t.source(e, path[:i], strings.Trim(path[i+1:], "{}"))
}

func (t *Tester) mentioned(text string) (blueprint.Endpoint, bool) {
	posts := t.endpoints(func(e blueprint.Endpoint) bool {
		return e.Method == http.MethodPost && shape(e.Path) == shape(strings.Trim(text, `"@`))
	})
	if len(posts) == 0 {
		return blueprint.Endpoint{}, false
	}
	return posts[0], true
}

// sources lists the POSTs whose replies a call needs.
func (t *Tester) sources(e blueprint.Endpoint) (posts []blueprint.Endpoint) {
	path := pathToCall(e)
	for _, at := range parameter.FindAllStringIndex(path, -1) {
		if post, found := t.source(e, path[:at[0]], path[at[0]+1:at[1]-1]); found {
			posts = append(posts, post)
		}
	}
	for _, text := range mention.FindAllString(e.Body, -1) {
		if post, found := t.mentioned(text); found {
			posts = append(posts, post)
		}
	}
	return posts
}

// A missingID is a POST that worked, and whose reply has no id.
type missingID struct{ post blueprint.Endpoint }

func (m missingID) Error() string { return fmt.Sprintf("the reply of %s has no id", m.post) }

// blame makes a fault of a missing id, which is one only once something needs it.
func (t *Tester) blame(err error, needer string) error {
	if m, is := errors.AsType[missingID](err); is {
		t.fault(m.post, `%s must answer with the "id" of what it made, which %s needs, and answered %s`, m.post, needer, t.made[m.post.String()].reply)
	}
	return err
}

// value is what a POST gave for a parameter: its field of that name, such as a slug, or else its id.
func (t *Tester) value(post blueprint.Endpoint, name string) (gjson.Result, error) {
	made, worked := t.made[post.String()]
	if !worked {
		return gjson.Result{}, fmt.Errorf("it needs an id from %s, which has made nothing", post)
	}
	if name != "id" {
		for _, object := range slices.Concat(outerObjects(made.reply.body), outerObjects(made.request.body)) {
			if field := fieldOf(object, bare(name)); isKey(field) {
				return field, nil
			}
		}
	}
	switch id := idIn(made.reply.body, resource(post)); {
	case !strings.HasSuffix(bare(name), "id") && name != "pk" && !isOneOf(bare(name), resource(post)):
		return gjson.Result{}, fmt.Errorf("%s gives no {%s}", post, name)
	case id.Exists():
		return id, nil
	}
	return gjson.Result{}, missingID{post}
}

func (t *Tester) request(e blueprint.Endpoint) (request, error) {
	path := pathToCall(e)
	req := request{method: e.Method, path: path, body: e.Body}
	for _, at := range slices.Backward(parameter.FindAllStringIndex(path, -1)) {
		name := path[at[0]+1 : at[1]-1]
		post, found := t.source(e, path[:at[0]], name)
		if !found {
			return req, fmt.Errorf("no POST gives its {%s}", name)
		}
		value, err := t.value(post, name)
		if err != nil {
			return req, err
		}
		req.path = req.path[:at[0]] + url.PathEscape(value.String()) + req.path[at[1]:]
	}
	for _, at := range slices.Backward(mention.FindAllStringIndex(e.Body, -1)) {
		post, found := t.mentioned(e.Body[at[0]:at[1]])
		if !found {
			return req, fmt.Errorf("no POST gives its %s", e.Body[at[0]:at[1]])
		}
		id, err := t.value(post, "id")
		if err != nil {
			return req, err
		}
		req.body = req.body[:at[0]] + id.Raw + req.body[at[1]:]
	}
	return req, nil
}

// PagePath returns a page's path with ids for its parameters, or why there are none.
func (t *Tester) PagePath(p blueprint.Page) (string, error) {
	page := blueprint.Endpoint{Method: http.MethodGet, Path: p.Path}
	for _, e := range t.blueprint.Endpoints {
		calls := slices.ContainsFunc(p.Endpoints, func(name string) bool { return shape(strings.TrimSpace(name)) == shape(e.String()) })
		if calls && parameter.MatchString(e.Path) {
			page.Tables = append(page.Tables, e.Tables...)
		}
	}
	req, err := t.request(page)
	return req.path, t.blame(err, "the page "+p.Name)
}
