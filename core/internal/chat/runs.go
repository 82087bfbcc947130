package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/internal/history"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
	"aiflow/core/text/snip"
)

func bullets(lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString("- " + line + "\n")
	}
	return out.String()
}

func (t *exchange) describe(run store.Run) string {
	return fmt.Sprintf("`%s` %s", run.ID, delivery.Escape(fmt.Sprintf("%s · %s · %s · %s",
		history.Clip(run.Command, 40), history.StateOf(t.tx.Reader, run), run.Usage.Price(), history.When(run.Created.Time(), t.Config.Zone))))
}

func (t *exchange) unfinished() ([]store.Run, error) {
	runs, err := t.tx.Unfinished()
	return slices.DeleteFunc(runs, func(run store.Run) bool { return run.Instant }), err
}

func (t *exchange) status(string) error {
	runs, runsErr := t.unfinished()
	costs, costsErr := history.LoadCosts(t.tx.Reader, t.Config, 1, nil)
	forecasts, jobsErr := schedule.Installed(t.tx.Reader, t.Services, t.Runner.Catalog)
	unsent, unsentErr := t.tx.Unsent()
	faults, faultsErr := t.tx.Faults()
	if err := cmp.Or(runsErr, costsErr, jobsErr, unsentErr, faultsErr); err != nil {
		return err
	}
	report := delivery.Report{Title: "Nothing is running"}
	var lines []string
	for _, run := range runs {
		report.Title = "Status"
		lines = append(lines, t.describe(run)+" "+delivery.Escape(t.Board.stage(t.tx.Reader, run)))
	}
	for _, o := range forecasts {
		lines = append(lines, delivery.Escape("Next "+o.Name+": "+o.When()))
	}
	for _, line := range costs.AgainstCaps() {
		lines = append(lines, delivery.Escape(line))
	}
	report.Markdown = bullets(lines)
	for _, part := range unsent {
		note := fmt.Sprintf("a message for %s is held up, and /retry sends it again: %s", part.Chat.Label(), part.Error)
		if part.Error != "" && !slices.Contains(report.Notes, note) {
			report.Notes = append(report.Notes, note)
		}
	}
	for _, fault := range faults {
		report.Notes = append(report.Notes, fault.Part+": "+fault.Detail)
	}
	return t.reply(report)
}

func (t *exchange) runs(string) error {
	runs, err := t.tx.Runs(10, false)
	if err != nil {
		return err
	}
	if len(runs) == 0 {
		return t.say("No runs yet.")
	}
	var lines []string
	for _, run := range runs {
		lines = append(lines, t.describe(run))
	}
	return t.reply(delivery.Report{Title: "Latest runs", Markdown: bullets(lines) + "\n/run ID shows one."})
}

func (t *exchange) run(id string) error {
	run, err := t.tx.FindRun(cmp.Or(id, "last"))
	if err != nil {
		return err
	}
	trace, err := history.LoadTrace(t.tx.Reader, run)
	if err != nil {
		return err
	}
	report := history.CurrentReport(t.tx.Reader, run)
	report.Files = nil
	heading := t.describe(run) + "\n\n" + delivery.Escape(run.Error) + "\n\n"
	if len(trace.Steps) > 0 {
		heading += snip.Fenced("", trace.Tree(true)) + "\n\n"
	}
	report.Markdown = heading + report.Markdown
	letter := outbox.Letter{To: t.event.Chat, RunID: run.ID, Priority: store.ReplyPriority, Report: report, Footer: history.Footer(run)}
	if question, err := t.tx.OpenQuestion(run.ID); err == nil {
		letter.AskFor(question.ID)
	}
	return t.Outbox().Post(t.tx, letter)
}

// pick returns the named run, or the only candidate.
func (t *exchange) pick(id string, candidates []store.Run, verb string) (store.Run, error) {
	switch {
	case id != "":
		return t.tx.FindRun(id)
	case len(candidates) == 0:
		return store.Run{}, mistakef("There is no run to %s.", verb)
	case len(candidates) > 1:
		return store.Run{}, mistakef("There are %d runs to %s: /status gives their ids.", len(candidates), verb)
	}
	return candidates[0], nil
}

func (t *exchange) cancel(id string) error {
	candidates, err := t.unfinished()
	if err != nil {
		return err
	}
	run, err := t.pick(id, candidates, "cancel")
	if err != nil {
		return err
	}
	if _, err := t.Runner.Cancel(t.tx, run, t.actor()); err != nil {
		return err
	}
	return t.say("Cancelling run " + run.ID + ".")
}

func (t *exchange) retry(id string) error {
	unsent, err := t.tx.Unsent()
	if err != nil {
		return err
	}
	refused := slices.ContainsFunc(unsent, func(p store.Part) bool { return p.Parked })
	if id == "" && refused {
		return cmp.Or(t.tx.Requeue(), t.say("Sending the refused messages again. /retry ID resumes a run."))
	}
	recent, err := t.tx.Runs(50, false)
	if err != nil {
		return err
	}
	recent = slices.DeleteFunc(recent, func(run store.Run) bool { return run.Error == "" && run.Status != store.Cancelled })
	run, err := t.pick(id, recent[:min(1, len(recent))], "retry")
	if err != nil {
		return err
	}
	if run.Schedule == "" {
		run.Chat, run.StatusMessage = t.event.Chat, ""
	}
	if err := t.Runner.Requeue(t.tx, run, t.actor(), "", false); err != nil {
		return err
	}
	return t.say("Resuming run " + run.ID + ".")
}

func (t *exchange) restart(id string) error {
	run, err := t.tx.FindRun(id)
	if err != nil {
		return err
	}
	if run.Schedule == "" {
		run.Chat = t.event.Chat
	}
	if run, err = runner.Restart(t.tx, run, store.FromButton, t.actor(), ""); err != nil {
		return err
	}
	return t.say("Started again as run " + run.ID + ".")
}

func (t *exchange) cost(string) error {
	const days = 7
	costs, err := history.LoadCosts(t.tx.Reader, t.Config, days, history.Groupings())
	if err != nil {
		return err
	}
	lines := costs.AgainstCaps()
	for i := range lines {
		lines[i] = delivery.Escape(lines[i])
	}
	return t.reply(delivery.Report{
		Title:    "Cost",
		Markdown: fmt.Sprintf("%s\nThe last %d days:\n\n%s", bullets(lines), days, snip.Fenced("", costs.Tables(true))),
	})
}
