package guardrails

import (
	"aiflow/core/internal/config"
	"aiflow/core/internal/store"
)

// SharedCaps returns the caps that all runs have in common.
func SharedCaps(limits config.Limits) Caps {
	caps := Caps{
		Day:           store.Amount{Tokens: limits.DayTokens, Cost: store.Dollars(limits.DayCost)},
		Month:         store.Amount{Tokens: limits.MonthTokens, Cost: store.Dollars(limits.MonthCost)},
		ScheduleShare: limits.ScheduleShare,
	}
	caps.Default.Day, caps.Default.Month = !limits.Written.DayTokens, !limits.Written.MonthTokens
	return caps
}

// Manual returns what runs that are not scheduled may spend in a day, and what the
// shared caps have left for them.
func (c Caps) Manual(spent store.Spend) (limit, left store.Amount) {
	limit, left = c.Day, c.Day
	for _, r := range (&Budget{Caps: c}).rooms(store.Amount{}, spent) {
		if r.period != theRun {
			limit = r.whole // the last is the day's, less the share
			left = store.Amount{Tokens: max(0, min(left.Tokens, r.left.Tokens)), Cost: max(0, min(left.Cost, r.left.Cost))}
		}
	}
	return limit, left
}
