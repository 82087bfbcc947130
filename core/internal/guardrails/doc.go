// Package guardrails keeps spend under its caps.
//
// Before a request is sent, its worst case is reserved as a row that every
// process sees, so parallel agents and parallel runs cannot overshoot together.
// A request that does not fit waits for those in flight to settle, then shrinks
// its output cap, and only then is refused. Agents that work in parallel each get
// a share of what is left, so that they need not wait.
//
// An agent that will still have to answer also holds that answer's worst case
// back from the other agents of its run. Nobody waits for such a hold, only for
// requests in flight, which always end: so nothing can deadlock.
//
// A reasoning model gets a large output cap, so the cap is trimmed before it is reserved:
//
//   - Room beyond what the agent itself needs comes only out of half of what is left.
//   - Parallel agents share what is left, down to 2,000 tokens each, and below that take
//     turns. So four can work at once on the most expensive mainline model within $1.
package guardrails
