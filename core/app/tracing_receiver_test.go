package app_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	export "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

// A receiver takes OTLP over HTTP, and decodes it with OpenTelemetry's own types.
type receiver struct {
	*httptest.Server
	t *testing.T

	mu       sync.Mutex
	requests []*http.Request
	bodies   string
	received []span
	resource values
	// refuse, when set, answers in place of the receiver.
	refuse http.HandlerFunc
}

type values map[string]*common.AnyValue

func valuesOf(pairs []*common.KeyValue) values {
	v := values{}
	for _, pair := range pairs {
		v[pair.GetKey()] = pair.GetValue()
	}
	return v
}

type span struct {
	*trace.Span
	values
}

func (v values) text(key string) string { return v[key].GetStringValue() }
func (s span) failed() bool             { return s.GetStatus().GetCode() == trace.Status_STATUS_CODE_ERROR }

func newReceiver(t *testing.T, start func(http.Handler) *httptest.Server) *receiver {
	c := &receiver{t: t}
	c.Server = start(c)
	t.Cleanup(c.Close)
	return c
}

func (r *rig) withCollector(env ...string) *receiver {
	c := newReceiver(r.T, httptest.NewServer)
	r.Env = append(append(r.Env, "OTEL_EXPORTER_OTLP_ENDPOINT="+c.URL), env...)
	return c
}

func (c *receiver) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	var body io.Reader = req.Body
	if req.Header.Get("Content-Encoding") == "gzip" {
		var err error
		if body, err = gzip.NewReader(body); err != nil {
			c.t.Error(err)
			return
		}
	}
	data, err := io.ReadAll(body)
	if err != nil {
		return // aiflow has hung up
	}
	var batch export.ExportTraceServiceRequest
	if err := proto.Unmarshal(data, &batch); err != nil || req.Header.Get("Content-Type") != "application/x-protobuf" {
		c.t.Errorf("not OTLP: %v, as %s", err, req.Header.Get("Content-Type"))
	}
	// A field with the wrong number or type would be kept as unknown, and not refused.
	var known export.ExportTraceServiceRequest
	if _ = (proto.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data, &known); !proto.Equal(&batch, &known) {
		c.t.Error("the request has fields that OTLP does not")
	}
	if refuse := c.keep(req, data, &batch); refuse != nil {
		refuse(w, req)
	}
}

func (c *receiver) keep(req *http.Request, data []byte, batch *export.ExportTraceServiceRequest) (refuse http.HandlerFunc) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.requests = append(c.requests, req); c.refuse != nil {
		return c.refuse
	}
	c.bodies += string(data)
	for _, resource := range batch.GetResourceSpans() {
		c.resource = valuesOf(resource.GetResource().GetAttributes())
		for _, scope := range resource.GetScopeSpans() {
			for _, s := range scope.GetSpans() {
				c.received = append(c.received, span{s, valuesOf(s.GetAttributes())})
			}
		}
	}
	return nil
}

func (c *receiver) answerWith(refuse http.HandlerFunc) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refuse = refuse
}

func (c *receiver) asked() []*http.Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.requests)
}

// spans returns those whose names start with prefix, in the order in which they ended.
func (c *receiver) spans(prefix string) []span {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.received), func(s span) bool { return !strings.HasPrefix(s.Name, prefix) })
}

func (c *receiver) first(prefix string) span {
	c.t.Helper()
	spans := c.spans(prefix)
	if len(spans) == 0 {
		c.t.Fatalf("no span is named %q", prefix)
	}
	return spans[0]
}

// hasTree fails unless the spans are one trace of this shape. The order of siblings does not count.
func (c *receiver) hasTree(want string) {
	c.t.Helper()
	spans := c.spans("")
	var draw func(parent []byte, indent string) string
	draw = func(parent []byte, indent string) string {
		var children []string
		for _, s := range spans {
			if slices.Equal(s.ParentSpanId, parent) {
				line := indent + s.Name
				if s.text("gen_ai.operation.name") == "chat" {
					line = indent + "chat"
				}
				if s.failed() {
					line += " (failed)"
				}
				children = append(children, line+"\n"+draw(s.SpanId, indent+"  "))
			}
		}
		slices.Sort(children)
		return strings.Join(children, "")
	}
	if got := draw(nil, ""); got != strings.TrimLeft(want, "\n") || strings.Count(got, "\n") != len(spans) {
		c.t.Errorf("%d spans make this tree:\n%s\nwant:%s", len(spans), got, want)
	}
	for _, s := range spans {
		if len(s.TraceId) != 16 || len(s.SpanId) != 8 || !slices.Equal(s.TraceId, spans[0].TraceId) || s.EndTimeUnixNano < s.StartTimeUnixNano {
			c.t.Errorf("%s has trace %x, id %x and times %d to %d", s.Name, s.TraceId, s.SpanId, s.StartTimeUnixNano, s.EndTimeUnixNano)
		}
	}
}

func (c *receiver) lacks(texts ...string) {
	c.t.Helper()
	for _, text := range texts {
		if strings.Contains(c.bodies, text) {
			c.t.Errorf("%q was sent", text)
		}
	}
}

func (c *receiver) cost() (sum float64) {
	for _, s := range c.spans("") {
		sum += s.values["gen_ai.usage.cost"].GetDoubleValue()
	}
	return sum
}
