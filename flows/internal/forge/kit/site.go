// Package kit is what all forges share: addresses, calls, markers, and the making of a review.
//
// aiflow keeps no record of what it has posted. Each text that it writes starts with markers,
// which a forge does not show, and it reads those back before it writes again. They count only
// in a text by the token's own account, or anyone could silence a finding.
package kit

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
)

// A Site is one server and the token for it. It has the methods of a forge that need no call.
type Site struct {
	// Name is the product's, as in GitHub.
	Name string
	// URL is the home page's, from Home.
	URL                   string
	Secret, TokenVariable string
	// Rights completes "The token needs".
	Rights string
}

// Home returns an address without a login or a last slash, or "" if it is no web address.
func Home(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return ""
	}
	return origin(u) + strings.TrimRight(u.Path, "/")
}

func origin(u *url.URL) string {
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
}

// Token is as in forge.Forge.
func (s Site) Token() (string, bool) { return s.TokenVariable, s.Secret != "" }

// NeedToken refuses to write without a token.
func (s Site) NeedToken() error {
	if s.Secret == "" {
		return fmt.Errorf("posting needs %s, and the token needs %s", s.TokenVariable, s.Rights)
	}
	return nil
}

// Below returns the rest of an address that is on this site, by the same scheme and port.
func (s Site) Below(address string) (string, bool) {
	u, err := url.Parse(address)
	if err != nil || s.URL == "" {
		return "", false
	}
	return strings.CutPrefix(origin(u)+path.Clean("/"+u.Path), s.URL+"/")
}

// Remote is as in forge.Forge.
func (s Site) Remote(address string) (git.Remote, bool) {
	if _, ok := s.Below(address); !ok {
		return git.Remote{URL: address}, false
	}
	return git.Remote{URL: address, Token: s.Secret}, true
}

// Repository is as in forge.Forge, for a site whose owners have no groups within them.
func (s Site) Repository(address string) (forge.Repository, bool) {
	repo, ok := s.Nested(address)
	return repo, ok && !strings.Contains(repo.Owner, "/")
}

// Nested is Repository for owners of any depth. An SSH address lacks the site's port and sub-path.
func (s Site) Nested(address string) (forge.Repository, bool) {
	u, isAddress := git.ParseAddress(address)
	site, err := url.Parse(s.URL)
	if !isAddress || err != nil {
		return forge.Repository{}, false
	}
	name, ok := s.Below(address)
	if u.Scheme == "ssh" {
		name, ok = path.Clean("/" + u.Path)[1:], strings.EqualFold(u.Hostname(), site.Hostname())
	}
	repo := Split(strings.TrimSuffix(name, ".git"))
	return repo, ok && repo.Owner != ""
}

// Split reads owner/repo.
func Split(name string) forge.Repository {
	owner, repo := path.Split(name)
	return forge.Repository{Owner: strings.TrimSuffix(owner, "/"), Repo: repo}
}

// Pull returns a pull request with its addresses on this site. Infix stands before its number.
func (s Site) Pull(repo forge.Repository, infix string, number int) forge.PullRequest {
	home := s.URL + "/" + repo.Owner + "/" + repo.Repo
	return forge.PullRequest{Repository: repo, Number: number, CloneURL: home + ".git", URL: fmt.Sprint(home, infix, number)}
}
