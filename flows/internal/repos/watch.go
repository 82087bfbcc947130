package repos

import (
	"context"
	"fmt"
	"strings"

	"aiflow/core/flow"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

// Seen holds, by number, what has been acted on in a watched alias's open pull requests.
type Seen map[int]SeenPull

// A SeenPull has the last head, and a digest of the last replies.
type SeenPull struct{ Head, Replies string }

// SeenKey is that of an alias's Seen in the state.
func SeenKey(name string) string { return "watched/" + strings.ToLower(name) + "/" }

// OpenPulls lists the open pull requests at the alias's address, or else its origin.
func (a Alias) OpenPulls(ctx context.Context, access forges.Access) (_ forge.Forge, _ []forge.PullRequest, err error) {
	if a.URL == "" {
		if a.URL, err = (git.View{Dir: flow.Relocate(ctx, a.Path)}).Origin(ctx); err != nil {
			return nil, nil, err
		}
	}
	host, repository, err := access.Hosting(a.URL)
	if err != nil {
		return nil, nil, err
	}
	if variable, set := host.Token(); !set {
		return nil, nil, fmt.Errorf("watching needs %s, to tell maintainers from strangers", variable)
	}
	open, err := host.Open(ctx, repository)
	return host, open, err
}
