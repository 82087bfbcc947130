// Package giteatest runs the real Gitea for a test, under a sub-path on loopback, with no
// way out: one private repository, acme/app, which the person acme owns.
package giteatest

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"aiflow/core/child"
	"aiflow/flows/internal/forge/github/githubtest"
)

const (
	// Login is the account of the Token. It may write, and is no admin.
	Login = "reviewer"
	// Owner owns the repository.
	Owner = "acme"

	subPath = "/git"
)

const settings = `RUN_MODE = prod
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = %[1]s
[server]
PROTOCOL = http+unix
HTTP_ADDR = %[1]s/socket
ROOT_URL = %[2]s/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = MEMORY
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[oauth2]
ENABLED = false
[actions]
ENABLED = false
[packages]
ENABLED = false
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[i18n]
LANGS = en-US
NAMES = English
[log]
LEVEL = Error
`

// A Server is a Gitea. Commit to its Repo, then call Pull, which pushes main too.
type Server struct {
	*githubtest.Repo
	URL, CloneURL, Token string

	t          testing.TB
	afterWrite atomic.Pointer[func(*http.Request) bool]
	mu         sync.Mutex
	sessions   map[string]*http.Client
	opened     map[int]bool
}

// New starts a Server that ends with the test.
func New(t testing.TB) *Server {
	t.Helper()
	githubtest.Need(t, "gitea")
	s := &Server{Repo: githubtest.NewRepo(t), t: t, sessions: map[string]*http.Client{}, opened: map[int]bool{}}
	// The path of a socket must be short, which that of t.TempDir is not.
	dir, err := os.MkdirTemp("", "gitea")
	s.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", filepath.Join(dir, "socket"))
	}
	front := httptest.NewServer(http.StripPrefix(subPath, &httputil.ReverseProxy{
		Rewrite:        func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", r.In.Host },
		Transport:      &http.Transport{DialContext: dial},
		ModifyResponse: s.intercept,
		ErrorHandler:   func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}))
	t.Cleanup(front.Close)
	s.URL, s.CloneURL = front.URL+subPath, front.URL+subPath+"/acme/app.git"
	s.start(dir)

	s.Call(Owner, http.MethodPost, "/user/repos", object{"name": "app", "private": true, "default_branch": "main"}, nil)
	s.AllowWrite(Login)
	var token struct{ SHA1 string }
	s.Call(Login, http.MethodPost, "/users/"+Login+"/tokens", object{"name": "aiflow", "scopes": []string{"write:repository", "write:issue", "read:user"}}, &token)
	s.Token = token.SHA1
	return s
}

func (s *Server) start(dir string) {
	s.t.Helper()
	config := filepath.Join(dir, "app.ini")
	s.must(os.WriteFile(config, fmt.Appendf(nil, settings, dir, s.URL), 0o600))
	log, err := os.Create(filepath.Join(dir, "output"))
	s.must(err)
	defer log.Close()
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, "gitea", "web", "--config", config)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}, log, log
	group, ended := child.Tie(cmd), make(chan struct{})
	started := cmd.Start() // before the log is closed
	go func() {
		defer close(ended)
		_ = cmd.Wait()                    // its output says why
		_ = group.Signal(syscall.SIGKILL) // its git processes, if any are left
		group.Release()
	}()
	s.t.Cleanup(func() { stop(); <-ended })
	s.must(started)
	s.wait("Gitea to start", func() bool {
		select {
		case <-ended:
			said, _ := os.ReadFile(log.Name())
			s.t.Fatalf("Gitea has ended:\n%s", said)
		default:
		}
		response, err := http.Get(s.URL + "/api/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}

// Env returns the settings that point aiflow at the server.
func (s *Server) Env() []string { return []string{"GITEA_URL=" + s.URL, "GITEA_TOKEN=" + s.Token} }

// AfterWrite has lose called when Gitea has done a write for the Token, and before the caller
// hears of it. If that returns true, the caller gets a 502.
func (s *Server) AfterWrite(lose func(*http.Request) bool) { s.afterWrite.Store(&lose) }

func (s *Server) intercept(r *http.Response) error {
	lose := s.afterWrite.Load()
	if lose != nil && r.Request.Method != http.MethodGet && r.StatusCode/100 == 2 && r.Request.Header.Get("Authorization") == "Bearer "+s.Token && (*lose)(r.Request) {
		return http.ErrAbortHandler
	}
	return nil
}

// remote is the repository's address for git, with the owner's login.
func (s *Server) remote() string {
	u, _ := url.Parse(s.CloneURL) // httptest made it
	u.User = url.UserPassword(Owner, password)
	return u.String()
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *Server) wait(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatal("gave up waiting for " + what)
		}
	}
}
