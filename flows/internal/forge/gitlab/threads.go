package gitlab

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
)

type note struct {
	ID               int64
	Type, Body       string
	Author           user
	System, Resolved bool
	Internal         bool
}

func (n note) address(pr forge.PullRequest) string { return fmt.Sprint(pr.URL, "#note_", n.ID) }

// A discussion is a thread or a lone comment. It has at least one note.
type discussion struct {
	id                string
	onLines, resolved bool
	notes             []kit.Note
}

func (d discussion) blocks() bool {
	return !d.resolved && d.notes[0].Mine && kit.Changes.Mark(d.notes[0].Body) != ""
}

// discussions leaves out what GitLab itself says, and internal notes, which an answer could make public.
func (s server) discussions(ctx context.Context, pr forge.PullRequest) (all []discussion, err error) {
	me, err := s.api.Me(ctx)
	if err != nil {
		return nil, err
	}
	listed, err := kit.List[struct {
		ID    string
		Notes []note
	}](ctx, s.api, pullPath(pr)+"/discussions")
	if err != nil {
		return nil, fmt.Errorf("read the threads of %s: %w", pr, err)
	}
	for _, got := range listed {
		d := discussion{id: got.ID}
		for _, n := range got.Notes {
			if !n.System && !n.Internal {
				d.notes = append(d.notes, kit.Note{ID: fmt.Sprint(n.ID), Author: n.Author.Username, Body: n.Body, URL: n.address(pr), Mine: n.Author.ID == me})
			}
		}
		if len(d.notes) > 0 {
			d.onLines, d.resolved = got.Notes[0].Type == "DiffNote", got.Notes[0].Resolved
			all = append(all, d)
		}
	}
	return all, nil
}

func (s server) Threads(ctx context.Context, pr forge.PullRequest) (threads []forge.Thread, err error) {
	discussions, err := s.discussions(ctx, pr)
	for _, d := range discussions {
		if t, ours := kit.Thread(d.id, d.notes); ours && d.onLines {
			t.Resolved = d.resolved
			threads = append(threads, t)
		}
	}
	return threads, err
}

func (s server) Summarize(ctx context.Context, pr forge.PullRequest, body string) (string, error) {
	discussions, err := s.discussions(ctx, pr)
	if err != nil {
		return "", err
	}
	var comments []kit.Note
	for _, d := range discussions {
		comments = append(comments, d.notes[0])
	}
	return kit.Summarize(pr, comments, noCommands(body), func(id, text string) (string, error) {
		if id == "" {
			return s.write(ctx, pr, http.MethodPost, "/notes", text)
		}
		return s.write(ctx, pr, http.MethodPut, "/notes/"+id, text)
	})
}

func (s server) Reply(ctx context.Context, pr forge.PullRequest, t forge.Thread, key, body string) error {
	return kit.ReplyOnce(ctx, s, pr, t, key, body, func(text string) error { return s.reply(ctx, pr, t.ID, text) })
}

func (s server) reply(ctx context.Context, pr forge.PullRequest, id, text string) error {
	_, err := s.write(ctx, pr, http.MethodPost, "/discussions/"+id+"/notes", text)
	return err
}

func (s server) Resolve(ctx context.Context, pr forge.PullRequest, t forge.Thread) error {
	err := s.api.Do(ctx, http.MethodPut, pullPath(pr)+"/discussions/"+t.ID, struct {
		Resolved bool `json:"resolved"`
	}{true}, nil)
	switch {
	case kit.Status(err) == http.StatusForbidden:
		return fmt.Errorf("resolve a thread of %s: %w: %w", pr, errors.ErrUnsupported, err)
	case err != nil && kit.Status(err) != http.StatusNotModified:
		return fmt.Errorf("resolve a thread of %s: %w", pr, err)
	}
	return nil
}

func (s server) Unblock(ctx context.Context, pr forge.PullRequest, reason string) (stood bool, err error) {
	discussions, err := s.discussions(ctx, pr)
	for _, d := range discussions {
		if !d.blocks() {
			continue
		}
		if last := d.notes[len(d.notes)-1]; !last.Mine || kit.Reply.Mark(last.Body) == "" {
			if err := s.reply(ctx, pr, d.id, kit.Reply.Text("", reason)); err != nil {
				return false, fmt.Errorf("lift the request for changes on %s: %w", pr, err)
			}
		}
		if err := s.Resolve(ctx, pr, forge.Thread{ID: d.id}); err != nil {
			return false, err
		}
		stood = true
	}
	return stood, err
}
