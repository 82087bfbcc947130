package dashboard_test

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"aiflow/core/internal/dashboard"
)

// strictAPI is the document with every object closed, so that a field which it does
// not describe fails a test.
var strictAPI = sync.OnceValues(func() (routers.Router, error) {
	doc, err := openapi3.NewLoader().LoadFromFile("openapi.yaml")
	if err != nil {
		return nil, err
	}
	for _, item := range doc.Paths.Map() {
		for _, operation := range item.Operations() {
			for _, response := range operation.Responses.Map() {
				for _, media := range response.Value.Content {
					closeObjects(media.Schema)
				}
			}
		}
	}
	return legacy.NewRouter(doc)
})

func closeObjects(schema *openapi3.SchemaRef) {
	if schema == nil {
		return
	}
	for _, property := range schema.Value.Properties {
		schema.Value.AdditionalProperties.Has = new(false)
		closeObjects(property)
	}
	closeObjects(schema.Value.Items)
}

// conform checks the response, and the request too if it was accepted.
func (r *rig) conform(req *http.Request, got response) {
	r.Helper()
	router, err := strictAPI()
	r.Must(err)
	route, params, err := router.FindRoute(req)
	if err != nil {
		if strings.HasPrefix(req.URL.Path, "/api/") && got.status < 400 {
			r.Errorf("%s %s is not in the document", req.Method, req.URL.Path)
		}
		return
	}
	options := &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, IncludeResponseStatus: true}
	in := &openapi3filter.RequestValidationInput{Request: req, PathParams: params, Route: route, Options: options}
	if err := openapi3filter.ValidateRequest(context.Background(), in); err != nil && got.status < 400 {
		r.Errorf("%s %s was accepted against the document: %v", req.Method, req.URL.Path, err)
	}
	err = openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: in, Status: got.status, Header: got.header, Body: io.NopCloser(strings.NewReader(got.body)), Options: options,
	})
	if err != nil {
		r.Errorf("%s %s was answered against the document: %v", req.Method, req.URL.Path, err)
	}
}

func TestTheDocumentHasExactlyTheRoutes(t *testing.T) {
	r := install(t, echo).serve()
	doc, err := openapi3.NewLoader().LoadFromData([]byte(r.get("/api/openapi.json")))
	r.Must(err)
	r.Must(doc.Validate(t.Context()))
	var described []string
	for path, item := range doc.Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	served := dashboard.APIRoutes()
	slices.Sort(served)
	if slices.Sort(described); !slices.Equal(described, served) {
		t.Errorf("described %q\nserved %q", described, served)
	}
}
