package digest

import (
	"net/http"
	"strings"
	"testing"

	"aiflow/core/flow"
)

func TestThePanelPutsFailingFeedsFirstAndReadsNone(t *testing.T) {
	r := withoutModel(t)
	r.Flows[0].Commands = append(r.Flows[0].Commands, flow.Flow{Name: "panel", Role: flow.Instant, New: newJob[panelJob]})
	sound := r.feed("Sound", item("One story"), item("Another matter"))
	dead := r.server(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	r.configure("feeds: [" + sound + ", " + dead + "]")
	before := r.Run(0, "panel").Stdout
	r.Has(before, "2 feeds", "Not read yet")
	r.Lacks(before, "Working", "Failing")

	r.Run(0, "digest")
	after := r.Run(0, "panel").Stdout
	failing, working, _ := strings.Cut(after, "Sound")
	r.Has(failing, "2 feeds, 1 failing", "Failing", "410")
	r.Has(working, "Working")
	if visits := r.Visits(sound); visits != 1 {
		t.Errorf("the feed was read %d times, by one digest and two panels", visits)
	}
}
