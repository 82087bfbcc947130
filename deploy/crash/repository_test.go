package crash

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// project is the one whose tests cost the least to run.
var project = rig.Projects()["Shell"]

// provingTest fails on a branch, and passes where there is no double yet.
const provingTest = ". ./calc.sh\n! command -v double >/dev/null || [ \"$(double 4)\" = 8 ]\n"

// A repository is what a siege builds on and reviews.
type repository struct {
	t   *testing.T
	dir string
	// shared is a folder that the sandbox must show. It has a pipe, to which each run of the tests writes.
	shared string
	// built is the id of the files that a build must end with.
	built string
}

// newRepository calls testing with the text of calc.sh whenever its tests have begun.
func newRepository(t *testing.T, h *rig.Host, testing func(source string)) *repository {
	r := &repository{t: t, dir: h.Checkout(project), shared: t.TempDir()}
	// With only these programs, opening a sandbox starts no toolchain to ask where it lives.
	bin := t.TempDir()
	for _, program := range []string{"bwrap", "git", "sh"} {
		path, err := exec.LookPath(program)
		flowtest.Need(t, err == nil, program)
		r.must(os.Symlink(path, filepath.Join(bin, program)))
	}
	h.Setenv("PATH", bin)

	// Under root, the sandbox runs as another user.
	path := filepath.Join(r.shared, "pipe")
	r.must(errors.Join(os.Chmod(r.shared, 0o755), syscall.Mkfifo(path, 0o666), os.Chmod(path, 0o666)))
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	r.must(err)
	t.Cleanup(func() { pipe.Close() })
	go func() {
		for lines := bufio.NewScanner(pipe); lines.Scan(); {
			testing(lines.Text())
		}
	}()
	const script = "tests/run.sh"
	announce := fmt.Sprintf("echo $(cat calc.sh) > '%s'\nsleep 0.02\n", path)
	r.must(os.WriteFile(filepath.Join(r.dir, script), []byte(announce+project.Files[script]), 0o600))

	r.git("", "init", "--initial-branch=main")
	r.git("", "add", ".")
	r.git("", "commit", "--message=Begin")
	right := strings.Replace(project.Wrong, "3 * n", "2 * n", 1)
	r.commit("built", map[string]string{project.Source: right, project.TestFile: project.Test})
	r.built = r.git("", "rev-parse", "built^{tree}")
	return r
}

// commit makes a branch that adds to main.
func (r *repository) commit(branch string, files map[string]string) {
	r.t.Helper()
	stream := "commit refs/heads/" + branch + "\ncommitter Owner <owner@example.org> 0 +0000\ndata 10\nAdd double\nfrom refs/heads/main^0\n"
	for name, text := range files {
		stream += fmt.Sprintf("M 644 inline %s\ndata %d\n%s\n", name, len(text), text)
	}
	r.git(stream, "fast-import")
}

func (r *repository) git(input string, args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Owner", "-c", "user.email=owner@example.org"}, args...)...)
	cmd.Dir, cmd.Stdin, cmd.Env = r.dir, strings.NewReader(input), []string{"GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", args[0], err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r *repository) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}
