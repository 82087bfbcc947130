//go:build deploy

package systemtest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"aiflow/core/flowtest"
)

// The test's exit status becomes the container's.
const testUnit = `[Unit]
After=multi-user.target
SuccessAction=exit
FailureAction=exit

[Service]
Type=exec
Environment=AIFLOW_RELEASES=/releases HOME=/root
ExecStart=/releases/inside.test -test.v -test.timeout 5m -test.run ^%i$$
StandardOutput=file:/out/log
`

func TestUnderSystemd(t *testing.T) {
	need(t, "systemd-nspawn", "dpkg-deb")
	root, releases := debian(t), buildReleases(t)
	inside := filepath.Join(releases, "inside.test")
	run(t, "env", "CGO_ENABLED=0", "go", "test", "-c", "-trimpath", "-tags", "deploy", "-o", inside, "./inside")

	tests := strings.Fields(run(t, inside, "-test.list", "^Test"))
	if len(tests) == 0 {
		t.Fatal("the package inside has no tests")
	}
	for _, test := range tests {
		t.Run(strings.TrimPrefix(test, "Test"), func(t *testing.T) { boot(t, root, releases, test) })
	}
}

func boot(t *testing.T, root, releases, test string) {
	fresh, out := filepath.Join(t.TempDir(), "root"), t.TempDir()
	run(t, "cp", "-a", "--reflink=auto", root, fresh)
	write(t, filepath.Join(fresh, "etc/systemd/system/test@.service"), testUnit)
	// sudo complains of a host name that does not resolve.
	write(t, filepath.Join(fresh, "etc/hostname"), "localhost\n")
	write(t, filepath.Join(fresh, "etc/hosts"), "127.0.0.1 localhost\n")

	ctx, cancel := context.WithTimeout(t.Context(), 6*time.Minute)
	defer cancel()
	nspawn := exec.CommandContext(ctx, "systemd-nspawn", "-b", "--register=no", "--keep-unit", "--private-network",
		"--link-journal=no", "--resolv-conf=off", "--timezone=off", "--console=read-only", "--machine=aiflow-test",
		"--directory="+fresh, "--bind-ro="+releases+":/releases", "--bind="+out+":/out",
		"systemd.wants=test@"+test+".service")
	nspawn.Cancel = func() error { return nspawn.Process.Signal(syscall.SIGTERM) }
	nspawn.WaitDelay = time.Minute
	console, err := nspawn.CombinedOutput()
	log, unread := os.ReadFile(filepath.Join(out, "log"))
	switch {
	case unread != nil:
		t.Fatalf("the container ran no test: %v\n%s", err, console)
	case err != nil || !strings.Contains(string(log), "--- PASS: "+test+" "):
		t.Fatalf("%v\n%s", err, log)
	}
}

func need(t *testing.T, programs ...string) {
	t.Helper()
	flowtest.Need(t, runtime.GOOS == "linux" && os.Geteuid() == 0, "root on Linux")
	for _, program := range programs {
		_, err := exec.LookPath(program)
		flowtest.Need(t, err == nil, program+" (see docs/install.md)")
	}
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
