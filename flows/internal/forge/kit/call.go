package kit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"aiflow/flows/internal/forge"
)

const (
	// longestWait is how long a rate limit is waited out. A longer one is an error.
	longestWait = 2 * time.Minute
	attempts    = 3
)

// Client follows no redirect that would take the token elsewhere, or turn a write into a read.
func Client() *http.Client {
	return &http.Client{Timeout: time.Minute, CheckRedirect: func(r *http.Request, via []*http.Request) error {
		if origin(r.URL) != origin(via[0].URL) || r.Method != via[0].Method || len(via) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
}

// A Failure is a call that did not succeed.
type Failure struct {
	// Status is 0 if nothing answered, and 429 for any rate limit.
	Status int
	Text   string
}

func (f Failure) Error() string { return f.Text }

// Temporary says that a retry may help.
func (f Failure) Temporary() bool {
	return f.Status == 0 || f.Status == http.StatusTooManyRequests || f.Status >= 500
}

// Status is that of the Failure in err, or 0.
func Status(err error) int {
	f, _ := errors.AsType[Failure](err)
	return f.Status
}

// Call makes a request, whose error is in the server's own words if that answered. It
// repeats the request only after a rate limit, when the server has certainly not acted on it.
func (s Site) Call(ctx context.Context, request func() (*http.Response, error)) error {
	for attempt := 1; ; attempt++ {
		response, err := request() //nolint:bodyclose // the request has read and closed it
		if err == nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		if response == nil {
			return Failure{Text: s.Name + " cannot be reached: " + err.Error()}
		}
		wait, limited := rateLimit(response, err)
		if !limited {
			return s.explain(response.StatusCode, err)
		}
		if wait > longestWait || attempt == attempts {
			text := fmt.Sprintf("%s's rate limit is used up: try again in %s", s.Name, wait.Round(time.Second))
			if s.Secret == "" {
				text += ", or set " + s.TokenVariable + " for a higher one"
			}
			return Failure{http.StatusTooManyRequests, text}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func rateLimit(r *http.Response, err error) (time.Duration, bool) {
	if r.StatusCode != http.StatusForbidden && r.StatusCode != http.StatusTooManyRequests {
		return 0, false
	}
	if wait, err := time.ParseDuration(r.Header.Get("Retry-After") + "s"); err == nil {
		return wait, true
	}
	header := func(name string) string { return cmp.Or(r.Header.Get("X-"+name), r.Header.Get(name)) }
	if reset, err := strconv.ParseInt(header("RateLimit-Reset"), 10, 64); err == nil && header("RateLimit-Remaining") == "0" {
		return max(time.Until(time.Unix(reset, 0)), 0) + time.Second, true
	}
	return time.Minute, r.StatusCode == http.StatusTooManyRequests || strings.Contains(err.Error(), "rate limit")
}

func (s Site) explain(status int, err error) Failure {
	var hint string
	switch {
	case status == http.StatusUnauthorized:
		hint = ". Set " + s.TokenVariable + " to a valid token"
	case status == http.StatusForbidden:
		hint = ". " + s.TokenVariable + " needs " + s.Rights
	case status == http.StatusNotFound:
		hint = ". Check the address; a private repository needs a " + s.TokenVariable + " that may read it"
	case status/100 == 3:
		hint = ". The token follows no such redirect: use the new address"
	}
	return Failure{status, fmt.Sprintf("%s answered %d, %s%s", s.Name, status, cmp.Or(err.Error(), http.StatusText(status)), hint)}
}

// Unread explains why Get failed.
func Unread(pr forge.PullRequest, err error) error {
	if Status(err) == http.StatusNotFound {
		return fmt.Errorf("%w as %s: %w", forge.ErrNotFound, pr, err)
	}
	return fmt.Errorf("read %s: %w", pr, err)
}
