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
	r.tg.AddChat(forum)
	r.config(fmt.Sprintf(`schedules: [{cron: "* * * * * *", timezone: Asia/Tokyo, run: try --count 2 good morning, chat: %d}]`, forum))
	r.serve()
	r.tg.WaitUntil("two runs", func() bool { return r.sent("echo: good morning") >= 2 })
	if got := r.tg.Sent()[0]; got.Chat != forum {
		t.Errorf("sent %+v", got)
	}
}

func TestABadScheduleIsAConfigError(t *testing.T) {
	r := newRig(t, echo)
	for want, entry := range map[string]string{
		"is not a schedule":      `{cron: "61 7 * * *", run: try}`,
		"never comes":            `{cron: "0 0 30 2 *", run: try}`,
		"is not a time zone":     `{cron: "07:30", run: try, timezone: Berlin}`,
		`did you mean "try"`:     `{cron: "07:30", run: tri}`,
		"did you mean --count":   `{cron: "07:30", run: try --cont 2}`,
		"needs cron and run":     `{cron: "07:30"}`,
		"schedules have this na": `{cron: "07:30", run: try}, {cron: "08:30", run: try}`,
	} {
		r.config("schedules: [" + entry + "]")
		r.has(r.run(2, "serve").stderr, "config.yaml", want)
	}
}

func TestDowntimeIsOverdueAndThenCaughtUpOnce(t *testing.T) {
	r := newRig(t, scoutWith()).withBot()
	r.When("connection test").Say("OK").Forever()
	r.When("Judge").Answer(`{"score":1}`).Using(flowtest.Usage{Input: 500, Output: 50})
	r.config(fmt.Sprintf("timezone: UTC\nprices: {m: {input: 10, output: 100}}\nschedules: [{cron: %q, run: try --model m}]", rare()))
	r.serve().stop()
	r.sql(`UPDATE schedules SET served_to = served_to - 3 * 86400000`)
	r.has(r.run(1, "doctor").stdout, "try is overdue", "is not running")

	p := r.serve()
	r.tg.Wait("Score 1")
	p.stop()
	r.serve()
	r.run(0, "doctor")
	if runs := r.runs(); len(runs) != 1 {
		t.Errorf("%d runs, want one", len(runs))
	}
	r.has(r.run(0, "schedules").stdout, rare()[:2], "UTC", "30 runs, about $0.30")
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
	r.config(`schedules: [{cron: "@every 1s", run: try}]`)
	p := r.serve()
	r.tg.Wait("schedule try works again")
	r.eventually("a quiet run", func() bool { return tries.Load() > 8 })
	p.stop()
	r.has(r.tg.Wait("site down").Text, "trying again in 5 minutes")
	if len(r.tg.Sent()) != 4 || r.sent("wrong key") != 1 {
		t.Errorf("sent %+v", r.tg.Sent())
	}
}

func TestChatAddsPausesAndRemovesSchedules(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.tg.AddChat(forum, 9)
	r.config(fmt.Sprintf("timezone: UTC\nschedules: [{name: own, cron: %q, run: try}]", rare()))
	p := r.serve()
	for _, step := range [][2]string{
		{"/schedule add x 07:30 try --script rm", "only in the server's shell"},
		{"/schedule add x 25:00 try", "is not a schedule"},
		{"/schedule add own 07:30 try", "already"},
		{"/schedule remove own", "defined in the config"},
		{"/schedule pause own", "next: paused"},
		{"/schedule add yearly “0 9 1 7 *” Europe/Berlin /try it’s time", "1 Jul 09:00 CEST"},
	} {
		r.tg.Say(step[0])
		r.tg.Wait(step[1])
	}
	r.tg.Post(flowtest.TelegramMessage{Chat: forum, Thread: 9, Text: "/schedule add often @every 1s try tick"})
	if got := r.tg.Wait("echo: tick"); got.Chat != forum || got.Thread != 9 {
		t.Errorf("sent %+v", got)
	}
	r.tg.Say("/schedule remove often")
	r.tg.WaitUntil("the command to be read", func() bool { return r.tg.Pending() == 0 })
	p.stop()

	r.serve()
	table := r.run(0, "schedules").stdout
	r.has(table, "paused", "try it’s time")
	if strings.Contains(table, "often") {
		t.Errorf("a removed schedule is back:\n%s", table)
	}
}

func TestATimersRunsAlertOncePerCauseToo(t *testing.T) {
	r := newRig(t, scoutWith()).withBot()
	r.When("connection test").Say("OK").Forever()
	r.When("Judge").Fail(401).Fail(401).Answer(`{"score":1}`)
	r.run(1, "try", "--scheduled")
	r.run(1, "try", "--scheduled")
	r.has(r.run(1, "doctor").stdout, "`try --scheduled` has not succeeded")
	r.run(0, "try", "--scheduled")
	r.run(0, "doctor")
	if r.sent("try failed") != 1 || r.sent("works again") != 1 {
		t.Errorf("sent %+v", r.tg.Sent())
	}
}

func TestABrokenConfigAtStartReachesTheOwnerOnce(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.env = append(r.env, "TELEGRAM_CHAT_ID=")
	r.config(fmt.Sprintf("model: [\ntelegram:\n  chat_id: %d", flowtest.Owner))
	r.run(2, "try")
	if len(r.tg.Sent()) != 0 {
		t.Fatal("a command by hand called for help")
	}
	r.run(2, "serve")
	r.run(2, "try", "--scheduled")
	r.has(r.tg.Wait("cannot start").Text, "config.yaml")
	if n := len(r.tg.Sent()); n != 1 {
		t.Errorf("%d messages", n)
	}
}

func TestARetryNeverOverlapsALaterRun(t *testing.T) {
	var tries atomic.Int32
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if tries.Add(1) == 1 {
			return delivery.Report{}, errors.New("broken")
		}
		return blocked(ctx, j)
	}).withBot()
	r.config(`schedules: [{cron: "@every 1s", run: try}]`)
	r.serve()
	r.eventually("the second run", func() bool { return tries.Load() == 2 })
	r.tg.Say("/retry")
	r.tg.Wait("a later run of schedule try")
}

func TestTheConfigDoesNotOverwriteAScheduleFromChat(t *testing.T) {
	r := newRig(t, echo).withBot()
	p := r.serve()
	r.tg.Say("/schedule add try " + rare() + " UTC try from chat")
	r.tg.Wait("runs try from chat")
	p.stop()
	r.config(fmt.Sprintf("schedules: [{cron: %q, timezone: UTC, run: try from config}]", rare()))
	r.serve().stop()
	r.has(r.run(0, "schedules").stdout, "try-chat", "try from chat", "try from config")
}

func TestAStoredScheduleThatNoLongerParsesIsShownAsFailing(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.When("connection test").Say("OK").Forever()
	r.config("timezone: UTC")
	r.serve()
	r.sql(`INSERT INTO schedules VALUES ('old', $1, '', 'try --count 2', 0, 0, TRUE, FALSE, $2)`, rare(), time.Now().UnixMilli())
	if shown := r.run(0, "schedules").stdout + r.run(0, "doctor").stdout; strings.Contains(shown, "cannot run") || !strings.Contains(shown, "old, next: ") {
		t.Errorf("a sound schedule is shown so:\n%s", shown)
	}
	r.sql(`UPDATE schedules SET command = 'try --cont 2'`)
	r.has(r.run(0, "schedules").stdout, "will fail", "old cannot run", "did you mean --count")
	r.has(r.run(0, "schedules", "--json").stdout, `"fault"`)
	r.has(r.run(1, "doctor").stdout, "old cannot run", "/schedule remove old")
}
