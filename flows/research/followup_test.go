package research

import (
	"context"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

func TestAChatReplyStartsFromTheStoredPages(t *testing.T) {
	o := newOwner(t)
	tg := flowtest.NewTelegram(t)
	o.env = append(o.env, tg.Env()...)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() { o.start(ctx, "serve"); close(stopped) }()
	defer func() { stop(); <-stopped }()

	const checkpoints = "A checkpoint runs every 1,000 pages."
	wal := o.listed("wal", oneWriter+"\n\n"+timeouts+"\n\n"+checkpoints)
	o.When(toGaps).Answer(`{"queries":[]}`).Forever()
	o.plans("wal")
	o.When(toScout).
		Answer(notes(note(wal, "Writers take turns.", oneWriter))).
		Answer(notes(note(wal, "The wait is 5 seconds.", timeouts))).
		Answer(notes(note(wal, "It runs every 1000 pages.", checkpoints)))
	o.When(toFollowUp).Answer(`{"question":"How long do other writers wait?"}`).Answer(`{"question":"When is a checkpoint?","pages":["s000000"]}`)
	o.When(toWriter).Answer("One at a time [1].").Answer("Five seconds [1].").Answer("Every thousand pages [1].")

	tg.Say("/research who may write — and why?")
	first := tg.Wait("One at a time [1].")
	tg.Post(flowtest.TelegramMessage{Text: "--and the others?", ReplyTo: first.ID})
	second := tg.Wait("Five seconds [1].")
	tg.Post(flowtest.TelegramMessage{Text: "And checkpoints?", ReplyTo: second.ID})
	tg.Wait("Every thousand pages [1].")

	wantText(t, o.asked(toFollowUp)[0].Text, "who may write — and why?", "One at a time", "Source 1: ["+wal.ID+"] wal", "--and the others?")
	wantNoText(t, o.asked(toWriter)[1].Text, "One at a time")
	if o.Visits(wal.URL) != 1 || len(o.Searches()) != 1 {
		t.Errorf("%d visits and %d searches", o.Visits(wal.URL), len(o.Searches()))
	}
}

type listJob struct{ items []delivery.Item }

func (j *listJob) Run(context.Context) (delivery.Report, error) {
	return delivery.Report{Items: j.items}, nil
}

func TestAFollowUpReadsTheItemsOfAnyFlowAndSearchesOn(t *testing.T) {
	o := newOwner(t)
	kiln, wal, busy := o.Page("kiln", "The kiln cools overnight."), o.Page("wal", oneWriter), o.listed("busy", timeouts)
	o.flows = append(o.flows, flow.Flow{Name: "list", Help: "List", New: func() flow.Job {
		return &listJob{items: []delivery.Item{{Title: "Kilns", URL: kiln.URL}, {Title: "Logs", URL: wal.URL}}}
	}})
	listed := o.json(0, "list")
	o.When("Item 2: [" + wal.ID + "] Logs").Answer(encode(followUpPlan{Question: "What about logs?", Pages: []string{wal.ID}, Queries: []string{"busy"}}))
	o.scout("busy").Answer(notes(note(busy, "Others wait.", timeouts)))
	o.When(oneWriter).Answer(notes(note(wal, "Writers take turns.", oneWriter)))
	o.When(toWriter).Answer("One writes [" + wal.ID + "], others wait [" + busy.ID + "].")

	wantText(t, o.run(0, "follow-up", "--depth", "quick", listed.RunID, "More on the second one"), "One writes [1], others wait [2].", wal.URL, busy.URL)
	if o.Visits(kiln.URL) > 0 {
		t.Error("an item that nobody asked about was read")
	}
}
