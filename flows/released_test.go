package flows_test

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/sandbox/sandboxtest"
)

// Each archive in testdata/released is what a release stored: database.sql, the runs.json
// that it printed for that, and in paid.txt the waiting run's requests so far. None is ever changed or removed.
func TestWhatAReleaseStoredOpensAndGoesOn(t *testing.T) {
	archives, _ := filepath.Glob("testdata/released/*.txtar")
	if len(archives) == 0 {
		t.Fatal("there is no archive")
	}
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			r := newRig(t)
			if _, err := r.database().Exec(string(archive.Files[0].Data)); err != nil {
				t.Fatal(err)
			}
			tg := r.WithBot()
			waiting := r.opensWhole(archive.Files[1].Data)

			sandboxtest.Open(t)
			r.playTheRestOfAPlan()
			r.Has(r.Run(3, "runs", "approve", waiting).Stdout, "as it is built?")
			if done := r.Run(0, "runs", "approve", waiting, "--json").Stdout; !strings.Contains(done, `"passed": true`) {
				t.Errorf("the waiting run ended so: %s", done)
			}
			r.Has(tg.Sent()[0].Text, "Looms are back")
			for _, request := range r.Requests() {
				if strings.Contains(string(archive.Files[2].Data), digestOf(request)) {
					t.Errorf("the release had paid for this already: %.80q", request.Text)
				}
			}
		})
	}
}

// database opens the owner's file beside aiflow.
func (r *rig) database() *sql.DB {
	r.Helper()
	db, err := sql.Open("sqlite", r.Write("state/aiflow.db", ""))
	r.Must(err)
	r.Cleanup(func() { db.Close() })
	return db
}

// opensWhole holds the history against what the release printed, and returns the waiting run.
func (r *rig) opensWhole(printed []byte) (waiting string) {
	var was, is any
	var runs []struct {
		RunID        string `json:"run_id"`
		Flow, Status string
	}
	now := r.Run(0, "runs", "list", "--all", "--json").Stdout
	if json.Unmarshal(printed, &was) != nil || json.Unmarshal([]byte(now), &is) != nil || json.Unmarshal(printed, &runs) != nil || !within(was, is) {
		r.Fatalf("the runs were\n%s\nand are\n%s", printed, now)
	}
	var finished []string
	for _, run := range runs {
		r.Has(r.Run(0, "runs", "show", run.RunID).Stdout, run.Flow)
		r.Has(r.Run(0, "runs", "show", run.RunID, "--audit").Stdout, "started")
		if run.Status == "waiting" {
			waiting = run.RunID
		} else {
			finished = append(finished, run.Flow)
		}
	}
	for _, flow := range []string{"digest", "research", "orchestrate", "dispatch", "review", "build"} {
		if !slices.Contains(finished, flow) {
			r.Errorf("there is no finished run of %s", flow)
		}
	}
	r.Config("keep_memory: 100y")
	r.Has(r.Run(0, "search", "looms").Stdout, "Looms are back")
	r.Has(r.Run(0, "feeds", "list").Stdout, "/feed")
	r.Has(r.Run(0, "cost", "--days", "36500", "--by", "agent").Stdout, "curator")
	return waiting
}

// within says whether JSON of today holds all that JSON of a release did. Objects may gain fields.
func within(was, is any) bool {
	switch was := was.(type) {
	case map[string]any:
		now, _ := is.(map[string]any)
		for key, value := range was {
			if got, found := now[key]; !found || !within(value, got) {
				return false
			}
		}
		return now != nil
	case []any:
		now, ok := is.([]any)
		return ok && slices.EqualFunc(was, now, within)
	}
	return reflect.DeepEqual(was, is)
}

func digestOf(r flowtest.Request) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(r.Text+r.Schema)))
}

func planADoubler(r flowtest.Request) flowtest.Reply {
	switch {
	case strings.Contains(r.System, "You are the analyst"):
		return flowtest.Reply{Answer: `{"title":"Doubler","name":"doubler","summary":"Doubles a number.","features":["Double"],
			"epics":[{"title":"Doubling","criteria":["The program prints twice its argument."]}]}`}
	case strings.Contains(r.System, "You are the architect"):
		return flowtest.Reply{Answer: `{"stack":"python","database":"none","accounts":false,
			"examples":[{"command":"python3 -m doubler 4","prints":"8"}],
			"folders":[{"path":"doubler","purpose":"The code."},{"path":"tests","purpose":"The tests."}],
			"decisions":[{"choice":"Plain Python","why":"It is enough."}]}`}
	}
	return flowtest.Reply{Answer: `{"tasks":[{"id":"T1","title":"Double","instructions":"Write it.",
		"files":["doubler/__main__.py","tests/test_main.py"],"criteria":["AC1"]}]}`}
}

// playTheRestOfAPlan has the analyst and the architect stand by, since a version that
// rewords their prompts asks them again.
func (r *rig) playTheRestOfAPlan() {
	r.playACoder(map[string]string{
		"doubler/__main__.py": "import sys\n\nprint(2 * int(sys.argv[1]))\n",
		"tests/test_main.py": "import subprocess\nimport sys\nimport unittest\n\n\nclass Main(unittest.TestCase):\n    def test_ac1_doubles(self) -> None:\n" +
			"        self.assertEqual(subprocess.check_output([sys.executable, '-m', 'doubler', '4']), b'8\\n')\n",
	})
	r.When("a short review").Answer(`{"objections":[]}`)
	r.When("reviewer of a code change").Answer(`{"findings":[]}`).Forever()
	r.When("You are the ").Func(planADoubler).Forever()
}

func (r *rig) playACoder(files map[string]string) {
	var writes []flowtest.Call
	for path, content := range files {
		args, _ := json.Marshal(map[string]string{"path": path, "content": content})
		writes = append(writes, flowtest.Call{Name: "write", Args: string(args)})
	}
	r.When("You supervise").Answer(`{"next":"finish","reason":"it passes","instructions":"Added it."}`)
	r.When("You are the coder").Calls(writes...).Say("Written.")
}
