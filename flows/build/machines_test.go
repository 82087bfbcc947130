package build_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/github/githubtest"
)

// move goes on as another machine, which has the history and no other file of this one.
func (r *rig) move() {
	r.Helper()
	next := r.TempDir()
	r.Run(0, "backup", filepath.Join(next, "aiflow.db"))
	r.Must(os.RemoveAll(r.State))
	r.UseState(next)
	r.Run(0, "runs") // which unpacks the backup's files
	r.Must(os.RemoveAll(filepath.Join(next, "flows")), os.RemoveAll(filepath.Join(next, "runs")))
}

// An interruption stops a run at a request to the model, and takes it to another machine.
type interruption chan struct{}

func (i interruption) at(script *flowtest.Script) *flowtest.Script {
	return script.Func(func(flowtest.Request) flowtest.Reply {
		i <- struct{}{}
		<-i
		return flowtest.Reply{}
	})
}

func (i interruption) run(r *rig, args ...string) {
	r.Helper()
	p := r.Start(args...)
	select {
	case <-p.Done():
		r.Fatalf("aiflow %q ended by itself:\n%s", args, &p.Stderr)
	case <-i:
	}
	p.Stop()
	i <- struct{}{}
	r.move()
}

func (r *rig) hosted() *githubtest.Server {
	server := githubtest.New(r.T)
	server.Commit("calc.py", calc, "test_calc.py", calcTest)
	r.Set(server.Env()...)
	r.Run(0, "repos", "add", "calc", server.CloneURL, "--push")
	return server
}

func TestABuildBeginsEndsAndIsAppliedOnThreeMachines(t *testing.T) {
	r, stop := newRig(t), make(interruption)
	server := r.hosted()
	stop.at(r.When(coder))
	r.doubles()

	stop.run(r, "build", "--alias", "calc", "add double")
	began := server.Git("rev-parse", "main")
	server.Commit("README.md", "# calc\n")
	built := r.json(0, "runs", "resume", "last")
	r.move()
	applied := r.json(0, "build-apply", built.RunID).Result

	if got := server.Git("diff", "--name-only", began, applied.Branch); got != "calc.py\ntest_double.py" || len(server.Proposals()) != 1 {
		t.Errorf("the branch changes %q, with the pull requests %+v", got, server.Proposals())
	}
	r.Has(applied.Repo, r.State)
}

func TestAReviewReadsAndProvesOnMachinesThatNeverFetched(t *testing.T) {
	const prover = "You write one test"
	triple := strings.Replace(double, "2 * n", "3 * n", 1)
	for name, target := range map[string]func(*githubtest.Server) string{
		"an alias":       func(s *githubtest.Server) string { s.Commit("calc.py", triple); return "calc HEAD~1" },
		"a pull request": func(s *githubtest.Server) string { return s.Pull(7, "author", "calc.py", triple) },
	} {
		t.Run(name, func(t *testing.T) {
			r, stop := newRig(t), make(interruption)
			server := r.hosted()
			specialist := stop.at(r.When(correctness)).Call("read_file", `{"path":"test_calc.py"}`)
			stop.at(specialist).Call("search_code", `{"text":"import calc"}`).
				Answer(`{"findings":[{"file":"calc.py","line":6,"quote":"return 3 * n","severity":"major",` +
					`"category":"correctness","title":"Triples","failure":"double(4) is 12.","fix":"Multiply by 2."}]}`)
			stop.at(r.When(prover)).Call("search_code", `{"text":"def double"}`).Answer("FILE: test_double.py\n```\n" + doubleTest + "```\n")
			r.When("You lead a code review").Answer(`{"refuted":[]}`).Forever()
			r.When(" reviewer").Answer(`{"findings":[]}`).Forever()

			stop.run(r, "review", "--prove", target(server))
			stop.run(r, "runs", "resume", "last")
			stop.run(r, "runs", "resume", "last")
			out := r.Run(0, "runs", "resume", "last").Stdout

			r.Has(out, "Reproduced")
			r.Has(r.reviews()[4].Text, "def test_add", "test_calc.py:2")
			r.Has(r.Asked(prover)[2].Text, "calc.py:5")

			r.move()
			out = r.Run(0, "runs", "replay", "last").Stdout
			r.Has(out, "Reproduced")
			if clones, _ := filepath.Glob(filepath.Join(r.State, "flows/review/repos/*.git")); len(clones) > 0 {
				t.Errorf("the replay fetched %q", clones)
			}
		})
	}
}

// Chat's machine checks the Fix button's arguments, which name a folder of the worker's.
func TestARepositoryIsLookedForWhereTheBuildRuns(t *testing.T) {
	r := newRig(t)
	got := r.json(2, "build", "--repo", filepath.Join(t.TempDir(), "elsewhere"), "--ref", "main", "add double")
	r.Has(got.Error, "elsewhere is not in a git repository")
	if got.RunID == "" {
		t.Error("it was refused before a run could take it to a worker")
	}
}
