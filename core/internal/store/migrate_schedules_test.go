package store

import (
	"cmp"
	"testing"
)

func TestAnUpgradeSpellsOutTheMinutesOfASchedule(t *testing.T) {
	commands := map[string]string{
		"digest --since 30m":                     "digest --since 30min",
		"Digest work --since=1.5m --timeout 10m": "Digest work --since=1.5min --timeout 10m",
		"digest —since “90m” --max-items 3":      "digest —since “90min” --max-items 3",
		"digest --since 30m1h":                   "digest --since 30min1h",
		"digest --since 24h":                     "",
		"digest --since 500ms":                   "",
		"research what does --since 30m do":      "",
	}
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		downgrade(t, s)
		for was := range commands {
			got(s.db.Exec(`INSERT INTO schedules VALUES ($1, '', '', $1, 0, 0, TRUE, FALSE, 0)`, was)).ok(t)
		}
		must(t, s.migrate(migrations()))
		copied := got(openFile(t.TempDir(), s.backupBefore(2))).ok(t)
		defer copied.Close()
		for was, is := range commands {
			const query = `SELECT command FROM schedules WHERE name = $1`
			got(one(s.Reader, whole[string], query, was)).is(t, cmp.Or(is, was))
			got(one(copied.Reader, whole[string], query, was)).is(t, was)
		}
	})
}
