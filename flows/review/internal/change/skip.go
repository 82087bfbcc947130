package change

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

const (
	skipBinary    = "binary"
	skipGenerated = "generated"
	skipLock      = "lock file"
	skipSubmodule = "submodule"

	// headerLines leaves room for a licence above the generator's notice.
	headerLines = 30
	headerBytes = 4096
)

func listed(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

func isLockFile(name string) bool {
	name = path.Base(name)
	return path.Ext(name) == ".lock" || path.Ext(name) == ".lockfile" || listed(
		"go.sum go.work.sum package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb packages.lock.json Package.resolved pylock.toml .terraform.lock.hcl", name)
}

// skipGeneratedFiles sets lock files and generated files aside. That a file is
// generated must show in the base revision, which the change's author did not
// write, or in a name that generators use.
func (c *Change) skipGeneratedFiles(ctx context.Context) error {
	generatorsName := regexp.MustCompile(`(\.pb(\.\w+)?\.(go|cc|h)|_pb2(_grpc)?\.pyi?|_pb\.(js|d\.ts|ts)|\.sql\.go|_string\.go|[._](gen|generated)\.\w+|\.g\.dart)$|(^|/)zz_generated`)
	bundle := regexp.MustCompile(`\.(min\.(js|css)|(js|css)\.map)$`)

	var oldPaths []string
	for _, f := range c.Files {
		if f.Skip == "" {
			oldPaths = append(oldPaths, cmp.Or(f.OldPath, f.Path))
		}
	}
	marked, err := c.Base.Marked(ctx, "linguist-generated", oldPaths)
	if err != nil {
		return err
	}
	had, err := c.withNotice(ctx, c.Base, oldSide, func(File) bool { return true })
	if err != nil {
		return err
	}
	has, err := c.withNotice(ctx, c.Head, newSide, func(f File) bool {
		return had[cmp.Or(f.OldPath, f.Path)] || f.Status == patch.Added && generatorsName.MatchString(f.Path)
	})
	for i := range c.Files {
		f := &c.Files[i]
		old := cmp.Or(f.OldPath, f.Path)
		switch {
		case f.Skip != "":
			continue
		case isLockFile(f.Path) && isLockFile(old):
			f.Skip = skipLock
		case has[f.Path] && path.Ext(old) == path.Ext(f.Path), marked[old] && f.OldPath == "", bundle.MatchString(old) && bundle.MatchString(f.Path):
			f.Skip = skipGenerated
		default:
			continue
		}
		f.Unread = ""
	}
	return err
}

// withNotice says which of the wanted files open with a generator's notice on one
// side. Where the view lacks a file, its hunks must show the notice from line 1.
func (c *Change) withNotice(ctx context.Context, view git.View, pick side, wanted func(File) bool) (map[string]bool, error) {
	const (
		subject = `(this (\w+ )?(file|code) (is|was|has been) |(file|code) )?`
		made    = subject + `((auto|automatically|machine)[- ]?generated\b|generated( (by|from|with|using|via|file|code|automatically)\b| ?[.,:;!-]))`
		warning = `do not (edit|modify)`
	)
	notice := regexp.MustCompile(`(?i)^\W*((warning|note)\W+)?(` + made + `.*` + warning + `|` + warning + `( this file)?( by hand| manually)?\W+` + made +
		`|` + subject + `(automatically )?@generated\b)`)
	found := map[string]bool{}
	var paths []string
	for _, f := range c.Files {
		if f.Skip != "" || !wanted(f) {
			continue
		}
		var top []string
		for line := range patch.Lines(f.raw) {
			if _, number := pick(f, line); number > headerLines {
				break
			} else if number == len(top)+1 {
				top = append(top, line.Text[:min(len(line.Text), headerBytes)])
			}
		}
		name, _ := pick(f, patch.Line{})
		paths, found[name] = append(paths, name), slices.ContainsFunc(openingComments(top), notice.MatchString)
	}
	return found, view.WalkOnly(ctx, paths, func(name string, data []byte) error {
		top := strings.Split(strings.TrimPrefix(string(data[:min(len(data), headerBytes)]), "\ufeff"), "\n")
		found[name] = slices.ContainsFunc(openingComments(top[:min(len(top), headerLines)]), notice.MatchString)
		return nil
	})
}

// openingComments returns the lines before the first code. A notice further down
// may be in the template of the generator itself.
func openingComments(lines []string) []string {
	closer := ""
	for i, line := range lines {
		line = strings.TrimSpace(line)
		for _, block := range [][2]string{{"/*", "*/"}, {"<!--", "-->"}, {`"""`, `"""`}} {
			if closer == "" && strings.HasPrefix(line, block[0]) {
				line, closer = line[len(block[0]):], block[1]
			}
		}
		if closer != "" {
			if strings.Contains(line, closer) {
				closer = ""
			}
		} else if line != "" && !slices.ContainsFunc([]string{"//", "#", "--", ";", "<?"}, func(mark string) bool { return strings.HasPrefix(line, mark) }) {
			return lines[:i]
		}
	}
	return lines
}
