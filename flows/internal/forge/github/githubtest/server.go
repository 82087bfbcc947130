// Package githubtest stands in for GitHub: one private repository, served by the
// real git, and the API of its pull requests. It refuses what GitHub refuses.
package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const (
	// Token is the only token that the server accepts.
	Token = "stand-in-4f9c1d7e2b"
	// Login is its user.
	Login = "reviewer"
)

// Faults are the ways in which a Server can be made difficult.
type Faults struct {
	// NoGit refuses fetches, as for a token that may not read contents.
	NoGit bool
	// NoDiff answers 406, as for a very large pull request.
	NoDiff bool
	// NoPatch is a path that the file list gives without its patch.
	NoPatch string
	// Bot makes the token an Actions job's: it has no user and cannot approve.
	Bot bool
	// Limited refuses so many API calls, and has them wait RetryAfter seconds.
	Limited, RetryAfter int
	// LoseReply stores a review, a comment or a pull request, and then answers 502.
	LoseReply bool
	// NoResolve refuses to resolve threads, as for a token that may not write contents.
	NoResolve bool
}

// A Server holds the repository acme/app. Commit to its Repo, then call Pull.
type Server struct {
	*Repo
	URL, CloneURL string

	mu        sync.Mutex
	faults    Faults
	pulls     map[string]*pull
	proposals []Proposal
	issues    map[string]object
	writers   []string
	lastID    int
}

type pull struct {
	number             int
	author, head, base string
	title, body        string
	draft, closed      bool
	reviews            []Review
	threads            []*Thread
	comments           []*Message
}

// New starts a Server that ends with the test.
func New(t testing.TB) *Server {
	s := &Server{Repo: NewRepo(t), pulls: map[string]*pull{}, issues: map[string]object{}, writers: []string{Login}}
	mux := http.NewServeMux()
	mux.HandleFunc("/acme/app.git/", s.serveGit)
	const pulls, issues = " /repos/acme/app/pulls/{n}", " /repos/acme/app/issues/"
	for pattern, serve := range map[string]handler{
		"GET /user": s.user, "GET" + pulls: s.describe, "GET" + pulls + "/files": s.files, "GET" + pulls + "/comments": s.comments,
		"GET" + pulls + "/reviews": s.reviews, "POST" + pulls + "/reviews": s.review,
		"GET /repos/acme/app/pulls": s.list, "POST /repos/acme/app/pulls": s.propose,
		"PUT" + pulls + "/reviews/{id}/dismissals": s.dismiss, "POST /graphql": s.graphql,
		"GET" + issues + "{issue}": s.issue, "GET /repos/acme/app/collaborators/{login}/permission": s.permission,
		"GET" + issues + "{n}/comments": s.listComments, "POST" + issues + "{n}/comments": s.comment, "PATCH" + issues + "comments/{id}": s.editComment,
	} {
		mux.HandleFunc(pattern, s.guard(serve))
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL, s.CloneURL = server.URL, server.URL+"/acme/app.git"
	return s
}

// Env returns the settings that point aiflow at the server.
func (s *Server) Env() []string { return []string{"GITHUB_API_URL=" + s.URL, "GITHUB_TOKEN=" + Token} }

// Set replaces the faults.
func (s *Server) Set(f Faults) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = f
}

// Pull opens a pull request against main, or pushes to it, and returns its
// address. Files are as for Write. As with a fork, no branch holds the commits.
func (s *Server) Pull(number int, author string, files ...string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := strconv.Itoa(number)
	if s.pulls[n] == nil {
		s.pulls[n] = &pull{number: number, author: author, head: "main", title: "A change"}
	}
	p := s.pulls[n]
	s.Git("checkout", "--quiet", "--detach", p.head)
	p.head, p.base = s.Commit(files...), s.Git("rev-parse", "main")
	s.Git("update-ref", "refs/pull/"+n+"/head", p.head)
	s.Git("checkout", "--quiet", "main")
	return s.URL + "/acme/app/pull/" + n
}

func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	refuse := s.faults.NoGit
	s.mu.Unlock()
	if _, password, _ := r.BasicAuth(); password != Token || refuse {
		w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	s.Backend("/acme/app.git").ServeHTTP(w, r)
}

type handler func(http.ResponseWriter, *http.Request, *pull)

func (s *Server) guard(serve handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		p, given := s.pulls[r.PathValue("n")], r.Header.Get("Authorization")
		switch {
		case given != "" && given != "Bearer "+Token:
			refuse(w, http.StatusUnauthorized, "Bad credentials")
		case s.faults.Limited > 0:
			s.faults.Limited--
			w.Header().Set("Retry-After", strconv.Itoa(s.faults.RetryAfter))
			refuse(w, http.StatusForbidden, "You have exceeded a secondary rate limit")
		case given == "" || p == nil && r.PathValue("n") != "":
			refuse(w, http.StatusNotFound, "Not Found")
		default:
			serve(w, r, p)
		}
	}
}

type object = map[string]any

func reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a client that has gone is the test's concern
}

func refuse(w http.ResponseWriter, status int, message string, details ...string) {
	reply(w, status, object{"message": message, "errors": details})
}

// stored answers a write that has been done.
func (s *Server) stored(w http.ResponseWriter, status int, value object) {
	if s.faults.LoseReply {
		refuse(w, http.StatusBadGateway, "Server Error")
		return
	}
	reply(w, status, value)
}

// login is the token's.
func (s *Server) login() string {
	if s.faults.Bot {
		return "github-actions[bot]"
	}
	return Login
}

func page(w http.ResponseWriter, r *http.Request, items []object) {
	number, _ := strconv.Atoi(r.FormValue("page"))
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	number, size = max(number, 1), min(max(size, 30), 100)
	if number*size < len(items) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?page=%d>; rel="next"`, r.Host, r.URL.Path, number+1))
	}
	reply(w, http.StatusOK, append([]object{}, items[min((number-1)*size, len(items)):min(number*size, len(items))]...))
}

func (s *Server) user(w http.ResponseWriter, _ *http.Request, _ *pull) {
	if s.faults.Bot {
		refuse(w, http.StatusForbidden, "Resource not accessible by integration")
		return
	}
	reply(w, http.StatusOK, account(Login))
}

func account(login string) object {
	if strings.HasSuffix(login, "[bot]") {
		return object{"login": login, "type": "Bot"}
	}
	return object{"login": login, "type": "User"}
}
