package sandbox

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// toolchains is what commands need of the host, beside the system's own folders.
type toolchains struct {
	// paths are the files and folders to show, each under its own name.
	paths []string
	// links maps a symbolic link to its target.
	links map[string]string
	// bins are the folders of PATH.
	bins []string
	env  []string
}

// companions are the programs that are brought along when PATH has them. A folder
// such as ~/bin is never shown whole, since people keep keys in their scripts.
func companions() []string {
	return strings.Fields(`npm npx pnpm yarn cargo pytest uv ruff mypy flake8 eslint tsc
		golangci-lint staticcheck shellcheck git make cc mongod postgres redis-server chromium
		java javac mvn gradle cmake ctest`)
}

// findToolchains looks on the host's PATH. Each language is asked where it really
// lives, which sees through the shims of every version manager.
func findToolchains(ctx context.Context) toolchains {
	var golang, python, node, rust []string
	var wg sync.WaitGroup
	wg.Go(func() { golang = ask(ctx, "go", "env", "GOROOT", "GOTOOLCHAIN") })
	wg.Go(func() {
		python = ask(ctx, "python3", "-c", `import site, sys
print(sys.executable, sys.base_prefix, site.getuserbase(), site.getusersitepackages(), sep="\n")`)
	})
	wg.Go(func() { node = ask(ctx, "node", "-p", "process.execPath") })
	wg.Go(func() { rust = ask(ctx, "rustc", "--print", "sysroot") })
	wg.Wait()

	t := toolchains{links: map[string]string{}}
	// stands maps a folder of the host's PATH to those that take its place.
	stands := map[string][]string{}
	add := func(name, actual string) {
		found, _ := exec.LookPath(name)
		stands[filepath.Dir(found)] = append(stands[filepath.Dir(found)], filepath.Dir(actual))
		t.addProgram(actual)
	}
	if len(golang) == 2 {
		add("go", filepath.Join(golang[0], "bin", "go"))
		t.paths = append(t.paths, golang[0])
		t.env = append(t.env, "GOTOOLCHAIN="+golang[1])
	}
	if len(python) == 4 {
		add("python3", python[0])
		if !within(python[1], "/usr") {
			// A venv's own interpreter, which also serves if the venv is private.
			add("python3", filepath.Join(python[1], "bin", "python3"))
		}
		if exists(python[3]) {
			t.paths = append(t.paths, python[3])
			t.env = append(t.env, "PYTHONUSERBASE="+python[2])
		}
	}
	if len(node) == 1 {
		add("node", node[0])
	}
	if len(rust) == 1 {
		add("rustc", filepath.Join(rust[0], "bin", "rustc"))
	}
	for _, name := range companions() {
		if found, err := exec.LookPath(name); err == nil && !isShim(found) {
			add(name, found)
		}
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH") + ":/usr/local/bin:/usr/bin:/bin") {
		dir = filepath.Clean(dir)
		if filepath.IsAbs(dir) && strings.HasSuffix(dir, "/go/bin") {
			t.paths = append(t.paths, dir)
		}
		for _, bin := range append(stands[dir], dir) {
			if filepath.IsAbs(bin) && !slices.Contains(t.bins, bin) {
				t.bins = append(t.bins, bin)
			}
		}
	}
	return t
}

// isShim reports whether the program only passes on to one that a version manager picks.
func isShim(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	return filepath.Base(filepath.Dir(path)) == "shims" ||
		slices.Contains([]string{"rustup", "mise", "volta-shim", "snap"}, filepath.Base(target)) ||
		exists(filepath.Join(filepath.Dir(path), "rustup")) && filepath.Base(path) == "cargo"
}

// addProgram adds a program, each link on the way to it, and what it was installed with.
func (t *toolchains) addProgram(path string) {
	for range 16 {
		if dir := filepath.Dir(path); filepath.Base(dir) == "bin" {
			t.addPrefix(filepath.Dir(dir))
		}
		if modules, _, ok := strings.Cut(path, "/node_modules/"); ok {
			t.paths = append(t.paths, modules+"/node_modules")
		}
		target, err := os.Readlink(path)
		if err != nil {
			t.paths = append(t.paths, path)
			return
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
			target = filepath.Join(dir, target)
		}
		t.links[path], path = target, target
	}
}

// addPrefix adds the code of an installation, and leaves out its settings. Of a
// prefix that also serves other ends, such as ~/.local, it takes only the libraries.
func (t *toolchains) addPrefix(prefix string) {
	libraries := glob(prefix, "lib/python[23]*", "lib/node_modules", "lib/rustlib")
	home, _ := os.UserHomeDir()
	switch {
	case prefix == "/" || within(prefix, "/usr"):
	case prefix == filepath.Clean(home) || filepath.Base(prefix) == ".local":
		t.paths = append(t.paths, libraries...)
	case len(glob(prefix, "lib/jvm.cfg", "lib/maven-core-*", "lib/gradle-launcher-*")) > 0:
		// Maven's conf holds logins too.
		t.paths = append(t.paths, glob(prefix, "bin", "lib", "boot", "release", "conf/security", "conf/logging*")...)
	case len(libraries) > 0 || exists(filepath.Join(prefix, "conda-meta")):
		t.paths = append(t.paths, glob(prefix, "bin", "lib", "lib64", "libexec", "include", "share", "ssl", "pyvenv.cfg", "Cellar", "opt")...)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// within reports whether path is dir or lies in it. Both are clean.
func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}
