// Package cluster has River carry runs to the machines that work on them.
//
// The runs table and the journal stay the truth, and a job says only "look at this
// run, in this epoch". It is added in the transaction that queues the run, and ends
// once the run has ended, waits for an answer, or has moved on to another epoch.
//
// River has no heartbeat: it takes a job back once its timeout has passed. So a long
// run gives its job back between two steps, and goes on from its journal, here or on
// another machine.
//
// A flow that another calls runs inside its caller. Approving or resuming, from a shell, a
// run that did not start in a shell hands it to its worker, and the shell shows the
// progress. A worker's results go out through a daemon, one daemon at a time.
//
// Locks belong to a database session, which is why each process needs direct connections.
// All machines take turns at writing, which keeps the caps exact at the price of a few
// round trips for each write.
package cluster
