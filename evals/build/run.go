package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"aiflow/core/agent"
	"aiflow/evals/internal/harness"
)

// How aiflow words what its result has no field for.
const (
	noSandbox   = "no sandbox works here"
	noToolchain = "the sandbox has no "
	isStuck     = " is stuck: "
	noInstall   = "could not be installed"
)

// A verdict is that of the build's own gate.
type verdict struct {
	Passed       bool                                  `json:"passed"`
	Reasons      []string                              `json:"reasons"`
	Counts       struct{ Passed, Failed, Skipped int } `json:"counts"`
	FailedBefore []string                              `json:"failed_before"`
}

// clean is stricter than a pass, which forgives what was broken before.
func (v verdict) clean() bool { return v.Passed && len(v.FailedBefore) == 0 }

func (v verdict) why() string {
	if v.Passed && !v.clean() {
		return "This does not build or pass: " + strings.Join(v.FailedBefore, ", ")
	}
	return strings.Join(v.Reasons, " ")
}

// A delivery is what a build hands over.
type delivery struct {
	Gate     verdict `json:"gate"`
	Finished bool    `json:"finished"`
	Plan     struct {
		Proved, Reviewed bool
		Proof            struct{ Faults []string }
		Findings         []finding
	} `json:"plan"`

	// files is the whole project, and gaveUp says why there is none.
	files  harness.Files
	gaveUp string
	notes  []string
}

type finding struct {
	File, Severity, Title string
	Line                  int
}

// build returns an error only for what is not the model's doing, such as an outage or a cap.
func build(ctx context.Context, t *harness.Trial, before harness.Files, args ...string) (delivery, error) {
	out, err := t.Run(ctx, harness.Command{Args: append([]string{"build"}, args...)})
	if err != nil {
		return delivery{}, err
	}
	if gaveUp(out) {
		return delivery{gaveUp: "the build gave up: " + out.Done().Error()}, nil
	}
	d, err := read(out)
	if err != nil {
		return d, err
	}
	patch, err := os.ReadFile(filepath.Join(out.Folder, "change.patch"))
	// A build that changed nothing leaves no patch, and cannot have passed.
	if err == nil || errors.Is(err, fs.ErrNotExist) && !d.Gate.Passed {
		d.files, err = patched(before, patch)
	}
	if err != nil {
		return d, fmt.Errorf("read the build's patch: %w", err)
	}
	return d, nil
}

func gaveUp(out harness.Outcome) bool {
	return out.Status == "waiting" && strings.Contains(out.Question, isStuck) ||
		out.Status == "failed" && strings.Contains(out.Error, agent.ErrNoAnswer.Error())
}

func read(out harness.Outcome) (d delivery, err error) {
	if strings.Contains(out.Error, noSandbox) || strings.Contains(out.Error, noToolchain) {
		return d, harness.Setup(out.Done())
	}
	d.notes = out.Notes
	err = out.Decode("the build's result", &d)
	return d, err
}

// examine runs tests on code that has none. They arrive as a patch, so each is new to the
// build's gate, which then insists that it runs, is not skipped and passes, and which trusts
// no report that lacks the failure it has planted. The store is not the model's, so neither
// is the cache of dependencies.
func examine(ctx context.Context, t *harness.Trial, code, tests harness.Files, args ...string) (verdict, error) {
	dir, patch := filepath.Join(t.Dir, "exam"), filepath.Join(t.Dir, "exam.patch")
	if err := errors.Join(os.RemoveAll(dir), os.WriteFile(patch, []byte(adding(tests)), 0o600)); err != nil {
		return verdict{}, harness.Setup(err)
	}
	if err := newRepo(ctx, dir, code); err != nil {
		return verdict{}, err
	}
	out, err := t.Run(ctx, harness.Command{Args: append([]string{"build", "--repo", dir, "--patch", patch}, args...), State: "exam", NoModel: true})
	if err != nil {
		return verdict{}, err
	}
	d, err := read(out)
	if err != nil {
		return verdict{}, fmt.Errorf("run the hidden tests: %w", err)
	}
	return d.Gate, nil
}

func newRepo(ctx context.Context, dir string, files harness.Files) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return harness.Setup(err)
	}
	_, err := harness.NewRepo(ctx, dir, files)
	return err
}
