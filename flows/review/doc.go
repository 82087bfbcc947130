// Package review has specialists review a change, and lets through only what
// cites a real line.
//
// Code decides what is shown, checks every quote against the file, accounts for
// every file and derives the verdict. Models only find faults, refute them, and
// write tests for them, which code runs and judges.
//
// # Findings
//
// Code consults the specialists, and then the chair if they have found something. Of a
// deleted file, the lines that still name it are shown. Batches of a large change run one
// after another. A replacement that lacks its lines' indentation gets it, or is withheld.
//
// A quote is looked up with spacing ignored, and the finding's line number and text come
// from the file. A finding that quotes removed code stands at the line where that code is
// missing. If no specialist could reach its model, the run fails and can be resumed, and
// --json still has the verdict.
//
// # Proving
//
// The prover writes one new test file for a finding. Code adds it to a copy of the reviewed
// files and runs it, with the alias's --test-cmd if there is one. The finding is
// reproduced only if:
//
//   - the runner's report can be trusted, and everything built and loaded;
//   - a new test of that file fails in it, and not on an import or an unknown name. Where tests
//     have no names, the command must pass without the file and fail with it;
//   - it does not fail in that way on the base;
//   - the file has no unconditional failure, such as a bare t.Fatal or "assert False"; and
//   - it uses the repository's code.
//
// The checks for a forced failure and for the code go by the test's text. If a check fails, the prover sees the real
// output and has two more tries. The folder flows/review/prove in the state folder keeps
// the copies for 7 days, and a repository's dependencies for 30 days after their last use.
//
// # Scheduled reviews
//
//   - After a force push, a review starts from the newest commit that both histories share.
//   - If the model is unreachable and nothing was reviewed, the run fails, and the next
//     covers the same commits.
//   - Files that were left unfinished, by an outage, the budget or a dropped finding, come
//     first in the next review, from where they were last read.
//   - A file is given up after three reviews have failed on it for no temporary cause. An
//     outage or a spent daily cap does not count.
//   - A file that can never be shown, such as one with too long a line, is named once.
//   - If the new commits exceed the limits of one review, it takes the older ones that fit,
//     and the next continues. A commit that alone is too large is named as unread.
//
// # Pull requests
//
// If head and base cannot be fetched, the review uses the forge's diff, or its file list
// where the diff is too large. When a review is posted:
//
//   - A finding outside the hunks goes into the review's body.
//   - A finding that the same account has posted before is left out, and a run that is
//     resumed after posting posts nothing twice.
//   - The review is a comment if the pull request is the account's own, or the token may
//     not approve.
//   - If the body would pass 65,536 characters, the findings that do not fit are only
//     counted in it.
//   - A rate limit of up to two minutes is waited out, and a longer one is an error.
package review
