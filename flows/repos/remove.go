package repos

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

type removeJob struct {
	forges.Access
	Name    string `arg:"NAME"`
	Discard bool   `flag:"discard-unpushed" help:"also delete branches that exist only in aiflow's clone"`
}

func (*removeJob) NeedsConfirm() bool { return true }

func (j *removeJob) Run(ctx context.Context) (delivery.Report, error) {
	a, err := repos.Find(ctx, j.Name)
	if err != nil {
		return delivery.Report{}, err
	}
	if a == nil {
		return delivery.Report{}, fmt.Errorf("no repository is named %q: `repos` lists the names", j.Name)
	}
	r := delivery.Report{Title: "Removed " + a.Name, Result: a}
	if a.URL == "" {
		r.Notes = []string{"Its files stay in " + flow.Relocate(ctx, a.Path) + "."}
	} else if discarded, err := j.removeClone(ctx, *a); err != nil {
		return delivery.Report{}, err
	} else if discarded != "" {
		r.Notes = []string{"Discarded " + discarded + "."}
	}
	return r, errors.Join(flow.Forget(ctx, repos.Key(a.Name)), flow.Forget(ctx, repos.SeenKey(a.Name)))
}

// removeClone returns the names of the unpushed branches that went with it.
func (j *removeJob) removeClone(ctx context.Context, a repos.Alias) (discarded string, err error) {
	dir, err := a.CloneDir(ctx)
	if err != nil {
		return "", err
	}
	clone := git.Clone{Dir: dir}
	unlock, err := clone.Lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	unpushed, err := clone.Unpushed(ctx)
	if len(unpushed) > 0 && !j.Discard {
		// The owner may have pushed them by hand. A remote that does not answer has none.
		tips, _ := a.Remote(j.Access).Tips(ctx, dir)
		unpushed = slices.DeleteFunc(unpushed, func(b git.Branch) bool { return slices.Contains(tips, b.Commit) })
	}
	var names []string
	for _, b := range unpushed {
		names = append(names, b.Name)
	}
	discarded = strings.Join(names, ", ")
	switch {
	case j.Discard:
	case err != nil:
		return "", fmt.Errorf("%s is not removed, since %s could not be checked for unpushed branches; --discard-unpushed deletes it anyway: %w", a.Name, dir, err)
	case discarded != "":
		return "", fmt.Errorf("%s is not removed, since its clone has the only copy of %s. Push or fetch from %s first, "+
			"or delete that work with `repos remove %[1]s --discard-unpushed`", a.Name, discarded, dir)
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", fmt.Errorf("delete the clone of %s: %w", a.Name, err)
	}
	return discarded, nil
}
