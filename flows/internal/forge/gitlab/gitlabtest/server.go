// Package gitlabtest stands in for a GitLab under a sub-path: one private project in a nested
// group, served by the real git, and the API of its merge requests. It refuses what GitLab refuses.
package gitlabtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"

	"aiflow/flows/internal/forge/github/githubtest"
)

const (
	// Token is the only token that the server accepts.
	Token = "stand-in-8b3e5a60d1"
	// Login is its user.
	Login = "reviewer"

	subPath, project = "/gitlab", "acme/tools/app"
)

// A Server holds the project acme/tools/app. Commit to its Repo, then call Pull.
type Server struct {
	*githubtest.Repo
	URL, CloneURL string

	mu       sync.Mutex
	requests []*mergeRequest
	issues   map[string]object
	// users are numbered from 1.
	users, developers []string
	lastID            int
	commands          []string
}

type (
	object  = map[string]any
	handler func(http.ResponseWriter, *http.Request, *mergeRequest)
)

// New starts a Server that ends with the test.
func New(t testing.TB) *Server {
	s := &Server{Repo: githubtest.NewRepo(t), issues: map[string]object{}, users: []string{Login}, developers: []string{Login}}
	mux := http.NewServeMux()
	const clone = subPath + "/" + project + ".git"
	mux.HandleFunc(clone+"/", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != Token {
			w.Header().Set("WWW-Authenticate", `Basic realm="GitLab"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		s.Backend(clone).ServeHTTP(w, r)
	})
	const api = " " + subPath + "/api/v4"
	const all = api + "/projects/{project}/merge_requests"
	const one = all + "/{iid}"
	for pattern, serve := range map[string]handler{
		"GET" + api + "/user": s.me, "GET" + api + "/users": s.findUser,
		"GET" + api + "/projects/{project}/members/all/{id}": s.member, "GET" + api + "/projects/{project}/issues/{id}": s.issue,
		"GET" + all: s.list, "POST" + all: s.create, "GET" + one: s.describe,
		"GET" + one + "/versions": s.versions, "GET" + one + "/versions/{id}": s.version,
		"GET" + one + "/discussions": s.discussions, "POST" + one + "/discussions": s.discuss,
		"PUT" + one + "/discussions/{id}": s.resolve, "POST" + one + "/discussions/{id}/notes": s.answer,
		"POST" + one + "/notes": s.comment, "PUT" + one + "/notes/{id}": s.edit,
	} {
		mux.HandleFunc(pattern, s.guard(serve))
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL, s.CloneURL = server.URL+subPath, server.URL+clone
	return s
}

// Env returns the settings that point aiflow at the server.
func (s *Server) Env() []string { return []string{"GITLAB_URL=" + s.URL, "GITLAB_TOKEN=" + Token} }

func (s *Server) guard(serve handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		number, _ := strconv.Atoi(r.PathValue("iid"))
		switch m, given, name := s.find(number), r.Header.Get("Authorization"), r.PathValue("project"); {
		case name != "" && (name != project || given == ""):
			refuse(w, http.StatusNotFound, "404 Project Not Found")
		case given != "Bearer "+Token:
			refuse(w, http.StatusUnauthorized, "401 Unauthorized")
		case m == nil && r.PathValue("iid") != "":
			refuse(w, http.StatusNotFound, "404 Not found")
		default:
			serve(w, r, m)
		}
	}
}

func reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a client that has gone is the test's concern
}

func refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, object{"message": message})
}

func page(w http.ResponseWriter, r *http.Request, items []object) {
	number, _ := strconv.Atoi(r.FormValue("page"))
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	number, size = max(number, 1), min(max(size, 20), 100)
	if number*size < len(items) {
		w.Header().Set("X-Next-Page", strconv.Itoa(number+1))
	}
	reply(w, http.StatusOK, append([]object{}, items[min((number-1)*size, len(items)):min(number*size, len(items))]...))
}

// account makes the user on first use.
func (s *Server) account(login string) object {
	if !slices.Contains(s.users, login) {
		s.users = append(s.users, login)
	}
	return object{"id": slices.Index(s.users, login) + 1, "username": login}
}

// AllowWrite makes accounts developers. Those that only take part in a merge request are reporters.
func (s *Server) AllowWrite(logins ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, login := range logins {
		s.account(login)
	}
	s.developers = append(s.developers, logins...)
}

// AddIssue files one.
func (s *Server) AddIssue(number int, title, body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.issues[strconv.Itoa(number)] = object{"iid": number, "title": title, "description": body}
}

func (s *Server) me(w http.ResponseWriter, _ *http.Request, _ *mergeRequest) {
	reply(w, http.StatusOK, s.account(Login))
}

func (s *Server) findUser(w http.ResponseWriter, r *http.Request, _ *mergeRequest) {
	var items []object
	for _, login := range s.users {
		if name := r.FormValue("username"); name == "" || name == login {
			items = append(items, s.account(login))
		}
	}
	page(w, r, items)
}

func (s *Server) member(w http.ResponseWriter, r *http.Request, _ *mergeRequest) {
	id, _ := strconv.Atoi(r.PathValue("id"))
	if id < 1 || id > len(s.users) {
		refuse(w, http.StatusNotFound, "404 Not found")
		return
	}
	member := s.account(s.users[id-1])
	member["access_level"] = map[bool]int{false: 20, true: 30}[slices.Contains(s.developers, s.users[id-1])]
	reply(w, http.StatusOK, member)
}

func (s *Server) issue(w http.ResponseWriter, r *http.Request, _ *mergeRequest) {
	if issue, ok := s.issues[r.PathValue("id")]; ok {
		reply(w, http.StatusOK, issue)
	} else {
		refuse(w, http.StatusNotFound, "404 Not found")
	}
}
