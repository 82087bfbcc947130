package github

import (
	"context"
	"net/url"
	"strings"

	api "github.com/google/go-github/v93/github"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
)

// Repository reads the owner and name from a git address, if that is on this GitHub.
func (a Access) Repository(address string) (owner, name string, ok bool) {
	u, isAddress := git.ParseAddress(address)
	site, err := url.Parse(a.site())
	if !isAddress || err != nil || !a.Hosts(address) && (u.Scheme != "ssh" || !strings.EqualFold(u.Hostname(), site.Hostname())) {
		return "", "", false
	}
	owner, name, ok = strings.Cut(strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git"), "/")
	return owner, name, ok && !strings.Contains(name, "/")
}

// A Proposal is a pull request to open, from a branch of the same repository.
type Proposal struct{ Owner, Repo, Branch, Base, Title, Body string }

// Propose opens a pull request, or finds the branch's open one, and returns its address.
// A title or body that is too long for GitHub is cut.
func (a Access) Propose(ctx context.Context, p Proposal) (string, error) {
	const longestTitle, longestBody = 256, 65_536
	client, err := a.client()
	if err != nil {
		return "", err
	}
	find := func() (string, error) {
		open, err := call(ctx, func() ([]*api.PullRequest, *api.Response, error) {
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
	opened, err := call(ctx, func() (*api.PullRequest, *api.Response, error) {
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
