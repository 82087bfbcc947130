package crash

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// A scene is a host with one digest, for a test that stages one mishap.
type scene struct {
	*rig.Host
	t      *testing.T
	news   *rig.News
	config string
}

func newScene(t *testing.T) *scene {
	t.Parallel()
	s := &scene{Host: rig.NewHost(t, binary, flowtest.NewTelegram(t)), t: t, news: rig.NewNews(t, 6, nil)}
	s.config = fmt.Sprintf("digest:\n  feeds: [%q]\n", s.news.Feed("home"))
	s.Configure(s.config)
	return s
}

// curate has the model answer every call.
func (s *scene) curate() { s.World.When("").Func(rig.Curate).Forever() }

// holdSecondCall has the model answer every call, but the second only after release.
func (s *scene) holdSecondCall() (release func()) {
	released := make(chan struct{})
	s.World.When("").Func(rig.Curate).Func(rig.Curate).After(released).Func(rig.Curate).Forever()
	return func() { close(released) }
}

func (s *scene) awaitCalls(p *rig.Process, n int) {
	s.t.Helper()
	p.Await(fmt.Sprint("call ", n), func() bool { return len(s.World.Requests()) >= n })
}

// wantTurns checks which turn each of the model's calls was for.
func (s *scene) wantTurns(want ...int) {
	s.t.Helper()
	var got []int
	for _, r := range s.World.Requests() {
		got = append(got, rig.Turn(r))
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("the model was asked for turns %v, want %v", got, want)
	}
}

// wantStatuses checks every run, oldest first.
func (s *scene) wantStatuses(want ...string) {
	s.t.Helper()
	if got := s.Database().Strings(`SELECT status FROM runs ORDER BY seq`); !slices.Equal(got, want) {
		s.t.Fatalf("the runs are %q, want %q", got, want)
	}
}

// wantDigests checks that there are n runs, that each story of theirs has arrived
// once, and that the ledger and the database are sound.
func (s *scene) wantDigests(n int) {
	s.t.Helper()
	runs := readRuns(s.Database())
	var got, want []string
	for _, m := range s.Bot.Sent() {
		got = append(got, m.Links...)
	}
	for _, r := range runs {
		want = append(want, r.stories...)
	}
	slices.Sort(got)
	slices.Sort(want)
	if len(runs) != n || !slices.Equal(got, want) {
		s.t.Errorf("%d runs delivered %q, want %d that deliver %q", len(runs), got, n, want)
	}
	checkStories(s.t, runs)
	checkLedger(s.Host)
	s.Database().CheckIntegrity()
}

// finish lets the daemon do all its work, and stops it.
func (s *scene) finish(daemon *rig.Process) {
	s.t.Helper()
	daemon.Await("all work to be done", s.Settled)
	daemon.Stop()
}

func (s *scene) awaitMessage(p *rig.Process, text string) (found flowtest.TelegramMessage) {
	s.t.Helper()
	p.Await("a message with "+text, func() bool {
		return slices.ContainsFunc(s.Bot.Sent(), func(m flowtest.TelegramMessage) bool {
			found = m
			return strings.Contains(m.Text, text)
		})
	})
	return found
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
