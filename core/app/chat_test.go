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
	r.Daemon()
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
		"/help":                   "/try [TEXT]: Try something",
	} {
		r.Bot.Say(typed)
		r.Bot.Wait(want)
	}
	if runs := r.runs(); len(runs) != 3 {
		t.Errorf("%d runs, want 3", len(runs))
	}
	r.Bot.WaitUntil("the menu", func() bool { return r.Bot.Commands()["try"] == "Try something" && r.Bot.Commands()["cost"] != "" })
}

func TestStrangersGetNothing(t *testing.T) {
	r := newRig(t, func(_ context.Context, j *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "for " + j.Text, Buttons: []delivery.Button{{Label: "Again", Flow: "try", Args: []string{"pressed"}}}}, nil
	}).withBot()
	const friend, stranger, anonymousAdmin = 7, 8, 1087968824
	r.Config(fmt.Sprintf("telegram: {allow_users: [%d, %d]}", friend, anonymousAdmin))
	r.Daemon()
	r.Bot.Post(flowtest.TelegramMessage{From: friend, Chat: forum, Text: "/try friend"})
	result := r.Bot.Wait("for friend")
	r.Bot.Press(stranger, result, "Again")
	r.Bot.Post(flowtest.TelegramMessage{From: stranger, Text: "/try stranger"})
	r.Bot.Post(flowtest.TelegramMessage{From: stranger, Chat: forum, Text: "/help"})
	r.Bot.Post(flowtest.TelegramMessage{From: anonymousAdmin, Chat: forum, Text: "/try admin"})
	r.Bot.Say("/try echo last")
	r.Bot.Wait("echo: last")

	if runs := r.runs(); len(runs) != 1 || r.sent("Operate") > 0 || len(r.Bot.Notices()) > 0 {
		t.Errorf("runs %+v, messages %+v", runs, r.Bot.Sent())
	}
	if slices.ContainsFunc(r.Bot.Sent(), func(m flowtest.TelegramMessage) bool { return m.Chat == stranger }) {
		t.Error("the stranger got a message")
	}
}

func TestTheAllowlistIsClosedByDefault(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Set("TELEGRAM_CHAT_ID=")
	p := r.Daemon()
	r.Bot.Say("/try")
	r.Bot.WaitUntil("the update to be read", func() bool { return r.Bot.Pending() == 0 })
	r.Has(p.Stop().Stderr, "nobody is allowed to use the bot", fmt.Sprint("user=", flowtest.Owner))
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
	r.Bot.AddChat(forum, 9)
	r.Daemon()
	for text, at := range map[string]flowtest.TelegramMessage{"topic": {Chat: forum, Thread: 9}, "general": {Chat: forum}} {
		at.Text = "/try " + text
		id := r.Bot.Post(at)
		if got := r.Bot.Wait("echo: " + text); got.Chat != at.Chat || got.Thread != at.Thread || got.ReplyTo != id {
			t.Errorf("%s: answered in %+v", text, got)
		}
	}
	r.Bot.Post(flowtest.TelegramMessage{Chat: group, Text: "/try slow"})
	r.Bot.WaitUntil("the command to be read", func() bool { return r.Bot.Pending() == 0 })
	r.Bot.Migrate(group, supergroup)
	close(release)
	if got := r.Bot.Wait("echo: slow"); got.Chat != supergroup {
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
	r.Bot.Edit(r.Bot.Say("/try first"), "/try edited")
	commands := int32(1)
	for i := range 100 {
		if i%10 == 0 {
			r.Bot.Say(fmt.Sprintf("/try n%d.", i))
			commands++
		}
		polls, p := r.Bot.Polls(), r.Start("serve")
		r.Bot.WaitUntil("a poll", func() bool { return r.Bot.Polls() > polls })
		if out := p.Stop(); out.Code != 0 {
			t.Fatalf("restart %d: %+v", i, out)
		}
	}
	r.Daemon()
	r.Bot.WaitUntil("every answer", func() bool { return r.sent("echo: ") >= int(commands) })
	if ran.Load() != commands || r.sent("echo: ") != int(commands) || r.sent("edited") != 0 {
		t.Errorf("%d commands ran %d times and got %d answers", commands, ran.Load(), r.sent("echo: "))
	}
}

func TestOneStatusMessageAndCommandsWhileEverySlotIsBusy(t *testing.T) {
	r := newRig(t, blocked).withBot()
	r.Config("limits: {run_slots: 1}")
	r.Daemon()
	r.Bot.Say("/try one")
	// The state and the progress line may arrive in two edits.
	status := r.Bot.Wait("try: running · $0.00 of $1.00")
	if progress := r.Bot.Wait("[try] holding on"); progress.ID != status.ID {
		t.Errorf("the progress is in another message: %+v", progress)
	}
	r.Bot.Say("/try two")
	r.Bot.Wait("try: queued")
	for command, want := range map[string]string{
		"/status": "try two · queued", "/runs": "Latest runs", "/cost": "The last 7 days", "/try echo now": "echo: now",
		"/cancel": "There are 2 runs to cancel", "/run nothing": "not found", "/retry": "no run to retry",
	} {
		r.Bot.Say(command)
		r.Bot.Wait(want)
	}

	r.Bot.Press(flowtest.Owner, status, "Cancel")
	r.Bot.Wait("try was cancelled")
	if final := r.Bot.Wait("try: cancelled"); final.ID != status.ID || len(final.Buttons) != 0 {
		t.Errorf("the status message ended as %+v", final)
	}
	r.Bot.Say("/cancel")
	r.Bot.WaitUntil("the second to be cancelled", func() bool { return r.sent("try was cancelled") == 2 })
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
	r.Daemon()
	r.Bot.Say("/try panic")
	panicked := r.Bot.Wait("panic: out of range")
	r.Bot.Say("/try error")
	r.Bot.Wait("the *site* is <down>")

	mended.Store(true)
	r.Bot.Say("/retry")
	r.Bot.Wait("made error")
	r.Bot.Press(flowtest.Owner, panicked, "Retry")
	r.Bot.Wait("made panic")
	r.Bot.Say("/run")
	r.Bot.Wait("#1 work")
}

func TestButtonsWorkAfterARestart(t *testing.T) {
	long := strings.Repeat("long ", 40) + "argument"
	r := newRig(t, func(context.Context, *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "Pick", Buttons: []delivery.Button{{Label: "Go", Flow: "try echo", Args: []string{long}}}}, nil
	}).withBot()
	r.Run(0, "try")
	r.Daemon()
	r.Bot.Press(flowtest.Owner, r.Bot.Wait("Pick"), "Go")
	r.Bot.Wait("echo: " + long)
	r.Bot.WaitUntil("the spinner to stop", func() bool { return len(r.Bot.Notices()) == 1 })
}

func TestASecondInstanceIsLoggedOnceAndNamedByDoctor(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.When("connection test").Say("OK").Forever()
	r.Bot.Fail("getUpdates", 2, flowtest.TelegramFault{Status: http.StatusConflict})
	p := r.Daemon()
	r.Bot.Say("/try after")
	r.Bot.Wait("echo: after")
	r.Has(r.Run(1, "doctor").Stdout, "FAIL  daemon        second instance")
	r.Has(r.Run(1, "serve").Stderr, "another `aiflow serve`")
	if log := p.Stop().Stderr; strings.Count(log, "msg=fault") != 1 {
		t.Errorf("log:\n%s", log)
	}
}
