package patch

import (
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	noFile        = "/dev/null"
	modeSubmodule = "160000"
)

// startGitFile finds the path where both names have the same. Either may hold spaces, but
// then the second's folder, if it has one, covers the middle of what follows the first's.
func (r *reader) startGitFile(names string) {
	f := File{Status: Modified}
	if half := len(names) / 2; half > 0 && names[:half] == names[half+1:] { // as with diff.noprefix
		f.Path = unquote(names[:half])
	} else if _, both, ok := strings.Cut(names, "/"); ok {
		f.Strip = 1
		if _, name, _ := strings.Cut(both[len(both)/2:], "/"); strings.HasPrefix(both, name+" ") {
			if f.Path = name; names[0] == '"' {
				f.Path = unquote(`"` + name)
			}
		}
	}
	r.files, r.names, r.inGitHeader, r.inFile = append(r.files, f), names, true, true
}

// readGitHeader says whether the line is one of those that git puts before a file's hunks.
func (r *reader) readGitHeader() bool {
	f := r.file()
	first, rest, _ := strings.Cut(r.line, " ")
	second, value, _ := strings.Cut(rest, " ")
	switch key := first + " " + second; key {
	case "rename from", "copy from":
		if f.OldPath, f.Status = unquote(value), Renamed; first == "copy" {
			f.Status = Copied
		}
		if strings.HasPrefix(r.names, value+" ") {
			f.Strip = 0
		}
		return true
	case "rename to", "copy to":
		f.Path = unquote(value)
		return true
	case "Binary files", "GIT binary":
		f.Binary, r.inGitHeader, r.inFile = true, false, false
		return true
	case "new file":
		f.Status = Added
	case "deleted file":
		f.Status = Deleted
	case "new mode":
		f.ModeChanged = true
	case "old mode", "similarity index", "dissimilarity index":
		return true
	default:
		if first != "index" {
			return false
		}
	}
	f.Submodule = f.Submodule || strings.TrimPrefix(value, "mode ") == modeSubmodule
	return true
}

// readNames takes a --- line and a +++ line. As for git apply, they outweigh "diff --git".
func (r *reader) readNames(before, after string) {
	from, isNew := headerName(before)
	to, isGone := headerName(after)
	if !r.inGitHeader {
		if r.inFile = strings.HasPrefix(r.rest, "@@"); !r.inFile {
			return
		}
		r.files = append(r.files, File{Status: Modified})
	}
	f := r.file()
	switch {
	case f.OldPath != "":
		return
	case !r.inGitHeader:
		f.Path, f.Strip = plainPath(from, to)
	default:
		if f.Path = to; to == noFile {
			f.Path = from
		}
		if _, rest, ok := strings.Cut(f.Path, "/"); ok && f.Strip == 1 {
			f.Path = rest
		}
	}
	if isNew {
		f.Status = Added
	} else if isGone {
		f.Status = Deleted
	}
}

// headerName also says whether the file is absent, which diff -N shows by the time zero.
func headerName(text string) (name string, absent bool) {
	name, stamp, tabbed := strings.Cut(strings.TrimLeft(text, " "), "\t")
	if !tabbed { // git puts one after any name that has a space
		name = strings.TrimSpace(name)
	}
	at, err := time.Parse("2006-01-02 15:04:05 -0700", stamp)
	return unquote(name), name == noFile || err == nil && at.Equal(time.Unix(0, 0))
}

// plainPath picks the path from the two names of a diff without git's header. It drops
// the folders that were compared, and prefers "main.c" to "main.c.new".
func plainPath(from, to string) (name string, strip int) {
	fromRoot, fromRest, _ := strings.Cut(path.Clean(from), "/")
	toRoot, toRest, _ := strings.Cut(path.Clean(to), "/")
	if strings.HasPrefix(to, "./") {
		strip = 1
	}
	gone, isNew := to == noFile, from == noFile
	from, to = path.Clean(from), path.Clean(to)
	if fromRest != "" && toRest != "" && fromRoot != toRoot && (fromRest == toRest || (fromRoot == "a" || isNew) && (toRoot == "b" || gone)) {
		from, to, strip = fromRest, toRest, strip+1
	}
	if gone || !isNew && strings.HasPrefix(to, from) {
		return from, strip
	}
	return to, strip
}

func unquote(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}

// readMention lists a file that the line names without a header.
func (r *reader) readMention() {
	f := File{Status: Modified}
	if names, ok := strings.CutPrefix(r.line, "Binary files "); ok && strings.HasSuffix(names, " differ") {
		from, to, _ := strings.Cut(strings.TrimSuffix(names, " differ"), " and ")
		f.Path, _ = plainPath(from, to)
		f.Binary = true
	} else if place, ok := strings.CutPrefix(r.line, "Only in "); ok && strings.Contains(place, ": ") {
		f.Path, f.Missing = path.Clean(strings.Replace(place, ": ", "/", 1)), "the diff only names it: make the diff with `diff -ruN`"
	} else if m := submoduleLine().FindStringSubmatch(r.line); m != nil {
		f.Path, f.Submodule = m[1], true
	}
	if f.Path != "" {
		r.mentioned = append(r.mentioned, f)
	}
}

var submoduleLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^Submodule (.+) [0-9a-f]+\.\.\.?[0-9a-f]+`) })
