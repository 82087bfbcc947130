// Package forges picks the forge for an address. No other package imports one.
package forges

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/gitea"
	"aiflow/flows/internal/forge/github"
	"aiflow/flows/internal/forge/gitlab"
	"aiflow/flows/internal/git"
)

// Access has the settings of every forge. Embed it in a job.
//
// A kind of forge is one line here: a struct with the method Forge, whose name and whose
// fields' names no other has, since a job sees them all at one level.
type Access struct {
	github.GitHub
	gitlab.GitLab
	gitea.Gitea
}

func (a Access) all() (all []forge.Forge) {
	for _, settings := range reflect.ValueOf(a).Fields() {
		all = append(all, settings.Interface().(interface{ Forge() forge.Forge }).Forge())
	}
	return all
}

// Hosting returns the forge that has the repository at a git address. Its error says what to set if none has.
func (a Access) Hosting(address string) (forge.Forge, forge.Repository, error) {
	var tokens []string
	for _, f := range a.all() {
		if repo, ok := f.Repository(address); ok {
			return f, repo, nil
		}
		variable, _ := f.Token()
		tokens = append(tokens, variable)
	}
	advice := errors.New("pull requests need a repository with an https or ssh address on GitHub, GitLab or Gitea")
	if u, ok := git.ParseAddress(address); ok {
		advice = fmt.Errorf("%s%s is no repository on a forge that aiflow knows. For GitLab, set GITLAB_URL and GITLAB_TOKEN; "+
			"for Gitea or Forgejo, GITEA_URL and GITEA_TOKEN; for GitHub Enterprise, GITHUB_API_URL and GITHUB_TOKEN", u.Host, u.Path)
	}
	return nowhere{english.WordSeries(tokens, "or"), advice}, forge.Repository{}, advice
}

// For is Hosting for an address that may be anywhere. If no forge has it, the result
// gives git no token, and each of its calls fails with Hosting's error.
func (a Access) For(address string) forge.Forge {
	f, _, _ := a.Hosting(address)
	return f
}

// FindPull returns the one pull request whose address is among the words of text, or nil.
func (a Access) FindPull(text string) (found *forge.PullRequest, err error) {
	all := a.all()
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(" \t\r\n\u00a0<>()[]\"'`,;", c) }) {
		var pr *forge.PullRequest
		for _, f := range all {
			located, elsewhere := f.Locate(strings.TrimRight(word, ".:!?"))
			pr, err = cmp.Or(pr, located), cmp.Or(err, elsewhere)
		}
		switch {
		case pr == nil && err != nil:
			return nil, err
		case pr != nil && found != nil && pr.URL != found.URL:
			return nil, fmt.Errorf("that names both %s and %s: give one pull request at a time", found, pr)
		}
		found, err = cmp.Or(pr, found), nil
	}
	return found, nil
}
