package dashboard

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

type spendPage struct {
	frame
	Days   int
	Unit   unit
	Gauges []gauge
	// Share says how today's caps are divided, and Exhausted that manual runs have none left.
	Share     []string
	Exhausted bool
	Total     store.Usage
	Chart     dayChart
	Groups    []spendGroup
}

// Periods and Units are the choices that the page offers.
func (*spendPage) Periods() []int { return []int{7, 30, 90} }
func (*spendPage) Units() []unit  { return []unit{dollars, tokens} }

// A unit is what a chart measures.
type unit string

const dollars, tokens unit = "dollars", "tokens"

func (u unit) of(used store.Usage) float64 {
	if u == tokens {
		return float64(used.Tokens())
	}
	return used.Cost.Dollars()
}

func (u unit) word(amount float64) string {
	if u == tokens {
		return compact(int(amount))
	}
	return store.Dollars(amount).String()
}

// A gauge is a period's spend against one cap.
type gauge struct {
	Label, Used, Cap string
	Share            float64
}

type dayChart struct {
	Columns []column
	Grid    []tick
	// Cap is the day's, and CapAt its height, or zero if it would dwarf the columns.
	Cap   string
	CapAt float64
}

type column struct {
	X, Width, Middle, Top, Height float64
	Day, Amount                   string
	Used                          store.Usage
	Labelled, AtCap               bool
}

type spendGroup struct {
	By    store.Grouping
	Lines []spendLine
}

type spendLine struct {
	Name  string
	Used  store.Usage
	Share float64
}

func (s *site) spendPage(w http.ResponseWriter, r *http.Request) error {
	cfg := s.config()
	costs, err := s.costs(r)
	if err != nil {
		return err
	}
	p := &spendPage{frame: frame{Title: "Spend", Section: "/spend"}, Unit: dollars}
	p.Days, _ = number(r, "days", usualDays, mostDays) // costs has read it too
	for _, day := range costs.By[store.ByDay] {
		p.Total.Add(day.Used)
	}
	dayCap := cfg.Limits.DayCost
	// Where nothing was paid, only tokens have anything to show.
	if chosen := unit(r.URL.Query().Get("unit")); chosen == tokens || chosen != dollars && p.Total.Cost == 0 && p.Total.Calls > 0 {
		p.Unit, dayCap = tokens, float64(cfg.Limits.DayTokens)
		if p.Total.Free > 0 && !cfg.Limits.Written.DayTokens {
			dayCap = 0 // the columns hold tokens that the cap does not count
		}
	}
	today, month := costs.Today.Used, costs.Month.Used
	p.Gauges = []gauge{
		newGauge("Today", today, dollars, cfg.Limits.DayCost), newGauge("This month", month, dollars, cfg.Limits.MonthCost),
		tokenGauge("today", today, cfg.Limits.DayTokens, cfg.Limits.Written.DayTokens),
		tokenGauge("this month", month, cfg.Limits.MonthTokens, cfg.Limits.Written.MonthTokens),
	}
	p.Share, p.Exhausted = costs.Share(), costs.Left.CostUSD == 0 || costs.Left.Tokens == 0
	p.Chart = newDayChart(costs, p.Days, p.Unit, dayCap)
	for _, by := range []store.Grouping{store.ByAgent, store.ByModel, store.ByFlow} {
		p.Groups = append(p.Groups, newGroup(by, costs.By[by], p.Unit))
	}
	return s.show(w, http.StatusOK, "spend", p)
}

func newGauge(label string, used store.Usage, u unit, limit float64) gauge {
	g := gauge{Label: label, Used: u.word(u.of(used)), Cap: u.word(limit), Share: 1}
	if u == dollars && used.Unpriced > 0 {
		g.Used += "+"
	}
	if u == dollars && used.IsEstimate() {
		g.Label += " (estimate)"
	}
	if limit > 0 {
		g.Share = min(1, u.of(used)/limit)
	}
	return g
}

func tokenGauge(period string, used store.Usage, limit int, written bool) gauge {
	if written || used.Free == 0 {
		return newGauge("Tokens "+period, used, tokens, float64(limit))
	}
	return newGauge("Paid tokens "+period, store.Usage{Input: used.Tokens() - used.Free}, tokens, float64(limit))
}

func newDayChart(costs history.Costs, days int, u unit, limit float64) dayChart {
	used, most := map[string]store.Usage{}, 0.0
	for _, day := range costs.By[store.ByDay] {
		used[day.Name], most = day.Used, max(most, u.of(day.Used))
	}
	const dwarfing = 5
	showCap := limit > 0 && (most == 0 || limit <= dwarfing*most)
	if showCap {
		most = max(most, limit)
	}
	most = cmp.Or(most, 1)
	step := roundStep(most / 4)
	top := step * math.Ceil(most*1.04/step)
	var c dayChart
	if limit > 0 {
		c.Cap = u.word(limit)
	}
	if showCap {
		c.CapAt = 1 - limit/top
	}
	for i := range int(math.Round(top/step)) + 1 {
		at := float64(i) * step
		c.Grid = append(c.Grid, tick{1 - at/top, strings.TrimSuffix(u.word(at), ".00")})
	}
	first, _ := time.Parse(time.DateOnly, costs.Since) // LoadCosts wrote it
	slot, labelEvery := 1/float64(days), (days+3)/4
	for i := range days {
		day := first.AddDate(0, 0, i)
		spent := used[day.Format(time.DateOnly)]
		height := u.of(spent) / top
		if spent.Calls > 0 {
			height = max(height, 0.005)
		}
		amount := spent.Price()
		if u == tokens {
			amount = u.word(u.of(spent))
		}
		c.Columns = append(c.Columns, column{
			X: (float64(i) + 0.14) * slot, Width: 0.72 * slot, Middle: (float64(i) + 0.5) * slot, Top: 1 - height, Height: height,
			Day: day.Format("2 Jan"), Amount: amount, Used: spent,
			Labelled: (days-1-i)%labelEvery == 0, AtCap: limit > 0 && u.of(spent) >= 0.9*limit,
		})
	}
	return c
}

func newGroup(by store.Grouping, lines []history.CostLine, u unit) spendGroup {
	const mostLines = 12
	group := spendGroup{By: by}
	slices.SortStableFunc(lines, func(a, b history.CostLine) int { return cmp.Compare(u.of(b.Used), u.of(a.Used)) })
	most := math.SmallestNonzeroFloat64
	for i, line := range lines {
		if i < mostLines {
			group.Lines = append(group.Lines, spendLine{Name: line.Name})
		}
		last := &group.Lines[len(group.Lines)-1]
		if last.Used.Add(line.Used); i >= mostLines {
			last.Name = "all others"
		}
		most = max(most, u.of(last.Used))
	}
	for i, line := range group.Lines {
		group.Lines[i].Share = u.of(line.Used) / most
	}
	return group
}

// roundStep returns the first round number from least up, for the marks on an axis.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}
