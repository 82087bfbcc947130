package git

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// These patterns match the names of what only tools write.
const (
	toolFolders = `node_modules bower_components __pycache__ site-packages *.egg-info .venv .tox .nox
		.pytest_cache .mypy_cache .ruff_cache .hypothesis .nyc_output htmlcov`
	toolFiles = `node_modules *.pyc .coverage .coverage.* coverage.out cover.out *.coverprofile coverage.xml junit*.xml
		*.tsbuildinfo .eslintcache .DS_Store`
)

func matchesAny(patterns, name string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if matched, _ := path.Match(pattern, name); matched {
			return true
		}
	}
	return false
}

// isOutput says whether a folder under dir was built or installed. Source can go by
// the same names, so what lies beside or in the folder decides.
func isOutput(dir, folder string) bool {
	var signs []string
	switch path.Base(folder) {
	case "target":
		signs = []string{"../Cargo.toml", "../pom.xml", "CACHEDIR.TAG", "debug", "release"}
	case "coverage":
		signs = []string{"../package.json", "lcov.info", "index.html"}
	case "dist":
		signs = []string{"../package.json", "../pyproject.toml", "../setup.py"}
	case "vendor":
		signs = []string{"modules.txt", "autoload.php", "../Gemfile"}
	case "venv", "env":
		signs = []string{"pyvenv.cfg"}
	}
	return slices.ContainsFunc(signs, func(sign string) bool { return exists(filepath.Join(dir, folder, sign)) })
}

// holdsSecrets says whether a path is one where keys are kept.
func holdsSecrets(name string) bool {
	if base := path.Base(name); strings.HasPrefix(base, ".env.") {
		return !matchesAny(".env.example .env.sample .env.template", base)
	}
	if matchesAny(".env .envrc .netrc .pypirc .git-credentials", path.Base(name)) {
		return true
	}
	for folder := range parents(name) {
		if matchesAny(".ssh .aws .gnupg", path.Base(folder)) {
			return true
		}
	}
	return false
}
