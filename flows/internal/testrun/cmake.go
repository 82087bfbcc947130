package testrun

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
)

const (
	// cmakeRestore brings back the build in "$1", and makes only the files that differ from its sources look newer than it.
	cmakeRestore = `restore() {
	[ -e "$1/sums" ] || return 0
	find . -type f -exec touch {} +
	sha256sum -c "$1/sums" 2>/dev/null | sed -n 's/: OK$//p' | tr '\n' '\0' | xargs -0r touch -t 200001010000
	cp -a "$1/_build" .
}
`
	// An install starts from the build of the last one. What does not compile is for the tests to report.
	cmakeInstall = `find . -type f -exec sha256sum {} + >/tmp/.sums
for earlier in "${d%/*}/$settings"-*; do [ -e _build ] || restore "$earlier"; done
{ $configure && cmake --build _build -- -k; } >/dev/null 2>&1 || true
[ ! -d _build ] || { cp -a _build "$d" && cp /tmp/.sums "$d/sums"; }`

	cmakeTest = `restore "$AIFLOW_BUILT"
: >/tmp/.cmake-log
$configure >/dev/null && cmake --build _build >/tmp/.cmake-log || { tail -n 40 /tmp/.cmake-log; exit 1; }
ctest --test-dir _build --no-tests=error --output-on-failure --output-junit "$AIFLOW_REPORT"`
)

// cmakeProject is built once for each state of its code, so a run compiles only the tests that differ.
func cmakeProject(l *layout, dir string) *project {
	top := l.text(path.Join(dir, "CMakeLists.txt"))
	addsTests := regexp.MustCompile(`(?i)\b(add_test|enable_testing|\w+_discover_tests)\s*\(|include\s*\(\s*CTest`)
	if top == "" || !slices.ContainsFunc(l.paths, func(name string) bool {
		return isBelow(name, dir) && path.Base(name) == "CMakeLists.txt" && addsTests.MatchString(l.text(name))
	}) {
		return nil
	}
	configure := []string{"cmake -S . -B _build -DBUILD_TESTING=ON"}
	// Many projects build their tests only when an option of their own says so.
	for _, option := range regexp.MustCompile(`(?i)option\s*\(\s*((?:\w+_)?(?:BUILD|ENABLE|WITH)_?(?:UNIT_?)?TEST(?:S|ING)?|[a-z0-9]+_TESTS?)\s`).FindAllStringSubmatch(top, -1) {
		if !regexp.MustCompile(`(?i)(^|_)(NO|DISABLE|SKIP|WITHOUT|FUZZ|CUDA)_`).MatchString(option[1]) {
			configure = append(configure, "-D"+option[1]+"=ON")
		}
	}
	// CMake remembers its options, so no build is shared between two texts of its own files.
	var settings, code []string
	for _, name := range l.paths {
		switch {
		case !isBelow(name, dir):
		case matches(name, "CMakeLists.txt", "*.cmake"):
			settings = append(settings, name, l.text(name))
		case lang.IsSource(name) && !lang.IsTest(name):
			code = append(code, name, digest(l.text(name)))
		}
	}
	prologue := cmakeRestore + "configure='" + strings.Join(configure, " ") + "'\n"
	p := statusProject("cmake", "cmake -B _build && cmake --build _build && ctest --test-dir _build", prologue+cmakeTest)
	p.runner = "CTest"
	p.deps.key = digest(settings...) + "-" + digest(code...)
	p.deps.install = prologue + "settings=" + digest(settings...) + "\n" + cmakeInstall
	p.deps.enter = `export AIFLOW_BUILT="$d"`
	return p
}
