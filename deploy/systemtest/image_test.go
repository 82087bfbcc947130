//go:build deploy

package systemtest

import (
	"path/filepath"
	"strings"
	"testing"
)

// TestImage builds the Dockerfile with no registry: Debian with this machine's
// Go stands in for the golang image.
func TestImage(t *testing.T) {
	need(t, "podman", "runc") // unlike crun, it works with either version of cgroups
	root, dir := debian(t), t.TempDir()
	podman := func(args ...string) string {
		t.Helper()
		return run(t, "podman", append([]string{"--root", filepath.Join(dir, "images"), "--runroot", filepath.Join(dir, "run"),
			"--runtime=runc", "--storage-driver=vfs", "--cgroup-manager=cgroupfs", "--events-backend=none"}, args...)...)
	}
	base := filepath.Join(dir, "base.tar")
	run(t, "tar", "-C", root, "-cf", base, ".")
	podman("import", "--change", "ENV PATH=/usr/local/go/bin:/usr/bin", "--change", "ENV GOPROXY=off", base, "localhost/golang")
	podman("build", "--pull=never", "--network=none", "--layers=false", "--file=../Dockerfile", "--tag=aiflow",
		"--build-arg=GO_IMAGE=localhost/golang", "--build-arg=VERSION=v1.0.0",
		"--volume="+run(t, "go", "env", "GOROOT")+":/usr/local/go:ro",
		"--volume="+run(t, "go", "env", "GOMODCACHE")+":/root/go/pkg/mod:ro",
		"--volume="+run(t, "go", "env", "GOCACHE")+":/root/.cache/go-build", "../..")

	demo, err := filepath.Abs("../../configs/demo")
	must(t, err)
	// The options are those of deploy/docker/digest.service, with no network, and
	// with lower limits than podman's own, which not every host grants.
	aiflow := func(args ...string) string {
		t.Helper()
		return podman(append([]string{"run", "--network=none", "--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024",
			"--rm", "--pull", "never", "--read-only", "--tmpfs", "/tmp",
			"--cap-drop", "ALL", "--security-opt", "no-new-privileges",
			"--volume", demo + ":/etc/aiflow:ro", "--volume", "aiflow:/var/lib/aiflow", "aiflow"}, args...)...)
	}
	if got := aiflow("version"); !strings.HasPrefix(got, "aiflow v1.0.0 ") {
		t.Errorf("the version is %q", got)
	}
	if got := aiflow("digest", "--scheduled"); !strings.Contains(got, "SQLite") {
		t.Errorf("the digest lacks the demo's stories:\n%s", got)
	}
	if got := aiflow("runs", "list", "--json"); strings.Count(got, `"status": "done"`) != 1 {
		t.Errorf("the next container does not find the run:\n%s", got)
	}
}
