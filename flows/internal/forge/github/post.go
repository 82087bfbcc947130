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
)

const eventComment = "COMMENT"

// A Comment is about lines of the new side.
type Comment struct {
	Path string
	// Line is the last line, and StartLine the first if there are several.
	Line, StartLine int
	// Body is Markdown. Pass outside text through Text.
	Body string
	// Fingerprint, if set, keeps the comment from being made twice on a pull request.
	Fingerprint string
	// Aliases are other fingerprints under which it may have been posted.
	Aliases []string
}

// A Review is what Post writes.
type Review struct {
	// Body is Markdown, and Event is COMMENT (the default), REQUEST_CHANGES or APPROVE.
	Body, Event string
	Comments    []Comment
	// Key, if set, keeps the review from being posted twice on a pull request.
	Key string
}

// Posted says what became of a review.
type Posted struct {
	URL string
	// Each comment is counted once: it is on its line, in the review's body, was
	// there before, or found no room in the body.
	Inline, InBody, Known, Omitted int
	// Already says that a review with this Key was there, so nothing was written.
	Already bool
	// Event is COMMENT where GitHub does not let this account give a verdict.
	Event string
}

// Post writes one review of the pull request's Head. With a Key, it is safe to
// call again after any failure.
func (a Access) Post(ctx context.Context, pr PullRequest, r Review) (Posted, error) {
	if a.Token == "" {
		return Posted{}, errors.New("posting a review needs GITHUB_TOKEN, with the right to write pull requests")
	}
	client, err := a.client()
	if err != nil {
		return Posted{}, err
	}
	known, err := earlier(ctx, client, pr)
	if err != nil {
		return Posted{}, fmt.Errorf("read the reviews of %s: %w", pr, err)
	}
	if address, ok := known[marker("review", r.Key)]; ok {
		return Posted{URL: address, Already: true}, nil
	}
	all := len(r.Comments)
	r.Event = cmp.Or(r.Event, eventComment)
	r.Comments = slices.DeleteFunc(slices.Clone(r.Comments), func(c Comment) bool {
		return slices.ContainsFunc(append([]string{c.Fingerprint}, c.Aliases...), func(fingerprint string) bool {
			_, ok := known[marker("finding", fingerprint)]
			return ok
		})
	})
	for askedForHunks := false; ; {
		request, posted := compose(pr, r)
		review, err := call(ctx, func() (*api.PullRequestReview, *api.Response, error) {
			return client.PullRequests.CreateReview(ctx, pr.Owner, pr.Repo, pr.Number, request)
		})
		if err == nil {
			posted.URL, posted.Known = cmp.Or(review.GetHTMLURL(), pr.URL), all-len(r.Comments)
			return posted, nil
		}
		refused, why := status(err) == http.StatusUnprocessableEntity, err.Error()
		switch {
		case refused && strings.Contains(why, "pending review"):
			return Posted{}, fmt.Errorf("post to %s: %w. Submit or discard that review on GitHub first", pr, err)
		case refused && r.Event != eventComment && (strings.Contains(why, "own pull request") || strings.Contains(why, "not permitted to approve")):
			r.Event = eventComment
		case refused && posted.Inline > 0 && !askedForHunks:
			// GitHub does not say which comment it minds, and its diff may differ from
			// ours. If its file list cannot be had either, all go into the body.
			files, _ := a.Files(ctx, pr)
			pr.Hunks, askedForHunks = hunks(files), true
		case refused && posted.Inline > 0:
			pr.Hunks = nil
		default:
			return Posted{}, fmt.Errorf("post to %s: %w", pr, err)
		}
	}
}

// earlier returns the markers that this account has left, each with its address.
// Those of other people do not count, or anyone could silence a finding.
func earlier(ctx context.Context, client *api.Client, pr PullRequest) (map[string]string, error) {
	me, err := call(ctx, func() (*api.User, *api.Response, error) { return client.Users.Get(ctx, "") })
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
	reviews, err := pages(ctx, func(page api.ListOptions) ([]*api.PullRequestReview, *api.Response, error) {
		return client.PullRequests.ListReviews(ctx, pr.Owner, pr.Repo, pr.Number, &page)
	})
	if err != nil {
		return nil, err
	}
	for _, r := range reviews {
		note(r.User, r.GetBody(), r.GetHTMLURL())
	}
	comments, err := pages(ctx, func(page api.ListOptions) ([]*api.PullRequestComment, *api.Response, error) {
		return client.PullRequests.ListComments(ctx, pr.Owner, pr.Repo, pr.Number, &api.PullRequestListCommentsOptions{ListOptions: page})
	})
	for _, c := range comments {
		note(c.User, c.GetBody(), c.GetHTMLURL())
	}
	return known, err
}
