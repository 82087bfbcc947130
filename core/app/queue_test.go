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
					started <- j.Text
					<-next
					return echo(ctx, j)
				}).withBot()
				if database == "postgres" {
					r.onPostgres()
				}
				r.config("limits: {run_slots: 1}")
				r.serve()
				for i := range 30 {
					r.tg.Say(fmt.Sprint("/try ", flags, " chat", i))
				}
				<-started
				r.tg.Say("/schedule add news * * * * * * try " + flags + " scheduled")
				r.eventually("the schedule to fire", func() bool { return len(r.runs()) == 31 })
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
	r.tg.Fail("sendMessage", 1, flowtest.TelegramFault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	r.run(1, "try", "result0")
	p := r.serve()
	for i := 1; i < 30; i++ {
		r.tg.Say(fmt.Sprint("/try result", i))
	}
	r.eventually("the runs", func() bool { return strings.Count(p.stderr.String(), "run stopped") == 29 })
	r.run(1, "try", "--scheduled", "morning")
	r.tg.Say("/cost")
	r.tg.Say("/try echo instant")
	r.eventually("the instant command", func() bool { return strings.Count(p.stderr.String(), "run stopped") == 30 })
	p.stop()
	if r.sent("Cost")+r.sent("echo: ") > 0 {
		t.Errorf("sent while Telegram asked to wait: %+v", r.tg.Sent())
	}

	r.sql(`UPDATE outbox SET not_before = 0`)
	r.serve()
	r.tg.WaitUntil("every message", func() bool { return r.sent("echo: ") == 32 })
	sent := slices.DeleteFunc(r.tg.Sent(), func(m flowtest.TelegramMessage) bool { return strings.HasPrefix(m.Text, "try: ") })
	for i, want := range []string{"Cost", "echo: instant", "echo: morning", "echo: result0"} {
		r.has(sent[i].Text, want)
	}
}
