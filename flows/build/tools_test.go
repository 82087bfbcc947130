package build_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

// A trial is a tool call, and a part of what it must return.
type trial struct {
	call flowtest.Call
	want string
}

func call(name, args string) flowtest.Call { return flowtest.Call{Name: name, Args: args} }

// try has a coder make the calls in one turn of a build that then ends.
func (r *rig) try(trials ...trial) outcome {
	r.Helper()
	r.Config("build: {turns: 1}")
	var calls []flowtest.Call
	for _, t := range trials {
		calls = append(calls, t.call)
	}
	r.When(coder).Calls(calls...).Say("Tried.")
	out := r.build(1, "try the tools")
	for i, result := range r.Asked(coder)[1].Messages[2:] {
		r.Has(result.Text, trials[i].want)
	}
	return out
}

func TestToolsWorkInOrderOnTheTree(t *testing.T) {
	var large strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&large, "row number %d\n", i+1)
	}
	r := newRig(t, "calc.py", calc, "data/large.txt", large.String(), "old.txt", "old\n")
	out := r.try(
		trial{call("list", `{}`), "calc.py\ndata/large.txt\nold.txt"},
		trial{call("read", `{"path":"data/large.txt"}`), "of 100000; read again"},
		trial{call("search", `{"pattern":"number 9999[89]$","path":"data"}`), "data/large.txt:99998: row number 99998"},
		trial{call("search", `{"pattern":"add("}`), "calc.py:1: def add(a, b):"},
		trial{call("replace", `{"path":"data/large.txt","old":"row  number 99999","new":"changed"}`), "100000 lines"},
		trial{call("read", `{"path":"/work/data/large.txt","from":99999,"to":99999}`), "99999\tchanged"},
		trial{call("replace", `{"path":"calc.py","old":"return a - b","new":"x"}`), "2\t    return a + b"},
		trial{write("calc.py", "def add(a, b):\n    # rest of the code unchanged\n"), "calc.py is unchanged"},
		trial{write("pkg/new.py", "```python\nVALUE = 42\n```"), "1 lines"},
		trial{call("run", `{"command":"python3 -c 'import calc, pkg.new as n; print(calc.add(n.VALUE, 1))'; rm old.txt; exit 7"}`), "43\n[exit code 7]\n[deleted old.txt]"},
		trial{call("run", `{"command":"yes | head -c 5000"}`), "[1000 bytes left out]"},
		trial{call("read", `{"path":"old.txt"}`), "there is no file"},
	)
	if want := []string{"data/large.txt", "old.txt", "pkg/new.py"}; !slices.Equal(out.paths(), want) {
		t.Errorf("changed %q, want %q", out.paths(), want)
	}
	r.untouched()
}

func TestPathsStayInTheTreeAndKeysStayOut(t *testing.T) {
	const planted = "planted-outside-the-tree"
	r := newRig(t)
	outside := r.Write("outside.txt", planted)
	for link, target := range map[string]string{"file-link": outside, "folder-link": filepath.Dir(outside)} {
		if err := os.Symlink(target, filepath.Join(r.repo.Dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	r.repo.Commit()
	r.repo.Write(".env", "KEY="+planted)
	r.Set("AIFLOW_STATE_DIR=" + filepath.Join(r.repo.Dir, "state"))

	var trials []trial
	for _, path := range []string{outside, "../outside.txt", "a/../../outside.txt", ".git/config", "sub/.GIT/hooks/x", "file-link", "folder-link/outside.txt"} {
		trials = append(trials, trial{call("read", encode(map[string]string{"path": path})), "Error:"}, trial{write(path, "overwritten"), "Error:"})
	}
	out := r.try(append(trials, trial{call("run", `{"command":"cat file-link .env; ls -A | tr '\\n' ' '"}`), "\ncalc.py file-link folder-link test_calc.py \n"})...)

	r.Lacks(r.Asked(coder)[1].Text, planted)
	if len(out.paths()) > 0 || r.Read(outside) != planted {
		t.Errorf("changed %q, and the file outside holds %q", out.paths(), r.Read(outside))
	}
}
