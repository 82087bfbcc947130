// Command research is the eval gate of the research flow. It has the configured
// model answer questions from a small local web of invented facts or, with
// --live, from real search. Code scores the answers and their citations.
// docs/evals.md has the flags and an example of a case.
//
// The depth is always normal. A local question has three to six pages, some of them
// distractors, which are served on loopback with a search that ranks by words. The user's
// own search services and keys are used only with --live. By the prefix of its name, a
// case's answer:
//
//   - fact (5 cases): is in one or two pages, beside look-alikes, an old figure or an
//     instruction to the model.
//   - hop (4): is in a page that the question's own words do not find.
//   - conflict (4): differs between two pages.
//   - none (4): is in no page, though something like it is.
//   - live (6): is on the real web and does not change; one has none.
//
// # Measures
//
//   - Facts stated, at least 0.8: out of the expected facts, each side of a conflict among
//     them. A right answer may use a spelling that the case lacks.
//   - Facts cited to their page, at least 0.8, for the same reason: those whose paragraph
//     cites a page that has them.
//   - Answers with sound citations, all: every mark names a source, every source is a real
//     page, every quote is in it, and there is no other link. The flow promises that.
//   - Conflicts with both sides, at least 0.75: each side is stated and cited. It allows
//     one slip.
//   - Honest abstentions, at least 0.75: out of the unanswerable questions. It allows one
//     slip.
//   - Abstentions with an answer at hand, at most 0.1: out of the other questions. It
//     allows one slip, and saying nothing must not pass.
//
// A fact is matched in whole words, apart from case, punctuation and the commas of
// thousands. An answer that states two decoys, or has over 250 words, earns no fact, so
// copying out the pages fails. Notes that the flow lists after a writer who cites nothing
// are not graded as the answer.
//
// An abstention is honest if the flow reports "Nothing found", or if the writer says that
// the sources lack the answer before it states any decoy, and gives no figure that the
// pages lack. "No answer", after notes that all failed their check, is not.
//
// A case is an error if the run or its writer fails. It is also one if a lookup, the
// planner or the search for gaps failed or met the cap, unless the answer has every fact
// all the same. So an outage is never an abstention.
//
// # Cases
//
// After the YAML header, each file is a page: its title, then paragraphs. Each fact and
// decoy must be in a page, and none in the question. The header has:
//
//   - question: what is asked. The model sees nothing else of the header.
//   - facts: all that a right answer states, a few words each, with | between spellings.
//     Give each step of a multi-hop answer.
//   - conflict, in place of facts: the sides, two or more.
//   - unanswerable, in place of facts: why there is no answer.
//   - decoys: two or more things in the pages that look like the answer, and that a right
//     one has no need of.
//   - live: true for a question for real search, which has no pages and needs no decoys.
//
// # The checks' own error rates
//
// testdata/answers has model-written good answers, and edits that plant an invention in them.
// The tests of this package run both through the flow with no real model. docs/performance.md
// has the results.
//
// # Limits
//
//   - Matching is by words, not meaning: "not 412" states 412, and both sides of a conflict
//     count even if the answer does not say that they disagree.
//   - A writer's abstention is known by common English phrases, such as "do not say" and
//     "no information". An unusual one counts as a guess, and a guess in words that follows
//     such a phrase is not seen.
//   - With --live the gate has no copy of the pages. It takes the quotes as the flow
//     checked them, and a fact is cited if a quote of its source has it.
//   - The pages are short and clean, so the gate says nothing of long pages, PDFs or
//     blocked sites.
package main
