package lint

import (
	"context"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

type linter struct {
	name, command string
	// configs are patterns for the names of the files that ask for it.
	configs []string
	// sections are what asks for it within a file that several tools share, by the file's name.
	sections map[string]string
	// module, if set, is the file that marks a folder to run in. Without it, the linter
	// runs in the outermost folders that ask for it.
	module string
	parse  func(stdout, stderr string) []Finding
}

func linters() []linter {
	located := lines(`^(?:vet: )?(\S.*?):(\d+):(?:\d+:)? (.+)`)
	return []linter{
		{name: "go vet", command: "go vet ./...", configs: []string{"go.mod"}, module: "go.mod", parse: located},
		{
			name: "golangci-lint", configs: []string{".golangci.*"}, module: "go.mod", parse: located,
			command: "golangci-lint run --fix=false --color=never --path-mode=abs --max-issues-per-linter=0 --max-same-issues=0 --output.text.path=stdout --output.text.print-issued-lines=false",
		},
		{
			name: "ruff", command: "ruff check --no-fix --no-cache --output-format=concise", parse: located,
			configs: []string{"ruff.toml", ".ruff.toml"}, sections: map[string]string{"pyproject.toml": `(?m)^\s*\[tool\.ruff[].]`},
		},
		{
			name: "flake8", command: "flake8 --format=default --color=never --extend-exclude=.venv,node_modules", parse: located,
			configs: []string{".flake8"}, sections: map[string]string{"setup.cfg": `\[flake8]`, "tox.ini": `\[flake8]`},
		},
		{
			name: "eslint", command: "eslint --format=json .", parse: eslintReport,
			configs: []string{"eslint.config.*", ".eslintrc*"}, sections: map[string]string{"package.json": `"eslintConfig"\s*:`},
		},
		{name: "tsc", command: "tsc --noEmit --pretty false", configs: []string{"tsconfig.json"}, parse: lines(`^(\S.*?)\((\d+),\d+\): error (.+)`)},
		{name: "cargo clippy", command: "cargo clippy --offline --quiet --workspace --all-targets --message-format=short", configs: []string{"Cargo.toml"}, parse: located},
	}
}

// plan passes over projects that are test data or copies of other people's code.
func plan(ctx context.Context, files git.View, paths []string) (passes []pass, err error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return lang.InFolder(name, testrun.ForeignFolders()...) })
	all, texts := linters(), map[string][]byte{}
	shared := slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return !slices.ContainsFunc(all, func(l linter) bool { return l.sections[path.Base(name)] != "" })
	})
	err = files.WalkOnly(ctx, shared, func(name string, data []byte) error {
		texts[name] = data
		return nil
	})
	for _, l := range all {
		for _, dir := range l.folders(paths, texts) {
			passes = append(passes, pass{l, dir})
		}
	}
	return passes, err
}

func (l linter) folders(paths []string, texts map[string][]byte) (folders []string) {
	asking := map[string]bool{}
	for _, name := range paths {
		base := path.Base(name)
		if slices.ContainsFunc(l.configs, func(pattern string) bool { matched, _ := path.Match(pattern, base); return matched }) ||
			l.sections[base] != "" && regexp.MustCompile(l.sections[base]).Match(texts[name]) {
			asking[path.Dir(name)] = true
		}
	}
	askedAbove := func(dir string) bool {
		for dir != "." {
			if dir = path.Dir(dir); asking[dir] {
				return true
			}
		}
		return false
	}
	for dir := range asking {
		if l.module == "" && !askedAbove(dir) {
			folders = append(folders, dir)
		}
	}
	for _, name := range paths {
		if dir := path.Dir(name); path.Base(name) == l.module && (asking[dir] || askedAbove(dir)) {
			folders = append(folders, dir)
		}
	}
	slices.Sort(folders)
	return folders
}

// lines reads a finding from each line that matches: its file, line number and message.
func lines(pattern string) func(stdout, stderr string) []Finding {
	finding := regexp.MustCompile("(?m)" + pattern)
	return func(stdout, stderr string) (findings []Finding) {
		for _, m := range finding.FindAllStringSubmatch(stdout+"\n"+stderr, -1) {
			if line, err := strconv.Atoi(m[2]); err == nil {
				findings = append(findings, Finding{File: m[1], Line: line, Message: m[3]})
			}
		}
		return findings
	}
}

func eslintReport(stdout, _ string) (findings []Finding) {
	var files []struct {
		FilePath string
		Messages []struct {
			RuleID, Message string
			Line            int
		}
	}
	// A config or a plugin may print something first.
	if json.Unmarshal([]byte(stdout[strings.LastIndexByte(stdout, '\n')+1:]), &files) != nil {
		return nil
	}
	for _, file := range files {
		for _, m := range file.Messages {
			findings = append(findings, Finding{File: file.FilePath, Line: m.Line, Message: strings.TrimSuffix(m.Message+" ("+m.RuleID+")", " ()")})
		}
	}
	return findings
}
