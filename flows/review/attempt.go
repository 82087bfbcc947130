package review

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

const (
	longestTest   = 20_000
	longestOutput = 6000
)

// An attempt is what code made of one answer of the prover.
type attempt struct {
	proof
	// Advice goes back to the prover. It is "" when there is no point in another try.
	Advice string
}

func miss(reason, advice string) attempt {
	return attempt{proof{Reason: reason}, reason + ". " + advice}
}

func (env testEnv) try(ctx context.Context, f finding, untouched testrun.Suite, answer string) (attempt, error) {
	name, source := readTestFile(answer)
	if m := regexp.MustCompile(`(?m)^\W*CANNOT\W+(.+)`).FindStringSubmatch(answer); m != nil && source == "" {
		return attempt{proof: proof{Reason: "the model wrote no test, and says: " + prose(m[1], longestProse)}}, nil
	}
	paths, err := env.repo.Snapshots.List(ctx, env.tree)
	switch {
	case err != nil:
		return attempt{}, err
	case source == "":
		return miss("the answer held no test file", "Give a FILE: line and then the whole file between ``` marks, or a CANNOT: line"), nil
	case len(source) > longestTest:
		return miss("the test was too long", fmt.Sprintf("Keep it under %d bytes", longestTest)), nil
	case slices.Contains(paths, name):
		return miss("the test would have replaced a file", "Choose a new name"), nil
	case !lang.IsTest(name):
		return miss("the file was not named as a test", "Name it as the runner expects, such as x_test.go, test_x.py, x.test.js, tests/x.rs or XTest.java"), nil
	}
	tree, err := env.repo.Snapshots.Write(ctx, env.tree, map[string][]byte{name: []byte(source)})
	if errors.Is(err, git.ErrPath) {
		return miss("the test had a bad path", err.Error()), nil
	} else if err != nil {
		return attempt{}, err
	}
	if line := lang.Parse(name, source).ForcedFailure(); line != "" {
		return miss("the test fails whatever the code does", "Fail only on a wrong result, and not by: "+line), nil
	}
	if uses, err := usesProject(ctx, env.repo.Snapshots.View(env.tree), f.File, name, source); err != nil {
		return attempt{}, err
	} else if !uses {
		return miss("the test calls none of the repository's code", "Call the real code, and no copy of it"), nil
	}
	suite, err := env.runTest(ctx, tree, name, "running the new test")
	if err != nil {
		return attempt{}, err
	}
	t := judge(f, name, untouched, suite)
	if t.CouldNotRun {
		return t, nil
	} else if !t.Reproduced {
		t.Advice += ". The output:\n" + printed(suite.Fault+"\n"+suite.Output, longestOutput)
		return t, nil
	}
	t.File, t.Source = name, source
	t.ThereBefore, err = env.failsOnBase(ctx, f, t.proof)
	t.Reproduced = !t.ThereBefore
	return t, err
}

// runTest runs the tests of one file, or more where the runner cannot pick.
func (env testEnv) runTest(ctx context.Context, tree git.Tree, name, status string) (testrun.Suite, error) {
	run, err := env.repo.RunTests(ctx, tree, testrun.Options{Plant: true, Focus: []string{name}}, status)
	if err != nil {
		return testrun.Suite{}, err
	}
	suite := run.Suite
	suite.Output = flow.Mask(ctx, suite.Output)
	for i, test := range suite.Tests {
		suite.Tests[i].Message = flow.Mask(ctx, test.Message) // it may go into a comment
	}
	return suite, nil
}

// failsOnBase says whether a test that fails with the change is run, and fails, without it too.
func (env testEnv) failsOnBase(ctx context.Context, f finding, p proof) (bool, error) {
	base, err := env.baseSnapshot(ctx)
	if base == "" {
		return false, err
	}
	tree, err := env.repo.Snapshots.Write(ctx, base, map[string][]byte{p.File: []byte(p.Source)})
	if err != nil {
		return false, err
	}
	suite, err := env.runTest(ctx, tree, p.File, "running the new test without the change")
	suite.Tests = slices.DeleteFunc(suite.Tests, func(t testrun.Test) bool { return printed(t.Name, longestMatch) != p.Test })
	if err != nil || !judge(f, p.File, testrun.Suite{Gaps: suite.Gaps}, suite).Reproduced {
		return false, err
	}
	if suite.Tests[0].Command { // which may have failed there without the test too
		plain, err := env.repo.Test(ctx, base)
		return slices.ContainsFunc(plain.Tests, func(t testrun.Test) bool { return t.Name == p.Test && t.Status == testrun.Passed }), err
	}
	return true, nil
}

// readTestFile returns no source unless the answer has both a path and a closed fence.
func readTestFile(answer string) (name, source string) {
	answer = strings.ReplaceAll(answer, "\r\n", "\n")
	m := regexp.MustCompile("(?im)^[#* ]*FILE[* ]*:[*` ]*(.+?)[*` ]*\n\\s*(```+).*\n").FindStringSubmatchIndex(answer)
	if m == nil {
		return "", ""
	}
	end := strings.LastIndex(answer, "\n"+answer[m[4]:m[5]])
	if end < m[1] {
		return "", ""
	}
	return path.Clean(answer[m[2]:m[3]]), answer[m[1] : end+1]
}

// judge looks in a trusted report for a new test of the file that ran and failed. Where
// tests have no names, it takes a command that passes without the file, and fails with it.
func judge(f finding, file string, untouched, suite testrun.Suite) attempt {
	gaps := testrun.GapsBeyond(suite.Gaps, untouched.Gaps)
	if len(gaps) > 0 && gaps[0].Next != "" && gaps[0].Unread == "" {
		return attempt{proof: proof{Reason: gaps[0].Reason, CouldNotRun: true}}
	}
	if len(gaps) > 0 || slices.ContainsFunc(suite.Tests, testrun.Test.Unbuilt) {
		return miss("the test did not build, load or finish", "Fix it")
	}
	old := map[string]bool{}
	for _, test := range untouched.Tests {
		old[test.Name] = !test.Command || test.Status != testrun.Passed
	}
	tests := slices.Clone(suite.Tests)
	slices.SortStableFunc(tests, func(a, b testrun.Test) int {
		return map[bool]int{true: 1}[a.Command] - map[bool]int{true: 1}[b.Command]
	})
	// These are the test's own mistakes, unless they are what the finding predicted.
	unloaded := regexp.MustCompile(`ModuleNotFoundError|ImportError|MODULE_NOT_FOUND|Cannot find (module|package)|NameError|ReferenceError|SyntaxError|module '[^']+' has no attribute|is not a function|fixture '[^']+' not found`)
	t := miss("the test did not run", "Put it where the runner finds it, and skip nothing")
	for _, test := range tests {
		if old[test.Name] || test.File != file && test.File != "" {
			continue
		}
		switch mistake := unloaded.FindString(test.Message); {
		case test.Status == testrun.Passed && test.Command:
			t = miss("the test passes, or is not run", "It must be a file that the test command finds by itself. If the code is right, or no new file would be run, answer CANNOT")
		case test.Status == testrun.Passed:
			t = miss("the test passes", "If it missed the case that the finding names, fix it. If the code is right, answer CANNOT")
		case test.Status != testrun.Failed:
		case mistake != "" && !strings.Contains(f.Title+f.Failure, mistake):
			return miss("the test failed on a name or an import", "Use only what the repository has")
		default:
			return attempt{proof: proof{Reproduced: true, Test: printed(test.Name, longestMatch), Message: printed(test.Message, longestProse)}}
		}
	}
	return t
}

// usesProject says whether a test names the faulty file, or something that the
// repository's code defines and the test does not.
func usesProject(ctx context.Context, files git.View, faulty, name, source string) (bool, error) {
	stem := strings.TrimSuffix(path.Base(faulty), path.Ext(faulty))
	if regexp.MustCompile(`(?m)^.*\b(import|from|require|use)\b.*\b` + regexp.QuoteMeta(stem) + `\b|\b` + regexp.QuoteMeta(path.Base(faulty)) + `(["']|\s*$)`).MatchString(source) {
		return true, nil
	}
	words := lang.Names(name, source)
	for _, own := range lang.Definitions(name, source) {
		delete(words, own)
	}
	err := files.Walk(ctx, func(file string, data []byte) error {
		if (file == faulty || !lang.IsTest(file)) && slices.ContainsFunc(lang.Definitions(file, string(data)), func(name string) bool { return words[name] }) {
			return fs.SkipAll
		}
		return nil
	})
	if errors.Is(err, fs.SkipAll) {
		return true, nil
	}
	return false, err
}
