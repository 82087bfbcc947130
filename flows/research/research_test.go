package research

import (
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows/internal/cite"
)

func TestPlansLooksUpFillsGapsAndWrites(t *testing.T) {
	r := newRig(t)
	r.judgeAgrees()
	wal, locks, busy := r.listed("wal", oneWriter+" Unnoted words."), r.listed("locks", "Readers never block the writer."), r.listed("busy", timeouts)
	r.plans("wal", "locks", "WAL")
	// Neither scout is answered until both have asked.
	both := make(chan struct{})
	go func() { r.Await(3); close(both) }()
	r.scout("wal").Answer(notes(note(wal, "Writers take turns.", "there is only ONE writer at a time"))).After(both)
	r.scout("locks").Answer(notes(note(locks, "Readers are free.", "Readers never block the writer."))).After(both)
	r.When(toGaps).Answer(`{"queries":["locks","busy"]}`)
	r.scout("busy").Answer(notes(note(busy, "The wait is 5 seconds.", timeouts)))
	r.When(toWriter).Answer("Others wait [" + busy.ID + "], since one writes at a time [" + wal.ID + "].\n\nIt is a fine design.").Forever()

	out := r.json(0, "research", question)

	want := cite.Result{
		Answer: "Others wait [1], since one writes at a time [2].\n\nIt is a fine design. *(no source)*",
		Sources: []cite.Cited{
			{ID: busy.ID, Mark: 1, URL: busy.URL, Title: "busy", Quotes: []string{timeouts}},
			{ID: wal.ID, Mark: 2, URL: wal.URL, Title: "wal", Quotes: []string{"There is only one writer at a time"}},
		},
	}
	if !reflect.DeepEqual(out.Result, want) || len(out.Notes) > 0 {
		t.Errorf("got %s", out.raw)
	}
	if searches := slices.Sorted(slices.Values(r.Searches())); !slices.Equal(searches, []string{"busy", "locks", "wal"}) {
		t.Errorf("searched for %q", searches)
	}
	r.Lacks(r.asked(toWriter)[0].Text, "Unnoted words", "http")
	r.Lacks(r.asked("Your part: wal")[0].Text, "Readers never block")
	for _, r := range r.Requests() {
		// The schema is in the prompt and once more among the tools, whose own text is short.
		if size := 2*len(r.System) + len(r.Schema); size > 4000 {
			t.Errorf("%d bytes of fixed text in %.40q", size, r.System)
		}
	}
}

func TestSearchesThatLeadToTheSamePassagesShareAScout(t *testing.T) {
	r := newRig(t)
	wal, busy := r.Page("wal", oneWriter), r.Page("busy", timeouts)
	locks := r.Page("locks", "Readers never block the writer.")
	r.Find("writers", wal, busy)
	r.Find("waiting", busy, wal, locks)
	r.plans("writers", "waiting")
	r.scout("writers").Call("read_page", locks.Args).Answer(notes(note(locks, "Readers are free.", "Readers never block the writer.")))
	r.When(toWriter).Answer("Readers are free [" + locks.ID + "].")

	r.Has(r.json(0, quick(question)...).Result.Answer, "Readers are free [1].")
	r.Has(r.asked(toScout)[0].Text, "other facts: waiting", "not yet read:\n["+locks.ID+"]")
}

func TestDepthBoundsTheSearches(t *testing.T) {
	for name, want := range map[string]int{"quick": 2, "normal": 4, "deep": 8} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.plans(strings.Fields("a b c d e f g h i j")...)
			r.When(toScout).Answer(notes()).Forever()
			r.Run(1, "research", "--depth", name, question)
			if got := len(r.Searches()); got != want {
				t.Errorf("%d searches, want %d", got, want)
			}
		})
	}
}

func TestWrongUsage(t *testing.T) {
	r := newRig(t)
	r.Has(r.Run(2, "research", "--depth", "bottomless", question).All(), "quick, normal or deep")
	r.Has(r.Run(2, "research", " ").All(), "QUESTION is missing")
	r.Has(r.Run(2, "research", strings.Repeat("why ", 2000)).All(), "limit of 4096")
	r.Has(r.Run(1, "follow-up", "nosuchrun", question).All(), "aiflow runs")
}

func TestNothingInventedPassesAsChecked(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter)
	r.plans("wal", "https://invented.com/query")
	r.scout("https").Answer(`{"notes":"https://invented.com/error"}`).Forever()
	fakes := notes(
		note(wal, "Writers take turns, see https://invented.com/claim.", oneWriter),
		note(wal, "Anyone writes.", "Invented words about many writers."),
		note(wal, "There are 64 writers.", oneWriter),
		cite.Note{Claim: "All write.", Source: "https://invented.com/source", Quote: oneWriter},
	)
	elsewhere := r.Page("unlisted", "Invented page that nobody offered.")
	r.scout("wal").Call("read_page", `{"source":"`+elsewhere.URL+`"}`).Answer(fakes).Answer(fakes)
	r.When(toWriter).Answer(`One writes [` + wal.ID + `][7], says [a study](https://invented.com/study): "invented words of an expert" [s000000].

> An invented passage, set apart.

See invented.com/more, <https://invented.com/auto> and ` + "`curl https://invented.com/x`" + `.

## Sources
1. Invented, A. (2020)`).Forever()

	out := r.json(0, quick(question)...)
	shown := r.Run(0, "runs", "show", out.RunID).All()

	// A note has no markup, and chat shows the address in it as code.
	outsideCode := regexp.MustCompile("`[^`]*`|https://invented.com/error").ReplaceAllString(out.raw, "")
	r.Lacks(strings.ToLower(outsideCode), "invented.com", "64 writers", "[7]", "s000000", "> an invented")
	r.Has(out.Result.Answer, "One writes [1][?], says a study `https://invented.com/study`: *invented words of an expert* [?].", "`curl https://invented.com/x`", "Invented, A. (2020) *(not in the source: 2020)*")
	r.Has(shown, "1 note checked", "3 dropped", "3 unknown links shown as code", "2 unknown citations shown as [?]", "1 quotation in no source", "1 draft")
	r.Lacks(r.asked(toWriter)[0].Text, "Invented words", "64 writers", "All write")
	if r.Visits(elsewhere.URL) > 0 {
		t.Error("an address that only the model gave was read")
	}
}

func TestNoNotePassesSoNobodyWrites(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter)
	r.plans("wal")
	fake := notes(note(wal, "Invented claim.", "Invented words about many writers."))
	r.scout("wal").Answer(fake).Answer(fake)
	out := r.Run(1, "research", question).All()
	r.Has(out, "none of the model's notes passed", "0 notes checked", "1 dropped")
	r.Lacks(out, "Invented")
}

func TestARepairKeepsTheSoundNotesThatItForgets(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter+" "+timeouts)
	r.plans("wal")
	r.scout("wal").
		Answer(notes(note(wal, "Writers take turns.", oneWriter), note(wal, "The wait is 50 seconds.", timeouts))).
		Answer(notes(note(wal, "The wait is 5 seconds.", timeouts)))
	r.When(toWriter).Answer("One at a time [1].")
	r.Has(r.Run(0, quick(question)...).All(), "One at a time [1].", wal.URL, "2 notes checked", "0 dropped")
	r.Has(r.asked(toScout)[1].Text, "note 2: the claim has 50")
}

func TestAFailedLookupIsANote(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter)
	r.listed("locks", timeouts)
	r.plans("wal", "locks")
	r.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	r.scout("locks").Fail(http.StatusBadRequest)
	r.When(toWriter).Answer("One at a time [" + wal.ID + "].")
	r.Has(r.Run(0, quick(question)...).All(), wal.URL, "1 of 2 lookups failed")
}

func TestAScoutGetsMatchingPassagesAndToolsForMore(t *testing.T) {
	r := newRig(t)
	filler := strings.Repeat("The kiln cools overnight, and the glaze sets as it does.\n\n", 400)
	long, other := r.Page("long", filler+oneWriter+"\n\n"+filler), r.listed("busy", timeouts)
	r.Find("writers", flowtest.Page{URL: long.URL + "-gone"}, flowtest.Page{URL: r.Serve("photo", "image/png", "x")}, long)
	r.plans("writers")
	r.scout("writers").Call("search", `{"query":"busy"}`).Call("read_page", other.Args).
		Answer(notes(note(other, "Others wait.", timeouts)))
	r.When(toWriter).Answer("They wait [" + other.ID + "].")

	r.Has(r.Run(0, quick(question)...).All(), other.URL, "2 pages unreadable")
	first := r.asked(toScout)[0].Messages[0].Text
	if r.Has(first, oneWriter); len(first) > 3500 {
		t.Errorf("the task has %d bytes", len(first))
	}
}

func TestAddressesInTheQuestionAreRead(t *testing.T) {
	r := newRig(t)
	wal := r.Page("wal", oneWriter)
	r.plans()
	r.When(oneWriter).Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	r.When(toWriter).Answer("One at a time [" + wal.ID + "].")
	out := r.Run(0, quick("Compare ("+strings.Replace(wal.URL, "://", "://me:hunter2@", 1)+") with "+wal.URL+"-gone.")...).All()
	r.Has(out, "One at a time [1]", "could not read "+wal.URL+"-gone: HTTP 404")
	if r.Lacks(out, "hunter2"); len(r.Searches())+len(r.asked("hunter2")) > 0 {
		t.Errorf("searched for %q, or showed the password to the model", r.Searches())
	}
}

func TestBlockedIsAFailureAndEmptyIsNot(t *testing.T) {
	r := newRig(t)
	r.Block("wal")
	r.plans("wal")
	if out := r.json(1, "research", question); out.Status != "failed" || !strings.Contains(out.Error, "blocked") {
		t.Errorf("got %s", out.raw)
	}
	r.plans("nothing")
	r.scout("nothing").Answer(notes())
	if out := r.json(1, "research", question); out.Status != "done" || !strings.HasPrefix(out.Result.Answer, "Nothing found") || out.Result.Sources == nil {
		t.Errorf("got %s", out.raw)
	}
}

func TestTheWritersReserveLeavesRoomUnderAFewCents(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter)
	r.plans("wal")
	r.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	r.When(toWriter).Say("One at a time [" + wal.ID + "].")

	r.Has(r.Run(0, quick(question, "--model", "gpt-5.4-mini", "--max-cost", "0.05")...).All(), "One at a time [1]")
	r.Has(r.Run(1, quick(question, "--model", "gpt-5.4-mini", "--max-cost", "0.002")...).All(), "kept for a final answer", "--max-cost")
}

func TestAWeakModelStillGetsSomethingDone(t *testing.T) {
	r := newRig(t)
	wal := r.Page("wal", oneWriter)
	r.Find(question, wal)
	r.When(toPlanner).Say("Sure! I can help with that.").Forever()
	r.When(toScout).Say("```json\n" + notes(cite.Note{Claim: "Writers take turns.", Source: "[" + wal.ID + "]", Quote: oneWriter}) + "\n```").Forever()
	r.When(toGaps).Say("No.").Forever()
	r.When(toWriter).Say("Anyone may.").Say("Sorry.").Fail(http.StatusBadRequest)

	r.Has(r.Run(0, "research", question).All(), "without a plan", "second-round searches were skipped", "Anyone may. (no source)", "Writers take turns. [1]", wal.URL)
	r.Has(r.Run(0, "research", question).All(), "no answer was written", "Writers take turns. [1]", wal.URL)
}

func TestTheWriterAnswersWhenLookupsSpendTheBudget(t *testing.T) {
	r := newRig(t)
	r.judgeAgrees()
	wal := r.listed("wal", oneWriter)
	r.plans("wal")
	r.scout("wal").Func(func(r flowtest.Request) flowtest.Reply {
		return flowtest.Reply{Answer: notes(note(wal, "Writers take turns.", oneWriter)), Usage: &flowtest.Usage{Input: len(r.Text) + 900, Output: r.MaxOutput}}
	})
	r.When(toWriter).Answer("One at a time [" + wal.ID + "].")
	out := r.Run(0, "research", "--token-budget", "10000", question).All()
	r.Has(out, "One at a time [1].", "second-round searches skipped for lack of budget")
	r.Lacks(out, "Notes")
}

func TestARetryRepeatsOnlyWhatFailed(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter)
	r.plans("wal")
	r.scout("wal").Fail(http.StatusBadRequest).Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	r.When(toWriter).Answer("One at a time [" + wal.ID + "].")
	failed := r.json(1, quick(question)...)
	r.Has(r.Run(0, "runs", "resume", failed.RunID).All(), "One at a time [1].")
	if r.Visits(wal.URL) != 1 || len(r.Searches()) != 1 {
		t.Errorf("%d visits and %d searches", r.Visits(wal.URL), len(r.Searches()))
	}
}

func TestResumingWithAnotherBudgetRepeatsNoScout(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter+strings.Repeat("\n\nThe wal file grows while the gulls write and nobody reads.", 200))
	r.plans("wal")
	r.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	r.When(toWriter).Hang().Say("One at a time [1].")
	p := r.Start(quick("--token-budget", "40000", "--json", question)...)
	r.Eventually("the writer", func() bool { return len(r.Asked(toWriter)) > 0 })
	stopped := apptest.Decode[outcome](t, p.Stop().Stdout)
	r.Has(r.Run(0, "runs", "resume", stopped.RunID, "--token-budget", "100000").All(), "One at a time [1].")
	if n := len(r.asked(toScout)); n != 1 {
		t.Errorf("the scout was asked %d times", n)
	}
}
