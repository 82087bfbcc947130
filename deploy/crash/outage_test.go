package crash

import (
	"strings"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

func TestALongOutageOfPostgresIsToldOnceAndLosesNothing(t *testing.T) {
	slow(t, "for aiflow's patience with the database to end")
	t.Parallel()
	postgres, h := rig.NewPostgres(t), rig.NewHost(t, binary, flowtest.NewTelegram(t))
	h.Setenv("AIFLOW_DATABASE_URL", postgres.Address)
	h.Configure("cluster: {job_timeout: 5s, flows: [none]}\n")
	model := &busyModel{asked: map[rig.ErrandCall]int{}}
	h.World.When("").Func(model.play).Forever()
	daemon, standby, box := h.Serve(), h.Machine().Start("serve"), h.Machine()
	standby.AwaitLog("msg=serving")
	box.Setenv("TELEGRAM_BOT_TOKEN", "")
	worker := box.Work("dispatch")
	said := func(text string) (n int) {
		for _, m := range h.Bot.Sent() {
			if strings.Contains(m.Text, text) {
				n++
			}
		}
		return n
	}

	release := model.hold(daemon, 1, func() { h.AskErrand(1) })
	postgres.Away(func() {
		release()
		h.AskErrand(2)
		time.Sleep(3 * time.Minute)
	})
	daemon.Await("both errands", h.Settled)
	standby.AwaitLog(`msg="works again" part=storage`)
	for _, p := range []*rig.Process{daemon, standby, worker} {
		p.Stop()
	}
	if faults := h.Database().Strings(`SELECT detail FROM faults`); len(faults) > 0 {
		t.Errorf("doctor would still report %q", faults)
	}
	if alarms, results := said("has stopped"), said("The errand is done."); alarms < 1 || alarms > 2 || results != 2 {
		t.Errorf("two daemons raised %d alarms, and two errands sent %d results", alarms, results)
	}
}
