package store

import (
	"cmp"

	"aiflow/core/internal/channel"
)

// A Schedule is a job that runs at set times.
type Schedule struct {
	Name     string
	Cron     string
	Timezone string
	Command  string
	Chat     channel.Address
	// FromChat says that chat defined the job, and not the config.
	FromChat bool
	Paused   bool
	// ServedTo is the instant up to which nothing is due any more.
	ServedTo Instant
}

const scheduleColumns = `name, cron, timezone, command, chat_id, thread_id, from_chat, paused, served_to, channel`

func (s *Schedule) columns() []any {
	return []any{&s.Name, &s.Cron, &s.Timezone, &s.Command, &s.Chat.ID, &s.Chat.Thread, &s.FromChat, &s.Paused, &s.ServedTo, &s.Chat.Channel}
}

// Schedules returns every job by name.
func (r Reader) Schedules() ([]Schedule, error) {
	return all(r, (*Schedule).columns, `SELECT `+scheduleColumns+` FROM schedules ORDER BY name`)
}

// Schedule returns one job, or ErrNotFound.
func (r Reader) Schedule(name string) (Schedule, error) {
	return one(r, (*Schedule).columns, `SELECT `+scheduleColumns+` FROM schedules WHERE name = $1`, name)
}

// PutSchedule adds or replaces a job.
func (t *Tx) PutSchedule(s Schedule) error {
	return t.exec(`INSERT INTO schedules (`+scheduleColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (name) DO UPDATE SET cron = $2, timezone = $3, command = $4, chat_id = $5, thread_id = $6,
			from_chat = $7, paused = $8, served_to = $9, channel = $10`,
		s.Name, s.Cron, s.Timezone, s.Command, s.Chat.ID, s.Chat.Thread, s.FromChat, s.Paused, s.ServedTo, s.Chat.Channel)
}

// RemoveSchedule removes a job. Its runs stay in the history.
func (t *Tx) RemoveSchedule(name string) error {
	_, err := t.Resolve(name)
	return cmp.Or(err, t.exec(`DELETE FROM schedules WHERE name = $1`, name))
}

// Fire records which run serves a due instant, and says whether none did before.
func (t *Tx) Fire(schedule string, due Instant, run string) (bool, error) {
	return t.changes(`INSERT INTO firings (schedule, due_at, run_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, schedule, due, run)
}
