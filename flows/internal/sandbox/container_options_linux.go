package sandbox

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// supervisors is room for the processes of container_first.sh.
const supervisors = 4

// containerMounts refuses a folder that would show a private path.
func containerMounts(extra, private []string) (mounts []mount, err error) {
	for _, dir := range extra {
		source, err := filepath.EvalSymlinks(dir)
		if err != nil || !filepath.IsAbs(dir) {
			return nil, fmt.Errorf("sandbox.mounts has %q: give the absolute path of a folder that exists", dir)
		}
		for _, path := range private {
			if path, _ = filepath.Abs(path); within(resolve(path), source) || within(source, resolve(path)) {
				return nil, fmt.Errorf("sandbox.mounts has %q, which would show %s: give a narrower folder", dir, path)
			}
		}
		mounts = append(mounts, mount{source: source, target: dir})
	}
	return mounts, nil
}

// setUp fills own, an empty folder of the host, and returns all that the container mounts.
func (c *container) setUp(j *job, own string) ([]mount, error) {
	out := filepath.Join(own, "out")
	if err := os.Mkdir(out, 0o700); err != nil {
		return nil, err
	}
	if isRoot() {
		chown(out, guestID, guestID)
	}
	mounts := append(slices.Clone(c.mounts), mount{j.Dir, WorkDir, true}, mount{out, OutDir, true})
	for i, file := range append([]ownFile{
		{scriptPath, j.Script},
		{"/etc/passwd", fmt.Sprintf("sandbox:x:%d:%d::%s:/bin/sh\n", c.uid, c.gid, homeDir)},
		{"/etc/hosts", "127.0.0.1 localhost sandbox\n::1 ip6-localhost\n"},
	}, j.files...) {
		path := filepath.Join(own, strconv.Itoa(i))
		if err := errors.Join(os.WriteFile(path, []byte(file.text), 0o600), os.Chmod(path, 0o444)); err != nil {
			return nil, err
		}
		mounts = append(mounts, mount{source: path, target: file.path})
	}
	return j.addMounts(mounts)
}

// runArgs puts the owner's arguments first, so that where the last one counts, ours does.
func (c *container) runArgs(j *job, name string, mounts []mount) []string {
	memory, processes := strconv.FormatInt(j.limits.memory, 10), strconv.Itoa(j.limits.processes+supervisors)
	scratch := ":rw,exec,nosuid,nodev,mode=1777,size=" + strconv.FormatInt(j.limits.tmpRoom(), 10)
	args := slices.Concat([]string{"run"}, c.ContainerRunArgs, []string{
		"--name=" + name, "--rm", "--interactive", "--pull=never", "--log-driver=none", "--no-healthcheck", "--init=false",
		"--network=none", "--hostname=sandbox", "--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges",
		// The other way to use the host's folders under SELinux is to relabel them for good.
		"--security-opt=label=disable",
		fmt.Sprintf("--user=%d:%d", c.uid, c.gid),
		"--memory=" + memory, "--memory-swap=" + memory, "--pids-limit=" + processes,
		"--tmpfs=/tmp" + scratch, "--tmpfs=/dev/shm" + scratch,
		"--workdir=" + WorkDir, "--entrypoint=/bin/sh",
	})
	if c.name == "docker" {
		// A daemon that remaps users would keep the command from its folders.
		args = append(args, "--userns=host")
	} else {
		args = append(args, "--read-only-tmpfs=false", "--image-volume=ignore", "--no-hosts")
		if !isRoot() {
			args = append(args, "--userns=keep-id")
		}
	}
	for _, m := range mounts {
		args = append(args, "--mount="+m.bind())
	}
	for _, entry := range mergeEnv(noProxies(), j.env) {
		args = append(args, "--env="+entry)
	}
	return slices.Concat(args, []string{"--", c.ContainerImage, "-c", containerFirst, "sh", memory, processes}, j.argv())
}

// noProxies keeps an engine from adding the host's proxies, whose addresses may hold a password.
func noProxies() (env []string) {
	for _, key := range []string{"http", "https", "ftp", "all", "no"} {
		env = append(env, key+"_proxy=", strings.ToUpper(key)+"_PROXY=")
	}
	return env
}

// bind is the value of --mount, which is a line of CSV.
func (m mount) bind() string {
	fields := []string{"type=bind", "source=" + m.source, "target=" + m.target}
	if !m.writable {
		fields = append(fields, "readonly")
	}
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{fields}) // A Builder never fails.
	return strings.TrimSuffix(line.String(), "\n")
}
