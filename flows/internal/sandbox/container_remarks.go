package sandbox

import (
	"bytes"
	"slices"
	"strings"
)

// remarkPrefix starts a line by which a supervising script tells us something.
const remarkPrefix = "aiflow-sandbox: "

// remarks takes the stderr of the script that supervises a command in a container or
// at E2B. It stops the job when that names a limit. A command that forges such a
// line can only stop itself.
type remarks struct {
	job *job
	// began and ended are what the script said of the command; unbounded, of its cgroup.
	began, ended, unbounded bool
	// line is unfinished, and others holds the last lines that were no remarks.
	line, others []byte
}

func (r *remarks) Write(p []byte) (int, error) {
	const kept = 2 << 10
	for part := range bytes.Lines(p) {
		r.line = append(r.line, part...)
		if part[len(part)-1] != '\n' && len(r.line) < kept {
			break
		}
		if word, ok := strings.CutPrefix(string(r.line), remarkPrefix); ok && r.job != nil {
			r.handle(strings.TrimSpace(word))
		} else {
			r.others = append(r.others, r.line...)
			r.others = r.others[max(0, len(r.others)-kept):]
		}
		r.line = r.line[:0]
	}
	return len(p), nil
}

func (r *remarks) handle(word string) {
	switch word {
	case "began":
		r.began = true
	case "ended":
		r.ended = true
	case "unbounded":
		r.unbounded = true
	case "scratch":
		r.job.stop(breach{Disk, sizeText(r.job.limits.tmpRoom()) + " in /tmp, which grows with sandbox.memory"})
	case "exhausted":
		r.job.stop(breach{Memory, "all that the machine has; sandbox.e2b_template"})
	case string(Memory), string(Processes), string(Disk):
		r.job.stop(r.job.limits.breach(Limit(word)))
	}
}

// String returns the end of what was said besides, such as an engine's error.
func (r *remarks) String() string {
	return strings.ToValidUTF8(string(bytes.TrimSpace(slices.Concat(r.others, r.line))), "\uFFFD")
}
