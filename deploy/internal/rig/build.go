// Package rig runs the real binary against stand-ins, for the crash test and the
// benchmarks. It looks at aiflow as an operator can: through signals, output,
// chat and the database file.
package rig

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Build compiles aiflow into dir as a release does, and returns the binary's path.
func Build(dir string) (string, error) {
	if err := readSources(); err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "aiflow")
	cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "aiflow/cmd/aiflow")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build aiflow: %w\n%s", err, out)
	}
	return binary, nil
}

// readSources lists the binary's folders. `go test` knows only of what the test
// itself opens, and would otherwise answer from its cache after aiflow has changed.
func readSources() error {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return fmt.Errorf("find the module: %w", err)
	}
	root := filepath.Dir(strings.TrimSpace(string(out)))
	for _, folder := range []string{"cmd", "core", "flows"} {
		if err := filepath.WalkDir(filepath.Join(root, folder), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return err
		}
	}
	return nil
}
