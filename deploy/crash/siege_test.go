package crash

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// A siege is a host under kills, and all that was seen of it from outside.
type siege struct {
	*rig.Host
	t      *testing.T
	random *rand.Rand
	tally  *tally
	config string
	trap   trap
	model  witness
	hook   *webhook
	repo   *repository
	// site is where the World's pages are read, past the trap.
	site string
	// startTime is how long the daemon last took to poll.
	startTime time.Duration
	// read counts the messages that the owner has looked through for a question.
	read int

	lives []life
}

// A life is one process of the daemon.
type life struct {
	aim     aim
	started time.Time
	polled  bool

	// The rest is as it stood once the process was gone.

	// calls counts all that the model had had, and received all that each lane had.
	calls    int
	received map[string]int
	// recorded counts the parts of each lane that the outbox knew as sent.
	recorded map[string]int
	// journalled has the calls whose replies this process stored, and lastStep is the journal's newest row.
	journalled map[int]bool
	lastStep   int
}

func newSiege(t *testing.T, random *rand.Rand, total *tally) *siege {
	s := &siege{
		Host: rig.NewHost(t, binary, flowtest.NewTelegram(t)), t: t, random: random, tally: total,
		hook: newWebhook(t), startTime: 30 * time.Millisecond,
	}
	s.repo = newRepository(t, s.Host, func(source string) { s.trap.pass(runningTests, rig.ErrandIn(source)) })
	news := rig.NewNews(t, 6, s.trap.visit)
	s.config = fmt.Sprintf(settings, news.Feed("home"), news.Feed("work"), news.Feed("team"), teamChat, s.repo.shared)
	s.Bot.AddChat(teamChat)
	s.model.trap = &s.trap
	s.World.When("").Func(s.model.reply).Forever()

	// A run keeps the addresses of its pages, so this relay outlasts each process.
	site := s.trap.relay(strings.TrimSuffix(s.World.Serve("/", "text/plain", ""), "/"))
	t.Cleanup(site.Close)
	s.site = site.URL
	s.setHooks(s.hook.url)
	s.Configure(s.config)
	s.Run("repos", "add", "calc", s.repo.dir, "--branch", "main")
	return s
}

func (s *siege) setHooks(server string) {
	for _, name := range []string{commandHook, scheduleHook} {
		s.Setenv("AIFLOW_DESTINATION_"+strings.ToUpper(name), "generic+"+server+"/"+name)
	}
}

// connect gives the next process relays of its own.
func (s *siege) connect() (disconnect func()) {
	hook := s.trap.relay(s.hook.url)
	s.setHooks(hook.URL)
	undo := []func(){hook.Close}
	for _, name := range []string{"OPENAI_BASE_URL", "TELEGRAM_API_URL", "SEARXNG_URL"} {
		target := s.Getenv(name)
		relay := s.trap.relay(target)
		s.Setenv(name, relay.URL)
		undo = append(undo, relay.Close, func() { s.Setenv(name, target) })
	}
	return func() {
		for _, do := range undo {
			do()
		}
	}
}

// live takes one process from its start to its kill, or with no window until it has
// done all its work.
func (s *siege) live(a aim) {
	if whileDown, luck := s.random.IntN(4*len(quickKinds)), s.random.Float64(); whileDown < len(quickKinds) {
		s.send(s.prepare(aim{kind: quickKinds[whileDown]}, luck))
	}
	s.confirm()
	disconnect := s.connect()

	frail, polls := s.frail(), s.Bot.Polls()
	p := s.Start("serve")
	if a.window != startingUp || len(frail) > 0 {
		p.Await("its first poll", func() bool { return s.Bot.Polls() > polls })
		s.startTime = time.Since(p.Started)
		s.await(p, "resumed runs to finish a step", func() bool {
			return !slices.ContainsFunc(s.frail(), func(id string) bool { return slices.Contains(frail, id) })
		})
	}
	if a.window != startingUp {
		s.await(p, "a short queue", func() bool { return s.Database().Count(`SELECT count(*) FROM runs WHERE ended_at = 0`) <= backlog })
	} else if len(frail) > 0 {
		p.Stop() // what it had to wait for is done, so the next start can be killed
		polls, p = s.Bot.Polls(), s.Start("serve")
	}
	s.end(p, a)
	disconnect()

	s.Database().CheckIntegrity()
	l := life{aim: a, started: p.Started, polled: s.Bot.Polls() > polls, calls: len(s.model.asked())}
	if len(s.lives) > 0 {
		l.lastStep = s.lives[len(s.lives)-1].lastStep
	}
	l.journalled, l.lastStep = journalled(s.Database(), l.lastStep)
	l.received, l.recorded = s.countParts()
	s.lives = append(s.lives, l)
}

// await has the owner tap Confirm meanwhile. A busy machine may have several builds to get
// through first, so its patience starts anew with each call that an errand makes.
func (s *siege) await(p *rig.Process, what string, done func() bool) {
	s.t.Helper()
	for finished := false; !finished; {
		before := s.model.errandCalls.Load()
		p.Await(what, func() bool {
			s.confirm()
			finished = finished || done()
			return finished || s.model.errandCalls.Load() > before
		})
	}
}

// frail lists the runs that have died twice with no step finished in between, or
// would have if the daemon died now. A third death fails a run by design, so the
// next kill waits until each has got further.
func (s *siege) frail() []string {
	return s.Database().Strings(`SELECT id FROM runs WHERE ended_at = 0 AND status = 'running' AND deaths > 0`)
}

// end asks for an errand that passes the window, and has the process killed there.
func (s *siege) end(p *rig.Process, a aim) {
	db := s.Database()
	if a.window == "" {
		s.await(p, "all work to be done", func() bool {
			// In this order, since a run sets a reminder and that queues a message.
			return s.Settled() && db.Count(`SELECT count(*) FROM schedules WHERE from_chat`) == 0 && s.Settled()
		})
		p.Stop()
		return
	}
	e, luck := s.prepare(a, s.random.Float64()), s.random.Float64()
	sprung := s.trap.set(s.setup(p, a.window, e, luck))
	s.send(e)
	s.send(s.prepare(aim{kind: cost}, 0))
	switch a.window {
	case questionOpen:
		p.Await("the question", func() bool {
			return db.Count(`SELECT count(*) FROM outbox WHERE reply_to = ? AND question_id <> '' AND status = 'sent'`, fmt.Sprint(e.message)) > 0
		})
		s.trap.pass(a.window, anyErrand)
	case reminderDue:
		var set []string
		s.await(p, "the reminder to be set", func() bool {
			set = db.Strings(`SELECT id FROM runs WHERE flow = 'remind' AND reply_to = ? AND ended_at > 0`, fmt.Sprint(e.message))
			return len(set) > 0
		})
		// There is none if it has fired already.
		for _, cron := range db.Strings(`SELECT cron FROM schedules WHERE command = ?`, e.fill("remind see to NAME")) {
			due, _ := time.Parse(time.RFC3339, cron) // a wrong one only brings the kill forward
			time.Sleep(time.Until(due) + time.Duration(luck*float64(3*time.Millisecond)))
		}
		fallthrough
	case startingUp, anyInstant, scheduleDue:
		s.trap.pass(a.window, anyErrand)
	default:
		s.await(p, fmt.Sprintf("%s to pass the window %q", e, a.window), sprung)
	}
	p.WantExit(rig.Killed)
}

// killedAt names the kill that ended a life, for a failure's message.
func (s *siege) killedAt(index int) string {
	return fmt.Sprintf("kill %d (%s)", index+1, s.lives[index].aim)
}
