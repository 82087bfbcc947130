package harness

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"golang.org/x/tools/txtar"
)

const caseSuffix = ".txtar"

// Files holds the text of files by their slash-separated paths.
type Files map[string]string

// Merge lets later files replace earlier ones.
func Merge(all ...Files) Files {
	files := Files{}
	for _, more := range all {
		maps.Copy(files, more)
	}
	return files
}

// InProject reports whether a path stays within its folder, and out of any .git folder.
func InProject(name string) bool {
	return fs.ValidPath(name) && !slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")
}

// An Archive is a case as it is written: a YAML header, then files.
type Archive struct {
	header []byte
	Files  Files
}

// ReadArchive reads a case in the txtar format. Each of its paths is InProject.
func ReadArchive(data []byte) (Archive, error) {
	text := strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
	parsed := txtar.Parse([]byte(text))
	a := Archive{header: parsed.Comment, Files: Files{}}
	for _, f := range parsed.Files {
		if !InProject(f.Name) {
			return Archive{}, fmt.Errorf("%s: a path must be relative, with no .. or .git in it", f.Name)
		}
		if _, twice := a.Files[f.Name]; twice {
			return Archive{}, fmt.Errorf("%s is given twice", f.Name)
		}
		a.Files[f.Name] = string(f.Data)
	}
	return a, nil
}

// Header decodes the header into v, and refuses a key that v lacks.
func (a Archive) Header(v any) error {
	return yaml.UnmarshalWithOptions(a.header, v, yaml.Strict())
}

type namedCase struct {
	Case
	name string
	// hash changes with the case's text, so that nothing older is taken for it.
	hash string
}

// all returns the gate's cases in the order of their names.
func (g Gate) all(ctx context.Context, dir string) (cases []namedCase, err error) {
	if g.Load == nil {
		return g.load(dir)
	}
	if dir != "" {
		return nil, fmt.Errorf("%s has its own cases, and takes no --cases", g.Name)
	}
	loaded, err := g.Load(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(loaded)) {
		data, err := json.Marshal(loaded[name])
		if err != nil {
			return nil, err
		}
		cases = append(cases, namedCase{loaded[name], name, fmt.Sprintf("%.6x", sha256.Sum256(data))})
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s has no case", g.Name)
	}
	return cases, nil
}

// load reads every case before any is run, so that a typo costs nothing. An
// empty dir means the built-in cases.
func (g Gate) load(dir string) ([]namedCase, error) {
	source, folder, where := g.Cases, "testdata", "testdata"
	if dir != "" {
		source, folder, where = os.DirFS(dir), ".", dir
	}
	entries, err := fs.ReadDir(source, folder)
	if err != nil {
		return nil, fmt.Errorf("read the cases in %s: %w", where, err)
	}
	var cases []namedCase
	var faults []error
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), caseSuffix)
		if !ok || strings.HasPrefix(name, ".") {
			continue
		}
		c, err := g.read(source, path.Join(folder, entry.Name()))
		c.name = name
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", path.Join(where, entry.Name()), err))
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s holds no case: a case is a file that ends in %s", where, caseSuffix)
	}
	return cases, errors.Join(faults...)
}

func (g Gate) read(source fs.FS, name string) (c namedCase, err error) {
	data, err := fs.ReadFile(source, name)
	if err != nil {
		return c, err
	}
	archive, err := ReadArchive(data)
	if err != nil {
		return c, err
	}
	c.hash = fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, archive)))
	c.Case, err = g.Parse(archive)
	return c, err
}

// choose returns the cases that match any pattern, or all if there is none.
func choose(all []namedCase, patterns []string) ([]namedCase, error) {
	if len(patterns) == 0 {
		return all, nil
	}
	chosen := map[string]bool{}
	for _, pattern := range patterns {
		found := false
		for _, c := range all {
			match, err := path.Match(strings.TrimSuffix(pattern, caseSuffix), c.name)
			if err != nil {
				return nil, fmt.Errorf("--case %s: %w", pattern, err)
			}
			if match {
				chosen[c.name], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("--case %s matches no case: a case is named as its file is, such as %s", pattern, all[0].name)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(c namedCase) bool { return !chosen[c.name] }), nil
}

// fitting returns the cases that the gate does not leave out. There is at least one.
func (g Gate) fitting(cases []namedCase) ([]namedCase, error) {
	if g.LeaveOut == nil {
		return cases, nil
	}
	kept := slices.DeleteFunc(slices.Clone(cases), func(c namedCase) bool { return g.LeaveOut(c.Case) != "" })
	if len(kept) == 0 {
		return nil, fmt.Errorf("no case is left to run: %s %s", cases[0].name, g.LeaveOut(cases[0].Case))
	}
	return kept, nil
}
