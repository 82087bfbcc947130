// Package testrun finds, installs and runs a repository's checks in the sandbox, and reads their reports.
// It judges no change and knows nothing of flows or models. A Suite, a Baseline and a Ran can be stored as JSON.
//
// An error means that the sandbox, git or the context failed, or that a toolchain is
// missing. Whatever is the tree's fault, such as a failed install, is a result.
//
// A language is one toolchain in the table of project.go. It finds projects, and each project names its
// dependencies (a package manager), its steps and the reader of its report:
//
//   - Go: each go.mod, with go test. An install fills the module cache and the build cache.
//     Vet reads no dependency of over 3 MB.
//   - Python: pytest if the test files or the config need it, else unittest. uv.lock, poetry.lock, or else
//     the requirements and manifests, are installed in a virtual environment. The variables that a Makefile
//     gives the runner are set.
//   - Node: node:test, Jest, Vitest, Mocha, AVA, tape or bun test, by the test script, else by the dependencies
//     or imports. npm, pnpm, Yarn or Bun installs without the project's own lifecycle scripts, and each
//     checkout gets a copy of node_modules. AIFLOW_TEST_MANAGERS=1 has the gate's tests run all of them.
//   - Rust: each Cargo.toml, with cargo test. Dependencies are fetched and compiled at install. A test program
//     with a harness of its own is one test, which goes by its exit status.
//   - Any other language, if no project above has tests or most of the code is in it: the first of pom.xml,
//     a Gradle build, a CMakeLists.txt with tests, a Makefile's test or check target, a file of the table in
//     other.go, a script such as tests/run.sh, and a step of a GitHub workflow. Maven and Gradle install
//     packages, and CMake builds the code.
//   - Repo.TestCmd takes the place of detection.
//
// The last two may write JUnit XML to $AIFLOW_REPORT or the work folder, or print TAP or JUnit.
//
// An install is a command of its own, which sees no file of credentials. It runs when a manifest changes, or
// Go code imports a package that has not been compiled yet.
// A development package that npm is refused, or a locked Python package that does not build, is left out, as a Gap.
// Tests have no network, and cannot change the cache.
//
// Each test file gets a randomly named test that must fail, and a report without that failure is not trusted.
// So no pass counts under a filter by name that leaves it out. Where lang cannot plant one, or there is no
// report, the whole command is one Test, and goes by its exit status. If tests were planted, it must fail
// with them, and is then run without.
//
// Steps are the parts of a script between && and ;. Each runs as written, with nothing planted, and has an exit status:
//
//   - Node: npm test and npm run build, with their pre, post and nested scripts; tsc --noEmit for a
//     TypeScript project whose scripts have no tsc.
//   - Go: go build ./..., and the tests of packages with a TestMain. Python: pytest.
//   - Rust: cargo build --workspace --all-targets.
//   - Repo.TestCmd: each of its steps, and the builds above.
//   - Changed Go, Python and plain JavaScript files: a syntax check, except for fixtures and templates.
//
// A project with no tests is built if the change touches it. Errors can be counted by kind for tsc,
// ESLint, Prettier, mypy, flake8, Go and Cargo.
package testrun
