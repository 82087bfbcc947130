package research

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/cite"
)

func TestOnlyChangesReportsWhatPagesGained(t *testing.T) {
	r := newRig(t)
	tg := r.WithBot()
	const old, released = "The latest version is 3.45 today.", "The latest version is 3.4 today."
	wal := r.listed("wal", oneWriter+"\n\n"+old)
	watch := func(asked string, wantSent int, taken ...cite.Note) string {
		t.Helper()
		r.plans("wal")
		r.scout("wal").Answer(notes(taken...))
		out := r.Run(0, quick("--only-changes", "--scheduled", asked)...).All()
		if len(tg.Sent()) != wantSent {
			t.Fatalf("%d messages, want %d:\n%s", len(tg.Sent()), wantSent, out)
		}
		return out
	}

	r.When(toWriter).Answer("One at a time [1].")
	watch(question, 1, note(wal, "Writers take turns.", oneWriter))
	r.Has(watch("who may  write", 1, note(wal, "Only one can write.", "only one writer"), note(wal, "It is at 3.45.", old)), "Nothing new")

	r.Page("wal", oneWriter+"\n\n"+old+"\n\nAn advert for socks.")
	watch(question, 1, note(wal, "Writers queue.", oneWriter))

	r.Page("wal", oneWriter+"\n\n"+released)
	r.When(toWriter).Answer("Now 3.4 [1].")
	r.Has(watch(question, 2, note(wal, "Writers queue.", oneWriter), note(wal, "It is at 3.4.", released)), "Now 3.4 [1].", "1 new since")
	r.Has(r.asked(toScout)[3].Text, "bear on the question:\n"+released)
	r.Lacks(r.asked(toWriter)[1].Text, oneWriter)
	watch(question, 2, note(wal, "It is at 3.4.", released))

	r.When(toWriter).Answer("Another question has its own past [1].")
	watch("What is new?", 3, note(wal, "It is at 3.4.", released))
}

func TestOnlyChangesIsNotQuietAboutFaultsAndLosesNoNews(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter)
	args := quick("--only-changes", question)
	r.When(toPlanner).Answer(`{"queries":["wal"]}`).Forever()
	r.When(toWriter).Answer("So it is [1].").Forever()
	r.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	r.Run(0, args...)

	r.Page("wal", oneWriter+"\n\n"+timeouts)
	r.Find("wal")
	r.scout("wal").Answer(notes())
	if out := r.json(1, args...); out.Status != "failed" {
		t.Errorf("with nothing read, got %s", out.raw)
	}
	r.Find("wal", wal)
	r.scout("wal").Fail(http.StatusBadRequest)
	r.Run(1, args...)
	fake := notes(note(wal, "Others wait.", "Invented words about waiting."))
	r.scout("wal").Answer(fake).Answer(fake)
	r.Run(1, args...)

	r.scout("wal").Answer(notes(note(wal, "Others wait.", timeouts)))
	r.Has(r.Run(0, args...).All(), "1 new since")
}

func TestOnlyChangesTellsOfEachLastingFaultOnce(t *testing.T) {
	r := newRig(t)
	tg := r.WithBot()
	wal, own := r.listed("wal", oneWriter), r.Page("own", timeouts)
	r.Block("blocked")
	r.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter))).Forever()
	r.When(timeouts).Answer(notes()).Forever()
	r.When(toWriter).Answer("So it is [1].")
	watch := func(wantSent int, queries ...string) string {
		t.Helper()
		r.plans(queries...)
		out := r.Run(0, quick("--only-changes", "--scheduled", "price at "+own.URL)...).All()
		if len(tg.Sent()) != wantSent {
			t.Fatalf("%d messages, want %d:\n%s", len(tg.Sent()), wantSent, out)
		}
		return out
	}
	watch(1, "wal")
	r.Page("own", "")
	r.Has(watch(2, "wal"), "could not be checked", "could not read "+own.URL)
	watch(2, "wal")
	r.Has(watch(3, "wal", "blocked"), "blocked")
	watch(3, "wal", "blocked")
	r.Page("own", timeouts)
	watch(3, "wal")
	r.Page("own", "")
	watch(4, "wal")
}

func TestALastingFaultIsDueWeekly(t *testing.T) {
	told := time.Date(2026, 3, 2, 8, 0, 0, 0, time.UTC)
	w := &watch{told: map[string]time.Time{"lookup": told}}
	for days, want := range map[int]bool{1: false, 6: false, 7: true} {
		if w.due([]string{"lookup"}, told.AddDate(0, 0, days)) != want {
			t.Errorf("after %d days, want %t", days, want)
		}
	}
}

func TestOnlyChangesListsTheNewsThatTheWriterHadNoRoomFor(t *testing.T) {
	r := newRig(t)
	var lines []string
	for i := range maxNotes + 2 {
		lines = append(lines, fmt.Sprintf("Notice %d says that the ferry to the island is cancelled until the harbour wall and the long pier are both repaired and inspected.", i))
	}
	wal := r.listed("wal", strings.Join(lines, "\n\n"))
	var taken []cite.Note
	for _, line := range lines {
		taken = append(taken, note(wal, line, line))
	}
	r.plans("wal")
	r.scout("wal").Answer(notes(taken...))
	r.When(toWriter).Answer("No ferry [1].")
	answer := r.json(0, quick("--only-changes", "--token-budget", "24000", question)...).Result.Answer
	r.Has(answer, "No ferry [1].", lines[len(lines)-1]+" [1]")
	r.Has(answer+r.asked(toWriter)[0].Text, lines...)
}

func TestOnlyChangesLosesNoNewsToAnOutageOfOneLookup(t *testing.T) {
	r := newRig(t)
	wal := r.listed("wal", oneWriter+"\n\n"+timeouts)
	r.Find("busy", wal, r.Page("other", "So that the lookups do not share a scout."))
	args := quick("--only-changes", "--scheduled", question)
	r.When(toPlanner).Answer(`{"queries":["wal","busy"]}`).Forever()
	r.When(toWriter).Answer("So it is [1].").Forever()
	r.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter))).Forever()
	down := flowtest.Reply{Status: http.StatusServiceUnavailable}
	r.scout("busy").Reply(down).Reply(down).Reply(down).Reply(down).Answer(notes(note(wal, "Others wait.", timeouts)))
	if out := r.json(1, args...); out.Status != "failed" || !strings.Contains(out.raw, "is unavailable") {
		t.Errorf("got %s", out.raw)
	}
	r.Run(0, args...)
	r.Has(r.asked(toWriter)[0].Text, "Others wait.")
}
