package github

import (
	"context"
	"net/url"
	"strings"

	api "github.com/google/go-github/v93/github"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
)

func (s server) Repository(address string) (forge.Repository, bool) {
	u, isAddress := git.ParseAddress(address)
	site, err := url.Parse(s.site())
	if !isAddress || err != nil || !s.hosts(address) && (u.Scheme != "ssh" || !strings.EqualFold(u.Hostname(), site.Hostname())) {
		return forge.Repository{}, false
	}
	owner, name, ok := strings.Cut(strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git"), "/")
	return forge.Repository{Owner: owner, Repo: name}, ok && !strings.Contains(name, "/")
}

func (s server) Propose(ctx context.Context, p forge.Proposal) (string, error) {
	const longestTitle, longestBody = 256, 65_536
	find := func() (string, error) {
		open, err := call(ctx, s, func(client *api.Client) ([]*api.PullRequest, *api.Response, error) {
			return client.PullRequests.List(ctx, p.Owner, p.Repo, &api.PullRequestListOptions{State: "open", Head: p.Owner + ":" + p.Branch, Base: p.Base})
		})
		if len(open) == 0 {
			return "", err
		}
		return open[0].GetHTMLURL(), nil
	}
	if address, err := find(); address != "" || err != nil {
		return address, err
	}
	opened, err := call(ctx, s, func(client *api.Client) (*api.PullRequest, *api.Response, error) {
		return client.PullRequests.Create(ctx, p.Owner, p.Repo, api.CreatePullRequest{
			Head: p.Branch, Base: p.Base, Title: new(snip.Chars(strings.Join(strings.Fields(p.Title), " "), longestTitle)), Body: new(snip.Chars(p.Body, longestBody)),
		})
	})
	if err != nil {
		// The reply may have been lost after GitHub acted.
		if address, _ := find(); address != "" {
			return address, nil
		}
	}
	return opened.GetHTMLURL(), err
}
