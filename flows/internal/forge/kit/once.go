package kit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
)

// A Note is a comment of any kind, as a forge has it.
type Note struct {
	ID, Author, Body, URL string
	// Mine says that the token's account wrote it.
	Mine bool
}

// Thread makes one of notes, oldest first, if the first is a finding of ours.
func Thread(id string, notes []Note) (forge.Thread, bool) {
	if len(notes) == 0 || !notes[0].Mine {
		return forge.Thread{}, false
	}
	t := forge.Thread{ID: id, Mark: Finding.Mark(notes[0].Body)}
	for _, n := range notes {
		marks, text := unmark(n.Body)
		m := forge.Message{ID: n.ID, Author: n.Author, Body: text, Own: n.Mine && len(marks) > 0}
		if m.Own {
			m.Key = Reply.Mark(n.Body)
		}
		t.Messages = append(t.Messages, m)
	}
	return t, t.Mark != ""
}

// ReplyOnce sends a reply unless the thread has it. It reads the thread anew, since
// the caller's copy may be older than a reply whose answer was lost.
func ReplyOnce(ctx context.Context, f forge.Forge, pr forge.PullRequest, t forge.Thread, key, body string, send func(text string) error) error {
	threads, err := f.Threads(ctx, pr)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(threads, func(now forge.Thread) bool { return now.ID == t.ID })
	if i < 0 {
		return fmt.Errorf("reply on %s: the thread has been deleted", pr)
	}
	if slices.ContainsFunc(threads[i].Messages, func(m forge.Message) bool { return m.Key == forge.MarkOf(key) }) {
		return nil
	}
	if err := send(Reply.Text(key, body)); err != nil {
		return fmt.Errorf("reply on %s: %w", pr, err)
	}
	return nil
}

// Summarize finds the summary among a pull request's comments, and calls write unless it has this
// text already. Write replaces the comment of that id, or with "" makes one, and returns its address.
func Summarize(pr forge.PullRequest, comments []Note, body string, write func(id, text string) (string, error)) (string, error) {
	var old Note
	if i := slices.IndexFunc(comments, func(n Note) bool { return n.Mine && Summary.Mark(n.Body) != "" }); i >= 0 {
		old = comments[i]
	}
	text := strings.TrimSpace(Summary.Text("", body))
	if strings.TrimSpace(old.Body) == text {
		return old.URL, nil
	}
	address, err := write(old.ID, text)
	if err != nil {
		return "", fmt.Errorf("write the summary of %s: %w", pr, err)
	}
	return address, nil
}

// Propose calls create unless find has an address for the proposal.
func Propose(p forge.Proposal, find func() (string, error), create func(title, body string) (string, error)) (string, error) {
	const longestTitle, longestBody = 255, 65_536
	if address, err := find(); address != "" || err != nil {
		return address, err
	}
	address, err := create(snip.Chars(strings.Join(strings.Fields(p.Title), " "), longestTitle), snip.Chars(p.Body, longestBody))
	if err != nil {
		// The reply may have been lost after the server acted.
		if address, _ := find(); address != "" {
			return address, nil
		}
		return "", err
	}
	return address, nil
}
