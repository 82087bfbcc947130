package github

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	api "github.com/google/go-github/v93/github"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
)

const (
	// maxBody is GitHub's 65,536 characters, less room for markers and notices.
	maxBody      = 65000
	markerPrefix = "<!-- aiflow:"
)

// marker returns a line that GitHub does not show, or "" for an empty name.
func marker(kind, name string) string {
	if name == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s%s:%x -->\n", markerPrefix, kind, sum[:12])
}

// markers reads only the top of a body, where no quoted code can stand.
func markers(body string) []string {
	var found []string
	for line := range strings.Lines(body) {
		if !strings.HasPrefix(line, markerPrefix) {
			break
		}
		found = append(found, strings.TrimSpace(line)+"\n")
	}
	return found
}

// compose puts each comment on its lines if one hunk holds them, else in the body.
func compose(pr forge.PullRequest, r forge.Review) (*api.PullRequestReviewRequest, forge.Posted) {
	request, posted := &api.PullRequestReviewRequest{Event: &r.Event}, forge.Posted{Event: r.Event}
	if pr.Head != "" {
		request.CommitID = &pr.Head
	}
	var top, body strings.Builder
	top.WriteString(marker("review", r.Key))
	body.WriteString(shorten(cmp.Or(r.Body, "Reviewed by aiflow.")))
	// Outside a line comment a suggestion cannot be applied, so it becomes plain code.
	suggestion := regexp.MustCompile("(?m)^(`{3,})suggestion$")
	for _, c := range r.Comments {
		mark, first := marker("finding", c.Fingerprint), min(cmp.Or(c.StartLine, c.Line), c.Line)
		if slices.ContainsFunc(pr.Hunks[c.Path], func(s forge.Span) bool { return s.First <= first && c.Line <= s.Last }) {
			draft := &api.DraftReviewComment{Path: &c.Path, Line: &c.Line, Side: new("RIGHT"), Body: new(mark + "\n" + shorten(c.Body))}
			if first < c.Line {
				draft.StartLine, draft.StartSide = &first, draft.Side
			}
			request.Comments = append(request.Comments, draft)
			posted.Inline++
			continue
		}
		entry := fmt.Sprintf("\n\n---\n\n**%s, line %d**\n\n%s", forge.Text(c.Path), first, suggestion.ReplaceAllString(c.Body, "$1"))
		if top.Len()+body.Len()+len(mark)+len(entry) > maxBody {
			posted.Omitted++
			continue
		}
		top.WriteString(mark)
		body.WriteString(entry)
		posted.InBody++
	}
	if posted.Omitted > 0 {
		fmt.Fprintf(&body, "\n\n---\n\nFindings left out for lack of room: %d. aiflow's own report has them all.", posted.Omitted)
	}
	request.Body = new(top.String() + "\n" + body.String())
	return request, posted
}

// shorten never leaves half a suggestion, which could be applied.
func shorten(text string) string {
	if len(text) <= maxBody {
		return text
	}
	text, _, _ = strings.Cut(snip.Head(text, maxBody), "\n```")
	return text + "\n\n(Cut short at GitHub's size limit.)"
}
