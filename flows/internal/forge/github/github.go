// Package github is the forge for github.com and GitHub Enterprise Server.
package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	api "github.com/google/go-github/v93/github"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
)

const (
	// longestWait is how long a rate limit is waited out. A longer one is an error.
	longestWait = 2 * time.Minute
	attempts    = 3
	pageSize    = 100
)

// GitHub is the settings for reaching one.
type GitHub struct {
	GitHubToken  string `env:"GITHUB_TOKEN" json:"-"`
	GitHubAPIURL string `env:"GITHUB_API_URL"`
}

// Forge returns the server that the settings name.
func (g GitHub) Forge() forge.Forge {
	return server{token: g.GitHubToken, api: strings.TrimRight(cmp.Or(g.GitHubAPIURL, "https://api.github.com"), "/") + "/"}
}

type server struct{ token, api string }

func (s server) Token() (string, bool) { return "GITHUB_TOKEN", s.token != "" }

// site returns the scheme and host of the GitHub that the API belongs to.
func (s server) site() string {
	u, err := url.Parse(s.api)
	if err != nil {
		return ""
	}
	if u.Path == "/" {
		u.Host = strings.TrimPrefix(u.Host, "api.")
	}
	return origin(u)
}

func origin(u *url.URL) string { return strings.ToLower(u.Scheme + "://" + u.Host) }

// hosts says whether an address is on this GitHub, by the same scheme and port.
func (s server) hosts(address string) bool {
	u, err := url.Parse(address)
	return err == nil && origin(u) == s.site()
}

func (s server) Remote(address string) (git.Remote, bool) {
	if !s.hosts(address) {
		return git.Remote{URL: address}, false
	}
	return git.Remote{URL: address, Token: s.token}, true
}

func (s server) client() (*api.Client, error) {
	web := &http.Client{Timeout: time.Minute, CheckRedirect: func(r *http.Request, via []*http.Request) error {
		if origin(r.URL) != origin(via[0].URL) || len(via) > 5 {
			return errors.New("redirected away from the API")
		}
		return nil
	}}
	options := []api.ClientOptionsFunc{api.WithHTTPClient(web), api.WithURLs(new(s.api), nil), api.WithUserAgent("aiflow"), api.WithDisableRateLimitCheck()}
	if s.token != "" {
		options = append(options, api.WithAuthToken(s.token))
	}
	client, err := api.NewClient(options...)
	if err != nil {
		return nil, fmt.Errorf("GITHUB_API_URL: %w", err)
	}
	return client, nil
}

// A failure is a call that did not succeed. Its status is 0 if nothing answered.
type failure struct {
	status  int
	text    string
	limited bool
}

func (f failure) Error() string   { return f.text }
func (f failure) Temporary() bool { return f.limited || f.status == 0 || f.status >= 500 }

func status(err error) int {
	f, _ := errors.AsType[failure](err)
	return f.status
}

// call makes a request, and repeats it only after a rate limit, when GitHub has
// certainly not acted on it.
func call[T any](ctx context.Context, s server, request func(*api.Client) (T, *api.Response, error)) (none T, err error) {
	client, err := s.client()
	if err != nil {
		return none, err
	}
	for attempt := 1; ; attempt++ {
		value, response, err := request(client)
		if err == nil || ctx.Err() != nil {
			return value, cmp.Or(ctx.Err(), err)
		}
		if response == nil || response.Response == nil {
			return value, failure{text: "GitHub cannot be reached: " + err.Error()}
		}
		wait, limited := rateLimit(response.Response, err)
		if !limited {
			return value, explain(response.StatusCode, err)
		}
		if wait > longestWait || attempt == attempts {
			text := fmt.Sprintf("GitHub's rate limit is used up: try again in %s", wait.Round(time.Second))
			if response.Rate.Limit == 60 {
				text += ", or set GITHUB_TOKEN for a higher one"
			}
			return value, failure{response.StatusCode, text, true}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return value, ctx.Err()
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
	if spent, ok := errors.AsType[*api.RateLimitError](err); ok {
		return max(time.Until(spent.Rate.Reset.Time), 0) + time.Second, true
	}
	return time.Minute, r.StatusCode == http.StatusTooManyRequests || strings.Contains(err.Error(), "rate limit")
}

func explain(code int, err error) failure {
	text := err.Error()
	if refused, ok := errors.AsType[*api.ErrorResponse](err); ok {
		text = cmp.Or(refused.Message, http.StatusText(code))
		for _, detail := range refused.Errors {
			text += ": " + cmp.Or(detail.Message, detail.Field+" "+detail.Code)
		}
	}
	hint := map[int]string{
		http.StatusUnauthorized: ". Set GITHUB_TOKEN to a valid token",
		http.StatusForbidden:    ". GITHUB_TOKEN needs to read the repository's contents, and to write pull requests for posting",
		http.StatusNotFound:     ". Check the address; a private repository needs a GITHUB_TOKEN that may read it",
	}[code]
	return failure{status: code, text: fmt.Sprintf("GitHub answered %d, %s%s", code, text, hint)}
}

// pages reads a whole list.
func pages[T any](ctx context.Context, s server, list func(*api.Client, api.ListOptions) ([]T, *api.Response, error)) ([]T, error) {
	var all []T
	for page := 1; ; page++ {
		var more bool
		items, err := call(ctx, s, func(client *api.Client) ([]T, *api.Response, error) {
			items, response, err := list(client, api.ListOptions{Page: page, PerPage: pageSize})
			more = err == nil && response.NextPage != 0 && len(items) > 0
			return items, response, err
		})
		if all = append(all, items...); !more {
			return all, err
		}
	}
}
