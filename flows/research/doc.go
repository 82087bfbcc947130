// Package research answers a question from the web, with checked citations.
//
// A planner splits the question into searches. For each, code searches and reads
// the best hits, and a scout takes notes, whose quotes code finds in the stored
// pages. Searches that lead to the same passages share a scout. One more round
// fills the gaps, and a writer who sees only the checked notes answers.
// Code does whatever it can, so a weak model gets something done.
//
// # Failures
//
//   - If the planner fails, the question itself is the search. If its key, credit or model
//     is refused, the run fails before any search.
//   - If the writer fails or cites nothing, the checked notes are listed with their
//     sources.
//   - If search is blocked or no lookup succeeds, the run fails and names the cause.
//   - If no note passes the check, the report says so, and the exit code is 1.
//
// # Summaries
//
// summarize cuts a document into parts that fit the budget and the model, and a reader takes
// notes on each. The writer gets the best notes of every part, in the document's order.
//
//   - A part that proves too long for the model is cut in two.
//   - Parts are read in an order that spreads over the document, so a budget that runs out
//     leaves gaps throughout, and not an unread end.
//   - With more parts than the writer has room for notes, a model picks among the notes of
//     neighbouring parts. It only picks, so each note stays as it was checked.
//   - A part that was not read, or none of whose notes passed, is named, and the exit code is 1.
//
// # Only changes
//
// With --only-changes, the writer is told only of notes whose quote is in none of the pages
// as they were last read. So a reworded claim, or another quote from an unchanged page, is
// no news. New notes that the writer has no room for are listed after its answer.
//
// A run that could read nothing fails. So does one in which a lookup could not reach its
// model, and the next run finds that news. A question remembers the pages of its last run
// and 4 MiB of older ones, for 400 days.
package research
