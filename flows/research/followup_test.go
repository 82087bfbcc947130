package research

import (
	"context"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

func TestAChatReplyStartsFromTheStoredPages(t *testing.T) {
	r := newRig(t)
	r.judgeAgrees()
	tg := r.Chat()

	const checkpoints = "A checkpoint runs every 1,000 pages."
	wal := r.listed("wal", oneWriter+"\n\n"+timeouts+"\n\n"+checkpoints)
	r.When(toGaps).Answer(`{"queries":[]}`).Forever()
	r.plans("wal")
	r.When(toScout).
		Answer(notes(note(wal, "Writers take turns.", oneWriter))).
		Answer(notes(note(wal, "The wait is 5 seconds.", timeouts))).
		Answer(notes(note(wal, "It runs every 1000 pages.", checkpoints)))
	r.When(toFollowUp).Answer(`{"question":"How long do other writers wait?"}`).Answer(`{"question":"When is a checkpoint?","pages":["s000000"]}`)
	r.When(toWriter).Answer("One at a time [1].").Answer("Five seconds [1].").Answer("Every thousand pages [1].")

	tg.Say("/research who may write — and why?")
	first := tg.Wait("One at a time [1].")
	tg.Post(flowtest.TelegramMessage{Text: "--and the others?", ReplyTo: first.ID})
	second := tg.Wait("Five seconds [1].")
	tg.Post(flowtest.TelegramMessage{Text: "And checkpoints?", ReplyTo: second.ID})
	tg.Wait("Every thousand pages [1].")

	r.Has(r.asked(toFollowUp)[0].Text, "who may write — and why?", "One at a time", "Source 1: ["+wal.ID+"] wal", "--and the others?")
	r.Lacks(r.asked(toWriter)[1].Text, "One at a time")
	if r.Visits(wal.URL) != 1 || len(r.Searches()) != 1 {
		t.Errorf("%d visits and %d searches", r.Visits(wal.URL), len(r.Searches()))
	}
}

type listJob struct{ items []delivery.Item }

func (j *listJob) Run(context.Context) (delivery.Report, error) {
	return delivery.Report{Items: j.items}, nil
}

func TestAFollowUpReadsTheItemsOfAnyFlowAndSearchesOn(t *testing.T) {
	r := newRig(t)
	kiln, wal, busy := r.Page("kiln", "The kiln cools overnight."), r.Page("wal", oneWriter), r.listed("busy", timeouts)
	r.Flows = append(r.Flows, flow.Flow{Name: "list", Help: "List", New: func() flow.Job {
		return &listJob{items: []delivery.Item{{Title: "Kilns", URL: kiln.URL}, {Title: "Logs", URL: wal.URL}}}
	}})
	listed := r.json(0, "list")
	r.When("Item 2: [" + wal.ID + "] Logs").Answer(encode(followUpPlan{Question: "What about logs?", Pages: []string{wal.ID}, Queries: []string{"busy"}}))
	r.scout("busy").Answer(notes(note(busy, "Others wait.", timeouts)))
	r.When(oneWriter).Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	r.When(toWriter).Answer("One writes [" + wal.ID + "], others wait [" + busy.ID + "].")

	r.Has(r.Run(0, "follow-up", "--depth", "quick", listed.RunID, "More on the second one").All(), "One writes [1], others wait [2].", wal.URL, busy.URL)
	if r.Visits(kiln.URL) > 0 {
		t.Error("an item that nobody asked about was read")
	}
}
