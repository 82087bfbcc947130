// Package static finds the faults that need no test run: syntax, imports, and names
// that the imported file does not export.
//
// It only spares a round its tests. The gate does not ask it, so a false alarm
// here cannot keep a change from passing.
package static

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/edit"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

//go:embed check.py
var pythonCheck string

const mostFaults = 30

// Check returns what is wrong with the changed files and those that import them,
// less what was wrong in the base already.
func Check(ctx context.Context, repo *testrun.Repo, base, tree git.Tree, changed []string) ([]string, error) {
	faults, err := examine(ctx, repo, tree, changed)
	if len(faults) == 0 || err != nil {
		return nil, err
	}
	before, err := examine(ctx, repo, base, changed)
	position, old := regexp.MustCompile(`:\d+`), map[string]bool{}
	for _, fault := range before {
		old[position.ReplaceAllString(fault, "")] = true
	}
	faults = slices.DeleteFunc(faults, func(fault string) bool { return old[position.ReplaceAllString(fault, "")] })
	return faults[:min(len(faults), mostFaults)], err
}

func examine(ctx context.Context, repo *testrun.Repo, tree git.Tree, changed []string) (faults []string, err error) {
	view := repo.Snapshots.View(tree)
	paths, err := repo.Snapshots.List(ctx, tree)
	if err != nil {
		return nil, err
	}
	var plainScripts []string
	err = view.WalkOnly(ctx, changed, func(name string, data []byte) error {
		faults = append(faults, syntax(name, data)...)
		if lang.IsPlainScript(name, string(data)) {
			plainScripts = append(plainScripts, name)
		}
		return nil
	})
	if err == nil && slices.ContainsFunc(changed, isScript) {
		var more []string
		more, err = scriptImports(ctx, view, paths, changed)
		faults = append(faults, more...)
	}
	script := commands(paths, changed, plainScripts)
	if len(faults) > 0 || script == "" || err != nil {
		return faults, err
	}
	ran, err := repo.Run(ctx, tree, testrun.Script{Text: script})
	located := regexp.MustCompile(`^\S+\.\w+:\d+`)
	for _, line := range edit.Lines(ran.Output) {
		if located.MatchString(line) {
			faults = append(faults, snip.Middle(line, 400))
		}
	}
	return faults, err
}

func syntax(name string, data []byte) (faults []string) {
	switch {
	case path.Base(name) == "package.json":
		if err := json.Unmarshal([]byte(edit.Text(data)), new(json.RawMessage)); err != nil {
			faults = append(faults, fmt.Sprintf("%s: %v", name, err))
		}
	case lang.Of(name) == lang.Go && !lang.InFolder(name, "testdata"):
		_, err := parser.ParseFile(token.NewFileSet(), name, data, parser.SkipObjectResolution)
		list, _ := errors.AsType[scanner.ErrorList](err)
		for _, fault := range list[:min(len(list), 3)] {
			faults = append(faults, fault.Error())
		}
	}
	return faults
}

// commands returns a script that prints each fault as FILE:LINE: TEXT, or "".
func commands(paths, changed, plainScripts []string) string {
	var lines, modules, python []string
	for _, name := range changed {
		switch lang.Of(name) {
		case lang.Go:
			if dir, ok := moduleOf(paths, name); ok && !slices.Contains(modules, dir) {
				modules = append(modules, dir)
				lines = append(lines, fmt.Sprintf("(cd %s && go list -export ./... >/dev/null)", snip.Shell("./"+dir)))
			}
		case lang.Python:
			python = append(python, name)
		}
	}
	if len(python) > 0 {
		lines = append(lines, "python3 -c "+snip.Shell(pythonCheck)+" "+snip.Shell(python...))
	}
	for _, name := range plainScripts {
		lines = append(lines, "node --check "+snip.Shell("./"+name)+` 2>&1 | awk 'NR==1 {at=$0} /^SyntaxError/ {print at ": " $0}'`)
	}
	return strings.Join(lines, "\n")
}

func moduleOf(paths []string, name string) (dir string, found bool) {
	for dir = name; dir != "."; {
		dir = path.Dir(dir)
		if _, found = slices.BinarySearch(paths, path.Join(dir, "go.mod")); found {
			break
		}
	}
	return dir, found
}
