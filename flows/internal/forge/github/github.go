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

	api "github.com/google/go-github/v93/github"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
)

const pageSize = 100

// GitHub is the settings for reaching one.
type GitHub struct {
	GitHubToken  string `env:"GITHUB_TOKEN" json:"-"`
	GitHubAPIURL string `env:"GITHUB_API_URL"`
}

// Forge returns the server that the settings name.
func (g GitHub) Forge() forge.Forge {
	s := server{api: strings.TrimRight(cmp.Or(g.GitHubAPIURL, "https://api.github.com"), "/") + "/", Site: kit.Site{
		Name: "GitHub", Secret: g.GitHubToken, TokenVariable: "GITHUB_TOKEN",
		Rights: "to read the repository's contents, and to write pull requests for posting",
	}}
	if u, err := url.Parse(s.api); err == nil {
		if u.Path == "/" {
			u.Host = strings.TrimPrefix(u.Host, "api.")
		}
		s.URL = kit.Home(u.Scheme + "://" + u.Host)
	}
	return s
}

type server struct {
	kit.Site
	api string
}

func call[T any](ctx context.Context, s server, request func(*api.Client) (T, *api.Response, error)) (value T, err error) {
	options := []api.ClientOptionsFunc{api.WithHTTPClient(kit.Client()), api.WithURLs(new(s.api), nil), api.WithUserAgent("aiflow"), api.WithDisableRateLimitCheck()}
	if s.Secret != "" {
		options = append(options, api.WithAuthToken(s.Secret))
	}
	client, err := api.NewClient(options...)
	if err != nil {
		return value, fmt.Errorf("GITHUB_API_URL: %w", err)
	}
	err = s.Call(ctx, func() (*http.Response, error) {
		got, response, err := request(client)
		if value = got; response == nil {
			return nil, err
		}
		if refused, ok := errors.AsType[*api.ErrorResponse](err); ok {
			said := []string{refused.Message}
			for _, detail := range refused.Errors {
				said = append(said, cmp.Or(detail.Message, detail.Field+" "+detail.Code))
			}
			err = errors.New(strings.Join(said, ": "))
		}
		return response.Response, err
	})
	return value, err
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

// An account is the token's login. That of an app or of an Actions job has none, and writes as a bot.
type account string

func (s server) account(ctx context.Context) (account, error) {
	if err := s.NeedToken(); err != nil {
		return "", err
	}
	me, err := call(ctx, s, func(client *api.Client) (*api.User, *api.Response, error) { return client.Users.Get(ctx, "") })
	if status := kit.Status(err); status == http.StatusForbidden || status == http.StatusNotFound {
		return "", nil
	}
	return account(me.GetLogin()), err
}

func (a account) is(login string) bool {
	if a == "" {
		return strings.HasSuffix(login, "[bot]")
	}
	return string(a) == login
}
