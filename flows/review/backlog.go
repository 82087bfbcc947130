package review

import (
	"fmt"
	"slices"
	"strings"

	"aiflow/flows/review/internal/change"
)

// mostTries keeps a file that no review can finish from taking the budget of every later one.
const mostTries = 3

// backlog returns what the next scheduled review must cover besides its new commits, and tells of
// that in the notes. A file that could never be shown, such as a binary one, is not among it.
func (r *result) backlog(c change.Change, e examination, scheduled bool) map[string]change.BacklogEntry {
	backlog := map[string]change.BacklogEntry{}
	var givenUp []string
	for _, file := range r.Files {
		doubted := slices.ContainsFunc(r.Dropped, func(d dropped) bool { return r.affectsVerdict(d) && slices.Contains(d.about, file.Path) })
		tried := e.tried[file.Path] || doubted || file.Reason == change.UnreadLimit
		if !tried && file.Reason != change.UnreadBudget && e.unread[file.Path] == "" {
			continue
		}
		entry, old := c.Backlog[file.Path]
		if !old {
			entry.From = c.From
		}
		if tried {
			entry.Tries++
		}
		if entry.Tries < mostTries {
			backlog[file.Path] = entry
		} else {
			givenUp = append(givenUp, file.Path)
		}
	}
	if len(backlog) > 0 && scheduled {
		r.notes = append(r.notes, "The next scheduled review starts with what this one did not finish.")
	}
	if len(givenUp) > 0 {
		r.notes = append(r.notes, fmt.Sprintf("Given up after %d reviews: %s. Review that by hand, with a larger budget or another model.", mostTries, strings.Join(givenUp, ", ")))
	}
	return backlog
}
