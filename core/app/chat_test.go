package app_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

const forum, supergroup = -1001000000001, -1001000000002

func TestChatTakesFlagsAndProseAsPhonesTypeThem(t *testing.T) {
	r := newRig(t, func(_ context.Context, j *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: fmt.Sprintf("%d <%s> %v", j.Count, j.Text, j.From)}, nil
	}).withBot()
	r.serve()
	for typed, want := range map[string]string{
		"/try —count 3": "3 <> []",
		"/try “two words” –from “https://example.org/a”":      "1 <two words> [https://example.org/a]",
		"/Try@" + flowtest.BotName + " what's new — and why?": "1 <what's new — and why?> []",
		"/try echo a & <b>":       "echo: a & <b>",
		"/try --script rm":        "--script works only in the server's shell",
		"/try --scheduled":        "--scheduled works only in the server's shell",
		"/try --from /etc/passwd": "chat cannot name files",
		"/try --config x":         "unknown flag: --config",
		"/weather":                "There is no /weather. /help lists",
		"/tyr":                    "Did you mean /try?",
		"hello":                   "/help lists them",
		"/help":                   "/try echo [TEXT]: Echo",
	} {
		r.tg.Say(typed)
		r.tg.Wait(want)
	}
	if runs := r.runs(); len(runs) != 3 {
		t.Errorf("%d runs, want 3", len(runs))
	}
	r.tg.WaitUntil("the menu", func() bool { return r.tg.Commands()["try"] == "Try something" && r.tg.Commands()["cost"] != "" })
}

func TestStrangersGetNothing(t *testing.T) {
	r := newRig(t, func(_ context.Context, j *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "for " + j.Text, Buttons: []delivery.Button{{Label: "Again", Flow: "try", Args: []string{"pressed"}}}}, nil
	}).withBot()
	const friend, stranger, anonymousAdmin = 7, 8, 1087968824
	r.config(fmt.Sprintf("telegram: {allow_users: [%d, %d]}", friend, anonymousAdmin))
	r.serve()
	r.tg.Post(flowtest.TelegramMessage{From: friend, Chat: forum, Text: "/try friend"})
	result := r.tg.Wait("for friend")
	r.tg.Press(stranger, result, "Again")
	r.tg.Post(flowtest.TelegramMessage{From: stranger, Text: "/try stranger"})
	r.tg.Post(flowtest.TelegramMessage{From: stranger, Chat: forum, Text: "/help"})
	r.tg.Post(flowtest.TelegramMessage{From: anonymousAdmin, Chat: forum, Text: "/try admin"})
	r.tg.Say("/try echo last")
	r.tg.Wait("echo: last")

	if runs := r.runs(); len(runs) != 1 || r.sent("Operate") > 0 || len(r.tg.Notices()) > 0 {
		t.Errorf("runs %+v, messages %+v", runs, r.tg.Sent())
	}
	if slices.ContainsFunc(r.tg.Sent(), func(m flowtest.TelegramMessage) bool { return m.Chat == stranger }) {
		t.Error("the stranger got a message")
	}
}

func TestTheAllowlistIsClosedByDefault(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.env = append(r.env, "TELEGRAM_CHAT_ID=")
	p := r.serve()
	r.tg.Say("/try")
	r.tg.WaitUntil("the update to be read", func() bool { return r.tg.Pending() == 0 })
	r.has(p.stop().stderr, "nobody may command the bot", fmt.Sprint("user=", flowtest.Owner))
	if len(r.runs()) != 0 {
		t.Error("a run started")
	}
}

func TestTheAnswerArrivesWhereItWasAsked(t *testing.T) {
	release := make(chan struct{})
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if j.Text == "slow" {
			<-release
		}
		return echo(ctx, j)
	}).withBot()
	const group = -55
	r.tg.AddChat(forum, 9)
	r.serve()
	for text, at := range map[string]flowtest.TelegramMessage{"topic": {Chat: forum, Thread: 9}, "general": {Chat: forum}} {
		at.Text = "/try " + text
		id := r.tg.Post(at)
		if got := r.tg.Wait("echo: " + text); got.Chat != at.Chat || got.Thread != at.Thread || got.ReplyTo != id {
			t.Errorf("%s: answered in %+v", text, got)
		}
	}
	r.tg.Post(flowtest.TelegramMessage{Chat: group, Text: "/try slow"})
	r.tg.WaitUntil("the command to be read", func() bool { return r.tg.Pending() == 0 })
	r.tg.Migrate(group, supergroup)
	close(release)
	if got := r.tg.Wait("echo: slow"); got.Chat != supergroup {
		t.Errorf("answered in chat %d", got.Chat)
	}
}

func TestEachCommandRunsOnceOverAHundredRestarts(t *testing.T) {
	var ran atomic.Int32
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if _, err := flow.Step(ctx, "count", nil, func(context.Context) (int32, error) { return ran.Add(1), nil }); err != nil {
			return delivery.Report{}, err
		}
		return echo(ctx, j)
	}).withBot()
	r.tg.Edit(r.tg.Say("/try first"), "/try edited")
	commands := int32(1)
	for i := range 100 {
		if i%10 == 0 {
			r.tg.Say(fmt.Sprintf("/try n%d.", i))
			commands++
		}
		polls, p := r.tg.Polls(), r.begin("serve")
		r.tg.WaitUntil("a poll", func() bool { return r.tg.Polls() > polls })
		if out := p.stop(); out.code != 0 {
			t.Fatalf("restart %d: %+v", i, out)
		}
	}
	r.serve()
	r.tg.WaitUntil("every answer", func() bool { return r.sent("echo: ") >= int(commands) })
	if ran.Load() != commands || r.sent("echo: ") != int(commands) || r.sent("edited") != 0 {
		t.Errorf("%d commands ran %d times and got %d answers", commands, ran.Load(), r.sent("echo: "))
	}
}

func TestOneStatusMessageAndCommandsWhileEverySlotIsBusy(t *testing.T) {
	r := newRig(t, blocked).withBot()
	r.config("limits: {run_slots: 1}")
	r.serve()
	r.tg.Say("/try one")
	status := r.tg.Wait("[try] holding on")
	r.has(status.Text, "try: running · $0.00 of $1.00")
	r.tg.Say("/try two")
	r.tg.Wait("try: queued")
	for command, want := range map[string]string{
		"/status": "try two · queued", "/runs": "Latest runs", "/cost": "The last 7 days", "/try echo now": "echo: now",
		"/cancel": "There are 2 runs to cancel", "/run nothing": "not found", "/retry": "no run to retry",
	} {
		r.tg.Say(command)
		r.tg.Wait(want)
	}

	r.tg.Press(flowtest.Owner, status, "Cancel")
	r.tg.Wait("try was cancelled")
	if final := r.tg.Wait("try: cancelled"); final.ID != status.ID || len(final.Buttons) != 0 {
		t.Errorf("the status message ended as %+v", final)
	}
	r.tg.Say("/cancel")
	r.tg.WaitUntil("the second to be cancelled", func() bool { return r.sent("try was cancelled") == 2 })
}

func TestAFailureOrAPanicEndsInAMessageAndCanBeRetried(t *testing.T) {
	var mended atomic.Bool
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		_, failures := flow.Each(ctx, "part", 0, []string{j.Text}, func(ctx context.Context, text string) (int, error) {
			return flow.Step(ctx, "work", nil, func(context.Context) (int, error) {
				switch {
				case mended.Load():
					return 0, nil
				case text == "panic":
					panic("out of range")
				}
				return 0, errors.New("the *site* is <down>")
			})
		})
		return delivery.Report{Title: "made " + j.Text}, errors.Join(failures...)
	}).withBot()
	r.serve()
	r.tg.Say("/try panic")
	panicked := r.tg.Wait("panic: out of range")
	r.tg.Say("/try error")
	r.tg.Wait("the *site* is <down>")

	mended.Store(true)
	r.tg.Say("/retry")
	r.tg.Wait("made error")
	r.tg.Press(flowtest.Owner, panicked, "Retry")
	r.tg.Wait("made panic")
	r.tg.Say("/run")
	r.tg.Wait("#1 work")
}

func TestButtonsWorkAfterARestart(t *testing.T) {
	long := strings.Repeat("long ", 40) + "argument"
	r := newRig(t, func(context.Context, *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "Pick", Buttons: []delivery.Button{{Label: "Go", Flow: "try echo", Args: []string{long}}}}, nil
	}).withBot()
	r.run(0, "try")
	r.serve()
	r.tg.Press(flowtest.Owner, r.tg.Wait("Pick"), "Go")
	r.tg.Wait("echo: " + long)
	r.tg.WaitUntil("the spinner to stop", func() bool { return len(r.tg.Notices()) == 1 })
}

func TestASecondInstanceIsLoggedOnceAndNamedByDoctor(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.When("connection test").Say("OK").Forever()
	r.tg.Fail("getUpdates", 2, flowtest.TelegramFault{Status: http.StatusConflict})
	p := r.serve()
	r.tg.Say("/try after")
	r.tg.Wait("echo: after")
	r.has(r.run(1, "doctor").stdout, "FAIL  daemon        second instance")
	r.has(r.run(1, "serve").stderr, "another `aiflow serve`")
	if log := p.stop().stderr; strings.Count(log, "msg=fault") != 1 {
		t.Errorf("log:\n%s", log)
	}
}
