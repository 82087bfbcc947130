package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrConflict says that the index is in the middle of a merge.
var ErrConflict = errors.New("the index has unresolved conflicts")

// A Diff is what differs between two revisions.
type Diff struct {
	// Patch has three lines of context, renames, and no text of deleted files.
	Patch []byte
	// Nested lists the untracked folders that are repositories themselves.
	Nested []string
}

// Diff compares a commit, or no files at all if base is "", with the view. A
// work tree's new files are included. A patch past MaxBytes is ErrTooLarge. If paths
// are given, it has only those. It calls a file of over 2 MiB binary, and so spares
// git the memory to compare it.
func (v View) Diff(ctx context.Context, base string, paths ...string) (Diff, error) {
	return v.diff(ctx, base, "2m", paths)
}

// DiffLarge is Diff with the lines of large files too.
func (v View) DiffLarge(ctx context.Context, base string, paths ...string) (Diff, error) {
	return v.diff(ctx, base, "512m", paths)
}

func (v View) diff(ctx context.Context, base, largest string, paths []string) (Diff, error) {
	s, err := v.scratch(ctx)
	if err != nil {
		return Diff{}, err
	}
	defer os.RemoveAll(s.home)
	if base == "" {
		if base, err = s.line(ctx, "mktree"); err != nil {
			return Diff{}, err
		}
	}
	var diff Diff
	sides := []string{"--end-of-options", base, v.Rev}
	switch v.Rev {
	case Index:
		sides, err = []string{"--cached", "--end-of-options", base}, s.takeStaged(ctx)
	case WorkTree:
		sides = sides[:2]
		diff.Nested, err = s.takeWorkTree(ctx)
	}
	if err != nil {
		return Diff{}, err
	}
	// To call a submodule dirty, git would run in it, under the submodule's config.
	args := []string{"-c", "core.bigFileThreshold=" + largest, "diff", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", "--find-renames", "--irreversible-delete"}
	diff.Patch, err = s.bytes(ctx, MaxBytes, slices.Concat(args, sides, []string{"--"}, paths)...)
	return diff, err
}

// Marked returns those of the paths that a commit's .gitattributes files give
// an attribute. The paths need not exist in it.
func (v View) Marked(ctx context.Context, attribute string, paths []string) (map[string]bool, error) {
	marked := map[string]bool{}
	if v.Rev == "" || len(paths) == 0 {
		return marked, nil
	}
	s, err := v.scratch(ctx)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(s.home)
	if err := s.do(ctx, "read-tree", "--end-of-options", v.Rev); err != nil {
		return nil, err
	}
	fields, err := s.reading(strings.Join(paths, "\x00")+"\x00").list(ctx, "check-attr", "--cached", "--stdin", "-z", attribute)
	for ; len(fields) >= 3; fields = fields[3:] {
		marked[fields[0]] = fields[2] == "set" || fields[2] == "true"
	}
	return marked, err
}

// A scratch repository reads the objects of a real one, and none of its config.
type scratch struct {
	runner
	home   string
	real   View
	gitDir string
	// commonDir is the git folder that a repository's work trees share.
	commonDir string
}

func (v View) scratch(ctx context.Context) (*scratch, error) {
	out, err := v.git().line(ctx, "rev-parse", "--show-object-format", "--path-format=absolute", "--git-dir", "--git-path", "objects", "--git-common-dir")
	if err != nil {
		return nil, err
	}
	facts := strings.Split(out, "\n")
	if len(facts) != 4 {
		return nil, errors.New("this git is too old: aiflow needs 2.32 or later")
	}
	home, err := os.MkdirTemp("", "aiflow-git-")
	if err != nil {
		return nil, err
	}
	err = writeFiles(home, map[string]string{
		"HEAD":                    "ref: refs/heads/none\n",
		"refs/heads/.keep":        "",
		"config":                  "[core]\nrepositoryFormatVersion = 1\nattributesFile = " + os.DevNull + "\n[extensions]\nobjectFormat = " + facts[0] + "\n",
		"objects/info/alternates": facts[2] + "\n",
		// This file beats the repository's, which could pass source code off as binary.
		"info/attributes": "* !diff !filter\n",
	})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(home))
	}
	return &scratch{runner: ownRepository(home), home: home, real: v, gitDir: facts[1], commonDir: facts[3]}, nil
}

// ownRepository runs git in a repository that aiflow made, under no other config.
func ownRepository(dir string) runner {
	return runner{dir: dir, env: []string{"GIT_DIR=" + dir, "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1"}}
}

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// copyIndex keeps the file's time, by which git knows whose stat data to doubt.
func (s *scratch) copyIndex() error {
	names, err := fs.Glob(os.DirFS(s.gitDir), "sharedindex.*")
	if err != nil {
		return err
	}
	for _, name := range append(names, "index") {
		from, to := filepath.Join(s.gitDir, name), filepath.Join(s.home, name)
		if name == "index" {
			from = cmp.Or(s.real.hookIndex(), from)
		}
		info, err := os.Stat(from)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		data, readErr := os.ReadFile(from)
		if err != nil || readErr != nil {
			return fmt.Errorf("read the index: %w", errors.Join(err, readErr))
		}
		if err := errors.Join(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime())); err != nil {
			return fmt.Errorf("copy the index: %w", err)
		}
	}
	return nil
}

func (s *scratch) takeStaged(ctx context.Context) error {
	if err := s.copyIndex(); err != nil {
		return err
	}
	unmerged, err := s.list(ctx, "ls-files", "-z", "--unmerged")
	if len(unmerged) > 0 {
		return ErrConflict
	}
	return err
}

func (s *scratch) takeWorkTree(ctx context.Context) (nested []string, err error) {
	if err := s.copyIndex(); err != nil {
		return nil, err
	}
	// These say how the files were checked out, so they decide what counts as a change.
	settings, err := s.real.git().list(ctx, "config", "-z", "--get-regexp", `^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode)$`)
	if err != nil && !answeredNo(err) {
		return nil, err
	}
	for i, setting := range settings {
		key, value, valued := strings.Cut(setting, "\n")
		if !valued {
			value = "true"
		}
		settings[i] = key + "=" + value
	}
	s.dir, s.env = s.real.Dir, append(append(s.env, "GIT_WORK_TREE="+s.real.Dir), configEnv(settings)...)

	untracked, err := s.real.git().list(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil || len(untracked) == 0 {
		return nil, err
	}
	// A new file enters the index as an empty one. It then looks changed, so diff
	// reads it from the work tree, and nothing has to be stored.
	empty, err := s.line(ctx, "hash-object", "-w", "--stdin")
	if err != nil {
		return nil, err
	}
	var files strings.Builder
	for _, name := range untracked {
		if folder, ok := strings.CutSuffix(name, "/"); ok {
			nested = append(nested, folder)
		} else {
			files.WriteString("100644 " + empty + "\t" + name + "\x00")
		}
	}
	return nested, s.reading(files.String()).do(ctx, "update-index", "-z", "--index-info")
}

// configEnv passes KEY=VALUE settings outside the command line.
func configEnv(settings []string) []string {
	env := []string{fmt.Sprint("GIT_CONFIG_COUNT=", len(settings))}
	for i, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, value))
	}
	return env
}
