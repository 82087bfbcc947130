package build

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/sweep"
	"aiflow/flows/internal/testrun"
)

const (
	baselinesName = "baselines"
	// keepBaseline bounds what no key can hold, such as the date and the files under sandbox.mounts.
	keepBaseline = 24 * time.Hour
)

// A keptBaseline serves later builds of the same tree, for as long as the environment is the same.
type keptBaseline struct {
	Environment string           `json:"environment"`
	Baseline    testrun.Baseline `json:"baseline"`
}

func (b *build) recordBaseline(ctx context.Context) (err error) {
	if b.baseline, err = workspace.Look(ctx, b.space, "baseline", b.Base, b.findBaseline); err != nil {
		return fmt.Errorf("test the untouched tree: %w", err)
	}
	b.record("tests before the change", b.baseline.Suite.Output)
	return nil
}

// prepare records the baseline, and refuses to pay a model where no change could pass.
func (b *build) prepare(ctx context.Context) error {
	if err := b.recordBaseline(ctx); err != nil {
		return err
	}
	if obstacle := b.baseline.Obstacle(); obstacle != "" {
		return flow.Misuse(errors.New(obstacle))
	}
	return nil
}

func (b *build) findBaseline(ctx context.Context) (testrun.Baseline, error) {
	repo := b.space.Repo
	path, err := b.baselinePath()
	if err != nil {
		return testrun.Baseline{}, err
	}
	var kept keptBaseline
	// A file that is cut short counts as absent.
	if data, err := os.ReadFile(path); err == nil && !sweep.Idle(path, keepBaseline) && json.Unmarshal(data, &kept) == nil {
		if now, err := repo.Environment(ctx); err != nil || now == kept.Environment {
			flow.Progress(ctx, "[gate] an earlier build has tested the untouched tree")
			return kept.Baseline, err
		}
	}
	base, err := repo.Baseline(ctx, b.Base)
	// A failed install or a limit that was hit may go another way next time.
	if err != nil || len(base.Suite.Tests) == 0 || slices.ContainsFunc(base.Suite.Gaps, func(g testrun.Gap) bool { return g.Whole }) {
		return base, err
	}
	environment, err := repo.Environment(ctx)
	if err != nil {
		return base, err
	}
	data, err := json.Marshal(keptBaseline{environment, base})
	if err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, data, 0o600) // at worst, the next build runs the tests again
	}
	return base, err
}

// baselinePath names the file by the tree, the test command, the sandbox's settings and this very program.
func (b *build) baselinePath() (string, error) {
	name, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("find aiflow's own program: %w", err)
	}
	self, err := os.Stat(name)
	if err != nil {
		return "", fmt.Errorf("find aiflow's own program: %w", err)
	}
	settings, err := json.Marshal(b.Settings)
	key := sha256.Sum256(fmt.Appendf(nil, "%s %q %s %d %d", b.Base, b.Target.TestCmd, settings, self.Size(), self.ModTime().UnixNano()))
	return filepath.Join(filepath.Dir(b.space.Repo.Cache), baselinesName, fmt.Sprintf("%x.json", key[:16])), err
}
