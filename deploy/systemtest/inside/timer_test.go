//go:build deploy

package inside

import (
	"testing"
	"time"

	"aiflow/core/flowtest"
)

func TestTimerAlone(t *testing.T) {
	s := serving(t, "--timer")
	s.want("systemctl is-enabled digest.timer aiflow", "enabled\ndisabled")
	s.want("systemctl is-active digest.timer aiflow", "active\ninactive")
	s.wantText(s.sh("sudo aiflow doctor"), database)

	// As after two days with the power off.
	s.sh("systemctl stop digest.timer; touch -d '2 days ago' /var/lib/systemd/timers/stamp-digest.timer; systemctl start digest.timer")
	s.wantText(s.bot.Wait("Otters").Text, "The curator read it.")
	s.await("[ $(" + show("digest.service", "ActiveState") + ") = inactive ]")

	sent := len(s.bot.Sent())
	s.sh("systemctl start digest.service")
	if more := s.bot.Sent()[sent:]; len(more) > 0 {
		t.Errorf("with nothing new it sent %q", more[0].Text)
	}

	s.publish("Herons nest on the old mill")
	s.bot.SetBlocked(flowtest.Owner, true)
	s.exits(1, "systemctl start digest.service")
	s.bot.SetBlocked(flowtest.Owner, false)
	s.sh("sudo aiflow doctor --resend")

	s.publish("Beavers dam a city canal")
	s.dropIn("digest.timer", "[Timer]\nOnCalendar=\nOnCalendar="+time.Now().UTC().Add(5*time.Second).Format("15:04:05 UTC"))
	s.bot.Wait("Beavers")
	s.wantSentOnce("Otters", "Herons", "Beavers")

	s.sh("rm -r /etc/systemd/system/digest.timer.d; systemctl daemon-reload")
	s.wantText(s.sh(show("digest.timer", "TimersCalendar")), "OnCalendar=*-*-* 07:30:00")
}

func TestDaemonAndTimerSendNoItemTwice(t *testing.T) {
	s := newServer(t)
	// The daemon's run is held at the model, between selection and commit.
	answer := make(chan struct{})
	s.world.When("Herons").Func(pickEverything).After(answer)
	s.sh("dpkg -i " + release("1.0.0", "deb"))
	s.setUp()
	asked := len(s.world.Requests())
	s.publish("Herons nest on the old mill")
	s.bot.Say("/digest")
	s.world.Await(asked + 1)

	s.dropIn("digest.timer", "[Timer]\nOnActiveSec=1ms")
	s.sh("systemctl start digest.timer")
	s.await(`[ $(sudo aiflow runs list --json | grep -c '"flow": "digest"') = 2 ]`)
	time.Sleep(2 * time.Second) // enough for a second run to go ahead, were it not locked out
	s.want(show("digest.service", "ActiveState"), "activating")

	close(answer)
	s.bot.Wait("Herons")
	s.await("[ $(" + show("digest.service", "ActiveState") + ") = inactive ]")
	s.want(`sudo aiflow runs list --json | grep -c '"status": "done"'`, "2")
	s.wantDigest("Beavers dam a city canal")
	s.wantSentOnce("Otters", "Herons", "Beavers")
}
