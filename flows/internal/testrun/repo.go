package testrun

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"
	"sync"
	"time"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
)

// A Repo runs the checks on the snapshots of one repository. It is safe for concurrent use.
type Repo struct {
	Box       *sandbox.Sandbox
	Snapshots git.Snapshots
	// Cache is this repository's dependency cache on the host.
	Cache string
	// Scratch is a folder for throwaway checkouts, each removed after use.
	Scratch string
	// TestCmd is the owner's command, in place of detection.
	TestCmd string
	// Progress may be nil.
	Progress func(status string)
	// Journal, unless nil, keeps each run of the tests or the steps, so that none is repeated after a crash.
	Journal Journal

	// baseRuns holds the outcomes of steps on an untouched tree, which every round of a build may ask for.
	baseRuns sync.Map
}

// A Script is a shell script to run in a tree.
type Script struct {
	Text string   `json:"text"`
	Env  []string `json:"env,omitempty"`
	// Keep asks for a snapshot of what the script left.
	Keep bool `json:"keep,omitempty"`
	// Self provides sandbox.SelfPath.
	Self bool `json:"self,omitempty"`
	// Timeout, unless zero, takes the place of the sandbox's time limit.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// Ran is how a script ended.
type Ran struct {
	sandbox.Result
	// Tree is what the script left, if that was asked for, or else the tree as it was.
	Tree git.Tree `json:"tree"`
}

func (repo *Repo) progress(status string) {
	if repo.Progress != nil {
		repo.Progress(status)
	}
}

// Run runs a script in a checkout of the tree, with its dependencies in reach and no
// network. If the manifests have changed they are installed first, by another command,
// and if that fails it is the result.
func (repo *Repo) Run(ctx context.Context, tree git.Tree, s Script) (Ran, error) {
	c, err := repo.checkOut(ctx, tree)
	if err != nil {
		return Ran{}, err
	}
	defer c.remove()
	// A shell of its own keeps the line numbers of the script's errors true.
	cmd := sandbox.Command{Script: "exec /bin/sh -c " + snip.Shell(s.Text), Env: s.Env, Self: s.Self, Timeout: s.Timeout}
	r, ran, err := repo.within(ctx, c, installable(c.projects()), cmd)
	if err != nil || !ran || !s.Keep {
		return Ran{r, tree}, err
	}
	left, err := repo.Snapshots.Capture(ctx, c.dir, tree)
	return Ran{r, left}, err
}

// Install runs a script as its owner would in a fresh clone: with the registries in
// reach, and nothing installed. It keeps nothing.
func (repo *Repo) Install(ctx context.Context, tree git.Tree, s Script) (Ran, error) {
	c, err := repo.checkOutForInstall(ctx, tree)
	if err != nil {
		return Ran{}, err
	}
	defer c.remove()
	// The downloads go to a cache of their own, since /tmp counts as memory.
	cache := c.dir + ".cache"
	defer os.Remove(cache + ".lock")
	defer os.RemoveAll(cache)
	env := []string{"npm_config_cache=" + sandbox.CacheDir, "PIP_NO_CACHE_DIR=1", "GOMODCACHE=" + sandbox.CacheDir, "GOFLAGS=-modcacherw"}
	r, err := repo.Box.Run(ctx, sandbox.Command{Script: s.Text, Env: append(env, s.Env...), Dir: c.dir, Cache: cache, Install: true, Timeout: s.Timeout})
	return Ran{r, tree}, err
}

// Resolve brings the lock files in line with the manifests, with the registries in reach.
// The tree that it returns differs in those files alone, and not at all if it fails.
func (repo *Repo) Resolve(ctx context.Context, tree git.Tree) (Ran, error) {
	c, err := repo.checkOutForInstall(ctx, tree)
	if err != nil {
		return Ran{}, err
	}
	defer c.remove()
	deps := distinct(c.projects())
	var script strings.Builder
	var locks []string
	for _, d := range deps {
		if d.resolve != "" {
			fmt.Fprintf(&script, "%scd %s\n%s\n", d.prologue(), snip.Shell(inWork(d.dir)), d.resolve)
			for _, name := range d.locks {
				locks = append(locks, path.Join(d.dir, name))
			}
		}
	}
	if script.Len() == 0 {
		return Ran{Tree: tree}, nil
	}
	repo.progress("resolving dependencies")
	r, err := repo.Box.Run(ctx, sandbox.Command{Script: "set -e\n" + script.String(), Dir: c.dir, Cache: repo.Cache, Install: true})
	if err = errors.Join(err, missingTool(r, deps)); err != nil || r.ExitCode != 0 {
		return Ran{r, tree}, err
	}
	left, err := repo.Snapshots.Capture(ctx, c.dir, tree)
	if err != nil {
		return Ran{}, err
	}
	resolved, err := repo.Snapshots.Overlay(ctx, tree, left, locks)
	return Ran{r, resolved}, err
}
