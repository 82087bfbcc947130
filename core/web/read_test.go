package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"aiflow/core/internal/fetch"
)

// site serves pages by their paths, and other paths with more.
func site(t *testing.T, pages map[string]string, more http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if page, ok := pages[r.URL.Path]; ok {
			fmt.Fprint(w, page)
		} else {
			more(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func clientFor(t *testing.T, servers ...*httptest.Server) *fetch.Client {
	var hosts []string
	for _, server := range servers {
		hosts = append(hosts, server.Listener.Addr().String())
	}
	client, err := fetch.New(fetch.Options{AllowHosts: hosts})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.CloseIdle)
	return client
}

func refresh(to string) string {
	return `<meta http-equiv="refresh" content="0; url=` + to + `"><p>This page has moved.`
}

func TestReadGetsToTheRealPage(t *testing.T) {
	server := site(t, map[string]string{
		"/real": "<title>Kiln</title><p>It is hot.", "/menu": `<a href="/real">Kiln</a>`, "/logo": "<img src=a>",
		"/moved":  refresh("real"),
		"/frames": `<frameset><frame src="logo"><frame src="menu"><frame src="moved"><noframes>You need frames.</noframes></frameset>`,
		"/broken": `<frameset><frame src="real"><frame src="gone"></frameset>`,
		"/inline": `<iframe src="real"></iframe>`,
	}, func(w http.ResponseWriter, r *http.Request) {
		_, noCookie := r.Cookie("seen")
		switch path := r.URL.Path; {
		case path == "/gone":
			http.NotFound(w, r)
		case path == "/header":
			w.Header().Set("Refresh", "0; url=/real")
			fmt.Fprint(w, "<p>This page has moved.")
		case noCookie == nil:
			fmt.Fprint(w, "<title>Kiln</title><p>It is hot.")
		case path == "/gated":
			http.Redirect(w, r, "/gate", http.StatusFound)
		default:
			http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
			fmt.Fprint(w, refresh("/gated"))
		}
	})
	for path, want := range map[string]Article{
		"/moved": {URL: "/real"}, "/header": {URL: "/real"}, "/gated": {URL: "/gated"}, "/frames": {URL: "/frames"}, "/inline": {URL: "/inline"},
		"/broken": {URL: "/broken", Text: "\n\n[a frame of this page could not be read: HTTP 404 Not Found]"},
	} {
		want = Article{URL: server.URL + want.URL, Title: "Kiln", Text: "It is hot." + want.Text}
		if got, err := read(t.Context(), clientFor(t, server), server.URL+path); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", path, got, err)
		}
	}
}

func TestReadSaysWhyItDidNotGetThere(t *testing.T) {
	private := site(t, nil, func(http.ResponseWriter, *http.Request) { t.Error("a host that is not allowed was asked") })
	server := site(t, map[string]string{
		"/a": refresh("b"), "/b": refresh("a"), "/away": refresh(private.URL),
		"/framed": `<frameset><frame src="` + private.URL + `"></frameset>`,
		"/lost":   `<frameset><frame src="menu"><frame src="gone"></frameset>`, "/menu": `<a href="/a">Kiln</a>`,
	}, http.NotFound)
	for path, want := range map[string]string{
		"/a": "limit of 10", "/away": "not a public address", "/framed": "not a public address", "/lost": "in a frame: HTTP 404",
	} {
		if got, err := read(t.Context(), clientFor(t, server), server.URL+path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %+v, %v", path, got, err)
		}
	}
}

func TestALoginStaysWithItsHost(t *testing.T) {
	tell := func(w http.ResponseWriter, r *http.Request) {
		user, _, _ := r.BasicAuth()
		fmt.Fprintf(w, "<p>Hello (%s)", user)
	}
	other := site(t, nil, tell)
	server := site(t, map[string]string{"/near": refresh("/who"), "/far": refresh(other.URL)}, tell)
	for path, want := range map[string]string{"/near": "Hello (ann)", "/far": "Hello ()"} {
		got, err := read(t.Context(), clientFor(t, server, other), strings.Replace(server.URL, "//", "//ann:secret@", 1)+path)
		if err != nil || got.Text != want || strings.Contains(got.URL, "secret") {
			t.Errorf("%s: got %+v, %v", path, got, err)
		}
	}
}
