package ask_test

import "testing"

func TestAnAnswerIsFoundAgainInWords(t *testing.T) {
	r := newRig(t)
	r.When(toRouter).Answer(answer("Europa has an ocean.")).Answer(commands(`search Europa --since "last week"`))
	r.Run(0, "ask", "Which moon is wet?")
	r.Has(r.Run(0, "ask", "what was that last week about Europa?").Stdout, "Found since", "Which moon is wet?", "has an ocean")
	r.Lacks(r.Run(0, "search", "Europa").Stdout, "what was that")
}

func TestAScheduleInWordsShowsItsTimesAndCostAndWaits(t *testing.T) {
	r := newRig(t)
	r.When(toRouter).Answer(commands(`schedule add plants "weekdays 8am" water --max-cost 0.1 fern`))
	r.Has(r.Run(3, "ask", "water the fern every weekday at 8").Stdout, "Next: ", "08:00", "at most $2.")
	r.Has(r.Run(0, "schedules").Stdout, "No schedules")
	r.Run(0, "runs", "approve", "last")
	r.Has(r.Run(0, "schedules").Stdout, "weekdays 8am", "water --max-cost 0.1 fern")
}
