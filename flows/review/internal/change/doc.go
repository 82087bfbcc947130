// Package change turns whatever the owner asks to have reviewed into one list
// of files and hunks. Every changed file is listed, whatever becomes of it, and
// no secret that it recognises leaves the package unmasked.
//
// # Input
//
// A pull request's address may stand among other words on its line. A single line that is
// no ref, alias or address, and does not look like code, is refused; a code fence makes it
// code.
//
// A diff whose hunks do not match their line counts is refused, and so is the combined diff
// of a merge. Where a series of patches changes a file twice, line numbers are those of
// each patch, so a range is better.
//
// # Skipped files
//
// A file counts as generated in these cases, so adding a notice or an attribute does not
// hide a file in the same change:
//
//   - The base revision has a notice such as "Code generated ... DO NOT EDIT" in the
//     comments before its first code, and the change keeps it.
//   - The base revision's .gitattributes marks it linguist-generated.
//   - It is new, and has both a notice and a generator's name, such as api.pb.go.
//   - It is a .min.js, a .min.css or a source map.
//
// A file counts as vendored under node_modules, third_party, bower_components or Pods; under a vendor
// folder at the top, among static files, or with Go modules in it; or if the base marks it linguist-vendored.
//
// A file that git takes as binary is listed as unread, and not as skipped, if it is named
// like source code, is mostly text, or was text before. With only a diff to go by, it is
// skipped only under the name of a binary format, such as .png.
//
// # Large files
//
// A file's size is that of its diff, with 10 bytes added for each line. Over 64 KiB, a data
// file is skipped: .json, .jsonl, .ndjson, .geojson, .topojson, .har, .csv, .tsv, .log or
// .snap, but no manifest such as package.json. Any other file of that size is read after
// the rest, the smallest first. No call is spent on one that does not fit the token budget.
//
// All of these are searched for secrets. Only files of over 2 MiB that take a change past
// 20 MiB are left both unread and unsearched.
package change
