package kit

import (
	"strings"

	"aiflow/flows/internal/forge"
)

// A Kind says what a marker stands on. Posted comments hold these words.
type Kind string

// The kinds of marker.
const (
	Review  Kind = "review"
	Finding Kind = "finding"
	Summary Kind = "summary"
	Reply   Kind = "reply"
	// Changes is on a request for changes, where that is kept apart from the review.
	Changes Kind = "changes"
	// InThread names the thread of a reply, where the forge keeps no such link.
	InThread Kind = "thread"
)

const markerStart, markerEnd = "<!-- aiflow:", " -->"

// Marker returns a line that a forge does not show.
func (k Kind) Marker(name string) string {
	return markerStart + string(k) + ":" + forge.MarkOf(name) + markerEnd + "\n"
}

// Text returns Markdown under a marker, cut to the size of a comment.
func (k Kind) Text(name, body string) string { return k.Marker(name) + "\n" + shorten(body, maxBody) }

// Mark returns the first mark of this kind in a body, or "".
func (k Kind) Mark(body string) string {
	marks, _ := unmark(body)
	for _, m := range marks {
		if m.kind == k {
			return m.hash
		}
	}
	return ""
}

type mark struct {
	kind Kind
	hash string
}

// unmark reads only the top of a body, where no quoted code can stand.
func unmark(body string) (marks []mark, rest string) {
	for strings.HasPrefix(body, markerStart) {
		line, after, _ := strings.Cut(body[len(markerStart):], "\n")
		kind, hash, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(line), markerEnd), ":")
		marks, body = append(marks, mark{Kind(kind), hash}), after
	}
	return marks, strings.TrimSpace(body)
}
