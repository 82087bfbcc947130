// Package forge is what flows know of a server that hosts repositories and pull requests.
// Each kind of server has a folder below this one, package kit has what they share,
// and package forges picks among them.
//
// PullRequest and Posted are stored in journals, so their fields keep their names and order.
package forge

import (
	"context"
	"errors"
	"fmt"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

// ErrNotFound says that a pull request does not exist, or is hidden from the token.
var ErrNotFound = errors.New("no such pull request")

// A Forge is one server, with the user's token for it. Its errors name the server and
// the next step, and have a Temporary method where a retry may help.
type Forge interface {
	// Token names the variable that holds the token, and says whether it is set.
	Token() (variable string, set bool)
	// Remote returns a git remote, which has the token only if the address is one that takes it.
	Remote(address string) (remote git.Remote, takesToken bool)
	// Repository reads a git address, if that is on this server.
	Repository(address string) (Repository, bool)
	// Locate reads the address of a pull request, or of one of its tabs. It returns nil for
	// any other text, and an error for a pull request on another server of this kind.
	Locate(address string) (*PullRequest, error)
	// HeadRef names the ref of the base repository that has the head, even that of a fork.
	HeadRef(PullRequest) string

	// Get returns the present state of a pull request that Locate gave, without Hunks.
	Get(context.Context, PullRequest) (PullRequest, error)
	// Diff accounts for every changed file, if need be as Missing. Past git.MaxBytes it is git.ErrTooLarge.
	Diff(context.Context, PullRequest, patch.Options) ([]patch.File, error)
	// Post writes one review of the Head, if it has a new comment or a request for changes that does
	// not stand yet. With a Key, it is safe to call again after any failure.
	Post(context.Context, PullRequest, Review) (Posted, error)
	// Propose opens a pull request, or finds the branch's open one, and returns its address.
	// A title or body that is too long is cut.
	Propose(context.Context, Proposal) (string, error)

	// Open lists a repository's open pull requests as Get gives them, though ChangedFiles and Base may be unset.
	Open(context.Context, Repository) ([]PullRequest, error)
	// MayWrite says whether an account may push to the repository. One that the forge does not know may not.
	MayWrite(ctx context.Context, repo Repository, login string) (bool, error)
	// Issue reads one of the repository's issues.
	Issue(ctx context.Context, repo Repository, number int) (Issue, error)

	// The rest write nothing twice, so each is safe to call again after any failure.

	// Summarize writes this account's one summary comment, or replaces its text, and returns its address.
	Summarize(ctx context.Context, pr PullRequest, body string) (string, error)
	// Threads returns those that this account began with a Comment on lines.
	Threads(context.Context, PullRequest) ([]Thread, error)
	// Reply adds Markdown to a thread from Threads, unless that has a message with the key.
	Reply(ctx context.Context, pr PullRequest, t Thread, key, body string) error
	// Resolve closes a thread. It is errors.ErrUnsupported where the server or the token cannot.
	Resolve(context.Context, PullRequest, Thread) error
	// Unblock lifts the requests for changes that Post has made, and says whether any stood.
	Unblock(ctx context.Context, pr PullRequest, reason string) (bool, error)
}

// An Issue is a report that a pull request may answer.
type Issue struct{ Title, Body string }

// A Repository is named as on its forge.
type Repository struct{ Owner, Repo string }

// A PullRequest is one state of a pull request.
type PullRequest struct {
	Repository
	Number             int
	URL, Title, Author string
	// Head and Base are commit ids.
	Head, Base string
	// CloneURL is the base repository's.
	CloneURL     string
	ChangedFiles int
	// Hunks holds, by path, the lines of the new side that take a comment.
	Hunks map[string][]Span
	// Body is the description.
	Body  string `json:",omitempty"`
	Draft bool   `json:",omitempty"`
}

// String is as in owner/repo#7.
func (pr PullRequest) String() string { return fmt.Sprintf("%s/%s#%d", pr.Owner, pr.Repo, pr.Number) }

// AddHunks lets the new side of a file's hunks take comments.
func (pr *PullRequest) AddHunks(path string, hunks []patch.Hunk) {
	for _, h := range hunks {
		if h.NewCount > 0 {
			pr.Hunks[path] = append(pr.Hunks[path], Span{h.New, h.New + h.NewCount - 1})
		}
	}
}

// A Span is the lines from First to Last.
type Span struct{ First, Last int }

// A Proposal is a pull request to open, from a branch of the same repository.
type Proposal struct {
	Repository
	Branch, Base, Title, Body string
}
