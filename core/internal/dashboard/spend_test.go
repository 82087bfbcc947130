package dashboard_test

import (
	"testing"
	"time"
)

func TestEveryScreenShowsTheShareKeptForSchedules(t *testing.T) {
	r := install(t, scouting)
	tg := r.WithBot()
	r.Config("timezone: UTC\nlimits: {day_cost: 10}")
	r.When("q").Say("An answer.").Forever()
	r.serve().await(r.start("try", "q"), "done")
	spend := func(dollars float64) {
		r.SQL(`UPDATE calls SET cost = $1`, int64(dollars*1e9))
		r.SQL(`UPDATE spend SET cost = $1 WHERE day = $2`, int64(dollars*1e9), time.Now().UTC().Format(time.DateOnly))
	}
	spend(3)
	r.Has(r.Run(0, "cost").All(), "$5.00 and ")

	spend(8)
	r.Has(string(r.await(r.start("try", "q"), "failed").Error), "$0.00 of $8.00 is left")
	tg.Say("/cost")
	tg.Say("/status")
	for _, screen := range []string{r.Run(0, "cost").All(), r.page("/spend").Text(), tg.Wait("The last 7 days").Text, tg.Wait("Nothing is running").Text} {
		r.Has(screen, "Left today for runs that you start: $0.00 and ", "Kept for schedules: $2.00 and ")
	}
	r.Has(r.get("/api/cost"), `"left_for_manual_runs":{"cost_usd":0,`, `"kept_for_schedules":{"cost_usd":2,`)
}
