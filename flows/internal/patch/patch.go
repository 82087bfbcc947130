// Package patch reads the unified diffs of git diff, git format-patch and diff -u, in
// time and memory linear in their size.
//
// Text between files, such as a commit's message, is passed over. A hunk must follow its
// file's header or another hunk, and have the lines that its header counts: a tool would
// pass over the others, and so lose them. Whether a patch fits is for git to say.
package patch

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// What a patch does to a file.
const (
	Added    = "added"
	Modified = "modified"
	Deleted  = "deleted"
	Renamed  = "renamed"
	Copied   = "copied"
)

// ErrTooManyFiles says that a patch goes past Options.MostFiles.
var ErrTooManyFiles = errors.New("too many files")

// A File is one file's part of a patch. A path can come twice: git tells a change of type
// as a deletion and an addition, and a series of patches may come back to a file.
type File struct {
	// OldPath is set for a file that was renamed or copied.
	Path, OldPath, Status string
	// Strip is how many folders, such as a/ and b/, stood before the paths.
	Strip                          int
	Binary, Submodule, ModeChanged bool
	// Missing, if set, says why the patch lacks the file's lines.
	Missing string
	Hunks   []Hunk
}

// Options say how to read a patch.
type Options struct {
	MostFiles int
	// Pasted is for a patch that a person hands in to be read. It may have a terminal's colours,
	// trailing spaces and CR for line ends, and chat may have trimmed its last lines of context. The
	// files that it only mentions are listed last, and changes in any other format are an error.
	Pasted bool
}

type reader struct {
	Options
	// line is the current one, with the number at, and rest is the part of text after it.
	text, line, rest string
	at               int
	files, mentioned []File
	// inGitHeader holds until the first line that is no part of one. inFile says that a hunk may come next.
	inGitHeader, inFile bool
	// names is the rest of the last "diff --git" line.
	names string
}

// Read returns the files of a patch in its order, or none for text that is no patch.
func Read(text string, o Options) ([]File, error) {
	if o.Pasted {
		text = withoutBareCR(text)
	}
	if o.Pasted && (strings.HasPrefix(text, "\x1b[") || strings.Contains(text, "\n\x1b[")) {
		text = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text, "")
	}
	r := reader{Options: o, text: text, rest: text}
	for r.rest != "" {
		if err := r.readNext(); err != nil {
			return nil, err
		} else if len(r.files)+len(r.mentioned) > o.MostFiles {
			return nil, ErrTooManyFiles
		}
	}
	for _, f := range r.files {
		if f.Path == "" {
			return nil, errors.New("a file's header does not give its name")
		}
	}
	return append(r.files, r.mentioned...), nil
}

func (r *reader) advance() {
	r.line, r.rest, _ = strings.Cut(r.rest, "\n")
	if r.at++; r.Pasted {
		r.line = strings.TrimRight(r.line, " ")
	}
}

func (r *reader) file() *File { return &r.files[len(r.files)-1] }

func (r *reader) readNext() error {
	r.advance()
	switch line := r.line; {
	case strings.HasPrefix(line, "@@ -"), r.Pasted && strings.HasPrefix(line, "@@"):
		return r.readHunk()
	case strings.HasPrefix(line, "diff --git "):
		r.startGitFile(line[len("diff --git "):])
	case strings.HasPrefix(line, "--- ") && strings.HasPrefix(r.rest, "+++ "):
		r.advance()
		r.readNames(line[len("--- "):], r.line[len("+++"):])
	case r.inGitHeader && r.readGitHeader():
	case r.Pasted && (strings.HasPrefix(line, "diff --cc ") || strings.HasPrefix(line, "diff --combined ")):
		return errors.New("it is the combined diff of a merge")
	default:
		if r.inGitHeader, r.inFile = false, false; r.Pasted {
			r.readMention()
		}
	}
	return nil
}

func (r *reader) readHunk() error {
	start := r.at
	h, ok := parseHunkHeader(r.line)
	if !ok {
		return fmt.Errorf("the hunk at line %d has no line numbers", start)
	} else if !r.inFile {
		return fmt.Errorf("the hunk at line %d has no file header before it", start)
	}
	h.offset = len(r.text) - len(r.rest)
	oldLeft, newLeft := h.OldCount, h.NewCount
	for r.rest != "" && strings.ContainsAny(opOf(r.rest), ` -+\`) && (oldLeft > 0 || newLeft > 0 || r.rest[0] == '\\') {
		if op := opOf(r.rest); op == " " {
			oldLeft, newLeft, h.HasContext = oldLeft-1, newLeft-1, true
		} else if op == "-" {
			oldLeft--
		} else if op == "+" {
			newLeft--
		}
		r.advance()
	}
	h.Body = r.text[h.offset : len(r.text)-len(r.rest)]
	const contextLines = 3
	if r.Pasted && r.rest == "" && oldLeft == newLeft && 0 < oldLeft && oldLeft <= contextLines {
		h.OldCount, h.NewCount, oldLeft, newLeft = h.OldCount-oldLeft, h.NewCount-newLeft, 0, 0
	}
	f := r.file()
	switch {
	case oldLeft != 0 || newLeft != 0 || h.OldCount+h.NewCount == 0 || continuesHunk(r.rest):
		return fmt.Errorf("the hunk at line %d has more or fewer lines than its header says", start)
	case f.Status == Added && h.OldCount > 0, f.Status == Deleted && h.NewCount > 0:
		return fmt.Errorf("the hunk at line %d does not fit a file that is %s", start, f.Status)
	}
	f.Hunks, r.inGitHeader = append(f.Hunks, h), false
	return nil
}

// continuesHunk takes two dashes for the next file's header, or a mail's signature.
func continuesHunk(text string) bool {
	if strings.HasPrefix(text, "-") {
		return !strings.HasPrefix(text, "--")
	}
	for strings.HasPrefix(text, " ") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return strings.HasPrefix(text, "+")
}
