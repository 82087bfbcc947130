package git_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/git"
)

// files maps paths to texts. A text that starts with "->" is a link, and one with "#!" is executable.
type files map[string]string

func (f files) write(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755), os.RemoveAll(name))
		if target, ok := strings.CutPrefix(text, "->"); ok {
			must(t, os.Symlink(target, name))
		} else if strings.HasPrefix(text, "#!") {
			must(t, os.WriteFile(name, []byte(text), 0o755))
		} else {
			must(t, os.WriteFile(name, []byte(text), 0o644))
		}
	}
	return dir
}

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func (f files) wantIn(t *testing.T, dir string) {
	t.Helper()
	got := files{}
	must(t, filepath.WalkDir(dir, func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		path := name[len(dir)+1:]
		if target, err := os.Readlink(name); err == nil {
			got[path] = "->" + target
			return nil
		}
		data, err := os.ReadFile(name)
		if info, _ := d.Info(); info.Mode()&0o100 != 0 != strings.HasPrefix(string(data), "#!") {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		got[path] = string(data)
		return err
	}))
	if !maps.Equal(got, f) {
		t.Errorf("got  %q\nwant %q", got, f)
	}
}

type snapshots struct {
	git.Snapshots
	t *testing.T
}

func newSnapshots(t *testing.T) snapshots {
	t.Helper()
	githubtest.Need(t, "git")
	s, err := git.OpenSnapshots(t.Context(), filepath.Join(t.TempDir(), "snap shots"))
	must(t, err)
	return snapshots{s, t}
}

func (s snapshots) tree(tree git.Tree, err error) git.Tree {
	s.t.Helper()
	must(s.t, err)
	return tree
}

func (s snapshots) of(f files) git.Tree {
	s.t.Helper()
	return s.tree(s.ImportFolder(s.t.Context(), f.write(s.t, s.t.TempDir()), nil))
}

func (s snapshots) checkout(tree git.Tree) string {
	s.t.Helper()
	dir := filepath.Join(s.t.TempDir(), "out")
	must(s.t, s.Checkout(s.t.Context(), tree, dir))
	return dir
}

func awkward() files {
	return files{
		"a b/é\n\"\\.txt": "x", "-x": "", ":(top)y": "y", "caf\xc3\xa9": "caf\xe9", "run": "#!/bin/sh\n", "link": "->../../outside", "git~1": "short",
		"dos.txt": "1\r\n$Id$\r\n", "unix.txt": "1\n", "bin": "\x00\x01",
	}
}

func TestImportIsByteForByte(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"sha1", "sha256"} {
		s, r := newSnapshots(t), githubtest.NewRepo(t)
		must(t, os.RemoveAll(filepath.Join(r.Dir, ".git")))
		r.Git("init", "--quiet", "--object-format="+format)
		r.Git("config", "core.protectNTFS", "false")
		awkward().write(t, r.Dir)
		r.Commit()
		rules := files{".gitattributes": "* text eol=crlf ident filter=x\nunix.txt working-tree-encoding=UTF-16\n", ".gitignore": "*.txt\n"}
		rules.write(t, r.Dir)
		r.Git("add", ".gitattributes", ".gitignore")
		r.Git("update-index", "--add", "--cacheinfo", "160000,"+r.Git("rev-parse", "HEAD")+",module")
		commit := r.Git("commit-tree", "-m", "rules", r.Git("write-tree"))
		r.Git("config", "core.autocrlf", "true")
		must(t, os.Mkdir(filepath.Join(r.Dir, "module"), 0o755))

		tree := s.tree(s.Import(t.Context(), git.View{Dir: filepath.Join(r.Dir, ".git"), Rev: commit}))
		awkward().with(rules).wantIn(t, s.checkout(tree))
		for _, rev := range []string{commit, git.Index, git.WorkTree} {
			if again := s.tree(s.Import(t.Context(), git.View{Dir: r.Dir, Rev: rev})); again != tree {
				t.Errorf("%s, %s: the same files gave another id", format, rev)
			}
		}
		if again := s.tree(s.Capture(t.Context(), s.checkout(tree), tree)); again != tree {
			t.Errorf("%s: an untouched checkout gave another id", format)
		}
		if paths, err := s.List(t.Context(), tree); !slices.Equal(paths, slices.Sorted(maps.Keys(awkward().with(rules)))) {
			t.Errorf("listed %q, %v", paths, err)
		}
	}
}

func TestImportFolderChoosesFiles(t *testing.T) {
	t.Parallel()
	s, r := newSnapshots(t), githubtest.NewRepo(t)
	tracked := files{".gitignore": "/ignored\n*.log\n", "test/.env": "A=1", "sub/a": "a", "node_modules/kept": "k"}
	tracked.with(files{"gone": "", "moved/secret": "", "state/db": ""}).write(t, r.Dir)
	r.Commit()
	must(t, os.Remove(filepath.Join(r.Dir, "gone")), syscall.Mkfifo(filepath.Join(r.Dir, "fifo"), 0o600))
	fresh := files{".env.example": "A=", "sub/new": "n", "moved": "->" + files{"secret": "s"}.write(t, t.TempDir()), "nested/n": "n"}
	plain := files{".gitignore": "*.tmp\n", ".golangci.yml": "", "pkg/target/t.go": "t", "Cargo.toml": ""}
	fresh.with(files{".env": "K", "sub/.env.local": "K", "x.log": "", "config.yaml": "K", "node_modules/new": ""}).write(t, r.Dir)
	plain.with(files{"a.tmp": "", ".env": "K", "target/x": "", "web/node_modules/x": "", ".ssh/id": "K"}).write(t, filepath.Join(r.Dir, "ignored"))
	r.Git("init", "--quiet", "nested")

	private := []string{filepath.Join(r.Dir, "state"), filepath.Join(r.Dir, "config.yaml"), filepath.Dir(r.Dir), "/absent"}
	for folder, want := range map[string]files{".": tracked.with(fresh), "sub": {"a": "a", "new": "n"}, "ignored": plain, "missing": {}} {
		want.wantIn(t, s.checkout(s.tree(s.ImportFolder(t.Context(), filepath.Join(r.Dir, folder), private))))
	}
	if tree := s.of(nil); tree != git.EmptyTree {
		t.Errorf("an empty folder is %s", tree)
	}
	huge := filepath.Join(r.Dir, "huge")
	must(t, os.WriteFile(huge, nil, 0o600), os.Truncate(huge, 1<<40))
	if _, err := s.ImportFolder(t.Context(), r.Dir, nil); !errors.Is(err, git.ErrLimit) || !strings.Contains(err.Error(), "huge is too large") {
		t.Errorf("a huge file: %v", err)
	}
}

func TestImportFolderSeesAChangeThatKeepsSizeAndTime(t *testing.T) {
	t.Parallel()
	s, dir := newSnapshots(t), t.TempDir()
	for _, text := range []string{"one", "two"} {
		files{"f": text}.write(t, dir)
		must(t, os.Chtimes(filepath.Join(dir, "f"), time.Time{}, time.Unix(1e9, 0)))
		time.Sleep(2100 * time.Millisecond) // until the file is old enough to be remembered
		for range 2 {
			files{"f": text}.wantIn(t, s.checkout(s.tree(s.ImportFolder(t.Context(), dir, nil))))
		}
	}
}

func TestCaptureLeavesOutLitter(t *testing.T) {
	t.Parallel()
	s := newSnapshots(t)
	base := s.of(files{".gitignore": "*.log\nbuild/\n", "Cargo.toml": "", "edited": "1", "gone/a": "", "piped": "", "image": "\x001", "swap": "file"})
	base = s.tree(s.Write(t.Context(), base, map[string][]byte{"kept.log": []byte("1")}))
	dir := s.checkout(base)
	for _, name := range []string{"gone", "piped", "swap"} {
		must(t, os.RemoveAll(filepath.Join(dir, name)))
	}
	changed := files{"edited": "#!", "kept.log": "2", "image": "\x002", "new/:a\nb": "n", "swap/in": "i", "out": "->/etc", "inner/f": "f"}
	changed.with(files{
		"x.log": "", "a/build/x": "", "node_modules/x": "", "p/__pycache__/x": "", "target/x": "", "p.egg-info/x": "", "program": "\x7fELF\x00",
		".git/config": "", "inner/.GIT/config": "", "new/.git": "gitdir: /", "huge": "text",
	}).write(t, dir)
	must(t, os.Truncate(filepath.Join(dir, "huge"), 1<<40), syscall.Mkfifo(filepath.Join(dir, "piped"), 0o600), syscall.Mkfifo(filepath.Join(dir, "new/.gitignore"), 0o600))

	changed.with(files{".gitignore": "*.log\nbuild/\n", "Cargo.toml": ""}).wantIn(t, s.checkout(s.tree(s.Capture(t.Context(), dir, base))))

	must(t, os.Truncate(filepath.Join(dir, "edited"), 1<<40))
	if _, err := s.Capture(t.Context(), dir, base); !errors.Is(err, git.ErrLimit) {
		t.Errorf("a file that grew without end: %v", err)
	}
	if tree := s.tree(s.Capture(t.Context(), t.TempDir(), base)); tree != git.EmptyTree {
		t.Errorf("an emptied folder is %s", tree)
	}
}

func TestWriteOverlayAndChanges(t *testing.T) {
	t.Parallel()
	s := newSnapshots(t)
	base := s.of(files{"run": "#!1\n", "d/f": "f\n", "link": "->d", "old": "1\n2\n"})
	for name, want := range map[string]string{
		"/abs": "absolute", "a/../b": `".."`, "x/.GiT/config": ".git", "d": "is a folder", "link": "is a symbolic link", "link/f": "through the symbolic link",
		"run/x": "which is a file", "": "no file", "e/": "no file", "a\x00": "NUL", strings.Repeat("x", 256): "too long",
	} {
		if _, err := s.Write(t.Context(), base, map[string][]byte{name: {}}); !errors.Is(err, git.ErrPath) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", name, err)
		}
	}
	if _, err := s.Write(t.Context(), base, map[string][]byte{"n": {}, "n/m": {}}); !errors.Is(err, git.ErrPath) {
		t.Errorf("a file and a folder of one name: %v", err)
	}
	next := s.tree(s.Write(t.Context(), base, map[string][]byte{"./run": []byte("#!2\n"), "d/f": nil, "d": {}, "old": nil, "absent": nil}))
	files{"run": "#!2\n", "d": "", "link": "->d"}.wantIn(t, s.checkout(next))

	want := []git.Change{{Path: "d", Status: "added"}, {Path: "d/f", Status: "deleted", Removed: 1}, {Path: "old", Status: "deleted", Removed: 2}, {Path: "run", Status: "modified", Added: 1, Removed: 1}}
	if got, err := s.Changes(t.Context(), base, next); !slices.Equal(got, want) {
		t.Errorf("changes: %v, %v", got, err)
	}
	files{"run": "#!2\n", "d/f": "f\n", "link": "->d"}.wantIn(t, s.checkout(s.tree(s.Overlay(t.Context(), next, base, []string{"d/f", "d", "absent"}))))
	if patch, err := s.Patch(t.Context(), base, next, "run"); strings.Count(string(patch), "diff --git") != 1 {
		t.Errorf("patch of one file: %s, %v", patch, err)
	}
}

func TestPruneKeepsWhatIsInUse(t *testing.T) {
	t.Parallel()
	s := newSnapshots(t)
	old, again := s.of(files{"f": "old"}), s.of(files{"f": "again"})
	for _, tree := range []git.Tree{old, again} {
		must(t, os.Chtimes(filepath.Join(s.Dir, "refs/snapshots", string(tree)), time.Time{}, time.Unix(1e9, 0)))
	}
	s.of(files{"f": "again"})
	must(t, s.Prune(t.Context(), time.Hour))
	if _, err := s.View(old).Read(t.Context(), "f"); s.Has(t.Context(), old) || err == nil {
		t.Error("the old snapshot is still there")
	}
	files{"f": "again"}.wantIn(t, s.checkout(again))
	if err := s.Checkout(t.Context(), old, t.TempDir()); err == nil || !strings.Contains(err.Error(), "no longer kept") {
		t.Errorf("checkout of a pruned snapshot: %v", err)
	}

	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			text := fmt.Sprint(i % 3)
			tree, err := s.Write(t.Context(), again, map[string][]byte{"g": []byte(text)})
			got, readErr := s.View(tree).Read(t.Context(), "g")
			if err := errors.Join(err, readErr, s.Prune(t.Context(), time.Hour)); err != nil || string(got) != text {
				t.Errorf("read %q, %v", got, err)
			}
		})
	}
	all.Wait()
}

func BenchmarkImportUnchanged(b *testing.B) {
	r := githubtest.NewRepo(b)
	for i := range 10_000 {
		r.Write(fmt.Sprintf("%d/%d.go", i%200, i), strings.Repeat(fmt.Sprintln("line", i), 500))
	}
	commit := r.Commit()
	s, err := git.OpenSnapshots(b.Context(), b.TempDir())
	must(b, err)
	time.Sleep(2 * time.Second)
	for name, rev := range map[string]string{"commit": commit, "folder": git.WorkTree} {
		view := git.View{Dir: r.Dir, Rev: rev}
		_, err := s.Import(b.Context(), view)
		must(b, err)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := s.Import(b.Context(), view)
				must(b, err)
			}
		})
	}
}
