package gate

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

// A change is the files that differ between two trees.
type change struct {
	snapshots  git.Snapshots
	base, tree git.Tree
	files      map[string]*changedFile
	paths      []string
	// oldTests has the stems of the base's test files that are still there, if a build file has changed.
	oldTests map[string]bool
}

// A changedFile has an empty text on a side that lacks it.
type changedFile struct {
	old, now       *lang.File
	added, deleted bool
	// test is set for a whole file of tests, config for one that only steers a runner,
	// and mixed for one that holds something else beside tests or a runner's settings.
	test, config, mixed bool
	// builds is set for a config that says how the code is built too.
	builds bool
}

// compare reads the change. With byStatus, the files of make, CMake and the like are a runner's settings.
func compare(ctx context.Context, repo *testrun.Repo, base, tree git.Tree, byStatus bool) (*change, error) {
	changes, err := repo.Snapshots.Changes(ctx, base, tree)
	if err != nil {
		return nil, err
	}
	c := &change{snapshots: repo.Snapshots, base: base, tree: tree, files: map[string]*changedFile{}}
	var before, after []string
	for _, one := range changes {
		empty := lang.Parse(one.Path, "")
		f := &changedFile{old: empty, now: empty, added: one.Status == "added", deleted: one.Status == "deleted"}
		c.files[one.Path] = f
		if !f.added {
			before = append(before, one.Path)
		}
		if !f.deleted {
			after = append(after, one.Path)
		}
	}
	c.paths = slices.Sorted(maps.Keys(c.files))
	parse := func(tree git.Tree, names []string, side func(*changedFile, *lang.File)) error {
		return repo.Snapshots.View(tree).ReadEach(ctx, names, func(name string, data []byte) error {
			if lang.Of(name) != "" || lang.IsTest(name) || testrun.IsManifest(name) ||
				byStatus && (lang.IsSource(name) || testrun.IsBuildFile(name) || bytes.HasPrefix(data, []byte("#!"))) {
				side(c.files[name], lang.Parse(name, string(data)))
			}
			return nil
		})
	}
	if err := errors.Join(parse(base, before, func(f *changedFile, old *lang.File) { f.old = old }),
		parse(tree, after, func(f *changedFile, now *lang.File) { f.now = now })); err != nil {
		return nil, err
	}
	for name, f := range c.files {
		f.builds = byStatus && testrun.IsBuildFile(name)
		f.config = f.builds || repo.IsConfig(f.old, f.now, f.added)
		f.test = lang.IsTest(name) && !testrun.IsManifest(name) && !f.builds
		f.mixed = !f.test && testrun.Settings(f.old) != testrun.Settings(f.now)
	}
	if len(c.where(func(_ string, f *changedFile) bool { return f.builds })) > 0 {
		paths, err := repo.Snapshots.List(ctx, base)
		c.oldTests = map[string]bool{}
		for _, name := range paths {
			if lang.IsTest(name) && lang.IsSource(name) && (c.files[name] == nil || !c.files[name].deleted) {
				c.oldTests[stemOf(name)] = true
			}
		}
		return c, err
	}
	return c, nil
}

func (c *change) where(is func(name string, f *changedFile) bool) []string {
	return slices.DeleteFunc(slices.Clone(c.paths), func(name string) bool { return !is(name, c.files[name]) })
}

func (f *changedFile) inline() bool { return f.mixed && f.now.Language == lang.Rust }

// steers says whether the file changes how the runner behaves.
func (f *changedFile) steers() bool { return f.config || f.mixed && !f.inline() }

// altersSteps says whether the file edits or removes a script, or a setting of a runner.
func (f *changedFile) altersSteps() bool {
	if f.added || f.test || f.builds || f.deleted && !f.config {
		return false
	}
	return testrun.EditsScripts(f.old, f.now) || f.steers()
}

// touchesOldTests says whether the old tests may do differently for a reason other than the code.
func (f *changedFile) touchesOldTests() bool { return f.steers() || (f.test || f.inline()) && !f.added }

// edited returns the existing test files that lost or changed some of their text.
func (c *change) edited() []string {
	return c.where(func(_ string, f *changedFile) bool {
		if f.builds && !f.added {
			return c.weakensTests(f)
		}
		if f.deleted {
			return f.test && strings.TrimSpace(f.old.Text) != "" || f.inline()
		}
		return !f.added && (f.test || f.inline()) && !f.now.Keeps(f.old, f.inline()) && !c.onlyRegisters(f)
	})
}

// code returns the files that are neither tests nor docs.
func (c *change) code() []string {
	return c.where(func(name string, f *changedFile) bool {
		if f.inline() {
			before, _ := f.old.Split()
			after, _ := f.now.Split()
			return before != after
		}
		// Vite's config steers the build too.
		onlyTests := f.test || f.config && !strings.HasPrefix(path.Base(name), "vite.") && name != "Makefile" &&
			(!f.builds || lang.IsTest(name) || strings.HasPrefix(name, "."))
		return !onlyTests && !testrun.IsDoc(name)
	})
}

// names returns the names that the code gained or now defines differently, new modules among them.
func (c *change) names() map[string]bool {
	names := map[string]bool{}
	for _, name := range c.code() {
		f := c.files[name]
		for _, changed := range f.now.ChangedNames(f.old) {
			names[changed] = true
		}
		if f.added && !testrun.IsManifest(name) {
			names[lang.Stem(name)] = true
		}
	}
	return names
}

// withOldTests is the changed tree with the base's tests and runner settings put back.
func (c *change) withOldTests(ctx context.Context) (git.Tree, error) {
	return c.withOldSettings(ctx, c.where(func(_ string, f *changedFile) bool { return f.test || f.config || f.mixed && !f.deleted }))
}

// withOldSettings is the changed tree with the tests, scripts and runner settings of these files put back.
func (c *change) withOldSettings(ctx context.Context, names []string) (git.Tree, error) {
	var whole []string
	merged := map[string][]byte{}
	for _, name := range names {
		if f := c.files[name]; f.builds && !f.added && !f.deleted {
			merged[name] = []byte(c.withNewSources(f))
		} else if f.test || f.config {
			whole = append(whole, name)
		} else {
			merged[name] = testrun.WithSettings(f.now, f.old)
		}
	}
	return c.combine(ctx, c.tree, c.base, whole, merged)
}

// withOldCode is the base with the change's tests, runner settings and manifests.
func (c *change) withOldCode(ctx context.Context) (git.Tree, error) {
	merged := map[string][]byte{}
	for name, f := range c.files {
		if f.inline() && !f.added {
			merged[name] = testrun.WithSettings(f.old, f.now)
		} else if f.builds && !f.deleted {
			// The old code lacks the new sources, and would fail to build for that alone.
			code, _ := c.listed(f)
			merged[name] = []byte(unlisted(f.now.Text, code))
		}
	}
	whole := c.where(func(name string, f *changedFile) bool { return f.test || f.config || testrun.IsManifest(name) })
	return c.combine(ctx, c.base, c.tree, whole, merged)
}

// combine returns a tree with some files taken whole from another, and some written anew.
func (c *change) combine(ctx context.Context, tree, from git.Tree, whole []string, merged map[string][]byte) (_ git.Tree, err error) {
	if len(whole) > 0 {
		tree, err = c.snapshots.Overlay(ctx, tree, from, whole)
	}
	if err != nil || len(merged) == 0 {
		return tree, err
	}
	return c.snapshots.Write(ctx, tree, merged)
}
