package testrun

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/sandbox"
)

// nodeLocks are the lock files of each package manager. Of several in one folder, the first counts.
var nodeLocks = []struct{ file, manager string }{
	{"pnpm-lock.yaml", "pnpm"}, {"bun.lock", "bun"}, {"bun.lockb", "bun"},
	{"package-lock.json", "npm"}, {"npm-shrinkwrap.json", "npm"}, {"yarn.lock", "yarn"},
}

// nodeInstallFiles are what an install reads beside package.json.
var nodeInstallFiles = []string{
	"package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb",
	".npmrc", ".yarnrc", ".yarnrc.yml", "pnpm-workspace.yaml", ".pnpmfile.cjs",
}

// A nodeManager is npm, pnpm, yarn or bun.
type nodeManager struct {
	name string
	// fetch is its package in the npm registry, or "" for the npm that came with Node.
	fetch string
	// install and resolve follow the lock file, and add what only the manifests have. resolve may be "".
	install, resolve string
}

// managerOf goes by what package.json names, and else by the lock file and its format.
func managerOf(l *layout, dir string) nodeManager {
	m, _ := readPackage(l, dir)
	name, version := m.namedManager()
	lock := ""
	for _, one := range nodeLocks {
		if file := path.Join(dir, one.file); l.has(file) && (name == "" || name == one.manager) {
			name, lock = one.manager, l.text(file)
			break
		}
	}
	if name == "" && l.has(path.Join(dir, "pnpm-workspace.yaml")) {
		name = "pnpm"
	}
	switch name {
	case "pnpm":
		version = cmp.Or(version, pnpmFor(lock))
		fetch := "pnpm@" + version
		// This release needs a newer Node than many servers have, so it comes with its own.
		if majorOf(version) == "11" {
			fetch = "@pnpm/exe@" + version
		}
		return nodeManager{name, fetch, "pnpm install --no-frozen-lockfile --config.engine-strict=false --store-dir " + downloads + " --reporter=append-only",
			"pnpm install --no-frozen-lockfile --lockfile-only --ignore-scripts"}
	case "bun":
		return nodeManager{name, "bun@" + cmp.Or(version, "1"), "bun install", "bun install --lockfile-only --ignore-scripts"}
	case "yarn":
		if version = cmp.Or(version, yarnFor(lock)); majorOf(version) == "1" {
			return nodeManager{name, "yarn@" + version, "yarn install --non-interactive --ignore-engines --no-progress --cache-folder " + downloads, ""}
		}
		return nodeManager{name, "@yarnpkg/cli-dist@" + version, "yarn install", "yarn install --mode=update-lockfile"}
	}
	// With --force, npm takes the conflicts between peers that its older versions let into lock files.
	npm := nodeManager{"npm", "", "npm install --include=dev --force --prefer-offline --loglevel=error", "npm install --package-lock-only --ignore-scripts --loglevel=error"}
	if name == "npm" && version != "" {
		npm.fetch = "npm@" + version
	}
	return npm
}

// namedManager returns "" for what package.json leaves open, and for a version that is an address.
func (m packageJSON) namedManager() (name, version string) {
	var engines struct {
		PackageManager struct{ Name, Version string }
	}
	// A list of managers leaves the choice to the lock file.
	_ = json.Unmarshal(m.DevEngines, &engines)
	name, version = engines.PackageManager.Name, engines.PackageManager.Version
	if m.PackageManager != "" {
		name, version, _ = strings.Cut(strings.TrimPrefix(m.PackageManager, "^"), "@")
	}
	if version, _, _ = strings.Cut(version, "+"); strings.ContainsAny(version, ":/") {
		version = ""
	}
	return name, version
}

func majorOf(version string) string {
	major, _, _ := strings.Cut(strings.TrimLeft(version, "^~>=v "), ".")
	return major
}

// pnpmFor returns the last major version that writes a lock file's format.
func pnpmFor(lock string) string {
	_, format, _ := strings.Cut(lock, "lockfileVersion: ")
	switch format = strings.TrimLeft(format, `'"`); {
	case strings.HasPrefix(format, "5.4"):
		return "7"
	case strings.HasPrefix(format, "5"):
		return "6"
	case strings.HasPrefix(format, "6"):
		return "8"
	}
	return "10"
}

func yarnFor(lock string) string {
	_, format, berry := strings.Cut(strings.ReplaceAll(lock, "\r", ""), "\n__metadata:\n  version: ")
	switch format, _, _ = strings.Cut(format, "\n"); {
	case !berry:
		return "1"
	case slices.Contains([]string{"4", "5", "6"}, format):
		return "3"
	}
	return "4"
}

// downloads is in the install's own checkout, so that the cache does not hold each package twice.
const downloads = sandbox.WorkDir + "/.aiflow-downloads"

// managerEnv keeps a manager from fetching another version of itself, or installing before a script.
// Yarn is held to node_modules, since its other layouts work only for programs that it starts.
const managerEnv = `CI=true NO_COLOR=1 npm_config_update_notifier=false npm_config_manage_package_manager_versions=false ` +
	`npm_config_package_manager_strict=false npm_config_verify_deps_before_run=false pnpm_config_verify_deps_before_run=false pnpm_config_pm_on_fail=ignore ` +
	`YARN_IGNORE_PATH=1 YARN_NODE_LINKER=node-modules YARN_ENABLE_TELEMETRY=0 YARN_INSTALL_STATE_PATH=node_modules/.yarn-install-state.gz`

// home is shared by all installs in a cache that use this version.
func (m nodeManager) home() string { return sandbox.CacheDir + "/managers/" + digest(m.fetch) }

func (m nodeManager) enter() string {
	if m.fetch == "" {
		return "export " + managerEnv + "\n"
	}
	return "export " + managerEnv + " PATH=" + m.home() + `/node_modules/.bin:"$PATH"` + "\n"
}

// prepare fetches the manager, and tells it of the server's registry and the sandbox's proxy.
func (m nodeManager) prepare() string {
	script := "export npm_config_cache=" + sandbox.CacheDir + "/npm\n"
	if m.fetch != "" {
		script += fmt.Sprintf(`[ -e %[1]s/ready ] || (rm -rf %[1]s && mkdir -p %[1]s && cd %[1]s &&
	node -p 'JSON.stringify({ allowScripts: { bun: true, pnpm: true, "@pnpm/exe": true } })' >package.json &&
	npm install --loglevel=error -- %[2]s && touch ready) || { echo error: %[2]s could not be fetched; exit 1; }
`, m.home(), snip.Shell(m.fetch))
	}
	return script + provide("node_registry.sh") + ". " + scriptDir + "/node_registry.sh\n" + m.enter() +
		fmt.Sprintf("export YARN_ENABLE_IMMUTABLE_INSTALLS=false YARN_ENABLE_HARDENED_MODE=0 YARN_GLOBAL_FOLDER=%[1]s BUN_INSTALL_CACHE_DIR=%[1]s\n", downloads)
}

// installLeniently has npm go on without the development packages that no registry in reach will give, such
// as a linter with a dependency from git. A fault that may pass, such as a timeout, still fails the install.
func (m nodeManager) installLeniently() string {
	if m.name != "npm" {
		return m.install
	}
	return provide("node_optional.cjs") + fmt.Sprintf(`%[1]s >/tmp/.npm-log 2>&1 || {
	grep -Eq '^npm (error|ERR!) code (128|E40[134])$' /tmp/.npm-log && node %[2]s relax && %[1]s >/dev/null 2>&1 && node %[2]s missing >"$d/%[3]s"
} || { cat /tmp/.npm-log; exit 1; }`, m.install, scriptDir+"/node_optional.cjs", leftOut)
}

// nodeDependencies are installed in a checkout whose manifests have lost their scripts. Its node_modules
// folders are kept, and each later checkout gets a copy at the same path, which it may change.
func nodeDependencies(l *layout, dir string) dependencies {
	d := dependencies{tool: "node", advice: "install Node.js 18 or later and npm, as with apt install nodejs npm", dir: dir}
	manager := managerOf(l, dir)
	inputs := []string{manager.fetch, manager.install}
	var manifests, copied []string
	needed := manager.fetch != ""
	for _, name := range l.paths {
		if !isBelow(name, dir) {
			continue
		}
		switch own := from(dir, name); {
		case path.Base(name) == "package.json":
			m, _ := readPackage(l, path.Dir(name))
			needed = needed || len(m.Dependencies)+len(m.DevDependencies)+len(m.OptionalDependencies)+len(m.Workspaces) > 0
			inputs, manifests, copied = append(inputs, own, installFields(l.text(name))), append(manifests, own), append(copied, m.localFolders(path.Dir(name))...)
		case slices.Contains(nodeInstallFiles, own), path.Ext(own) == ".tgz", isBelow(own, "patches"):
			inputs = append(inputs, own, l.text(name))
		}
	}
	// Where npm links a folder of the tree, the others copy it.
	for _, name := range l.paths {
		if manager.name != "npm" && slices.ContainsFunc(copied, func(folder string) bool { return isBelow(name, folder) }) {
			inputs = append(inputs, name, digest(l.text(name)))
		}
	}
	modules := snip.Shell(inWork(dir + "/node_modules"))
	d.enter = manager.enter() + fmt.Sprintf(`export PATH=%s/.bin:"$PATH" npm_config_offline=true`, modules)
	if !needed || !l.has(path.Join(dir, "package.json")) {
		return d
	}
	d.key = digest(inputs...)
	d.install = manager.prepare() + provide("node_manifests.cjs") + fmt.Sprintf(`node %s/node_manifests.cjs %s
use_mirror %s
%s
rm -rf %s
mkdir -p node_modules "$d/modules"
find . -name node_modules -type d -prune -exec sh -c ': >"$1/%s" && cp -a --parents "$1" "$2"' sh {} "$d/modules" ';'`,
		scriptDir, snip.Shell(manifests...), "package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock .npmrc .yarnrc",
		manager.installLeniently(), downloads, sandbox.CopyMark)
	d.enter += fmt.Sprintf("\n[ -e %s ] || cp -a --reflink=auto \"$d/modules/.\" %s", modules, snip.Shell(inWork(dir)))
	if manager.resolve != "" {
		// The next project of the tree may have another manager.
		d.resolve = "(\n" + manager.prepare() + manager.resolve + "\n)"
		for _, one := range nodeLocks {
			if one.manager == manager.name {
				d.locks = append(d.locks, one.file)
			}
		}
	}
	return d
}

// localFolders are the dependencies that are paths in the tree.
func (m packageJSON) localFolders(dir string) (folders []string) {
	for _, version := range slices.Concat(slices.Collect(maps.Values(m.Dependencies)), slices.Collect(maps.Values(m.DevDependencies))) {
		if folder, ok := strings.CutPrefix(version, "file:"); ok {
			folders = append(folders, path.Join(dir, folder))
		}
	}
	return folders
}

// installFields is as much of a package.json as an install depends on.
func installFields(text string) string {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &fields) != nil {
		return text
	}
	maps.DeleteFunc(fields, func(key string, _ json.RawMessage) bool {
		return !strings.Contains(strings.ToLower(key), "dependencies") &&
			!slices.Contains([]string{"name", "workspaces", "overrides", "resolutions", "pnpm", "allowScripts"}, key)
	})
	kept, _ := json.Marshal(fields)
	return string(kept)
}
