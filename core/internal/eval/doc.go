// Package eval replays the owner's own runs, to tell whether another model or prompt
// would do worse.
//
// A replay is a flow's job run again within a new run, with its steps taken from the
// old one's journal. So it is capped, durable and in the history like any other, and
// what the job saves or reports goes nowhere.
//
// # What a replay can read
//
// A replay uses the current config. A model that is called again may ask for what the run
// did not store:
//
//   - Another search gives the pages that the run read, best match first.
//   - Another page or article gives an error.
//   - A file that a review changed is given as it was, up to 2 MiB in all.
//   - Any other file comes from the repository: at that commit, or as it currently is for
//     uncommitted work.
//   - A build's tree comes from its snapshot, or else from the repository if that is
//     unchanged. Tests run in the sandbox again, and may install dependencies.
//   - A question gets the answer that the user gave, or the case fails.
//
// # Comparing
//
// A side that fails, or has no answer accepted, loses the case. Otherwise the first of
// these measures that differs decides:
//
//  1. Labels: of the case's items, those that were voted up and are in the result, and
//     those that were voted down or dismissed and are left out. A vote counts whenever it
//     was given. An empty result agrees with no label, unless every item was rejected. A
//     dismissed finding is known by its line and category, so the same remark on another
//     line passes for a new one.
//  2. The judge sees both results twice, with the order swapped, and prefers one only if it
//     does so both times.
//  3. Emptiness: a result with no item, where the user let some of the run's items stand.
//  4. Checks: answers that fitted their schema and passed the flow's check, out of all
//     answers.
//
// A case is listed as "cannot tell" if both sides fail, if it calls no model, or if only
// prompts are compared and it uses none that differs.
//
// With one or two cases, or one outage, an equal model can be reported as a regression. The
// exit code is also 1 if a cap left cases unrun, if the judge failed on a case that it had
// to decide, or if none could be compared. Prompts that change nothing for the cases are
// "Nothing to compare", and exit with 0.
package eval
