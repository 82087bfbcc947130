// Package gitea is the forge for Gitea and Forgejo.
//
// Their API lacks three things that their pages have. Only an admin may dismiss a review, so a
// request for changes is a review with nothing else in it, which its author can delete. A reply
// is a new review with a comment on the thread's line. Resolving came with Gitea 1.26.
package gitea

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

// Gitea is the settings for reaching one.
type Gitea struct {
	GiteaToken string `env:"GITEA_TOKEN" json:"-"`
	GiteaURL   string `env:"GITEA_URL" json:"-"`
}

// Forge returns the server that the settings name. With no address it hosts nothing.
func (g Gitea) Forge() forge.Forge {
	site := kit.Site{
		Name: "Gitea", URL: kit.Home(g.GiteaURL), Secret: g.GiteaToken, TokenVariable: "GITEA_TOKEN",
		Rights: "to read the scopes repository, issue and user, and to write the first two for posting",
	}
	return server{site, kit.API{Site: site, URLVariable: "GITEA_URL", Root: "/api/v1", PageSize: "limit=50", Infix: "/pulls/"}}
}

type server struct {
	kit.Site
	api kit.API
}

type user struct {
	ID    int64
	Login string
}

type pull struct {
	Number       int
	Title, Body  string
	Draft        bool
	User         user
	Head, Base   branch
	URL          string `json:"html_url"`
	ChangedFiles int    `json:"changed_files"`
}

type branch struct {
	Ref, SHA string
	Repo     struct {
		Name string `json:"full_name"`
	}
}

func repoPath(repo forge.Repository) string {
	return "/repos/" + url.PathEscape(repo.Owner) + "/" + url.PathEscape(repo.Repo)
}

func pullPath(pr forge.PullRequest) string {
	return fmt.Sprint(repoPath(pr.Repository), "/pulls/", pr.Number)
}

func (s server) Locate(address string) (*forge.PullRequest, error) {
	return s.api.Locate(address, s.Repository)
}

func (s server) HeadRef(pr forge.PullRequest) string {
	return fmt.Sprintf("refs/pull/%d/head", pr.Number)
}

func (s server) Get(ctx context.Context, pr forge.PullRequest) (forge.PullRequest, error) {
	var got pull
	if err := s.api.Get(ctx, pullPath(pr), &got); err != nil {
		return pr, kit.Unread(pr, err)
	}
	return s.read(got), nil
}

func (s server) read(got pull) forge.PullRequest {
	pr := s.Pull(kit.Split(got.Base.Repo.Name), s.api.Infix, got.Number)
	pr.Title, pr.Body, pr.Draft, pr.Author = got.Title, got.Body, got.Draft, got.User.Login
	pr.Head, pr.Base, pr.ChangedFiles = got.Head.SHA, got.Base.SHA, got.ChangedFiles
	return pr
}

func (s server) Diff(ctx context.Context, pr forge.PullRequest, o patch.Options) ([]patch.File, error) {
	var diff string
	if err := s.api.Get(ctx, pullPath(pr)+".diff", &diff); err != nil {
		return nil, fmt.Errorf("read the diff of %s: %w", pr, err)
	}
	if len(diff) > git.MaxBytes {
		return nil, git.ErrTooLarge
	}
	return patch.Read(diff, o)
}

func (s server) Open(ctx context.Context, repo forge.Repository) (open []forge.PullRequest, err error) {
	listed, err := kit.List[pull](ctx, s.api, repoPath(repo)+"/pulls?state=open")
	if err != nil {
		return nil, fmt.Errorf("list the pull requests of %s/%s: %w", repo.Owner, repo.Repo, err)
	}
	for _, got := range listed {
		open = append(open, s.read(got))
	}
	return open, nil
}

func (s server) MayWrite(ctx context.Context, repo forge.Repository, login string) (may bool, err error) {
	if login == "" {
		return false, nil
	}
	var got struct{ Permission string }
	switch err = s.api.Get(ctx, repoPath(repo)+"/collaborators/"+url.PathEscape(login)+"/permission", &got); kit.Status(err) {
	case http.StatusNotFound:
		return false, nil
	case http.StatusForbidden:
		may, err = s.assignable(ctx, repo, login)
	default:
		may = slices.Contains([]string{"write", "admin", "owner"}, got.Permission)
	}
	if err != nil {
		return false, fmt.Errorf("ask what %s may do: %w", login, err)
	}
	return may, nil
}

// assignable is MayWrite for a token that is no admin's. Those who can be assigned are those
// who may write, and in an organization also the teams that may only read.
func (s server) assignable(ctx context.Context, repo forge.Repository, login string) (bool, error) {
	var assignees []user
	err := s.api.Get(ctx, repoPath(repo)+"/assignees", &assignees)
	if !slices.ContainsFunc(assignees, func(u user) bool { return strings.EqualFold(u.Login, login) }) {
		return false, err
	}
	switch err := s.api.Get(ctx, repoPath(repo)+"/teams", nil); {
	case kit.Status(err) == http.StatusMethodNotAllowed: // a person owns it
		return true, nil
	case err != nil:
		return false, err
	}
	return false, fmt.Errorf("in an organization, Gitea tells that only to an admin: make the account of GITEA_TOKEN an admin of %s/%s", repo.Owner, repo.Repo)
}

func (s server) Issue(ctx context.Context, repo forge.Repository, number int) (issue forge.Issue, err error) {
	if err := s.api.Get(ctx, fmt.Sprint(repoPath(repo), "/issues/", number), &issue); err != nil {
		return issue, fmt.Errorf("read issue %d: %w", number, err)
	}
	return issue, nil
}

func (s server) Propose(ctx context.Context, p forge.Proposal) (string, error) {
	path := repoPath(p.Repository) + "/pulls"
	return kit.Propose(p, func() (string, error) {
		open, err := kit.List[pull](ctx, s.api, path+"?state=open")
		for _, got := range open {
			if got.Head.Ref == p.Branch && got.Base.Ref == p.Base && got.Head.Repo == got.Base.Repo {
				return got.URL, nil
			}
		}
		return "", err
	}, func(title, body string) (string, error) {
		var opened pull
		err := s.api.Do(ctx, http.MethodPost, path, struct {
			Head  string `json:"head"`
			Base  string `json:"base"`
			Title string `json:"title"`
			Body  string `json:"body"`
		}{p.Branch, p.Base, title, body}, &opened)
		return opened.URL, err
	})
}
