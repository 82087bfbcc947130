// Package lint runs a repository's own linters in the sandbox: those that it has
// configured, and those that come with its toolchain.
//
// A linter comes from the project's dependencies or from the host, and one that cannot run
// is named. Each runs where the repository has:
//
//   - go vet: go.mod.
//   - golangci-lint, 2.1 or later: .golangci.*.
//   - ruff: ruff.toml, .ruff.toml, or its section in pyproject.toml.
//   - flake8: .flake8, or its section in setup.cfg or tox.ini.
//   - eslint: eslint.config.*, .eslintrc*, or eslintConfig in package.json.
//   - tsc: tsconfig.json.
//   - cargo clippy: Cargo.toml.
package lint
