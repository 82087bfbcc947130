package app_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flowtest"
)

func TestAReminderIsSentOnceAndSaysThatItIsLate(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Has(r.Run(0, "remind", "tomorrow at 9", "sun cream").All(), "reminder-1", "09:00", "calls no model", "is not running")
	r.Has(r.Run(2, "remind", "2001-01-01", "late").All(), "has passed")
	past := time.Now().Add(-3 * time.Hour)
	r.sql(`UPDATE schedules SET cron = $1, served_to = $2`, past.Format(time.RFC3339), past.Add(-time.Hour).UnixMilli())
	p := r.Daemon()
	r.Has(r.Bot.Wait("sun cream").Text, "Reminder for", "is 3h")
	p.Stop()

	r.Daemon()
	r.Bot.Say(`/remind me in 2s to say "hi" --twice & <b>`)
	r.Bot.WaitUntil("the reminder", func() bool { return r.sent("Reminder for") == 2 })
	if r.sent(`say "hi" --twice & <b>`) != 2 || r.sent("sun cream") != 1 || len(r.Requests()) > 0 {
		t.Errorf("sent %+v", r.Bot.Sent())
	}
	r.Has(r.Run(0, "schedules").Stdout, "No schedules")
}

func TestAReminderNamesItsDestination(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Config("destinations: {team: 'generic+" + r.Serve("/hook", "text/plain", "") + "'}")
	r.Has(r.Run(0, "remind", "tomorrow", "stand", "up", "--to", "team").Stdout, "sends to team: stand up")
	r.Has(r.Run(0, "schedule", "add", "plants", "8am", "remind", "water", "--to", "team").Stdout, "sends to team: water")
	r.Has(r.Run(0, "remind", "tomorrow", "tea").Stdout, "reminds you: tea")
	r.Has(r.Run(0, "schedules").Stdout, "team")
}

// The second reminder gets the name and the instant of the first, which has been sent by then.
func TestAOneOffWhoseTimePassesBeforeItIsSetIsStillServed(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Config("timezone: UTC")
	asked := time.Now().Add(-3 * time.Hour).UnixMilli()
	for _, step := range []struct {
		args []string
		want string
	}{
		{[]string{"remind", "in 1h", "tea"}, "UTC\n\ntea"},
		{[]string{"remind", "in 1h", "toast"}, "UTC\n\ntoast"},
		{[]string{"schedule", "add", "soon", "in 1h", "try", "a one-off"}, "a one-off"},
	} {
		// As if aiflow had died with the command stored, and stayed down.
		r.Run(0, step.args...)
		r.sql(`DELETE FROM schedules`)
		r.sql(`UPDATE runs SET status = 'queued', ended_at = 0, created_at = $1 WHERE seq = (SELECT max(seq) FROM runs)`, asked)
		p := r.Daemon()
		r.Bot.Wait(step.want)
		p.Stop()
	}
	r.Has(r.Bot.Wait("toast").Text, "is 2h")
}

func TestRemindersThatAreSetAtOnceAreAllKept(t *testing.T) {
	const chats = 8
	r := newRig(t, echo).withBot()
	for n := range chats {
		r.Bot.Post(flowtest.TelegramMessage{Chat: int64(-1 - n), Text: fmt.Sprint("/remind in 1h task-", n)})
	}
	r.Daemon()
	r.Bot.WaitUntil("every answer", func() bool { return r.sent("Scheduled") == chats })
	listed := r.Run(0, "schedule").Stdout
	for n := range chats {
		r.Has(listed, fmt.Sprint("task-", n))
	}
}

func TestAScheduleRunsByHandInItsTopicAndWithItsRights(t *testing.T) {
	r := newRig(t, func(_ context.Context, j *tryJob) (delivery.Report, error) {
		return delivery.Report{Title: "Nothing new for " + j.Script + j.Text, Quiet: true}, nil
	}).withBot()
	r.Bot.AddChat(forum, 9)
	r.Config(fmt.Sprintf("timezone: UTC\nschedules: [{name: own, cron: every day at %s, run: try --script host, chat: %d, topic: 9}]", rare(), forum))
	r.Daemon()
	r.Bot.Say("/schedule run own")
	if got := r.Bot.Wait("Nothing new for host"); got.Chat != forum || got.Thread != 9 {
		t.Errorf("sent %+v", got)
	}
	r.Bot.Say("/schedule add soon in 2s New York try a one-off")
	r.Bot.Wait("Nothing new for a one-off")

	r.Has(r.Run(0, "schedule", "add", "leap", "0 8 29 2 *", "try", "--count", "2", "--lock", "a b").Stdout, `try --count 2 --lock "a b"`, "29 Feb 20", "08:00", "at most $1.00")
	r.Has(r.Run(0, "schedule", "run", "leap").Stdout, "Nothing new for")
	r.Has(r.Run(2, "schedule", "add", "x", "8am", "try", "--script", "rm").All(), "only in the server's shell")
	r.Has(r.Run(2, "schedule", "add", "x", "8am", "schedule", "run", "x").All(), "cannot start or change")
	r.Run(0, "schedule", "remove", "leap")
	r.Lacks(r.Run(0, "schedule").Stdout, "leap", "soon")
}

func TestStartShowsExamplesAndHelpExplainsOneCommand(t *testing.T) {
	r := newRig(t, echo).withBot()
	r.Daemon()
	for _, step := range [][3]string{
		{"/start", "/remind tomorrow at 9", "/digest"},
		{"/help", "Operate: /status /runs", "--count"},
		{"/help try", "--count how many", "--script"},
		{"/help /schedule", "/schedule run NAME", "/try"},
		{"/help cost", "Spend against the caps", "/try"},
		{"/help tyr", "Did you mean /help try?", "Echo"},
	} {
		r.Bot.Say(step[0])
		r.Lacks(r.Bot.Wait(step[1]).Text, step[2])
	}
}
