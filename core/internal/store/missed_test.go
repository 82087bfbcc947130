package store

import (
	"testing"
)

func TestAnUpgradeFindsTheRunsThatMissedTheirGate(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		reports := map[string]string{
			"missed": `{"title":"Too few","missed":true}`,
			"passed": `{"title":"It printed {\"missed\":true}"}`,
			"pruned": ``,
		}
		downgrade(t, s)
		for id, report := range reports {
			got(s.db.Exec(`INSERT INTO runs (id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule, chat_id, thread_id, reply_to, status, created_at, report)
				VALUES ($1, '', '', '', '', FALSE, '', '', '', '', 0, 0, 0, 'done', 1, $2)`, id, report)).ok(t)
		}
		must(t, s.migrate(migrations()))
		for id, report := range reports {
			if run := got(s.Run(id)).ok(t); run.Missed != (id == "missed") || run.Report != report {
				t.Errorf("%s: missed is %t, and the report %s", id, run.Missed, run.Report)
			}
		}
	})
}
