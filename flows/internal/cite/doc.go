// Package cite keeps what agents say tied to what they have read.
//
// A model names a page by an id and never supplies an address: it can read only
// what the owner or a search has offered. What it learns travels as notes, each
// with a quote that code finds in the stored page. The final text may cite only
// those notes' sources. What fails a check goes back to the writer once, and is then
// marked. No word of a sentence is removed.
//
// That proves where words come from, not that they are true.
//
// # Pages and notes
//
// A page's whole text is stored with the run. In the stored text of HTML, footnote marks
// are dropped and a power is written as 10^6.
//
// A note is a claim, a source id and a quote. One that fails these checks goes back to the
// model once, and is then dropped:
//
//   - The quote occurs in the stored page, in whole words, apart from spacing, case and
//     typographic marks. It has at least three words and 12 letters, or is a whole line,
//     cell or sentence.
//   - Each figure of the claim is in the quote or the title, by the rules of package figure.
//     One from elsewhere in the page needs the same unit or neighbouring word there, unless
//     it is too large to be there by chance.
//
// # The final text
//
// The text is parsed as it will be shown, and the rules go by its structure.
//
//   - A sentence's figures must be in the notes of the sources that it cites, in their pages
//     as above, in the question, or calculated. A sentence that cites nothing may use any note.
//     A mark that names the other figures takes the place of their citation.
//     The footer counts apart those that only the question has.
//   - A list, table or block quote shares the citations of a sentence that introduces it with
//     a colon, of its header, and of a line after it that has only citations.
//   - Words in quotation marks must be in a page or the question, apart from a few lines
//     that an ellipsis leaves out. Others are set in italics, without the marks. That is no fault for a
//     term of one or two words.
//   - A block quote that no source has is a false quotation if it is one paragraph with a
//     citation. Otherwise it is a draft, and is set between two rules. Its figures, links and
//     quotations are checked.
//   - A paragraph, item or row that cites nothing is marked, unless it is a heading, only
//     leads in, with a colon or before a draft or code, or ends in [open], by which a writer says what the notes
//     leave open.
//   - A citation of no noted source becomes [?]. Numbers in brackets that follow a name or
//     have commas, as in a[1] and [1, 10], are set as code.
//   - An address is set as code, unless it is a noted source's or the owner's.
//   - Code is not checked, except for a span that is only an amount or arithmetic.
//   - A list that only repeats the sources is removed.
//
// A judge, if the rules ask for one, compares up to 80 cited statements with their quotes in one
// call. After a repair it is asked about those that have changed. A statement without a verdict
// counts as not checked.
//
// Without a checked note, as in a run whose sub-agents read no page, figures are not checked and
// nothing is sent back. Quotations then are, if an agent had web tools, a tool returned something,
// or their paragraph has an unknown link or citation.
//
// What an MCP tool returned in the run backs a quotation, a figure or an address as a page does,
// but gets no number. That proves only that the tool said it: one that echoes its arguments backs
// the model's own words.
package cite
