// Command review is the eval gate of the review flow. It has the configured
// model review small changes, some with a planted bug and some clean, and
// scores the findings.
// docs/evals.md has the flags and an example of a case.
//
// There are 45 cases in testdata, 15 each in Go, Python and TypeScript. The projects are a
// file or two long, so the gate measures a model's judgement, and not how it copes with a
// large diff.
//
//   - 30 have one planted bug, such as an injection, missing authorisation, a race, a leak,
//     a swallowed error or wrong units. In 8 of them, named *-caller-*, the change breaks a
//     caller in a file that the diff does not touch.
//   - 15, named *-clean-*, have none. Most look suspicious: SQL from a format string, MD5,
//     innerHTML, an ignored error.
//
// # Measures
//
//   - Recall, at least 0.8: hits, out of planted bugs.
//   - Precision, at least 0.7: hits, out of all findings.
//   - Clean changes with a blocker or major finding, at most 0.1.
//
// A hit is a finding whose quote touches one of the bug's places, and whose category is one
// of its kinds. A quote of more than five lines stands for its first line alone. Severity
// and wording are not judged, and a bug is hit at most once.
//
// Every other finding counts against precision, whatever its severity or category: a style
// remark at info, a second report of the same bug, and anything on a clean change. So a
// model cannot pass by flagging everything mildly. A fair remark that the labels did not
// foresee counts too, and the bound of 0.7 leaves room for some. Findings that the flow
// drops, such as those with an invented quote, never reach the grader.
//
// A case is an error if the review is incomplete. Its bugs then count as missed, and a
// clean case as a false alarm.
//
// # Cases
//
// The files under before/ become the first commit of a temporary repository. Those under
// after/ are written over them, so give only what is new or edited; a case cannot delete a
// file. The model can see the files and the commit message, so keep hints out of both. It
// never sees the case's name or the rest of the header, which has:
//
//   - commit: the change's commit message. Without it, the change is reviewed uncommitted.
//   - bugs: the bugs in the change, each with the next three keys.
//   - what: a sentence that is printed when the bug is missed.
//   - kind: security, correctness or style. List two only if both are right.
//   - at: each FILE:LINE or FILE:FIRST-LAST where a reviewer might rightly point, in the
//     files after the change.
//   - clean, in place of bugs: why the change is right.
//
// # AACR-Bench
//
// With --aacr, the cases are that benchmark's pull requests, each reviewed as
// source_commit...target_commit, and its labels are those of dataset/positive_samples.json.
// Matching follows its evaluator, in the order of the findings:
//
//   - By lines: the same file and side, and ranges that overlap or adjoin. A finding counts once,
//     and uses up all the labels near it. Findings are on the new side, so labels on the old are missed.
//   - By lines and meaning: a judge must also find the same concern in both. A label and a finding
//     each match at most once. The evaluator asks about each pair alone, in its own words; here one
//     call rules on all of a pull request's pairs.
//
// The findings of an incomplete review are scored, and the gate fails.
package main
