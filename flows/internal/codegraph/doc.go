// Package codegraph links the outlines that package lang reads into a graph of a repository's
// files, symbols and calls, and finds the code that a task is about. Other text counts by its words alone.
//
// Imports are resolved through go.mod; Python's relative and absolute imports, and what __init__.py
// passes on; and JavaScript's relative paths, @/ and ~/, require, and export … from. Other
// tsconfig.json aliases and workspace packages are not.
//
// A call has an edge if its own file or Go package defines the name, if an import leads to it, or if
// the receiver is self, this or a Go variable of a stated type. Failing that, it has one only if exactly
// one method in the language has the name, and the name is not as common as get or Close. Scripts without
// imports share their top-level names by the same rule. No types are checked, so a call through an interface
// with several implementations has no edge, and a library's method can be taken for the repository's only one.
//
// In Java, Kotlin, C, C++, C#, Rust, Ruby and PHP, a name is looked for in the scopes around the call and their
// base classes, and then through imports. Overloads are told apart by the number of arguments, and have no edge
// if that is not enough. A call through an interface leads to the interface's method. A call on a value of
// unknown type has an edge only if the name has several words, one class alone has it, and the file names that
// class. What a test file defines is called only by tests.
//
// Retrieval has four steps:
//
//  1. BM25 scores each file's text, symbols, folders and name, with identifiers split and stemmed.
//     An embedding model may add up to half of the best score.
//  2. The three best files pass a tenth of their score to those one import or call away.
//  3. Source counts fully, examples and vendored code at 0.6, and other text at 0.2. Tests count
//     at 0.2, or 0.6 when the task mentions tests.
//  4. Up to 20 files are cut at their symbols, and the pieces that match best fill the budget. While
//     five or more match, each gets at most a fifth of it, or 600 characters if that is more.
//
// Memory is bounded, apart from about a hundred bytes for each file. Files over 1 MiB stay out. Only the
// task's words are indexed, which scores as a full index would, and past 2 million pairs of a file and a
// word the commonest are dropped. Past 250,000 symbols, imports and calls, only the files in focus are linked,
// with 6 MiB of those that share their rarest names. A function then shows only some of its callers, a call
// through a chain of export * may have no edge, and a method counts as the only one of its name only if
// every file with that name was linked.
package codegraph
