package build_test

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

// A plannedResult is what --json adds for a planned build.
type plannedResult struct {
	Approved, Proved bool
	Blueprint        struct {
		Endpoints []struct{ Method, Path string }
		Pages     []struct{ Name string }
		Examples  []struct{ Command string }
	}
	Tasks []struct{ ID, Title, Status string }
	Proof struct {
		Faults, Untried []string
		Calls           []struct {
			Endpoint string
			ReadBack string `json:"read_back"`
		}
		Examples []struct{ Prints string }
	}
	Findings  []struct{ Severity, Title string }
	Scorecard []struct {
		Name, Reason string
		Score        int
	}
	DeployCommand string `json:"deploy_command"`
	DeployError   string `json:"deploy_error"`
	Deployment    struct{ Address, Stop string }
}

// builds takes the studio's sentence to an app, and fails unless all of that was proved.
// AIFLOW_KEEP_APPS names a folder that gets the app, its report and its screenshots.
func (s *studio) builds(args ...string) outcome {
	s.Helper()
	s.play()
	defer s.keep()
	out := s.json(0, append([]string{"build", "--plan", "--yes", s.request()}, args...)...)
	plan := out.Result.Plan
	if !out.Result.Gate.Passed || !out.Result.Applied || !plan.Proved || len(plan.Proof.Untried)+len(plan.Findings) > 0 || len(plan.Scorecard) != 4 {
		s.Errorf("got %+v", out.Result)
	}
	for _, score := range plan.Scorecard {
		if score.Score != 100 {
			s.Errorf("%+v, with the notes %q", score, out.Notes)
		}
	}
	called, readBack := "", false
	for _, call := range plan.Proof.Calls {
		called, readBack = called+call.Endpoint+"\n", readBack || call.ReadBack != ""
	}
	for _, endpoint := range plan.Blueprint.Endpoints {
		s.Has(called, endpoint.Method+" "+endpoint.Path+"\n")
	}
	if readBack != (len(plan.Blueprint.Endpoints) > 0) || len(plan.Proof.Examples) != len(plan.Blueprint.Examples) {
		s.Errorf("the proof is %+v", plan.Proof)
	}
	for _, page := range plan.Blueprint.Pages {
		if _, err := png.Decode(bytes.NewReader([]byte(s.Read(s.State, "runs", out.RunID, page.Name+".png")))); err != nil {
			s.Errorf("the screenshot of %s: %v", page.Name, err)
		}
	}
	s.Lacks(strings.Join(out.Notes, "\n"), "README leaves out")
	return out
}

// keepInstall gives later builds of an app the dependencies that its first one installed.
func (s *studio) keepInstall(built outcome) {
	s.Helper()
	repos, first := filepath.Join(s.State, "flows/build/repos"), filepath.Join(s.TempDir(), "first")
	s.Must(os.Rename(filepath.Join(repos, built.RunID), first))
	s.Run(0, "build", "--repo", built.Result.Repo, "--show-context", "todos")
	made, err := os.ReadDir(repos)
	s.Must(err)
	s.Must(os.Rename(filepath.Join(first, "cache"), filepath.Join(repos, made[0].Name(), "cache")))
}

// logPrompts shows under -v what each agent was sent, less its tools' schemas.
func (s *studio) logPrompts() {
	for _, agent := range []string{analyst, architect, planner, coder, tester, checker, supervisor} {
		sent := 0
		for _, q := range s.Asked(agent) {
			sent += len(q.Text)
		}
		s.Logf("%7d bytes in %d calls: %s", sent, len(s.Asked(agent)), agent)
	}
}

func (s *studio) keep() {
	if os.Getenv("AIFLOW_KEEP_APPS") == "" {
		return
	}
	kept := filepath.Join(os.Getenv("AIFLOW_KEEP_APPS"), filepath.Base(s.Name()))
	if err := os.RemoveAll(kept); err != nil {
		s.Error(err)
	}
	for _, folder := range []string{"runs", "flows/build/apps"} {
		if err := os.CopyFS(kept, os.DirFS(filepath.Join(s.State, folder))); err != nil {
			s.Log(err)
		}
	}
}

func TestASentenceBecomesAWebAppThatRuns(t *testing.T) {
	needProgram(t, "chromium")
	s := newRig(t).studio("express-sqlite")
	// The tester's first try checks the page's criterion through the API alone.
	const tests = "tests/todos.test.js"
	apiOnly, _, _ := strings.Cut(s.files["T2/tester/"+tests], `test("AC8`)
	s.set("T2/coder/"+tests, strings.Replace(apiOnly, `"AC4 `, `"AC4 AC8 `, 1))
	// The tests run seven times, and hashing is slow on purpose. The stack's own tests pay the real cost.
	s.When(coder).Func(func(q flowtest.Request) flowtest.Reply {
		reply := s.reply(q)
		reply.Calls = append(reply.Calls, call("replace", `{"path":"server/auth.js","old":"N: 2 ** 15","new":"N: 2 ** 4"}`))
		return reply
	})
	built := s.builds()
	s.logPrompts()
	// Each agent is sent the conventions as far as it needs them, and none the generated code.
	s.Has(s.Asked(coder)[0].Text, "## Routes", "```js", "T1 (in hand)", "T2 (not begun)")
	s.Lacks(s.Asked(coder)[0].Text, "keptSecret")
	s.Has(s.Asked(planner)[0].Text, "## Routes", "openPage")
	s.Lacks(s.Asked(planner)[0].Text, "```")
	s.Has(s.Asked(supervisor)[0].Text, "+++ b/server/routes/auth.js")
	s.Lacks(s.Asked(supervisor)[0].Text, "## Routes", "+++ b/server/wiring.js")
	app := built.Result.Repo
	if !slices.ContainsFunc(s.Requests(), func(q flowtest.Request) bool { return strings.Contains(q.Text, "AC8 is about the page TodoList") }) {
		t.Error("a test of the API passed for one of the page")
	}
	s.Has(s.Read(s.State, "runs", built.RunID, "report.md"), "1 private table kept from a second user, 2 pages loaded, 2 main actions clicked through")

	// No test loads the pages' entry point, so only the build can tell that a later change has broken it.
	const page = "web/main.jsx"
	s.Must(os.Remove(filepath.Join(app, tests))) // the slow ones
	s.keepInstall(built)
	before := s.Read(app, page)
	s.repo.Commit(page, before)
	broken := s.patch(page, before+"const unclosed = <p>;\n")
	out := s.json(1, "build", "--repo", app, "--patch", broken, "--refactor", "--apply")
	s.Has(strings.Join(out.Result.Gate.Reasons, "\n"), "`vite build` fails")
	if s.Read(app, page) != before {
		t.Error("the broken page was applied")
	}
}
