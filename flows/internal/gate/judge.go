package gate

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

// mostReasons bounds the reasons of one kind.
const mostReasons = 5

// A judgement is a Verdict in the making.
type judgement struct {
	Verdict
	repo    *testrun.Repo
	base    testrun.Baseline
	waivers Waivers
	change  *change
	before  map[string]testrun.Status
	// now is the run of the changed tree, and held that of the old tests on the new code, or nil.
	now, held *testrun.Result
	// steps is the run of the change's build and test scripts, or nil.
	steps *testrun.StepRun
	// onlyUnbuilt says that a command's proof is that the new tests do not build on the old code.
	onlyUnbuilt bool
	// final says that there is a reason which no waiver lifts.
	final bool
}

// Judge decides whether the change from the baseline to the tree is proved. It runs no
// more than it must: once the change is refused for good, later rules are not tried.
func Judge(ctx context.Context, repo *testrun.Repo, base testrun.Baseline, tree git.Tree, w Waivers) (Verdict, error) {
	j := &judgement{repo: repo, base: base, waivers: w, before: map[string]testrun.Status{}, Verdict: Verdict{Reasons: []string{}}}
	if tree == base.Tree {
		j.Counts = count(base.Suite)
		j.refuse("The change is empty: no file differs from the untouched tree.")
		return j.Verdict, nil
	}
	for _, test := range base.Suite.Tests {
		j.before[test.Name] = test.Status
	}
	var err error
	if j.now, err = j.repo.RunTests(ctx, tree, testrun.Options{Plant: true}, "testing the change"); err != nil {
		return Verdict{}, err
	}
	// The change is not to blame for tools that do not work without it either.
	if obstacle := base.Obstacle(); obstacle != "" && j.now.Count(testrun.Passed) == 0 {
		j.Output = j.now.Output
		j.refuse(obstacle)
		return j.Verdict, nil
	}
	if j.change, err = compare(ctx, repo, base.Tree, tree, len(base.Suite.Commands())+len(j.now.Commands()) > 0); err != nil {
		return Verdict{}, fmt.Errorf("compare the trees: %w", err)
	}
	j.Output, j.Counts, j.EditedTests = j.now.Output, count(j.now.Suite), j.change.edited()
	j.checkGaps()
	for _, rule := range []func(context.Context) error{j.checkFailures, j.checkLosses, j.checkNewTests, j.checkOldText, j.checkProof, j.checkSteps, j.checkOldSteps, j.checkCommands} {
		if err := rule(ctx); err != nil {
			return Verdict{}, err
		}
	}
	for _, test := range j.now.Tests {
		if test.Status == testrun.Passed && !slices.Contains(j.Flaky, test.Name) {
			j.Passing = append(j.Passing, test.Name)
		}
	}
	if j.final {
		j.Needs = Waivers{}
	}
	j.Passed = len(j.Reasons) == 0
	j.nameProof()
	return j.Verdict, nil
}

func count(s testrun.Suite) Counts {
	if slices.ContainsFunc(s.Tests, func(t testrun.Test) bool { return t.Unverified }) {
		s.Tests = slices.DeleteFunc(slices.Clone(s.Tests), func(t testrun.Test) bool { return t.Command })
	}
	return Counts{Passed: s.Count(testrun.Passed), Failed: s.Count(testrun.Failed), Skipped: s.Count(testrun.Skipped)}
}

// list names the first few, and counts the rest.
func list(names []string) string {
	const longest = 3000
	text := snip.Ends(strings.Join(names[:min(len(names), mostReasons)], ", "), longest)
	if len(names) > mostReasons {
		text += fmt.Sprintf(" and %d more", len(names)-mostReasons)
	}
	return text
}

func (j *judgement) refuse(reason string) {
	j.Reasons, j.final = append(j.Reasons, reason), true
}

// refuseTests gives a reason that names the tests, if there are any.
func (j *judgement) refuseTests(names []string, format string) {
	if len(names) > 0 {
		j.refuse(fmt.Sprintf(format, list(names)))
	}
}

// refuseEdits is refuseTests for what the owner may allow.
func (j *judgement) refuseEdits(names []string, format string) {
	if len(names) > 0 && !j.waivers.AllowTestChanges {
		j.Reasons, j.Needs.AllowTestChanges = append(j.Reasons, fmt.Sprintf(format, list(names))), true
	}
}

func (j *judgement) noteEdited(paths ...string) {
	j.EditedTests = slices.Compact(slices.Sorted(slices.Values(append(j.EditedTests, paths...))))
}

// checkGaps blames the change for whatever did not run, unless that was so before and the change does not touch it.
func (j *judgement) checkGaps() {
	for _, gap := range j.now.Gaps {
		old := slices.ContainsFunc(j.base.Suite.Gaps, gap.Same)
		if old && !slices.ContainsFunc(j.change.paths, gap.Covers) && !j.mayOnlyFeed(gap) {
			j.FailedBefore = append(j.FailedBefore, gap.Path)
		} else if j.Broken = true; len(j.Reasons) < mostReasons {
			j.refuse(sentence(gap.Reason) + j.toolingFault(old))
		}
	}
	switch {
	case j.Broken || j.Counts.Passed > 0:
	case len(j.now.Gaps) > 0:
		j.refuse(sentence("no test passed, since " + j.now.Gaps[0].Reason))
	case len(j.now.Runners) == 0:
		j.refuse("There are zero tests: add some, with a manifest or a Makefile that runs them, or give --test-cmd.")
	case len(j.now.Tests) == 0:
		j.refuse("There are zero tests: add one that " + strings.Join(j.now.Runners, " or ") + " finds and reports by name.")
	default:
		j.refuse("No test passes.")
	}
}

// mayOnlyFeed says whether a change of tests alone, which needs no proof, has a fixture that a file which did not load may read.
func (j *judgement) mayOnlyFeed(gap testrun.Gap) bool {
	return lang.IsTest(gap.Path) && len(j.change.code()) == 0 && len(j.change.where(func(name string, f *changedFile) bool {
		return f.test && !f.now.HasTests() && strings.HasPrefix(name, strings.TrimPrefix(path.Dir(gap.Path)+"/", "./"))
	})) > 0
}

// toolingFault returns what to add about a gap that the untouched tree may have too, if its tools are at fault there.
func (j *judgement) toolingFault(old bool) string {
	i := slices.IndexFunc(j.base.Suite.Gaps, func(g testrun.Gap) bool { return g.Next != "" })
	switch {
	case !old:
		return ""
	case i < 0:
		return " That is so on the untouched tree too: if its tests need another command, give --test-cmd."
	}
	return " That is so on the untouched tree too, where " + j.base.Suite.Gaps[i].Reason + ". " + j.base.Suite.Gaps[i].Next
}

// sentence leaves the case of a path or a runner's name alone.
func sentence(text string) string {
	if strings.HasPrefix(text, "the ") || strings.HasPrefix(text, "no test ") {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return text + "."
}

// filesOf returns the files of the named tests, or nil if one of them is not known.
func filesOf(s testrun.Suite, names []string) []string {
	wanted := map[string]bool{}
	for _, name := range names {
		wanted[name] = true
	}
	var files []string
	for _, test := range s.Tests {
		if wanted[test.Name] {
			if test.File == "" || !lang.IsTest(test.File) && lang.Of(test.File) != lang.Rust {
				return nil
			}
			files = append(files, test.File)
		}
	}
	return slices.Compact(files)
}

// dropFlaky moves the names for which flipped is true to Flaky, and returns the others.
func (j *judgement) dropFlaky(names []string, flipped func(name string) bool) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		if flipped(name) && !slices.Contains(j.Flaky, name) {
			j.Flaky = append(j.Flaky, name)
		}
		return flipped(name)
	})
}

func (j *judgement) checkFailures(ctx context.Context) error {
	var failed []string
	for _, test := range j.now.Tests {
		if test.Status == testrun.Failed && j.before[test.Name] == testrun.Failed {
			j.FailedBefore = append(j.FailedBefore, test.Name)
		} else if test.Status == testrun.Failed {
			failed = append(failed, test.Name)
		}
	}
	// A new test is refused whether it fails always or at times, so only an old one is worth a rerun.
	// That is of all tests, since one that fails only after another is no flake.
	if !j.Broken && slices.ContainsFunc(failed, j.passedBefore) {
		again, err := j.repo.RunTests(ctx, j.change.tree, testrun.Options{}, "running the tests again, to tell flaky from failing")
		if err != nil {
			return err
		}
		failed = j.dropFlaky(failed, func(name string) bool { return j.passedBefore(name) && again.Status[name] == testrun.Passed })
	}
	j.Broken = j.Broken || len(failed) > 0
	j.refuseTests(slices.DeleteFunc(slices.Clone(failed), func(name string) bool { return !j.passedBefore(name) }), "Tests that passed before now fail: %s.")
	j.refuseTests(slices.DeleteFunc(failed, j.passedBefore), "New tests fail: %s.")
	return nil
}

func (j *judgement) passedBefore(name string) bool { return j.before[name] == testrun.Passed }

// checkLosses looks for tests that vanished or became skipped. The owner may allow that
// only where the test's own file was changed.
func (j *judgement) checkLosses(ctx context.Context) error {
	var vanished, skipped, removed, disabled []string
	// A command that fails may not have got as far as its tests.
	cutShort := slices.ContainsFunc(j.now.Commands(), func(t testrun.Test) bool {
		return t.Status == testrun.Failed && j.before[t.Name] != testrun.Failed && j.final
	})
	touched := len(j.change.where(func(_ string, f *changedFile) bool { return f.test && !f.added })) > 0
	firstTests, err := j.namesFirstTests(ctx)
	if err != nil {
		return err
	}
	for _, test := range j.base.Suite.Tests {
		status, f := j.now.Status[test.Name], j.change.files[test.File]
		switch own := f != nil && (f.test || f.inline()); {
		case status == "" && testrun.Covered(j.now.Gaps, test.File), status != "" && (status != testrun.Skipped || test.Status == testrun.Skipped):
		case status == "" && cutShort:
		case status == "" && test.Command && firstTests:
			// The command stood for its tests while there were none to name.
		case status == "" && test.Unverified && test.File == "" && touched:
			// Its name may hold a number that a new test has moved. checkOldText looks for it in the old text.
			if len(j.EditedTests) > 0 {
				removed = append(removed, test.Name)
			}
		case own && status == "":
			removed = append(removed, test.Name)
			j.noteEdited(test.File)
		case own:
			disabled = append(disabled, test.Name)
			j.noteEdited(test.File)
		case status == "":
			vanished = append(vanished, test.Name)
		default:
			skipped = append(skipped, test.Name)
		}
	}
	if len(vanished) > 0 && !j.final {
		// A name that holds the time or a random number vanishes from the untouched tree too.
		again, err := j.repo.RunTests(ctx, j.base.Tree, testrun.Options{}, "testing the untouched tree again, for names that vary")
		if err != nil {
			return err
		}
		vanished = j.dropFlaky(vanished, func(name string) bool { return again.Status[name] == "" && len(again.Gaps) <= len(j.base.Suite.Gaps) })
	}
	j.refuseTests(vanished, "Tests vanished from the report, though their files are unchanged: %s.")
	j.refuseTests(skipped, "Tests became skipped, though their files are unchanged: %s.")
	j.refuseEdits(removed, "Tests vanished, which only the owner can allow (--allow-test-changes): %s.")
	j.refuseEdits(disabled, "Tests became skipped, which only the owner can allow (--allow-test-changes): %s.")
	j.refuseEdits(j.EditedTests, "Existing tests were edited or removed, which only the owner can allow (--allow-test-changes): %s.")
	return nil
}

// checkOldText runs the old tests on the new code, in their own text and under the old settings.
func (j *judgement) checkOldText(ctx context.Context) error {
	touched := j.change.where(func(_ string, f *changedFile) bool { return f.touchesOldTests() })
	switch {
	case len(touched) == 0 || len(j.before) == 0:
		j.held = j.now
		return nil
	case j.final || j.waivers.AllowTestChanges && len(j.EditedTests) > 0:
		return nil
	}
	tree, err := j.change.withOldTests(ctx)
	if err != nil {
		return fmt.Errorf("put the old tests back: %w", err)
	}
	if j.held, err = j.repo.RunTests(ctx, tree, testrun.Options{Plant: true}, "running the old tests in their original text"); err != nil {
		return err
	}
	var broken []string
	for _, test := range j.base.Suite.Tests {
		if test.Status == testrun.Passed && j.held.Status[test.Name] != testrun.Passed && !slices.Contains(j.Flaky, test.Name) {
			broken = append(broken, test.Name)
		}
	}
	if slices.ContainsFunc(broken, func(name string) bool { return j.held.Status[name] == testrun.Failed }) {
		again, err := j.repo.RunTests(ctx, tree, testrun.Options{}, "running the old tests again, to tell flaky from failing")
		if err != nil {
			return err
		}
		broken = j.dropFlaky(broken, func(name string) bool {
			return j.held.Status[name] == testrun.Failed && again.Status[name] == testrun.Passed
		})
	}
	if len(broken) == 0 {
		return nil
	}
	if len(j.EditedTests) == 0 {
		j.noteEdited(touched...)
	}
	if !j.waivers.AllowTestChanges {
		j.Broken, j.Output = true, j.held.Output
	}
	j.refuseEdits(broken, "Tests that passed before no longer pass in their original text and under the original runner settings: %s.")
	return nil
}
