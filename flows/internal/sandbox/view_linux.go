package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A mount shows the host's source, whose path holds no link, as target.
type mount struct {
	source, target string
	writable       bool
}

// A view is the part of the host that every command sees, read-only.
type view struct {
	mounts  []mount
	links   map[string]string
	env     []string
	private []string
}

// systemPaths are the system's programs, and the parts of /etc that they need and
// that say nothing of the machine or its owner.
func systemPaths() []string {
	return slices.Concat(
		glob("/", "usr", "bin", "sbin", "lib", "lib32", "lib64", "libx32", "nix/store", "var/cache/fontconfig",
			"sys/devices/system/cpu"), // Some allocators abort if they cannot count the cores.
		glob("/etc", "alternatives", "ld.so.*", "ld-musl-*", "localtime", "timezone", "os-release", "debian_version",
			"protocols", "services", "mime.types", "fonts", "chromium*", "java-*", "maven/m2.conf", "maven/logging", "python3*",
			"ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "crypto-policies",
			"pki/tls/certs", "pki/tls/cert.pem", "pki/ca-trust"))
}

func newView(ctx context.Context, extra, private []string) (view, error) {
	home, _ := os.UserHomeDir()
	realHome := resolve(home)
	t := findToolchains(ctx)
	for _, path := range extra {
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			path = filepath.Join(home, rest)
		}
		switch path = filepath.Clean(path); {
		case !filepath.IsAbs(path) || !exists(path):
			return view{}, fmt.Errorf("sandbox.mounts: %s is not the full path of a folder that exists", path)
		case isTaken(path) || home != "" && within(realHome, resolve(path)):
			return view{}, fmt.Errorf("sandbox.mounts: %s holds your home folder, or is a path that the sandbox uses itself: name another folder", path)
		}
		t.paths = append(t.paths, path)
	}

	cargo := cargoHome()
	v := view{links: map[string]string{}, private: slices.Concat(private,
		[]string{"/usr/etc", "/usr/local/etc"}, glob(cargo, "credentials*", "config*"))}
	paths := systemPaths()
	for _, path := range t.paths {
		paths = append(paths, path, resolve(path))
	}
	slices.Sort(paths)
	for _, path := range paths {
		source := resolve(path)
		isPrivate := slices.ContainsFunc(v.private, func(p string) bool { return within(source, resolve(p)) })
		if filepath.IsAbs(path) && exists(path) && !v.shows(path) && !isTaken(path) && !isPrivate && source != realHome {
			v.mounts = append(v.mounts, mount{source: source, target: path})
		}
	}
	for link, target := range t.links {
		if !v.shows(link) && !isTaken(link) {
			v.links[link] = target
		}
	}
	bins := slices.DeleteFunc(t.bins, func(bin string) bool {
		return !v.shows(bin) &&
			!slices.ContainsFunc(v.mounts, func(m mount) bool { return filepath.Dir(m.target) == bin }) &&
			!slices.ContainsFunc(slices.Collect(maps.Keys(v.links)), func(link string) bool { return filepath.Dir(link) == bin })
	})
	v.env = slices.Concat(t.env, []string{"PATH=" + strings.Join(bins, ":")})
	return v, nil
}

func (v view) shows(path string) bool {
	return slices.ContainsFunc(v.mounts, func(m mount) bool { return within(path, m.target) })
}

// isTaken reports whether a mount at path would clash with the sandbox's own.
func isTaken(path string) bool {
	return path == "/tmp" || path == "/etc" || slices.ContainsFunc(
		[]string{WorkDir, CacheDir, OutDir, filepath.Dir(SelfPath), "/proc", "/dev"},
		func(own string) bool { return within(path, own) || within(own, path) })
}

// masks returns the options that cover each private path within a mount. They are
// worked out for each command, since such a path may appear at any time.
func (v view) masks() (args []string) {
	var private, covered []string
	for _, path := range v.private {
		private = append(private, resolve(path))
	}
	slices.Sort(private)
	for _, path := range private {
		info, err := os.Stat(path)
		if err != nil || slices.ContainsFunc(covered, func(dir string) bool { return within(path, dir) }) {
			continue
		}
		covered = append(covered, path)
		for _, m := range v.mounts {
			if !within(path, m.source) || isClosedToGuest(m.source, path) {
				continue
			}
			target := m.target + strings.TrimPrefix(path, m.source)
			if info.IsDir() {
				args = append(args, "--tmpfs", target, "--remount-ro", target)
			} else {
				args = append(args, "--ro-bind", os.DevNull, target)
			}
		}
	}
	return args
}

// resolve returns the absolute path without links, as far as it exists.
func resolve(path string) string {
	if path == "" {
		return os.DevNull
	}
	abs, _ := filepath.Abs(path)
	target, _ := filepath.EvalSymlinks(abs)
	return cmp.Or(target, abs)
}
