package search

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/fetch"
	"aiflow/core/internal/pause"
)

// longestWait is how long a service may ask for before the next one is the better bet.
const longestWait = 5 * time.Second

// callPatiently tries once more when the service asks for a short wait.
func callPatiently(ctx context.Context, client *fetch.Client, call fetch.Call) (fetch.Reply, error) {
	reply, err := client.Call(ctx, call)
	if err != nil || reply.Status != http.StatusTooManyRequests && reply.Status != http.StatusServiceUnavailable {
		return reply, err
	}
	// Brave gives a wait for each of its limits, the one by the second first.
	asked, _, _ := strings.Cut(cmp.Or(reply.Header.Get("Retry-After"), reply.Header.Get("X-Ratelimit-Reset")), ",")
	seconds, unreadable := strconv.ParseUint(asked, 10, 16)
	if wait := time.Duration(seconds) * time.Second; unreadable == nil && wait <= longestWait {
		if !pause.For(ctx, wait) {
			return reply, context.Cause(ctx)
		}
		return client.Call(ctx, call)
	}
	return reply, nil
}

// decode reads a reply that should be JSON. Its error repeats nothing of the
// body, in which a service may echo the key.
func decode(reply fetch.Reply, into any) error {
	if err := reply.Refusal(); err != nil {
		return err
	}
	if json.Unmarshal(reply.Body, into) != nil {
		return errStrangeReply
	}
	return nil
}

var errStrangeReply = errors.New("the reply is not a list of search results; check the service's address")

// A passing fault may be gone at the next try.
type passing string

func (p passing) Error() string { return string(p) }
func (passing) Temporary() bool { return true }

// faults are those of all services, on one line.
type faults []error

func (f faults) Error() string   { return strings.ReplaceAll(errors.Join(f...).Error(), "\n", "; ") }
func (f faults) Unwrap() []error { return f }
