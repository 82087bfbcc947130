package gitlab

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"aiflow/core/text/lazy"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
	"aiflow/flows/internal/git"
)

// longestSuggestion is how many lines above its own a suggestion may replace. GitLab would cut a longer range.
const longestSuggestion = 100

type newThread struct {
	Body     string    `json:"body"`
	Position *position `json:"position,omitempty"`
}

// Post writes a comment at a time. Each has its marker, so a repeat goes on where this failed.
func (s server) Post(ctx context.Context, pr forge.PullRequest, r forge.Review) (forge.Posted, error) {
	discussions, err := s.discussions(ctx, pr)
	if err != nil {
		return forge.Posted{}, err
	}
	history := kit.History{Blocking: slices.ContainsFunc(discussions, discussion.blocks)}
	for _, d := range discussions {
		if first := d.notes[0]; first.Mine {
			history.Add(first.Body, first.URL)
		}
	}
	plan := history.Plan(pr, r)
	if plan.Posted.Already {
		return plan.Posted, nil
	}
	rest, err := s.postOnLines(ctx, pr, plan.Review.Comments)
	if err != nil {
		return forge.Posted{}, fmt.Errorf("post to %s: %w", pr, err)
	}
	if plan.Review.Event == forge.EventRequestChanges && !history.Blocking {
		plan.Review.Body = strings.TrimSpace("**Changes requested.** " + plan.Review.Body)
		var opened struct{ Notes [1]note }
		err = s.api.Do(ctx, http.MethodPost, pullPath(pr)+"/discussions", newThread{Body: noCommands(kit.Changes.Marker("") + plan.Body(rest))}, &opened)
		plan.Posted.URL = opened.Notes[0].address(pr)
	} else {
		plan.Posted.URL, err = s.write(ctx, pr, http.MethodPost, "/notes", plan.Body(rest))
	}
	if err != nil {
		return forge.Posted{}, fmt.Errorf("post to %s: %w", pr, err)
	}
	return plan.Posted, nil
}

// postOnLines returns the comments that GitLab's diff has no place for.
func (s server) postOnLines(ctx context.Context, pr forge.PullRequest, comments []forge.Comment) (rest []forge.Comment, err error) {
	if len(comments) == 0 {
		return nil, nil
	}
	v, err := s.version(ctx, pr)
	if err != nil && !errors.Is(err, git.ErrTooLarge) {
		return nil, err
	}
	for _, c := range comments {
		at := v.position(c)
		if at == nil {
			rest = append(rest, c)
			continue
		}
		language := ""
		if above := c.Line - c.StartLine; above <= longestSuggestion {
			language = fmt.Sprintf("suggestion:-%d+0", above)
		}
		text := noCommands(kit.Finding.Text(c.Fingerprint, kit.Suggest(c.Body, language)))
		if err := s.api.Do(ctx, http.MethodPost, pullPath(pr)+"/discussions", newThread{text, at}, nil); kit.Status(err) == http.StatusBadRequest {
			rest = append(rest, c)
		} else if err != nil {
			return nil, err
		}
	}
	return rest, nil
}

// write makes or changes a note, and returns its address.
func (s server) write(ctx context.Context, pr forge.PullRequest, method, path, text string) (string, error) {
	var written note
	err := s.api.Do(ctx, method, pullPath(pr)+path, kit.Text{Body: noCommands(text)}, &written)
	return written.address(pr), err
}

var command = lazy.Regexp(`(?m)^/\w`)

// noCommands escapes a slash at the start of a line, except in code. GitLab would
// take such a line as a command, like /approve or /merge, and run it with the token's rights.
func noCommands(text string) string {
	text = strings.ReplaceAll(text, "\r", "") // as GitLab does before it looks
	var out strings.Builder
	done := 0
	for _, fence := range kit.Fences(text) {
		if lines := fence.Lines(); lines.Len() > 0 {
			start, stop := lines.At(0).Start, lines.At(lines.Len()-1).Stop
			out.WriteString(command().ReplaceAllString(text[done:start], `\$0`) + text[start:stop])
			done = stop
		}
	}
	return out.String() + command().ReplaceAllString(text[done:], `\$0`)
}
