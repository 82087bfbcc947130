// Package dashboard is `aiflow serve --http`: a JSON API, and pages over the same actions.
//
// It keeps nothing about runs in memory, since any process or machine may be working
// on them: every view reads the store, and every action is one transaction. Whoever
// holds the token is the owner, but off the host, like one who types in chat.
//
// Pages are whole without their script, which only fetches a live page again and
// swaps the parts that have changed.
//
// These rules hold:
//
//   - Wrong tokens are checked one a second, over all clients. A client that has waited 5 s
//     for its turn gets 429, even with the right token. Sessions do not wait.
//   - Signing out ends a session. A form that is sent after its session has ended is shown
//     again after signing in, with up to 300 KiB of its text.
//   - A write from a page of another origin is refused.
//   - Text from models, feeds and files is shown as text, under a content policy that
//     admits only aiflow's own script and style. A generated HTML or SVG file is served as
//     plain text.
//   - An answer holds only for the question that the page showed. If that was answered
//     elsewhere, the page says so and keeps the notes. Notes are sent only as a revision,
//     so Approve refuses while any are typed.
//   - A timeline has a lane for each agent and a bar for each attempt at a call. A call's
//     prompt can be read once its reply is in.
//   - The search has no index of words, so one with few matches reads the command line of
//     every run.
//   - The tests hold the API's requests and answers to /api/openapi.json.
package dashboard
