package sandbox

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/netutil"
)

const (
	// maxConnections bounds what one install can cost aiflow in memory and descriptors.
	maxConnections = 128
	maxDenials     = 10
	connectTimeout = 30 * time.Second
)

// A proxy is an install's only way out. It decides by name, before any look-up, so
// that not even a DNS query leaves for a host that is no registry.
type proxy struct {
	socket string
	routes map[string]string
	// upstream gives the host's own proxy for an address, or nil.
	upstream  func(*url.URL) (*url.URL, error)
	server    *http.Server
	transport *http.Transport

	mu     sync.Mutex
	denied []string
}

// startProxy serves until close. Tunnels end with ctx.
func startProxy(ctx context.Context, routes map[string]string) (*proxy, error) {
	dir, err := os.MkdirTemp("", "aiflow-")
	if err == nil && len(dir) > 90 { // A socket's path has room for about 100 bytes.
		os.Remove(dir)
		dir, err = os.MkdirTemp("/tmp", "aiflow-")
	}
	if err != nil {
		return nil, err
	}
	p := &proxy{socket: filepath.Join(dir, "proxy.sock"), routes: routes, upstream: httpproxy.FromEnvironment().ProxyFunc()}
	listener, err := net.Listen("unix", p.socket)
	if err != nil {
		os.RemoveAll(dir)
		return nil, err
	}
	p.transport = &http.Transport{
		Proxy:              func(r *http.Request) (*url.URL, error) { return p.upstream(r.URL) },
		DialContext:        (&net.Dialer{Timeout: connectTimeout}).DialContext,
		DisableCompression: true,
	}
	p.server = &http.Server{
		Handler:        p,
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: 32 << 10,
		IdleTimeout:    connectTimeout,
		ErrorLog:       log.New(io.Discard, "", 0),
	}
	go p.server.Serve(netutil.LimitListener(listener, maxConnections)) //nolint:errcheck // It ends only with close.
	// The command may be another user. The folder keeps everyone else out.
	if err := os.Chmod(p.socket, 0o666); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *proxy) close() {
	p.server.Close()
	p.transport.CloseIdleConnections()
	os.RemoveAll(filepath.Dir(p.socket))
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	asked := hostPort(r.URL)
	address, ok := p.routes[asked]
	switch {
	case !ok:
		p.deny(w, http.StatusForbidden, fmt.Sprintf("sandbox: refused %.300q, which is not a package registry (sandbox.registries adds one)", asked))
	case r.Method == http.MethodConnect:
		p.tunnel(w, r, address)
	default:
		forward := httputil.ReverseProxy{
			Rewrite: func(r *httputil.ProxyRequest) {
				r.Out.URL.Host = address
				if address != asked {
					r.Out.Host = address
				}
			},
			Transport:    p.transport,
			ErrorLog:     p.server.ErrorLog,
			ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) { p.fail(w, address, err) },
		}
		forward.ServeHTTP(w, r)
	}
}

func (p *proxy) tunnel(w http.ResponseWriter, r *http.Request, address string) {
	server, err := p.dial(r.Context(), address)
	if err != nil {
		p.fail(w, address, err)
		return
	}
	defer server.Close()
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer context.AfterFunc(r.Context(), func() { server.Close() })()
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n") // If the client is gone, splice ends.
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	_, _ = server.Write(early)
	splice(client, server)
}

// dial connects to address, through the host's own proxy if it has one.
func (p *proxy) dial(ctx context.Context, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	var conn net.Conn
	via, err := p.upstream(&url.URL{Scheme: "https", Host: address})
	switch {
	case err != nil:
		return nil, err
	case via == nil:
		return new(net.Dialer).DialContext(ctx, "tcp", address)
	case via.Scheme == "http":
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", hostPort(via))
	case via.Scheme == "https":
		conn, err = new(tls.Dialer).DialContext(ctx, "tcp", hostPort(via))
	default:
		err = fmt.Errorf("HTTPS_PROXY is a %s proxy, and only http and https ones work here", via.Scheme)
	}
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if err := connect(conn, address, via.User); err != nil {
		conn.Close()
		return nil, fmt.Errorf("HTTPS_PROXY: %w", err)
	}
	return conn, nil
}

// connect asks a proxy for a tunnel. In TLS the client speaks first, so no byte
// of the tunnel is read along with the answer.
func connect(conn net.Conn, address string, user *url.Userinfo) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	answer, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // The body is the tunnel.
	if err == nil && answer.StatusCode != http.StatusOK {
		err = fmt.Errorf("it answered %s", answer.Status)
	}
	return err
}

func (p *proxy) fail(w http.ResponseWriter, address string, err error) {
	if errors.Is(err, context.Canceled) {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	p.deny(w, http.StatusBadGateway, fmt.Sprintf("sandbox: could not reach %s: %v", address, err))
}

// deny also keeps the reason for the output, since package managers seldom show it.
func (p *proxy) deny(w http.ResponseWriter, status int, reason string) {
	p.mu.Lock()
	if len(p.denied) < maxDenials && !slices.Contains(p.denied, reason) {
		p.denied = append(p.denied, reason)
	}
	p.mu.Unlock()
	http.Error(w, reason, status)
}

// denials are the first reasons for which requests were turned down. A nil proxy has none.
func (p *proxy) denials() []string {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.denied)
}
