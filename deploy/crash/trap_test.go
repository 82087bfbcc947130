package crash

import (
	"net/http"
	"sync"
	"time"

	"aiflow/deploy/internal/rig"
)

// A window is a moment at which a kill is aimed.
type window string

// These go by the clock, or by what the test sees in the database.
const (
	anyInstant   window = "any instant"
	startingUp   window = "starting up"
	scheduleDue  window = "a schedule falls due"
	reminderDue  window = "a reminder falls due"
	questionOpen window = "a question waits for its tap"
)

// These go by the daemon's requests, whatever errand they are for.
const (
	updateHandedOver window = "an update is handed over"
	updateStored     window = "an update is stored, not confirmed"
	tapHandedOver    window = "a tap is handed over"
	tapStored        window = "a tap is stored, not acknowledged"
	fileUnrecorded   window = "a file is sent, not recorded"
)

// These go by the requests for one errand.
const (
	readingFeed      window = "a feed is being read"
	searching        window = "a search is in flight"
	readingPage      window = "a page is being read"
	callInFlight     window = "a model call is in flight"
	agentsInParallel window = "two agents' calls are in flight"
	replyHandedOver  window = "a model's reply is handed over"
	actingOnReply    window = "a model's reply is acted on"
	runningTests     window = "tests run in the sandbox"
	halfSent         window = "a message is half sent"
	sentUnrecorded   window = "a part is sent, not recorded"
	postUnsent       window = "a post is tried, not received"
	postUnrecorded   window = "a post is received, not recorded"
	postAnswered     window = "a post is answered"
)

// anyErrand has a window count whichever errand the trap is set for.
const anyErrand = -1

// A trap kills a process when it passes a window. The zero trap is not set.
type trap struct {
	mu sync.Mutex
	setup
	// sprung is closed once the kill is certain.
	sprung chan struct{}
}

type setup struct {
	victim *rig.Process
	window window
	// errand is the number that the request must name, and 0 stands for any digest.
	errand int
	// skip is how often the window passes first. The kill comes lag after it opens again.
	skip int
	lag  time.Duration
}

func (t *trap) set(s setup) (sprung func() bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	closed := make(chan struct{})
	t.setup, t.sprung = s, closed
	return func() bool {
		select {
		case <-closed:
			return true
		default:
			return false
		}
	}
}

// pass says whether the process died at this window. It holds up no other request,
// except the first of two calls that are to be in flight together.
func (t *trap) pass(w window, errand int) bool {
	t.mu.Lock()
	s, sprung := t.setup, t.sprung
	open := w != "" && w == s.window && (errand == s.errand || errand == anyErrand)
	if open {
		if t.skip--; s.skip == 0 {
			t.window = ""
			close(sprung)
		}
	}
	t.mu.Unlock()
	switch {
	case !open || s.skip > 0 && w != agentsInParallel:
		return false
	case s.lag > 0:
		time.AfterFunc(s.lag, s.victim.Kill)
		return false
	}
	select {
	case <-sprung:
	case <-time.After(rig.Patience): // the test has failed
	}
	s.victim.Kill()
	return true
}

// visit sees the requests for a digest's feeds and articles.
func (t *trap) visit(r *http.Request) {
	if rig.IsArticle(r) {
		t.pass(readingPage, 0)
	} else {
		t.pass(readingFeed, 0)
	}
}
