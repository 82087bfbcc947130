package testrun

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
)

// dependencies say how a project's packages get into the cache, and from there into reach.
// In each script, $d is the folder of the cache that belongs to the key.
type dependencies struct {
	// tool is the program without which nothing works, and advice says how to get it.
	tool, advice string
	// dir holds the manifests, and key is a digest of all that an install depends on.
	dir, key string
	// marks name further things that an install under the same key must have covered.
	marks []string
	// install runs in dir with the registries in reach, and stops at the first failure.
	install string
	// enter runs in WorkDir before any other command.
	enter string
	// resolve runs like install, and may change the lock files, which are in dir.
	resolve string
	locks   []string
}

// Files that a command leaves in OutDir in place of running.
const (
	noTool      = ".no-tool"
	uninstalled = ".uninstalled"
)

// leftOut is a file of $d that lists the packages which an install went on without. A command copies it to OutDir.
const leftOut = ".left-out"

// prologue sets $d, and defines installed. A new version of the tool gets a folder of its own.
func (d dependencies) prologue() string {
	return fmt.Sprintf(`d=$(command -v %[1]s) || { echo %[1]s >%[2]s; exit 127; }
d=%[3]s/%[1]s-%[4]s/%[5]s-$(stat -Lc %%s "$d")
installed() { for mark in %[6]s; do [ -e "$d/$mark" ] || return 1; done; }
`, d.tool, path.Join(sandbox.OutDir, noTool), sandbox.CacheDir, digest(d.dir), d.key, d.allMarks())
}

func (d dependencies) allMarks() string {
	return strings.Join(append([]string{"ready"}, d.marks...), " ")
}

// installScript keeps one older key, since the untouched tree may be tested again.
func (d dependencies) installScript() string {
	return d.prologue() + fmt.Sprintf(`installed && exit
set -e
[ -e "$d/ready" ] || rm -rf "$d"
mkdir -p "$d" && touch "$d"
ls -dt "${d%%/*}"/* | grep -vxF "$d" | tail -n +2 | xargs rm -rf
cd %s
%s
cd "$d" && touch %s
`, snip.Shell(inWork(d.dir)), d.install, d.allMarks())
}

// distinct returns the projects' dependencies, which the members of a workspace share.
func distinct(projects []*project) []dependencies {
	var all []dependencies
	for _, p := range projects {
		if !slices.ContainsFunc(all, func(d dependencies) bool { return d.tool == p.deps.tool && d.dir == p.deps.dir }) {
			all = append(all, p.deps)
		}
	}
	return all
}

// within runs a command in a checkout with the dependencies in reach. The command itself
// looks whether they are installed, since the cache may be emptied between any two.
// If an install fails, that is the result, and ran is false.
func (repo *Repo) within(ctx context.Context, c *checkout, deps []dependencies, cmd sandbox.Command) (r sandbox.Result, ran bool, err error) {
	var checks, enters strings.Builder
	// The first project comes last, so that its programs lead the PATH.
	for i, d := range slices.Backward(deps) {
		fmt.Fprintf(&checks, "%sinstalled || echo %d >>%s\nd%[2]d=$d\n", d.prologue(), i, path.Join(sandbox.OutDir, uninstalled))
		fmt.Fprintf(&enters, "d=$d%d\n[ ! -s \"$d/%s\" ] || cat \"$d/%[2]s\" >>%s/%[2]s\n%[4]s\n", i, leftOut, sandbox.OutDir, d.enter)
	}
	cmd.Script = fmt.Sprintf("%s[ ! -e %s ] || exit 1\n%s%s", &checks, path.Join(sandbox.OutDir, uninstalled), &enters, cmd.Script)
	cmd.Dir, cmd.Cache = c.dir, repo.Cache
	const mostInstalls = 2
	for installs := 0; ; installs++ {
		if r, err = repo.Box.Run(ctx, cmd); err != nil {
			return r, false, err
		}
		if err := missingTool(r, deps); err != nil {
			return r, false, err
		}
		missing := strings.Fields(string(r.Files[uninstalled]))
		if len(missing) == 0 {
			return r, true, nil
		}
		if installs == mostInstalls {
			return sandbox.Result{ExitCode: 1, Output: "the dependencies do not stay in the cache: raise sandbox.cache_size"}, false, nil
		}
		for i, d := range deps {
			if slices.Contains(missing, fmt.Sprint(i)) {
				if r, err = repo.install(ctx, c.tree, d); err != nil || r.ExitCode != 0 {
					return r, false, err
				}
			}
		}
	}
}

type missingToolError struct{ tool, advice string }

func (e missingToolError) Error() string {
	return fmt.Sprintf("the sandbox has no %s, which this repository needs: %s", e.tool, e.advice)
}

func missingTool(r sandbox.Result, deps []dependencies) error {
	for _, d := range deps {
		if strings.TrimSpace(string(r.Files[noTool])) == d.tool {
			return missingToolError{d.tool, d.advice}
		}
	}
	return nil
}

// install has a checkout of its own, so that nothing it leaves there meets the tests.
func (repo *Repo) install(ctx context.Context, tree git.Tree, d dependencies) (sandbox.Result, error) {
	repo.progress("installing dependencies (" + d.tool + ")")
	c, err := repo.checkOutForInstall(ctx, tree)
	if err != nil {
		return sandbox.Result{}, err
	}
	defer c.remove()
	r, err := repo.Box.Run(ctx, sandbox.Command{Script: d.installScript(), Dir: c.dir, Cache: repo.Cache, Install: true})
	if r.ExitCode != 0 {
		r.Output = "the dependencies could not be installed:\n" + r.Output
	}
	return r, err
}
