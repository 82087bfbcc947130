package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	api "github.com/google/go-github/v93/github"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
)

// proxied says that the API is laid out like no enterprise server's, and so is a proxy for github.com.
func (s server) proxied() bool { return s.api == s.URL+"/" }

func (s server) Repository(address string) (forge.Repository, bool) {
	if repo, ok := (kit.Site{URL: "https://github.com"}).Repository(address); ok && s.proxied() {
		return repo, true
	}
	return s.Site.Repository(address)
}

func (s server) Open(ctx context.Context, repo forge.Repository) (open []forge.PullRequest, err error) {
	listed, err := pages(ctx, s, func(client *api.Client, page api.ListOptions) ([]*api.PullRequest, *api.Response, error) {
		return client.PullRequests.List(ctx, repo.Owner, repo.Repo, &api.PullRequestListOptions{State: "open", ListOptions: page})
	})
	if err != nil {
		return nil, fmt.Errorf("list the pull requests of %s/%s: %w", repo.Owner, repo.Repo, err)
	}
	for _, got := range listed {
		open = append(open, s.read(repo, got))
	}
	return open, nil
}

func (s server) MayWrite(ctx context.Context, repo forge.Repository, login string) (bool, error) {
	if login == "" { // a deleted account
		return false, nil
	}
	level, err := call(ctx, s, func(client *api.Client) (*api.RepositoryPermissionLevel, *api.Response, error) {
		return client.Repositories.GetPermissionLevel(ctx, repo.Owner, repo.Repo, url.PathEscape(login))
	})
	if err != nil && kit.Status(err) != http.StatusNotFound {
		return false, fmt.Errorf("ask what %s may do: %w", login, err)
	}
	// The role of a maintainer is given as write.
	return level.GetPermission() == "admin" || level.GetPermission() == "write", nil
}

func (s server) Issue(ctx context.Context, repo forge.Repository, number int) (forge.Issue, error) {
	issue, err := call(ctx, s, func(client *api.Client) (*api.Issue, *api.Response, error) {
		return client.Issues.Get(ctx, repo.Owner, repo.Repo, number)
	})
	if err != nil {
		return forge.Issue{}, fmt.Errorf("read issue %d: %w", number, err)
	}
	return forge.Issue{Title: issue.GetTitle(), Body: issue.GetBody()}, nil
}

func (s server) Propose(ctx context.Context, p forge.Proposal) (string, error) {
	return kit.Propose(p, func() (string, error) {
		open, err := call(ctx, s, func(client *api.Client) ([]*api.PullRequest, *api.Response, error) {
			return client.PullRequests.List(ctx, p.Owner, p.Repo, &api.PullRequestListOptions{State: "open", Head: p.Owner + ":" + p.Branch, Base: p.Base})
		})
		if len(open) == 0 {
			return "", err
		}
		return open[0].GetHTMLURL(), nil
	}, func(title, body string) (string, error) {
		opened, err := call(ctx, s, func(client *api.Client) (*api.PullRequest, *api.Response, error) {
			return client.PullRequests.Create(ctx, p.Owner, p.Repo, api.CreatePullRequest{Head: p.Branch, Base: p.Base, Title: &title, Body: &body})
		})
		return opened.GetHTMLURL(), err
	})
}
