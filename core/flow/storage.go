package flow

import (
	"context"

	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// Storage says what becomes of one Folder. A folder that has none is backed up whole and never
// tidied, so a flow needs one only for what can be fetched or made again.
//
// Its functions are called only if the folder exists, outside any run. They may use Load,
// Recall and History, and should start no process unless there is work to do.
type Storage struct {
	// Folder is the name that Folder is given, without a slash.
	Folder string
	// Backup calls save with each file or folder within dir that cannot be made again.
	// Each is restored whole or not at all. If Backup is nil, nothing is saved.
	Backup func(ctx context.Context, dir string, save func(path string) error) error
	// Tidy removes what is no longer needed. Housekeeping calls it every few hours in
	// the daemon, and after each run from the shell. Other runs may be at work.
	Tidy func(ctx context.Context, dir string) error
}

// A Record is a run in the history.
type Record struct {
	ID string
	// Flow is the name of the command that it ran.
	Flow string
	// Done is false for a run that is still going, or that can be resumed.
	Done bool
}

// History lists the runs of all flows that still have their journal, oldest first, except
// Instant ones. It is for Storage and Retain, and is not a step.
func History(ctx context.Context) ([]Record, error) {
	runs, err := scope.From(ctx).Store.Unpruned()
	records := make([]Record, len(runs))
	for i, run := range runs {
		records[i] = Record{ID: run.ID, Flow: run.Flow, Done: run.Status == store.Done}
	}
	return records, err
}
