package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	api "github.com/google/go-github/v93/github"
)

var (
	// ErrNotFound says that a pull request does not exist, or is hidden from the token.
	ErrNotFound = errors.New("no such pull request")
	// ErrNoDiff says that a pull request is too large for GitHub to give its diff.
	ErrNoDiff = errors.New("GitHub gives no diff of this size")
)

// A PullRequest is one state of a pull request.
type PullRequest struct {
	Owner, Repo        string
	Number             int
	URL, Title, Author string
	// Head and Base are commit ids.
	Head, Base string
	// CloneURL is the base repository's, which also has the head of a fork.
	CloneURL     string
	ChangedFiles int
	// Hunks holds, by path, the lines of the new side that take a comment.
	Hunks map[string][]Span
}

// A Span is the lines from First to Last.
type Span struct{ First, Last int }

// Locate reads the address of a pull request, or of one of its tabs. It returns
// nil for any other text, and an error for a pull request on another GitHub.
func (a Access) Locate(address string) (*PullRequest, error) {
	m := regexp.MustCompile(`^(?i)(https?://)?(?:www\.)?([\w.:-]+)/(\w[\w-]*)/(\.*[\w-][\w.-]*)/pull/(\d{1,9})(?:[/?#.]\S*)?$`).FindStringSubmatch(address)
	if m == nil || m[1] == "" && !strings.Contains(m[2], ".") {
		return nil, nil
	}
	// An API that is laid out like no enterprise server's is a proxy for github.com.
	proxied := strings.EqualFold(m[2], "github.com") && a.api() == a.site()+"/"
	if !proxied && !a.Hosts("https://"+m[2]) && !a.Hosts("http://"+m[2]) {
		return nil, fmt.Errorf("that pull request is on %s, but aiflow talks to %s: set GITHUB_API_URL to that server's API", m[2], a.site())
	}
	number, err := strconv.Atoi(m[5])
	pr := &PullRequest{Owner: m[3], Repo: m[4], Number: number}
	repository := a.site() + "/" + pr.Owner + "/" + pr.Repo
	pr.CloneURL, pr.URL = repository+".git", repository+"/pull/"+m[5]
	return pr, err
}

// String is as in owner/repo#7.
func (pr PullRequest) String() string { return fmt.Sprintf("%s/%s#%d", pr.Owner, pr.Repo, pr.Number) }

// Get returns the present state of a pull request that Locate gave, without Hunks.
func (a Access) Get(ctx context.Context, pr PullRequest) (PullRequest, error) {
	client, err := a.client()
	if err != nil {
		return pr, err
	}
	got, err := call(ctx, func() (*api.PullRequest, *api.Response, error) {
		return client.PullRequests.Get(ctx, pr.Owner, pr.Repo, pr.Number)
	})
	if status(err) == http.StatusNotFound {
		return pr, fmt.Errorf("%w as %s: %w", ErrNotFound, pr, err)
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

// Diff returns the pull request's diff, or ErrNoDiff.
func (a Access) Diff(ctx context.Context, pr PullRequest) (string, error) {
	client, err := a.client()
	if err != nil {
		return "", err
	}
	diff, err := call(ctx, func() (string, *api.Response, error) {
		return client.PullRequests.GetRaw(ctx, pr.Owner, pr.Repo, pr.Number, api.RawOptions{Type: api.Diff})
	})
	if status(err) == http.StatusNotAcceptable {
		return "", ErrNoDiff
	}
	return diff, err
}

// A File is an entry of a pull request's file list.
type File struct {
	Path, OldPath string
	// Status is GitHub's word, such as "removed".
	Status string
	// Patch is hunks without a header. A binary or very large file has none.
	Patch   string
	Changes int
}

// Files returns the file list, which GitHub ends at 3,000 files.
func (a Access) Files(ctx context.Context, pr PullRequest) ([]File, error) {
	client, err := a.client()
	if err != nil {
		return nil, err
	}
	listed, err := pages(ctx, func(page api.ListOptions) ([]*api.CommitFile, *api.Response, error) {
		return client.PullRequests.ListFiles(ctx, pr.Owner, pr.Repo, pr.Number, &page)
	})
	files := make([]File, len(listed))
	for i, f := range listed {
		files[i] = File{f.GetFilename(), f.GetPreviousFilename(), f.GetStatus(), f.GetPatch(), f.GetChanges()}
	}
	return files, err
}

// hunks returns the lines that take a comment in GitHub's own diff.
func hunks(files []File) map[string][]Span {
	header := regexp.MustCompile(`(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@`)
	spans := map[string][]Span{}
	for _, f := range files {
		for _, m := range header.FindAllStringSubmatch(f.Patch, -1) {
			first, _ := strconv.Atoi(m[1])
			count, _ := strconv.Atoi(cmp.Or(m[2], "1"))
			spans[f.Path] = append(spans[f.Path], Span{first, first + count - 1})
		}
	}
	return spans
}
