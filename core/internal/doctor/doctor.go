// Package doctor checks an installation, and says how to fix what it finds.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/flow"
	"aiflow/core/internal/cluster"
	"aiflow/core/internal/daemon"
	"aiflow/core/internal/history"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
	"aiflow/core/internal/tracing"
)

// A Finding is the outcome of one check.
type Finding struct {
	Check  string `json:"check"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	// Fixes say what to do, unless Detail already has.
	Fixes []string `json:"fixes,omitempty"`
}

// Failure returns a failed check.
func Failure(check string, cause error, fixes ...string) Finding {
	return Finding{Check: check, Detail: cause.Error(), Fixes: fixes}
}

type examination struct {
	*runner.Services
	runner *runner.Runner
	jobs   []store.Schedule
	report func(Finding)
}

// Examine reports each finding as soon as it has it. jobs are the configured schedules.
func Examine(ctx context.Context, r *runner.Runner, jobs []store.Schedule, report func(Finding)) {
	e := &examination{Services: r.Services(), runner: r, jobs: jobs, report: report}
	e.database()
	e.models(ctx)
	e.media(ctx)
	e.bot(ctx)
	e.destinations(ctx)
	e.messages()
	e.search(ctx)
	e.traces(ctx)
	e.flows(ctx)
	e.schedules()
	e.machines()
}

func (e *examination) pass(check, format string, args ...any) {
	e.report(Finding{Check: check, OK: true, Detail: fmt.Sprintf(format, args...)})
}

func (e *examination) fail(check, detail string, fixes ...string) {
	e.report(Finding{Check: check, Detail: detail, Fixes: fixes})
}

func (e *examination) database() {
	db := e.runner.Store
	err := db.Check()
	if err == nil {
		err = db.Write(func(tx *store.Tx) error { return tx.Audit("", "aiflow", "doctor", "") })
	}
	if err != nil {
		e.report(Failure("database", err))
		return
	}
	e.pass("database", "%s is intact and writable", db.Name())
}

func (e *examination) models(ctx context.Context) {
	models := e.ModelsInUse("")
	if len(models) == 0 {
		e.fail("model", "none is configured, so digests are ranked by code alone",
			"Set OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY, or OPENAI_BASE_URL and AIFLOW_MODEL for a local server, or run `aiflow init`.")
	}
	for _, model := range models {
		if err := e.runner.TryModel(ctx, model); err != nil {
			e.report(Failure("model", err))
		} else {
			e.report(describeModel(model, e.Models.Describe(ctx, model)))
		}
	}
}

func (e *examination) bot(ctx context.Context) {
	bot, owner := e.Channels.Bot(), e.Channels.Chat(e.Config.Telegram.ChatID)
	if bot == nil {
		switch {
		case daemon.Chatting(e.runner.Store):
			e.pass("bot", "this machine has no token, and leaves messages to the daemon")
		case owner.IsZero() && len(e.Channels.Destinations) > 0:
			e.pass("bot", "none is configured, so messages go to destinations")
		case len(e.jobs) > 0 || !owner.IsZero():
			e.fail("bot", "there is no token, so results reach no chat", "Set TELEGRAM_BOT_TOKEN, or run `aiflow init`.")
		default:
			e.pass("bot", "none is configured, so results go to the shell only")
		}
		return
	}
	name, err := bot.Name(ctx)
	if err != nil {
		e.report(Failure("bot", err))
		return
	}
	if err := bot.CheckReceiving(ctx); err != nil {
		e.report(Failure("bot", fmt.Errorf("@%s: %w", name, err)))
	}
	if owner.IsZero() {
		e.fail("bot", "@"+name+" has no chat to send to", "Set TELEGRAM_CHAT_ID, or run `aiflow init`, which finds it.")
		return
	}
	chat, err := e.runner.Store.CurrentChat(owner)
	if err == nil {
		err = bot.CheckChat(ctx, chat)
	}
	if err != nil {
		e.report(Failure("bot", err))
		return
	}
	e.pass("bot", "@%s reaches chat %s", name, chat.ID)
}

func (e *examination) messages() {
	unsent, err := e.runner.Store.Unsent()
	if err != nil {
		e.report(Failure("messages", err))
		return
	}
	const longWait = 10 * time.Minute
	var causes []string
	counts := map[string]int{}
	for _, part := range unsent {
		cause := fmt.Sprintf("queued for %s: %s", part.Chat.Label(), cmp.Or(part.Error, "no process has tried to send it"))
		if part.Parked {
			cause = fmt.Sprintf("refused by %s: %s", part.Chat.Label(), part.Error)
		} else if part.Error == "" && time.Since(part.Created.Time()) < longWait {
			continue
		}
		if counts[cause]++; counts[cause] == 1 {
			causes = append(causes, cause)
		}
	}
	for _, cause := range causes {
		e.fail("messages", english.Plural(counts[cause], "message", "")+" "+cause,
			"Fix the cause and run `aiflow doctor --resend`; `aiflow doctor --discard` drops refused messages.")
	}
	if len(causes) == 0 {
		e.pass("messages", "none is stuck")
	}
}

func (e *examination) traces(ctx context.Context) {
	traces, text := e.Config.Traces, "without"
	if traces.Content {
		text = "with"
	}
	for _, to := range traces.Destinations {
		if err := tracing.Check(ctx, traces, to); err != nil {
			e.fail("traces", fmt.Sprintf("%s does not accept them: %v", to, err), "Check "+to.Variables+".")
		} else {
			e.pass("traces", "go to %s, %s the text of prompts and replies", to, text)
		}
	}
}

func (e *examination) flows(ctx context.Context) {
	taken, err := cluster.Choose(e.runner.Catalog, e.Config.Cluster.Flows)
	if err != nil {
		e.report(Failure("config", fmt.Errorf("cluster.flows: %w", err)))
		return
	}
	for _, cmd := range e.runner.Catalog {
		if cmd.Role != flow.Doctor {
			continue
		}
		if e.runner.Store.Shared() && !slices.Contains(taken, cmd.Family) {
			e.pass(cmd.Help, "not checked here, since this machine takes no %s runs", cmd.Family)
			continue
		}
		in, err := cmd.Parse(e.Config, nil)
		if err != nil {
			e.report(Failure(cmd.Help, err))
			continue
		}
		report, err := e.runner.Inspect(ctx, in)
		if err != nil {
			e.report(Failure(cmd.Help, err))
			continue
		}
		e.report(Finding{Check: cmd.Help, OK: !report.Missed, Detail: report.Title, Fixes: report.Notes})
	}
}

func (e *examination) schedules() {
	db := e.runner.Store
	forecasts, err := schedule.Forecasts(db.Reader, e.runner.Services(), e.runner.Catalog, e.jobs)
	serving, lockErr := daemon.Serving(db)
	faults, faultsErr := db.Faults()
	alerts, alertsErr := db.Alerts()
	if err := cmp.Or(err, lockErr, faultsErr, alertsErr); err != nil {
		e.report(Failure("schedules", err))
		return
	}

	const start = "Start it with `sudo systemctl start aiflow`, or `aiflow serve`."
	switch {
	case serving && len(faults) == 0:
		e.pass("daemon", "is running")
	case serving:
		for _, fault := range faults {
			e.fail("daemon", fmt.Sprintf("%s, since %s: %s", fault.Part, history.When(fault.At.Time(), e.Config.Zone), fault.Detail))
		}
	case slices.ContainsFunc(forecasts, func(o schedule.Forecast) bool { return !o.Paused }):
		e.fail("daemon", "is not running, so no schedule fires", start)
	default:
		e.pass("daemon", "is not running, and no schedule needs it")
	}
	for _, o := range forecasts {
		switch {
		case o.Fault != "" && !o.Paused:
			e.fail("schedules", o.Failing())
		case !o.Overdue.IsZero():
			e.fail("schedules", o.Name+" is overdue since "+history.When(o.Overdue, e.Config.Zone),
				"The daemon catches up with one run when it starts. If it runs, reload it: `sudo systemctl reload aiflow`.")
		case !slices.ContainsFunc(alerts, func(a store.Alert) bool { return a.Subject == o.Name }):
			e.pass("schedules", "%s, next: %s", o.Name, o.When())
		}
	}
	for _, alert := range alerts {
		e.fail("schedules", alert.Subject+" has not succeeded since this failure: "+alert.Detail, "Fix that, then use `aiflow runs resume` or /retry.")
	}
}

func (e *examination) machines() {
	db := e.runner.Store
	if !db.Shared() {
		return
	}
	runs, err := db.Unfinished()
	if err != nil {
		e.report(Failure("machines", err))
		return
	}
	var taken, needed []string
	for _, run := range runs {
		if flow, stranded := cluster.Stranded(e.runner, run); stranded && !slices.Contains(needed, flow) {
			needed = append(needed, flow)
			e.fail("machines", fmt.Sprintf("run %s has to wait, since %s", run.ID, cluster.NoWorkerAdvice(flow)))
		}
	}
	for _, flow := range cluster.Flows(e.runner.Catalog) {
		if cluster.HasWorker(db, flow) {
			taken = append(taken, flow)
		}
	}
	e.pass("machines", "take runs of %s", cmp.Or(english.WordSeries(taken, "and"), "no flow"))
}
