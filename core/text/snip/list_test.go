package snip

import (
	"strings"
	"testing"
)

func TestFirstCountsWhatItLeavesOut(t *testing.T) {
	items := []string{"a", "b", "c"}
	for limit, want := range []string{"3 more", "a,2 more", "a,b,1 more", "a,b,c", "a,b,c"} {
		if got := strings.Join(First(items, limit, "%d more"), ","); got != want || strings.Join(items, "") != "abc" {
			t.Errorf("limit %d: got %q, and the items are %q", limit, got, items)
		}
	}
}
