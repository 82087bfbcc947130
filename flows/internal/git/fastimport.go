package git

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha1" //nolint:gosec // It is how git names objects.
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// An editor writes the commands of git fast-import, which stores any number of
// files in one process and passes none through a filter.
type editor struct{ *bufio.Writer }

func (e editor) put(path, mode string, size int64, content io.Reader) error {
	fmt.Fprintf(e, "M %s inline %s\ndata %d\n", mode, quote(path), size)
	if _, err := io.CopyN(e, content, size); errors.Is(err, io.EOF) {
		return fmt.Errorf("%s changed while it was read: try again", path)
	} else if err != nil {
		return fmt.Errorf("store %s: %w", path, err)
	}
	return e.WriteByte('\n')
}

func (e editor) putFiles(root *os.Root, files []diskFile) error {
	for _, f := range files {
		if err := f.read(root, func(content io.Reader) error { return e.put(f.path, f.mode, f.size, content) }); err != nil {
			return err
		}
	}
	return nil
}

// putStored sets a path to an object that the repository has.
func (e editor) putStored(f entry) { fmt.Fprintf(e, "M %s %s %s\n", f.mode, f.id, quote(f.path)) }

func (e editor) remove(path string) { fmt.Fprintf(e, "D %s\n", quote(path)) }

func quote(path string) string {
	var quoted strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c == '"' || c == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	return `"` + quoted.String() + `"`
}

// fastImport returns git's answers to the commands. If write fails, no ref changes.
func (r runner) fastImport(ctx context.Context, write func(editor) error) (string, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	in, out := io.Pipe()
	written := make(chan error)
	go func() {
		e := editor{bufio.NewWriterSize(out, 64<<10)}
		err := write(e)
		if err == nil {
			fmt.Fprint(e, "done\n")
			err = e.Flush()
		}
		if err != nil {
			stop()
		}
		out.Close()
		written <- err
	}()
	r.stdin = in
	answer, err := r.line(running, "fast-import", "--quiet", "--done", "--depth=0", "--date-format=now")
	in.Close()
	if writeErr := <-written; !errors.Is(writeErr, io.ErrClosedPipe) {
		err = cmp.Or(writeErr, err)
	}
	return answer, err
}

// edit returns base as changed by write. The caller is within keep.
func (s Snapshots) edit(ctx context.Context, base Tree, write func(editor) error) (Tree, error) {
	// Only a commit can hold edits. The reset at the end leaves no ref to it.
	const ref = "refs/heads/editing"
	// Git fails when two processes write the very same pack.
	unique := rand.Text()
	answer, err := s.git().fastImport(ctx, func(e editor) error {
		fmt.Fprintf(e, "commit %s\ncommitter aiflow <> now\ndata %d\n%s\n", ref, len(unique), unique)
		if base != EmptyTree {
			e.putStored(entry{mode: "040000", id: string(base)})
		}
		err := write(e)
		fmt.Fprintf(e, "ls \"\"\n\nreset %s\n", ref)
		return err
	})
	if err != nil {
		return "", err
	}
	if facts := strings.Fields(answer); len(facts) == 3 {
		return Tree(facts[2]), nil
	}
	return "", fmt.Errorf("git returned no tree for the snapshot, and printed %q", answer)
}

// blobID is the id that content has in a snapshot.
func blobID(size int64, content io.Reader) (string, error) {
	sum := sha1.New() //nolint:gosec // It is how git names objects.
	fmt.Fprintf(sum, "blob %d\x00", size)
	_, err := io.Copy(sum, content)
	return hex.EncodeToString(sum.Sum(nil)), err
}
