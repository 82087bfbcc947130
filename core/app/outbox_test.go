package app_test

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flowtest"
)

// threeParts makes a report that needs three messages.
func threeParts(_ context.Context, j *tryJob) (delivery.Report, error) {
	var paragraphs []string
	for i := range 3 {
		paragraphs = append(paragraphs, fmt.Sprintf("part:%s%d %s", j.Text, i, strings.Repeat("word ", 600)))
	}
	return delivery.Report{Markdown: strings.Join(paragraphs, "\n\n")}, nil
}

func (r *rig) wantParts(want ...string) {
	r.Helper()
	var got []string
	for _, m := range r.Bot.Sent() {
		for _, match := range regexp.MustCompile(`part:(\w+)`).FindAllStringSubmatch(m.Text, -1) {
			got = append(got, match[1])
		}
	}
	if !slices.Equal(got, want) {
		r.Errorf("parts = %q, want %q", got, want)
	}
}

func TestAOneShotThatCannotSendLeavesItForTheNextProcess(t *testing.T) {
	r := newRig(t, threeParts).withBot()
	r.Bot.SetDown(true)
	out := r.Run(1, "try", "a")
	r.Has(out.Stdout, "part:a0")
	r.Has(out.Stderr, "stays queued")
	r.Has(r.Run(0, "runs", "show").Stdout, "0 delivered, 3 queued")
	r.Run(0, "try", "unsent", "--no-send")

	r.Bot.SetDown(false)
	r.Bot.Fail("sendMessage", 1, flowtest.TelegramFault{Status: http.StatusBadGateway})
	r.Run(0, "try", "b")
	r.wantParts("a0", "a1", "a2", "b0", "b1", "b2")
}

func TestALongWaitThatTelegramAsksForOutlastsTheProcess(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Bot.Fail("sendMessage", 1, flowtest.TelegramFault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	r.Run(1, "try", "a")
	r.Run(1, "try", "b")
	if sent := r.Bot.Sent(); len(sent) != 0 {
		t.Errorf("sent during the wait: %+v", sent)
	}
}

func TestProcessesSendOneAtATimeAndWithinTheRateLimit(t *testing.T) {
	r := newRig(t, threeParts).withBot()
	r.Bot.SetRateLimited(true)
	r.Daemon()
	a, b := r.Start("try", "x"), r.Start("try", "x")
	if a.Wait().Code != 0 || b.Wait().Code != 0 {
		t.Fatalf("%+v\n%+v", a.Wait(), b.Wait())
	}
	r.wantParts("x0", "x1", "x2", "x0", "x1", "x2")
}

func TestARefusedMessageIsParkedAndBlocksNoOther(t *testing.T) {
	r := newRig(t, threeParts).withBot()
	r.When("connection test").Say("OK").Forever()
	r.Bot.AddChat(forum)
	r.Bot.SetBlocked(forum, true)
	r.Daemon()
	r.Bot.Post(flowtest.TelegramMessage{Chat: forum, Text: "/try a"})
	r.Bot.Wait(fmt.Sprintf("A message for chat %d was refused", forum))
	r.Bot.Say("/try b")
	r.Bot.Wait("part:b2")
	r.Has(r.Run(1, "doctor").Stdout, fmt.Sprintf("3 messages refused by chat %d", forum), "--resend")
	if n := r.sent("was refused"); n != 1 {
		t.Errorf("the owner was told %d times", n)
	}

	r.Bot.SetBlocked(forum, false)
	r.Run(0, "doctor", "--resend")
	r.wantParts("b0", "b1", "b2", "a0", "a1", "a2")
}

func TestAMessageForAMistypedChatReachesTheCorrectedOne(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.When("connection test").Say("OK").Forever()
	r.Set("TELEGRAM_CHAT_ID=99")
	r.Has(r.json(1, "try", "lost").Error, "chat not found")
	r.Run(1, "doctor", "--resend")

	r.Env = r.Env[:len(r.Env)-1]
	r.Run(0, "doctor", "--resend")
	if sent := r.Bot.Sent(); len(sent) != 1 || r.sent("echo: lost") != 1 {
		t.Errorf("the owner got %+v", sent)
	}
}

func TestChatShowsAMissedGateAsSuch(t *testing.T) {
	r := newRig(t, func(context.Context, *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "Too few", Missed: true}, nil
	}).withBot()
	r.Run(1, "try")
	r.Daemon()
	r.Bot.Say("/runs")
	r.Has(r.Bot.Wait("Latest runs").Text, "· missed ·")
}

func TestOnlyAScheduledRunMayStayQuiet(t *testing.T) {
	r := newRig(t, func(context.Context, *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "Nothing new", Quiet: true}, nil
	}).withBot()
	r.Run(0, "try", "--scheduled")
	r.Run(0, "try")
	if n := r.sent("Nothing new"); n != 1 {
		t.Errorf("%d messages, want only that of the run by hand", n)
	}
}

func TestThePhoneCanResendARefusedMessage(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Bot.SetBlocked(flowtest.Owner, true)
	r.Has(r.json(1, "try", "lost").Error, "refused")
	r.Bot.SetBlocked(flowtest.Owner, false)
	r.Daemon()
	r.Bot.Say("/status")
	r.Bot.Wait("/retry sends it again")
	r.Bot.Say("/retry")
	r.Bot.Wait("echo: lost")
}
