package search

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/internal/fetch"
	"aiflow/core/internal/scope"
)

const oneArticle = `{"query":{"search":[{"title":"A"}]}}`

// refusing refuses its first request with a status, and answers the others with body.
func refusing(t *testing.T, status int, retryAfter, body string) (address string, calls *atomic.Int32) {
	calls = new(atomic.Int32)
	return serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) > 1 {
			_, _ = io.WriteString(w, body)
			return
		}
		if retryAfter != "" {
			w.Header().Set("Retry-After", retryAfter)
		}
		w.WriteHeader(status)
	}), calls
}

func TestABlockHoldsForParallelSearchesAndLaterProcesses(t *testing.T) {
	t.Parallel()
	duck, calls := refusing(t, 202, "", noResults)
	s := newSearcher(t, Options{DuckDuckGoURL: duck, WikipediaURL: replying(t, 200, oneArticle)})
	search := func() {
		hits, skipped, err := s.Run(t.Context(), "wal")
		if err != nil || len(hits) != 1 || len(skipped) != 1 || !strings.Contains(skipped[0].Error(), "blocked") || !strings.Contains(skipped[0].Error(), "not asked again before") {
			t.Errorf("got %q, %v, %v", hits, skipped, err)
		}
	}
	var searches sync.WaitGroup
	for range 8 {
		searches.Go(search)
	}
	searches.Wait()
	s.Web = newClient(t)
	if search(); calls.Load() != 1 {
		t.Errorf("DuckDuckGo was asked %d times", calls.Load())
	}

	for name, err := range s.Try(t.Context()) {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, skipped, _ := s.Run(t.Context(), "wal"); skipped != nil {
		t.Errorf("after it answered a try: %v", skipped)
	}
}

func TestOnlyTheLastServiceIsWaitedFor(t *testing.T) {
	t.Parallel()
	duck, duckCalls := refusing(t, 429, "6", noResults)
	wiki, wikiCalls := refusing(t, 429, "6", oneArticle)
	s := newSearcher(t, Options{DuckDuckGoURL: duck, WikipediaURL: wiki})
	var shown string
	s.Patience, s.Progress = time.Minute, func(line string) { shown += line }
	start := time.Now()
	hits, skipped, err := s.Run(t.Context(), "wal")
	if err != nil || len(hits) != 1 || len(skipped) != 1 || duckCalls.Load() != 1 || wikiCalls.Load() != 2 || time.Since(start) < 6*time.Second || !strings.Contains(shown, "as Wikipedia asks") {
		t.Errorf("got %q, %v, %v after %d and %d calls in %s, showing %q", hits, skipped, err, duckCalls.Load(), wikiCalls.Load(), time.Since(start), shown)
	}
	if _, skipped, _ := s.Run(t.Context(), "wal"); skipped != nil {
		t.Errorf("after DuckDuckGo's wait was over: %v", skipped)
	}
}

func TestALongWaitIsSaidAndKeptTo(t *testing.T) {
	t.Parallel()
	wiki, calls := refusing(t, 429, "600", oneArticle)
	s := newSearcher(t, only(t, "Wikipedia", wiki))
	for range 2 {
		if _, _, err := s.Run(t.Context(), "wal"); !scope.Passing(err) || !strings.Contains(err.Error(), "too long to wait") || !strings.Contains(err.Error(), "AIFLOW_CONTACT") || calls.Load() != 1 {
			t.Errorf("got %v after %d calls", err, calls.Load())
		}
	}
	s.Contact = "ann@example.org"
	if hits, _, err := s.Run(t.Context(), "wal"); len(hits) != 1 {
		t.Errorf("with a contact: %v", err)
	}
}

func TestAWaitCanBeCancelled(t *testing.T) {
	wiki, _ := refusing(t, 503, "3000", oneArticle)
	s, stopped := newSearcher(t, only(t, "Wikipedia", wiki)), errors.New("stopped")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	s.Patience, s.Progress = time.Hour, func(string) { cancel(stopped) }
	if _, _, err := s.Run(ctx, "wal"); !errors.Is(err, stopped) {
		t.Errorf("got %v", err)
	}
}

func TestAnOutageIsNoBlock(t *testing.T) {
	wiki, _ := refusing(t, 503, "", oneArticle)
	s := newSearcher(t, only(t, "Wikipedia", wiki))
	_, _, first := s.Run(t.Context(), "wal")
	if hits, _, err := s.Run(t.Context(), "wal"); first == nil || len(hits) != 1 {
		t.Errorf("got %v, then %v", first, err)
	}
}

func TestRetryAfterInEachForm(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"20": 20 * time.Second, "": usualWait, "soon": usualWait, "-1": usualWait, "999999999": longestBlock,
		time.Now().Add(time.Hour).UTC().Format(http.TimeFormat): time.Hour,
	} {
		if got, _ := askedWait(fetch.Reply{Status: 429, Header: http.Header{"Retry-After": {value}}}); (got - want).Abs() > want/10 {
			t.Errorf("%q: got %s, want %s", value, got, want)
		}
	}
}
