package dashboard_test

import (
	"context"
	"net/http"
	"slices"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

func TestAChosenButtonStaysMarkedInChatAndOnThePage(t *testing.T) {
	up, down := delivery.Button{Label: "Up", Flow: "pick", Args: []string{"up"}}, delivery.Button{Label: "Down", Flow: "pick", Args: []string{"down"}}
	r := install(t, func(context.Context, *tryJob) (delivery.Report, error) {
		return delivery.Report{Items: []delivery.Item{{Title: "A story", Buttons: []delivery.Button{up, down}}}}, nil
	})
	r.Flows = append(r.Flows, flow.Flow{Name: "pick", Role: flow.Instant, New: func() flow.Job {
		return &tryJob{do: func(ctx context.Context, j *tryJob) (delivery.Report, error) {
			if j.Text == "up" {
				return delivery.Report{Quiet: true}, flow.ChooseButton(ctx, up, down)
			}
			return delivery.Report{Quiet: true}, flow.ChooseButton(ctx, down, up)
		}}
	}})
	tg := r.WithBot()
	id := r.serve().await(r.start("try"), "done").ID
	shows := func(message int, labels ...string) {
		t.Helper()
		tg.WaitUntil("the mark", func() bool {
			sent := tg.Sent()
			return len(sent) > message && slices.EqualFunc(slices.Concat(sent[message].Buttons...), labels,
				func(key flowtest.TelegramButton, label string) bool { return key.Label == label })
		})
	}
	story, page := tg.Wait("A story"), r.page("/runs/"+id)
	tg.Press(flowtest.Owner, story, "1 Up")
	shows(0, "1 Up ✓", "1 Down")
	live := r.want(200, get, "/runs/"+id, "", "Aiflow-Seen", page.Find("body").AttrOr("data-seen", ""))
	r.Has(r.parse(live.body).Find("[aria-pressed]").Text(), "Up ✓")

	tg.Fail("editMessageReplyMarkup", 1, flowtest.TelegramFault{Status: http.StatusBadGateway})
	r.click(303, page, "Down")
	shows(0, "1 Up", "1 Down ✓")
	if got := r.page("/runs/" + id).Find("[aria-pressed]").Text(); got != "Down ✓" {
		t.Errorf("the page marks %q", got)
	}

	// A message that the owner has deleted holds up nothing, and a new one has the mark.
	tg.Fail("editMessageReplyMarkup", 1, flowtest.TelegramFault{Status: http.StatusBadRequest, Description: "Bad Request: message to edit not found"})
	r.click(303, page, "Up")
	tg.Say("/run " + id)
	shows(1, "1 Up ✓", "1 Down")
}
