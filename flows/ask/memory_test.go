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

func TestConfirmRemovesOnlyWhatItShowed(t *testing.T) {
	r := newRig(t)
	r.Run(0, "schedule", "add", "plants", "8am", "water fern")
	r.When(toRouter).Answer(commands("schedule remove plants"))
	var waiting struct {
		ID string `json:"run_id"`
	}
	r.JSON(&waiting, 3, "ask", "stop watering")
	r.Run(0, "schedule", "remove", "plants")
	r.Run(0, "schedule", "add", "plants", "9am", "water roses")
	r.Has(r.Run(1, "runs", "approve", waiting.ID).Stdout, "has changed")
	r.Has(r.Run(0, "schedules").Stdout, "water roses")
}

func TestAReminderGoesToTheDestinationThatItNames(t *testing.T) {
	r := newRig(t)
	r.Config("destinations: {team: 'generic+http://127.0.0.1:9/team', phone: 'generic+http://127.0.0.1:9/phone'}")
	r.Lacks(r.Run(0, "remind", "in 2h", "see the doctor --to phone").Stdout, "--to")
	r.SQL(`UPDATE schedules SET paused = true WHERE chat_id = 'phone'`)
	r.Has(r.Run(0, "schedule").Stdout, "paused")
	r.Has(r.Run(2, "remind", "in 2h", "see the doctor --to absent").Stderr, "no destination named absent")
}

func TestTomorrowCountsFromTheMessageAndNotFromConfirm(t *testing.T) {
	r := newRig(t)
	r.Config("destinations: {phone: 'generic+http://127.0.0.1:9/phone'}")
	r.When(toRouter).Answer(commands(`remind "tomorrow 9am" "see the doctor --to phone"`))
	r.Run(3, "ask", "remind me tomorrow at 9 to see the doctor")
	r.SQL(`UPDATE runs SET created_at = 3802420800000`) // noon on 29 June 2090
	r.Run(0, "runs", "approve", "last")
	r.Has(r.Run(0, "schedule", "--json").Stdout, "2090-06-30T09:00")
}

func TestACommandMayNameTheDigestThatTheOneBeforeItAdds(t *testing.T) {
	r := newRig(t)
	feed := r.Serve("/pots.xml", "text/xml", `<rss version="2.0"><channel><title>Kiln News</title></channel></rss>`)
	r.When(toRouter).
		Answer(commands("digests add pots", "feeds add --digest pots "+feed, `set time --digest pots "every week"`)).
		Answer(commands("digests add looms", `schedule add weave "sat 9am" digest looms`))
	r.Has(r.Run(3, "ask", "a weekly digest on pottery").Stdout, "Next: Mon")
	r.Has(r.Run(0, "runs", "approve", "last").Stdout, "Added the digest pots", "Kiln News", "Set time of the digest pots")
	r.Has(r.Run(3, "ask", "and one on weaving").Stdout, "Next: Sat")
}

func TestARunWaitsForTheShortCommandsBeforeIt(t *testing.T) {
	r := newRig(t)
	feed := r.Serve("/pots.xml", "text/xml", `<rss version="2.0"><channel><title>Kiln News</title></channel></rss>`)
	r.When(toRouter).Answer(commands("digests add pots", "feeds add --digest pots "+feed, "digest pots"))
	bot := r.Chat()
	bot.Say("make a pottery digest, and show it")
	bot.Wait("0 items in 1 feed")
}
