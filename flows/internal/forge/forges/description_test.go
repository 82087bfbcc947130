package forges_test

import (
	"cmp"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
)

// A description is a published one, of which these variables name your own copy:
//
//	AIFLOW_GITHUB_OPENAPI  api.github.com.json of github/rest-api-description
//	AIFLOW_GITHUB_GRAPHQL  schema.graphql of octokit/graphql-schema
//	AIFLOW_GITLAB_OPENAPI  openapi_v3.yaml or openapi_v2.yaml, in GitLab's doc/api/openapi
//
// A request must be valid and have no unknown part. A reply may leave fields out, but has none
// that is unknown or of another type. With -v the test lists the operations that it has checked.
// A validator of OpenAPI would refuse GitLab's files as a whole, so this one reads only what it needs.
type description struct {
	t       *testing.T
	rest    gjson.Result
	graphql *ast.Schema
	// loose is for GitLab, which calls a field of undeclared type a string, and many lists their element.
	loose bool

	mu      sync.Mutex
	calls   map[string]int
	fields  int
	schemas map[string]gjson.Result
}

func describedBy(t *testing.T, openAPI, graphQL string) *description {
	if os.Getenv(openAPI) == "" {
		return nil
	}
	text, err := os.ReadFile(os.Getenv(openAPI))
	if err == nil && !gjson.ValidBytes(text) {
		text, err = yaml.YAMLToJSON(text)
	}
	if err != nil {
		t.Fatal(openAPI, err)
	}
	d := &description{t: t, rest: gjson.ParseBytes(text), loose: graphQL == "", calls: map[string]int{}, schemas: map[string]gjson.Result{}}
	if graphQL != "" {
		if text, err = os.ReadFile(os.Getenv(graphQL)); err == nil {
			d.graphql, err = loadSchema(string(text))
		}
		if err != nil {
			t.Fatal(graphQL, err)
		}
	}
	t.Cleanup(func() {
		for _, name := range slices.Sorted(maps.Keys(d.calls)) {
			t.Logf("%3d %s", d.calls[name], name)
		}
		t.Logf("%d fields checked", d.fields)
	})
	return d
}

// loadSchema allows for the fields that GitHub's file has twice.
func loadSchema(text string) (*ast.Schema, error) {
	document, err := parser.ParseSchemas(validator.Prelude, &ast.Source{Input: text})
	if err != nil {
		return nil, err
	}
	for _, kind := range document.Definitions {
		slices.SortStableFunc(kind.Fields, func(a, b *ast.FieldDefinition) int { return cmp.Compare(a.Name, b.Name) })
		kind.Fields = slices.CompactFunc(kind.Fields, func(a, b *ast.FieldDefinition) bool { return a.Name == b.Name })
	}
	return validator.ValidateSchemaDocument(document)
}

func keepBody(r *http.Request) string {
	sent, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(strings.NewReader(string(sent)))
	return string(sent)
}

func (d *description) check(r *http.Request, path, sent string, got *httptest.ResponseRecorder) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if path == "/graphql" {
		d.checkQuery(gjson.Parse(sent), gjson.Get(got.Body.String(), "data"))
		return
	}
	template, operation := d.operation(r.Method, path)
	name := r.Method + " " + template
	if !operation.Exists() {
		// GitLab left these out of its description in OpenAPI 2.
		if !d.rest.Get("swagger").Exists() || !regexp.MustCompile(`/(users?$|notes|discussions)`).MatchString(path) {
			d.t.Errorf("%s %s is not described", r.Method, path)
		}
		d.calls["not described: "+r.Method+" "+regexp.MustCompile(`/[0-9a-f]+\b`).ReplaceAllString(path, "/N")]++
		return
	}
	d.calls[name]++
	unknown, body := r.URL.Query(), operation.Get("requestBody.content.application/json.schema")
	for _, p := range operation.Get("parameters").Array() {
		p = d.resolve(p)
		switch parameter, in := p.Get("name").Str, p.Get("in").Str; {
		case in == "body":
			body = p.Get("schema")
		case in == "query" && unknown.Has(parameter):
			d.checkEnum(name+" "+parameter, cmp.Or(p.Get("schema").Raw, p.Raw), unknown.Get(parameter))
			unknown.Del(parameter)
		case in == "query" && p.Get("required").Bool():
			d.t.Errorf("%s lacks %s", name, parameter)
		}
	}
	if len(unknown) > 0 {
		d.t.Errorf("%s takes no %s", name, unknown.Encode())
	}
	if sent != "" {
		d.checkValue(name+" request", body, gjson.Parse(sent), true)
	}
	if response := d.resolve(operation.Get("responses." + strconv.Itoa(got.Code))); got.Code/100 == 2 && gjson.Valid(got.Body.String()) {
		schema := cmp.Or(response.Get("content.application/json.schema").Raw, response.Get("schema").Raw)
		d.checkValue(name+" reply", gjson.Parse(schema), gjson.Parse(got.Body.String()), false)
	}
}

// operation finds the template with the fewest variables.
func (d *description) operation(method, path string) (template string, operation gjson.Result) {
	d.rest.Get("paths").ForEach(func(key, item gjson.Result) bool {
		matches := slices.EqualFunc(strings.Split(key.Str, "/"), strings.Split(path, "/"), func(want, got string) bool { return want == got || strings.HasPrefix(want, "{") })
		if matches && (!operation.Exists() || strings.Count(key.Str, "{") < strings.Count(template, "{")) {
			template, operation = key.Str, item.Get(strings.ToLower(method))
		}
		return true
	})
	return template, operation
}

func (d *description) resolve(node gjson.Result) gjson.Result {
	ref := node.Get("$ref").Str
	if ref == "" {
		return node
	}
	if _, known := d.schemas[ref]; !known {
		d.schemas[ref] = d.resolve(d.rest.Get(strings.ReplaceAll(ref[len("#/"):], "/", ".")))
	}
	return d.schemas[ref]
}

func (d *description) checkEnum(at, schema, value string) {
	if enum := gjson.Get(schema, "enum").Array(); len(enum) > 0 && !slices.ContainsFunc(enum, func(e gjson.Result) bool { return e.String() == value }) {
		d.t.Errorf("%s is %q, which is not among %v", at, value, enum)
	}
}

func (d *description) checkValue(at string, schema, value gjson.Result, request bool) {
	schema = d.resolve(schema)
	if first := schema.Get("[allOf.0,oneOf.0,anyOf.0].0"); first.Exists() && !schema.Get("properties").Exists() {
		schema = d.resolve(first)
	}
	d.fields++
	is := map[string]bool{
		"object": value.IsObject(), "array": value.IsArray(), "boolean": value.IsBool(),
		"string": value.Type == gjson.String, "integer": value.Type == gjson.Number, "number": value.Type == gjson.Number,
	}
	loose := d.loose && !request
	switch kind := schema.Get("type").Str; {
	case !schema.Exists():
		d.t.Errorf("%s is not described", at)
	case value.Type == gjson.Null && (loose || schema.Get("nullable").Bool()), loose && kind == "string":
	case value.IsArray() && (kind == "array" || loose):
		for _, item := range value.Array() {
			d.checkValue(at+"[]", gjson.Parse(cmp.Or(schema.Get("items").Raw, schema.Raw)), item, request)
		}
	case !is[kind]:
		d.t.Errorf("%s is %.40s, and no %s", at, value.Raw, kind)
	case value.IsObject():
		for field, inner := range value.Map() {
			d.checkValue(at+"."+field, schema.Get("properties."+field), inner, request)
		}
		for _, field := range schema.Get("required").Array() {
			if request && !value.Get(field.Str).Exists() {
				d.t.Errorf("%s lacks %s", at, field)
			}
		}
	default:
		d.checkEnum(at, schema.Raw, value.String())
	}
}

func (d *description) checkQuery(request, data gjson.Result) {
	query, problems := gqlparser.LoadQueryWithRules(d.graphql, request.Get("query").Str, nil)
	if problems != nil {
		d.t.Error(problems)
		return
	}
	operation := query.Operations[0]
	d.calls["GraphQL "+operation.Name]++
	if _, err := validator.VariableValues(d.graphql, operation, request.Get("variables").Value().(map[string]any)); err != nil {
		d.t.Error(operation.Name, err)
	}
	d.checkSelection(operation.Name, operation.SelectionSet, data)
}

func selected(set ast.SelectionSet) (fields []*ast.Field) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			fields = append(fields, s)
		case *ast.InlineFragment:
			fields = append(fields, selected(s.SelectionSet)...)
		case *ast.FragmentSpread:
			fields = append(fields, selected(s.Definition.SelectionSet)...)
		}
	}
	return fields
}

// checkSelection wants just the fields that were asked for.
func (d *description) checkSelection(at string, set ast.SelectionSet, object gjson.Result) {
	fields := selected(set)
	if len(fields) != len(object.Map()) {
		d.t.Errorf("%s has other fields than were asked for: %.200s", at, object.Raw)
	}
	for _, f := range fields {
		at, whole, kind := at+"."+f.Alias, object.Get(f.Alias), d.graphql.Types[f.Definition.Type.Name()]
		if !whole.Exists() || whole.IsArray() != (f.Definition.Type.Elem != nil) {
			d.t.Errorf("%s is %q, and no %s", at, whole.Raw, f.Definition.Type)
		}
		for _, value := range whole.Array() {
			if d.fields++; len(f.SelectionSet) > 0 {
				d.checkSelection(at, f.SelectionSet, value)
			} else if value.IsBool() != (kind.Name == "Boolean") || kind.Kind == ast.Enum && kind.EnumValues.ForName(value.Str) == nil {
				d.t.Errorf("%s is %s, and no %s", at, value.Raw, kind.Name)
			}
		}
	}
}
