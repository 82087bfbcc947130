package change

import (
	"errors"
	"fmt"

	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
	"aiflow/flows/internal/repos"
)

// ErrInput is what every mistake in a Request matches.
var ErrInput = errors.New("bad input")

type inputError struct{ error }

func (inputError) Is(target error) bool { return target == ErrInput }

func mistake(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// A Request says what to review.
type Request struct {
	// Target is as typed: "", REF, A..B, A...B, a pull request's address,
	// "ALIAS [REF | A..B]", or pasted code or a pasted diff.
	Target string
	// Dir lies in the repository on the host. It is "" from chat, and then no
	// path of the host is reached but through an alias.
	Dir    string
	Staged bool
	// IndexFile is the index that git gave a hook, absolute or relative to the top of
	// the work tree. It counts only for the repository that it belongs to.
	IndexFile string
	// File is reviewed whole. From chat it may also hold a diff.
	File, Diff *flow.File
	// Since is the commit that the last scheduled review ended at.
	Since string
	// Reviewed has earlier heads of a pull request, which need no second review.
	Reviewed []string
	// Backlog is what the reviews up to Since left unread, by path.
	Backlog map[string]BacklogEntry
	// Room is the most bytes that can be read, or zero for no limit. The files beyond it
	// are searched for secrets, and get no Hunks.
	Room int
	// Scheduled, with no ref, covers the branch's new commits: at first, its last.
	Scheduled bool
	// OnlyHead, if set, is the one commit at which a pull request may be reviewed.
	OnlyHead string
	Forges   forges.Access `json:"-"`
}

// A Change is what there is to review.
type Change struct {
	Title string
	// Head and Base are zero when unknown.
	Head, Base git.View
	// HeadCommit is empty unless the new side is a commit.
	HeadCommit string
	// From is the commit at which the diff starts, but for the files in Backlog.
	From    string                  `json:",omitempty"`
	Backlog map[string]BacklogEntry `json:"Owed,omitempty"`
	// DiffOnly says that there is nothing to read but the hunks.
	DiffOnly bool
	PR       *forge.PullRequest
	// Alias is set if the repository was named by one.
	Alias   *repos.Alias
	Files   []File
	Secrets []Secret
	Notes   []string
	// Intent is what the author says of the change, with secrets masked.
	Intent string `json:",omitempty"`
	Rules  Rules  `json:",omitzero"`
	// Partial says that what an earlier review of the pull request has read is left out.
	Partial bool `json:",omitempty"`
	// Kept holds changed files by their paths, with secrets masked, so that a replay
	// finds them as they were.
	Kept map[string]string `json:"-"`
	// Forges is for Here.
	Forges forges.Access `json:"-"`

	// whole says that the owner asked for this very file, whoever wrote it.
	whole bool
}

// A File has Hunks, a Skip or an Unread: exactly one of them.
type File struct {
	// OldPath is set for a file that was renamed or copied.
	Path, OldPath string
	// Status is added, modified, deleted, renamed or copied.
	Status string
	// Skip says why there is nothing to review.
	Skip string
	// Unread says why text that should be reviewed could not be had.
	Unread string
	Hunks  []Hunk
	// Turn gives the order of reading. Files of one turn keep their order.
	Turn int `json:",omitempty"`

	// raw has the hunks unmasked, until Collect returns.
	raw []patch.Hunk
	// binary says that the diff calls it so.
	binary bool
	// oldOutputs and newOutputs are set for a notebook.
	oldOutputs, newOutputs outputs
}

func (f File) isRead() bool { return f.Skip == "" && f.Unread == "" }

// A Hunk is a run of adjacent lines.
type Hunk struct {
	Lines []Line
	// Function is the line that git takes for the start of the code around it, or "".
	Function string `json:",omitempty"`
}

// A Line is one whose secrets are masked.
type Line patch.Line

// MayBeMadeUp says whether anybody could have made the secret, as against one that a service has issued.
func (s Secret) MayBeMadeUp() bool { return guard.IsHomeMade(s.Kind) }

// A Secret was found on an added line.
type Secret struct {
	Path string
	Line int
	// Masked is the line as a model sees it.
	Kind, Masked string
	// Sum tells a secret from its successor. Its 16 bits are too few to confirm a
	// guess. It is empty for a key that the runtime had masked already.
	Sum string
}
