// Package stages takes a request from a sentence to a documented app that is proved to run.
//
// It puts stages before and after the crew's loop, and has a file for each. Models do
// the creative work. Code checks it, and writes whatever must be byte-exact.
//
// Like any flow it runs again from the top after every wait. So a revision costs only
// what follows from it: all that came before is read back from the journal.
//
// # What code does at each stage
//
//   - Spec: numbers the criteria, and asks the user the analyst's questions once.
//   - Architecture: the architect writes a naming map, entities, tables, endpoints, pages,
//     folders and decisions. It may search the web for a new project, or read an existing
//     one. Code refuses unknown or unused tables, broken foreign keys, a page with no
//     endpoint, mismatched access, names off the map, an id with no source, a page that
//     writes and has no main action, and a stack that is not installed.
//   - Plan: refuses cycles, a task with no file, and a criterion with no task.
//   - Design: admits only SVG elements that draw, with no script or outside reference, and
//     writes manifest.json.
//   - Code: shows what each file exports, and runs the cheap checks and the affected tests. The
//     whole suite runs once those pass and the task has all its files. After
//     each group of tasks, it checks that the files exist and the project builds. A task is
//     told its own criteria and the conventions for its files. A new page's criteria need
//     tests that open it.
//   - Wiring: registers routes and pages, and writes the migration and the container files,
//     after every turn of a worker.
//   - Review: sends only what workers wrote. After a repair, it sends only the files that
//     changed or had a blocker or a major finding.
//   - Docs: writes the README, or only adds sections to an existing one. A worker's edit of
//     it is dropped. A new project also gets its spec and architecture.
//
// A refused answer goes back with its faults twice. A spec, blueprint or plan that is still
// invalid fails the run. A picture is left out, with a note.
//
// A task that runs out of turns while its checks pass is kept, and listed as unfinished.
// One that fails all its rounds, or runs out of turns while its checks fail, is undone and
// split into two to four. So is a part, once. Then the user is asked, and a skipped task is
// listed as not done. A failed check or proof becomes a repair task.
//
// Notes on the architecture run the architect again, and not the analyst. Notes on the
// finished app become one more task, which is proved and reviewed again. At a cap, the run
// waits rather than cut an answer short.
//
// A folder with only documents, pictures, data and dot files counts as new, keeps those,
// and gets a stack. An existing repository gets no scaffolding, wiring or container files.
// Its architect names the commands that build, migrate and start it.
package stages
