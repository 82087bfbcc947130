package endpoints_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/proof/endpoints"
)

// An app answers "METHOD PATH" with "STATUS BODY", and anything else with 404. A key such as
// "GET /x after POST /x" takes over once that request has been answered. Paths under /api/my
// need the token of the latest login.
type app map[string]string

type server struct {
	app
	sync.Mutex
	// heard has each request that was not refused, with its body.
	heard  []string
	logins int
	token  string
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	body, _ := io.ReadAll(r.Body)
	name := r.Method + " " + r.URL.RequestURI()
	answer := cmp.Or(s.app[name], "404 {}")
	for _, earlier := range s.heard {
		words := strings.Fields(earlier)
		answer = cmp.Or(s.app[name+" after "+words[0]+" "+words[1]], answer)
	}
	switch private := strings.HasPrefix(r.URL.Path, "/api/my"); {
	case private && (s.token == "" || r.Header.Get("Authorization") != "Bearer "+s.token),
		name == "POST /api/login" && s.app[name] == "" && string(body) != account:
		w.WriteHeader(http.StatusUnauthorized)
		return
	case name == "POST /api/login" && s.app[name] == "":
		s.logins++
		s.token = fmt.Sprint("token-", s.logins)
		answer = fmt.Sprintf(`200 {"token": %q}`, s.token)
	case strings.HasSuffix(name, "/logout") || strings.HasSuffix(name, "/end"):
		s.token = ""
	}
	s.heard = append(s.heard, strings.TrimSpace(name+" "+string(body)))
	var status int
	_, _ = fmt.Sscan(answer, &status)
	if _, answer, _ = strings.Cut(answer, " "); status/100 == 3 {
		w.Header().Set("Location", answer)
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, answer)
}

const account = `{"password":"pw"}`

// plan reads endpoints such as `POST /api/x [table] {"a":1}`. Each {id} is from a POST to the path before it.
func plan(lines ...string) blueprint.Blueprint {
	b := blueprint.Blueprint{Stack: blueprint.Express}
	for _, line := range lines {
		words := append(strings.SplitN(line, " ", 3), "")
		e := blueprint.Endpoint{Method: words[0], Path: words[1], Body: words[2], Access: blueprint.Public}
		if rest, found := strings.CutPrefix(e.Body, "["); found {
			table, body, _ := strings.Cut(rest, "]")
			e.Tables, e.Body = []string{table}, strings.TrimSpace(body)
		}
		if path, _, found := strings.Cut(e.Path, "?"); found {
			e.Path, e.ExamplePath = path, e.Path
		}
		if before, _, found := strings.Cut(e.Path, "/{id}"); found {
			e.IDs = []blueprint.IDSource{{Parameter: "id", From: before}}
		}
		switch {
		case e.Path == "/api/login":
			e.Access, e.Body, b.Accounts = blueprint.Login, account, true
		case strings.HasPrefix(e.Path, "/api/my"):
			e.Access = blueprint.Private
		}
		b.Endpoints = append(b.Endpoints, e)
	}
	return b
}

func try(t *testing.T, b blueprint.Blueprint, handler http.Handler) *endpoints.Tester {
	t.Helper()
	web := httptest.NewServer(handler)
	defer web.Close()
	tester := endpoints.New(web.Listener.Addr().String(), b, time.Minute)
	tester.Use(t.Context())
	tester.Finish(t.Context())
	return tester
}

func wantEach(t *testing.T, what string, sentences []string, parts ...string) {
	t.Helper()
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if !slices.EqualFunc(sentences, parts, strings.Contains) {
		t.Errorf("%s: got %q\nwant %q", what, sentences, parts)
	}
}

func (s *server) writes() []string {
	return slices.DeleteFunc(slices.Clone(s.heard), func(line string) bool { return strings.HasPrefix(line, "GET") })
}

func TestIDsKeepTheirTypeAndChildrenAreDeletedFirst(t *testing.T) {
	s := &server{app: app{
		"POST /api/lists": `201 {"owner": {"id": 1}, "list": {"id": 7}}`, "POST /api/tags": `201 {"_id": "a/b", "slug": "home"}`,
		"POST /api/lists/7/items": `201 {"id": 9}`, "GET /api/tags/home": "200 {}", "PUT /api/lists/7/tags/a%2Fb": "204",
		"DELETE /api/items/9": "204", "DELETE /api/lists/7": "204", "DELETE /api/lists": "204",
	}}
	b := plan(
		"DELETE /api/items/{id}", "DELETE /api/lists/{id}", "DELETE /api/lists", "PUT /api/lists/{id}/tags/{tagId}", "GET /api/tags/{slug}",
		`POST /api/lists/{list_id}/items {"list":"@/api/lists","tags":["@/api/tags"]}`, "POST /api/lists", "POST /api/tags")
	const items = "/api/lists/{list_id}/items"
	b.Endpoints[0].IDs[0].From = items
	b.Endpoints[3].IDs = append(b.Endpoints[3].IDs, blueprint.IDSource{Parameter: "tagId", From: "/api/tags"})
	b.Endpoints[4].IDs = []blueprint.IDSource{{Parameter: "slug", From: "/api/tags", Field: "slug"}}
	b.Endpoints[5].IDs = []blueprint.IDSource{{Parameter: "list_id", From: "/api/lists"}}
	b.Endpoints[6].IDField = "list.id"
	tester := try(t, b, s)
	wantEach(t, "faults", tester.Faults)
	if want := []string{
		"POST /api/lists", "POST /api/tags", `POST /api/lists/7/items {"list":7,"tags":["a/b"]}`,
		"PUT /api/lists/7/tags/a%2Fb", "DELETE /api/items/9", "DELETE /api/lists/7", "DELETE /api/lists",
	}; !slices.Equal(s.writes(), want) {
		t.Errorf("heard %q", s.writes())
	}
	page := blueprint.Page{Path: "/listen/{a}/{b}", IDs: []blueprint.IDSource{{Parameter: "a", From: "/api/lists"}, {Parameter: "b", From: items}}}
	if path, err := tester.PagePath(page); path != "/listen/7/9" || err != nil {
		t.Errorf("a page is at %s: %v", path, err)
	}
}

func TestLoggingOutSpoilsNoLaterCall(t *testing.T) {
	s := &server{app: app{
		"POST /api/my/logout": "204", "POST /api/my/end": "204", "GET /api/my/notes": "200 []",
		"PUT /api/my/password": "204", "DELETE /api/my/account": "204",
	}}
	tester := try(t, plan("POST /api/login", "PUT /api/my/password", "POST /api/my/logout", "POST /api/my/end", "GET /api/my/notes", "DELETE /api/my/account"), s)
	wantEach(t, "faults", tester.Faults)
	wantEach(t, "untried", tester.Untried, "password was called, and not read back")
	wantEach(t, "writes", s.writes(), "login", "end", "login", "logout", "login", "password", "account")
}

func TestAnExistingRepositoryMayUseCookiesAndALoginPage(t *testing.T) {
	b := plan("POST /api/login", "GET /api/my/notes")
	mux := http.NewServeMux()
	mux.HandleFunc("/api/login", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: "1", Path: "/"})
	})
	mux.HandleFunc("/login", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("/api/my/notes", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("user"); err != nil {
			http.Redirect(w, r, "/login", http.StatusFound)
		}
	})
	wantEach(t, "faults of a new app", try(t, b, mux).Faults, `must answer with a "token"`, "must answer 401 or 403")
	b.Stack = blueprint.Existing
	tester := try(t, b, mux)
	wantEach(t, "faults", tester.Faults)
	wantEach(t, "untried", tester.Untried)
}

func TestRedirectsStayInTheApp(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another server was called") }))
	defer other.Close()
	tester := try(t, plan("GET /api/old", "GET /api/away", "GET /api/loop"), &server{app: app{
		"GET /api/old": "302 /api/new", "GET /api/new": "200 {}", "GET /api/away": "302 " + other.URL, "GET /api/loop": "302 /api/loop",
	}})
	wantEach(t, "faults", tester.Faults, "GET /api/away must answer 2xx, and answered 302", "GET /api/loop must answer 2xx")
}

func TestStopsCallingAnAppThatHangs(t *testing.T) {
	web := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer web.Close()
	b := plan("GET /api/a", "GET /api/b", "GET /api/c", "GET /api/d", "GET /api/e")
	b.Endpoints[0].Untried = "It needs a mail server."
	tester := endpoints.New(web.Listener.Addr().String(), b, 20*time.Millisecond)
	tester.Use(t.Context())
	wantEach(t, "faults", tester.Faults, "b gave no answer: none came within", "c gave no", "d gave no")
	wantEach(t, "untried", tester.Untried, "a was not called: It needs a mail server.", "e was not called: the app has stopped answering")
}

func TestJudgesReplies(t *testing.T) {
	spaced := plan("GET /api/a")
	spaced.Endpoints[0].ExamplePath = "/api/a?q=b c"
	for name, c := range map[string]struct {
		plan           blueprint.Blueprint
		app            app
		fault, untried string
	}{
		"a page's fallback": {plan("GET /api/a"), app{"GET /api/a": "200 <!doctype html><p>"}, "answered HTML", ""},
		"HTML outside /api": {plan("GET /a"), app{"GET /a": "200 <!doctype html><p>"}, "", ""},
		"a long reply":      {plan("GET /api/a"), app{"GET /api/a": "500 " + strings.Repeat("é", 9000)}, "500: " + strings.Repeat("é", 399) + "…", ""},
		"an example path":   {spaced, app{"GET /api/a?q=b%20c": "200 []"}, "", ""},
		"no id":             {plan("POST /api/a", "GET /api/a/{id}"), app{"POST /api/a": "200 {}"}, `POST /api/a must answer with the "id"`, "has no id"},
		"a wrapped id":      {plan("POST /api/a", "GET /api/a/{id}"), app{"POST /api/a": `200 {"data":{"id":4}}`, "GET /api/a/4": "200 {}"}, "", "no data to look for"},
		"two ids":           {plan("POST /api/a", "GET /api/a/{id}"), app{"POST /api/a": `200 {"a":{"id":4},"b":{"id":5}}`}, `must answer with the "id"`, "has no id"},
		"no source":         {plan("GET /api/weather/{city}"), nil, "", "no POST gives its {city}"},
		"any password":      {plan("POST /api/login"), app{"POST /api/login": `200 {"token":"t"}`}, "its password is wrong", ""},
		"no login":          {plan("POST /api/login", "GET /api/my"), app{"POST /api/login": "500"}, "500 with no body", "no login has worked"},
	} {
		t.Run(name, func(t *testing.T) {
			tester := try(t, c.plan, &server{app: c.app})
			wantEach(t, "faults", tester.Faults, c.fault)
			wantEach(t, "untried", tester.Untried, c.untried)
		})
	}
}
