package gitea

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
)

type comment struct {
	ID         int64
	User       user
	Resolver   *user
	Path, Body string
	Line       int   `json:"position"`
	Review     int64 `json:"pull_request_review_id"`
	// Commit last changed the line.
	Commit string `json:"commit_id"`
	URL    string `json:"html_url"`
}

func (c comment) note(me int64) kit.Note {
	return kit.Note{ID: fmt.Sprint(c.ID), Author: c.User.Login, Body: c.Body, URL: c.URL, Mine: c.User.ID == me}
}

// threads groups the comments. Gitea keeps no link from a reply to its thread, but shows together
// what is on one line. So a person's comment goes with the last one on its line: of the same
// review, where Gitea's pages put a reply, or else of the same commit, since lines move.
func (c conversation) threads() (threads [][]comment) {
	type place struct {
		path, commit string
		line         int
		review       int64
	}
	byPlace, byMark := map[place]int{}, map[string]int{}
	for _, m := range c.comments {
		inReview, inCommit := place{path: m.Path, line: m.Line, review: m.Review}, place{path: m.Path, line: m.Line, commit: m.Commit}
		i, found := byPlace[inReview]
		if !found {
			i, found = byPlace[inCommit]
		}
		if mark := kit.InThread.Mark(m.Body); m.User.ID == c.me && mark != "" {
			i, found = byMark[mark]
		}
		if !found || m.User.ID == c.me && kit.Finding.Mark(m.Body) != "" {
			i, threads = len(threads), append(threads, nil)
			byMark[forge.MarkOf(fmt.Sprint(m.ID))] = i
		}
		threads[i], byPlace[inReview], byPlace[inCommit] = append(threads[i], m), i, i
	}
	return threads
}

func (s server) Threads(ctx context.Context, pr forge.PullRequest) (threads []forge.Thread, err error) {
	c, err := s.conversation(ctx, pr)
	if err != nil {
		return nil, err
	}
	for _, comments := range c.threads() {
		var notes []kit.Note
		for _, m := range comments {
			notes = append(notes, m.note(c.me))
		}
		if t, ours := kit.Thread(notes[0].ID, notes); ours {
			t.Resolved = slices.ContainsFunc(comments, func(m comment) bool { return m.Resolver != nil })
			threads = append(threads, t)
		}
	}
	return threads, nil
}

func (s server) Reply(ctx context.Context, pr forge.PullRequest, t forge.Thread, key, body string) error {
	return kit.ReplyOnce(ctx, s, pr, t, key, body, func(text string) error {
		c, err := s.conversation(ctx, pr)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(c.comments, func(m comment) bool { return fmt.Sprint(m.ID) == t.ID })
		if i < 0 {
			return errors.New("the thread has been deleted")
		}
		if err := s.discardPending(ctx, pr, c); err != nil {
			return err
		}
		first := c.comments[i]
		_, err = s.submit(ctx, pr, newReview{
			Event: forge.EventComment, Body: "In reply to [this thread](" + first.URL + ").",
			Comments: []newComment{{first.Path, kit.InThread.Marker(t.ID) + text, first.Line}},
		})
		return err
	})
}

func (s server) Resolve(ctx context.Context, pr forge.PullRequest, t forge.Thread) error {
	err := s.api.Do(ctx, http.MethodPost, repoPath(pr.Repository)+"/pulls/comments/"+t.ID+"/resolve", nil, nil)
	switch status := kit.Status(err); {
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed || status == http.StatusForbidden:
		return fmt.Errorf("resolve a thread of %s: %w: that needs Gitea 1.26, and a token that may write", pr, errors.ErrUnsupported)
	case err != nil:
		return fmt.Errorf("resolve a thread of %s: %w", pr, err)
	}
	return nil
}

func (s server) Summarize(ctx context.Context, pr forge.PullRequest, body string) (string, error) {
	me, err := s.api.Me(ctx)
	if err != nil {
		return "", err
	}
	issues := repoPath(pr.Repository) + "/issues/"
	all := fmt.Sprint(issues, pr.Number, "/comments")
	comments, err := kit.List[comment](ctx, s.api, all)
	if err != nil {
		return "", fmt.Errorf("read the comments of %s: %w", pr, err)
	}
	var notes []kit.Note
	for _, c := range comments {
		notes = append(notes, c.note(me))
	}
	return kit.Summarize(pr, notes, body, func(id, text string) (string, error) {
		method, path := http.MethodPost, all
		if id != "" {
			method, path = http.MethodPatch, issues+"comments/"+id
		}
		var written comment
		err := s.api.Do(ctx, method, path, kit.Text{Body: text}, &written)
		return written.URL, err
	})
}
