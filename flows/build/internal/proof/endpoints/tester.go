// Package endpoints calls a blueprint's endpoints as one user would, has a second user
// try for the private data of the first, and says what is wrong.
//
// A fault costs a repair, so one is given only for what the blueprint promises. What
// cannot be told either way is listed as untried.
package endpoints

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"aiflow/flows/build/internal/blueprint"
)

// mostTimeouts is how many calls may get no answer, since each takes its whole time.
const mostTimeouts = 3

// A Call is a request to one of the blueprint's endpoints, and how it was answered.
type Call struct {
	// Endpoint is as in the blueprint: "GET /api/todos/{id}".
	Endpoint string `json:"endpoint"`
	Status   int    `json:"status"`
	// ReadBack names the write whose data this reply was seen to hold.
	ReadBack string `json:"read_back,omitempty"`
}

// A Tester calls a running app as one user.
type Tester struct {
	// Calls leaves out those that had to be refused, and reads that only looked for a change.
	Calls []Call
	// Faults has at most one sentence for an endpoint.
	Faults  []string
	Untried []string
	// KeptPrivate has the private tables whose data the user was shown, and a second user was not.
	KeptPrivate []string

	blueprint blueprint.Blueprint
	client    client
	visitor   *session
	// user is nil until a login has worked, and login is that endpoint.
	user  *session
	login blueprint.Endpoint
	// stranger is the second user, or nil. strangerSaw has what each GET gave them before the
	// user had written anything, and stored has all that the user then wrote.
	stranger    *session
	strangerSaw map[string]string
	stored      []storedData
	// doubted has the tables that a write of the second user has changed, or may have.
	doubted []string
	// closing says that a call has been made after which a login may no longer work.
	closing bool
	// These are by the endpoint's name. made has the POSTs that worked.
	tried, faulted map[string]bool
	made           map[string]exchange
	timeouts       int
}

// New returns a tester of the app at host:port, which has that long to answer each call.
func New(address string, b blueprint.Blueprint, timeout time.Duration) *Tester {
	return &Tester{
		blueprint: b, client: client{address, timeout}, visitor: newSession(),
		tried: map[string]bool{}, faulted: map[string]bool{}, made: map[string]exchange{},
	}
}

// Use signs up, logs in, creates, reads and updates. It leaves the data and the login in place.
func (t *Tester) Use(ctx context.Context) {
	t.tryPhases(ctx, signingUp, loggingIn)
	t.addStranger(ctx)
	t.tryPhases(ctx, creating, updating)
	t.checkPrivateReads(ctx)
}

// Restore makes anew what a page may have deleted, since later calls need its id.
func (t *Tester) Restore(ctx context.Context) {
	for _, call := range t.Calls {
		e, _ := t.blueprint.Endpoint(call.Endpoint)
		if req, err := t.request(e); err == nil && e.Method == http.MethodPost && t.phase(e) == creating {
			// If it is refused as a duplicate, the first is still there.
			if r := t.send(ctx, e, req); r.ok() {
				t.made[e.String()] = exchange{req, r}
			}
		}
	}
}

// EndsLogin says whether the user may be unable to go on after a call of the endpoint.
func (t *Tester) EndsLogin(e blueprint.Endpoint) bool { return t.phase(e) >= loggingOut }

// Finish deletes, and then calls whatever may end the login or the account.
func (t *Tester) Finish(ctx context.Context) { t.tryPhases(ctx, deleting, leaving) }

func (t *Tester) tryPhases(ctx context.Context, first, last phase) {
	for p := first; p <= last; p++ {
		for _, e := range t.inPhase(p) {
			t.try(ctx, e)
		}
	}
}

func (t *Tester) try(ctx context.Context, e blueprint.Endpoint) {
	if t.tried[e.String()] || ctx.Err() != nil {
		return
	}
	t.tried[e.String()] = true
	if e.Untried != "" {
		t.skip(e, e.Untried)
		return
	}
	for _, source := range t.sources(e) {
		t.try(ctx, source)
	}
	req, err := t.request(e)
	switch {
	case t.timeouts >= mostTimeouts:
		t.skip(e, "the app has stopped answering.")
	case err != nil:
		t.skip(e, t.blame(err, e.String()).Error()+".")
	case e.Access == blueprint.Login:
		t.logIn(ctx, e, req)
	case e.Access != blueprint.Private:
		t.perform(ctx, e, req)
	default:
		t.checkRefusal(ctx, e, req)
		if t.user == nil {
			t.skip(e, "it is private, and no login has worked.")
		} else {
			t.checkPrivateWrite(ctx, e, req)
			t.perform(ctx, e, req)
		}
	}
}

func (t *Tester) perform(ctx context.Context, e blueprint.Endpoint, req request) {
	watchers := t.watch(ctx, e, req)
	r := t.send(ctx, e, req)
	if t.closing && e.Access == blueprint.Private && r.refused() {
		t.skip(e, "an earlier call has changed the account, so that its login no longer works.")
		return
	}
	if !t.accept(e, req, r) {
		return
	}
	if e.Method == http.MethodPost {
		t.made[e.String()] = exchange{req, r}
	}
	t.remember(e, req)
	switch t.phase(e) {
	case deleting:
		t.checkDeleted(ctx, e, watchers)
	case creating, updating:
		t.checkStored(ctx, e, exchange{req, r}, watchers)
	case changingPassword:
		t.closing = true
		t.notReadBack(e, "it may end the login")
	case leaving:
		t.closing = true
	}
}

// send bears the login only to a private endpoint. If an earlier call has ended that, it logs in again.
func (t *Tester) send(ctx context.Context, e blueprint.Endpoint, req request) reply {
	if e.Access != blueprint.Private {
		return t.sendAs(ctx, t.visitor, req)
	}
	r := t.sendAs(ctx, t.user, req)
	if r.refused() && t.user.hasWritten && t.logInAgain(ctx) {
		r = t.sendAs(ctx, t.user, req)
	}
	if r.ok() && t.phase(e) != reading {
		t.user.hasWritten = true
	}
	return r
}

func (t *Tester) sendAs(ctx context.Context, s *session, req request) reply {
	r := t.client.send(ctx, s, req)
	if r.timedOut {
		t.timeouts++
	}
	return r
}

// accept records a call, and says whether it was answered as it must be.
func (t *Tester) accept(e blueprint.Endpoint, req request, r reply) bool {
	if r.err == nil {
		t.Calls = append(t.Calls, Call{Endpoint: e.String(), Status: r.status})
	}
	switch {
	case r.err != nil:
		t.fault(e, "%s gave no answer: %v.", req, r.err)
	case r.location != "":
		t.fault(e, "%s must answer 2xx, and answered %d with a redirect to %.200q, which was not followed.", req, r.status, r.location)
	case !r.ok():
		t.fault(e, "%s must answer 2xx, and answered %s", req, r)
	case r.sentToLogin && e.Access == blueprint.Private && t.phase(e) < loggingOut:
		t.fault(e, "%s sends a user who has logged in to the login page.", req)
	case r.html && isAPI(e.Path):
		t.fault(e, "%s must answer JSON, and answered HTML, as when the route is not registered and the pages' fallback takes it: %s", req, r)
	default:
		return true
	}
	return false
}

func (t *Tester) fault(e blueprint.Endpoint, format string, args ...any) {
	if !t.faulted[e.String()] {
		t.faulted[e.String()] = true
		t.Faults = append(t.Faults, fmt.Sprintf(format, args...))
	}
}

func (t *Tester) skip(e blueprint.Endpoint, why string) {
	t.Untried = append(t.Untried, fmt.Sprintf("%s was not called: %s", e, why))
}

func (t *Tester) endpoints(keep func(blueprint.Endpoint) bool) []blueprint.Endpoint {
	return slices.DeleteFunc(slices.Clone(t.blueprint.Endpoints), func(e blueprint.Endpoint) bool { return !keep(e) })
}
