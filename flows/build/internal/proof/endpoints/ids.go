package endpoints

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aiflow/core/text/lazy"
	"aiflow/flows/build/internal/blueprint"
)

var (
	parameter = lazy.Regexp(`\{\w*\}`)
	mention   = lazy.Regexp(`"@/[^"]*"`)
)

// shape is the same for paths that differ only in the names of their parameters.
func shape(path string) string {
	return strings.TrimSuffix(parameter().ReplaceAllString(path, "{}"), "/")
}

// bare is the same for todo_items, todo-items and todoItems.
func bare(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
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
	post, _, found := t.blueprint.Source(e.IDs, strings.Trim(path[i+1:], "{}"))
	return post, found
}

func (t *Tester) mentioned(text string) (blueprint.Endpoint, bool) {
	return t.blueprint.Endpoint("POST " + strings.Trim(text, `"@`))
}

// sources lists the POSTs whose replies a call needs.
func (t *Tester) sources(e blueprint.Endpoint) (posts []blueprint.Endpoint) {
	for _, name := range parameter().FindAllString(pathToCall(e), -1) {
		if post, _, found := t.blueprint.Source(e.IDs, strings.Trim(name, "{}")); found {
			posts = append(posts, post)
		}
	}
	for _, text := range mention().FindAllString(e.Body, -1) {
		if post, found := t.mentioned(text); found {
			posts = append(posts, post)
		}
	}
	return posts
}

// A missingID is a POST that worked, and whose reply lacks a field.
type missingID struct {
	post  blueprint.Endpoint
	field string
}

func (m missingID) Error() string { return fmt.Sprintf("the reply of %s has no %s", m.post, m.field) }

// blame makes a fault of a missing id, which is one only once something needs it.
func (t *Tester) blame(err error, needer string) error {
	if m, is := errors.AsType[missingID](err); is {
		t.fault(m.post, `%s must answer with the %q of what it made, which %s needs, and answered %s`, m.post, m.field, needer, t.made[m.post.String()].reply)
	}
	return err
}

// value is a field of what a POST gave or was sent, or with "" its id.
func (t *Tester) value(post blueprint.Endpoint, field string) (gjson.Result, error) {
	made, worked := t.made[post.String()]
	if !worked {
		return gjson.Result{}, fmt.Errorf("it needs an id from %s, which has made nothing", post)
	}
	if field == "" || field == "id" {
		field = cmp.Or(post.IDField, "id")
	}
	for _, body := range []string{made.reply.body, made.request.body} {
		if value := keyIn(body, field); value.Exists() {
			return value, nil
		}
	}
	return gjson.Result{}, missingID{post, field}
}

func (t *Tester) request(e blueprint.Endpoint) (request, error) {
	path := pathToCall(e)
	req := request{method: e.Method, path: path, body: e.Body}
	for _, at := range slices.Backward(parameter().FindAllStringIndex(path, -1)) {
		name := path[at[0]+1 : at[1]-1]
		post, field, found := t.blueprint.Source(e.IDs, name)
		if !found {
			return req, fmt.Errorf("no POST gives its {%s}", name)
		}
		value, err := t.value(post, field)
		if err != nil {
			return req, err
		}
		req.path = req.path[:at[0]] + url.PathEscape(value.String()) + req.path[at[1]:]
	}
	for _, at := range slices.Backward(mention().FindAllStringIndex(e.Body, -1)) {
		post, found := t.mentioned(e.Body[at[0]:at[1]])
		if !found {
			return req, fmt.Errorf("no POST gives its %s", e.Body[at[0]:at[1]])
		}
		id, err := t.value(post, "")
		if err != nil {
			return req, err
		}
		req.body = req.body[:at[0]] + id.Raw + req.body[at[1]:]
	}
	return req, nil
}

// PagePath returns a page's path with ids for its parameters, or why there are none.
func (t *Tester) PagePath(p blueprint.Page) (string, error) {
	req, err := t.request(blueprint.Endpoint{Path: p.Path, ExamplePath: p.ExamplePath, IDs: p.IDs})
	return req.path, t.blame(err, "the page "+p.Name)
}
