package build_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/sandbox/sandboxtest"
)

// Words from each agent's prompt.
const (
	supervisor    = "You supervise one change"
	coder         = "You are the coder"
	tester        = "You are the tester"
	diagnostician = "Several attempts to fix"
)

// The project that most tests change, and the change.
const (
	calc       = "def add(a, b):\n    return a + b\n"
	calcTest   = "import unittest\nimport calc\n\n\nclass Add(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(calc.add(1, 2), 3)\n"
	double     = calc + "\n\ndef double(n):\n    return 2 * n\n"
	doubleTest = "import unittest\nimport calc\n\n\nclass Double(unittest.TestCase):\n    def test_double(self):\n        self.assertEqual(calc.double(4), 8)\n"
)

// A rig is an installation, and a repository with one commit.
type rig struct {
	*apptest.Rig
	repo *githubtest.Repo
}

// newRig takes paths and texts by turns, and else holds calc.
func newRig(t *testing.T, files ...string) *rig {
	t.Parallel()
	sandboxtest.Open(t)
	r := &rig{apptest.New(t, flows.All()...), githubtest.NewRepo(t)}
	if len(files) == 0 {
		files = []string{"calc.py", calc, "test_calc.py", calcTest}
	}
	r.repo.Commit(files...)
	return r
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	_, err := exec.LookPath(name)
	flowtest.Need(t, err == nil, name)
}

// patch returns a file that holds a change to the repository, which stays as it was.
func (r *rig) patch(files ...string) string {
	r.repo.Write(files...)
	r.repo.Git("add", "--all")
	diff := r.repo.Git("diff", "--cached")
	r.repo.Git("reset", "--hard", "--quiet")
	path := filepath.Join(r.TempDir(), "change.patch")
	r.Must(os.WriteFile(path, []byte(diff+"\n"), 0o600))
	return path
}

type outcome struct {
	RunID                   string `json:"run_id"`
	Status, Error, Question string
	Notes                   []string
	Result                  struct {
		Gate struct {
			Passed  bool
			Reasons []string
		}
		Applied             bool
		Branch, Alias, Repo string
		Files               []struct{ Path string }
		Tree                string
		Plan                plannedResult
	}
	progress string
}

func (r *rig) json(code int, args ...string) (o outcome) {
	r.Helper()
	o.progress = r.JSON(&o, code, args...).Stderr
	return o
}

func (r *rig) build(code int, args ...string) outcome {
	r.Helper()
	return r.json(code, append([]string{"build", "--repo", r.repo.Dir}, args...)...)
}

func (o outcome) paths() (paths []string) {
	for _, file := range o.Result.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

// serve starts a daemon with a bot, which the shell's commands do not get.
func (r *rig) serve() *flowtest.Telegram { return r.With().Chat() }

func encode(fields map[string]string) string {
	encoded, _ := json.Marshal(fields) // strings always marshal
	return string(encoded)
}

// decide scripts the supervisor's next decisions. The instructions of each are numbered.
func (r *rig) decide(next ...string) {
	script := r.When(supervisor)
	for i, role := range next {
		script.Answer(encode(map[string]string{"next": role, "reason": "it is time", "instructions": fmt.Sprint("order ", i+1)}))
	}
}

func write(path, content string) flowtest.Call {
	return flowtest.Call{Name: "write", Args: encode(map[string]string{"path": path, "content": content})}
}

// writes scripts a worker's turn, from paths and texts by turns.
func (r *rig) writes(worker string, files ...string) {
	var calls []flowtest.Call
	for i := 0; i < len(files); i += 2 {
		calls = append(calls, write(files[i], files[i+1]))
	}
	r.When(worker).Calls(calls...).Say("Wrote " + files[0] + ".")
}

// doubles scripts a build that passes in one round.
func (r *rig) doubles() {
	r.decide("finish")
	r.writes(coder, "calc.py", double, "test_double.py", doubleTest)
}

func (r *rig) untouched() {
	r.Helper()
	if status := r.repo.Git("status", "--porcelain"); status != "" {
		r.Errorf("the repository was changed:\n%s", status)
	}
}
