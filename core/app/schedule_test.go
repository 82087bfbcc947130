package app_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

// rare is due twelve hours from now, so never while a test runs.
func rare() string { return time.Now().UTC().Add(12 * time.Hour).Format("15:04") }

func TestAScheduleRunsAnyFlowWithItsArguments(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Bot.AddChat(forum)
	r.Config(fmt.Sprintf(`schedules: [{cron: "* * * * * *", timezone: Asia/Tokyo, run: try --count 2 good morning, chat: %d}]`, forum))
	r.Daemon()
	r.Bot.WaitUntil("two runs", func() bool { return r.sent("echo: good morning") >= 2 })
	if got := r.Bot.Sent()[0]; got.Chat != forum {
		t.Errorf("sent %+v", got)
	}
}

func TestABadScheduleIsAConfigError(t *testing.T) {
	r := newRig(t, echo)
	for want, entry := range map[string]string{
		"is not a schedule":      `{cron: "61 7 * * *", run: try}`,
		"does not exist":         `{cron: "0 0 30 2 *", run: try}`,
		"is not a time zone":     `{cron: "07:30", run: try, timezone: Berlin}`,
		`did you mean "try"`:     `{cron: "07:30", run: tri}`,
		"did you mean --count":   `{cron: "07:30", run: try --cont 2}`,
		"needs cron and run":     `{cron: "07:30"}`,
		"schedules have this na": `{cron: "07:30", run: try}, {cron: "08:30", run: try}`,
	} {
		r.Config("schedules: [" + entry + "]")
		r.Has(r.Run(2, "serve").Stderr, "config.yaml", want)
	}
}

func TestDowntimeIsOverdueAndThenCaughtUpOnce(t *testing.T) {
	r := newRig(t, scoutWith()).withBot()
	r.When("connection test").Say("OK").Forever()
	r.When("Judge").Answer(`{"score":1}`).Using(flowtest.Usage{Input: 500, Output: 50})
	r.Config(fmt.Sprintf("timezone: UTC\nprices: {m: {input: 10, output: 100}}\nschedules: [{cron: %q, run: try --model m}]", rare()))
	r.Daemon().Stop()
	r.sql(`UPDATE schedules SET served_to = served_to - 3 * 86400000`)
	r.Has(r.Run(1, "doctor").Stdout, "try is overdue", "is not running")

	p := r.Daemon()
	r.Bot.Wait("Score 1")
	p.Stop()
	r.Daemon()
	r.Run(0, "doctor")
	if runs := r.runs(); len(runs) != 1 {
		t.Errorf("%d runs, want one", len(runs))
	}
	r.Has(r.Run(0, "schedules").Stdout, rare()[:2], "UTC", "30 runs, about $0.30")
}

type outage string

func (o outage) Error() string { return string(o) }
func (outage) Temporary() bool { return true }

func TestAFailingScheduleAlertsOncePerCause(t *testing.T) {
	var tries atomic.Int32
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		_, err := flow.Step(ctx, "fetch", nil, func(context.Context) (int, error) {
			switch n := tries.Add(1); {
			case n <= 2:
				return 0, outage(fmt.Sprintf("site down for %ds", n))
			case n == 4:
				return 0, errors.New("not found")
			case n <= 6:
				return 0, errors.New("wrong key")
			}
			return 0, nil
		})
		return delivery.Report{Title: "Nothing new", Quiet: true}, err
	}).withBot()
	r.Config(`schedules: [{cron: "@every 1s", run: try}]`)
	p := r.Daemon()
	r.Bot.Wait("schedule try works again")
	r.Eventually("a quiet run", func() bool { return tries.Load() > 8 })
	p.Stop()
	r.Has(r.Bot.Wait("site down").Text, "trying again in 5 minutes")
	if len(r.Bot.Sent()) != 4 || r.sent("wrong key") != 1 {
		t.Errorf("sent %+v", r.Bot.Sent())
	}
}

func TestChatAddsPausesAndRemovesSchedules(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Bot.AddChat(forum, 9)
	r.Config(fmt.Sprintf("timezone: UTC\nschedules: [{name: own, cron: %q, run: try}]", rare()))
	p := r.Daemon()
	for _, step := range [][2]string{
		{"/schedule add x 07:30 try --script rm", "only in the server's shell"},
		{"/schedule add x 25:00 try", "is not a schedule"},
		{"/schedule add own 07:30 try", "already"},
		{"/schedule remove own", "defined in the config"},
		{"/schedule pause own", "next: paused"},
		{"/schedule add yearly “0 9 1 7 *” Europe/Berlin /try it’s time", "1 Jul 09:00 CEST"},
	} {
		r.Bot.Say(step[0])
		r.Bot.Wait(step[1])
	}
	r.Bot.Post(flowtest.TelegramMessage{Chat: forum, Thread: 9, Text: "/schedule add often @every 1s try tick"})
	if got := r.Bot.Wait("echo: tick"); got.Chat != forum || got.Thread != 9 {
		t.Errorf("sent %+v", got)
	}
	r.Bot.Say("/schedule remove often")
	r.Bot.WaitUntil("the command to be read", func() bool { return r.Bot.Pending() == 0 })
	p.Stop()

	r.Daemon()
	table := r.Run(0, "schedules").Stdout
	r.Has(table, "paused", "try it’s time")
	if strings.Contains(table, "often") {
		t.Errorf("a removed schedule is back:\n%s", table)
	}
}

func TestATimersRunsAlertOncePerCauseToo(t *testing.T) {
	r := newRig(t, scoutWith()).withBot()
	r.When("connection test").Say("OK").Forever()
	r.When("Judge").Fail(401).Fail(401).Answer(`{"score":1}`)
	r.Run(1, "try", "--scheduled")
	r.Run(1, "try", "--scheduled")
	r.Has(r.Run(1, "doctor").Stdout, "`try --scheduled` has not succeeded")
	r.Run(0, "try", "--scheduled")
	r.Run(0, "doctor")
	if r.sent("try failed") != 1 || r.sent("works again") != 1 {
		t.Errorf("sent %+v", r.Bot.Sent())
	}
}

func TestABrokenConfigAtStartReachesTheOwnerOnce(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Set("TELEGRAM_CHAT_ID=")
	// The file also names the state folder, so that nothing in it can lead to the address.
	r.Unset("AIFLOW_STATE_DIR")
	r.Set("HOME="+r.Dir, "XDG_STATE_HOME=")
	r.Config(fmt.Sprintf("state_dir: %s\ntelegram:\n  chat_id: %d", r.State, flowtest.Owner))
	r.Daemon().Stop()
	r.With("TELEGRAM_CHAT_ID=777").Run(0, "runs", "list")
	r.Config(fmt.Sprintf("model: [\ntelegram:\n  chat_id: %d", flowtest.Owner))
	r.Run(2, "try")
	if len(r.Bot.Sent()) != 0 {
		t.Fatal("a command by hand called for help")
	}
	r.Run(2, "serve")
	r.Run(2, "try", "--scheduled")
	r.Has(r.Bot.Wait("cannot start").Text, "config.yaml")
	if n := len(r.Bot.Sent()); n != 1 {
		t.Errorf("%d messages", n)
	}
}

func TestABadValueAtTheFirstStartReachesTheChatThatIsNamedBelowIt(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Set("TELEGRAM_CHAT_ID=")
	r.Config(fmt.Sprintf("keep_history: 6m\ntelegram: {chat_id: %d}", flowtest.Owner))
	r.Run(2, "serve")
	r.Has(r.Bot.Wait("cannot start").Text, "keep_history")
}

func TestARetryNeverOverlapsALaterRun(t *testing.T) {
	var tries atomic.Int32
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if tries.Add(1) == 1 {
			return delivery.Report{}, errors.New("broken")
		}
		return blocked(ctx, j)
	}).withBot()
	r.Config(`schedules: [{cron: "@every 1s", run: try}]`)
	r.Daemon()
	r.Eventually("the second run", func() bool { return tries.Load() == 2 })
	r.Bot.Say("/retry")
	r.Bot.Wait("a later run of schedule try")
}

func TestTheConfigDoesNotOverwriteAScheduleFromChat(t *testing.T) {
	r := newRig(t, echo).withBot()
	p := r.Daemon()
	r.Bot.Say("/schedule add try " + rare() + " UTC try from chat")
	r.Bot.Wait("runs try from chat")
	p.Stop()
	r.Config(fmt.Sprintf("schedules: [{cron: %q, timezone: UTC, run: try from config}]", rare()))
	r.Daemon().Stop()
	r.Has(r.Run(0, "schedules").Stdout, "try-chat", "try from chat", "try from config")
}

func TestAStoredScheduleThatNoLongerParsesIsShownAsFailing(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.When("connection test").Say("OK").Forever()
	r.Config("timezone: UTC")
	r.Daemon()
	r.sql(`INSERT INTO schedules (name, cron, timezone, command, from_chat, served_to) VALUES ('old', $1, '', 'try --count 2', TRUE, $2)`, rare(), time.Now().UnixMilli())
	if shown := r.Run(0, "schedules").Stdout + r.Run(0, "doctor").Stdout; strings.Contains(shown, "cannot run") || !strings.Contains(shown, "old, next: ") {
		t.Errorf("a sound schedule is shown so:\n%s", shown)
	}
	r.sql(`UPDATE schedules SET command = 'try --cont 2'`)
	r.Has(r.Run(0, "schedules").Stdout, "will fail", "old cannot run", "did you mean --count")
	r.Has(r.Run(0, "schedules", "--json").Stdout, `"fault"`)
	r.Has(r.Run(1, "doctor").Stdout, "old cannot run", "/schedule remove old")
}
