// Package bench measures the real binary. Each benchmark reports its figures
// and fails when it misses its target.
package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// build compiles aiflow as a release does, and returns the binary's path.
func build(tb testing.TB) string {
	tb.Helper()
	binary := filepath.Join(tb.TempDir(), "aiflow")
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "aiflow/cmd/aiflow")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("build aiflow: %v\n%s", err, out)
	}
	return binary
}
