package forges_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
)

func TestFindPull(t *testing.T) {
	const seventh = "https://github.com/a/b/pull/7"
	for text, want := range map[string]string{
		"please check (" + seventh + ")!":   "a/b#7 <nil>",
		seventh + " " + seventh + "/files.": "a/b#7 <nil>",
		"main refs/pull/7/head":             "<nil> <nil>",
		seventh + ", " + seventh + "1":      "names both a/b#7 and a/b#71",
		"https://example.org/a/b/pull/7":    "set GITHUB_API_URL",

		"https://gitlab.com/a/b/c.js/-/merge_requests/7/diffs#note_1": "a/b/c.js#7 <nil>",
		"gitlab.com/a/pulls/-/merge_requests/7":                       "a/pulls#7 <nil>",
		"https://gitlab.com/a/b/pull/7/-/merge_requests/8":            "a/b/pull/7#8 <nil>",
		"https://gitlab.com/a/b/-/issues/7 origin/a/b/pulls/7":        "<nil> <nil>",
		"https://example.org/a/b/-/merge_requests/7":                  "GitLab is https://gitlab.com: set GITLAB_URL",
		"https://codeberg.org/a/b/pulls/7":                            "Gitea is not set: set GITEA_URL to that server's home page, as in https://codeberg.org, and GITEA_TOKEN",
	} {
		if got := fmt.Sprintln(forges.Access{}.FindPull(text)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func configured() (access forges.Access) {
	access.GitHubToken, access.GitLabToken, access.GiteaToken = "hub", "lab", "tea"
	access.GitLabURL, access.GiteaURL = "https://Example.org:443/lab/", "https://me:secret@example.org/tea"
	return access
}

func TestOnlyAForgesOwnAddressGetsItsToken(t *testing.T) {
	for address, want := range map[string]string{
		"https://github.com/a/b.git": "hub", "https://example.org/lab/a/b/c.git": "lab", "https://example.org/tea/a/b/": "tea",
		"https://example.org/a/b.git": "", "https://example.org/label/a/b": "", "https://example.org/lab/../a/b": "", "http://example.org/tea/a/b": "",
		"https://example.org:8443/lab/a/b": "", "https://gitlab.com/a/b": "", "git@example.org:a/b.git": "", "": "",
	} {
		if remote, takes := configured().For(address).Remote(address); remote.Token != want || remote.URL != address || takes != (want != "") {
			t.Errorf("%q: got %+v", address, remote)
		}
	}
}

func TestHosting(t *testing.T) {
	for address, want := range map[string]string{
		"git@github.com:a/b.git":                "GITHUB_TOKEN {a b} <nil>",
		"ssh://git@example.org:2222/a/b/c.git":  "GITLAB_TOKEN {a/b c} <nil>",
		"https://example.org/tea/a/b.git":       "GITEA_TOKEN {a b} <nil>",
		"https://me:secret@example.net/a/b.git": "GITHUB_TOKEN, GITLAB_TOKEN or GITEA_TOKEN { } example.net/a/b.git is no repository on a forge that aiflow knows. For GitLab, set GITLAB_URL",
		"/srv/app":                              "need a repository with an https or ssh address",
	} {
		host, repo, err := configured().Hosting(address)
		variable, set := host.Token()
		if got := fmt.Sprintln(variable, repo, err); !strings.Contains(got, want) || set != (err == nil) {
			t.Errorf("%q: got %q, want %q", address, got, want)
		}
	}
	if _, err := configured().For("https://example.net/a/b").Open(t.Context(), forge.Repository{}); err == nil || !strings.Contains(err.Error(), "GITEA_URL") {
		t.Errorf("a call with no forge: %v", err)
	}
}

func TestNoRedirectTakesTheTokenAwayOrHidesAWrite(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was sent on", r.URL) }))
	defer elsewhere.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, "/issues/1"):
			http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
		case strings.HasSuffix(r.URL.Path, "/issues/2") || r.Method == http.MethodPost:
			http.Redirect(w, r, "/moved", http.StatusMovedPermanently)
		case r.URL.Path == "/moved":
			fmt.Fprint(w, `{"title": "Moved"}`)
		default:
			fmt.Fprint(w, "[]")
		}
	}))
	defer server.Close()
	access := configured()
	access.GitHubAPIURL, access.GitLabURL, access.GiteaURL = server.URL, server.URL, server.URL
	for _, f := range []forge.Forge{access.GitHub.Forge(), access.GitLab.Forge(), access.Gitea.Forge()} {
		repo := forge.Repository{Owner: "a", Repo: "b"}
		if _, err := f.Issue(t.Context(), repo, 1); err == nil || temporary(err) || !strings.Contains(err.Error(), "use the new address") {
			t.Errorf("to another server: %v", err)
		}
		if issue, err := f.Issue(t.Context(), repo, 2); issue.Title != "Moved" {
			t.Errorf("within the server: %v", err)
		}
		if _, err := f.Propose(t.Context(), forge.Proposal{Repository: repo}); err == nil || !strings.Contains(err.Error(), "use the new address") {
			t.Errorf("a write: %v", err)
		}
	}
}
