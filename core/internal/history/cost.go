package history

import (
	"fmt"
	"strings"
	"time"

	"aiflow/core/internal/config"
	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/store"
)

// Groupings are the ways in which costs are summed, in the order shown.
func Groupings() []store.Grouping {
	return []store.Grouping{store.ByDay, store.ByFlow, store.ByAgent, store.ByModel}
}

// Costs is the spend of a period, and how today and this month stand.
type Costs struct {
	Since string `json:"since"`
	Today Usage  `json:"today"`
	Month Usage  `json:"month"`
	// Left is what runs that are not scheduled may still spend today, and Kept the part of the day's caps that they may not.
	Left Amount                        `json:"left_for_manual_runs"`
	Kept Amount                        `json:"kept_for_schedules"`
	By   map[store.Grouping][]CostLine `json:"by"`

	limits config.Limits
}

// An Amount is a part of a cap.
type Amount struct {
	CostUSD float64 `json:"cost_usd"`
	Tokens  int     `json:"tokens"`
}

func amountOf(a store.Amount) Amount { return Amount{a.Cost.Dollars(), a.Tokens} }

func (a Amount) String() string {
	return fmt.Sprintf("%s and %s tokens", store.Dollars(a.CostUSD), count(a.Tokens))
}

// A CostLine is the spend of one day, flow, agent or model.
type CostLine struct {
	Name string `json:"name"`
	Usage
}

// LoadCosts sums the calls of the last days, today included.
func LoadCosts(db store.Reader, cfg *config.Config, days int, groupings []store.Grouping) (Costs, error) {
	now := time.Now().In(cfg.Zone)
	c := Costs{Since: now.AddDate(0, 0, 1-days).Format(time.DateOnly), By: map[store.Grouping][]CostLine{}, limits: cfg.Limits}
	month, err := db.Costs(store.ByDay, now.Format("2006-01")+"-01")
	if err != nil {
		return c, err
	}
	var today, total store.Usage
	for _, day := range month {
		total.Add(day.Usage)
		if day.Name == now.Format(time.DateOnly) {
			today = day.Usage
		}
	}
	c.Today, c.Month = usageOf(today), usageOf(total)
	standing, err := db.Standing("", now.Format(time.DateOnly))
	if err != nil {
		return c, err
	}
	caps := guardrails.SharedCaps(cfg.Limits)
	manual, left := caps.Manual(standing.Settled)
	c.Left, c.Kept = amountOf(left), amountOf(caps.Day.Minus(manual))
	for _, by := range groupings {
		groups, err := db.Costs(by, c.Since)
		if err != nil {
			return c, err
		}
		c.By[by] = []CostLine{}
		for _, group := range groups {
			c.By[by] = append(c.By[by], CostLine{Name: group.Name, Usage: usageOf(group.Usage)})
		}
	}
	return c, nil
}

// AgainstCaps returns a line for today, one for this month, and the Share.
func (c Costs) AgainstCaps() []string {
	line := func(period string, used store.Usage, dollars float64, tokens int, written bool) string {
		counted := used.Amount().Counted(!written).Tokens
		text := fmt.Sprintf("%s: %s of %s, %s of %s tokens", period, used.Price(), store.Dollars(dollars), count(counted), count(tokens))
		if free := used.Tokens() - counted; free > 0 {
			text += ", and " + count(free) + " free tokens that the default cap does not count"
		}
		return text
	}
	return append([]string{
		line("Today", c.Today.Used, c.limits.DayCost, c.limits.DayTokens, c.limits.Written.DayTokens),
		line("This month", c.Month.Used, c.limits.MonthCost, c.limits.MonthTokens, c.limits.Written.MonthTokens),
	}, c.Share()...)
}

// Share says how today's caps are divided, unless nothing is kept for schedules.
func (c Costs) Share() []string {
	if c.Kept == (Amount{}) {
		return nil
	}
	return []string{"Left today for runs that you start: " + c.Left.String(), "Kept for schedules: " + c.Kept.String() + " a day (limits.schedule_share)"}
}

// Tables returns a table for each grouping. Narrow ones fit a phone.
func (c Costs) Tables(narrow bool) string {
	var tables []string
	for _, by := range Groupings() {
		if len(c.By[by]) == 0 {
			continue
		}
		rows := [][]string{{strings.ToUpper(string(by)), "COST", "CALLS", "IN", "CACHED", "OUT"}}
		for _, line := range c.By[by] {
			u := line.Used
			rows = append(rows, []string{Clip(line.Name, 40), u.Price(), count(u.Calls), count(u.Input), count(u.Cached), count(u.Output)})
		}
		for i := range rows {
			if narrow {
				rows[i] = rows[i][:2]
			}
		}
		tables = append(tables, Table(rows))
	}
	if len(tables) == 0 {
		return "No model calls since " + c.Since + ".\n"
	}
	return strings.Join(tables, "\n")
}
