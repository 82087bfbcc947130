package gitea

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
)

type review struct {
	ID          int64
	User        user
	State, Body string
	Dismissed   bool
	Comments    int    `json:"comments_count"`
	URL         string `json:"html_url"`
}

type newReview struct {
	Event    string       `json:"event"`
	Body     string       `json:"body"`
	Commit   string       `json:"commit_id"`
	Comments []newComment `json:"comments,omitempty"`
}

type newComment struct {
	Path string `json:"path"`
	Body string `json:"body"`
	Line int    `json:"new_position"`
}

// A conversation is a pull request's reviews and their comments on lines.
type conversation struct {
	me int64
	// reviews are this account's, and comments everyone's, both oldest first.
	reviews  []review
	comments []comment
	// pending is this account's review that is not yet sent, and drafts its comments.
	pending review
	drafts  []comment
}

func (s server) conversation(ctx context.Context, pr forge.PullRequest) (c conversation, err error) {
	if c.me, err = s.api.Me(ctx); err != nil {
		return c, err
	}
	reviews, err := kit.List[review](ctx, s.api, pullPath(pr)+"/reviews")
	if err != nil {
		return c, fmt.Errorf("read the reviews of %s: %w", pr, err)
	}
	for _, r := range reviews {
		var comments []comment
		if r.Comments > 0 {
			if err := s.api.Get(ctx, reviewPath(pr, r)+"/comments", &comments); err != nil {
				return c, fmt.Errorf("read the comments of %s: %w", pr, err)
			}
		}
		switch mine := r.User.ID == c.me; {
		case r.State == "PENDING" && mine:
			c.pending, c.drafts = r, comments
		case mine:
			c.reviews, c.comments = append(c.reviews, r), append(c.comments, comments...)
		case r.State != "PENDING": // an admin's token sees those of others
			c.comments = append(c.comments, comments...)
		}
	}
	slices.SortFunc(c.comments, func(a, b comment) int { return cmp.Compare(a.ID, b.ID) })
	return c, nil
}

func reviewPath(pr forge.PullRequest, r review) string {
	return fmt.Sprint(pullPath(pr), "/reviews/", r.ID)
}

// standing returns our requests for changes that no later verdict has replaced, and
// says whether a person has one under the same account.
func (c conversation) standing() (ours []review, theirs bool) {
	for _, r := range c.reviews {
		switch {
		case r.State == "APPROVED":
			ours, theirs = nil, false
		case r.State != forge.EventRequestChanges || r.Dismissed:
		case kit.Changes.Mark(r.Body) != "":
			ours = append(ours, r)
		default:
			theirs = true
		}
	}
	return ours, theirs
}

// discardPending deletes what a review of ours left when it broke off. Gitea adds comments one
// by one to the account's pending review, and would send whatever that holds with the next.
func (s server) discardPending(ctx context.Context, pr forge.PullRequest, c conversation) error {
	if c.pending.ID == 0 {
		return nil
	}
	if slices.ContainsFunc(c.drafts, func(d comment) bool { return kit.Finding.Mark(d.Body)+kit.Reply.Mark(d.Body) == "" }) {
		return fmt.Errorf("the account of GITEA_TOKEN has a pending review on %s. Submit or discard that review on Gitea first", pr)
	}
	return s.api.Do(ctx, http.MethodDelete, reviewPath(pr, c.pending), nil, nil)
}

func (s server) submit(ctx context.Context, pr forge.PullRequest, r newReview) (address string, err error) {
	var written review
	r.Commit = pr.Head
	err = s.api.Do(ctx, http.MethodPost, pullPath(pr)+"/reviews", r, &written)
	return cmp.Or(written.URL, pr.URL), err
}

func (s server) Post(ctx context.Context, pr forge.PullRequest, r forge.Review) (forge.Posted, error) {
	c, err := s.conversation(ctx, pr)
	if err != nil {
		return forge.Posted{}, err
	}
	ours, theirs := c.standing()
	history := kit.History{Blocking: len(ours) > 0, NoVerdict: theirs}
	for _, r := range c.reviews {
		history.Add(r.Body, r.URL)
	}
	for _, m := range c.comments {
		if m.User.ID == c.me {
			history.Add(m.Body, m.URL)
		}
	}
	if r.Event == forge.EventRequestChanges && !history.Blocking {
		var now struct {
			User  user
			State string
		}
		if err := s.api.Get(ctx, pullPath(pr), &now); err != nil {
			return forge.Posted{}, kit.Unread(pr, err)
		}
		history.NoVerdict = theirs || now.User.ID == c.me || now.State != "open"
	}
	plan := history.Plan(pr, r)
	if plan.Posted.Already {
		return plan.Posted, nil
	}
	err = s.discardPending(ctx, pr, c)
	if err == nil && len(plan.Review.Comments) > 0 {
		plan.Posted.URL, err = s.submit(ctx, pr, compose(pr, &plan))
	}
	if err == nil && plan.Review.Event == forge.EventRequestChanges && !history.Blocking {
		_, err = s.submit(ctx, pr, newReview{Event: forge.EventRequestChanges, Body: kit.Changes.Text("", "aiflow requests changes until its serious findings are settled.")})
	}
	if err != nil {
		return forge.Posted{}, fmt.Errorf("post to %s: %w", pr, err)
	}
	return plan.Posted, nil
}

func compose(pr forge.PullRequest, plan *kit.Plan) newReview {
	inline, rest := plan.Split(pr.Hunks)
	r := newReview{Event: forge.EventComment, Body: plan.Body(rest)}
	for _, c := range inline {
		body := kit.Suggest(c.Body, "")
		if c.StartLine < c.Line { // a comment here is on one line
			body = fmt.Sprintf("Lines %d to %d:\n\n%s", c.StartLine, c.Line, body)
		}
		r.Comments = append(r.Comments, newComment{c.Path, kit.Finding.Text(c.Fingerprint, body), c.Line})
	}
	return r
}

func (s server) Unblock(ctx context.Context, pr forge.PullRequest, reason string) (bool, error) {
	c, err := s.conversation(ctx, pr)
	if err != nil {
		return false, err
	}
	ours, _ := c.standing()
	for _, r := range ours {
		err := s.api.Do(ctx, http.MethodPost, reviewPath(pr, r)+"/dismissals", struct {
			Message string `json:"message"`
		}{reason}, nil)
		// Deleting a review deletes its comments, which a person of the same account may have drafted.
		if kit.Status(err) == http.StatusForbidden && r.Comments == 0 {
			err = s.api.Do(ctx, http.MethodDelete, reviewPath(pr, r), nil, nil)
		}
		if err != nil {
			return false, fmt.Errorf("lift the request for changes on %s: %w", pr, err)
		}
	}
	return len(ours) > 0, nil
}
