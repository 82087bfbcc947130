// Package pause is time.Sleep for work that can be cancelled.
package pause

import (
	"context"
	"time"
)

// For waits for d. It returns false, at once, if ctx ends first.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
