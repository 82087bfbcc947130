package snip

import "fmt"

// First keeps up to limit items. If it cuts, it adds one more: notice, with the number
// that were left out in place of its %d.
func First(items []string, limit int, notice string) []string {
	if len(items) <= limit {
		return items
	}
	return append(items[:limit:limit], fmt.Sprintf(notice, len(items)-limit))
}
