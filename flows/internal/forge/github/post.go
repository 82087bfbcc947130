package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	api "github.com/google/go-github/v93/github"

	"aiflow/flows/internal/forge"
)

func (s server) Post(ctx context.Context, pr forge.PullRequest, r forge.Review) (forge.Posted, error) {
	if s.token == "" {
		return forge.Posted{}, errors.New("posting a review needs GITHUB_TOKEN, with the right to write pull requests")
	}
	known, err := s.earlier(ctx, pr)
	if err != nil {
		return forge.Posted{}, fmt.Errorf("read the reviews of %s: %w", pr, err)
	}
	if address, ok := known[marker("review", r.Key)]; ok {
		return forge.Posted{URL: address, Already: true}, nil
	}
	all := len(r.Comments)
	r.Event = cmp.Or(r.Event, forge.EventComment)
	r.Comments = slices.DeleteFunc(slices.Clone(r.Comments), func(c forge.Comment) bool {
		return slices.ContainsFunc(append([]string{c.Fingerprint}, c.Aliases...), func(fingerprint string) bool {
			_, ok := known[marker("finding", fingerprint)]
			return ok
		})
	})
	for askedForHunks := false; ; {
		request, posted := compose(pr, r)
		review, err := call(ctx, s, func(client *api.Client) (*api.PullRequestReview, *api.Response, error) {
			return client.PullRequests.CreateReview(ctx, pr.Owner, pr.Repo, pr.Number, request)
		})
		if err == nil {
			posted.URL, posted.Known = cmp.Or(review.GetHTMLURL(), pr.URL), all-len(r.Comments)
			return posted, nil
		}
		refused, why := status(err) == http.StatusUnprocessableEntity, err.Error()
		switch {
		case refused && strings.Contains(why, "pending review"):
			return forge.Posted{}, fmt.Errorf("post to %s: %w. Submit or discard that review on GitHub first", pr, err)
		case refused && r.Event != forge.EventComment && (strings.Contains(why, "own pull request") || strings.Contains(why, "not permitted to approve")):
			r.Event = forge.EventComment
		case refused && posted.Inline > 0 && !askedForHunks:
			// GitHub does not say which comment it minds, and its diff may differ from
			// ours. If its file list cannot be had either, all go into the body.
			files, _ := s.listFiles(ctx, pr)
			pr.Hunks, askedForHunks = map[string][]forge.Span{}, true
			for _, f := range files {
				pr.AddHunks(f.Path, f.Hunks)
			}
		case refused && posted.Inline > 0:
			pr.Hunks = nil
		default:
			return forge.Posted{}, fmt.Errorf("post to %s: %w", pr, err)
		}
	}
}

// earlier returns the markers that this account has left, each with its address.
// Those of other people do not count, or anyone could silence a finding.
func (s server) earlier(ctx context.Context, pr forge.PullRequest) (map[string]string, error) {
	me, err := call(ctx, s, func(client *api.Client) (*api.User, *api.Response, error) { return client.Users.Get(ctx, "") })
	// The token of an app or of an Actions job has no user, and writes as a bot.
	if f, _ := errors.AsType[failure](err); err != nil && (f.Temporary() || f.status == http.StatusUnauthorized) {
		return nil, err
	}
	known := map[string]string{}
	note := func(author *api.User, body, address string) {
		if author.GetLogin() == me.GetLogin() || me.GetLogin() == "" && author.GetType() != "User" {
			for _, m := range markers(body) {
				known[m] = address
			}
		}
	}
	reviews, err := pages(ctx, s, func(client *api.Client, page api.ListOptions) ([]*api.PullRequestReview, *api.Response, error) {
		return client.PullRequests.ListReviews(ctx, pr.Owner, pr.Repo, pr.Number, &page)
	})
	if err != nil {
		return nil, err
	}
	for _, r := range reviews {
		note(r.User, r.GetBody(), r.GetHTMLURL())
	}
	comments, err := pages(ctx, s, func(client *api.Client, page api.ListOptions) ([]*api.PullRequestComment, *api.Response, error) {
		return client.PullRequests.ListComments(ctx, pr.Owner, pr.Repo, pr.Number, &api.PullRequestListCommentsOptions{ListOptions: page})
	})
	for _, c := range comments {
		note(c.User, c.GetBody(), c.GetHTMLURL())
	}
	return known, err
}
