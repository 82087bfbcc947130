// Package lang holds what aiflow knows of programming languages: which files are source or tests,
// what a file defines, imports and calls (Read), and what its tests are and check (Parse).
//
// A language is one definition in the table of language.go. One lexer, driven by the definition's
// syntax, drops comments, reads strings and pairs brackets. It accepts any text. Tokens never leave
// the package, so a parser can take the place of a definition's outline or findUnits, as go/parser does.
// Read takes linear time. Parse reads a statement or a test again for each one within it. A file
// that it would read over 100 times counts as one in an unknown language: it has no tests, and
// Keeps compares its lines.
//
// Java, Kotlin, C and C++, C#, Rust, Ruby and PHP are outlined through the table of dialects.go: one
// outliner reads those with braces, and another Ruby. A call's receiver is the type of its variable
// where the file states or constructs one. Code within a string is not read, nor are macros expanded.
// A prototype in C is no symbol; an abstract method, a C# property and a macro with parameters are.
// Every branch of an #if is read, unless it is #if 0 or the one before it leaves a bracket open.
//
// A test file is one named as its language's runners expect, or any file under test, tests, testdata,
// fixtures, golden, __tests__ and the like.
//
// JSX is read in all JavaScript files and in .tsx. A < starts an element where a value is expected, if
// the tag closes itself or a closing tag of its name follows. An element's text is never code.
// Outlines count an element as a call of its component. They do not see calls inside f-strings,
// or that a parameter hides a function.
//
// A test asserts if it, or a function that it names in its file or a helper, has one of these before
// any return that always happens:
//
//   - Go: t.Error, t.Fatal, t.Fail or panic; another package's function that is given t and a value;
//     a matcher of Gomega or a testify suite; an example's output comment.
//   - Python: assert; raise AssertionError; an assert… call; fail, raises or warns.
//   - JavaScript: expect with a matcher; node:assert; .should; getBy… or findBy…; throw. Not console.assert.
//   - Rust: an assert… macro; panic! or unreachable!; should_panic; unwrap_err or expect_err.
//
// An assertion does not count if it is about constants alone, compares a value with itself, is a
// Python tuple, or is decided by "or True" and the like.
package lang
