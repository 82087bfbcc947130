// Package gitlab is the forge for gitlab.com and self-managed GitLab.
//
// GitLab's REST API has no review. A finding is a thread of its own, and the rest of a review is
// one more comment. A request for changes makes that comment an open thread, which blocks the
// merge where all threads must be resolved.
package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
)

// GitLab is the settings for reaching one.
type GitLab struct {
	GitLabToken string `env:"GITLAB_TOKEN" json:"-"`
	GitLabURL   string `env:"GITLAB_URL" json:"-"`
}

// Forge returns the server that the settings name.
func (g GitLab) Forge() forge.Forge {
	site := kit.Site{
		Name: "GitLab", URL: kit.Home(cmp.Or(g.GitLabURL, "https://gitlab.com")), Secret: g.GitLabToken, TokenVariable: "GITLAB_TOKEN",
		Rights: "the scope read_api, and for posting the scope api and the role Developer",
	}
	return server{site, kit.API{Site: site, URLVariable: "GITLAB_URL", Root: "/api/v4", PageSize: "per_page=100", Infix: "/-/merge_requests/"}}
}

type server struct {
	kit.Site
	api kit.API
}

type user struct {
	ID       int64
	Username string
}

type mergeRequest struct {
	IID                     int
	Title, Description, SHA string
	Draft                   bool
	Author                  user
	References              struct{ Full string }
	WebURL                  string `json:"web_url"`
	Source                  int64  `json:"source_project_id"`
	Target                  int64  `json:"target_project_id"`
	// ChangesCount ends in "+" past GitLab's limit.
	ChangesCount string `json:"changes_count"`
	DiffRefs     struct {
		Start string `json:"start_sha"`
	} `json:"diff_refs"`
}

func projectPath(repo forge.Repository) string {
	return "/projects/" + url.PathEscape(repo.Owner+"/"+repo.Repo)
}

func pullPath(pr forge.PullRequest) string {
	return fmt.Sprint(projectPath(pr.Repository), "/merge_requests/", pr.Number)
}

func (s server) Repository(address string) (forge.Repository, bool) { return s.Nested(address) }

func (s server) Locate(address string) (*forge.PullRequest, error) {
	return s.api.Locate(address, s.Repository)
}

func (s server) HeadRef(pr forge.PullRequest) string {
	return fmt.Sprintf("refs/merge-requests/%d/head", pr.Number)
}

func (s server) Get(ctx context.Context, pr forge.PullRequest) (forge.PullRequest, error) {
	var got mergeRequest
	if err := s.api.Get(ctx, pullPath(pr), &got); err != nil {
		return pr, kit.Unread(pr, err)
	}
	if got.DiffRefs.Start == "" {
		return pr, kit.Failure{Text: fmt.Sprintf("GitLab has not compared the branches of %s yet: try again shortly", pr)}
	}
	return s.read(pr.Repository, got), nil
}

func (s server) read(repo forge.Repository, got mergeRequest) forge.PullRequest {
	// A project that has moved answers a GET under its old name, but no POST.
	if name, _, ok := strings.Cut(got.References.Full, "!"); ok {
		repo = kit.Split(name)
	}
	pr := s.Pull(repo, s.api.Infix, got.IID)
	pr.Title, pr.Body, pr.Draft, pr.Author = got.Title, got.Description, got.Draft, got.Author.Username
	pr.Head, pr.Base = got.SHA, got.DiffRefs.Start
	pr.ChangedFiles, _ = strconv.Atoi(strings.TrimSuffix(got.ChangesCount, "+")) // a list has none
	return pr
}

func (s server) Open(ctx context.Context, repo forge.Repository) (open []forge.PullRequest, err error) {
	listed, err := kit.List[mergeRequest](ctx, s.api, projectPath(repo)+"/merge_requests?state=opened")
	if err != nil {
		return nil, fmt.Errorf("list the merge requests of %s/%s: %w", repo.Owner, repo.Repo, err)
	}
	for _, got := range listed {
		open = append(open, s.read(repo, got))
	}
	return open, nil
}

func (s server) MayWrite(ctx context.Context, repo forge.Repository, login string) (bool, error) {
	const developer = 30
	var found []user
	var member struct {
		Level int `json:"access_level"`
	}
	err := s.api.Get(ctx, "/users?username="+url.QueryEscape(login), &found)
	// With no name, GitLab lists everyone.
	if err == nil && len(found) > 0 && strings.EqualFold(found[0].Username, login) {
		err = s.api.Get(ctx, fmt.Sprint(projectPath(repo), "/members/all/", found[0].ID), &member)
	}
	if err != nil && kit.Status(err) != http.StatusNotFound {
		return false, fmt.Errorf("ask what %s may do: %w", login, err)
	}
	return member.Level >= developer, nil
}

func (s server) Issue(ctx context.Context, repo forge.Repository, number int) (forge.Issue, error) {
	var got struct{ Title, Description string }
	if err := s.api.Get(ctx, fmt.Sprint(projectPath(repo), "/issues/", number), &got); err != nil {
		return forge.Issue{}, fmt.Errorf("read issue %d: %w", number, err)
	}
	return forge.Issue{Title: got.Title, Body: got.Description}, nil
}

func (s server) Propose(ctx context.Context, p forge.Proposal) (string, error) {
	path := projectPath(p.Repository) + "/merge_requests"
	return kit.Propose(p, func() (string, error) {
		query := url.Values{"state": {"opened"}, "source_branch": {p.Branch}, "target_branch": {p.Base}}
		open, err := kit.List[mergeRequest](ctx, s.api, path+"?"+query.Encode())
		for _, got := range open {
			if got.Source == got.Target { // a fork may have a branch of that name
				return got.WebURL, nil
			}
		}
		return "", err
	}, func(title, body string) (string, error) {
		var opened mergeRequest
		err := s.api.Do(ctx, http.MethodPost, path, struct {
			Source      string `json:"source_branch"`
			Target      string `json:"target_branch"`
			Title       string `json:"title"`
			Description string `json:"description"`
		}{p.Branch, p.Base, title, noCommands(body)}, &opened)
		return opened.WebURL, err
	})
}
