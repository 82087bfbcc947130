package app_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flowtest"
)

func TestAScheduleGoesAheadOfQueuedRuns(t *testing.T) {
	for _, database := range []string{"sqlite", "postgres"} {
		for _, flags := range []string{"", "--lock=shared"} {
			t.Run(database+flags, func(t *testing.T) {
				started, next := make(chan string, 64), make(chan struct{})
				defer close(next)
				r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
					if len(started) < 32 { // the schedule goes on firing after the test
						started <- j.Text
					}
					<-next
					return echo(ctx, j)
				}).withBot()
				if database == "postgres" {
					r.onPostgres()
				}
				r.Config("limits: {run_slots: 1}")
				r.Daemon()
				for i := range 30 {
					r.Bot.Say(fmt.Sprint("/try ", flags, " chat", i))
				}
				<-started
				r.Bot.Say("/schedule add news * * * * * * try " + flags + " scheduled")
				r.Eventually("the schedule to be added", func() bool { return r.sent("Scheduled") > 0 })
				r.Eventually("the schedule to fire", func() bool { return len(r.runs()) == 31 })
				next <- struct{}{}
				if got := <-started; got != "scheduled" {
					t.Errorf("the free slot went to %s", got)
				}
			})
		}
	}
}

func TestAnswersAndScheduledResultsGoAheadOfQueuedMessages(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Bot.Fail("sendMessage", 1, flowtest.TelegramFault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	r.Run(1, "try", "result0")
	p := r.Daemon()
	for i := 1; i < 30; i++ {
		r.Bot.Say(fmt.Sprint("/try result", i))
	}
	r.Eventually("the runs", func() bool { return strings.Count(p.Stderr.String(), "run stopped") == 29 })
	r.Run(1, "try", "--scheduled", "morning")
	r.Bot.Say("/cost")
	r.Bot.Say("/try echo instant")
	r.Eventually("the instant command", func() bool { return strings.Count(p.Stderr.String(), "run stopped") == 30 })
	p.Stop()
	if r.sent("Cost")+r.sent("echo: ") > 0 {
		t.Errorf("sent while Telegram asked to wait: %+v", r.Bot.Sent())
	}

	r.sql(`UPDATE outbox SET not_before = 0`)
	r.Daemon()
	r.Bot.WaitUntil("every message", func() bool { return r.sent("echo: ") == 32 })
	sent := slices.DeleteFunc(r.Bot.Sent(), func(m flowtest.TelegramMessage) bool { return strings.HasPrefix(m.Text, "try: ") })
	for i, want := range []string{"Cost", "echo: instant", "echo: morning", "echo: result0"} {
		r.Has(sent[i].Text, want)
	}
}
