package git_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/git"
)

func TestApplyTakesItsOwnPatch(t *testing.T) {
	t.Parallel()
	s := newSnapshots(t)
	from := s.of(awkward().with(files{"swap": "file", "mixed": "1\r\n2\n"}))
	to := s.of(files{"a b/é\n\"\\.txt": "y", "run": "plain", "link": "->run", "dos.txt": "1\n$Id$\n", "unix.txt": "1\r\n", "bin": "\x00\x02", "swap/in": "", "mixed": "1\r\n3\n"})
	for _, sides := range [][2]git.Tree{{from, to}, {to, from}, {git.EmptyTree, from}, {from, git.EmptyTree}} {
		patch, err := s.Patch(t.Context(), sides[0], sides[1])
		must(t, err)
		if got := s.tree(s.Apply(t.Context(), sides[0], patch)); got != sides[1] {
			t.Errorf("another tree came of:\n%s", patch)
		}
	}
}

func TestApplyTakesAPatchAsItWasSaved(t *testing.T) {
	t.Parallel()
	s, r := newSnapshots(t), githubtest.NewRepo(t)
	before := files{"src/é a.txt": "1\n\n3\n", "src/dos.txt": "1\r\n2\r\n3", "z": "-- 1\n2\n"}
	after := files{"src/é a.txt": "1\n\nthree\n", "src/dos.txt": "1\r\ntwo\r\n3", "src/new": "new\n", "z": "++ 1\n2\n"}
	before.write(t, r.Dir)
	r.Commit()
	after.write(t, r.Dir)
	r.Commit()
	from, want := s.of(before), s.of(after)
	diff := func(args ...string) string { return r.Git(append([]string{"diff", "HEAD~"}, args...)...) + "\n" }
	plain := func(patch string) (kept string) {
		for line := range strings.Lines(patch) {
			if !strings.HasPrefix(line, "diff ") && !strings.HasPrefix(line, "index ") && !strings.HasPrefix(line, "new file") {
				kept += line
			}
		}
		return kept
	}
	lf := func(patch string) string { return strings.ReplaceAll(patch, "\r\n", "\n") }
	crlf := func(patch string) string { return strings.ReplaceAll(lf(patch), "\n", "\r\n") }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(diff()))
	must(t, err)
	for name, patch := range map[string]string{
		"git diff": diff(), "no prefix": diff("--no-prefix"), "no context": diff("-U0"), "format-patch": r.Git("format-patch", "--stdout", "-1"),
		"diff -u": plain(diff()), "diff -u, no prefix": plain(diff("--no-prefix")), "diff -ru old new": plain(diff("--src-prefix=old/", "--dst-prefix=new/")),
		"LF": lf(diff()), "CRLF": crlf(diff()), "CR doubled": strings.ReplaceAll(diff(), "\n", "\r\n"), "plain CRLF": crlf(plain(diff())),
		"CR": strings.ReplaceAll(lf(diff()), "\n", "\r"), "BOM": "\ufeff" + diff(), "UTF-16": utf16, "no last newline": strings.TrimSuffix(diff(), "\n"), "trimmed": strings.ReplaceAll(diff(), "\n \n", "\n\n"),
	} {
		if got, err := s.Apply(t.Context(), from, []byte(patch)); got != want {
			t.Errorf("%s: %v:\n%q", name, err, patch)
		}
	}
}

func TestApplyNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	s := newSnapshots(t)
	tree := s.of(files{"f": "1\n", "link": "->d", "d/f": ""})
	create := func(path string) string { return "--- /dev/null\n+++ b/" + path + "\n@@ -0,0 +1 @@\n+x\n" }
	const edit = "--- a/f\n+++ b/f\n@@ -1 +1 @@\n"
	for patch, want := range map[string]string{
		"\ufeff": "empty", "hello\n": "not a patch", edit + "-2\n+3\n": "f: patch does not apply", edit + "-0\n+1\n": "already have", edit + "-1\n+1\n": "changes nothing",
		edit + "-1\n": "line 3", edit + "-1\n+2\n+3\n": "line 3", create(".git/hooks/x"): "invalid path", create("d/.GIT/x"): "invalid path", create("../x"): "invalid path",
		create("link/x"): "beyond a symbolic link", create("f"): "already exists", create("f/x"): "f/x",
		"diff --git a/m b/m\nnew file mode 160000\n--- /dev/null\n+++ b/m\n@@ -0,0 +1 @@\n+Subproject commit " + string(git.EmptyTree) + "\n": "submodule",
	} {
		if _, err := s.Apply(t.Context(), tree, []byte(patch)); !errors.Is(err, git.ErrPatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %q", patch, err, want)
		}
	}
}
