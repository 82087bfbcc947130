package testrun

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/sandbox"
)

// pythonDependencies go into a virtual environment. The project's own code is imported from the checkout.
func pythonDependencies(l *layout, dir string, usesPytest bool) dependencies {
	manifest := readPyproject(l, dir)
	install, declared := pipInstall(l, dir, manifest)
	inputs := []string{manifest.describe()}
	if locked, lock := lockedInstall(l, dir, manifest); locked != "" {
		install, inputs = locked, append(inputs, lock)
	}
	// A folder of scripts with no manifest can only mean the packages that the server has.
	venv := `python3 -m venv --without-pip "$d"`
	if len(declared) == 0 && !l.has(path.Join(dir, "pyproject.toml")) {
		venv += " --system-site-packages"
	}
	d := dependencies{
		tool: "python3", advice: "install it, as with apt install python3 python3-venv python3-pip",
		dir: dir, key: digest(slices.Concat(inputs, declared, []string{venv, install})...),
		enter: fmt.Sprintf(`export VIRTUAL_ENV="$d" PATH="$d/bin:$PATH" PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=%s:%s${PYTHONPATH:+:$PYTHONPATH}`,
			snip.Shell(inWork(dir)), snip.Shell(inWork(dir+"/src"))) + manifest.versionFile(dir),
		install: `pip() { "$d/bin/python" -m pip --version >/dev/null 2>&1 || "$d/bin/python" -m ensurepip >/dev/null; "$d/bin/python" -m pip install -q --no-cache-dir "$@"; }
export SETUPTOOLS_SCM_PRETEND_VERSION=` + unknownVersion + ` PDM_BUILD_SCM_VERSION=` + unknownVersion + `
if [ ! -e "$d/ready" ]; then
` + venv + "\n" + manifest.describe() + install + "fi\n",
	}
	if usesPytest {
		d.marks = []string{"has-pytest"}
		d.install += `"$d/bin/python" -I -c 'import pytest' 2>/dev/null || pip pytest` + "\n"
	}
	d.install += provide("console_scripts.py") + `"$d/bin/python" ` + scriptDir + "/console_scripts.py"
	return d
}

// pipInstall returns the install of a project with no lock file, and the texts of the files that pip will read.
func pipInstall(l *layout, dir string, manifest pyproject) (script string, inputs []string) {
	args := manifest.requirements()
	for _, name := range l.paths {
		if own := from(dir, name); isBelow(name, dir) && matches(name, requirementsFiles...) {
			inputs = append(inputs, l.text(name))
			if isForTests(own) {
				args = append(args, "-r", own)
			}
		}
	}
	// tox's list is for a project that names its test tools nowhere else.
	if !slices.Contains(args, "-r") && !slices.ContainsFunc(args, isPytest) {
		args = append(args, manifest.tox.requirements()...)
	}
	setup := l.text(path.Join(dir, "setup.py")) + withoutSections(l.text(path.Join(dir, "setup.cfg")), "tool:pytest")
	if setup != "" {
		inputs = append(inputs, setup)
	}
	if slices.ContainsFunc([]string{"install_requires", "extras_require", "package_dir"}, func(key string) bool { return strings.Contains(setup, key) }) ||
		slices.Contains(manifest.Project.Dynamic, "dependencies") {
		args = append(args, "-e", ".["+strings.Join(slices.Concat(testGroups, manifest.tox.list("extras")), ",")+"]")
	}
	if len(args) > 0 {
		script = "pip " + snip.Shell(args...) + "\n"
	}
	return script, inputs
}

// isForTests picks the requirements of the program and its tests, and not those of its docs or servers.
func isForTests(name string) bool {
	if dir := path.Dir(name); !slices.Contains([]string{".", "requirements", "test", "tests"}, dir) {
		return false
	}
	rest := strings.Trim(strings.NewReplacer("requirements", "", ".txt", "").Replace(path.Base(name)), "-_.")
	return rest == "base" || rest == "" || slices.Contains(testGroups, rest)
}

// lockedInstall returns the install of a project that uv or Poetry locks, and the lock file's text, or "" for both.
// The manager exports the locked versions with their hashes, and those are fetched from the
// server's index: the lock file's own addresses would pass a mirror by. A locked package that
// does not build on the server's Python is left out.
func lockedInstall(l *layout, dir string, manifest pyproject) (script, lock string) {
	const (
		tools    = sandbox.WorkDir + "/.aiflow-tools"
		exported = tools + "/locked.txt"
		install  = `uv pip install -q --no-config --compile-bytecode `
	)
	var export string
	top := uvWorkspace(l, dir, manifest)
	switch {
	case top != "":
		lock = l.text(path.Join(top, "uv.lock"))
		args := flagged("--extra", manifest.testExtras())
		args = append(args, flagged("--group", manifest.testDependencyGroups())...)
		if manifest.Project.Name != "" {
			args = append(args, "--package", manifest.Project.Name, "--no-emit-package", manifest.Project.Name)
		}
		export = "cd " + snip.Shell(inWork(top)) + "\nuv export -q --frozen -o " + exported + " " + snip.Shell(args...) + " >/dev/null\n"
		if top != dir {
			// A workspace names the tools that its members share at its top.
			export += "uv export -q --frozen --only-dev --no-emit-workspace >>" + exported + "\n"
		}
	case l.has(path.Join(dir, "poetry.lock")):
		top, lock = dir, l.text(path.Join(dir, "poetry.lock"))
		args := append(flagged("--extras", manifest.testExtras()), flagged("--with", manifest.poetryGroups())...)
		version, relock := poetryFor(lock)
		export = fmt.Sprintf(`uv venv -q --no-config %[1]s/poetry
UV_PYTHON=%[1]s/poetry uv pip install -q --no-config %[2]s poetry-plugin-export
poetry() { POETRY_VIRTUALENVS_CREATE=false %[1]s/poetry/bin/poetry --no-interaction "$@"; }
locked() { poetry export -o %[3]s %[4]s; }
locked || { poetry %[5]s && locked; }
sed -i '/^--.*index-url/d' %[3]s
`, tools, snip.Shell(version), exported, snip.Shell(args...), relock)
	default:
		return "", ""
	}
	script = fmt.Sprintf(`pip --target %[1]s %[2]s
export PATH=%[1]s/bin:"$PATH" UV_PYTHON="$d/bin/python" UV_PYTHON_DOWNLOADS=never UV_CACHE_DIR=%[1]s/cache UV_LINK_MODE=copy
%[3]suntil %[4]s--no-deps -r %[5]s >/tmp/.uv-log 2>&1; do
	name=$(sed -n 's/.*Failed to build .\([A-Za-z0-9_.-]*\)==.*/\1/p' /tmp/.uv-log | head -n 1)
	[ -n "$name" ] && grep -qi "^$name==" %[5]s || { cat /tmp/.uv-log; exit 1; }
	echo "$name" >>"$d/%[6]s"
	awk -v pin="$name==" '/^[^ ]/ { skip = index(tolower($0), pin) == 1 } !skip' %[5]s >%[5]s.rest && mv %[5]s.rest %[5]s
done
`, tools, snip.Shell("uv"+uvVersion(readPyproject(l, top))), export, install, exported, leftOut)
	// What a change adds to the manifest is not locked yet. uv leaves alone what is there already.
	unlocked := slices.DeleteFunc(manifest.requirements(), func(r string) bool {
		return strings.Contains(lock, "\nname = \""+packageName(r)+"\"")
	})
	if len(unlocked) > 0 {
		script += install + "-- " + snip.Shell(unlocked...) + "\n"
	}
	return script, lock
}

// uvWorkspace returns the folder whose uv.lock covers the project, or "".
func uvWorkspace(l *layout, dir string, manifest pyproject) string {
	if l.has(path.Join(dir, "uv.lock")) && l.has(path.Join(dir, "pyproject.toml")) {
		return dir
	}
	for top := dir; top != "." && manifest.Project.Name != ""; {
		top = path.Dir(top)
		_, members, _ := strings.Cut(l.text(path.Join(top, "uv.lock")), "\nmembers = [")
		if members, _, _ = strings.Cut(members, "]"); strings.Contains(members, `"`+packageName(manifest.Project.Name)+`"`) {
			return top
		}
	}
	return ""
}

func uvVersion(manifest pyproject) string {
	version := strings.TrimSpace(manifest.Tool.UV.RequiredVersion)
	if version != "" && !strings.ContainsAny(version[:1], "<>=!~") {
		return "==" + version
	}
	return version
}

// poetryFor returns the Poetry that wrote a lock file, and its command that updates one with the least change.
func poetryFor(lock string) (requirement, relock string) {
	header, _, _ := strings.Cut(lock, "\n")
	_, version, _ := strings.Cut(header, " by Poetry ")
	if version, _, _ = strings.Cut(version, " "); strings.Trim(version, "0123456789.") != "" {
		version = ""
	}
	if version == "" && strings.Contains(lock, `lock-version = "2.1"`) {
		version = "2.*"
	}
	if version = cmp.Or(version, "1.*"); majorOf(version) == "1" {
		return "poetry==" + version, "lock --no-update"
	}
	return "poetry==" + version, "lock"
}

func flagged(flag string, values []string) (args []string) {
	for _, value := range values {
		args = append(args, flag+"="+value)
	}
	return args
}
