package telegram

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flowtest"
	"aiflow/core/internal/channel"
)

// spec is api.json of github.com/PaulSonOfLars/telegram-bot-api-spec.
type spec struct {
	Methods, Types map[string]struct{ Fields []specField }
}

type specField struct {
	Name     string
	Types    []string
	Required bool
}

func loadSpec(t *testing.T) spec {
	t.Helper()
	corpus := os.Getenv("AIFLOW_CORPUS")
	if corpus == "" {
		t.Skip("needs AIFLOW_CORPUS, a folder with specs/telegram-bot-api.json")
	}
	data, err := os.ReadFile(filepath.Join(corpus, "specs", "telegram-bot-api.json"))
	must(t, err)
	var api spec
	must(t, json.Unmarshal(data, &api))
	return api
}

// allows reports whether an object has every required field, no unknown one,
// and values of the right types.
func (s spec) allows(fields []specField, object map[string]json.RawMessage) bool {
	known := 0
	for _, field := range fields {
		value, present := object[field.Name]
		if !present && !field.Required {
			continue
		}
		if !slices.ContainsFunc(field.Types, func(kind string) bool { return s.is(kind, value) }) {
			return false
		}
		known++
	}
	return known == len(object)
}

func (s spec) is(kind string, value json.RawMessage) bool {
	if element, ok := strings.CutPrefix(kind, "Array of "); ok {
		var list []json.RawMessage
		return json.Unmarshal(value, &list) == nil && !slices.ContainsFunc(list, func(v json.RawMessage) bool { return !s.is(element, v) })
	}
	switch kind {
	case "Integer":
		return json.Unmarshal(value, new(int64)) == nil
	case "Boolean":
		return json.Unmarshal(value, new(bool)) == nil
	case "String":
		return json.Unmarshal(value, new(string)) == nil
	}
	var object map[string]json.RawMessage
	return json.Unmarshal(value, &object) == nil && s.allows(s.Types[kind].Fields, object)
}

// parameters returns a form's fields as JSON values, and a file as an empty object.
func parameters(r *http.Request) map[string]json.RawMessage {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	form := r.Clone(r.Context())
	form.Body = io.NopCloser(bytes.NewReader(body))
	out := map[string]json.RawMessage{}
	if form.ParseMultipartForm(1<<20) == nil {
		for name := range form.MultipartForm.File {
			out[name] = []byte("{}")
		}
	}
	for name, values := range form.Form {
		if out[name] = []byte(values[0]); !json.Valid(out[name]) {
			out[name] = []byte(strconv.Quote(values[0]))
		}
	}
	return out
}

func TestRequestsFollowTheSpec(t *testing.T) {
	api, tg := loadSpec(t), flowtest.NewTelegram(t)
	target, err := url.Parse(tg.URL)
	must(t, err)
	var mu sync.Mutex
	seen := map[string]bool{}
	checker := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, sent := path.Base(r.URL.Path), parameters(r)
		if method, ok := api.Methods[name]; !ok || !api.allows(method.Fields, sent) {
			t.Errorf("the spec does not allow %s with %s", name, sent)
		}
		mu.Lock()
		seen[name] = true
		mu.Unlock()
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	defer checker.Close()
	client, ctx := connect(t, tg.Token, checker.URL), t.Context()

	tg.AddChat(forum, 7)
	to, m := at(forum, 7, 50), channel.Message{Markup: "<b>hello</b>", Keys: [][]channel.Key{{{Label: "Go", Data: "go"}}}, Silent: true}
	id, err := client.Send(ctx, to, m)
	must(t, err)
	must(t, client.Edit(ctx, to, id, m))
	m.File = &delivery.File{Name: "a.txt", Data: []byte("a")}
	_, err = client.Send(ctx, to, m)
	must(t, err)
	tg.Press(flowtest.Owner, tg.Wait("hello"), "Go")
	must(t, client.Acknowledge(ctx, next(t, client).Press.ID, "noted"))
	must(t, client.SetMenu(ctx, []channel.Command{{Name: "digest", Description: "Make a digest"}}))
	must(t, client.CheckChat(ctx, to))
	_, err = client.Name(ctx)
	must(t, err)
	must(t, client.CheckReceiving(ctx))

	mu.Lock()
	defer mu.Unlock()
	if len(seen) != 9 {
		t.Errorf("checked only %v", slices.Sorted(maps.Keys(seen)))
	}
}

func TestMessageFieldsThatAreReadExist(t *testing.T) {
	fields := loadSpec(t).Types["Message"].Fields
	for _, read := range reflect.VisibleFields(reflect.TypeFor[wireMessage]()) {
		if name := read.Tag.Get("json"); !read.Anonymous && !slices.ContainsFunc(fields, func(f specField) bool { return f.Name == name }) {
			t.Errorf("a Message has no %q", name)
		}
	}
}
