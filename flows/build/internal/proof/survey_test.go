package proof

import (
	"os/exec"
	"slices"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/sandbox/sandboxtest"
	"aiflow/flows/internal/testrun"
)

func newRepo(t *testing.T, box *sandbox.Sandbox) *testrun.Repo {
	t.Helper()
	snapshots, err := git.OpenSnapshots(t.Context(), t.TempDir()+"/snapshots")
	if err != nil {
		t.Fatal(err)
	}
	return &testrun.Repo{Box: box, Snapshots: snapshots, Cache: t.TempDir() + "/cache", Scratch: t.TempDir()}
}

// need returns the program's path.
func need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	flowtest.Need(t, err == nil, program)
	return path
}

// withoutChromium returns a sandbox in which that program is an empty file.
func withoutChromium(t *testing.T) *sandbox.Sandbox {
	t.Helper()
	sandboxtest.Open(t)
	box, err := sandbox.Open(t.Context(), sandbox.Settings{}, []string{need(t, "chromium")})
	if err != nil {
		t.Fatal(err)
	}
	return box
}

func survey(t *testing.T, box *sandbox.Sandbox) []string {
	t.Helper()
	programs, err := Survey(t.Context(), newRepo(t, box))
	if err != nil {
		t.Fatal(err)
	}
	t.Log(programs)
	return programs
}

func TestSurveyListsWhatRuns(t *testing.T) {
	need(t, "node")
	need(t, "chromium")
	if got := survey(t, sandboxtest.Open(t)); !slices.Contains(got, "node") || !slices.Contains(got, "chromium") {
		t.Errorf("found %q", got)
	}
	if got := survey(t, withoutChromium(t)); !slices.Contains(got, "node") || slices.Contains(got, "chromium") {
		t.Errorf("without Chromium, found %q", got)
	}
}
