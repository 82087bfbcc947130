// Package forges picks the forge for an address. No other package imports one.
package forges

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/github"
)

// Access has the settings of every forge. Embed it in a job.
//
// A kind of forge is one line here: a struct with the method Forge, whose name and whose
// fields' names no other has, since a job sees them all at one level.
type Access struct {
	github.GitHub
}

func (a Access) all() (all []forge.Forge) {
	for _, settings := range reflect.ValueOf(a).Fields() {
		all = append(all, settings.Interface().(interface{ Forge() forge.Forge }).Forge())
	}
	return all
}

// For returns the forge that has the repository at a git address, or else the first. That is
// safe, since a forge gives its token to no other host.
func (a Access) For(address string) forge.Forge {
	all := a.all()
	for _, f := range all {
		if _, ok := f.Repository(address); ok {
			return f
		}
	}
	return all[0]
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
