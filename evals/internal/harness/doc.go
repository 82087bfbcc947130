// Package harness runs a flow's eval gate: the real flow on a set of cases,
// against the user's own model, with a temporary store for each case, no
// delivery, and one cap on what all the cases spend together.
//
// A gate says how to read a case, which commands it stands for and how to score
// their results. The harness does the rest, down to the exit code.
//
// # Scores
//
// All cases are checked before the first is run. They run one at a time, and each is capped
// at what the earlier ones left. A case is ok, wrong or an error. It is an error when its
// run fails or the cap leaves it unrun, and then counts as all wrong. A measure that has
// nothing to count, as can happen with --case, is left out of the verdict. In the JUnit
// report, only what fails the gate fails.
//
// The score decides, and Wilson's 95% interval beside it shows how little a few cases tell.
// Repeats steady the score, but do not narrow the interval. It takes the counts within one
// case as independent, so it is if anything too narrow.
//
// # Comparing
//
// Cases are paired by name. One whose file has changed, or that was an error in the
// baseline, is left out. For each measure, a seeded permutation test gives the chance P of
// such a difference between equal models. A measure is better or worse if that is under 5%,
// divided by the number of measures; otherwise the gate cannot tell. The whole is worse if
// any measure is.
//
// # Recordings
//
// --record keeps each run's journal as JSON. --replay runs the flow and the grader again
// over those, for the cases that have one, and the output says REPLAY. If a case or a
// prompt has changed, that case is an error until it is recorded again.
package harness
