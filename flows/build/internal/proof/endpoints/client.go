package endpoints

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"time"

	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
)

const (
	replyBytes    = 4 << 20
	shownRunes    = 400
	mostRedirects = 5
)

var loginPath = lazy.Regexp(`(?i)/(log|sign)[-_]?in`)

// A client reaches the app and nothing else.
type client struct {
	address string
	timeout time.Duration
}

// A session is what a browser would keep for one person.
type session struct {
	token string
	jar   *cookiejar.Jar
	// hasWritten says that one of its calls could have ended it.
	hasWritten bool
}

func newSession() *session {
	jar, _ := cookiejar.New(nil) // It has no way to fail.
	return &session{jar: jar}
}

type request struct{ method, path, body string }

func (r request) String() string {
	if r.body == "" {
		return r.method + " " + r.path
	}
	return fmt.Sprintf("%s %s with %s", r.method, r.path, snip.Line(r.body, shownRunes))
}

type reply struct {
	status int
	body   string
	html   bool
	// location is that of a redirect that was not followed.
	location string
	// sentToLogin says that redirects led to a login page.
	sentToLogin bool
	// err is why there is no answer, and timedOut says that the time ran out.
	err      error
	timedOut bool
}

type exchange struct {
	request request
	reply   reply
}

func (r reply) ok() bool { return r.err == nil && r.status/100 == 2 }

func (r reply) refused() bool {
	return r.status == http.StatusUnauthorized || r.status == http.StatusForbidden
}

func (r reply) String() string {
	if strings.TrimSpace(r.body) == "" {
		return fmt.Sprintf("%d with no body.", r.status)
	}
	return fmt.Sprintf("%d: %s", r.status, snip.Line(r.body, shownRunes))
}

func isAPI(path string) bool { return strings.HasPrefix(path+"/", "/api/") }

func (c client) send(ctx context.Context, s *session, req request) reply {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	// The slash keeps a path from being read as a part of the host.
	address := "http://" + c.address + "/" + strings.ReplaceAll(strings.TrimPrefix(req.path, "/"), " ", "%20")
	out, err := http.NewRequestWithContext(ctx, req.method, address, strings.NewReader(req.body))
	if err != nil {
		return reply{err: err}
	}
	out.Header.Set("Accept", "application/json, */*")
	if req.body != "" {
		out.Header.Set("Content-Type", "application/json")
	}
	if s.token != "" {
		out.Header.Set("Authorization", "Bearer "+s.token)
	}
	r, err := c.roundTrip(out, s.jar)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return reply{err: fmt.Errorf("none came within %s", c.timeout), timedOut: true}
	case err != nil:
		// The error's own words hold a port that differs from run to run.
		return reply{err: errors.New("the connection was refused or broken")}
	}
	return r
}

func (c client) roundTrip(out *http.Request, jar http.CookieJar) (reply, error) {
	// This transport uses no proxy, and never sends a request twice.
	client := http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		if next.URL.Scheme != "http" || next.URL.Host != c.address || len(via) > mostRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}
	in, err := client.Do(out)
	if err != nil {
		return reply{}, err
	}
	defer in.Body.Close()
	kind, last := in.Header.Get("Content-Type"), in.Request.URL.Path
	r := reply{status: in.StatusCode, sentToLogin: last != out.URL.Path && loginPath().MatchString(last)}
	if r.status/100 == 3 {
		r.location = in.Header.Get("Location")
	}
	if strings.HasPrefix(kind, "text/event-stream") {
		return r, nil // It has no end to wait for.
	}
	body, err := io.ReadAll(io.LimitReader(in.Body, replyBytes))
	r.body = string(body)
	r.html = strings.HasPrefix(http.DetectContentType(body), "text/html") ||
		strings.HasPrefix(kind, "text/html") && strings.HasPrefix(strings.TrimSpace(r.body), "<")
	return r, err
}

// Ping says whether anything answers at the app's address, and what is wrong with the answer as a sign of health.
func (t *Tester) Ping(ctx context.Context, path string) (answered bool, unhealthy error) {
	switch r := t.client.send(ctx, newSession(), request{method: http.MethodGet, path: path}); {
	case r.err != nil:
		return false, r.err
	case !r.ok() || r.html:
		return true, fmt.Errorf("GET %s must answer 2xx with JSON, and answered %s", path, r)
	}
	return true, nil
}
