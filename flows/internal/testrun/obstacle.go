package testrun

import "slices"

// What the owner can do about a gap that no edit of the code would close.
const (
	nextInstall = "Fix the manifest or add its registry to sandbox.registries, and run again."
	nextProvide = "Install what it lacks on the server, or give another command with --test-cmd."
	nextLimit   = "Raise that limit in the sandbox section of the config, or give a shorter run with --test-cmd."
	nextCommand = "Give the command that runs the tests with --test-cmd."
)

// Obstacle says why no change to the untouched tree could pass, and what the owner can do about it, or is "".
// A tree with no tests yet has none, and nor has one whose code does not build or whose tests fail.
func (b Baseline) Obstacle() string {
	gap := Gap{Reason: b.Suite.lacking(), Next: nextProvide}
	if i := slices.IndexFunc(b.Suite.Gaps, func(g Gap) bool { return g.Next != "" }); i >= 0 {
		gap = b.Suite.Gaps[i]
	}
	if gap.Reason == "" || b.Suite.Count(Passed) > 0 {
		return ""
	}
	if gap.Unread != "" {
		gap.Reason = "aiflow cannot tell a failing test of " + gap.Unread + " from a passing one"
	}
	return "No change can be checked, since the tests cannot be run or read on the untouched tree: " + gap.Reason + ". " + gap.Next
}

func (g Gap) advising(next string) Gap {
	g.Next = next
	return g
}
