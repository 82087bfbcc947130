package chat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
)

const scheduleUsage = `/schedule add NAME 07:30 [Europe/Berlin] digest --max-items 5, with cron's five fields in place of 07:30 if you like; /schedule pause, resume or remove NAME`

func (t *exchange) schedule(rest string) error {
	verb, rest := command.CutWord(rest)
	name, rest := command.CutWord(rest)
	verb = strings.ToLower(verb)
	if verb == "" || verb == "list" {
		return t.listSchedules()
	}
	if name == "" || !slices.Contains([]string{"add", "pause", "resume", "remove"}, verb) {
		return mistakef("Use %s.", scheduleUsage)
	}
	t.schedulesChanged = true
	if verb == "add" {
		return t.addSchedule(name, rest)
	}
	// The name of a flow's own schedule may have several words.
	return t.changeSchedule(verb, strings.TrimSpace(name+" "+rest))
}

func (t *exchange) listSchedules() error {
	forecasts, err := schedule.Installed(t.tx.Reader, t.Services, t.Runner.Catalog)
	if err != nil {
		return err
	}
	var lines, notes []string
	for _, o := range forecasts {
		if o.Fault != "" {
			notes = append(notes, o.Failing())
		}
		lines = append(lines, fmt.Sprintf("**%s** %s", delivery.Escape(o.Name),
			delivery.Escape(fmt.Sprintf("(%s) runs %s · next: %s · last: %s · a month: %s",
				o.Cron, o.Command, o.When(), cmp.Or(o.LastState, "none yet"), o.Monthly()))))
	}
	title := "Schedules"
	if len(lines) == 0 {
		title = "No schedules"
	}
	return t.reply(delivery.Report{Title: title, Markdown: bullets(lines) + "\n" + delivery.Escape(scheduleUsage+"."), Notes: notes})
}

func (t *exchange) addSchedule(name, rest string) error {
	if _, err := t.tx.Schedule(name); err == nil {
		return mistakef("There is a schedule named %s already.", name)
	}
	job := store.Schedule{
		Name: name, FromChat: true, ServedTo: store.Now(),
		Chat: t.event.Chat,
	}
	job.Chat.ReplyTo = ""
	// The times are whatever comes before the name of a flow.
	var when []string
	for rest != "" {
		if _, _, err := t.Runner.Catalog.Find(strings.TrimPrefix(rest, "/")); err == nil {
			break
		}
		var word string
		word, rest = command.CutWord(rest)
		when = append(when, strings.Trim(word, `"'“”‘’«»`))
	}
	if len(when) == 0 || rest == "" {
		return mistakef("That needs a time and then a flow. Use %s.", scheduleUsage)
	}
	if _, err := config.Zone(when[len(when)-1]).Or(nil); err == nil {
		job.Timezone, when = when[len(when)-1], when[:len(when)-1]
	}
	job.Cron, job.Command = strings.Join(when, " "), t.Config.Secrets().Own(strings.TrimPrefix(rest, "/"))
	if err := schedule.Check(t.Services, t.Runner.Catalog, job); err != nil {
		return mistake{err}
	}
	return cmp.Or(t.tx.PutSchedule(job), t.tx.Audit("", t.actor(), "schedule add", name+": "+job.Cron+" "+t.Config.MaskCommand(job.Command)), t.listSchedules())
}

func (t *exchange) changeSchedule(verb, name string) error {
	job, err := t.tx.Schedule(name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return mistakef("There is no schedule named %s. /schedule lists them.", name)
	case err != nil:
		return err
	case verb == "remove" && !job.FromChat:
		return mistakef("%s is defined in the config: remove it there, or use /schedule pause %s.", name, name)
	case verb == "remove":
		err = t.tx.RemoveSchedule(name)
	default:
		if job.Paused {
			job.ServedTo = store.Now() // what was due during the pause is not caught up
		}
		job.Paused = verb == "pause"
		err = t.tx.PutSchedule(job)
	}
	return cmp.Or(err, t.tx.Audit("", t.actor(), "schedule "+verb, name), t.listSchedules())
}
