package testrun

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestVetSkipsOnlyAHugeDependency(t *testing.T) {
	for _, c := range []struct {
		tool             string
		dependency, runs bool
		size             int
	}{
		{"vet", true, false, 4 << 20},
		{"vet", true, true, 1 << 20},
		{"vet", false, true, 4 << 20},
		{"compile", true, true, 4 << 20},
	} {
		dir := t.TempDir()
		tool, source, config := filepath.Join(dir, c.tool), filepath.Join(dir, "a b.go"), filepath.Join(dir, "vet.cfg")
		// As the go command writes it.
		settings, err := json.MarshalIndent(struct {
			GoFiles  []string
			VetxOnly bool
		}{[]string{source}, c.dependency}, "", "\t")
		if err = errors.Join(err, os.WriteFile(config, settings, 0o600), os.WriteFile(source, make([]byte, c.size), 0o600), os.Symlink("/bin/echo", tool)); err != nil {
			t.Fatal(err)
		}
		out, err := exec.Command("sh", "scripts/go_tool.sh", tool, "-printf", config).CombinedOutput()
		if err != nil || strings.Contains(string(out), "-printf "+config) != c.runs {
			t.Errorf("%+v: %v: %s", c, err, out)
		}
	}
}
