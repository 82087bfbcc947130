// Package figure finds the numbers, dates and times of a text, and says which of them its
// sources do not give.
//
// A figure is given by a source that has the same value:
//
//   - in any common notation: 1,000, 1.000, 1 000 and 1千; 1.5 million and 1,500,000; three and 3.
//   - in another unit of the same kind, rounded to the digits that are shown and at most 5% off.
//     The same number in another unit or currency is not given: 30 minutes are not 30 seconds.
//     A price or a percentage needs a source that has that currency or percentages.
//   - rounded in the same way, if only decimals are dropped or it follows a word such as "about".
//   - as a date or time in another form. A date may leave out parts, and so may a version.
//
// A figure is calculated if the text shows arithmetic with that result. Each operand must be given,
// calculated before, or a constant such as 12 or 1024. Words may stand between the operands. One step
// may go unshown where chance is unlikely: an exact sum, difference or product of at least three digits from
// two figures in its line, and a date or time that is a stated span away from another.
//
// Digits in a name, as in sqlite3, SHA-256 and 2FA, are no figure. A number in words is one only
// from twelve to ninety-nine, before a unit or scale, or before a word that a source counts otherwise.
//
// Digits work in any language. The words for numbers, months and units are those of words.go:
// English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Russian, Japanese and Chinese,
// not all in full. Any other word after a figure with decimals may be a unit or a scale, if the conversion is exact
// or agrees in three digits.
//
// Whether a figure is said of the right thing is not checked.
package figure
