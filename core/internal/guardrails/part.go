package guardrails

import (
	"strings"

	"aiflow/core/internal/store"
)

// A Part is the work below one path of a run, with caps of its own within the run's.
type Part struct {
	Name, Path string
	Caps       store.Amount
	// DefaultTokens says that the token cap is not the owner's.
	DefaultTokens bool
}

// Limit holds every later call within the part to its caps.
func (b *Budget) Limit(part Part) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.parts = append(b.parts, part)
}

// partRooms returns what is left to the parts that the call is in: after the settled
// calls, and after those in flight too. The caller holds mu.
func (m *meter) partRooms(db store.Reader) (left, now []room, _ error) {
	for _, p := range m.budget.parts {
		if !strings.HasPrefix(m.Step.Path+"/", p.Path+"/") {
			continue
		}
		settled, reserved, err := db.SpentBelow(m.budget.RunID, p.Path)
		if err != nil {
			return nil, nil, err
		}
		r := room{whole: p.Caps, period: theRun, part: p.Name, tokenKey: "its --token-budget", costKey: "its --max-cost", byDefault: p.DefaultTokens}
		r.left = p.Caps.Minus(settled.Counted(p.DefaultTokens))
		left = append(left, r)
		r.left = r.left.Minus(reserved.Counted(p.DefaultTokens))
		now = append(now, r)
	}
	return left, now, nil
}
