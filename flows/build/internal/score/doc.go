// Package score marks a finished project, by counting.
//
// Each score is from 0 to 100, and comes with its reason.
//
//   - criteria: the criteria whose id, such as AC3, is in the name of a new test that
//     passes. For a criterion that the blueprint gives to a page, that test must also open
//     the page. Beyond that, only the tester vouches that the test checks the criterion.
//   - tests: tests passed, out of all; 0 if none ran.
//   - review: the share of files reviewed, less 100 for an open blocker, 25 for a major
//     finding, 5 for a minor one and 2 for a linter's; 0 if the review read every file and
//     is still incomplete.
//   - readme: the sections that such a project should have, out of Install, Run, Usage,
//     Test and API.
package score
