package build

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/build/internal/prose"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/git"
)

const mostFilesShown, mostReasonsShown, mostNamesShown = 30, 10, 5

// A summary is all that a build reports.
type summary struct {
	change
	outcome   crew.Outcome
	applied   applyResult
	files     []git.Change
	testEdits []byte
	log       string
	notes     []string
	// planned is nil for a short build.
	planned *planned
}

// A result is what --json prints.
type result struct {
	Gate gate.Verdict `json:"gate"`
	applyResult
	Files   []git.Change `json:"files"`
	Waivers gate.Waivers `json:"waivers"`
	Summary string       `json:"summary,omitempty"`
	Rounds  int          `json:"rounds"`
	// Finished is false if the work was stopped, or ran out of turns.
	Finished bool `json:"finished"`
	// Tree is the git id of the files that the gate judged.
	Tree git.Tree `json:"tree"`
	Plan *planned `json:"plan,omitempty"`
}

func (s summary) report() delivery.Report {
	v, finished := s.outcome.Verdict, s.outcome.Ending == crew.Finished
	r := delivery.Report{
		Title: fmt.Sprintf("Build on %s passed the gate", s.Target.name()), Markdown: s.markdown(), Notes: s.remarks(),
		Checks: []string{testsOf(v)}, Buttons: s.buttons(), Missed: !v.Passed || !finished || s.applied.Fault != "",
	}
	if !v.Passed {
		r.Title = fmt.Sprintf("Build on %s did not pass the gate", s.Target.name())
	} else if !finished {
		r.Title = fmt.Sprintf("Build on %s is unfinished, though it passed the gate", s.Target.name())
	}
	untested := s.planned != nil && s.planned.Empty
	if untested {
		r.Checks = nil
	}
	if s.planned != nil {
		s.planned.addTo(&r)
	}
	v.Passing, v.Output = nil, ""
	r.Result = result{
		Gate: v, applyResult: s.applied, Files: append([]git.Change{}, s.files...), Waivers: s.Waivers,
		Summary: s.outcome.Summary, Rounds: s.outcome.Rounds, Finished: finished, Tree: s.Tree, Plan: s.planned,
	}
	if r.Files = append(r.Files, s.applied.zip...); len(s.Patch) > 0 {
		r.Files = append(r.Files, delivery.File{Name: patchFile, Data: s.Patch, Verbatim: true, NoSend: len(s.applied.zip) > 0})
	}
	if len(s.testEdits) > 0 {
		r.Files = append(r.Files, delivery.File{Name: "edited-tests.diff", Data: s.testEdits})
	}
	page := "# " + delivery.Escape(r.Title) + "\n\n" + r.Markdown + "\n\n" + list(r.Notes, len(r.Notes))
	r.Files = append(r.Files,
		delivery.File{Name: "report.md", Data: []byte(page), NoSend: true},
		delivery.File{Name: "build.log", Data: []byte(s.log), NoSend: v.Passed || untested})
	return r
}

func (s summary) markdown() string {
	v := s.outcome.Verdict
	var parts, files []string
	if s.Task != "" && s.planned == nil {
		parts = append(parts, "**Task:** "+delivery.Escape(s.subject()))
	}
	switch {
	case s.planned != nil:
		parts = append(parts, s.planned.Account())
	case v.Passed:
		parts = append(parts, delivery.Escape(snip.Middle(s.outcome.Summary, 1500)), delivery.Escape(s.Proof))
	default:
		parts = append(parts, "**The gate refuses:**\n\n"+list(v.Reasons, mostReasonsShown))
	}
	for _, file := range s.files {
		files = append(files, fmt.Sprintf("%s (%s, +%d -%d)", file.Path, file.Status, file.Added, file.Removed))
	}
	if len(files) > 0 && s.applied.Alias == "" {
		parts = append(parts, "**Files:**\n\n"+list(files, mostFilesShown))
	}
	if len(s.testEdits) > 0 {
		parts = append(parts, "**Edits to existing tests:**\n\n"+snip.Fenced("", shownEdits(string(s.testEdits), 2500))+"\n")
	}
	if v.Needs != (gate.Waivers{}) && s.outcome.Summary != "" {
		parts = append(parts, "**The supervisor says:** "+delivery.Escape(snip.Middle(s.outcome.Summary, 1500)))
	}
	if parts = append(parts, s.applied.describe(s.Target)); s.planned != nil {
		parts = append(parts, s.planned.describeDeployment())
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// shownEdits leaves out of a long diff the hunks that only add, so that new tests do not crowd out a corrected one.
func shownEdits(diff string, chars int) string {
	if len(diff) <= chars {
		return diff
	}
	var kept []string
	for _, file := range strings.Split("\n"+diff, "\ndiff --git ")[1:] {
		hunks := strings.Split(file, "\n@@")
		edits := slices.DeleteFunc(slices.Clone(hunks[1:]), func(hunk string) bool { return !strings.Contains(hunk, "\n-") })
		if len(edits) == 0 {
			edits = hunks[1:]
		}
		kept = append(kept, "diff --git "+strings.Join(append(hunks[:1:1], edits...), "\n@@"))
	}
	return snip.Middle(strings.Join(kept, "\n"), chars) + "\n[edited-tests.diff has all of it]"
}

func (s summary) remarks() []string {
	v, notes := s.outcome.Verdict, slices.Clone(s.notes)
	for _, remark := range []struct {
		applies bool
		text    string
	}{
		{s.outcome.Ending == crew.OutOfTurns, "The supervisor used all its turns before it called the task done; raise build.turns to give it more."},
		{s.outcome.Ending == crew.Stopped, "You stopped the build."},
		{s.outcome.Simplified, "You asked for a simpler version, so parts of the task may be left out."},
		{len(v.FailedBefore) > 0, "Failing before the change too, so not counted against it: " + some(v.FailedBefore)},
		{len(v.Flaky) > 0, "Flaky, so not counted as proof: " + some(v.Flaky)},
		{v.Passed && s.Waivers != gate.Waivers{}, "Waived by you: " + strings.Join(waiverFlags(s.Waivers), " ")},
		{v.Needs != gate.Waivers{}, "Only you can waive that: press its button, or run `aiflow build-waive " + strings.Join(waiverFlags(v.Needs), " ") + " " + s.Run + "`. No test runs again."},
		{s.Base == git.EmptyTree && s.Target.App == nil, "The build began from an empty folder."},
		{s.applied.Fault != "", s.applied.Fault},
	} {
		if remark.applies {
			notes = append(notes, remark.text)
		}
	}
	return append(notes, notChecked(v)...)
}

func notChecked(v gate.Verdict) (sentences []string) {
	for _, clause := range v.NotChecked {
		sentences = append(sentences, "Not checked: "+clause+".")
	}
	return sentences
}

func tally(c gate.Counts) string {
	return fmt.Sprintf("%s passed, %d failed, %d skipped, %d new", english.Plural(c.Passed, "test", ""), c.Failed, c.Skipped, c.New)
}

// testsOf gives no counts where a command stands for its tests, whose number is not known.
func testsOf(v gate.Verdict) string {
	if v.ProofKind == gate.ByExitStatus {
		return "the test command passed, by its exit status"
	}
	return tally(v.Counts)
}

// proof is the gate's account of a pass, for a report, a commit and a pull request.
func proof(v gate.Verdict) string {
	text := "In a sandbox, " + tally(v.Counts) + "."
	if v.ProofKind == gate.ByExitStatus {
		text = "In a sandbox, the test command passes. The proof is by exit status: no report names a test that shows the change."
	}
	if len(v.Proof) > 0 {
		text += " Failing without the change: " + some(v.Proof) + "."
	}
	return strings.Join(append([]string{text}, notChecked(v)...), " ")
}

func some(names []string) string {
	if more := len(names) - mostNamesShown; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostNamesShown], ", "), more)
	}
	return strings.Join(names, ", ")
}

func list(lines []string, limit int) string {
	items := prose.Lines(lines, func(line string) string { return "- " + delivery.Escape(line) })
	return strings.Join(snip.First(items, limit, "- and %d more"), "\n")
}
