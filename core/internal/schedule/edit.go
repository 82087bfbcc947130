package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// An Editor works out what one of the owner's commands does to the schedules. It writes nothing.
// Its errors are flow.Misuse, unless they are the store's.
type Editor struct {
	*runner.Services
	Catalog command.Catalog
	DB      store.Reader
	// Chat gets the results of a new schedule, and Actor is for the audit log.
	Chat  channel.Address
	Actor string

	// asked is when the owner gave the command, which may be long before they confirm it.
	asked time.Time
	// byRun and owner are set when a shell gives the command, and will work on what it starts.
	byRun, owner string
}

// A Change is a command's answer, and what makes that true.
type Change struct {
	Report delivery.Report
	Apply  func(*store.Tx) error

	preview string
}

// A Command is the job of one of Flow's commands.
type Command interface {
	Plan(Editor) (Change, error)
}

func misuse(format string, args ...any) error { return flow.Misuse(fmt.Errorf(format, args...)) }

const addUsage = "/schedule add NAME weekdays 8am [Europe/Berlin] digest --max-items 5"

func (e Editor) list() (Change, error) {
	forecasts, err := Installed(e.DB, e.Services, e.Catalog)
	report := delivery.Report{Title: "Schedules", Result: forecasts}
	if len(forecasts) == 0 {
		report.Title = "No schedules"
	}
	for _, o := range forecasts {
		if o.Fault != "" {
			report.Notes = append(report.Notes, o.Failing())
		}
		report.Markdown += "- " + o.line() + "\n"
	}
	report.Markdown += "\n" + delivery.Escape(addUsage+"; /schedule pause, resume, run or remove NAME; /remind tomorrow at 9 TEXT.")
	return Change{Report: report, Apply: func(*store.Tx) error { return nil }}, err
}

// heading and line are Markdown.
func (o Forecast) heading() string {
	does := "runs " + o.Command
	if o.To != "" {
		does = "sends to " + o.To + ": " + o.Reminder
	} else if o.Reminder != "" {
		does = "reminds you: " + o.Reminder
	}
	return fmt.Sprintf("**%s** %s", delivery.Escape(o.Name), delivery.Escape("("+o.Cron+") "+does))
}

func (o Forecast) line() string {
	text := "· next: " + o.When()
	if o.Reminder == "" && !o.Once {
		text += fmt.Sprintf(" · last: %s · a month: %s", cmp.Or(o.LastState, "none yet"), o.Monthly())
	}
	return o.heading() + " " + delivery.Escape(text)
}

// add reads "WHEN [ZONE] COMMAND": the time is whatever comes before the name of a flow.
func (e Editor) add(name, rest string) (Change, error) {
	if _, err := e.DB.Schedule(name); err == nil {
		return Change{}, misuse("there is a schedule named %s already", name)
	}
	var when []string
	for rest != "" && len(when) <= longestTime {
		if _, _, err := e.Catalog.Find(strings.TrimPrefix(rest, "/")); err == nil {
			break
		}
		var word string
		word, rest = command.CutWord(rest)
		when = append(when, strings.Trim(word, `"'“”‘’«»`))
	}
	if len(when) == 0 || len(when) > longestTime || rest == "" {
		return Change{}, misuse("that needs a time and then a flow, as in %s", addUsage)
	}
	job := store.Schedule{Name: name, Command: strings.TrimPrefix(rest, "/")}
	for n := 1; n < len(when) && n <= 3 && job.Timezone == ""; n++ { // a city may have several words
		if zone, err := config.FindZone(strings.Join(when[len(when)-n:], " ")); err == nil && zone != "" {
			job.Timezone, when = string(zone), when[:len(when)-n]
		}
	}
	job.Cron = strings.Join(when, " ")
	change, err := e.create(job, false)
	if !startsTime(name, job.Cron) {
		return change, err
	}
	advice := fmt.Sprintf("%q was taken as the schedule's name. If it is a part of the time, put a name first, as in %s", name, addUsage)
	if errors.Is(err, scope.ErrMisuse) {
		return change, misuse("%w. %s", err, advice)
	}
	change.Report.Notes = append(change.Report.Notes, advice)
	return change, err
}

// startsTime says whether a schedule's name, read as the first word of its time, would make that another.
func startsTime(name, when string) bool {
	whole, ok := readPhrase(name + " " + when)
	rest, restOK := readPhrase(when)
	return ok && (!restOK || whole.once(false) != rest.once(false) || !whole.once(false) && whole.cron() != rest.cron())
}

// create fixes a one-off's instant, so that "tomorrow" does not move. One that has passed since
// the owner asked, as while aiflow was down, is due at once. onceIfUnsure is as for phrase.once.
func (e Editor) create(job store.Schedule, onceIfUnsure bool) (Change, error) {
	job.FromChat, job.ServedTo, job.Command, job.Chat = true, store.Now(), e.Config.Secrets().Own(job.Command), e.Chat
	job.Chat.ReplyTo = ""
	job, err := e.addressReminder(job)
	if err != nil {
		return Change{}, err
	}
	zone, err := config.Zone(job.Timezone).Or(e.Config.Zone)
	if err != nil {
		return Change{}, flow.Misuse(err)
	}
	asked := cmp.Or(e.asked, time.Now())
	if p, ok := readPhrase(job.Cron); ok && p.once(onceIfUnsure) {
		job.Cron = p.instant(asked.In(zone)).Format(time.RFC3339)
	}
	if err := Check(e.Services, e.Catalog, job); err != nil {
		return Change{}, flow.Misuse(err)
	}
	times, _ := TimesOf(e.Config, job) // Check has read them
	if times.Once() {
		job.ServedTo = store.At(asked)
	}
	change, o, err := e.put(job, "add", "Scheduled")
	if due := times.Next(job.ServedTo.Time()); len(o.Next) == 0 && !due.IsZero() {
		o.Next, change.Report.Notes = []time.Time{due}, []string{"that time has passed since you asked, so it is due now"}
	}
	switch {
	case err != nil:
		return change, err
	case len(o.Next) == 0:
		return change, misuse("%s has passed", o.Cron)
	case o.Reminder != "" && e.remindAt(job).IsZero():
		return change, misuse("there is no chat to send a reminder to: `aiflow init` sets one up")
	}
	change.preview = o.Outlook()
	change.Report.Markdown = o.heading() + "\n\n" + delivery.Escape(change.preview)
	return change, nil
}

func (e Editor) put(job store.Schedule, verb, title string) (Change, Forecast, error) {
	o, err := forecast(e.DB, e.Services, e.Catalog, job)
	return Change{
		Report: delivery.Report{Title: title, Markdown: o.line(), Result: o},
		Apply: func(tx *store.Tx) error {
			return cmp.Or(tx.PutSchedule(job), tx.Audit("", e.Actor, "schedule "+verb, job.Name+": "+job.Cron+" "+o.Command))
		},
	}, o, err
}

func (e Editor) find(name string) (store.Schedule, error) {
	job, err := e.DB.Schedule(name)
	if errors.Is(err, store.ErrNotFound) {
		return job, misuse("there is no schedule named %s; /schedule lists them", name)
	}
	return job, err
}

func (e Editor) pause(job store.Schedule) (Change, error) {
	job.Paused = true
	change, _, err := e.put(job, "pause", "Paused")
	return change, err
}

func (e Editor) resume(job store.Schedule) (Change, error) {
	// What was due during the pause is not caught up, unless it would never come again.
	if times, _ := TimesOf(e.Config, job); job.Paused && !times.Once() {
		job.ServedTo = store.Now()
	}
	job.Paused = false
	change, o, err := e.put(job, "resume", "Resumed")
	if err == nil && o.Fault == "" {
		change.preview = o.Outlook()
	}
	return change, err
}

func (e Editor) remove(job store.Schedule) (Change, error) {
	if !job.FromChat {
		return Change{}, misuse("%s is defined in the config: remove it there, or use /schedule pause %[1]s", job.Name)
	}
	o, err := forecast(e.DB, e.Services, e.Catalog, job)
	return Change{
		Report:  delivery.Report{Title: "Removed " + job.Name, Result: o},
		preview: fmt.Sprintf("Removes %s (%s): %s", o.Name, o.Cron, o.Command),
		Apply: func(tx *store.Tx) error {
			return cmp.Or(tx.RemoveSchedule(job.Name), tx.Audit("", e.Actor, "schedule remove", job.Name))
		},
	}, err
}

// run starts a job now, with its own rights and for its own chat. Its times stay as they are.
func (e Editor) run(job store.Schedule) (Change, error) {
	job = unmasked(e.Services, e.Catalog, job)
	change := Change{Report: delivery.Report{Title: "Started " + job.Name}, preview: "Runs now: " + e.Config.MaskCommand(job.Command)}
	if text, is := reminder(e.Catalog, job); is {
		change.Apply = func(tx *store.Tx) error { return e.remind(tx, job, text, time.Now().In(e.Config.Zone)) }
		return change, nil
	}
	if run, err := e.DB.UnfinishedOf(job.Name); err == nil {
		return change, misuse("%s is at work already, as run %s", job.Name, run.ID)
	}
	in, err := parse(e.Services, e.Catalog, job)
	if err != nil {
		return change, flow.Misuse(err)
	}
	in.Options.Scheduled, in.Options.Awaited = true, true
	request := e.request(in, job, store.NewID())
	if request.Actor = e.Actor; e.byRun != "" {
		request.Origin, request.Actor, request.Owner = store.FromShell, e.byRun, e.owner
	}
	change.Report.Title += ", as run " + request.ID
	change.Apply = func(tx *store.Tx) error {
		_, err := tx.UnfinishedOf(job.Name)
		if errors.Is(err, store.ErrNotFound) { // unless it has fallen due meanwhile
			_, err = e.Submit(tx, request)
		}
		return err
	}
	return change, nil
}
