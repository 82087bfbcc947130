package store

import (
	"io/fs"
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
		must(t, s.Write(func(tx *Tx) error {
			for id, report := range reports {
				must(t, tx.AddRun(Run{ID: id, Status: Queued}))
				must(t, tx.UpdateRun(Run{ID: id, Status: Done, Report: report}))
			}
			must(t, tx.exec(`ALTER TABLE runs DROP COLUMN missed`))
			must(t, tx.exec(`ALTER TABLE outbox DROP COLUMN priority`))
			return tx.exec(string(got(fs.ReadFile(migrations(), "00002_missed_and_priority.sql")).ok(t)))
		}))
		for id, report := range reports {
			if run := got(s.Run(id)).ok(t); run.Missed != (id == "missed") || run.Report != report {
				t.Errorf("%s: missed is %t, and the report %s", id, run.Missed, run.Report)
			}
		}
	})
}
