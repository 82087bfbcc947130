package history

import "aiflow/core/internal/store"

// A State is where a run stands, as every screen shows it. It is the run's status,
// except where that alone would mislead.
type State string

// The states that are no status.
const (
	// Missed is done, with a result that did not pass its gate.
	Missed State = "missed"
	// Retrying is queued after a failure.
	Retrying State = "retrying"
	// Stopping is running, and has been cancelled.
	Stopping State = "stopping"
	// Interrupted is running, in a process that has died.
	Interrupted State = "interrupted"
)

// StateOf returns a run's state. Nothing else may derive one.
func StateOf(db store.Reader, run store.Run) State {
	switch {
	case run.Status == store.Done && run.Missed:
		return Missed
	case run.Status == store.Queued && run.Error != "":
		return Retrying
	case run.Status == store.Running && !db.Alive(run.Owner):
		return Interrupted
	case run.Status == store.Running && run.CancelledBy != "":
		return Stopping
	}
	return State(run.Status)
}

func stateOfCall(db store.Reader, call store.Call) State {
	switch {
	case call.Ended == 0 && db.Alive(call.Owner):
		return State(store.Running)
	case call.Ended == 0, call.Error == store.CallInterrupted, call.Error == store.CallShutDown:
		return Interrupted
	case call.Error == store.CallCancelled:
		return State(store.Cancelled)
	case call.Error != "":
		return State(store.Failed)
	}
	return State(store.Done)
}
