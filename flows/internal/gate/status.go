package gate

import (
	"context"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

// statusProof returns what a command's failure on the old code proves. The change must add to the tests, and
// where they only fail to build, they must check something and name what the change brings.
func (j *judgement) statusProof(without *testrun.Result) (proof []string) {
	var added []string
	tests := j.change.where(func(_ string, f *changedFile) bool { return f.test && !f.deleted })
	for _, name := range tests {
		added = append(added, j.change.files[name].now.AddedLines(j.change.files[name].old)...)
	}
	// A fixture may be binary or empty, and so have no lines.
	if len(added) == 0 && !slices.ContainsFunc(tests, func(name string) bool { return !lang.IsSource(name) }) {
		return nil
	}
	commands := without.Commands()
	for _, program := range j.now.Commands() {
		// Cargo runs no program while one of them does not compile.
		if without.Status[program.Name] == "" && slices.ContainsFunc(without.Gaps, func(g testrun.Gap) bool { return g.Whole && g.Language == lang.Rust }) {
			commands = append(commands, testrun.Test{Name: program.Name, Status: testrun.Failed, Command: true, Message: without.Output})
		}
	}
	for _, failed := range commands {
		if failed.Status != testrun.Failed || failed.Unbuilt() && (!lang.MayFail(added) || !j.change.isNamedIn(added, failed.Message)) {
			continue
		}
		j.onlyUnbuilt = failed.Unbuilt()
		for _, test := range j.now.Tests {
			isNew := test.Unverified && failed.Unbuilt() && j.before[test.Name] == "" && without.Status[test.Name] == ""
			if test.Status == testrun.Passed && (test.Name == failed.Name || isNew) && !slices.Contains(j.Flaky, test.Name) {
				proof = append(proof, test.Name)
			}
		}
	}
	return proof
}

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for word := range lang.Words(text) {
		words[word] = true
	}
	return words
}

// isNamedIn says whether lines of tests have a name from the code's new lines which is new, or is in the errors.
func (c *change) isNamedIn(lines []string, errors string) bool {
	used, blamed := wordsOf(strings.Join(lines, "\n")), wordsOf(errors)
	for _, name := range c.code() {
		f := c.files[name]
		old := wordsOf(f.old.Text)
		for word := range wordsOf(strings.Join(f.now.AddedLines(f.old), "\n")) {
			if !f.config && len(word) > 2 && used[word] && (!old[word] || blamed[word]) {
				return true
			}
		}
	}
	return false
}

// nameProof says what kind of evidence the verdict rests on. Tests with names take the place of their command.
func (j *judgement) nameProof() {
	isCommand := func(name string) bool {
		return slices.ContainsFunc(j.now.Commands(), func(t testrun.Test) bool { return t.Name == name })
	}
	if named := slices.DeleteFunc(slices.Clone(j.Proof), isCommand); len(named) > 0 {
		j.Proof = named
	}
	evidence := j.Proof
	if len(evidence) == 0 {
		evidence = j.Passing
	}
	switch {
	case !j.Passed:
	case slices.ContainsFunc(evidence, func(name string) bool { return !isCommand(name) }):
		j.ProofKind = ByName
	default:
		j.ProofKind = ByExitStatus
	}
}

// namesFirstTests says whether a command that failed, or had no test to run, now reports some by name.
func (j *judgement) namesFirstTests(ctx context.Context) (bool, error) {
	if len(j.base.Suite.Commands()) == 0 || len(j.now.Commands()) > 0 || len(j.now.Tests) == 0 {
		return false, nil
	}
	if j.base.Suite.Count(testrun.Passed) == 0 {
		return true, nil
	}
	paths, err := j.repo.Snapshots.List(ctx, j.base.Tree)
	return !slices.ContainsFunc(paths, lang.IsTest), err
}
