package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/render"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

const (
	timeLayout, dateLayout = "Mon 2 Jan 15:04 MST", "2006-01-02 15:04"
	// leeway is how long after its time a job is late.
	leeway       = 2 * time.Minute
	runsAveraged = 20
)

// A Forecast says what to expect of a job.
type Forecast struct {
	Name     string      `json:"name"`
	Cron     string      `json:"cron"`
	Timezone string      `json:"timezone"`
	Command  string      `json:"command"`
	Paused   bool        `json:"paused"`
	Next     []time.Time `json:"next"`
	// Once says that the job is due only at the time that Cron shows.
	Once bool `json:"once,omitempty"`
	// Reminder is the text that the job sends, if it starts no run.
	Reminder string `json:"reminder,omitempty"`
	// To is the destination that gets the Reminder, if no chat does.
	To string `json:"to,omitempty"`
	// Fault says why the job's command cannot run, as after an upgrade or a change to the config.
	Fault string `json:"fault,omitempty"`
	// Overdue is when the job should have started, if it has not.
	Overdue    time.Time     `json:"overdue,omitzero"`
	LastStatus store.Status  `json:"last_status,omitempty"`
	LastState  history.State `json:"last_state,omitempty"`
	LastError  string        `json:"last_error,omitempty"`
	// RunsPerMonth counts the next 30 days. MonthlyCostUSD is that many times the
	// mean of its last runs or, before it has any, of its flow's. It is null with neither, or with an unknown price.
	RunsPerMonth   int      `json:"runs_per_month"`
	MonthlyCostUSD *float64 `json:"monthly_cost_usd"`
	// GuessedPrice says that the cost rests on a guessed price.
	GuessedPrice bool `json:"guessed_price,omitempty"`

	// free says that the job calls no model.
	free bool
	// runCost is the mean, and like the caps in dollars.
	runCost, runCap, monthCap float64
}

// Forecasts returns one for each job, as if the daemon ran with this config.
func Forecasts(db store.Reader, s *runner.Services, catalog command.Catalog, configured []store.Schedule) ([]Forecast, error) {
	stored, err := db.Schedules()
	if err != nil {
		return nil, err
	}
	forecasts := []Forecast{}
	for _, job := range Merge(stored, configured) {
		o, err := forecast(db, s, catalog, job)
		if err != nil {
			return nil, err
		}
		forecasts = append(forecasts, o)
	}
	return forecasts, nil
}

func forecast(db store.Reader, s *runner.Services, catalog command.Catalog, job store.Schedule) (Forecast, error) {
	cfg := s.Config
	times, err := TimesOf(cfg, job)
	if err != nil {
		return Forecast{}, err
	}
	o := Forecast{
		Name: job.Name, Cron: job.Cron, Timezone: times.zone.String(), Command: cfg.MaskCommand(job.Command),
		Paused: job.Paused, Next: []time.Time{}, Once: times.Once(),
	}
	if o.Once {
		o.Cron = times.at.Format(dateLayout)
	}
	if job.FromChat { // Configured has checked the others
		if err := Check(s, catalog, job); err != nil {
			o.Fault = cfg.MaskCommand(err.Error())
		}
	}
	if !job.Paused {
		o.lookAhead(times, job)
	}
	if text, is := reminder(catalog, job); is {
		o.Reminder, o.MonthlyCostUSD, o.free = cfg.Mask(text), new(0.0), true
		if job.Chat.IsDestination() {
			o.To = job.Chat.ID
		}
		return o, nil
	}
	runs, err := db.ScheduledRuns(job.Name, runsAveraged)
	if err != nil {
		return o, err
	} else if len(runs) > 0 {
		o.LastStatus, o.LastState, o.LastError = runs[0].Status, history.StateOf(db, runs[0]), runs[0].Error
	}
	o.estimate(runs)
	in, err := parse(s, catalog, unmasked(s, catalog, job))
	if err != nil {
		return o, nil //nolint:nilerr // Fault has it
	}
	o.runCap, o.monthCap = in.Options.MaxCost, cfg.Limits.MonthCost
	if o.free = !in.Command.Queued() || len(s.ModelsInUse(in.Options.Model)) == 0; o.free {
		o.MonthlyCostUSD = cmp.Or(o.MonthlyCostUSD, new(0.0))
	} else if o.MonthlyCostUSD == nil {
		runs, err = db.DoneRuns(in.Command.Name, runsAveraged)
		// A run by hand often finds nothing new, since it comes soon after another.
		o.estimate(slices.DeleteFunc(runs, func(run store.Run) bool { return run.Usage.Calls == 0 }))
	}
	return o, err
}

// Installed is Forecasts for the config that the daemon has installed.
func Installed(db store.Reader, s *runner.Services, catalog command.Catalog) ([]Forecast, error) {
	jobs, err := db.Schedules()
	if err != nil {
		return nil, err
	}
	return Forecasts(db, s, catalog, slices.DeleteFunc(jobs, func(job store.Schedule) bool { return job.FromChat }))
}

func (o *Forecast) lookAhead(times Times, job store.Schedule) {
	const shown = 3
	now := time.Now()
	if due := times.Next(job.ServedTo.Time()); due.Before(now.Add(-leeway)) {
		o.Overdue = due
	}
	end := now.Add(30 * 24 * time.Hour)
	for due := times.Next(now); !due.IsZero() && (!due.After(end) || len(o.Next) < shown); due = times.Next(due) {
		if len(o.Next) < shown {
			o.Next = append(o.Next, due)
		}
		if !due.After(end) {
			o.RunsPerMonth++
		}
	}
}

func (o *Forecast) estimate(runs []store.Run) {
	var used store.Usage
	ended := 0
	for _, run := range runs {
		if run.Status.Ended() {
			used.Add(run.Usage)
			ended++
		}
	}
	if ended > 0 && used.Unpriced == 0 {
		o.runCost = used.Cost.Dollars() / float64(ended)
		o.MonthlyCostUSD, o.GuessedPrice = new(o.runCost*float64(o.RunsPerMonth)), used.Guessed > 0
	}
}

// When words the next due time in the job's own zone.
func (o Forecast) When() string {
	switch {
	case o.Paused:
		return "paused"
	case len(o.Next) == 0 && o.Overdue.IsZero():
		return "past"
	case len(o.Next) == 0:
		return "overdue"
	case o.Fault != "":
		return "will fail"
	}
	return o.Next[0].Format(timeLayout)
}

// Failing words a Fault with its remedy, and is empty without one.
func (o Forecast) Failing() string {
	if o.Fault == "" {
		return ""
	}
	return fmt.Sprintf("%s cannot run: %s. In chat, use /schedule remove %[1]s, and add it again.", o.Name, strings.TrimSuffix(o.Fault, "."))
}

// Monthly words the expected cost.
func (o Forecast) Monthly() string { return o.cost(o.RunsPerMonth) }

func (o Forecast) cost(runs int) string {
	switch {
	case o.free:
		return "no cost"
	case o.MonthlyCostUSD == nil && o.Fault != "":
		return "cost unknown"
	case o.MonthlyCostUSD == nil:
		return "at most " + o.most(runs).String()
	case o.GuessedPrice:
		return "about " + store.Dollars(o.runCost*float64(runs)).String() + " (estimate)"
	}
	return "about " + store.Dollars(o.runCost*float64(runs)).String()
}

func (o Forecast) most(runs int) store.Money {
	return store.Dollars(min(o.runCap*float64(runs), o.monthCap))
}

// Outlook words a job's next times and its cost, for an owner who has just set it or is about to.
func (o Forecast) Outlook() string {
	var next []string
	for _, due := range o.Next {
		layout := timeLayout
		if due.After(time.Now().AddDate(0, 11, 0)) {
			layout = "Mon 2 Jan 2006 15:04 MST"
		}
		next = append(next, due.Format(layout))
	}
	const hourly = 30 * 24
	text, runs := "Next: "+cmp.Or(strings.Join(slices.Compact(next), ", "), o.When())+". ", o.RunsPerMonth
	span := " a month, for " + render.Count(runs, "run")
	switch {
	case o.Once:
		text, runs, span = "Once, on "+o.When()+". ", 1, ""
	case runs == 0:
		runs, span = 1, " a run"
	case runs > hourly:
		text += "⚠️ That is more than once an hour: " + render.Count(runs, "time") + " a month. "
		span = " a month"
	}
	switch {
	case o.free:
		return text + "It calls no model."
	case o.MonthlyCostUSD == nil:
		return text + "Cost: " + o.cost(runs) + span + ". That is what the caps allow; there is no earlier run to go by."
	}
	text += "Cost: " + o.cost(runs) + span + ", going by earlier runs."
	if o.runCost*float64(runs) > o.monthCap {
		text += " That would use up the monthly cap of " + store.Dollars(o.monthCap).String() + ", which all runs share."
	}
	return text
}
