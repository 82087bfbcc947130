package spawn_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/spawn"
)

const judge = "You check an answer against its evidence"

const walText = "In WAL mode there is only one writer at a time. Readers never block that writer."

// citesWhatItWasGiven answers with the mark of the first checked note, and with inventions.
func citesWhatItWasGiven(request flowtest.Request) flowtest.Reply {
	_, notes, _ := strings.Cut(request.Text, "Checked notes:")
	mark := regexp.MustCompile(`\[\w+\]`).FindString(notes)
	return flowtest.Reply{Text: "Writers take turns " + mark + ".\n\n" +
		`[The manual](https://invented.test/manual) says "forty writers can commit at the very same instant" [9].`}
}

func TestTheLeadsDraftIsDelivered(t *testing.T) {
	r := newRig(t, "")
	page := r.Page("WAL", walText)
	r.When(lead).Calls(delegate("researcher", "Who writes?")).
		Say("Writers take turns [" + page.ID + "].\n\nA draft:\n\n> Hi team,\n>\n> we must queue our writes.")
	r.When(researcher).Call("read_page", read(page.URL)).
		Answer(`{"result":"One.","notes":[{"claim":"Writers take turns.","source":"` + page.ID + `","quote":"only one writer at a time"}]}`)
	r.When(judge).Answer(`{"verdicts":[{"number":1,"supported":true}]}`)

	got := r.run(0, "orchestrate", "Check "+page.URL+", then draft a message")

	if want := "Writers take turns [1].\n\nA draft:\n\n---\n\nHi team,\n\nwe must queue our writes.\n\n---"; got.Result.Answer != want {
		t.Errorf("got %q, want %q", got.Result.Answer, want)
	}
}

func TestOnlyCheckedSourcesReachTheAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		lead, worker string
		call         flowtest.Call
	}{
		"orchestrate": {lead, researcher, delegate("researcher", "Who writes?")},
		"dispatch":    {coordinator, subAgent, spawnAgent("reader", "Who writes?", "read_page")},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "")
			page := r.Page("WAL", walText)
			r.When(c.lead).Calls(c.call).Func(citesWhatItWasGiven).Func(citesWhatItWasGiven)
			r.When(judge).Answer(`{"verdicts":[{"number":1,"supported":true}]}`)
			r.When(c.worker).Call("read_page", read(page.URL)).Answer(fmt.Sprintf(`{"result":"One writer.","notes":[
				{"claim":"Writers take turns.","source":%q,"quote":"there is only one writer at a time"},
				{"claim":"Many write.","source":%[1]q,"quote":"forty writers can commit at the very same instant"}]}`, page.URL)).Forever()

			got := r.run(0, name, "Explain "+page.URL)

			r.Has(got.Result.Answer, "Writers take turns [1].", "says *forty writers can commit at the very same instant* [?]")
			if s := got.Result.Sources; len(s) != 1 || s[0].URL != page.URL || len(s[0].Quotes) != 1 {
				t.Errorf("sources = %+v", s)
			}
			outsideCode := regexp.MustCompile("`[^`]*`").ReplaceAllString(got.all, "")
			for _, invention := range []string{"invented.test", `"forty writers`, "[9]"} {
				if strings.Contains(outsideCode, invention) {
					t.Errorf("%q reached the output:\n%s", invention, got.all)
				}
			}
			want := fmt.Sprintf("subagents=1 peak_parallel=1/4 tokens=%d/500000 refusals=0", got.Usage.Input+got.Usage.Output)
			if !slices.Contains(got.Checks, "1 of 2 notes passed the quote check") || got.Checks[len(got.Checks)-1] != want {
				t.Errorf("checks = %q, want them to end in %q", got.Checks, want)
			}
			for _, request := range r.Requests() {
				if len(request.System) > 2500 {
					t.Errorf("a prompt has %d bytes", len(request.System))
				}
			}
		})
	}
}

func TestSpawnsPastTheCountAreRefusedInCallOrder(t *testing.T) {
	r := newRig(t, "")
	r.When(lead).Calls(
		delegate("analyst", "part a"), delegate("wizard", "part x"), delegate("analyst", "part b"), delegate("analyst", "part c"),
	).Say("Done with two.")
	var both sync.WaitGroup
	both.Add(2)
	r.When(analyst).Func(func(request flowtest.Request) flowtest.Reply {
		both.Done()
		both.Wait()
		return flowtest.Reply{Text: "did " + request.Messages[0].Text}
	}).Forever()

	got := r.run(0, "orchestrate", "Split it", "--max-subagents", "2", "--max-parallel", "2")

	for i, want := range []string{"did part a", "the roles are analyst, critic, researcher, writer", "did part b", "all 2 sub-agents"} {
		r.Has(r.last(lead).Messages[2+i].Text, want)
	}
	if s := got.Result.Stats; s != (spawn.Stats{Subagents: 2, PeakParallel: 2, MaxParallel: 2, Tokens: s.Tokens, TokenBudget: 500000, Refusals: 2}) {
		t.Errorf("stats = %s", s)
	}
	r.Has(got.Checks[0], "no fact is checked")
	if tools := r.last(lead).Tools; !slices.Equal(tools, []string{"delegate"}) {
		t.Errorf("the lead has %q", tools)
	}
}

func TestRolesComeFromTheConfigToo(t *testing.T) {
	r := newRig(t, "orchestrate:\n  roles:\n    poet: {description: rhymes, prompt: You rhyme., tier: fast}\n    analyst: {prompt: Use metric units.}")
	r.When(lead).Calls(delegate("poet", "Ode"), flowtest.Call{Name: "delegate", Args: `{"role":"analyst","task":"Sum","model":"smart"}`}).Say("Done.")
	r.When("You rhyme.").OnModel("quick").Say("An ode.")
	r.When("Use metric units.").OnModel("clever").Say("A sum.")
	r.run(0, "orchestrate", "Both")
	r.Has(r.last(lead).System, "- poet: rhymes")
	r.Has(r.last(analyst).System, "Use metric units.")
}

func TestABadRoleOrAllowlistIsAConfigError(t *testing.T) {
	r := newRig(t, "orchestrate: {roles: {poet: {prompt: x}}}\ndispatch: {tools: [shell]}")
	r.Has(r.run(2, "orchestrate", "x").Error, "orchestrate.roles.poet", "description")
	r.Has(r.run(2, "dispatch", "x").Error, `dispatch.tools: there is no tool "shell"`)
	r.Has(r.run(2, "dispatch").Error, "TASK is missing")
}

func TestACoordinatorGrantsOnlyAllowedToolsAndTiers(t *testing.T) {
	r := newRig(t, "dispatch: {tools: [read_page]}")
	r.When(coordinator).Calls(
		spawnAgent("../Lead", "part a", "read_page", "search", "spawn_agent"),
		flowtest.Call{Name: "spawn_agent", Args: `{"name":"b","instructions":"x","task":"part b","model":"gpt-costly"}`},
	).Say("Done.")
	r.When("Be a ../Lead.").Calls(spawnAgent("child", "part c")).Answer(`{"result":"Could not spawn.","notes":[]}`)

	got := r.run(0, "dispatch", "Go")

	if tools := r.last(subAgent).Tools; !slices.Equal(tools, []string{"read_page", "final_answer"}) {
		t.Errorf("the sub-agent has %q", tools)
	}
	r.Has(r.last(subAgent).Text, `no tool named "spawn_agent"`)
	r.Has(r.last(coordinator).Text, `not allowed: ["search" "spawn_agent"]`, "bad arguments")
	r.Has(got.all, "[lead-1] asking")
	if got.Result.Stats.Subagents != 1 || slices.ContainsFunc(r.Requests(), func(q flowtest.Request) bool { return q.Model == "gpt-costly" }) {
		t.Errorf("stats = %s", got.Result.Stats)
	}
}

func TestWorkersHaveTheirOwnTurnCap(t *testing.T) {
	r := newRig(t, "")
	r.When(lead).Calls(delegate("researcher", "Dig")).Say("Done.")
	turns := 0
	r.When(researcher).Func(func(request flowtest.Request) flowtest.Reply {
		if turns++; len(request.Tools) == 0 {
			return flowtest.Reply{Answer: `{"result":"Nothing.","notes":[]}`}
		}
		return flowtest.Reply{Calls: []flowtest.Call{{Name: "read_page", Args: read(fmt.Sprint("s", turns))}}}
	}).Forever()
	r.run(0, "orchestrate", "Go", "--max-turns", "2", "--worker-max-turns", "4")
	if n := len(r.Requests()); n != 2+4 {
		t.Errorf("%d calls, want 2 of the lead and 4 of the worker", n)
	}
}

func TestATimedOutSubAgentsPartialResultReachesTheLead(t *testing.T) {
	r := newRig(t, "")
	page := r.Page("WAL", walText)
	r.When(lead).Calls(delegate("researcher", "Dig"), delegate("analyst", "Think")).Say("Partly done.")
	r.When(researcher).Reply(flowtest.Reply{Text: "So far it looks like one writer.", Calls: []flowtest.Call{{Name: "read_page", Args: read(page.URL)}}}).Hang()
	r.When(analyst).Fail(http.StatusUnauthorized)

	got := r.run(0, "orchestrate", "See "+page.URL, "--worker-timeout", "5s")

	r.Has(r.last(lead).Messages[2].Text, "State: timed out after 1 turns", "So far it looks like one writer.", "only one writer at a time", "Pages that it read")
	r.Has(r.last(lead).Messages[3].Text, "State: failed")
	r.Has(strings.Join(got.Notes, "\n"), "researcher-1: timed out after 5s", "analyst-2")
}
