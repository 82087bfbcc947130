package crew

import "aiflow/flows/internal/git"

// longestSmallTask is the length in bytes past which a task is planned before anybody works on it.
const longestSmallTask = 6000

// opening returns the first decision, or nil if the supervisor has something to decide: the plan
// of a long task or a new project, what a revision lacks, or the files for a local worker.
func (e *effort) opening() *decision {
	d := &decision{Next: coder, Reason: "starting on the task", Instructions: "Do the task, with its tests."}
	switch {
	case e.LocalModel != "":
		return nil
	case e.Part:
		return d
	case len(e.Task) > longestSmallTask || e.start == git.EmptyTree || e.start != e.Base:
		return nil
	}
	d.Instructions += " If it has several large parts, do the first, and say what is left."
	return d
}

// sendBack returns the decision that has a worker fix the syntax and imports that it broke. The supervisor
// is asked if that fails too, or if the fault may be a test's use of code that is still to be written.
func (e *effort) sendBack(last decision) *decision {
	const reason = "fixing what the cheap checks found"
	if e.LocalModel != "" || last.Next != coder || last.Reason == reason || e.failures >= fixesInPlace {
		return nil
	}
	return &decision{Next: coder, Reason: reason, Instructions: "Fix the faults under Checks."}
}
