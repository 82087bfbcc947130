package gate

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aiflow/flows/internal/gate/source"
	"aiflow/flows/internal/git"
)

// A change is the files that differ between two trees.
type change struct {
	base, tree git.Tree
	files      map[string]*changedFile
	paths      []string
}

// A changedFile has an empty text on a side that lacks it.
type changedFile struct {
	old, now       *source.File
	added, deleted bool
	// test is set for a whole file of tests, config for one that only steers a runner,
	// and mixed for one that holds something else beside tests or a runner's settings.
	test, config, mixed bool
}

func (g *Gate) compare(ctx context.Context, base, tree git.Tree) (*change, error) {
	changes, err := g.Snapshots.Changes(ctx, base, tree)
	if err != nil {
		return nil, err
	}
	c := &change{base: base, tree: tree, files: map[string]*changedFile{}}
	var before, after []string
	for _, one := range changes {
		empty := source.Parse(one.Path, nil)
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
	parse := func(name string, data []byte) *source.File {
		if source.LanguageOf(name) == "" && !IsTest(name) && !isManifest(name) {
			data = nil
		}
		return source.Parse(name, []byte(strings.TrimPrefix(string(data), "\ufeff")))
	}
	if err := g.Snapshots.View(base).ReadEach(ctx, before, func(name string, data []byte) error {
		c.files[name].old = parse(name, data)
		return nil
	}); err != nil {
		return nil, err
	}
	if err := g.Snapshots.View(tree).ReadEach(ctx, after, func(name string, data []byte) error {
		c.files[name].now = parse(name, data)
		return nil
	}); err != nil {
		return nil, err
	}
	for name, f := range c.files {
		f.config = isConfig(name, f, g.TestCmd)
		f.test = IsTest(name) && !isManifest(name)
		f.mixed = !f.test && settings(f.old) != settings(f.now)
	}
	return c, nil
}

func isConfig(name string, f *changedFile, testCmd string) bool {
	base := path.Base(name)
	stem := strings.TrimSuffix(base, path.Ext(base))
	named := strings.FieldsFunc(testCmd, func(r rune) bool { return strings.ContainsRune(" \t\n;&|=\"'", r) })
	switch {
	case slices.Contains([]string{"conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "tox.ini", "sitecustomize.py"}, base),
		strings.HasPrefix(base, "jest.config."), strings.HasPrefix(base, "vitest.config."),
		slices.Contains([]string{"vitest.workspace", "jest.setup", "vitest.setup"}, stem),
		strings.HasSuffix("/"+name, "/.cargo/config.toml"):
		return true
	case stem == "vite.config":
		return strings.Contains(f.old.Text+f.now.Text, "test:")
	case strings.HasSuffix(base, "_test.go"):
		return f.added && (f.now.Defines("TestMain") || f.now.Defines("init"))
	}
	return !IsTest(name) && (slices.Contains(named, name) || slices.Contains(named, "./"+name) || name == "Makefile" && slices.Contains(named, "make"))
}

// runnerSections names the sections of a manifest that steer a runner.
func runnerSections(name string) []string {
	return map[string][]string{
		"pyproject.toml": {"tool.pytest"},
		"setup.cfg":      {"tool:pytest"},
		"Cargo.toml":     {"test", "profile.test"},
	}[path.Base(name)]
}

func runnerKeys() []string { return []string{"scripts", "jest", "vitest"} }

// settings returns the part of a file that is tests, or steers a runner.
func settings(f *source.File) string {
	switch {
	case f.Language == source.Rust:
		_, tests := f.Split()
		return tests
	case path.Base(f.Path) == "package.json":
		return fmt.Sprint(packageOf(f).testCommands()) + gjson.Get(f.Text, "jest|@ugly").Raw + gjson.Get(f.Text, "vitest|@ugly").Raw
	}
	_, sections := cutSections(f.Text, runnerSections(f.Path))
	return strings.TrimSpace(sections)
}

func packageOf(f *source.File) (m packageJSON) {
	// A broken file has no settings, and its own run says that it is broken.
	_ = json.Unmarshal([]byte(f.Text), &m)
	return m
}

// withSettings returns one file's text with the settings of another.
func withSettings(f, other *source.File) []byte {
	switch {
	case f.Language == source.Rust:
		code, _ := f.Split()
		return []byte(code + settings(other))
	case path.Base(f.Path) == "package.json":
		var own, others map[string]json.RawMessage
		if json.Unmarshal([]byte(f.Text), &own) != nil || own == nil {
			return []byte(f.Text)
		}
		_ = json.Unmarshal([]byte(other.Text), &others)
		for _, key := range runnerKeys() {
			if own[key] = others[key]; own[key] == nil {
				delete(own, key)
			}
		}
		text, _ := json.Marshal(own)
		return text
	}
	return []byte(withoutSections(f.Text, runnerSections(f.Path)...) + "\n" + settings(other) + "\n")
}

// cutSections parts a TOML or INI text into the named sections, with those below them, and the rest.
func cutSections(text string, names []string) (rest, sections string) {
	var parts [2]strings.Builder
	into := &parts[0]
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "[") {
			header, _, _ := strings.Cut(strings.TrimLeft(line, "[ "), "]")
			into = &parts[0]
			if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(strings.TrimSpace(header)+".", name+".") }) {
				into = &parts[1]
			}
		}
		into.WriteString(line)
	}
	return parts[0].String(), parts[1].String()
}

func withoutSections(text string, names ...string) string {
	rest, _ := cutSections(text, names)
	return strings.TrimSpace(rest)
}

func (c *change) where(is func(name string, f *changedFile) bool) []string {
	return slices.DeleteFunc(slices.Clone(c.paths), func(name string) bool { return !is(name, c.files[name]) })
}

func (f *changedFile) inline() bool { return f.mixed && f.now.Language == source.Rust }

// steers says whether the file changes how the runner behaves.
func (f *changedFile) steers() bool { return f.config || f.mixed && !f.inline() }

// altersSteps says whether the file edits or removes a script, or a setting of a runner.
func (f *changedFile) altersSteps() bool {
	if f.added || f.test || f.deleted && !f.config {
		return false
	}
	if path.Base(f.now.Path) == "package.json" {
		now := packageOf(f.now).Scripts
		for name, script := range packageOf(f.old).Scripts {
			if now[name] != script {
				return true
			}
		}
	}
	return f.steers()
}

// touchesOldTests says whether the old tests may do differently for a reason other than the code.
func (f *changedFile) touchesOldTests() bool { return f.steers() || (f.test || f.inline()) && !f.added }

// edited returns the existing test files that lost or changed some of their text.
func (c *change) edited() []string {
	return c.where(func(_ string, f *changedFile) bool {
		if f.deleted {
			return f.test && strings.TrimSpace(f.old.Text) != "" || f.inline()
		}
		return !f.added && (f.test || f.inline()) && !f.now.Keeps(f.old, f.inline())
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
		onlyTests := f.test || f.config && !strings.HasPrefix(path.Base(name), "vite.") && name != "Makefile"
		return !onlyTests && !isDoc(name)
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
		if f.added && !isManifest(name) {
			names[source.Stem(name)] = true
		}
	}
	return names
}

// withOldTests is the changed tree with the base's tests and runner settings put back.
func (g *Gate) withOldTests(ctx context.Context, c *change) (git.Tree, error) {
	return g.withOldSettings(ctx, c, c.where(func(_ string, f *changedFile) bool { return f.test || f.config || f.mixed && !f.deleted }))
}

// withOldSettings is the changed tree with the tests, scripts and runner settings of these files put back.
func (g *Gate) withOldSettings(ctx context.Context, c *change, names []string) (git.Tree, error) {
	var whole []string
	merged := map[string][]byte{}
	for _, name := range names {
		if f := c.files[name]; f.test || f.config {
			whole = append(whole, name)
		} else {
			merged[name] = withSettings(f.now, f.old)
		}
	}
	tree, err := g.Snapshots.Overlay(ctx, c.tree, c.base, whole)
	if err != nil || len(merged) == 0 {
		return tree, err
	}
	return g.Snapshots.Write(ctx, tree, merged)
}

// withOldCode is the base with the change's tests, runner settings and manifests.
func (g *Gate) withOldCode(ctx context.Context, c *change) (git.Tree, error) {
	brought := c.where(func(name string, f *changedFile) bool { return f.test || f.config || isManifest(name) })
	tree := c.base
	var err error
	if len(brought) > 0 {
		tree, err = g.Snapshots.Overlay(ctx, c.base, c.tree, brought)
	}
	merged := map[string][]byte{}
	for name, f := range c.files {
		if f.inline() && !f.added {
			merged[name] = withSettings(f.old, f.now)
		}
	}
	if err != nil || len(merged) == 0 {
		return tree, err
	}
	return g.Snapshots.Write(ctx, tree, merged)
}
