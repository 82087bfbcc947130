// Package gate decides, in plain code, whether a change to a repository is proved. It compares what package
// testrun reports of the change with the untouched tree, which may be empty: tests by name, and steps by exit status.
//
// A change passes when all of these hold. A waiver in brackets lifts the rule.
//
//   - It is not empty, it builds, and some test passes.
//   - Every test that passed before still passes.
//   - No step of the tests or the build does worse than before. That holds for the original scripts
//     too, if the change edits them (AllowTestChanges).
//   - The old tests also pass in their original text, under the original runner settings (AllowTestChanges).
//   - No existing test is edited, removed or skipped (AllowTestChanges). Adding tests, imports, helpers,
//     table rows, assertions, new variables, or any statement at the end of a block is no edit.
//   - No test vanishes or becomes skipped while its file is unchanged.
//   - The runner runs every new test (AllowTestChanges, unless the change alters the runner's settings).
//   - Every new test passes, and holds an assertion about more than constants, as package lang defines it.
//   - Some test fails without the change and passes with it (Refactor). Tests and docs alone need
//     no proof, and nor does product code in a folder of tests.
//
// A test that failed before is reported, not blamed, and is proof if it passes. A new test that does not build
// or import on the old code is proof only if it uses a name that the change brings or alters. A test that flips
// on a rerun is flaky and proves nothing: an old one is not blamed, and a new one is refused.
//
// Only a step that fails is run on the untouched tree, with the steps that it may need. If it passes there, or
// is new, the change is refused. If it fails there too it is named in NotChecked, and blocks the change only
// by having more errors of some kind. A runner's exit status is not checked while some of its tests fail.
//
// A command whose report cannot be verified is one test, named by the command, which passes if its exit status is 0.
// The rules above hold for it, with Makefiles and their like as the runner's settings. When those are put back,
// their lists of source files stay as the change has them. Tests that it reports by name count beside it. Also:
//
//   - Its failure on the old code is proof only if the change adds to the tests. If they only fail to build
//     there, the new lines must look like a check, and name something that the change brings.
//   - An old test file must keep its lines, with no return, exit or skip put before one. It may list new test files.
//   - Nor may one of its lines come under a condition, or a build file name it less often or compile asserts out.
//   - Under changed settings, the command must be able to fail. Tests that only fail to build on the old code
//     must fail when the new functions that they name do, in C, C++, shell and Perl.
//   - It must fail when a new test file, or a new test function that nothing names, is made to fail (AllowTestChanges).
//   - It must pass when the code's new exits with status 0 are made failures (AllowTestChanges). The exit
//     of a program, as against a library, is tried with the old tests only.
//
// If the tools keep the tests from running with and without the change, the only reason is Baseline.Obstacle.
//
// The gate stops shortcuts, not code written to deceive it. It does not see:
//
//   - code that special-cases the inputs of its tests, or acts differently under test;
//   - a weak test, or one that proves something other than the task;
//   - an assertion whose failure is swallowed, or that compares variables holding constants;
//   - code that finds the planted tests and forges a report with their failures in it;
//   - a new test file that patches the code for the old tests;
//   - a dependency whose install script tampers with the cache;
//   - by exit status, a new check in a branch that is never taken, or an exit whose status is computed;
//   - a flaky test that happens not to flip in one rerun;
//   - an edit to a Rust doc test, and a new one is no proof;
//   - expected values that are kept outside the test files and folders;
//   - a type check or linter that the change silences, by a comment or in that tool's own settings.
package gate
