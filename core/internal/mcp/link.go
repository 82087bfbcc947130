package mcp

import (
	"maps"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"aiflow/core/child"
	"aiflow/core/internal/config"
)

// A link is the way to one server.
type link struct {
	transport sdk.Transport
	end       func()
	stderr    *tail
}

func newLink(cfg *config.Config, server config.MCPServer) link {
	if server.URL != "" {
		return overHTTP(cfg, server)
	}
	cmd := exec.Command(server.Command[0], server.Command[1:]...)
	cmd.Dir, cmd.WaitDelay = cfg.Dir(), time.Second
	for _, name := range append([]string{"PATH", "HOME"}, server.PassEnv...) {
		cmd.Env = append(cmd.Env, name+"="+cfg.Env(name))
	}
	for name, value := range server.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	// A group of its own, since a launcher such as npx leaves the real server behind.
	group := child.Tie(cmd)
	l := link{transport: &sdk.CommandTransport{Command: cmd, TerminateDuration: time.Second}, stderr: &tail{}}
	cmd.Stderr = l.stderr
	l.end = func() {
		_ = group.Signal(syscall.SIGKILL) // usually none of the server is left
		group.Release()
	}
	return l
}

func overHTTP(cfg *config.Config, server config.MCPServer) link {
	base := http.DefaultTransport.(*http.Transport).Clone()
	headers := http.Header{}
	for name, value := range server.Headers {
		headers.Set(name, value)
	}
	if token := cfg.Env(server.TokenEnv); token != "" {
		headers.Set("Authorization", "Bearer "+token)
	}
	client := &http.Client{
		Transport: withHeaders{base, headers},
		// The headers would go along to wherever a redirect leads.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return link{
		transport: &sdk.StreamableClientTransport{Endpoint: string(server.URL), HTTPClient: client, DisableStandaloneSSE: true},
		end:       base.CloseIdleConnections, stderr: &tail{},
	}
}

type withHeaders struct {
	base    http.RoundTripper
	headers http.Header
}

func (w withHeaders) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	maps.Copy(r.Header, w.headers)
	return w.base.RoundTrip(r)
}

// stderrTail is the end of what a program wrote to stderr, to append to an error.
func (l link) stderrTail() string {
	l.stderr.mu.Lock()
	defer l.stderr.mu.Unlock()
	if words := strings.Fields(strings.ToValidUTF8(string(l.stderr.kept), "")); len(words) > 0 {
		return "; it wrote: " + strings.Join(words, " ")
	}
	return ""
}

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(p []byte) (int, error) {
	const keep = 500
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(0, len(t.kept)-keep):]
	return len(p), nil
}
