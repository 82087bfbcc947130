// Package crew has a supervisor and its workers change a tree until it passes.
//
// Each round, the supervisor reads the task, the change and the real test output,
// and gives one worker instructions. Code then checks the tree. Workers hear only
// from the supervisor and the checks, and only the checks can end the work well.
//
// The supervisor says whose fault a failure is. A worker keeps its conversation from one
// turn to its next. A round fails if it breaks something, changes nothing, or is a finish
// that the gate refuses. Tests that are written before any code may fail freely. After the
// fourth failure, the diagnostician reads twice the usual context.
//
// The cheap checks cover syntax, imports and imported names, for Go, Python, JavaScript and
// (except for syntax) TypeScript. The gate runs only if they find nothing new.
//
// The supervisor may note how a repository is set up or tested. The last eight notes are
// shown to later builds of it, for a year.
//
// # Workers
//
// A cloud worker has the tools list, search, read, write, replace, run and install, and
// works on related files together. A local worker writes plain text, one file per call, and
// sees of a large file only the part that its instructions are about. Its conversation
// starts anew at 12,000 characters.
//
//   - replace matches exactly, or else whole lines with any spacing. Failing that, it shows
//     the nearest text.
//   - An edit keeps the file's line ends. Fences around a file are stripped, and text such
//     as "// rest of the code unchanged" is refused.
//   - No path leads out of the tree, through a link or into .git. Files of up to 20 MiB can
//     be read and edited.
//   - A worker cannot drop lines that it has not seen. Such a write is refused, and so is a
//     command that cuts a file to less than half.
//   - A worker sees a mark in place of each secret, and wherever an edit keeps the mark,
//     the file keeps the value. A mark cannot be copied to another file.
package crew
