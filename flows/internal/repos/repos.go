// Package repos keeps the owner's names for repositories, and the clones of those
// that are known by an address.
//
// Open, Lookup and LocalDir work in a run of any flow, by calling flows/repos. All else that
// touches an alias's record or a clone needs a flow whose state is StoredUnder.
package repos

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

const (
	// StoredUnder is the flow whose state and folders hold the aliases and clones. Databases,
	// backups and the journals of waiting runs all name it, so it cannot change.
	StoredUnder = "review"
	// Folder holds the clones.
	Folder      = "repos"
	statePrefix = "repos/"
)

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
	// Watch has its pull requests reviewed as they change, with the flags Post and Prove.
	Watch bool `json:"watch,omitempty"`
	Post  bool `json:"post,omitempty"`
	Prove bool `json:"prove,omitempty"`
}

// IsName says whether an alias may have the name.
func IsName(name string) bool {
	return !strings.Contains(name, "..") && regexp.MustCompile(`^[\pL\d][\pL\d_.-]{0,39}$`).MatchString(name)
}

// Find returns the alias of a name, in any case, or nil.
func Find(ctx context.Context, name string) (*Alias, error) {
	if !IsName(name) {
		return nil, nil
	}
	found, err := flow.Load[*Alias](ctx, Key(name))
	return found[""], err
}

// All returns the aliases by name.
func All(ctx context.Context) ([]Alias, error) {
	found, err := flow.Load[Alias](ctx, statePrefix)
	aliases := []Alias{}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		a := found[name]
		a.Path = flow.Relocate(ctx, a.Path)
		aliases = append(aliases, a)
	}
	return aliases, err
}

// Key is an alias's key in the state.
func Key(name string) string { return statePrefix + strings.ToLower(name) }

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
	dir, err := a.CloneDir(ctx)
	if err != nil {
		return git.View{}, err
	}
	err = a.Remote(access).Mirror(ctx, git.Clone{Dir: dir}, a.Branch)
	return git.View{Dir: dir}, a.explain(access, err)
}

// Check proves access without fetching, and returns the branch.
func (a Alias) Check(ctx context.Context, access forges.Access) (string, error) {
	if a.URL == "" {
		_, err := a.Open(ctx, access)
		return a.Branch, err
	}
	dir, err := a.CloneDir(ctx)
	if err != nil {
		return "", err
	}
	branch, err := a.Remote(access).Branch(ctx, dir, a.Branch)
	return branch, a.explain(access, err)
}

// Remote is the alias's address, with the token or key for it.
func (a Alias) Remote(access forges.Access) git.Remote {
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

// CloneName is the name of the alias's clone in Folder.
func (a Alias) CloneName() string { return cloneName(strings.ToLower(a.Name), a.URL) }

// CloneDir is where the alias's clone is, or will be.
func (a Alias) CloneDir(ctx context.Context) (string, error) { return cloneDir(ctx, a.CloneName()) }

func cloneDir(ctx context.Context, name string) (string, error) {
	folder, err := flow.Folder(ctx, Folder)
	return filepath.Join(folder, name), err
}

func cloneName(name, address string) string {
	sum := sha256.Sum256([]byte(Identity(address)))
	return fmt.Sprintf("%s-%x.git", name, sum[:8])
}
