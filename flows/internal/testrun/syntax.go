package testrun

import (
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

// withSyntaxChecks adds a step for each language that parses its changed files, since no test or build may load them.
func withSyntaxChecks(batches []batch, l *layout, changed []string) []batch {
	for _, check := range toolchains() {
		files := slices.DeleteFunc(slices.Clone(changed), func(name string) bool { return lang.Of(name) != check.language || !isProgramText(name) })
		if len(files) == 0 || check.syntaxCheck == "" {
			continue
		}
		// A tree that has none of the files still shows whether the check can run at all.
		files = slices.DeleteFunc(files, func(name string) bool {
			return !l.has(name) || check.language == lang.Script && !l.isPlainScript(name)
		})
		one := step{
			phase: syntaxPhase, readOnly: true, command: "the syntax check of the changed " + string(check.language) + " files",
			script: "cd " + sandbox.WorkDir + "\nset -- " + snip.Shell(files...) + "\n" + check.syntaxCheck,
		}
		// It comes first, since a later step may rewrite the files.
		if i := slices.IndexFunc(batches, func(b batch) bool { return b.language == check.language && b.hasTests() }); i >= 0 {
			batches[i].steps = slices.Insert(batches[i].steps, 0, one)
		} else {
			batches = slices.Insert(batches, 0, batch{project: &project{dir: "."}, steps: []step{one}})
		}
	}
	return batches
}

// isProgramText leaves out fixtures and templates, which need not be valid.
func isProgramText(name string) bool {
	return !lang.IsTest(name) && !strings.Contains(name, "{{") && !lang.InFolder(name, "template", "templates")
}

// isPlainScript says whether Node is meant to parse a file as it is, with no compiler before it.
func (l *layout) isPlainScript(name string) bool {
	for dir := name; dir != "." && path.Ext(name) == ".js"; {
		if dir = path.Dir(dir); strings.Contains(l.text(path.Join(dir, "package.json")), "babel") {
			return false
		}
	}
	return lang.IsPlainScript(name, l.text(name))
}
