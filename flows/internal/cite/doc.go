// Package cite keeps what agents say tied to what they have read.
//
// A model names a page by an id and never supplies an address: it can read only
// what the owner or a search has offered. What it learns travels as notes, each
// with a quote that code finds in the stored page. The final text may cite only
// those notes' sources. It loses every other mark and quotation, and shows every other link as code.
//
// That proves where words come from, not that they are true.
//
// # Pages and notes
//
// A page's whole text is stored with the run, and a model sees the passages that match its
// query. In the stored text of HTML, footnote marks are dropped and a power is written as
// 10^6.
//
// A note is a claim, a source id and a quote. One that fails these checks goes back to the
// model once, and is then dropped:
//
//   - The quote occurs in the stored page, in whole words, apart from spacing, case and
//     typographic marks. It has at least three words and 12 characters.
//   - Each figure of the claim occurs in the quote. 1,000 equals 1000, and three equals 3.
//
// # The final text
//
//   - A quotation is what stands in quotation marks or a block quote, or in backticks,
//     italics or a fence after words such as "The page says:".
//   - A quotation that is in no stored page is removed. One of one or two words only loses
//     its quotation marks.
//   - A block quote loses a signature that is in no stored page.
//   - Numbers in brackets that read as data, such as a[1] or "the range is [1, 10]", are
//     set as code.
//   - A section headed "Sources" stays if it makes a cited statement.
//
// In a run with sub-agents, which quotations are checked depends on what the run has:
//
//   - With a checked note, all of them.
//   - With a sub-agent that has web tools, those attributed to any speaker, and those of
//     the next case.
//   - With neither, those beside a link or mark, or attributed to a page or a named source.
//     A slogan or a story's dialogue stays, unless its speaker has a full name.
//
// Attribution is recognised by its English wording. What an MCP tool returned in the run
// backs a quotation or an address as a page does, but gets no number. That proves only that
// the tool said it: one that echoes its arguments backs the model's own words.
package cite
