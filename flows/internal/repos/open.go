package repos

import (
	"context"

	"aiflow/core/flow"
	"aiflow/flows/internal/git"
)

// Opened is an alias at a commit.
type Opened struct {
	// Alias has HEAD's branch, if any, where the owner named none.
	Alias Alias
	// View is at the branch's tip, or at a path's HEAD. Its Rev is "" before the first commit.
	View git.View
}

// Open fetches an alias, from a run of any flow. It is a step, so a resumed run gets
// the same commit. An unknown name is a usage error.
func Open(ctx context.Context, name string) (Opened, error) {
	return flow.Call[Opened](ctx, "repos open", "--", name)
}

// Lookup is Find for a run of any flow. It fetches nothing.
func Lookup(ctx context.Context, name string) (*Alias, error) {
	if !IsName(name) {
		return nil, nil
	}
	return flow.Call[*Alias](ctx, "repos lookup", "--", name)
}
