package testrun

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

const cargoEnv = "export CARGO_HOME=" + sandbox.CacheDir + "/cargo CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0 CARGO_PROFILE_TEST_DEBUG=0\n"

func rustToolchain() toolchain {
	return toolchain{
		language: lang.Rust, projects: rustProjects,
		manifests: []string{"Cargo.toml", "Cargo.lock"}, locked: "Cargo.toml",
		settings: []string{".cargo/config.toml"}, sections: map[string][]string{"Cargo.toml": {"test", "profile.test"}},
		diagnostics: []string{"^error: could not compile (`.+` \\(.+?\\))"},
	}
}

type cargoManifest struct {
	Package   struct{ Name string }
	Workspace *struct{}
	Test      []struct {
		Name    string
		Harness *bool
	}
}

func readCargo(l *layout, dir string) cargoManifest {
	var m cargoManifest
	// A manifest that is no TOML is for cargo to report.
	_ = toml.Unmarshal([]byte(l.text(path.Join(dir, "Cargo.toml"))), &m)
	return m
}

func rustProjects(l *layout) []*project {
	crates := l.foldersWith("Cargo.toml")
	var dirs []string
	for _, dir := range crates {
		if !slices.ContainsFunc(dirs, func(outer string) bool { return isBelow(dir, outer) && readCargo(l, outer).Workspace != nil }) {
			dirs = append(dirs, dir)
		}
	}
	var ownHarness []string
	for _, crate := range crates {
		for _, test := range readCargo(l, crate).Test {
			if test.Harness != nil && !*test.Harness {
				ownHarness = append(ownHarness, strings.ReplaceAll(test.Name, "-", "_"))
			}
		}
	}
	owned := l.byOwner(lang.Rust, dirs)
	var projects []*project
	for _, dir := range dirs {
		const command = "cargo test --workspace"
		p := &project{
			language: lang.Rust, dir: dir, runner: "cargo test", command: command, separator: "::",
			tests: l.testsAmong(owned[dir]),
			deps:  rustDependencies(l, dir, crates),
			build: []step{plainStep(buildPhase, "cargo build --workspace --all-targets --keep-going")},
			read:  fromOutput(func(data []byte) report { return parseCargo(data, ownHarness...) }), failsOutsideTests: never,
		}
		p.runs(func(selection) string {
			return command + " --no-fail-fast --color never --config term.quiet=false >" + reportPath + " 2>&1"
		})
		projects = append(projects, p)
	}
	return projects
}

// rustDependencies are compiled at install, and each run's target folder starts as links to them.
func rustDependencies(l *layout, dir string, crates []string) dependencies {
	inputs := []string{l.text(path.Join(dir, "Cargo.lock"))}
	var forget strings.Builder
	for _, crate := range crates {
		if isBelow(crate, dir) {
			inputs = append(inputs, withoutSections(l.text(path.Join(crate, "Cargo.toml")), "test"))
			if name := readCargo(l, crate).Package.Name; name != "" {
				forget.WriteString("cargo clean -q -p " + snip.Shell(name) + " 2>/dev/null || true\n")
			}
		}
	}
	d := dependencies{
		tool: "cargo", advice: "install Rust from https://rustup.rs and put it on aiflow's PATH",
		dir: dir, key: digest(inputs...),
		enter: cargoEnv + `export CARGO_NET_OFFLINE=true CARGO_TARGET_DIR=/tmp/.cargo-target
[ ! -d "$d/target" ] || [ -d $CARGO_TARGET_DIR ] || cp -Rs "$d/target" $CARGO_TARGET_DIR`,
		resolve: cargoEnv + "cargo update --workspace", locks: []string{"Cargo.lock"},
	}
	if strings.Contains(strings.Join(inputs, ""), "dependencies") {
		d.install = cargoEnv + `export CARGO_TARGET_DIR="$d/target"
cargo fetch -q
cargo build --workspace --all-targets --keep-going >/dev/null 2>&1 || true
` + forget.String() + `rm -f "$d"/target/.rustc_info.json "$d"/target/*/.cargo*lock`
	}
	return d
}
