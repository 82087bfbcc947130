package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"aiflow/flows/internal/patch"
)

// ErrPatch says that a patch does not fit, is empty, or is no patch.
var ErrPatch = errors.New("the patch cannot be applied")

// Apply takes anybody's patch: that of git diff, git format-patch or diff -u, with or
// without a/ and b/, in whatever encoding and line ends an editor saved it. A file keeps
// its own line ends.
func (s Snapshots) Apply(ctx context.Context, t Tree, saved []byte) (Tree, error) {
	text, files, err := readPatch(saved)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrPatch, err)
	}
	return s.keep(ctx, func() (Tree, error) {
		if err := s.need(ctx, t); err != nil {
			return "", err
		}
		isCRLF, err := s.View(t).withCRLF(ctx, files)
		if err != nil {
			return "", err
		}
		index := s.temp()
		defer os.Remove(index)
		in := s.git("GIT_INDEX_FILE=" + index)
		if err := in.do(ctx, "read-tree", string(t)); err != nil {
			return "", err
		}
		text = patch.RestoreCRLF(text, files, isCRLF)
		args := []string{"apply", "--cached", "--whitespace=nowarn", fmt.Sprint("-p", files[0].Strip)}
		if !slices.ContainsFunc(files, hasContext) {
			args = append(args, "--unidiff-zero")
		}
		err = in.reading(text).do(ctx, args...)
		if said, refused := errors.AsType[exitError](err); refused && ctx.Err() == nil {
			cause := strings.NewReplacer(" error: ", "; ", "error: ", "", "fatal: ", "", " in index", "").Replace(said.text)
			if in.reading(text).do(ctx, append(args, "--reverse", "--check")...) == nil {
				cause = "the files already have this change"
			}
			return "", fmt.Errorf("%w: %s", ErrPatch, cause)
		} else if err != nil {
			return "", err
		}
		id, err := in.line(ctx, "write-tree")
		if err == nil && Tree(id) == t {
			return "", fmt.Errorf("%w: it changes nothing", ErrPatch)
		}
		return Tree(id), err
	})
}

func readPatch(saved []byte) (text string, files []patch.File, err error) {
	text, _, err = transform.String(unicode.BOMOverride(transform.Nop), string(saved))
	switch {
	case err != nil:
		return "", nil, err
	case len(text) > MaxBytes:
		return "", nil, fmt.Errorf("it is %w", ErrTooLarge)
	case strings.TrimSpace(text) == "":
		return "", nil, errors.New("it is empty")
	}
	text = patch.RestoreLF(text)
	files, err = patch.Read(text, patch.Options{MostFiles: 2 * maxFiles}) // a snapshot's may all go, and as many come
	if err == nil && len(files) == 0 {
		err = errors.New("it is not a patch: give the output of git diff, git format-patch or diff -u")
	} else if slices.ContainsFunc(files, func(f patch.File) bool { return f.Submodule }) {
		err = errors.New("it changes a submodule")
	}
	return text, files, err
}

func hasContext(f patch.File) bool {
	return slices.ContainsFunc(f.Hunks, func(h patch.Hunk) bool { return h.HasContext })
}

// withCRLF says which of a patch's paths have that line end throughout.
func (v View) withCRLF(ctx context.Context, files []patch.File) (map[string]bool, error) {
	var paths []string
	for _, f := range files {
		paths = append(paths, f.Path, f.OldPath)
	}
	isCRLF := map[string]bool{}
	return isCRLF, v.WalkOnly(ctx, paths, func(path string, data []byte) error {
		ends := bytes.Count(data, []byte("\n"))
		isCRLF[path] = ends > 0 && ends == bytes.Count(data, []byte("\r\n"))
		return nil
	})
}
