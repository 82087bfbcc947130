package review

import (
	"fmt"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
	"aiflow/flows/review/internal/change"
)

// fixButton starts a build on the side that was reviewed. There is none without a
// repository, nor for a secret, which only its owner can revoke.
func (f finding) fixButton(c change.Change) []delivery.Button {
	if c.DiffOnly || c.Head == (git.View{}) || f.Secret {
		return nil
	}
	args := []string{"--repo", c.Head.Dir}
	if c.HeadCommit != "" {
		if c.Alias != nil { // which a build takes at a commit, never with uncommitted work
			args = []string{"--alias", c.Alias.Name}
		}
		args = append(args, "--ref", c.HeadCommit)
	}
	return []delivery.Button{{Label: "Fix", Flow: "build", Args: append(args, "--", f.task())}}
}

func (f finding) task() string {
	parts := []string{fmt.Sprintf("Fix %s:%d: %s", f.File, f.Line, f.Title)}
	if code := f.code(); code != "" {
		parts = append(parts, snip.Fenced("", code))
	}
	parts = append(parts, "What goes wrong: "+f.Failure)
	if f.Fix != "" {
		parts = append(parts, "The reviewer suggests: "+f.Fix)
	}
	if f.Proof != nil && f.Proof.Source != "" {
		parts = append(parts, fmt.Sprintf("This test fails now and must pass. Add it as %s:", f.Proof.File), snip.Fenced("", f.Proof.Source))
	}
	return strings.Join(parts, "\n\n")
}
