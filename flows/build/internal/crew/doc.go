// Package crew has a supervisor and its workers change a tree until it passes.
//
// Each round, one worker changes the tree, and code checks it. The supervisor then reads the
// task, the change and the real test output, and finishes or gives a worker instructions.
// Workers hear only from the supervisor and the checks, and only the checks can end the work well.
//
// The supervisor is not asked what code knows. A small task, or one of a plan, goes straight
// to the coder, which writes the change and its test. Broken syntax or imports go back to the
// coder once. So a small fix costs the coder's calls, and one in which the supervisor judges it.
// A repair ends as soon as its checks pass.
//
// The supervisor says whose fault a failure is, and may read code to find out. A round fails if
// it breaks something, changes nothing, or is a finish that the gate refuses. Tests that are written
// before any code may fail freely. After the fourth failure, the diagnostician gets twice the usual context.
//
// Agents with tools get a map of files and symbols in place of code. All get the AGENTS.md and
// CLAUDE.md of the top folder, and those of another when they read, search or change files in it.
//
// The cheap checks cover syntax, imports and imported names, for Go, Python, JavaScript and
// (except for syntax) TypeScript. Tests run only if they find nothing new.
//
// The supervisor may note how a repository is set up or tested. The last eight notes are
// shown to later builds of it, for a year.
//
// # Workers
//
// A cloud worker has the tools list, search, read, log, blame, write, replace, run and install, and
// works on related files together. A local worker writes plain text, one file per call, and
// sees of a large file only the part that its instructions are about. A worker keeps its
// conversation from one turn to its next, until that is past the context size.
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
