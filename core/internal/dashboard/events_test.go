package dashboard_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"

	"aiflow/core/flowtest/apptest"
)

type event struct{ id, name, data string }

// watch returns a function that reads up to the first event whose data holds a text.
func (r *rig) watch(id string) (until func(text string) event) {
	r.Helper()
	resp, err := http.DefaultClient.Do(r.request(get, "/api/runs/"+id+"/events", ""))
	r.Must(err)
	r.Cleanup(func() { resp.Body.Close() })
	lines := bufio.NewScanner(resp.Body)
	return func(text string) (e event) {
		r.Helper()
		for lines.Scan() {
			switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
			case "id":
				e.id = value
			case "event":
				e.name = value
			case "data":
				if e.data = value; strings.Contains(value, text) {
					return e
				}
				e = event{}
			}
		}
		r.Fatalf("the stream ended without %q", text)
		return e
	}
}

func TestEventsComeLiveAndResumeAfterARestart(t *testing.T) {
	r, release := install(t, scouting).serve(), make(chan struct{})
	r.When("q").Say("An answer.").After(release)
	id := r.start("try", "q")
	until := r.watch(id)
	first := until("asking the scout")
	close(release)
	until("the scout is back")
	if last := until(`"status":"done"`); first.name != "progress" || last.name != "end" {
		t.Errorf("the events are %+v and %+v", first, last)
	}

	r.daemon.Stop()
	path := "/api/runs/" + id + "/events"
	rest := r.serve().want(200, get, path, "", "Last-Event-ID", first.id).body
	r.Has(rest, "the scout is back", "event: end", "An answer.")
	r.Lacks(rest, "asking the scout")
	r.Has(r.get(path), "asking the scout")
	r.want(400, get, path, "", "Last-Event-ID", "first")
}

func TestAStreamFollowsAnotherProcessAndDoesNotHoldUpAShutdown(t *testing.T) {
	r := install(t, asking).serve()
	id := r.start("try", "A")
	until := r.watch(id)
	until("The plan: A")
	r.Run(3, "runs", "revise", id, "B")
	if e := until("The plan: B"); e.name != "status" || apptest.Decode[run](r, e.data).QuestionID == "" {
		t.Errorf("the event is %+v", e)
	}
	r.daemon.Stop()
}
