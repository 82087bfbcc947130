package gate_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/sandbox/sandboxtest"
	"aiflow/flows/internal/testrun"
)

// shared holds the snapshots and the caches of all tests, since an install is slow. For the
// same reason, the tests of testrun that need real toolchains are in this package.
var shared struct {
	dir string
	sync.Mutex
	box       *sandbox.Sandbox
	baselines map[string]func() (testrun.Baseline, error)
}

func TestMain(m *testing.M) {
	var err error
	if shared.dir, err = os.MkdirTemp("", "gate-test-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(shared.dir)
	shared.baselines = map[string]func() (testrun.Baseline, error){}
	m.Run()
}

type files map[string]string

// gone, as a file's text, removes the file.
const gone = "\x00gone"

// A repo is an untouched tree. Those with the same cache have the same dependencies.
type repo struct {
	cache, tool, testCmd string
	files                files
}

type world struct {
	testing.TB
	*testrun.Repo
	tree git.Tree
}

func open(t testing.TB, r repo) world {
	t.Helper()
	_, err := exec.LookPath(r.tool)
	flowtest.Need(t, err == nil, r.tool)
	shared.Lock()
	defer shared.Unlock()
	if shared.box == nil {
		shared.box = sandboxtest.Open(t)
	}
	snapshots, err := git.OpenSnapshots(t.Context(), filepath.Join(shared.dir, "snapshots"))
	if err != nil {
		t.Fatal(err)
	}
	g := &testrun.Repo{Box: shared.box, Snapshots: snapshots, Cache: filepath.Join(shared.dir, r.cache), Scratch: t.TempDir(), TestCmd: r.testCmd}
	t.Cleanup(func() {
		if left, _ := os.ReadDir(g.Scratch); len(left) > 0 {
			t.Errorf("%d checkouts were left behind", len(left))
		}
	})
	w := world{t, g, git.EmptyTree}
	w.tree = w.with(r.files)
	return w
}

// with returns the untouched tree with these files written.
func (w world) with(changed files) git.Tree {
	w.Helper()
	data := map[string][]byte{}
	for name, text := range changed {
		if data[name] = []byte(text); text == gone {
			data[name] = nil
		}
	}
	tree, err := w.Snapshots.Write(w.Context(), w.tree, data)
	if err != nil {
		w.Fatal(err)
	}
	return tree
}

// baseline goes through JSON, as it does in a journal.
func (w world) baseline() testrun.Baseline {
	w.Helper()
	key := string(w.tree) + w.TestCmd
	shared.Lock()
	if shared.baselines[key] == nil {
		shared.baselines[key] = sync.OnceValues(func() (testrun.Baseline, error) { return w.Baseline(w.Context(), w.tree) })
	}
	record := shared.baselines[key]
	shared.Unlock()
	var stored testrun.Baseline
	data, err := json.Marshal(must(record())(w))
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	return must(stored, err)(w)
}

func (w world) judge(changed files, waivers gate.Waivers) gate.Verdict {
	w.Helper()
	return must(gate.Judge(w.Context(), w.Repo, w.baseline(), w.with(changed), waivers))(w)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func show(v gate.Verdict) string {
	return fmt.Sprintf("passed=%t broken=%t needs=%+v proof=%q flaky=%q edited=%q\n%s\n%s",
		v.Passed, v.Broken, v.Needs, v.Proof, v.Flaky, v.EditedTests, strings.Join(v.Reasons, "\n"), v.Output)
}

// swap is a replacement that must find its place.
func swap(text, old, with string) string {
	if !strings.Contains(text, old) {
		panic("no " + old + " in " + text)
	}
	return strings.Replace(text, old, with, 1)
}
