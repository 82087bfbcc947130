package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
	"aiflow/core/internal/words"
)

// Configured returns the jobs that the config defines, under schedules and in flows' own
// sections, to be stored and shown: their commands are masked. Its errors are the config's.
func Configured(s *runner.Services, catalog command.Catalog) ([]store.Schedule, error) {
	jobs, err := defined(s, catalog)
	if err != nil {
		return nil, err
	}
	for i, job := range jobs {
		err := Check(s, catalog, job)
		if err == nil && slices.ContainsFunc(jobs[:i], named(job.Name)) {
			err = errors.New("two schedules have this name, under schedules or from the key schedule in a flow's section: remove one, or give the entry under schedules a name of its own")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: schedule %s: %w", s.Config.Path, job.Name, err)
		}
		jobs[i].Command = s.Config.MaskCommand(job.Command)
	}
	return jobs, nil
}

// unmasked gives a stored job of the config its command as that has it.
func unmasked(s *runner.Services, catalog command.Catalog, job store.Schedule) store.Schedule {
	jobs, _ := defined(s, catalog) // Configured has reported the config's errors
	if i := slices.IndexFunc(jobs, named(job.Name)); i >= 0 && !job.FromChat {
		job.Command = jobs[i].Command
	}
	return job
}

func defined(s *runner.Services, catalog command.Catalog) ([]store.Schedule, error) {
	var jobs []store.Schedule
	for _, entry := range s.Config.Schedules {
		line := lineOf(entry)
		first, _ := command.CutWord(line)
		chat := s.Channels.Chat(entry.Chat)
		if entry.Topic != 0 {
			if chat = cmp.Or(chat, s.Channels.Chat(s.Config.Telegram.ChatID)); chat.IsZero() {
				return nil, fmt.Errorf("%s: schedule %s: a topic needs its chat", s.Config.Path, cmp.Or(entry.Name, first))
			}
			chat.Thread = fmt.Sprint(entry.Topic)
		}
		if _, is := reminder(catalog, store.Schedule{Command: line}); !is {
			line = withDestination(catalog, line, entry.To)
		} else if err := s.Config.Destinations.Check(entry.To); err != nil {
			return nil, fmt.Errorf("%s: schedule %s: %w", s.Config.Path, cmp.Or(entry.Name, first), err)
		} else if entry.To != "" { // it has no run to take the flag
			chat = channel.Destination(entry.To)
		}
		jobs = append(jobs, store.Schedule{
			Name: cmp.Or(entry.Name, first), Cron: entry.Cron, Timezone: string(entry.Timezone),
			Command: line, Chat: chat,
		})
	}
	for _, cmd := range catalog {
		if cmd.Role != flow.Queued {
			continue
		}
		job, err := cmd.Configured(s.Config)
		if err != nil {
			return nil, err
		}
		var retimed []string
		jobs, retimed = retime(s.Config, jobs, cmd, job)
		if scheduled, ok := job.(interface{ Schedules() []flow.Schedule }); ok {
			for _, own := range scheduled.Schedules() {
				if slices.Contains(retimed, own.Name) {
					continue
				}
				line := strings.TrimSpace(cmd.Name + " " + words.Join(own.Args))
				jobs = append(jobs, store.Schedule{Name: own.Name, Cron: own.Cron, Timezone: own.Timezone, Command: line})
			}
		}
	}
	return jobs, nil
}

// Entry returns the position of the entry under schedules that stands for a flow's own schedule, as the
// one that init writes does, or -1. Such an entry has that name, and runs just that, with any flags.
func Entry(cfg *config.Config, cmd *command.Command, name string) int {
	return slices.IndexFunc(cfg.Schedules, func(entry config.Schedule) bool {
		fields, err := words.Fields(lineOf(entry))
		if err != nil || len(fields) == 0 || cmp.Or(entry.Name, fields[0]) != name {
			return false
		}
		p := cmd.Parser()
		return p.Parse(fields) == nil && strings.Join(p.Args(), " ") == name
	})
}

func lineOf(entry config.Schedule) string {
	return strings.TrimPrefix(strings.TrimPrefix(entry.Run, "aiflow "), "/")
}

// retime gives the times that commands have stored for a flow to the entries that stand for its
// schedules, which keep their flags and chats. It returns the names of those.
func retime(cfg *config.Config, jobs []store.Schedule, cmd *command.Command, job flow.Job) (_ []store.Schedule, names []string) {
	lister, ok := job.(interface{ Settings() []flow.Setting })
	if !ok {
		return jobs, nil
	}
	for _, setting := range lister.Settings() {
		stored, isStored := cfg.Stored[cmd.Family+"/"+setting.Key]
		i := slices.IndexFunc(jobs, named(setting.Schedule))
		if !isStored || i < 0 || Entry(cfg, cmd, setting.Schedule) < 0 {
			continue
		}
		if names, jobs[i].Cron = append(names, setting.Schedule), stored.Value; stored.Value == flow.Off {
			jobs = slices.Delete(jobs, i, i+1)
		}
	}
	return jobs, names
}

// withDestination writes a schedule's to as the flag, before any argument that could swallow it.
func withDestination(catalog command.Catalog, line, to string) string {
	head, pasted, _ := strings.Cut(line, "\n")
	cmd, rest, err := catalog.Find(head)
	if to == "" || err != nil { // Check reports the error
		return line
	}
	return strings.TrimSpace(cmd.Name + " " + words.Join([]string{"--to", to}) + " " + rest + "\n" + pasted)
}

func named(name string) func(store.Schedule) bool {
	return func(job store.Schedule) bool { return job.Name == name }
}

// Check says why a job could not run.
func Check(s *runner.Services, catalog command.Catalog, job store.Schedule) error {
	if _, err := TimesOf(s.Config, job); err != nil {
		return err
	}
	if _, is := reminder(catalog, job); is {
		return nil
	}
	in, err := parse(s, catalog, job)
	if err == nil && in.Command.Family == family {
		return errors.New("a schedule cannot start or change schedules")
	}
	return err
}

// TimesOf returns when a job is due.
func TimesOf(cfg *config.Config, job store.Schedule) (Times, error) {
	zone, err := config.Zone(job.Timezone).Or(cfg.Zone)
	if err != nil {
		return Times{}, err
	}
	return Parse(job.Cron, zone)
}

func parse(s *runner.Services, catalog command.Catalog, job store.Schedule) (*command.Invocation, error) {
	// A path in the config is relative to the config, wherever the daemon was started.
	cfg := *s.Config
	cfg.WorkDir = cmp.Or(cfg.Dir(), cfg.WorkDir)
	return catalog.ParseLine(&cfg, job.Command, command.Caller{Remote: job.FromChat})
}

// Merge returns the jobs as they stand once the configured ones replace those
// of an earlier config. A job keeps its place in time unless its times changed:
// so an edit never causes a catch-up run.
func Merge(stored, configured []store.Schedule) []store.Schedule {
	var jobs []store.Schedule
	for _, job := range configured {
		job.ServedTo = store.Now()
		if i := slices.IndexFunc(stored, named(job.Name)); i >= 0 && !stored[i].FromChat {
			old := stored[i]
			job.Paused = old.Paused
			if old.Cron == job.Cron && old.Timezone == job.Timezone {
				job.ServedTo = old.ServedTo
			}
		}
		jobs = append(jobs, job)
	}
	for _, job := range stored {
		if !job.FromChat {
			continue
		}
		for slices.ContainsFunc(jobs, named(job.Name)) {
			job.Name += "-chat" // the config has taken its name
		}
		jobs = append(jobs, job)
	}
	return jobs
}

// Install stores the result of Merge.
func Install(tx *store.Tx, configured []store.Schedule) error {
	stored, err := tx.Schedules()
	jobs := Merge(stored, configured)
	for _, job := range jobs {
		if !slices.Contains(stored, job) {
			err = cmp.Or(err, tx.PutSchedule(job))
		}
	}
	for _, old := range stored {
		if !slices.ContainsFunc(jobs, named(old.Name)) {
			err = cmp.Or(err, tx.RemoveSchedule(old.Name))
		}
	}
	return err
}
