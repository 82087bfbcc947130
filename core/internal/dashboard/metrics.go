package dashboard

import (
	"cmp"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
)

// An exposition is Prometheus's text format. The client library would register
// collectors at every start of the binary, with or without --http.
type exposition struct {
	strings.Builder
	name string
}

func (e *exposition) family(name, kind, help string) *exposition {
	e.name = name
	fmt.Fprintf(e, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, kind)
	return e
}

// sample takes labels as names and values by turns.
func (e *exposition) sample(value float64, labels ...string) *exposition {
	var pairs []string
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for pair := range slices.Chunk(labels, 2) {
		pairs = append(pairs, pair[0]+`="`+escape.Replace(strings.ToValidUTF8(pair[1], "?"))+`"`)
	}
	e.WriteString(e.name)
	if len(pairs) > 0 {
		e.WriteString("{" + strings.Join(pairs, ",") + "}")
	}
	e.WriteString(" " + strconv.FormatFloat(value, 'f', -1, 64) + "\n")
	return e
}

func (s *site) metrics(w http.ResponseWriter, _ *http.Request) error {
	var e exposition
	if err := cmp.Or(s.measureRuns(&e), s.measureSpend(&e), s.measureHealth(&e)); err != nil {
		return err
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	e.family("go_goroutines", "gauge", "Goroutines in this process.").sample(float64(runtime.NumGoroutine()))
	e.family("go_memstats_heap_inuse_bytes", "gauge", "Heap in use in this process.").sample(float64(memory.HeapInuse))
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	fmt.Fprint(w, e.String())
	return nil
}

func (s *site) measureRuns(e *exposition) error {
	tallies, talliesErr := s.db.Tallies()
	unfinished, err := s.db.Unfinished()
	e.family("aiflow_runs", "gauge", "Runs in the history.")
	for _, t := range tallies {
		e.sample(float64(t.Runs), "flow", t.Flow, "status", string(t.Status))
	}
	e.family("aiflow_oldest_run_age_seconds", "gauge", "Time since the oldest run with this status was started.")
	for _, status := range []store.Status{store.Queued, store.Running, store.Waiting} {
		var age time.Duration
		if i := slices.IndexFunc(unfinished, func(run store.Run) bool { return run.Status == status }); i >= 0 {
			age = time.Since(unfinished[i].Created.Time()).Round(time.Second)
		}
		e.sample(age.Seconds(), "status", string(status))
	}
	return cmp.Or(talliesErr, err)
}

func (s *site) measureSpend(e *exposition) error {
	cfg := s.config()
	total, totalErr := s.db.TotalSpend()
	standing, err := s.db.Standing("", time.Now().In(cfg.Zone).Format(time.DateOnly))
	day, month, caps := standing.Settled.Day, standing.Settled.Month, cfg.Limits
	day, month = day.Counted(!caps.Written.DayTokens), month.Counted(!caps.Written.MonthTokens)
	periods := func(name, help string, day, month float64) {
		e.family(name, "gauge", help).sample(day, "period", "day").sample(month, "period", "month")
	}
	e.family("aiflow_cost_dollars_total", "counter", "Cost of all model calls, estimates included.").sample(total.Cost.Dollars())
	e.family("aiflow_tokens_total", "counter", "Tokens of all model calls.").sample(float64(total.Tokens))
	periods("aiflow_spent_dollars", "Cost so far.", day.Cost.Dollars(), month.Cost.Dollars())
	periods("aiflow_cap_dollars", "The cap on cost.", caps.DayCost, caps.MonthCost)
	periods("aiflow_spent_tokens", "Tokens so far that count against the cap.", float64(day.Tokens), float64(month.Tokens))
	periods("aiflow_cap_tokens", "The cap on tokens.", float64(caps.DayTokens), float64(caps.MonthTokens))
	return cmp.Or(totalErr, err)
}

func (s *site) measureHealth(e *exposition) error {
	unsent, unsentErr := s.db.Unsent()
	faults, faultsErr := s.db.Faults()
	forecasts, err := schedule.Installed(s.db.Reader, s.runner.Services(), s.runner.Catalog)
	parked := map[bool]float64{}
	for _, part := range unsent {
		parked[part.Parked]++
	}
	e.family("aiflow_unsent_messages", "gauge", "Messages not yet delivered.").
		sample(parked[false], "state", "queued").sample(parked[true], "state", "refused")
	e.family("aiflow_faults", "gauge", "Components of the daemon that are failing.").sample(float64(len(faults)))
	e.family("aiflow_schedule_failing", "gauge", "1 if a schedule's last run has failed, or the next is overdue or cannot start.")
	for _, o := range forecasts {
		failing := 0.0
		if o.LastError != "" || o.Fault != "" && !o.Paused || !o.Overdue.IsZero() {
			failing = 1
		}
		e.sample(failing, "schedule", o.Name)
	}
	return cmp.Or(unsentErr, faultsErr, err)
}
