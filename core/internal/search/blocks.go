package search

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/fetch"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/store"
)

const (
	// shortWait is how long a service may ask for before the next one is the better bet.
	shortWait = 5 * time.Second
	// usualWait stands in for the Retry-After that a 429 lacks.
	usualWait = 10 * time.Second
	// blockTime is about how long DuckDuckGo keeps up a challenge.
	blockTime    = 30 * time.Minute
	longestBlock = 6 * time.Hour
	maxTries     = 3

	// stateOwner is no flow's name.
	stateOwner = "core/search"
)

// A block is the fault of a service that is not to be asked again for a while.
type block struct {
	Cause string    `json:"cause"`
	Until time.Time `json:"until"`
}

func (b block) Error() string { return b.Cause }
func (block) Temporary() bool { return true }

func blocked(cause string) block { return block{cause, time.Now().Add(blockTime)} }

// askedWait reads how long a service wants to be left alone.
func askedWait(reply fetch.Reply) (time.Duration, bool) {
	if reply.Status != http.StatusTooManyRequests && reply.Status != http.StatusServiceUnavailable {
		return 0, false
	}
	if at, err := http.ParseTime(reply.Header.Get("Retry-After")); err == nil {
		return min(time.Until(at), longestBlock), true
	}
	// Brave gives a wait for each of its limits, the one by the second first.
	asked, _, _ := strings.Cut(cmp.Or(reply.Header.Get("Retry-After"), reply.Header.Get("X-Ratelimit-Reset")), ",")
	if seconds, err := strconv.ParseUint(asked, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, longestBlock), true
	}
	return usualWait, reply.Status == http.StatusTooManyRequests
}

// searchPatiently waits out the blocks that end within patience, and before ctx does.
func (s Searcher) searchPatiently(ctx context.Context, b backEnd, query string, patience time.Duration) ([]Hit, error) {
	latest := time.Now().Add(patience)
	if deadline, ok := ctx.Deadline(); ok && deadline.Before(latest) {
		latest = deadline
	}
	for try := 1; ; try++ {
		hits, err := s.searchUnlessBlocked(ctx, b, query)
		fault, ok := errors.AsType[block](err)
		if !ok {
			return hits, err
		}
		if try == maxTries {
			return nil, fmt.Errorf("%w; that was so on each of %d tries", fault, try)
		} else if fault.Until.After(latest) {
			until := fault.Until.In(cmp.Or(s.Zone, time.Local)).Format("15:04:05 MST")
			return nil, fmt.Errorf("%w; it is not asked again before %s, which is too long to wait", fault, until)
		}
		wait := time.Until(fault.Until)
		if s.Progress != nil && wait > time.Second {
			s.Progress(fmt.Sprintf("waiting %s, as %s asks", wait.Round(time.Second), b.name))
		}
		if !pause.For(ctx, wait) {
			return nil, context.Cause(ctx)
		}
	}
}

// searchUnlessBlocked holds a turn from looking for a block to storing one, so that
// the searches which queue behind a refusal are never sent.
func (s Searcher) searchUnlessBlocked(ctx context.Context, b backEnd, query string) ([]Hit, error) {
	done, err := s.Web.Turn(ctx, "search "+b.name, b.atOnce)
	if err != nil {
		return nil, err
	}
	defer done()
	key := s.blockKey(b)
	stored, err := s.Store.State(stateOwner, key)
	if err != nil {
		return nil, fmt.Errorf("look for a block: %w", err)
	}
	var fault block
	if len(stored) > 0 && json.Unmarshal([]byte(stored[0].Value), &fault) == nil && time.Now().Before(fault.Until) {
		return nil, fault
	}
	hits, err := b.search(ctx, s.Web, query)
	if errors.As(err, &fault) {
		value, _ := json.Marshal(fault) // text and a near time always marshal
		entry := store.Entry{Key: key, Value: string(value), Expires: store.At(fault.Until.Add(time.Second))}
		if failed := s.Store.Write(func(tx *store.Tx) error { return tx.SetState(stateOwner, []store.Entry{entry}) }); failed != nil {
			return nil, fmt.Errorf("%s, and that could not be stored: %w", fault.Cause, failed)
		}
	}
	return hits, err
}

// blockKey differs by all that a service knows its caller by, so a new key or contact
// is tried at once, and machines that share a database do not share a block.
func (s Searcher) blockKey(b backEnd) string {
	machine, _ := os.Hostname() // without one, they do
	call := b.ask("")
	return fmt.Sprintf("block/%x", sha256.Sum256(fmt.Append(nil, call.URL, call.Header, s.Contact, machine)))
}
