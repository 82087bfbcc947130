package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	api "github.com/google/go-github/v93/github"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
)

func (s server) Post(ctx context.Context, pr forge.PullRequest, r forge.Review) (forge.Posted, error) {
	history, err := s.history(ctx, pr)
	if err != nil {
		return forge.Posted{}, fmt.Errorf("read the reviews of %s: %w", pr, err)
	}
	for askedForHunks := false; ; {
		plan := history.Plan(pr, r)
		if plan.Posted.Already {
			return plan.Posted, nil
		}
		request := compose(pr, &plan)
		review, err := call(ctx, s, func(client *api.Client) (*api.PullRequestReview, *api.Response, error) {
			return client.PullRequests.CreateReview(ctx, pr.Owner, pr.Repo, pr.Number, request)
		})
		if err == nil {
			plan.Posted.URL = cmp.Or(review.GetHTMLURL(), pr.URL)
			return plan.Posted, nil
		}
		refused, why := kit.Status(err) == http.StatusUnprocessableEntity, err.Error()
		switch {
		case refused && strings.Contains(why, "pending review"):
			return forge.Posted{}, fmt.Errorf("post to %s: %w. Submit or discard that review on GitHub first", pr, err)
		case refused && !history.NoVerdict && strings.Contains(why, "own pull request"):
			history.NoVerdict = true
		case refused && plan.Posted.Inline > 0 && !askedForHunks:
			// GitHub does not say which comment it minds, and its diff may differ from
			// ours. If its file list cannot be had either, all go into the body.
			files, _ := s.listFiles(ctx, pr)
			pr.Hunks, askedForHunks = map[string][]forge.Span{}, true
			for _, f := range files {
				pr.AddHunks(f.Path, f.Hunks)
			}
		case refused && plan.Posted.Inline > 0:
			pr.Hunks = nil
		default:
			return forge.Posted{}, fmt.Errorf("post to %s: %w", pr, err)
		}
	}
}

func compose(pr forge.PullRequest, plan *kit.Plan) *api.PullRequestReviewRequest {
	inline, rest := plan.Split(pr.Hunks)
	request := &api.PullRequestReviewRequest{Event: &plan.Review.Event, Body: new(plan.Body(rest))}
	if pr.Head != "" {
		request.CommitID = &pr.Head
	}
	for _, c := range inline {
		draft := &api.DraftReviewComment{Path: &c.Path, Line: &c.Line, Side: new("RIGHT"), Body: new(kit.Finding.Text(c.Fingerprint, c.Body))}
		if c.StartLine < c.Line {
			draft.StartLine, draft.StartSide = &c.StartLine, draft.Side
		}
		request.Comments = append(request.Comments, draft)
	}
	return request
}

func (s server) history(ctx context.Context, pr forge.PullRequest) (h kit.History, err error) {
	me, reviews, err := s.reviews(ctx, pr)
	if err != nil {
		return h, err
	}
	for _, r := range reviews {
		h.Add(r.GetBody(), r.GetHTMLURL())
	}
	ours, theirs := standing(reviews)
	h.Blocking, h.NoVerdict = len(ours) > 0, theirs
	comments, err := pages(ctx, s, func(client *api.Client, page api.ListOptions) ([]*api.PullRequestComment, *api.Response, error) {
		return client.PullRequests.ListComments(ctx, pr.Owner, pr.Repo, pr.Number, &api.PullRequestListCommentsOptions{ListOptions: page})
	})
	for _, c := range comments {
		if me.is(c.GetUser().GetLogin()) {
			h.Add(c.GetBody(), c.GetHTMLURL())
		}
	}
	return h, err
}

// reviews returns those of this account, oldest first.
func (s server) reviews(ctx context.Context, pr forge.PullRequest) (me account, mine []*api.PullRequestReview, err error) {
	if me, err = s.account(ctx); err != nil {
		return "", nil, err
	}
	all, err := pages(ctx, s, func(client *api.Client, page api.ListOptions) ([]*api.PullRequestReview, *api.Response, error) {
		return client.PullRequests.ListReviews(ctx, pr.Owner, pr.Repo, pr.Number, &page)
	})
	for _, r := range all {
		// Of the bots, only aiflow leaves a marker.
		if me.is(r.GetUser().GetLogin()) && (me != "" || kit.Review.Mark(r.GetBody()) != "") {
			mine = append(mine, r)
		}
	}
	return me, mine, err
}

// standing returns our requests for changes that no later verdict has replaced, and
// says whether a person has one under the same account.
func standing(reviews []*api.PullRequestReview) (ours []int64, theirs bool) {
	for _, r := range reviews {
		switch state := r.GetState(); {
		case state == "APPROVED" || state == "DISMISSED" && kit.Review.Mark(r.GetBody()) == "":
			ours, theirs = nil, false
		case state == "DISMISSED":
			ours = nil
		case state == "CHANGES_REQUESTED" && kit.Review.Mark(r.GetBody()) != "":
			ours = append(ours, r.GetID())
		case state == "CHANGES_REQUESTED":
			theirs = true
		}
	}
	return ours, theirs
}

// Unblock goes from the oldest, so that after a failure the rest still stand.
func (s server) Unblock(ctx context.Context, pr forge.PullRequest, reason string) (bool, error) {
	_, reviews, err := s.reviews(ctx, pr)
	if err != nil {
		return false, fmt.Errorf("read the reviews of %s: %w", pr, err)
	}
	ours, _ := standing(reviews)
	for _, id := range ours {
		if _, err := call(ctx, s, func(client *api.Client) (*api.PullRequestReview, *api.Response, error) {
			return client.PullRequests.DismissReview(ctx, pr.Owner, pr.Repo, pr.Number, id, api.PullRequestDismissReviewRequest{Message: reason})
		}); err != nil {
			return false, fmt.Errorf("dismiss the request for changes on %s: %w", pr, err)
		}
	}
	return len(ours) > 0, nil
}

func (s server) Summarize(ctx context.Context, pr forge.PullRequest, body string) (string, error) {
	me, err := s.account(ctx)
	if err != nil {
		return "", err
	}
	comments, err := pages(ctx, s, func(client *api.Client, page api.ListOptions) ([]*api.IssueComment, *api.Response, error) {
		return client.Issues.ListComments(ctx, pr.Owner, pr.Repo, pr.Number, &api.IssueListCommentsOptions{ListOptions: page})
	})
	if err != nil {
		return "", fmt.Errorf("read the comments of %s: %w", pr, err)
	}
	var notes []kit.Note
	for _, c := range comments {
		notes = append(notes, kit.Note{ID: fmt.Sprint(c.GetID()), Body: c.GetBody(), URL: c.GetHTMLURL(), Mine: me.is(c.GetUser().GetLogin())})
	}
	return kit.Summarize(pr, notes, body, func(id, text string) (string, error) {
		comment, err := call(ctx, s, func(client *api.Client) (*api.IssueComment, *api.Response, error) {
			if old, err := strconv.ParseInt(id, 10, 64); err == nil {
				return client.Issues.UpdateComment(ctx, pr.Owner, pr.Repo, old, api.IssueCommentRequest{Body: text})
			}
			return client.Issues.CreateComment(ctx, pr.Owner, pr.Repo, pr.Number, api.IssueCommentRequest{Body: text})
		})
		return comment.GetHTMLURL(), err
	})
}
