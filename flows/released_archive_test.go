package flows_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"aiflow/flows/internal/forge/github/githubtest"
)

// TestWriteAReleasesArchive makes the input of TestWhatAReleaseStoredOpensAndGoesOn.
func TestWriteAReleasesArchive(t *testing.T) {
	path := os.Getenv("AIFLOW_NEW_ARCHIVE")
	if path == "" {
		t.Skip("when the format has changed, run this with AIFLOW_NEW_ARCHIVE=testdata/released/format-N.txtar")
	}
	r := newRig(t)
	db := r.database()
	r.runEachFlow()

	tg := r.WithBot()
	earlier := len(r.Requests())
	r.When("You are the a").Func(planADoubler).Func(planADoubler)
	r.Run(3, "build", "--plan", "a program in Python that doubles a number")
	var paid string
	for _, request := range r.Requests()[earlier:] {
		paid += digestOf(request) + "\n"
	}

	tg.SetDown(true)
	r.When(curator).Func(picks("Looms", "Cloth."))
	r.Run(0, "feeds", "add", r.publish("Looms are back", "Weather turns"))
	r.Run(1, "digest")

	text := txtar.Format(&txtar.Archive{Files: []txtar.File{
		{Name: "database.sql", Data: []byte(dump(t, db))}, {Name: "runs.json", Data: []byte(r.Run(0, "runs", "list", "--all", "--json").Stdout)},
		{Name: "paid.txt", Data: []byte(paid)},
	}})
	text = regexp.MustCompile(regexp.QuoteMeta(os.TempDir())+"/"+t.Name()+`\d+`).ReplaceAll(text, []byte("/srv/example"))
	here, _ := os.Getwd()
	text = bytes.ReplaceAll(text, []byte(here), []byte("/srv/example"))
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
}

// runEachFlow leaves out only the digest.
func (r *rig) runEachFlow() {
	page := r.Page("wal", "There is only one writer at a time.")
	r.Find("wal", page)
	r.When("You plan web research").Answer(`{"queries":["wal"]}`)
	r.When("You take notes").Answer(`{"notes":[{"claim":"Writers take turns.","source":"` + page.ID + `","quote":"only one writer at a time"}]}`)
	r.When("You answer a question").Answer("One writes [" + page.ID + "].")
	r.Run(0, "research", "--depth", "quick", "Who may write?")

	r.When("You lead a small team").Call("delegate", `{"role":"writer","task":"A motto."}`).Say("Slow and steady.")
	r.When("You are a writer").Say("Slow and steady.")
	r.Run(0, "orchestrate", "Write a motto")
	r.When("You coordinate").Call("spawn_agent", `{"name":"poet","instructions":"You rhyme.","task":"A rhyme."}`).Say("Log and frog.")
	r.When("You rhyme.").Say("Log and frog.")
	r.Run(0, "dispatch", "Find a rhyme")

	repo := githubtest.NewRepo(r.T)
	repo.Commit("calc.py", "def double(n):\n    return 2 * n\n")
	repo.Write("calc.py", "def double(n):\n    return 3 * n\n")
	r.When("You are the correctness").Answer(`{"findings":[{"file":"calc.py","line":2,"quote":"return 3 * n","severity":"minor",
		"category":"correctness","title":"Triples","failure":"double(1) is 3.","fix":"Multiply by 2."}]}`)
	r.When("You lead a code review").Answer(`{"refuted":[]}`).Forever()
	r.When("reviewer of a code change").Answer(`{"findings":[]}`).Forever()
	r.Run(0, "review", "--repo", repo.Dir)

	r.playACoder(map[string]string{
		"calc.py":      "def double(n):\n    return n + n\n",
		"test_calc.py": "import unittest\nimport calc\n\n\nclass Double(unittest.TestCase):\n    def test_double(self):\n        self.assertEqual(calc.double(4), 8)\n",
	})
	r.Run(0, "build", "mend double in calc.py", "--repo", repo.Dir)
}

// dump returns a SQLite database as the statements that make it.
func dump(t *testing.T, db *sql.DB) string {
	column := func(query string, args ...any) (values []string) {
		rows, err := db.Query(query, args...)
		if err != nil {
			t.Fatal(err)
		}
		defer rows.Close()
		for rows.Next() {
			var value string
			if err := rows.Scan(&value); err != nil {
				t.Fatal(err)
			}
			values = append(values, value)
		}
		if err := rows.Err(); err != nil {
			t.Fatal(err)
		}
		return values
	}
	// The full-text index makes its own tables, and a trigger fills it.
	statements := append([]string{"BEGIN"}, column(`SELECT sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'
		AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow') ORDER BY rowid`)...)
	for _, table := range column(`SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name`) {
		values := strings.Join(column(`SELECT 'quote("' || name || '")' FROM pragma_table_info($1)`, table), ` || ', ' || `)
		statements = append(statements, column(fmt.Sprintf(`SELECT 'INSERT INTO %[1]s VALUES (' || %s || ')' FROM %[1]s`, table, values))...)
	}
	return strings.Join(append(statements, "COMMIT;\n"), ";\n")
}
