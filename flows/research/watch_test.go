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
	o := newOwner(t)
	tg := flowtest.NewTelegram(t)
	o.env = append(o.env, tg.Env()...)
	const old, released = "The latest version is 3.45 today.", "The latest version is 3.4 today."
	wal := o.listed("wal", oneWriter+"\n\n"+old)
	watch := func(asked string, wantSent int, taken ...cite.Note) string {
		t.Helper()
		o.plans("wal")
		o.scout("wal").Answer(notes(taken...))
		out := o.run(0, quick("--only-changes", "--scheduled", asked)...)
		if len(tg.Sent()) != wantSent {
			t.Fatalf("%d messages, want %d:\n%s", len(tg.Sent()), wantSent, out)
		}
		return out
	}

	o.When(toWriter).Answer("One at a time [1].")
	watch(question, 1, note(wal, "Writers take turns.", oneWriter))
	wantText(t, watch("who may  write", 1, note(wal, "Only one can write.", "only one writer"), note(wal, "It is at 3.45.", old)), "Nothing new")

	o.Page("wal", oneWriter+"\n\n"+old+"\n\nAn advert for socks.")
	watch(question, 1, note(wal, "Writers queue.", oneWriter))

	o.Page("wal", oneWriter+"\n\n"+released)
	o.When(toWriter).Answer("Now 3.4 [1].")
	wantText(t, watch(question, 2, note(wal, "Writers queue.", oneWriter), note(wal, "It is at 3.4.", released)), "Now 3.4 [1].", "1 new since")
	wantText(t, o.asked(toScout)[3].Text, "bear on the question:\n"+released)
	wantNoText(t, o.asked(toWriter)[1].Text, oneWriter)
	watch(question, 2, note(wal, "It is at 3.4.", released))

	o.When(toWriter).Answer("Another question has its own past [1].")
	watch("What is new?", 3, note(wal, "It is at 3.4.", released))
}

func TestOnlyChangesIsNotQuietAboutFaultsAndLosesNoNews(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter)
	args := quick("--only-changes", question)
	o.When(toPlanner).Answer(`{"queries":["wal"]}`).Forever()
	o.When(toWriter).Answer("So it is [1].").Forever()
	o.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	o.run(0, args...)

	o.Page("wal", oneWriter+"\n\n"+timeouts)
	o.Find("wal")
	o.scout("wal").Answer(notes())
	if out := o.json(1, args...); out.Status != "failed" {
		t.Errorf("with nothing read, got %s", out.raw)
	}
	o.Find("wal", wal)
	o.scout("wal").Fail(http.StatusBadRequest)
	o.run(1, args...)
	fake := notes(note(wal, "Others wait.", "Invented words about waiting."))
	o.scout("wal").Answer(fake).Answer(fake)
	o.run(1, args...)

	o.scout("wal").Answer(notes(note(wal, "Others wait.", timeouts)))
	wantText(t, o.run(0, args...), "1 new since")
}

func TestOnlyChangesTellsOfEachLastingFaultOnce(t *testing.T) {
	o := newOwner(t)
	tg := flowtest.NewTelegram(t)
	o.env = append(o.env, tg.Env()...)
	wal, own := o.listed("wal", oneWriter), o.Page("own", timeouts)
	o.Block("blocked")
	o.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter))).Forever()
	o.When(timeouts).Answer(notes()).Forever()
	o.When(toWriter).Answer("So it is [1].")
	watch := func(wantSent int, queries ...string) string {
		t.Helper()
		o.plans(queries...)
		out := o.run(0, quick("--only-changes", "--scheduled", "price at "+own.URL)...)
		if len(tg.Sent()) != wantSent {
			t.Fatalf("%d messages, want %d:\n%s", len(tg.Sent()), wantSent, out)
		}
		return out
	}
	watch(1, "wal")
	o.Page("own", "")
	wantText(t, watch(2, "wal"), "could not be checked", "could not read "+own.URL)
	watch(2, "wal")
	wantText(t, watch(3, "wal", "blocked"), "blocked")
	watch(3, "wal", "blocked")
	o.Page("own", timeouts)
	watch(3, "wal")
	o.Page("own", "")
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
	o := newOwner(t)
	var lines []string
	for i := range maxNotes + 2 {
		lines = append(lines, fmt.Sprintf("Notice %d says that the ferry to the island is cancelled until the harbour wall and the long pier are both repaired and inspected.", i))
	}
	wal := o.listed("wal", strings.Join(lines, "\n\n"))
	var taken []cite.Note
	for _, line := range lines {
		taken = append(taken, note(wal, line, line))
	}
	o.plans("wal")
	o.scout("wal").Answer(notes(taken...))
	o.When(toWriter).Answer("No ferry [1].")
	answer := o.json(0, quick("--only-changes", "--token-budget", "24000", question)...).Result.Answer
	wantText(t, answer, "No ferry [1].", lines[len(lines)-1]+" [1]")
	wantText(t, answer+o.asked(toWriter)[0].Text, lines...)
}

func TestOnlyChangesLosesNoNewsToAnOutageOfOneLookup(t *testing.T) {
	o := newOwner(t)
	wal := o.listed("wal", oneWriter+"\n\n"+timeouts)
	o.Find("busy", wal)
	args := quick("--only-changes", "--scheduled", question)
	o.When(toPlanner).Answer(`{"queries":["wal","busy"]}`).Forever()
	o.When(toWriter).Answer("So it is [1].").Forever()
	o.scout("wal").Answer(notes(note(wal, "Writers take turns.", oneWriter))).Forever()
	down := flowtest.Reply{Status: http.StatusServiceUnavailable}
	o.scout("busy").Reply(down).Reply(down).Reply(down).Reply(down).Answer(notes(note(wal, "Others wait.", timeouts)))
	if out := o.json(1, args...); out.Status != "failed" || !strings.Contains(out.raw, "is unavailable") {
		t.Errorf("got %s", out.raw)
	}
	o.run(0, args...)
	wantText(t, o.asked(toWriter)[0].Text, "Others wait.")
}
