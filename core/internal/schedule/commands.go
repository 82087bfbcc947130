package schedule

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

const family = "schedule"

// A Host is what the commands need of their process, once it has opened its store.
type Host struct {
	Runner func() *runner.Runner
	// Serving says whether a daemon is there to fire the schedules.
	Serving func(*store.Store) (bool, error)
}

// Flow returns the commands that list and change schedules. Whoever gives them, a schedule
// that they add has the rights of chat.
func Flow(h Host) flow.Flow {
	list := func() flow.Job { return &listJob{h} }
	named := func(verb, help string, confirm bool, plan func(Editor, store.Schedule) (Change, error)) flow.Flow {
		return flow.Flow{Name: "schedule " + verb, Help: help, Role: flow.Instant, New: func() flow.Job { return &namedJob{host: h, confirm: confirm, plan: plan} }}
	}
	return flow.Flow{
		Name: family, Help: "List schedules and reminders", Role: flow.Instant, New: list,
		Commands: []flow.Flow{
			{Name: "schedule list", Help: "List schedules and reminders", Role: flow.Instant, Hidden: true, New: list},
			{
				Name: "schedule add", Help: `Run a command at set times, or once. WHEN is like "weekdays 8am", "mon,thu 18:30", "every 6h", "tomorrow 9am" or cron`,
				Role: flow.Instant, New: func() flow.Job { return &addJob{host: h} },
			},
			named("pause", "Pause a schedule", false, Editor.pause),
			named("resume", "Resume a paused schedule", false, Editor.resume),
			named("run", "Run a schedule now", true, Editor.run),
			named("remove", "Remove a schedule or reminder", true, Editor.remove),
			{
				Name: "remind", Help: `Send you TEXT later. WHEN is like "in 20min", "tomorrow 9am", "2027-03-01 14:00" or "every fri 5pm"`,
				Role: flow.Instant, New: func() flow.Job { return &remindJob{host: h} },
			},
		},
	}
}

func (h Host) plan(ctx context.Context, c Command) (Change, error) {
	r, work := h.Runner(), scope.From(ctx)
	e := Editor{Services: r.Services(), Catalog: r.Catalog, DB: work.Store.Reader}
	if len(work.Pending) > 0 {
		e.Services = r.Steered(r.Base(), work.Pending)
	}
	run, err := work.Store.Run(work.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) { // a preview may have no run
		return Change{}, err
	}
	if e.Chat, e.Actor = run.Chat, run.Actor; run.Origin == store.FromShell {
		e.byRun, e.owner = runner.ActorOf(run.ID), run.Owner
	}
	if first, err := work.Store.Run(cmp.Or(work.Options.AskedIn, work.ID)); err == nil {
		e.asked = first.Created.Time()
	} else if !errors.Is(err, store.ErrNotFound) {
		return Change{}, err
	}
	return c.Plan(e)
}

// do stores the change with the run's result, so once. Until then the plan is made afresh.
func (h Host) do(ctx context.Context, c Command) (delivery.Report, error) {
	change, err := h.plan(ctx, c)
	if err != nil {
		return delivery.Report{}, err
	}
	work := scope.From(ctx)
	work.OnDone(change.Apply)
	if serving, err := h.Serving(work.Store); err == nil && !serving && !work.Store.Shared() {
		change.Report.Notes = append(change.Report.Notes, "`aiflow serve` is not running, and no schedule fires until it does")
	}
	change.Report.Transient = true
	return change.Report, nil
}

func (h Host) preview(ctx context.Context, c Command) (string, error) {
	change, err := h.plan(ctx, c)
	return change.preview, err
}

// editing has the commands that change a schedule take turns. Each plans from what is stored,
// so two at once could give their reminders the same name, and one would replace the other.
type editing struct{}

func (editing) Policy() flow.Policy { return flow.Policy{Lock: "edit"} }

type listJob struct{ host Host }

func (j *listJob) Plan(e Editor) (Change, error)                    { return e.list() }
func (j *listJob) Run(ctx context.Context) (delivery.Report, error) { return j.host.do(ctx, j) }

type addJob struct {
	editing
	host    Host
	Name    string `arg:"NAME" help:"a word to know it by"`
	When    string `arg:"WHEN" help:"a time such as 07:30, weekdays 8am or tomorrow at 9, or five cron fields; a zone may follow"`
	Command string `arg:"COMMAND" rest:"true" help:"a flow with its arguments, such as digest --max-items 5"`
}

func (j *addJob) Plan(e Editor) (Change, error)                    { return e.add(j.Name, j.When+" "+j.Command) }
func (j *addJob) Run(ctx context.Context) (delivery.Report, error) { return j.host.do(ctx, j) }
func (j *addJob) Preview(ctx context.Context) (string, error)      { return j.host.preview(ctx, j) }
func (j *addJob) NeedsConfirm() bool                               { return true }

type remindJob struct {
	editing
	host Host
	When string `arg:"WHEN" help:"8am and friday at 9 are the next such time; every day at 8 and fridays at 9 repeat"`
	Text string `arg:"TEXT" rest:"true" help:"what to send"`
}

func (j *remindJob) Plan(e Editor) (Change, error)                    { return e.addReminder(j.When, j.Text) }
func (j *remindJob) Run(ctx context.Context) (delivery.Report, error) { return j.host.do(ctx, j) }
func (j *remindJob) Preview(ctx context.Context) (string, error)      { return j.host.preview(ctx, j) }
func (j *remindJob) NeedsConfirm() bool                               { return true }

type namedJob struct {
	editing
	host    Host
	confirm bool
	plan    func(Editor, store.Schedule) (Change, error)
	// The name of a flow's own schedule may have several words.
	Name string `arg:"NAME"`
}

func (j *namedJob) Plan(e Editor) (Change, error) {
	job, err := e.find(strings.TrimSpace(j.Name))
	if err != nil {
		return Change{}, err
	}
	return j.plan(e, job)
}

func (j *namedJob) Run(ctx context.Context) (delivery.Report, error) { return j.host.do(ctx, j) }
func (j *namedJob) Preview(ctx context.Context) (string, error)      { return j.host.preview(ctx, j) }
func (j *namedJob) NeedsConfirm() bool                               { return j.confirm }
