// Package spawn lets a lead agent hand work to sub-agents.
//
// Spawns are admitted in the order in which the lead wrote them, so the same
// ones are refused when a run resumes. Sub-agents share the run's budget and
// cannot spawn. Whatever goes wrong with one is a message to the lead, which
// has its own answer held back in the budget.
//
// These rules hold:
//
//   - The lead chooses a sub-agent's tier (fast, default or smart), and never a model's id.
//   - A tool outside the allowlist is left out, and the lead is told so.
//   - A sub-agent with web tools must back its result with notes, and the answer can cite
//     only those. No model sees the password of an address in the task.
//   - A sub-agent that fails or times out is a note in the report. The lead gets its state,
//     what it had written and what it had read.
//   - One whose time runs out while its first call waits for the budget counts as a
//     refusal.
//   - If the lead fails or gives no usable answer, the report holds the results of the
//     sub-agents that finished, labelled and checked like an answer.
package spawn
