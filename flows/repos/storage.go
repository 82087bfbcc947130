package repos

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

// keepUnnamed is how long a clone that no alias names outlasts its last fetch.
const keepUnnamed = 30 * 24 * time.Hour

func clonesIn(dir string) (clones []git.Clone, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".git") {
			clones = append(clones, git.Clone{Dir: filepath.Join(dir, entry.Name())})
		}
	}
	return clones, err
}

func backUpClones(ctx context.Context, dir string, save func(string) error) error {
	clones, err := clonesIn(dir)
	for _, clone := range clones {
		err = errors.Join(err, backUp(ctx, clone, save))
	}
	return err
}

// backUp saves the whole of a clone that has an unpushed branch, or may have: the remote may
// have lost the branch's parents by the time of a restore.
func backUp(ctx context.Context, clone git.Clone, save func(string) error) error {
	if unlock, err := clone.Lock(ctx); err == nil { // where no lock can be made, nothing is fetched either
		defer unlock()
	}
	if unpushed, err := clone.Unpushed(ctx); err != nil || len(unpushed) > 0 {
		return save(clone.Dir)
	}
	return save(filepath.Join(clone.Dir, git.HostKeysFile))
}

// tidyClones removes the idle clones of pull requests, and of aliases that were removed on
// another machine. LocalDir and LocalPullDir bring back what a run still needs.
func tidyClones(ctx context.Context, dir string) error {
	aliases, err := repos.All(ctx)
	if err != nil {
		return err
	}
	named := map[string]bool{}
	for _, a := range aliases {
		named[a.CloneName()] = true
	}
	clones, err := clonesIn(dir)
	for _, clone := range clones {
		if !named[filepath.Base(clone.Dir)] {
			err = errors.Join(err, clone.RemoveIfIdle(ctx, keepUnnamed))
		}
	}
	return err
}
