package digest

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/flows/digest/internal/feed"
)

func TestFewBytesAreParsedAtOnce(t *testing.T) {
	r := withoutModel(t)
	l := newLoader()
	var parsing, parsed atomic.Int64
	var all sync.WaitGroup
	for i := range 16 {
		path := r.Write(fmt.Sprint("feed", i, ".xml"), "")
		if err := os.Truncate(path, usualBytes+int64(i%2)); err != nil {
			t.Fatal(err)
		}
		all.Go(func() {
			err := l.load(t.Context(), path, false, func(doc feed.Document) error {
				size := int64(len(doc.Body))
				if now := parsing.Add(size); now > (usualParsed+largeParsed)*usualBytes+largeParsed {
					t.Errorf("%d bytes are being parsed", now)
				}
				time.Sleep(20 * time.Millisecond)
				parsing.Add(-size)
				parsed.Add(size)
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if want := int64(16*usualBytes + 8); parsed.Load() != want {
		t.Errorf("%d bytes were parsed, want %d", parsed.Load(), want)
	}
}

func TestALargeFeedIsAskedForTwiceOnlyUntilItIsKnown(t *testing.T) {
	r := withoutModel(t)
	var requests atomic.Int32
	args := from(r.server(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, rss("a", item("Kilns"))+strings.Repeat(" ", usualBytes))
	}))
	r.wantDigest(args, "Kilns")
	r.wantDigest(args)
	if requests.Load() != 3 {
		t.Errorf("got %d requests", requests.Load())
	}
}
