package app_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flowtest/apptest"
	"aiflow/core/internal/memory"
)

const plantedKey = "sk-planted0123456789abcdefghij"

func deliverNews(_ context.Context, j *tryJob) (delivery.Report, error) {
	switch j.Text {
	case "news":
		return delivery.Report{Items: []delivery.Item{
			{Title: "Europa", URL: "https://example.org/europa", Summary: "A moon with an ocean, NOT ice. " + plantedKey},
			{Title: "Straße", URL: "https://example.org/de", Summary: "Größere Brücken für München"},
			{Title: "Tokyo", URL: "https://example.org/ja", Summary: "東京都のデータベースがSQLiteに移行した"},
		}}, nil
	case "broken":
		return delivery.Report{Markdown: "lost"}, errors.New("broken")
	}
	return delivery.Report{Markdown: "One **writer** at a time.", Sources: []delivery.Source{{Title: "WAL", URL: "https://example.org/wal"}}}, nil
}

func (r *rig) found(args ...string) string {
	r.Helper()
	var titles []string
	for _, e := range apptest.Decode[[]memory.Entry](r, r.Run(0, append([]string{"search", "--json"}, args...)...).Stdout) {
		titles = append(titles, e.Title)
	}
	return strings.Join(titles, ", ")
}

func TestWhatWasDeliveredIsFound(t *testing.T) {
	for _, database := range []string{"sqlite", "postgres"} {
		t.Run(database, func(t *testing.T) {
			r := newRig(t, deliverNews)
			if r.Set("BRAVE_API_KEY=" + plantedKey); database == "postgres" {
				r.onPostgres()
			}
			r.Run(0, "try", "news")
			r.Run(0, "try", "news")
			r.Run(0, "try", "Who may lock?")
			r.Run(1, "try", "broken")
			for words, want := range map[string]string{
				"EUROPA moons": "Europa", `"ocean* NOT (ice):' & !`: "Europa", "zebra europa": "Europa", "zebra": "", "planted0123": "", "lost": "",
				"strasse munchen": "Straße", "Brücke": "Straße", "東京": "Tokyo", "ﾃﾞｰﾀ": "Tokyo", "都": "Tokyo", "sqlite": "Tokyo", "大阪": "",
				"writer": "Who may lock?", "example.org/wal": "Who may lock?", "": "Who may lock?, Europa, Straße, Tokyo",
			} {
				if got := r.found(words); got != want {
					t.Errorf("%s: found %q, want %q", words, got, want)
				}
			}
			r.Has(r.Run(2, "search", "*").All(), "no letter")

			// Twenty days on, the runs' reports are pruned.
			r.sql(`CREATE TABLE aged AS SELECT * FROM memories; DELETE FROM memories; UPDATE aged SET id = id - 1728000000000;
				INSERT INTO memories SELECT * FROM aged; DROP TABLE aged; UPDATE runs SET ended_at = ended_at - 1728000000`)
			r.Config("keep_history: 1d")
			r.Run(0, "try", "Fresh")
			if got := r.found("example", "--since", "last week") + "; " + r.found("writer", "--before", "2w"); got != "Fresh; Who may lock?" {
				t.Errorf("found %q", got)
			}
			r.Run(0, "forget", "https://example.org/de")
			r.Run(0, "forget", apptest.Decode[[]memory.Entry](r, r.Run(0, "search", "--json", "tokyo").Stdout)[0].ID)
			r.Has(r.Run(2, "forget", "nothing").All(), "no entry")

			backup := filepath.Join(r.Dir, "backup.db")
			r.Run(0, "backup", backup)
			restored := &rig{Rig: r.With("AIFLOW_DATABASE_URL=", "AIFLOW_STATE_DIR="+filepath.Join(r.Dir, "restored"))}
			restored.Run(0, "backup", "--restore", backup)
			if got := restored.found("example"); got != "Fresh, Who may lock?, Europa" {
				t.Errorf("the backup has %q", got)
			}

			r.Config("keep_memory: 2w")
			r.Run(0, "try", "Fresh")
			r.Config("")
			if got := r.found("example"); got != "Fresh" {
				t.Errorf("after keep_memory, found %q", got)
			}
			r.withBot().Daemon()
			r.Bot.Say("/search —since “last week” writer")
			r.Has(r.Bot.Wait("Found since").Text, "Fresh", "One writer at a time.")
		})
	}
}
