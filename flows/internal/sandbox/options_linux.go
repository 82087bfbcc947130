package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
)

// ownFiles are the script, and what the sandbox has in place of the host's /etc.
func ownFiles(script string) []ownFile {
	// The host's name stays, since the systemd unit forbids setting one.
	name, _ := os.Hostname()
	return []ownFile{
		{scriptPath, script},
		{"/etc/passwd", "sandbox:x:1000:1000::" + homeDir + ":/bin/sh\nnobody:x:65534:65534::/:/bin/false\n"},
		{"/etc/group", "sandbox:x:1000:\nnogroup:x:65534:\n"},
		{"/etc/hosts", "127.0.0.1 localhost " + name + "\n::1 ip6-localhost\n"},
		{"/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files\n"},
	}
}

func (b *bubblewrap) mounts(j *job) ([]mount, error) {
	// A toolchain may have been removed since it was found.
	mounts := slices.DeleteFunc(slices.Clone(b.view.mounts), func(m mount) bool { return !exists(m.source) })
	return j.addMounts(append(mounts, mount{j.Dir, WorkDir, true}))
}

// addMounts adds what the job asks for: its cache, the proxy's socket and aiflow's own program.
func (j *job) addMounts(mounts []mount) ([]mount, error) {
	if j.Cache != "" {
		mounts = append(mounts, mount{j.Cache, CacheDir, j.Install})
	}
	if j.socket != "" {
		mounts = append(mounts, mount{source: j.socket, target: socketPath})
	}
	if j.Self || j.socket != "" {
		self, err := os.Executable()
		if err != nil {
			return nil, fmt.Errorf("find aiflow's own program: %w", err)
		}
		mounts = append(mounts, mount{source: self, target: SelfPath})
	}
	return mounts, nil
}

// argv runs the job's script. For an install it does so through the relay, which puts
// the proxy in reach.
func (j *job) argv() []string {
	if j.socket != "" {
		return []string{SelfPath, relayArgument, "/bin/sh", scriptPath}
	}
	return []string{"/bin/sh", scriptPath}
}

// options are bwrap's. Every place that a command can write to is either a tmpfs of
// a fixed size or a folder that is watched.
func (b *bubblewrap) options(j *job, mounts []mount, files []ownFile) []string {
	scratch := strconv.FormatInt(j.limits.scratch(), 10)
	args := []string{
		"--unshare-all", "--unshare-user", "--disable-userns", "--uid", "1000", "--gid", "1000",
		"--die-with-parent", "--new-session", "--as-pid-1", "--info-fd", strconv.Itoa(infoFD),
		"--proc", "/proc", "--dev", "/dev",
		"--size", scratch, "--tmpfs", "/dev/shm",
		"--size", scratch, "--tmpfs", "/tmp", "--dir", homeDir,
		"--size", strconv.Itoa(outRoom), "--tmpfs", OutDir,
	}
	for _, m := range mounts {
		option := "--ro-bind"
		if m.writable {
			option = "--bind"
		}
		args = append(args, option, m.source, m.target)
	}
	for link, target := range b.view.links {
		args = append(args, "--symlink", target, link)
	}
	args = append(args, b.view.masks()...)
	for i, file := range files {
		args = append(args, "--perms", "0444", "--file", strconv.Itoa(filesFD+i), file.path)
	}
	for _, entry := range mergeEnv(b.view.env, j.env) {
		key, value, _ := strings.Cut(entry, "=")
		args = append(args, "--setenv", key, value)
	}
	return append(args, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WorkDir)
}

// remedy says how to fix a bubblewrap that failed with the given words. sysctl is
// /proc/sys, and self is aiflow's program: bwrap inherits its AppArmor profile.
func remedy(sysctl fs.FS, self, said string) string {
	is := func(name, value string) bool {
		text, _ := fs.ReadFile(sysctl, name)
		return strings.TrimSpace(string(text)) == value
	}
	persist := func(setting string) string {
		return "User namespaces are turned off. To turn them on:\n  echo " + setting +
			" | sudo tee /etc/sysctl.d/60-aiflow.conf && sudo sysctl --system"
	}
	switch {
	case strings.Contains(said, "Unknown option"):
		return "Install bubblewrap 0.8 or later, or set sandbox.backend to podman, docker or e2b."
	case is("user/max_user_namespaces", "0"):
		return persist("user.max_user_namespaces=15000")
	case is("kernel/unprivileged_userns_clone", "0"):
		return persist("kernel.unprivileged_userns_clone=1")
	case is("kernel/apparmor_restrict_unprivileged_userns", "1"):
		return "AppArmor denies bubblewrap its user namespace. Run these two commands, then restart aiflow:\n" +
			"  echo 'abi <abi/4.0>, profile aiflow-bwrap " + strconv.Quote(self) + " flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/aiflow-bwrap\n" +
			"  sudo apparmor_parser -r /etc/apparmor.d/aiflow-bwrap"
	}
	return "bubblewrap needs user namespaces and a /proc of its own, which a container or a stricter systemd unit may deny. " +
		"Run aiflow outside it, or set sandbox.backend to podman, docker or e2b."
}
