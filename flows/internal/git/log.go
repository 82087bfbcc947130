package git

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Log returns a line for each of the latest commits up to the view's that touch a path:
// its short id, its date and its subject.
func (v View) Log(ctx context.Context, path string, most int) (string, error) {
	return v.git().line(ctx, "log", "--no-show-signature", "--no-color", "--no-merges", "--format=%h %as %s",
		"--max-count="+strconv.Itoa(most), "--end-of-options", v.Rev, "--", path)
}

// Message returns the message of the view's commit.
func (v View) Message(ctx context.Context) (string, error) {
	return v.git().line(ctx, "log", "--no-show-signature", "--no-color", "--format=%B", "--max-count=1", "--end-of-options", v.Rev, "--")
}

// Messages returns those of the latest commits that lead from base to the view, oldest first, without merges.
// For a work tree or an index they lead to HEAD.
func (v View) Messages(ctx context.Context, base string, most int) ([]string, error) {
	if v.Rev == WorkTree || v.Rev == Index {
		v.Rev = "HEAD"
	}
	return v.git().list(ctx, "log", "-z", "--no-show-signature", "--no-color", "--no-merges", "--reverse", "--format=%B",
		"--max-count="+strconv.Itoa(most), "--end-of-options", v.Rev, "^"+base, "--")
}

// A Blamed line was last changed by a commit.
type Blamed struct {
	Line                  int
	Commit, Date, Subject string
}

// Blame returns the commit behind each line of a file from first to last, counted from 1.
func (v View) Blame(ctx context.Context, path string, first, last int) ([]Blamed, error) {
	commit, err := v.Commit(ctx, v.Rev) // blame takes no --end-of-options
	if err != nil {
		return nil, err
	}
	out, err := v.git().line(ctx, "blame", "--line-porcelain", "--no-textconv", "--no-ignore-revs-file", fmt.Sprintf("-L%d,%d", first, last), commit, "--", path)
	var lines []Blamed
	var b Blamed
	for line := range strings.SplitSeq(out, "\n") {
		switch key, value, _ := strings.Cut(line, " "); {
		case strings.HasPrefix(line, "\t"):
			b.Line = first + len(lines)
			lines, b = append(lines, b), Blamed{}
		case b.Commit == "":
			b.Commit = key
		case key == "author-time":
			seconds, _ := strconv.ParseInt(value, 10, 64) // git prints a number
			b.Date = time.Unix(seconds, 0).UTC().Format(time.DateOnly)
		case key == "summary":
			b.Subject = value
		}
	}
	return lines, err
}
