package build_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestAPatchNeedsNoModelAndOnlyTheOwnerWaives(t *testing.T) {
	r := newRig(t)
	r.Env = []string{"AIFLOW_STATE_DIR=" + r.State, "HOME=" + t.TempDir()}
	refactor := r.patch("calc.py", "def add(a, b):\n    return b + a\n")
	rewrite := r.patch("calc.py", "def add(a, b):\n    return a + b + 1\n", "test_calc.py", strings.Replace(calcTest, "2), 3", "2), 4", 1))

	r.Has(strings.Join(r.build(1, "--patch", refactor, "--yes", "--allow-test-changes", "--apply").Notes, " "), "build-waive --refactor")
	r.Has(strings.Join(r.build(0, "--patch", refactor, "--refactor").Notes, " "), "Waived by you: --refactor")
	r.build(1, "--patch", rewrite, "--yes", "--refactor", "--apply")
	r.Has(r.build(2, "--patch", r.Write("notes.txt", "no patch\n")).Error, "patch")
	r.untouched()

	shown := r.Run(0, "build", "--repo", r.repo.Dir, "--patch", rewrite, "--allow-test-changes", "--apply").Stdout
	r.Has(shown, "Edits to existing tests", "+        self.assertEqual(calc.add(1, 2), 4)", "Applied to")
	r.Has(r.Read(r.repo.Dir, "calc.py"), "a + b + 1")
}

func TestApplyRefusesAllIfOneFileChangedMeanwhile(t *testing.T) {
	r := newRig(t)
	r.writes(coder, "calc.py", double, "test_double.py", doubleTest)
	r.When(supervisor).Func(func(flowtest.Request) flowtest.Reply {
		r.repo.Write("calc.py", calc+"# mine\n")
		return flowtest.Reply{Answer: `{"next":"finish","reason":"r","instructions":"Done."}`}
	})

	out := r.build(1, "add double", "--apply")

	if _, err := os.Stat(filepath.Join(r.repo.Dir, "test_double.py")); err == nil || !out.Result.Gate.Passed || out.Result.Applied {
		t.Errorf("got %+v, and the new file's absence gives %v", out.Result, err)
	}
	r.Has(strings.Join(out.Notes, " "), "Nothing was applied", "calc.py")
	r.Has(r.Read(r.repo.Dir, "calc.py"), "# mine")
}

func TestAFolderWithinARepositoryIsCommittedThere(t *testing.T) {
	r := newRig(t, "lib/calc.py", calc, "README.md", "top\n")
	r.repo.Write("README.md", "uncommitted\n")
	r.doubles()
	r.Run(0, "build-apply", r.json(0, "build", "add double", "--repo", filepath.Join(r.repo.Dir, "lib")).RunID)
	branch := r.repo.Git("branch", "--list", "aiflow/*", "--format=%(refname:short)")
	if got := r.repo.Git("diff", "--name-only", "main", branch); got != "lib/calc.py\nlib/test_double.py" {
		t.Errorf("the branch changes %q", got)
	}
}
