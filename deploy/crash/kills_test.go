package crash

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// round is the windows that kills go through, in a new order each time.
var round = []window{
	anyInstant, anyInstant, anyInstant, startingUp, scheduleDue, updateHandedOver, updateStored,
	readingFeed, callInFlight, replyHandedOver, betweenTurns, halfSent, sentUnrecorded,
}

// The daemon has two run slots for three digests. Commands ask for all three, so
// they also compete with the schedules for a digest's lock.
const (
	runSlots = 2
	digests  = `
digest:
  feeds: [%q]
  named:
    work: {feeds: [%q]}
    team: {feeds: [%q], chat: %d}
`
	schedules = `
schedules:
  - {name: often, cron: "@every 1s", run: digest work}
  - {name: seldom, cron: "@every 2s", run: digest team}
`
	// Commands come from a group, where each answer names the message that it is for.
	commandChat, teamChat = -66, -77
	// backlog keeps commands from piling up until schedules no longer get a turn.
	backlog = 5
)

var (
	periods  = map[string]time.Duration{"often": time.Second, "seldom": 2 * time.Second}
	commands = []string{"/digest", "/digest", "/digest work", "/digest team"}
)

// TestKills kills the daemon again and again while it takes commands, fires
// schedules and delivers, then lets it finish and goes through the evidence.
// The seed fixes the windows, delays and commands; the rest is up to the machine.
func TestKills(t *testing.T) {
	t.Parallel()
	kills, seed := setting(t, "AIFLOW_KILLS", len(round)), setting(t, "AIFLOW_SEED", 1)
	s := newSiege(t, seed)

	s.Configure(s.config + schedules)
	s.Serve().Stop() // kills during the very first start have a test of their own
	aims := slices.Clone(round)
	for kill := 0; kill < kills; {
		s.random.Shuffle(len(aims), func(i, j int) { aims[i], aims[j] = aims[j], aims[i] })
		for _, aim := range aims[:min(len(aims), kills-kill)] {
			s.live(aim)
			kill++
		}
	}
	s.Configure(s.config)
	s.live("")

	runs := readRuns(s.Database())
	t.Logf("%d kills with seed %d", kills, seed)
	s.checkCommands(runs)
	s.checkSchedules(runs)
	s.checkCalls(runs)
	s.checkDeliveries(runs)
	checkStories(t, runs)
	checkLedger(s.Host)
}

// A siege is a host under kills, and all that was seen of it from outside.
type siege struct {
	*rig.Host
	t      *testing.T
	random *rand.Rand
	config string
	trap   trap
	model  witness
	// startTime is how long the daemon last took to poll.
	startTime time.Duration

	lives []life
	// said has each command by the id of its message.
	said map[int]string
}

// A life is one process of the daemon.
type life struct {
	aim     window
	started time.Time
	polled  bool

	// The rest is as it stood once the process was gone.

	// calls and messages count all that the model and Telegram had had.
	calls, messages int
	// journalled has the calls whose replies were stored.
	journalled map[int]bool
	// lastRecorded is the id of the newest message that the outbox knew as sent.
	lastRecorded int
}

func newSiege(t *testing.T, seed int) *siege {
	s := &siege{
		Host: rig.NewHost(t, binary, flowtest.NewTelegram(t)), t: t, random: rand.New(rand.NewPCG(uint64(seed), 0)),
		startTime: 30 * time.Millisecond, said: map[int]string{},
	}
	news := rig.NewNews(t, 6, s.trap.visit)
	s.config = fmt.Sprintf(digests, news.Feed("home"), news.Feed("work"), news.Feed("team"), teamChat)
	s.Bot.AddChat(teamChat)
	s.World.When("").Func(s.model.reply).Forever()
	return s
}

// live takes one process from its start to its kill, or with no aim until it has
// done all its work.
func (s *siege) live(aim window) {
	// Drawn at once, so that the series does not depend on how a life goes.
	whileDown, whileUp, luck := s.random.IntN(3*len(commands)), s.random.IntN(len(commands)), s.random.Float64()
	if whileDown < len(commands) {
		s.say(commands[whileDown])
	}
	modelURL := s.Getenv("OPENAI_BASE_URL")
	model, bot := s.trap.relay(modelURL), s.trap.relay(s.Bot.URL)
	s.Setenv("OPENAI_BASE_URL", model.URL)
	s.Setenv("TELEGRAM_API_URL", bot.URL)
	defer s.Setenv("OPENAI_BASE_URL", modelURL)

	frail, polls := s.frail(), s.Bot.Polls()
	p := s.Start("serve")
	if aim != startingUp || len(frail) > 0 {
		p.Await("its first poll", func() bool { return s.Bot.Polls() > polls })
		s.startTime = time.Since(p.Started)
		p.Await("resumed runs to finish a step", func() bool {
			return !slices.ContainsFunc(s.frail(), func(id string) bool { return slices.Contains(frail, id) })
		})
	}
	if aim != startingUp {
		p.Await("a short queue", func() bool { return s.Database().Count(`SELECT count(*) FROM runs WHERE ended_at = 0`) <= backlog })
	} else if len(frail) > 0 {
		p.Stop() // what it had to wait for is done, so the next start can be killed
		polls, p = s.Bot.Polls(), s.Start("serve")
	}
	s.end(p, aim, commands[whileUp], luck)
	model.Close()
	bot.Close()

	s.Database().CheckIntegrity()
	s.lives = append(s.lives, life{
		aim: aim, started: p.Started, polled: s.Bot.Polls() > polls,
		calls: len(s.model.asked()), messages: len(s.Bot.Sent()), journalled: journalled(s.Database()),
		lastRecorded: s.Database().Count(`SELECT coalesce(max(CAST(message_id AS BIGINT)), 0) FROM outbox WHERE message_id <> ''`),
	})
}

// frail lists the runs that have died twice with no step finished in between, or
// would have if the daemon died now. A third death fails a run by design, so the
// next kill waits until each has got further.
func (s *siege) frail() []string {
	return s.Database().Strings(`SELECT id FROM runs WHERE status = 'running' AND deaths > 0`)
}

// end kills the process at its window. Luck, from 0 to 1, places the kill within it.
func (s *siege) end(p *rig.Process, aim window, command string, luck float64) {
	within := func(d time.Duration) time.Duration { return time.Duration(luck * float64(d)) }
	var lag time.Duration
	switch aim {
	case "":
		p.Await("all work to be done", s.Settled)
		p.Stop()
		return
	case startingUp:
		lag = within(s.startTime * 3 / 2)
	case anyInstant:
		lag = within(400 * time.Millisecond)
	case scheduleDue:
		lag = time.Until(time.Now().Truncate(time.Second).Add(time.Second)) + within(3*time.Millisecond)
	case updateHandedOver, replyHandedOver:
		lag = within(3 * time.Millisecond)
	}
	s.trap.set(p, aim, lag)
	// A digest passes every window. /cost is answered without a run.
	s.say(command)
	s.say("/cost")
	if aim == startingUp || aim == anyInstant || aim == scheduleDue {
		s.trap.pass(aim)
	}
	p.WantExit(rig.Killed)
}

func (s *siege) say(command string) {
	s.said[s.Bot.Post(flowtest.TelegramMessage{Chat: commandChat, Text: command})] = command
}

// killedAt names the kill that ended a life, for a failure's message.
func (s *siege) killedAt(index int) string {
	return fmt.Sprintf("kill %d (%s)", index+1, s.lives[index].aim)
}
