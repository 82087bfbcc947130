// Package proof shows that an app runs: it starts it with its database in the
// sandbox, calls its endpoints and loads its pages.
//
// All of that is one command of the sandbox. It runs a guest, which is aiflow's own
// program: see guest.go.
//
// An error means that the sandbox, git or the context failed. Whatever is the
// app's fault, or its database's or the browser's, is part of the Report.
//
// The steps are:
//
//  1. Start an empty database, build and migrate. A new project's migration must work
//     twice. Run a library's or program's examples, each of which must print its text.
//  2. Start the app with HOST, PORT and DATABASE_URL, and wait up to 90 s.
//  3. Sign up, log in, and call every endpoint with the blueprint's example. Each must
//     answer with 2xx within 15 s. A private one must refuse a caller with no token, and a
//     wrong password must get none.
//  4. Read each write back: some GET must show the data that it did not show before.
//  5. If a table is private, sign up a second user. No GET may show them what the first wrote
//     to it, unless that GET is public and lists the table. No write of theirs that bears
//     the id of such a row may change what the first user sees.
//  6. If Chromium is installed, load each page, and fail on a console error, an exception,
//     a failed request or a blank page. Then carry out its main action: find each control by
//     its label, and fill it in or click it with the mouse. The declared endpoint must be
//     called, and the declared text must appear.
//
// If an endpoint, a private table, a page or its action was not tried, as every page is
// without Chromium, the app is not proved, and the report's title and the commit message say so. The same goes for an
// existing repository whose build fails both with the change and without it: the proof then
// goes on without the build.
//
// Like the gate, this catches an app that is broken, and not one that is written to deceive
// it.
package proof
