package provider

import (
	"slices"
	"sync"
	"time"
)

const shortestCooldown, longestCooldown = time.Minute, 10 * time.Minute

// cooldowns holds the models that have just failed for good, so that each turn of
// each agent does not sit through their retries. It is safe for concurrent use.
type cooldowns struct {
	mu      sync.Mutex
	byModel map[string]cooldown
	now     func() time.Time
}

type cooldown struct {
	until  time.Time
	reason string
}

// record notes how a call to a model ended. A nil failure ends its cooldown.
func (c *cooldowns) record(model string, failure *Error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case failure == nil:
		delete(c.byModel, model)
	case slices.Contains([]Kind{Overflow, Declined, Rejected, Garbled}, failure.Kind):
		// These are about one request, and the next may do well.
	default:
		c.byModel[model] = cooldown{c.now().Add(min(max(failure.RetryAfter, shortestCooldown), longestCooldown)), failure.Error()}
	}
}

// order moves the models that are cooling down to the end, where they are still a
// last resort, and says why each has failed.
func (c *cooldowns) order(models []string) (ready []string, reasons map[string]string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var behind []string
	reasons = map[string]string{}
	for _, model := range models {
		if r := c.byModel[model]; c.now().Before(r.until) {
			behind, reasons[model] = append(behind, model), r.reason
		} else {
			ready = append(ready, model)
		}
	}
	return append(ready, behind...), reasons
}
