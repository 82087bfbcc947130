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
	for _, m := range r.tg.Sent() {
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
	r.tg.SetDown(true)
	out := r.run(1, "try", "a")
	r.has(out.stdout, "part:a0")
	r.has(out.stderr, "stays queued")
	r.has(r.run(0, "runs", "show").stdout, "0 delivered, 3 queued")
	r.run(0, "try", "unsent", "--no-send")

	r.tg.SetDown(false)
	r.tg.Fail("sendMessage", 1, flowtest.TelegramFault{Status: http.StatusBadGateway})
	r.run(0, "try", "b")
	r.wantParts("a0", "a1", "a2", "b0", "b1", "b2")
}

func TestALongWaitThatTelegramAsksForOutlastsTheProcess(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.tg.Fail("sendMessage", 1, flowtest.TelegramFault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	r.run(1, "try", "a")
	r.run(1, "try", "b")
	if sent := r.tg.Sent(); len(sent) != 0 {
		t.Errorf("sent during the wait: %+v", sent)
	}
}

func TestProcessesSendOneAtATimeAndWithinTheRateLimit(t *testing.T) {
	r := newRig(t, threeParts).withBot()
	r.tg.SetRateLimited(true)
	r.serve()
	a, b := r.begin("try", "x"), r.begin("try", "x")
	if a.wait().code != 0 || b.wait().code != 0 {
		t.Fatalf("%+v\n%+v", a.wait(), b.wait())
	}
	r.wantParts("x0", "x1", "x2", "x0", "x1", "x2")
}

func TestARefusedMessageIsParkedAndBlocksNoOther(t *testing.T) {
	r := newRig(t, threeParts).withBot()
	r.When("connection test").Say("OK").Forever()
	r.tg.AddChat(forum)
	r.tg.SetBlocked(forum, true)
	r.serve()
	r.tg.Post(flowtest.TelegramMessage{Chat: forum, Text: "/try a"})
	r.tg.Wait(fmt.Sprintf("A message for chat %d was refused", forum))
	r.tg.Say("/try b")
	r.tg.Wait("part:b2")
	r.has(r.run(1, "doctor").stdout, fmt.Sprintf("3 messages refused by chat %d", forum), "--resend")
	if n := r.sent("was refused"); n != 1 {
		t.Errorf("the owner was told %d times", n)
	}

	r.tg.SetBlocked(forum, false)
	r.run(0, "doctor", "--resend")
	r.wantParts("b0", "b1", "b2", "a0", "a1", "a2")
}

func TestAMessageForAMistypedChatReachesTheCorrectedOne(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.When("connection test").Say("OK").Forever()
	r.env = append(r.env, "TELEGRAM_CHAT_ID=99")
	r.has(r.json(1, "try", "lost").Error, "chat not found")
	r.run(1, "doctor", "--resend")

	r.env = r.env[:len(r.env)-1]
	r.run(0, "doctor", "--resend")
	if sent := r.tg.Sent(); len(sent) != 1 || r.sent("echo: lost") != 1 {
		t.Errorf("the owner got %+v", sent)
	}
}

func TestChatShowsAMissedGateAsSuch(t *testing.T) {
	r := newRig(t, func(context.Context, *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "Too few", Missed: true}, nil
	}).withBot()
	r.run(1, "try")
	r.serve()
	r.tg.Say("/runs")
	r.has(r.tg.Wait("Latest runs").Text, "· missed ·")
}

func TestOnlyAScheduledRunMayStayQuiet(t *testing.T) {
	r := newRig(t, func(context.Context, *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "Nothing new", Quiet: true}, nil
	}).withBot()
	r.run(0, "try", "--scheduled")
	r.run(0, "try")
	if n := r.sent("Nothing new"); n != 1 {
		t.Errorf("%d messages, want only that of the run by hand", n)
	}
}

func TestThePhoneCanResendARefusedMessage(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.tg.SetBlocked(flowtest.Owner, true)
	r.has(r.json(1, "try", "lost").Error, "refused")
	r.tg.SetBlocked(flowtest.Owner, false)
	r.serve()
	r.tg.Say("/status")
	r.tg.Wait("/retry sends it again")
	r.tg.Say("/retry")
	r.tg.Wait("echo: lost")
}
