package spawn_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestNoModelSeesThePasswordOfAnAddress(t *testing.T) {
	r := newRig(t, "")
	page := r.Page("WAL", walText)
	r.When(coordinator).Say("Done.")
	got := r.run(0, "dispatch", "read "+strings.Replace(page.URL, "://", "://bob:hunter2secret@", 1))
	if text := r.last(coordinator).Text; strings.Contains(text+got.all, "hunter2") || !strings.Contains(text, page.URL) {
		t.Errorf("sent %s\nprinted %s", text, got.all)
	}
}

func TestASubAgentsErrorIsNotedAndBacksNoQuotation(t *testing.T) {
	r := newRig(t, "")
	r.When(lead).Calls(delegate("researcher", "Dig")).Say(`A keeper said "it was built by pirates".`)
	r.When(researcher).Answer(`{"result":"x","notes":"https://made-up.example/paper"}`).Forever()
	got := r.run(0, "orchestrate", "Go")
	r.Has(strings.Join(got.Notes, "\n"), "did not finish")
	r.Has(got.Result.Answer, "said *it was built by pirates*.")
}

func TestFinishedWorkOutlivesTheLead(t *testing.T) {
	r := newRig(t, "")
	page := r.Page("WAL", walText)
	r.When(lead).Calls(delegate("researcher", "Dig"), delegate("analyst", "Think")).Fail(http.StatusBadRequest).Forever()
	r.When(researcher).Call("read_page", read(page.URL)).Answer(fmt.Sprintf(
		`{"result":"One writer.","notes":[{"claim":"Writers take turns.","source":%q,"quote":"there is only one writer at a time"}]}`, page.URL))
	r.When(analyst).Say("It is slow, see https://invented.test/a")

	got := r.run(1, "orchestrate", "See "+page.URL)

	r.Has(got.Result.Answer, "The lead gave no answer", "## researcher-1", "Writers take turns. [1]", "It is slow, see `https://invented.test/a`")
	r.Has(strings.Join(got.Notes, "\n"), "the lead gave no answer", "400")
	// Parallel agents and their failures replay as they were.
	r.Has(strings.Join(r.run(1, "runs", "replay", "last").Notes, "\n"), "the result is the same")
	if got = r.run(1, "orchestrate", "Nothing is done"); got.Error == "" {
		t.Errorf("with no finished work, got %s", got.all)
	}
}

func TestTimingOutInTheQueueForTheBudgetIsARefusal(t *testing.T) {
	r := newRig(t, "")
	var calls []flowtest.Call
	for i := range 8 { // more than can be let in when the first ones time out
		calls = append(calls, delegate("analyst", fmt.Sprint("part ", i)))
	}
	r.When(lead).Calls(calls...).Say("Done.")
	r.When(analyst).Hang().Forever()

	s := r.run(0, "orchestrate", "Go", "--token-budget", "14000", "--worker-timeout", "2s", "--max-parallel", "8").Result.Stats

	// One that is let in just as its time ends may send nothing that arrives.
	if sent := len(r.Requests()) - 2; s.Refusals == 0 || s.Subagents < sent || s.Subagents+s.Refusals != 8 {
		t.Errorf("%d calls were sent, and stats = %s", sent, s)
	}
}

func TestALeadThatOnlyEverDelegatesStillShowsTheWork(t *testing.T) {
	r := newRig(t, "")
	r.When(lead).Calls(delegate("analyst", "Think")).Forever()
	r.When(analyst).Say("A useful result.")
	r.Has(r.run(1, "orchestrate", "Go", "--max-turns", "2").Result.Answer, "The lead gave no answer", "A useful result.")
}
