package forges_test

import (
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/patch"
)

// A server is what the people of a project do and see on a forge.
type server interface {
	Git(args ...string) string
	Commit(files ...string) string
	Pull(number int, author string, files ...string) string
	Edit(number int, title, body string, draft bool)
	Close(number int)
	AddIssue(number int, title, body string)
	AllowWrite(logins ...string)
	Comment(number int, login, body string)
	Summaries(number int) []string
	Threads(number int) []githubtest.Thread
	Reply(number, thread int, login, body string)
	Resolve(number, thread int)
	Blocked(number int) bool
}

// A scene is a forge, reached through a proxy that can lose replies.
type scene struct {
	server
	t      *testing.T
	access forges.Access
	// home is the server's address, and front that through the proxy.
	home, front string
	// losing has the proxy answer 502 to each write that was done.
	losing atomic.Bool

	forge forge.Forge
	pr    forge.PullRequest
	files []patch.File
}

// newScene holds each call to the API's description, if there is one.
func newScene(t *testing.T, on server, home string, described *description) *scene {
	s := &scene{server: on, t: t, home: home}
	target, _ := url.Parse(home)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: target.Scheme, Host: target.Host})
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent, got := keepBody(r), httptest.NewRecorder()
		proxy.ServeHTTP(got, r)
		if described != nil && !strings.Contains(r.URL.Path, ".git/") {
			described.check(r, strings.TrimPrefix(r.URL.EscapedPath(), target.Path), sent, got)
		}
		if s.losing.Load() && r.Method != http.MethodGet && got.Code/100 == 2 && !strings.HasPrefix(sent, `{"query":"query`) {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		maps.Copy(w.Header(), got.Header())
		w.WriteHeader(got.Code)
		_, _ = w.Write(got.Body.Bytes())
	}))
	t.Cleanup(front.Close)
	s.front = front.URL + target.Path
	return s
}

func (s *scene) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// push opens or changes the first pull request, and reads it as a review does.
func (s *scene) push(files ...string) {
	s.t.Helper()
	located, err := s.access.FindPull("see " + strings.Replace(s.Pull(1, "author", files...), s.home, s.front, 1))
	s.must(err)
	s.pr, err = s.access.For(located.CloneURL).Get(s.t.Context(), *located)
	s.must(err)
	s.forge = s.access.For(s.pr.CloneURL)
	s.files, err = s.forge.Diff(s.t.Context(), s.pr, patch.Options{MostFiles: 100})
	s.must(err)
	s.pr.Hunks = map[string][]forge.Span{}
	for _, f := range s.files {
		s.pr.AddHunks(f.Path, f.Hunks)
	}
}

// despiteLosses repeats a call until it succeeds, while the reply to every write is lost.
// So it succeeds only once it has nothing left to write.
func (s *scene) despiteLosses(call func() error) {
	s.t.Helper()
	s.losing.Store(true)
	defer s.losing.Store(false)
	for range 10 {
		if err := call(); !temporary(err) {
			s.must(err)
			return
		}
	}
	s.t.Fatal("each repeat wrote again")
}

func temporary(err error) bool {
	var fault interface{ Temporary() bool }
	return errors.As(err, &fault) && fault.Temporary()
}

func (s *scene) post(r forge.Review, want forge.Posted) {
	s.t.Helper()
	got, err := s.forge.Post(s.t.Context(), s.pr, r)
	if want.URL = got.URL; err != nil || got != want || !strings.HasPrefix(got.URL, "http") {
		s.t.Fatalf("posted %+v, %v; want %+v", got, err, want)
	}
}

func (s *scene) threads() []forge.Thread {
	s.t.Helper()
	threads, err := s.forge.Threads(s.t.Context(), s.pr)
	s.must(err)
	return threads
}

func (s *scene) unblock(want bool) {
	s.t.Helper()
	if stood, err := s.forge.Unblock(s.t.Context(), s.pr, "Fixed."); stood != want || err != nil || s.Blocked(s.pr.Number) {
		s.t.Fatalf("unblock: %v, %v; still blocked: %v", stood, err, s.Blocked(s.pr.Number))
	}
}
