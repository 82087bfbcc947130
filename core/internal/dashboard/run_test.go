package dashboard_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"aiflow/core/delivery"
)

func TestEachAttemptAtACallHasItsOwnBarAndState(t *testing.T) {
	r, release := install(t, scouting).serve(), make(chan struct{})
	r.When("q").Hang().Say("An answer.").After(release)
	id := r.start("try", "q")
	bars := func(want string) {
		t.Helper()
		var kinds []string
		end := 0.0
		for _, bar := range r.page("/runs/" + id).Find(".lane rect").EachIter() {
			var x, width float64
			_, err := fmt.Sscanf(bar.AttrOr("x", "")+bar.AttrOr("width", ""), "%f%%%f%%", &x, &width)
			if r.Must(err); x < end-1 { // the thinnest bar is widened
				t.Errorf("a bar starts at %v%%, within one that ends at %v%%", x, end)
			}
			kinds, end = append(kinds, bar.AttrOr("class", "")), x+width
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("the bars are %q, want %q", got, want)
		}
	}
	r.Await(1)
	r.click(303, r.page("/runs/"+id), "Cancel")
	r.await(id, "cancelled")
	bars("stopped")
	r.Has(r.page("/runs/"+id).Find(".steps").Text(), "cancelled")

	r.click(303, r.page("/runs/"+id), "Resume")
	r.Await(2)
	bars("stopped flying")
	close(release)
	r.await(id, "done")
	bars("stopped model")
	r.Has(r.get("/api/runs/"+id+"/steps"), `"state":"cancelled"`, `"state":"done"`)
}

func TestAFailedRunIsStartedAgainOnce(t *testing.T) {
	var tries atomic.Int32
	r := install(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		if tries.Add(1) == 1 {
			return delivery.Report{}, errors.New("it broke")
		}
		return asking(ctx, j)
	}).serve()
	id := r.await(r.start("try", "--max-cost", "0.004", "A"), "failed").ID
	page := r.page("/runs/" + id)
	r.Has(page.Find(".stats").Text(), "of $0.0040")
	refused := r.parse(r.click(400, page, "Resume", "--max-cost", "lots", "--timeout", "3h").body)
	r.Has(strings.Join(refused.Find("#caps[open] input").Map(func(_ int, in *goquery.Selection) string { return in.AttrOr("value", "") }), ","), "lots,,3h")

	again := r.click(303, page, "Start again").runID()
	r.Has(string(r.await(again, "waiting").Text), "The plan: A")
	r.Has(r.want(409, post, "/api/runs/"+id+"/restart", "").body, again)
	r.want(409, post, "/api/runs/"+again+"/restart", "")
	r.want(200, post, "/api/runs/"+again+"/cancel", "")
	r.Has(r.want(201, post, "/api/runs/"+id+"/restart", "").body, `"command":"try --max-cost 0.004 A"`)
}
