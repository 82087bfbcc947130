package provider

import (
	"slices"
	"sync"
	"time"
)

const shortestRest, longestRest = time.Minute, 10 * time.Minute

// A bench holds the models that have just failed for good, so that each turn of
// each agent does not sit through their retries. It is safe for concurrent use.
type bench struct {
	mu      sync.Mutex
	resting map[string]rest
	now     func() time.Time
}

type rest struct {
	until  time.Time
	reason string
}

// record notes how a model's turn ended. A nil failure ends its rest.
func (b *bench) record(model string, failure *Error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case failure == nil:
		delete(b.resting, model)
	case slices.Contains([]Kind{Overflow, Declined, Rejected, Garbled}, failure.Kind):
		// These are about one request, and the next may do well.
	default:
		b.resting[model] = rest{b.now().Add(min(max(failure.RetryAfter, shortestRest), longestRest)), failure.Error()}
	}
}

// lineUp moves resting models to the end, where they are still a last resort,
// and says why each rests.
func (b *bench) lineUp(models []string) (order []string, reasons map[string]string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var behind []string
	reasons = map[string]string{}
	for _, model := range models {
		if r := b.resting[model]; b.now().Before(r.until) {
			behind, reasons[model] = append(behind, model), r.reason
		} else {
			order = append(order, model)
		}
	}
	return append(order, behind...), reasons
}
