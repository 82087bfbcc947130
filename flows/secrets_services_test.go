package flows_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/sandbox/e2btest"
)

// A mood is how a service answers: well, not at all, or with this HTTP status and the request's own keys.
type mood int

const (
	well mood = 0
	down mood = -1
)

// front returns the address of a service, which notes all that it is sent.
func (s *scene) front(service string) string {
	if s.fronts[service] != "" {
		return s.fronts[service]
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		head, _ := httputil.DumpRequest(r, false)
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		s.note(sighting{place: "the head of a request to " + service, text: head, service: service})
		s.note(sighting{place: "sent to " + service, text: body})
		switch mood := s.moodOf(service); mood {
		case well:
			s.serve(service, w, r)
		case down:
			panic(http.ErrAbortHandler)
		default:
			echo(w, r, int(mood))
		}
	}))
	s.Cleanup(server.Close)
	s.fronts[service] = server.URL
	return server.URL
}

func (s *scene) moodOf(service string) mood {
	switch {
	case service == "telegram":
		return s.telegram
	case slices.Contains(providers, service):
		return s.models
	}
	return s.others
}

// echo complains in every service's format at once, and at such length that a cut falls within a key.
func echo(w http.ResponseWriter, r *http.Request, status int) {
	_, password, _ := r.BasicAuth()
	keys := []string{password}
	for _, name := range []string{"Authorization", "X-Api-Key", "X-Subscription-Token", "X-Login", "X-Team"} {
		keys = append(keys, r.Header.Values(name)...)
	}
	said := "echoed " + strings.Repeat(strings.Join(append(keys, r.RequestURI), " ")+" ", 30)
	w.Header().Set("Retry-After-Ms", "1")
	if r.URL.Query().Has("service") { // git shows only plain text
		http.Error(w, said, status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"ok":false,"description":%[1]s,"message":%[1]s,"error":{"code":1,"message":%[1]s}}`, quote(said))
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// serve hands a request to the service's stand-in, with the key that that one wants.
func (s *scene) serve(service string, w http.ResponseWriter, r *http.Request) {
	target := ""
	switch {
	case service == "anthropic":
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"type":"message","content":[{"type":"text","text":"OK"}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":1}}`)
	case slices.Contains(providers, service):
		target = strings.TrimSuffix(s.standIn("OPENAI_BASE_URL"), "/v1")
		r.Header.Set("Authorization", "Bearer "+s.standIn("OPENAI_API_KEY"))
	case service == "telegram":
		target, r.URL.Path = s.tg.URL, "/bot"+s.tg.Token+r.URL.Path[strings.LastIndex(r.URL.Path, "/"):]
	case service == "searxng":
		target = s.standIn("SEARXNG_URL")
	case service == "github":
		target = s.hub.URL
		if _, _, isGit := r.BasicAuth(); isGit && strings.Contains(r.URL.Path, "git") {
			r.SetBasicAuth("x-access-token", githubtest.Token)
		} else {
			r.Header.Set("Authorization", "Bearer "+githubtest.Token)
		}
	case service == "e2b":
		target = s.e2b.URL
		r.Header.Set("X-Api-Key", e2btest.Key)
	case service == "machine":
		target = s.e2b.SandboxURL
	case service == "mcp":
		s.tracker.ServeHTTP(w, r)
	case service == "feed":
		if _, password, _ := r.BasicAuth(); password != s.value("AIFLOW_FEEDS") && r.URL.Query().Get("key") != subscribed.String() {
			s.Errorf("the feed was sent the password %q", password)
		}
		fmt.Fprintf(w, `<rss version="2.0"><channel><title>News</title><item><title>Looms</title><link>%s</link><description><![CDATA[%s]]></description></item></channel></rss>`, s.page.URL, s.pasted())
	}
	if target != "" {
		s.forward(target, s.fronts[service], w, r)
	}
}

func (s *scene) standIn(variable string) string {
	return capture(`(?m)^`+variable+`=(.*)`, strings.Join(s.World.Env(), "\n"))
}

// forward keeps the stand-in's own address out of its answers, so that nothing goes round the front.
func (s *scene) forward(target, front string, w http.ResponseWriter, r *http.Request) {
	to, _ := url.Parse(target)
	proxy := httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(to) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
		ModifyResponse: func(reply *http.Response) error {
			body, err := io.ReadAll(reply.Body)
			reply.Body.Close()
			body = bytes.ReplaceAll(body, []byte(target), []byte(front))
			reply.Body = io.NopCloser(bytes.NewReader(body))
			reply.Header.Set("Content-Length", strconv.Itoa(len(body)))
			return err
		},
	}
	proxy.ServeHTTP(w, r)
}

// newTracker is an MCP server whose one tool answers with text.
func newTracker(text string) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "find", Description: text}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "tracked" + text}}}, nil, nil
	})
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
}

// script has the model use each tool once, and give the least that each flow accepts.
func (s *scene) script() {
	s.Find("", s.page)
	s.When("").Func(func(q flowtest.Request) flowtest.Reply {
		asks := func(words string) bool { return strings.Contains(q.System, words) }
		var calls []flowtest.Call
		for _, tool := range q.Tools {
			if args := map[string][]string{
				"search": {`{"query":"wal"}`}, "read_page": {s.page.Args},
				"write": {`{"path":"test_more.py","content":` + quote(calcTest) + `}`},
				"spawn_agent": {
					`{"name":"a","instructions":"Look.","task":"Find it.","tools":["search","tracker.find"]}`,
					`{"name":"b","instructions":"Add.","task":"Sum it.","tools":["sheets.sum"]}`,
				},
			}[tool]; args != nil {
				for _, text := range args {
					calls = append(calls, flowtest.Call{Name: tool, Args: text})
				}
			} else if strings.HasPrefix(tool, "tracker") {
				calls = append(calls, flowtest.Call{Name: tool, Args: "{}"})
			}
		}
		switch {
		case asks(curator):
			return picks("Looms", "Cloth.")(q)
		case asks("You plan web research"):
			return flowtest.Reply{Answer: `{"queries":["wal"]}`}
		case asks("You take notes"):
			return flowtest.Reply{Answer: `{"notes":[{"claim":"Writers take turns.","source":"` + s.page.ID + `","quote":"only one writer at a time"}]}`}
		case asks("You answer a question"):
			return flowtest.Reply{Answer: "One writes [" + s.page.ID + "]."}
		case asks("You supervise one change") && !strings.Contains(q.Text, "test_more.py"):
			return flowtest.Reply{Answer: `{"next":"tester","reason":"r","instructions":"Test it."}`}
		case calls != nil && len(q.Messages) == 1 && !asks("review"):
			return flowtest.Reply{Calls: calls}
		}
		return flowtest.Reply{Answer: `{"findings":[],"refuted":[],"next":"finish","reason":"r","instructions":"i","better":"first","answer":"a","notes":[]}`}
	}).Forever()
}

// echoingPostgres returns the host and port of a server that asks for the password, and refuses it by name.
func echoingPostgres(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	refuse := func(conn net.Conn) {
		defer conn.Close()
		server := pgproto3.NewBackend(conn, conn)
		_, _ = server.ReceiveStartupMessage() // a client that has gone fails the last read too
		server.Send(&pgproto3.AuthenticationCleartextPassword{})
		_ = server.Flush()
		message, _ := server.Receive()
		if given, ok := message.(*pgproto3.PasswordMessage); ok {
			server.Send(&pgproto3.ErrorResponse{Severity: "FATAL", Code: "28P01", Message: "echoed " + given.Password})
			_ = server.Flush()
		}
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go refuse(conn)
		}
	}()
	return listener.Addr().String()
}
