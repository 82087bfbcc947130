package notify_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/app"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest/apptest"
)

const (
	// asProgram has the test binary be aiflow, for a test that kills it.
	asProgram = "AIFLOW_TEST_AS_PROGRAM"
	secret    = "s3cr3tS3cr3tS3cr3t"
	longItems = 40
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		app.Main(say)
	}
	m.Run()
}

var say = flow.Flow{Name: "say", Help: "Say something", New: func() flow.Job { return &sayJob{} }}

type sayJob struct {
	Text string `arg:"TEXT"`
	To   string `config:"to"`
}

func (j *sayJob) Policy() flow.Policy { return flow.Policy{To: j.To} }

func (j *sayJob) Run(ctx context.Context) (report delivery.Report, err error) {
	switch report.Title = "Said " + j.Text; j.Text {
	case "fail":
		err = errors.New("it broke")
	case "ask":
		_, err = flow.Ask(ctx, flow.Question{Text: "Go on?"})
	case "queue":
		err = flow.Queue(ctx, "say", "--to", "team", "queued")
	case "long":
		report.Title = "Grüße\r\nBcc: thief"
		for i := range longItems {
			report.Items = append(report.Items, delivery.Item{Title: "Item", URL: fmt.Sprintf("https://example.org/?n=%d&end", i), Summary: strings.Repeat("schön ", 200)})
		}
	}
	return report, err
}

type watchJob struct{}

func (*watchJob) Every() time.Duration { return time.Second }

func (*watchJob) Run(context.Context) (delivery.Report, error) {
	return delivery.Report{}, errors.New("the forge refuses")
}

// A hook is a webhook that answers with its status, or with 0 never.
type hook struct {
	apptest.Buffer
	address       string
	status, calls atomic.Int32
}

func newHook(r *apptest.Rig, status int32) *hook {
	h := &hook{}
	h.status.Store(status)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		h.calls.Add(1)
		switch status := int(h.status.Load()); status {
		case 0:
			<-r.Context().Done()
		case http.StatusOK:
			fmt.Fprintln(h, string(body))
		default:
			http.Error(w, "no "+req.URL.Path, status)
		}
	}))
	r.Cleanup(server.Close)
	h.address = "generic+" + server.URL + "/" + secret
	return h
}

func (h *hook) await(r *apptest.Rig, text string) {
	r.Helper()
	r.Eventually(text, func() bool { return strings.Contains(h.String(), text) })
}

// twoHooks has me as the first destination, and team as the second.
func twoHooks(t *testing.T, more string) (r *apptest.Rig, me, team *hook) {
	t.Parallel()
	r = apptest.New(t, say)
	me, team = newHook(r, 200), newHook(r, 200)
	r.Config(fmt.Sprintf("destinations:\n  me: %s\n  a-team:\n  team: %s\n%s", me.address, team.address, more))
	r.Set("AIFLOW_DESTINATION_A_TEAM=" + me.address)
	return r, me, team
}

func TestWithNoTelegramEachMessageFindsItsDestination(t *testing.T) {
	r, me, team := twoHooks(t, "")
	r.Run(0, "say", "by hand")
	r.Run(0, "say", "--to", "team", "hello")
	r.Run(0, "say", "--scheduled", "timer")
	r.Run(1, "say", "--scheduled", "fail")
	r.Run(3, "say", "--to", "team", "ask")
	r.Run(0, "runs", "approve", "last")
	r.Run(0, "say", "queue")
	r.Run(0, "say", "--no-send", "queue")
	r.Has(me.String(), "Said timer", "it broke", "aiflow runs resume ")
	r.Has(team.String(), "Said hello", "Go on?", "aiflow runs approve ", "Said ask")
	r.Lacks(me.String()+team.String(), "by hand")
	if n := strings.Count(team.String(), "Said queued"); n != 1 {
		t.Errorf("a queued run's result came %d times", n)
	}
	r.Has(r.Run(2, "say", "--to", "teem", "x").Stderr, `did you mean "team"`)
	r.Has(r.Run(2, "say", "--to", "team", "--no-send", "x").Stderr, "not both")

	r.Config("destinations: {me: " + me.address + ", broken: 'ntfy://'}")
	r.Run(2, "serve")
	r.Has(me.String(), "aiflow cannot start", "destination broken")
}

func TestSchedulesAndAFlowsConfigNameADestination(t *testing.T) {
	r, me, team := twoHooks(t, "say: {to: team}\nschedules:\n- {name: a, cron: '@every 1s', run: say one, to: me}\n- {name: b, cron: '@every 1s', run: say two}\n"+
		"- {name: c, cron: '@every 1s', run: remind call Ada, to: team}")
	r.Flows = append(r.Flows, flow.Flow{Name: "look", Help: "Looking", Role: flow.Watcher, New: func() flow.Job { return &watchJob{} }})
	r.Daemon()
	me.await(r, "Looking fails")
	team.await(r, "call Ada")
	me.await(r, "Said one")
	team.await(r, "Said two")
	r.Lacks(me.String(), "Said two")
	r.Lacks(team.String(), "Said one")
	r.Config("schedules: [{cron: '07:00', run: say one, to: gone}]")
	r.Has(r.Run(2, "schedules").Stderr, "schedule say", `no destination "gone"`)
}

func TestChatChoosesAmongNamesAndHearsOfFaults(t *testing.T) {
	r, me, team := twoHooks(t, "")
	bot := r.Chat()
	hears := func(text string) {
		t.Helper()
		r.Eventually(text, func() bool { return strings.Contains(fmt.Sprint(bot.Sent()), text) })
	}
	bot.Say("/say --to team hello")
	hears("on its way to team")
	team.await(r, "Said hello")
	bot.Say("/say --to generic+http://127.0.0.1:1/x hello")
	hears("an address can only be set in the config")
	bot.Say("/say --to team fail")
	hears("it broke")

	team.status.Store(404)
	bot.Say("/say --to team again")
	hears("A message for destination team was refused")
	bot.Say("/status")
	hears("a message for destination team is held up")
	team.status.Store(200)
	bot.Say("/retry")
	team.await(r, "Said again")
	r.Lacks(fmt.Sprint(bot.Sent()), secret, "Said hello")
	r.Lacks(me.String()+team.String(), "it broke", "refused")
}

func TestAnOutageIsToldOnceByAnotherWayAndNoAddressIsKept(t *testing.T) {
	r, me, team := twoHooks(t, "")
	r.Unset("OPENAI") // doctor would try the model
	r.Unset("AIFLOW_MODEL")
	team.status.Store(503)
	shown := r.Run(1, "say", "--scheduled", "--to", "team", "news at "+team.address).All()
	r.Has(me.String(), "Messages for destination team are not arriving", "503")
	doctor := r.Start("doctor").Wait()
	r.Has(doctor.Stdout, "FAIL  destination   team (webhook): HTTP 503", "queued for destination team", "me (webhook) has no known fault")
	backup := filepath.Join(r.State, "copy.db")
	r.Run(0, "backup", backup)
	r.Must(filepath.WalkDir(r.State, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.Contains(r.Read(path), secret) {
			t.Errorf("%s holds the address", path)
		}
		return err
	}))
	team.status.Store(200)
	r.Has(r.Start("doctor", "--resend", "--to", "team").Wait().Stdout, "team has taken it", "none is stuck")
	r.Has(team.String(), "Said news at", "aiflow can send here")
	r.Has(me.String(), "Messages for destination team arrive again")
	r.Lacks(shown+doctor.All()+me.String()+team.String(), secret)
	if n := strings.Count(me.String(), "not arriving"); n != 1 {
		t.Errorf("told %d times", n)
	}
}

func TestADestinationThatNeverAnswersHoldsUpNoOther(t *testing.T) {
	r, me, team := twoHooks(t, "schedules:\n- {name: a, cron: '@every 1s', run: say one, to: team}\n- {name: b, cron: '@every 1s', run: say two}")
	team.status.Store(0)
	r.Daemon()
	r.Eventually("the request that hangs", func() bool { return team.calls.Load() > 0 })
	before := me.calls.Load()
	r.Eventually("two more messages", func() bool { return me.calls.Load() >= before+2 })
	if n := team.calls.Load(); n != 1 {
		t.Errorf("the others waited until the first of %d requests had timed out", n)
	}
}

func TestInitTestsADestinationAndKeepsItsAddressOutOfTheYAML(t *testing.T) {
	t.Parallel()
	r := apptest.New(t, say)
	me, gone := newHook(r, 200), newHook(r, 404)
	path := filepath.Join(r.Dir, "new", "config.yaml")
	r.Unset("OPENAI")
	r.Unset("AIFLOW_MODEL")
	r.Has(r.Run(1, "init", "--config", path, "--destination", "me="+gone.address).Stderr, "me (webhook): HTTP 404")
	r.Has(r.Run(0, "init", "--config", path, "--destination", "my-phone="+me.address+"?a=1&b=2").Stdout, "alerts will go to my-phone")
	r.Run(0, "init", "--config", path, "--force", "--destination", "also="+me.address)
	r.Lacks(r.Read(path), secret)
	r.Run(0, "say", "--config", path, "--to", "my-phone", "hello")
	r.Has(me.String(), "aiflow can send here, as the destination also", "Said hello")
}

func TestADestinationHearsThatTelegramIsDown(t *testing.T) {
	r, me, team := twoHooks(t, "")
	r.WithBot().SetDown(true)
	r.Run(1, "say", "--scheduled", "hello")
	r.Has(me.String(), "Messages for chat", "are not arriving")
	r.Lacks(me.String()+team.String(), "Said hello")
}
