package search

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"aiflow/core/internal/fetch"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

const (
	key       = "key-0123456789"
	oneResult = `{"results":[{"url":"https://example.org/a","title":"A &\n B","content":"About it"},{"url":"https://example.org/a"},{"url":"file:///etc/hosts"}]}`
	challenge = `<form id="challenge-form"><div class="anomaly-modal__title">Select the ducks</div></form>`
	noResults = `<div class="result web-result result--no-result"><div class="no-results">No results.</div></div>`
)

func serve(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func replying(t *testing.T, status int, body string) string {
	return serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

// newClient allows no private host.
func newClient(t *testing.T) *fetch.Client {
	client, err := fetch.New(fetch.Options{UserAgent: "aiflow/test"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.CloseIdle)
	return client
}

func newSearcher(t *testing.T, opts Options) Searcher {
	db, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return Searcher{Options: opts, Web: newClient(t), Store: db, Patience: 8 * time.Second}
}

// only has one service at address. The other keyless one finds nothing.
func only(t *testing.T, service, address string) Options {
	opts := Options{DuckDuckGoURL: replying(t, 200, noResults), WikipediaURL: replying(t, 200, `{"query":{"search":[]}}`)}
	switch service {
	case "SearXNG":
		opts.SearXNGURL = address
	case "Brave":
		opts.BraveURL, opts.BraveKey = address, key
	case "Tavily":
		opts.TavilyURL, opts.TavilyKey = address, key
	case "DuckDuckGo":
		opts.DuckDuckGoURL = address
	case "Wikipedia":
		opts.WikipediaURL = address
	}
	return opts
}

func TestEachServiceIsAskedAndReadInItsOwnWay(t *testing.T) {
	field := func(name string) func(*http.Request) string {
		return func(r *http.Request) string { return r.FormValue(name) }
	}
	for service, c := range map[string]struct {
		route, header, value string
		query                func(*http.Request) string
		reply                string
	}{
		"SearXNG": {"GET /search", "User-Agent", "aiflow/test", field("q"), oneResult},
		"Brave": {"GET /res/v1/web/search", "X-Subscription-Token", key, field("q"),
			`{"web":{"results":[{"url":"https://example.org/a","title":"A &amp; B","description":"About it"}]}}`},
		"Tavily": {"POST /search", "Authorization", "Bearer " + key, func(r *http.Request) string {
			var body struct{ Query string }
			_ = json.NewDecoder(r.Body).Decode(&body)
			return body.Query
		}, oneResult},
		"DuckDuckGo": {"POST /html/", "User-Agent", "aiflow/test", field("q"),
			`<div class="web-result"><a class="result__a" href="https://duckduckgo.com/y.js?ad=1">Advert</a></div>
			<div class="web-result"><a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fexample.org%2Fa&amp;rut=1">A &amp; B</a>
			<a class="result__snippet">About <b class="anomaly-modal">it</b></a></div>`},
		"Wikipedia": {"GET /w/api.php", "User-Agent", "aiflow/test", field("srsearch"),
			`{"query":{"search":[{"title":"A & B","snippet":"About <span class=\"searchmatch\">it</span>"}]}}`},
	} {
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			query := c.query(r)
			if r.Method+" "+r.URL.Path != c.route || r.Header.Get(c.header) != c.value ||
				!strings.HasPrefix(query, "c++ & café") || utf8.RuneCountInString(query) >= 400 || len(strings.Fields(query)) > 50 {
				t.Errorf("%s got %s %s, %q, %q", service, r.Method, r.URL.Path, r.Header, query)
			}
			_, _ = io.WriteString(w, c.reply)
		})
		want := []Hit{{"https://example.org/a", "A & B", "About it"}}
		if service == "Wikipedia" {
			want[0].URL = address + "/wiki/A_&_B"
		}
		for _, tail := range []string{" a", "éééééééé"} {
			hits, skipped, err := newSearcher(t, only(t, service, address+"/")).Run(t.Context(), "c++ &\ncafé"+strings.Repeat(tail, 90))
			if err != nil || skipped != nil || !reflect.DeepEqual(hits, want) {
				t.Errorf("%s: got %q, %v, %v", service, hits, skipped, err)
			}
		}
	}
}

func TestBlockedIsToldFromEmpty(t *testing.T) {
	for _, c := range []struct {
		service     string
		status      int
		body, fault string
		passing     bool
	}{
		{"SearXNG", 200, `{"results":[],"unresponsive_engines":[]}`, "", false},
		{"SearXNG", 200, `{"results":[],"unresponsive_engines":[["google","CAPTCHA"]]}`, "blocked", true},
		{"SearXNG", 403, "Forbidden", "search.formats", false},
		{"SearXNG", 429, "", "limiter", true},
		{"SearXNG", 200, "<html>Welcome</html>", "check the service's address", false},
		{"Brave", 200, `{"type":"search"}`, "", false},
		{"Brave", 422, `{"error":{"code":"SUBSCRIPTION_TOKEN_INVALID","detail":"` + key + `"}}`, "BRAVE_API_KEY", false},
		{"Brave", 429, `{"error":{"code":"QUOTA_LIMITED"}}`, "quota", false},
		{"Brave", 429, `{"error":{"code":"RATE_LIMITED"}}`, "fewer requests", true},
		{"Tavily", 200, `{"results":[]}`, "", false},
		{"Tavily", 401, `{"detail":{"error":"` + key + `"}}`, "TAVILY_API_KEY", false},
		{"Tavily", 432, "{}", "credit", false},
		{"Tavily", 502, key, "HTTP 502", true},
		{"DuckDuckGo", 200, noResults, "", false},
		{"DuckDuckGo", 202, challenge, "blocked", true},
		{"DuckDuckGo", 200, challenge, "blocked", true},
		{"DuckDuckGo", 200, "<p>Something else</p>", "may have blocked", true},
		{"Wikipedia", 403, "Please set a user-agent", "AIFLOW_CONTACT", true},
		{"Wikipedia", 200, `{"error":{"code":"ratelimited"}}`, "ratelimited", true},
	} {
		hits, _, err := newSearcher(t, only(t, c.service, replying(t, c.status, c.body))).Run(t.Context(), "wal")
		if len(hits) > 0 || (err == nil) != (c.fault == "") || scope.Passing(err) != c.passing || err != nil &&
			(!strings.HasPrefix(err.Error(), c.service) || !strings.Contains(err.Error(), c.fault) || strings.Contains(err.Error(), key)) {
			t.Errorf("%+v: got %q, %v", c, hits, err)
		}
	}
}

func TestEachServiceFallsToTheNext(t *testing.T) {
	unused := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a service that should be left alone was asked") })
	redirecting := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, unused, http.StatusTemporaryRedirect)
	})
	for want, opts := range map[string]Options{
		"DuckDuckGo: blocked": {DuckDuckGoURL: replying(t, 202, challenge), WikipediaURL: replying(t, 200, `{"query":{"search":[{"title":"A"}]}}`), BraveURL: unused},
		"Brave: HTTP 307": {
			SearXNGURL: replying(t, 200, `{"results":[]}`), BraveURL: redirecting, BraveKey: key,
			TavilyURL: replying(t, 200, oneResult), TavilyKey: key, DuckDuckGoURL: unused, WikipediaURL: unused,
		},
	} {
		hits, skipped, err := newSearcher(t, opts).Run(t.Context(), "wal")
		if err != nil || len(hits) != 1 || len(skipped) != 1 || !strings.HasPrefix(skipped[0].Error(), want) {
			t.Errorf("got %q, %v, %v; want a hit after %q", hits, skipped, err, want)
		}
	}
}

func TestAPrivateSearXNGIsOpenToSearchAlone(t *testing.T) {
	address := replying(t, 200, oneResult)
	s := newSearcher(t, only(t, "SearXNG", address+"/search"))
	if _, _, err := s.Run(t.Context(), "wal"); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Web.Get(t.Context(), fetch.Request{URL: address, MaxBytes: 1000}); err == nil || !strings.Contains(err.Error(), "not a public address") {
		t.Errorf("reading a page there gave %v", err)
	}
}

func TestBraveIsAskedOnceASecondAndAgainAfterAShortWait(t *testing.T) {
	var calls atomic.Int32
	address := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) == 1 {
			w.Header().Set("X-RateLimit-Reset", "0, 1419704")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		_, _ = io.WriteString(w, "{}")
	})
	start := time.Now()
	if _, _, err := newSearcher(t, only(t, "Brave", address)).Run(t.Context(), "wal"); err != nil || calls.Load() != 2 || time.Since(start) < time.Second {
		t.Errorf("got %v after %d calls in %s", err, calls.Load(), time.Since(start))
	}
}
