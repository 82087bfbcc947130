// Package repos keeps the owner's names for repositories, and the clones of those
// that are known by an address.
package repos

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

const statePrefix, folderName = "repos/", "repos"

// BranchPrefix starts the names of the branches that aiflow makes. In a clone, a fetch
// neither moves nor prunes them, since the remote may never get them.
const BranchPrefix = git.BranchPrefix

// An Alias names a repository. It has a Path or a URL.
type Alias struct {
	Name string `json:"name"`
	Path string `json:"path,omitempty"`
	URL  string `json:"url,omitempty"`
	// Branch is always set with a URL. With a Path, "" means the work tree.
	Branch    string `json:"branch,omitempty"`
	TestCmd   string `json:"test_cmd,omitempty"`
	Push      bool   `json:"push"`
	DeployKey string `json:"deploy_key,omitempty"`
}

func isName(name string) bool {
	return !strings.Contains(name, "..") && regexp.MustCompile(`^[\pL\d][\pL\d_.-]{0,39}$`).MatchString(name)
}

// Find returns the alias of a name, in any case, or nil.
func Find(ctx context.Context, name string) (*Alias, error) {
	if !isName(name) {
		return nil, nil
	}
	found, err := flow.Load[*Alias](ctx, key(name))
	return found[""], err
}

func key(name string) string { return statePrefix + strings.ToLower(name) }

// Identity is the same for every way to spell the address of one repository.
func Identity(address string) string {
	u, ok := git.ParseAddress(address)
	if !ok {
		return address
	}
	return strings.ToLower(u.Hostname() + strings.TrimSuffix(strings.TrimRight(u.Path, "/"), ".git"))
}

// Open returns the alias's branch, freshly fetched if it has an address, or else
// its work tree.
func (a Alias) Open(ctx context.Context, access forges.Access) (git.View, error) {
	view, err := a.repository(ctx, access)
	if err != nil || a.Branch == "" {
		return view, err
	}
	tip, err := view.Commit(ctx, "refs/heads/"+a.Branch)
	if errors.Is(err, git.ErrNoCommit) {
		return view, fmt.Errorf("%s has no branch %q: add it again with another --branch", a.Name, a.Branch)
	}
	return view.At(tip), err
}

func (a Alias) repository(ctx context.Context, access forges.Access) (git.View, error) {
	if a.URL == "" {
		return git.Open(ctx, flow.Relocate(ctx, a.Path))
	}
	dir, err := a.clone(ctx)
	if err != nil {
		return git.View{}, err
	}
	err = a.remote(access).Mirror(ctx, git.Clone{Dir: dir}, a.Branch)
	return git.View{Dir: dir}, a.explain(access, err)
}

// check proves access without fetching, and returns the branch.
func (a Alias) check(ctx context.Context, access forges.Access) (string, error) {
	if a.URL == "" {
		_, err := a.Open(ctx, access)
		return a.Branch, err
	}
	dir, err := a.clone(ctx)
	if err != nil {
		return "", err
	}
	branch, err := a.remote(access).Branch(ctx, dir, a.Branch)
	return branch, a.explain(access, err)
}

func (a Alias) remote(access forges.Access) git.Remote {
	remote, _ := access.For(a.URL).Remote(a.URL)
	remote.DeployKey = a.DeployKey
	return remote
}

func (a Alias) explain(access forges.Access, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("read %s: %w%s", a.URL, err, a.hint(access, err, "read"))
}

// hint says how to get in, if that is what a remote refused.
func (a Alias) hint(access forges.Access, err error, verb string) string {
	host := access.For(a.URL)
	_, takesToken := host.Remote(a.URL)
	variable, hasToken := host.Token()
	switch {
	case !regexp.MustCompile(`(?i)refused access|authentication|denied|not found|error: 40`).MatchString(err.Error()):
		return ""
	case a.DeployKey != "":
		return ". Check that the deploy key may " + verb + " the repository, and that only its owner can read the file"
	case !takesToken:
		return ". For a private repository, give its ssh address and --deploy-key"
	case !hasToken:
		return ". For a private repository, set " + variable
	}
	return ". Check that " + variable + " may " + verb + " this repository"
}

func (a Alias) clone(ctx context.Context) (string, error) {
	return cloneDir(ctx, strings.ToLower(a.Name), a.URL)
}

func cloneDir(ctx context.Context, name, address string) (string, error) {
	folder, err := flow.Folder(ctx, folderName)
	return filepath.Join(folder, cloneName(name, address)), err
}

func cloneName(name, address string) string {
	sum := sha256.Sum256([]byte(Identity(address)))
	return fmt.Sprintf("%s-%x.git", name, sum[:8])
}
