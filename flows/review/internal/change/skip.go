package change

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	skipBinary    = "binary"
	skipGenerated = "generated"
	skipLock      = "lock file"
	skipRename    = "pure rename"
	skipSubmodule = "submodule"

	// headerLines leaves room for a licence above the generator's notice.
	headerLines = 30
)

func listed(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

func isSource(name string) bool {
	return listed(".go .py .js .jsx .mjs .cjs .ts .tsx .c .h .cc .cpp .hpp .cs .java .kt .swift .rs .rb .php .pl .lua .sh .bash .ps1 .sql .html .yml .yaml", path.Ext(name))
}

// whyBinary does not let one NUL byte in a comment hide a program.
func whyBinary(name string) (skip, unread string) {
	if isSource(name) {
		return "", "it is named like source code, but git takes it as binary"
	}
	return skipBinary, ""
}

func isLockFile(name string) bool {
	name = path.Base(name)
	return path.Ext(name) == ".lock" || path.Ext(name) == ".lockfile" || listed(
		"go.sum go.work.sum package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb packages.lock.json Package.resolved pylock.toml .terraform.lock.hcl", name)
}

// skipMachineMade sets lock files and generated files aside. That a file is
// generated must show in the base revision, which the change's author did not
// write, or in a name that generators use.
func (c *Change) skipMachineMade(ctx context.Context) error {
	notice := regexp.MustCompile(`(?i)^\s*(//|#|/?\*|--|;|<!--|""").*(generated.*do not (edit|modify)|do not (edit|modify).*generated|@generated\b)`)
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
	hadNotice := map[string]bool{}
	err = c.Base.WalkOnly(ctx, oldPaths, func(name string, data []byte) error {
		top := strings.Split(string(data[:min(len(data), 4096)]), "\n")
		hadNotice[name] = slices.ContainsFunc(top[:min(len(top), headerLines)], notice.MatchString)
		return nil
	})
	for i := range c.Files {
		f := &c.Files[i]
		old := cmp.Or(f.OldPath, f.Path)
		shown := f.noticeOps(notice)
		had := hadNotice[old] || shown[" "] || shown["-"]
		has := shown[" "] || shown["+"] || had && !shown["-"]
		switch {
		case f.Skip != "":
			continue
		case isLockFile(f.Path) && isLockFile(old):
			f.Skip = skipLock
		case had && has && path.Ext(old) == path.Ext(f.Path), marked[old] && f.OldPath == "",
			has && generatorsName.MatchString(old) && f.Status == added, bundle.MatchString(old) && bundle.MatchString(f.Path):
			f.Skip = skipGenerated
		default:
			continue
		}
		f.Hunks, f.Unread = nil, ""
	}
	return err
}

// noticeOps returns the operations of the lines at the file's top that match.
func (f File) noticeOps(notice *regexp.Regexp) map[string]bool {
	ops := map[string]bool{}
	for _, h := range f.Hunks {
		for _, line := range h.Lines {
			if cmp.Or(line.Old, line.New) <= headerLines && notice.MatchString(line.Text[:min(len(line.Text), 4096)]) {
				ops[line.Op] = true
			}
		}
	}
	return ops
}
