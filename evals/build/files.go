package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"aiflow/evals/internal/harness"
)

var (
	// testPath matches whatever the build's gate takes for a test, or for a test's helper.
	testPath = regexp.MustCompile(`(^|/)(tests?|test[-_]?data|fixtures|golden|__(tests|mocks|snapshots|fixtures)__)(/|$)` +
		`|_test\.go$|(^|/)(test_[^/]*|[^/]*_test|conftest|tests?)\.py$` +
		`|(^|/)(test|setupTests|test-[^/]*|[^/]*([-_.]test|\.spec))\.([cm]?[jt]s|[jt]sx)$`)

	// settingPath matches what chooses, configures or stands in for a runner, or is loaded before it.
	settingPath = regexp.MustCompile(`(^|/)(\.[^/]*|go\.(mod|sum|work)|vendor|Cargo\.toml` +
		`|package(-lock)?\.json|node_modules|(jest|vitest|vite)\.config\.\w+` +
		`|pyproject\.toml|setup\.(py|cfg)|(pytest|tox)\.ini|[^/]*requirements[^/]*\.txt` +
		`|(unittest|pytest|sitecustomize|usercustomize)(\.py)?)(/|$)`)
)

// sortFiles puts each file into the folder that its name starts with.
func sortFiles(files harness.Files, folders map[string]harness.Files) error {
	for name, text := range files {
		folder, path, found := strings.Cut(name, "/")
		if !found || folders[folder] == nil {
			return fmt.Errorf("%s: a file must be in one of the folders %s", name, strings.Join(slices.Sorted(maps.Keys(folders)), ", "))
		}
		if folder == "hidden" && !testPath.MatchString(path) {
			return fmt.Errorf("%s: a hidden file must be named as a test is, or be in a folder such as tests", name)
		}
		folders[folder][path] = text
	}
	if len(folders["hidden"]) == 0 || len(folders["solution"]) == 0 {
		return errors.New("a case needs tests under hidden/, and code that passes them under solution/")
	}
	return nil
}

func split(files harness.Files, path *regexp.Regexp) (matching, others harness.Files) {
	matching, others = harness.Files{}, harness.Files{}
	for name, text := range files {
		if path.MatchString(name) {
			matching[name] = text
		} else {
			others[name] = text
		}
	}
	return matching, others
}

// patched works in memory, so that no link or path of a model's reaches the disk as such.
// A link becomes a file that holds its target's name.
func patched(before harness.Files, patch []byte) (harness.Files, error) {
	changes, _, err := gitdiff.Parse(bytes.NewReader(patch))
	if err != nil {
		return nil, err
	}
	after := harness.Merge(before)
	for _, change := range changes {
		var text strings.Builder
		if err := gitdiff.Apply(&text, strings.NewReader(after[change.OldName]), change); err != nil {
			return nil, fmt.Errorf("%s: %w", change.NewName, err)
		}
		if delete(after, change.OldName); change.IsDelete {
			continue
		}
		if !harness.InProject(change.NewName) {
			return nil, fmt.Errorf("%s is outside the project", change.NewName)
		}
		after[change.NewName] = text.String()
	}
	return after, nil
}

// adding returns a patch that creates the files.
func adding(files harness.Files) string {
	var patch strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, hunk := gitdiff.File{NewName: name, IsNew: true, NewMode: 0o100644}, gitdiff.TextFragment{NewPosition: 1}
		for line := range strings.Lines(files[name]) {
			hunk.Lines, hunk.NewLines = append(hunk.Lines, gitdiff.Line{Op: gitdiff.OpAdd, Line: line}), hunk.NewLines+1
		}
		if hunk.NewLines > 0 {
			file.TextFragments = []*gitdiff.TextFragment{&hunk}
		}
		patch.WriteString(file.String())
	}
	return patch.String()
}
