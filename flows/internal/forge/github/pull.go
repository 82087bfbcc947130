package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	api "github.com/google/go-github/v93/github"

	"aiflow/core/text/lazy"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

var pullAddress = lazy.Regexp(`^(?i)(https?://)?(?:www\.)?([\w.:-]+)/(\w[\w-]*)/(\.*[\w-][\w.-]*)/pull/(\d{1,9})(?:[/?#.]\S*)?$`)

func (s server) Locate(address string) (*forge.PullRequest, error) {
	m := pullAddress().FindStringSubmatch(address)
	if m == nil || m[1] == "" && !strings.Contains(m[2], ".") {
		return nil, nil
	}
	_, secure := s.Below("https://" + m[2])
	_, plain := s.Below("http://" + m[2])
	if !secure && !plain && (!s.proxied() || !strings.EqualFold(m[2], "github.com")) {
		return nil, fmt.Errorf("that pull request is on %s, but aiflow talks to %s: set GITHUB_API_URL to that server's API", m[2], s.URL)
	}
	number, err := strconv.Atoi(m[5])
	return new(s.Pull(forge.Repository{Owner: m[3], Repo: m[4]}, "/pull/", number)), err
}

func (s server) Get(ctx context.Context, pr forge.PullRequest) (forge.PullRequest, error) {
	got, err := call(ctx, s, func(client *api.Client) (*api.PullRequest, *api.Response, error) {
		return client.PullRequests.Get(ctx, pr.Owner, pr.Repo, pr.Number)
	})
	if err != nil {
		return pr, kit.Unread(pr, err)
	}
	return s.read(pr.Repository, got), nil
}

func (s server) read(repo forge.Repository, got *api.PullRequest) forge.PullRequest {
	base := got.GetBase().GetRepo()
	// A repository that has moved answers a GET under its old name, but no POST.
	repo.Owner, repo.Repo = cmp.Or(base.GetOwner().GetLogin(), repo.Owner), cmp.Or(base.GetName(), repo.Repo)
	pr := s.Pull(repo, "/pull/", got.GetNumber())
	// The clone's address is what leads back to this forge.
	if _, ours := s.Repository(base.GetCloneURL()); ours {
		pr.CloneURL = base.GetCloneURL()
	}
	pr.URL, pr.Author, pr.ChangedFiles = cmp.Or(got.GetHTMLURL(), pr.URL), got.GetUser().GetLogin(), got.GetChangedFiles()
	pr.Title, pr.Body, pr.Draft = got.GetTitle(), got.GetBody(), got.GetDraft()
	pr.Head, pr.Base = got.GetHead().GetSHA(), got.GetBase().GetSHA()
	return pr
}

func (s server) HeadRef(pr forge.PullRequest) string {
	return fmt.Sprintf("refs/pull/%d/head", pr.Number)
}

func (s server) Diff(ctx context.Context, pr forge.PullRequest, o patch.Options) ([]patch.File, error) {
	diff, err := call(ctx, s, func(client *api.Client) (string, *api.Response, error) {
		return client.PullRequests.GetRaw(ctx, pr.Owner, pr.Repo, pr.Number, api.RawOptions{Type: api.Diff})
	})
	switch {
	case kit.Status(err) == http.StatusNotAcceptable: // GitHub gives no diff of this size
		return s.listFiles(ctx, pr)
	case err != nil:
		return nil, fmt.Errorf("read the diff of %s: %w", pr, err)
	case len(diff) > git.MaxBytes:
		return nil, git.ErrTooLarge
	}
	return patch.Read(diff, o)
}

func (s server) listFiles(ctx context.Context, pr forge.PullRequest) (files []patch.File, err error) {
	listed, err := pages(ctx, s, func(client *api.Client, page api.ListOptions) ([]*api.CommitFile, *api.Response, error) {
		return client.PullRequests.ListFiles(ctx, pr.Owner, pr.Repo, pr.Number, &page)
	})
	if err != nil {
		return nil, fmt.Errorf("list the files of %s: %w", pr, err)
	}
	size := 0
	for _, entry := range listed {
		if size += len(entry.GetPatch()); size > git.MaxBytes {
			return files, git.ErrTooLarge
		}
		files = append(files, listedFile(entry))
	}
	if more := pr.ChangedFiles - len(listed); more > 0 {
		files = append(files, patch.File{Path: fmt.Sprintf("(%d more files)", more), Status: patch.Modified, Missing: "GitHub lists no more than 3,000 files"})
	}
	return files, nil
}

// listedFile reads an entry, whose patch is hunks without a header. A binary or very large file has none.
func listedFile(entry *api.CommitFile) patch.File {
	statuses := map[string]string{"added": patch.Added, "removed": patch.Deleted, "renamed": patch.Renamed, "copied": patch.Copied}
	f := patch.File{Path: entry.GetFilename(), OldPath: entry.GetPreviousFilename(), Status: cmp.Or(statuses[entry.GetStatus()], patch.Modified)}
	if f.Hunks = kit.Hunks(entry.GetPatch()); f.Hunks == nil && (entry.GetChanges() > 0 || f.Status != patch.Renamed) {
		f.Binary, f.Missing = entry.GetChanges() == 0, "GitHub gives no diff for this file"
	}
	return f
}
