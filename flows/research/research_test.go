package research

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/cite"
)

func TestPlansLooksUpFillsGapsAndWrites(t *testing.T) {
	o := newOwner(t)
	wal, locks, busy := o.listed("wal", oneWriter+" Unnoted words."), o.listed("locks", "Readers never block the writer."), o.listed("busy", timeouts)
	o.plans("wal", "locks", "WAL")
	// Neither scout is answered until both have asked.
	both := make(chan struct{})
	go func() { o.Await(3); close(both) }()
	o.scout("wal").Answer(notes(note(wal, "Writers take turns.", "there is only ONE writer at a time"))).After(both)
	o.scout("locks").Answer(notes(note(locks, "Readers are free.", "Readers never block the writer."))).After(both)
	o.When(toGaps).Answer(`{"queries":["locks","busy"]}`)
	o.scout("busy").Answer(notes(note(busy, "The wait is 5 seconds.", timeouts)))
	o.When(toWriter).Answer("Others wait [" + busy.ID + "], since one writes at a time [" + wal.ID + "].\n\nIt is a fine design.")

	out := o.json(0, "research", question)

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
	if searches := slices.Sorted(slices.Values(o.Searches())); !slices.Equal(searches, []string{"busy", "locks", "wal"}) {
		t.Errorf("searched for %q", searches)
	}
	wantNoText(t, o.asked(toWriter)[0].Text, "Unnoted words", "http")
	wantNoText(t, o.asked("Your part: wal")[0].Text, "Readers never block")
	for _, r := range o.Requests() {
		// The schema is in the prompt and once more among the tools, whose own text is short.
		if size := 2*len(r.System) + len(r.Schema); size > 4000 {
			t.Errorf("%d bytes of fixed text in %.40q", size, r.System)
		}
	}
}

func TestDepthBoundsTheSearches(t *testing.T) {
	for name, want := range map[string]int{"quick": 2, "normal": 4, "deep": 8} {
		t.Run(name, func(t *testing.T) {
			o := newOwner(t)
			o.plans(strings.Fields("a b c d e f g h i j")...)
			o.When(toScout).Answer(notes()).Forever()
			o.run(1, "research", "--depth", name, question)
			if got := len(o.Searches()); got != want {
				t.Errorf("%d searches, want %d", got, want)
			}
		})
	}
}

func TestWrongUsage(t *testing.T) {
	o := newOwner(t)
	wantText(t, o.run(2, "research", "--depth", "bottomless", question), "quick, normal or deep")
	wantText(t, o.run(2, "research", " "), "QUESTION is missing")
	wantText(t, o.run(2, "research", strings.Repeat("why ", 2000)), "limit of 4096")
	wantText(t, o.run(1, "follow-up", "nosuchrun", question), "aiflow runs")
}

func TestNothingInventedReachesTheOutput(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter)
	o.plans("wal", "https://invented.com/query")
	o.scout("https").Answer(`{"notes":"https://invented.com/error"}`).Forever()
	fakes := notes(
		note(wal, "Writers take turns, see https://invented.com/claim.", oneWriter),
		note(wal, "Anyone writes.", "Invented words about many writers."),
		note(wal, "There are 64 writers.", oneWriter),
		cite.Note{Claim: "All write.", Source: "https://invented.com/source", Quote: oneWriter},
	)
	elsewhere := o.Page("unlisted", "Invented page that nobody offered.")
	o.scout("wal").Call("read_page", `{"source":"`+elsewhere.URL+`"}`).Answer(fakes).Answer(fakes)
	o.When(toWriter).Answer(`One writes [` + wal.ID + `][7], says [a study](https://invented.com/study): "invented words of an expert" [s000000].

> An invented passage, set apart.

See invented.com/more, <https://invented.com/auto> and ` + "`curl https://invented.com/x`" + `.

## Sources
1. Invented, A. (2020)`)

	out := o.json(0, quick(question)...)
	shown := o.run(0, "runs", "show", out.RunID)

	// A note has no markup, and chat shows the address in it as code.
	outsideCode := regexp.MustCompile("`[^`]*`|https://invented.com/error").ReplaceAllString(out.raw, "")
	wantNoText(t, strings.ToLower(outsideCode), "invented", "64 writers", "[7]", "s000000")
	wantText(t, out.Result.Answer, "One writes [1], says a study `https://invented.com/study`", "`curl https://invented.com/x`")
	wantText(t, shown, "1 note checked", "3 dropped", "3 unknown links shown as code", "2 unknown citations removed", "2 unverified quotations removed")
	wantNoText(t, o.asked(toWriter)[0].Text, "Invented words", "64 writers", "All write")
	if o.Visits(elsewhere.URL) > 0 {
		t.Error("an address that only the model gave was read")
	}
}

func TestNoNotePassesSoNobodyWrites(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter)
	o.plans("wal")
	fake := notes(note(wal, "Invented claim.", "Invented words about many writers."))
	o.scout("wal").Answer(fake).Answer(fake)
	out := o.run(1, "research", question)
	wantText(t, out, "none of the model's notes passed", "0 notes checked", "1 dropped")
	wantNoText(t, out, "Invented")
}

func TestARepairKeepsTheSoundNotesThatItForgets(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter+" "+timeouts)
	o.plans("wal")
	o.scout("wal").
		Answer(notes(note(wal, "Writers take turns.", oneWriter), note(wal, "The wait is 50 seconds.", timeouts))).
		Answer(notes(note(wal, "The wait is 5 seconds.", timeouts)))
	o.When(toWriter).Answer("One at a time [1].")
	wantText(t, o.run(0, quick(question)...), "One at a time [1].", wal.URL, "2 notes checked", "0 dropped")
	wantText(t, o.asked(toScout)[1].Text, "note 2: the claim has 50")
}

func TestAFailedLookupIsANote(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter)
	o.listed("locks", timeouts)
	o.plans("wal", "locks")
	o.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	o.scout("locks").Fail(http.StatusBadRequest)
	o.When(toWriter).Answer("One at a time [" + wal.ID + "].")
	wantText(t, o.run(0, quick(question)...), wal.URL, "1 of 2 lookups failed")
}

func TestAScoutGetsMatchingPassagesAndToolsForMore(t *testing.T) {
	o := newOwner(t)
	filler := strings.Repeat("The kiln cools overnight, and the glaze sets as it does.\n\n", 400)
	long, other := o.Page("long", filler+oneWriter+"\n\n"+filler), o.listed("busy", timeouts)
	o.Find("writers", flowtest.Page{URL: long.URL + "-gone"}, flowtest.Page{URL: o.Serve("photo", "image/png", "x")}, long)
	o.plans("writers")
	o.scout("writers").Call("search", `{"query":"busy"}`).Call("read_page", other.Args).
		Answer(notes(note(other, "Others wait.", timeouts)))
	o.When(toWriter).Answer("They wait [" + other.ID + "].")

	wantText(t, o.run(0, quick(question)...), other.URL, "2 pages unreadable")
	first := o.asked(toScout)[0].Messages[0].Text
	if wantText(t, first, oneWriter); len(first) > 3500 {
		t.Errorf("the task has %d bytes", len(first))
	}
}

func TestAddressesInTheQuestionAreRead(t *testing.T) {
	o := newOwner(t)
	wal := o.Page("wal", oneWriter)
	o.plans()
	o.When(oneWriter).Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	o.When(toWriter).Answer("One at a time [" + wal.ID + "].")
	out := o.run(0, quick("Compare ("+strings.Replace(wal.URL, "://", "://me:hunter2@", 1)+") with "+wal.URL+"-gone.")...)
	wantText(t, out, "One at a time [1]", "could not read "+wal.URL+"-gone: HTTP 404")
	if wantNoText(t, out, "hunter2"); len(o.Searches())+len(o.asked("hunter2")) > 0 {
		t.Errorf("searched for %q, or showed the password to the model", o.Searches())
	}
}

func TestBlockedIsAFailureAndEmptyIsNot(t *testing.T) {
	o := newOwner(t)
	o.Block("wal")
	o.plans("wal")
	if out := o.json(1, "research", question); out.Status != "failed" || !strings.Contains(out.Error, "blocked") {
		t.Errorf("got %s", out.raw)
	}
	o.plans("nothing")
	o.scout("nothing").Answer(notes())
	if out := o.json(1, "research", question); out.Status != "done" || !strings.HasPrefix(out.Result.Answer, "Nothing found") || out.Result.Sources == nil {
		t.Errorf("got %s", out.raw)
	}
}

func TestTheWritersReserveLeavesRoomUnderAFewCents(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter)
	o.plans("wal")
	o.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	o.When(toWriter).Say("One at a time [" + wal.ID + "].")

	wantText(t, o.run(0, quick(question, "--model", "gpt-5.4-mini", "--max-cost", "0.05")...), "One at a time [1]")
	wantText(t, o.run(1, quick(question, "--model", "gpt-5.4-mini", "--max-cost", "0.002")...), "kept for a final answer", "--max-cost")
}

func TestAWeakModelStillGetsSomethingDone(t *testing.T) {
	o := newOwner(t)
	wal := o.Page("wal", oneWriter)
	o.Find(question, wal)
	o.When(toPlanner).Say("Sure! I can help with that.").Forever()
	o.When(toScout).Say("```json\n" + notes(cite.Note{Claim: "Writers take turns.", Source: "[" + wal.ID + "]", Quote: oneWriter}) + "\n```").Forever()
	o.When(toGaps).Say("No.").Forever()
	o.When(toWriter).Say("Anyone may.").Fail(http.StatusBadRequest)

	wantText(t, o.run(0, "research", question), "without a plan", "gaps was skipped", "Anyone may. (no source)", "Writers take turns. [1]", wal.URL)
	wantText(t, o.run(0, "research", question), "no answer was written", "Writers take turns. [1]", wal.URL)
}

func TestTheWriterAnswersWhenLookupsSpendTheBudget(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter)
	o.plans("wal")
	o.scout("wal").Func(func(r flowtest.Request) flowtest.Reply {
		return flowtest.Reply{Answer: notes(note(wal, "Writers take turns.", oneWriter)), Usage: &flowtest.Usage{Input: len(r.Text) + 900, Output: r.MaxOutput}}
	})
	o.When(toWriter).Answer("One at a time [" + wal.ID + "].")
	out := o.run(0, "research", "--token-budget", "10000", question)
	wantText(t, out, "One at a time [1].", "gaps left for lack of budget")
	wantNoText(t, out, "Notes")
}

func TestARetryRepeatsOnlyWhatFailed(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter)
	o.plans("wal")
	o.scout("wal").Fail(http.StatusBadRequest).Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	o.When(toWriter).Answer("One at a time [" + wal.ID + "].")
	failed := o.json(1, quick(question)...)
	wantText(t, o.run(0, "runs", "resume", failed.RunID), "One at a time [1].")
	if o.Visits(wal.URL) != 1 || len(o.Searches()) != 1 {
		t.Errorf("%d visits and %d searches", o.Visits(wal.URL), len(o.Searches()))
	}
}

func TestResumingWithAnotherBudgetRepeatsNoScout(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter+strings.Repeat("\n\nThe wal file grows while the gulls write and nobody reads.", 200))
	o.plans("wal")
	o.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.When(toWriter).Func(func(flowtest.Request) flowtest.Reply {
		stop()
		return flowtest.Reply{Text: "One at a time [1]."}
	}).Forever()
	_, stdout, _ := o.start(ctx, quick("--token-budget", "40000", "--json", question)...)
	var stopped outcome
	if err := json.Unmarshal([]byte(stdout), &stopped); err != nil {
		t.Fatal(err)
	}
	wantText(t, o.run(0, "runs", "resume", stopped.RunID, "--token-budget", "100000"), "One at a time [1].")
	if n := len(o.asked(toScout)); n != 1 {
		t.Errorf("the scout was asked %d times", n)
	}
}
