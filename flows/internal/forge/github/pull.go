package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"

	api "github.com/google/go-github/v93/github"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

var pullAddress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)(https?://)?(?:www\.)?([\w.:-]+)/(\w[\w-]*)/(\.*[\w-][\w.-]*)/pull/(\d{1,9})(?:[/?#.]\S*)?$`)
})

func (s server) Locate(address string) (*forge.PullRequest, error) {
	m := pullAddress().FindStringSubmatch(address)
	if m == nil || m[1] == "" && !strings.Contains(m[2], ".") {
		return nil, nil
	}
	// An API that is laid out like no enterprise server's is a proxy for github.com.
	proxied := strings.EqualFold(m[2], "github.com") && s.api == s.site()+"/"
	if !proxied && !s.hosts("https://"+m[2]) && !s.hosts("http://"+m[2]) {
		return nil, fmt.Errorf("that pull request is on %s, but aiflow talks to %s: set GITHUB_API_URL to that server's API", m[2], s.site())
	}
	number, err := strconv.Atoi(m[5])
	pr := &forge.PullRequest{Repository: forge.Repository{Owner: m[3], Repo: m[4]}, Number: number}
	repository := s.site() + "/" + pr.Owner + "/" + pr.Repo
	pr.CloneURL, pr.URL = repository+".git", repository+"/pull/"+m[5]
	return pr, err
}

func (s server) Get(ctx context.Context, pr forge.PullRequest) (forge.PullRequest, error) {
	got, err := call(ctx, s, func(client *api.Client) (*api.PullRequest, *api.Response, error) {
		return client.PullRequests.Get(ctx, pr.Owner, pr.Repo, pr.Number)
	})
	if status(err) == http.StatusNotFound {
		return pr, fmt.Errorf("%w as %s: %w", forge.ErrNotFound, pr, err)
	} else if err != nil {
		return pr, fmt.Errorf("read %s: %w", pr, err)
	}
	base := got.GetBase().GetRepo()
	// A repository that has moved answers a GET under its old name, but no POST.
	pr.Owner, pr.Repo = cmp.Or(base.GetOwner().GetLogin(), pr.Owner), cmp.Or(base.GetName(), pr.Repo)
	pr.URL, pr.CloneURL = cmp.Or(got.GetHTMLURL(), pr.URL), cmp.Or(base.GetCloneURL(), pr.CloneURL)
	pr.Title, pr.Author, pr.ChangedFiles = got.GetTitle(), got.GetUser().GetLogin(), got.GetChangedFiles()
	pr.Head, pr.Base = got.GetHead().GetSHA(), got.GetBase().GetSHA()
	return pr, nil
}

func (s server) HeadRef(pr forge.PullRequest) string {
	return fmt.Sprintf("refs/pull/%d/head", pr.Number)
}

func (s server) Diff(ctx context.Context, pr forge.PullRequest, o patch.Options) ([]patch.File, error) {
	diff, err := call(ctx, s, func(client *api.Client) (string, *api.Response, error) {
		return client.PullRequests.GetRaw(ctx, pr.Owner, pr.Repo, pr.Number, api.RawOptions{Type: api.Diff})
	})
	switch {
	case status(err) == http.StatusNotAcceptable: // GitHub gives no diff of this size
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
	if read, _ := patch.Read("--- file\n+++ file\n"+entry.GetPatch(), patch.Options{MostFiles: 1}); len(read) == 1 {
		f.Hunks = read[0].Hunks
	} else if entry.GetChanges() > 0 || f.Status != patch.Renamed {
		f.Binary, f.Missing = entry.GetChanges() == 0, "GitHub gives no diff for this file"
	}
	return f
}
