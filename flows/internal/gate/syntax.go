package gate

import (
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/gate/source"
	"aiflow/flows/internal/sandbox"
)

// withSyntaxChecks adds a step for each language that parses its changed files, since no test or build may load them.
// Each prints FILE:LINE: SyntaxError: TEXT once for a file.
func withSyntaxChecks(batches []batch, l *layout, changed []string) []batch {
	for _, check := range []struct {
		language     source.Language
		name, script string
	}{
		{source.Go, "Go", `! gofmt -l -- "$@" </dev/null 2>&1 >/dev/null | awk -F: '!seen[$1]++ { sub(/:[0-9]+: /, ": SyntaxError: "); print }' | grep .`},
		{source.Python, "Python", provide("syntax.py") + `python3 -I -S ` + scriptDir + `/syntax.py "$@"`},
		{source.Script, "JavaScript", provide("syntax.cjs") + `node --experimental-vm-modules --no-warnings ` + scriptDir + `/syntax.cjs "$@"`},
	} {
		files := slices.DeleteFunc(slices.Clone(changed), func(name string) bool { return source.LanguageOf(name) != check.language || !isProgramText(name) })
		if len(files) == 0 {
			continue
		}
		// A tree that has none of the files still shows whether the check can run at all.
		files = slices.DeleteFunc(files, func(name string) bool {
			return !l.has(name) || check.language == source.Script && !l.isPlainScript(name)
		})
		one := step{
			phase: syntaxPhase, readOnly: true, command: "the syntax check of the changed " + check.name + " files",
			script: "cd " + sandbox.WorkDir + "\nset -- " + snip.Shell(files...) + "\n" + check.script,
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
	return !IsTest(name) && !strings.Contains(name, "{{") && !slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool {
		return folder == "template" || folder == "templates"
	})
}

// isPlainScript says whether Node is meant to parse a file as it is, with no compiler before it.
func (l *layout) isPlainScript(name string) bool {
	if ext := path.Ext(name); ext != ".js" {
		return ext == ".mjs" || ext == ".cjs"
	}
	for dir := name; dir != "."; {
		if dir = path.Dir(dir); strings.Contains(l.text(path.Join(dir, "package.json")), "babel") {
			return false
		}
	}
	text := l.text(name)
	return !slices.ContainsFunc([]string{"</", "/>", "@flow"}, func(sign string) bool { return strings.Contains(text, sign) })
}
