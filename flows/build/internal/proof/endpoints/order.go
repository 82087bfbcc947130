package endpoints

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"aiflow/core/text/lazy"
	"aiflow/flows/build/internal/blueprint"
)

// A phase is a group of calls. None spoils those of a later one, but for the last three,
// after which the user logs in again if that is still possible.
type phase int

const (
	signingUp phase = iota
	loggingIn
	creating
	reading
	updating
	deleting
	loggingOut
	changingPassword
	leaving
)

var (
	logoutPath = lazy.Regexp(`(?i)/(log|sign)[-_]?(out|off)|/(auth|tokens?|sessions?)/(refresh|revoke)|/refresh[-_]?token`)
	// A whole key, such as new_password, and not a flag such as password_protected.
	passwordKey = lazy.Regexp(`(?i)"(new|old|current)[-_]?password"\s*:`)
	accountPath = lazy.Regexp(`(?i)/(me|account|profile|user)/?$`)
)

func (t *Tester) phase(e blueprint.Endpoint) phase {
	deletes := e.Method == http.MethodDelete
	endsSession := deletes && slices.ContainsFunc(t.blueprint.Endpoints, func(other blueprint.Endpoint) bool {
		return other.Access == blueprint.Login && strings.HasPrefix(e.Path+"/", other.Path+"/")
	})
	switch {
	case e.Access == blueprint.Signup:
		return signingUp
	case e.Access == blueprint.Login:
		return loggingIn
	case endsSession || logoutPath().MatchString(e.Path):
		return loggingOut
	case e.Method == http.MethodGet:
		return reading
	case deletes && t.isAccount(e):
		return leaving
	case deletes:
		return deleting
	case t.blueprint.Accounts && (passwordKey().MatchString(e.Body) || strings.HasSuffix(e.Path, "password") ||
		e.Method != http.MethodPost && t.isAccount(e) && strings.Contains(e.Body, `password"`)):
		return changingPassword
	case e.Method == http.MethodPost:
		return creating
	case e.Method == http.MethodPut && len(t.sources(e)) == 0:
		// No POST makes what it writes, so a read may find nothing before it.
		return creating
	}
	return updating
}

func (t *Tester) isAccount(e blueprint.Endpoint) bool {
	source, found := t.target(e)
	return accountPath().MatchString(e.Path) || found && source.Access == blueprint.Signup
}

func (t *Tester) inPhase(p phase) []blueprint.Endpoint {
	all := t.endpoints(func(e blueprint.Endpoint) bool { return t.phase(e) == p })
	if p == deleting {
		// What was made last goes first, since a delete may cascade, and one thing goes before all of its kind.
		slices.Reverse(all)
		slices.SortStableFunc(all, func(a, b blueprint.Endpoint) int {
			return cmp.Or(t.age(b)-t.age(a), strings.Count(b.Path, "/")-strings.Count(a.Path, "/"))
		})
	}
	return all
}

// age is the place among the calls of the last POST that a delete undoes or depends on, or -1.
func (t *Tester) age(e blueprint.Endpoint) int {
	posts := append(t.sources(e), t.endpoints(func(other blueprint.Endpoint) bool {
		return other.Method == http.MethodPost && shape(other.Path) == shape(e.Path)
	})...)
	age := -1
	for _, post := range posts {
		age = max(age, slices.IndexFunc(t.Calls, func(c Call) bool { return c.Endpoint == post.String() }))
	}
	return age
}
