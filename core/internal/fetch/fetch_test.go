package fetch

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// serve returns a server's address and a client that may reach it alone.
func serve(t *testing.T, handler http.HandlerFunc) (*Client, string) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := New(Options{AllowHosts: []string{server.Listener.Addr().String()}, CacheDir: filepath.Join(t.TempDir(), "cache")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.CloseIdle)
	return client, server.URL
}

func get(t *testing.T, client *Client, address string) (Response, error) {
	return client.Get(t.Context(), Request{URL: address, MaxBytes: 1 << 20, Cache: true})
}

func wantError(t *testing.T, err error, text string, temporary bool) {
	t.Helper()
	got, ok := errors.AsType[*Error](err)
	if !ok || !strings.Contains(got.Error(), text) || got.Temporary() != temporary {
		t.Errorf("got %v, want an Error with %q and Temporary() = %v", err, text, temporary)
	}
}

func TestAFailedLookupSaysWhatToCheck(t *testing.T) {
	lookup := &net.DNSError{Err: "no such host", Name: "example.org", Server: "127.0.0.53:53"}
	wantError(t, explain(&net.OpError{Op: "dial", Net: "tcp", Err: lookup}), "cannot connect (no such host): check the address and the network", true)
}

func TestGuardAllowsOnlyPublicAndNamedAddresses(t *testing.T) {
	g, err := newGuard([]string{"NAS.local", " wiki.local:8080", "10.1.0.0/16", "192.168.1.5:81", "[fd00::1]", ""})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		host, to string
		want     bool
	}{
		{"example.org", "93.184.215.14:8443", true},
		{"example.org", "127.0.0.1:80", false},
		{"example.org", "[::ffff:127.0.0.1]:80", false},
		{"example.org", "[::1]:80", false},
		{"example.org", "169.254.1.1:80", false},
		{"nas.local.", "192.168.1.9:99", true},
		{"wiki.local", "192.168.1.9:8080", true},
		{"wiki.local", "192.168.1.9:22", false},
		{"other", "10.1.2.3:80", true},
		{"other", "10.2.2.3:80", false},
		{"192.168.1.5", "192.168.1.5:81", true},
		{"192.168.1.5", "192.168.1.5:82", false},
		{"fd00::1", "[fd00::1]:80", true},
	} {
		if err := g.check(c.host, netip.MustParseAddrPort(c.to)); (err == nil) != c.want {
			t.Errorf("%s at %s: got %v, want allowed = %v", c.host, c.to, err, c.want)
		}
	}
}

func TestRefusesMalformedAllowedHosts(t *testing.T) {
	for _, entry := range []string{"http://nas.local", "nas.local/feeds", "10.0.0.0/33", "nas:port", "nas:0", ":80", "*.local", "me:hunter2@nas"} {
		if _, err := New(Options{AllowHosts: []string{entry}}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", entry, err)
		}
	}
}

func TestARedirectCannotLeaveTheAllowedHosts(t *testing.T) {
	_, private := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the private server was reached") })
	client, allowed := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, private, http.StatusFound) })
	for _, address := range []string{private, allowed} {
		_, err := get(t, client, address)
		wantError(t, err, "AIFLOW_ALLOW_HOSTS", false)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	client, address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/gone":
			w.WriteHeader(http.StatusGone)
		case "/busy":
			w.Header().Set("Retry-After", "120")
			w.WriteHeader(http.StatusTooManyRequests)
		case "/down":
			w.WriteHeader(http.StatusBadGateway)
		case "/shield":
			w.Header().Set("Cf-Mitigated", "challenge")
			w.WriteHeader(http.StatusForbidden)
		case "/polite-shield":
			fmt.Fprint(w, "<html><title>Just a moment...</title>")
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/file":
			http.Redirect(w, r, "file:///feed.xml", http.StatusFound)
		case "/large":
			w.Header().Set("Content-Length", "2000000")
		case "/packed":
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			_, _ = packer.Write(make([]byte, 1<<20+1))
			packer.Close()
		case "/cut":
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "half")
		case "/hang-up":
			panic(http.ErrAbortHandler)
		}
	})
	for _, c := range []struct {
		path, text string
		temporary  bool
	}{
		{"/gone", "410", false},
		{"/busy", "429 Too Many Requests: the site asks for a wait of 120 s", true},
		{"/down", "502", true},
		{"/shield", "challenge page", false},
		{"/polite-shield", "challenge page", false},
		{"/loop", "limit of 10 redirects", false},
		{"/file", "not an http or https address", false},
		{"/large", "limit of 1 MiB", false},
		{"/packed", "limit of 1 MiB", false},
		{"/cut", "broke off", true},
		{"/hang-up", "EOF", true},
		{"/%zz", "not a valid address", false},
	} {
		_, err := get(t, client, strings.Replace(address, "//", "//me:hunter2@", 1)+c.path)
		wantError(t, err, c.text, c.temporary)
		if strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("%s shows the password: %v", c.path, err)
		}
	}
}

func TestTimeLimitCoversTheBody(t *testing.T) {
	client, address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	client.timeLimit = 50 * time.Millisecond
	_, err := get(t, client, address)
	wantError(t, err, "time limit of 50ms", true)
}

func TestPasswordIsSentButNotReturned(t *testing.T) {
	client, address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/old" {
			http.Redirect(w, r, "/new", http.StatusMovedPermanently)
		}
		_, password, _ := r.BasicAuth()
		fmt.Fprint(w, password)
	})
	resp, err := get(t, client, strings.Replace(address, "//", "//me:hunter2@", 1)+"/old")
	if err != nil || string(resp.Body) != "hunter2" || resp.URL != address+"/new" {
		t.Errorf("got %q from %s, %v", resp.Body, resp.URL, err)
	}
}

func TestNotModifiedReturnsTheKeptBody(t *testing.T) {
	const modified = "Mon, 02 Jan 2006 15:04:05 GMT"
	var full atomic.Int32
	client, address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") == `"1"` && r.Header.Get("If-Modified-Since") == modified {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		full.Add(1)
		w.Header().Set("ETag", `"1"`)
		w.Header().Set("Last-Modified", modified)
		w.Header().Set("Content-Type", "text/xml; charset=koi8-r")
		fmt.Fprint(w, "two\nlines")
	})
	read := func(when string, wantFull int32) {
		t.Helper()
		resp, err := get(t, client, address)
		if err != nil || string(resp.Body) != "two\nlines" || resp.ContentType != "text/xml; charset=koi8-r" || full.Load() != wantFull {
			t.Fatalf("%s: got %+v, %v after %d full answers", when, resp, err, full.Load())
		}
	}
	prune := func(olderThan time.Duration) {
		t.Helper()
		if err := PruneCache(client.cache.dir, time.Now().Add(olderThan)); err != nil {
			t.Fatal(err)
		}
	}
	prune(0)
	read("first", 1)
	prune(-time.Hour)
	read("unchanged", 1)

	files, _ := filepath.Glob(filepath.Join(client.cache.dir, "*"))
	info, err := os.Stat(files[0])
	if err != nil || len(files) != 1 || info.Mode().Perm() != 0o600 {
		t.Fatalf("cache holds %v: %v, %v", files, info, err)
	}
	if err := os.Truncate(files[0], info.Size()-2); err != nil {
		t.Fatal(err)
	}
	read("damaged", 2)
	prune(time.Hour)
	read("pruned", 3)
}

func TestFourTurnsAtOncePerHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := newTurns()
		ctx, cancel := context.WithCancel(t.Context())
		var running atomic.Int32
		var group sync.WaitGroup
		for host := range strings.SplitSeq("aaaaaaaaab", "") {
			group.Go(func() {
				if done, err := turns.take(ctx, host, perHost, 0); err == nil {
					running.Add(1)
					<-ctx.Done()
					done()
				}
			})
		}
		synctest.Wait()
		if running.Load() != 5 {
			t.Errorf("%d running, want 4 at one host and 1 at the other", running.Load())
		}
		cancel()
		group.Wait()
		if len(turns.queues) != 0 {
			t.Errorf("idle hosts are remembered: %v", turns.queues)
		}
	})
}

func TestAGapOutlastsTheRequestBeforeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns, began := newTurns(), time.Now()
		for i, c := range []struct {
			service string
			want    time.Duration
		}{{"a", 0}, {"b", 0}, {"a", time.Second}, {"a", 2 * time.Second}, {"b", 2 * time.Second}} {
			done, err := turns.take(t.Context(), c.service, 1, time.Second)
			if err != nil || time.Since(began) != c.want {
				t.Fatalf("request %d began after %s, want %s: %v", i, time.Since(began), c.want, err)
			}
			done()
		}
	})
}
