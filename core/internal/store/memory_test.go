package store

import (
	"fmt"
	"testing"

	"aiflow/core/delivery"
)

func TestAnUpgradeRemembersWhatWasDelivered(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		downgrade(t, s)
		for id, row := range map[string][2]string{
			"item":    {"done", `{"items":[{"title":"Europa","url":"https://example.org"}]}`},
			"waiting": {"waiting", `{"markdown":"Europa?"}`},
			"damaged": {"done", `{"markdown":"Europa`},
		} {
			got(s.db.Exec(`INSERT INTO runs (id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule, chat_id, thread_id, reply_to, status, created_at, ended_at, report)
				VALUES ($1, 'digest', '', '', '{}', FALSE, '', '', '', '', 0, 0, 0, $2, 1, 5000, $3)`, id, row[0], row[1])).ok(t)
		}
		must(t, s.migrate(migrations()))
		got(s.Memories(Search{Words: SearchWords("EUROPA"), Limit: 9})).is(t, []Memory{{ID: 5_000_001, RunID: "item", Flow: "digest", Title: "Europa", URL: "https://example.org"}})
	})
}

func TestAWordFindsAllThatStartWithIt(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		var report delivery.Report
		for i := range 100 {
			report.Items = append(report.Items, delivery.Item{Title: fmt.Sprintf("word%02d", i)})
		}
		within(t, s, func(tx *Tx) { must(t, tx.Remember(Run{Status: Done, Ended: Now()}, report)) })
		for word, want := range map[string]int{"word": 100, "word4": 10, "word42": 1, "wor": 0, "wore": 0} {
			got(len(got(s.Memories(Search{Words: []string{word}, Limit: 200})).ok(t)), nil).is(t, want)
		}
		got(got(s.Memories(Search{Words: []string{"word4"}, Limit: 2})).ok(t)[1].Title, nil).is(t, "word41")
	})
}
