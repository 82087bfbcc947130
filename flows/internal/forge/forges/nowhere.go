package forges

import (
	"context"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

// nowhere is the forge of an address that none hosts. It has no token, and answers every call with the advice.
type nowhere struct {
	tokens string
	advice error
}

func (n nowhere) Token() (string, bool)                    { return n.tokens, false }
func (nowhere) Remote(address string) (git.Remote, bool)   { return git.Remote{URL: address}, false }
func (nowhere) Repository(string) (forge.Repository, bool) { return forge.Repository{}, false }
func (nowhere) Locate(string) (*forge.PullRequest, error)  { return nil, nil }
func (nowhere) HeadRef(forge.PullRequest) string           { return "" }

func (n nowhere) Get(_ context.Context, pr forge.PullRequest) (forge.PullRequest, error) {
	return pr, n.advice
}

func (n nowhere) Diff(context.Context, forge.PullRequest, patch.Options) ([]patch.File, error) {
	return nil, n.advice
}

func (n nowhere) Post(context.Context, forge.PullRequest, forge.Review) (forge.Posted, error) {
	return forge.Posted{}, n.advice
}

func (n nowhere) Propose(context.Context, forge.Proposal) (string, error) { return "", n.advice }

func (n nowhere) Open(context.Context, forge.Repository) ([]forge.PullRequest, error) {
	return nil, n.advice
}

func (n nowhere) MayWrite(context.Context, forge.Repository, string) (bool, error) {
	return false, n.advice
}

func (n nowhere) Issue(context.Context, forge.Repository, int) (forge.Issue, error) {
	return forge.Issue{}, n.advice
}

func (n nowhere) Summarize(context.Context, forge.PullRequest, string) (string, error) {
	return "", n.advice
}

func (n nowhere) Threads(context.Context, forge.PullRequest) ([]forge.Thread, error) {
	return nil, n.advice
}

func (n nowhere) Reply(context.Context, forge.PullRequest, forge.Thread, string, string) error {
	return n.advice
}

func (n nowhere) Resolve(context.Context, forge.PullRequest, forge.Thread) error { return n.advice }

func (n nowhere) Unblock(context.Context, forge.PullRequest, string) (bool, error) {
	return false, n.advice
}
