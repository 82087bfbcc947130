package dashboard_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
)

const get, post = http.MethodGet, http.MethodPost

type step struct {
	ID       string
	InFlight bool `json:"in_flight"`
}

func (r *rig) steps(id string) []step {
	r.Helper()
	return apptest.Decode[struct{ Steps []step }](r, r.get("/api/runs/"+id+"/steps")).Steps
}

func TestARunWithItsStepsAndItsCost(t *testing.T) {
	r, release := install(t, scouting).serve(), make(chan struct{})
	r.When("who writes?").Say("One at a time.").Using(flowtest.Usage{Input: 1000, Output: 500}).After(release)
	id := r.start("try", "--max-cost", "0.5", "who writes?")
	r.Await(1)
	flying := r.steps(id)
	if len(flying) != 1 || !flying[0].InFlight {
		t.Fatalf("the steps are %+v", flying)
	}
	call := "/api/runs/" + id + "/steps/" + flying[0].ID
	r.Has(r.get(call), "the call is in flight")
	r.Has(r.page("/runs/"+id).Find(".legend .flying").Text(), "in flight")
	close(release)

	if done := r.await(id, "done"); done.Origin != "http" || string(done.Result) != `"One at a time."` {
		t.Errorf("the run is %+v", done)
	}
	r.Has(r.get(call), "You are the scout.", "who writes?", `"title":"reply from gpt-4.1-mini","text":"One at a time."`)
	const used = `"calls":1,"input_tokens":1000,"output_tokens":500,"cached_tokens":0,"cost_usd":0.0012`
	r.Has(r.get("/api/runs/"+id+"/cost"), `"total":{`+used, `"by":{"agent":[{"name":"scout",`+used, `"model":[{"name":"gpt-4.1-mini",`+used)
	r.Has(r.get("/api/cost?days=1"), `"today":{`+used, `"name":"try",`+used)
	r.Has(r.Run(0, "runs", "show", id, "--audit").All(), "http client 127.0.0.1")

	metrics := r.get("/metrics")
	exposition := regexp.MustCompile(`^(# HELP \w+ .+\n# TYPE \w+ (gauge|counter)\n(\w+(\{(\w+="[^"]*",?)+\})? [\d.]+\n)*)+$`)
	if !exposition.MatchString(metrics) {
		t.Errorf("not Prometheus's format:\n%s", metrics)
	}
	r.Has(metrics, `aiflow_runs{flow="try",status="done"} 1`+"\n", "aiflow_tokens_total 1500\n",
		`aiflow_spent_dollars{period="day"} 0.0012`, `aiflow_cap_dollars{period="month"} 50`)
}

func TestAKeyStartsOneRunHoweverOftenItIsSent(t *testing.T) {
	r := install(t, echo).serve()
	const body = `{"flow":"try","args":["once"]}`
	got := make([]response, 6)
	var senders sync.WaitGroup
	for i := range got {
		senders.Go(func() { got[i] = r.send(post, "/api/runs", body, "Idempotency-Key", "k1") })
	}
	senders.Wait()
	r.daemon.Stop()
	got = append(got, r.serve().send(post, "/api/runs", `{ "args": ["once"], "flow": "try" }`, "Idempotency-Key", `"k1"`))

	var statuses []int
	for _, one := range got {
		if statuses = append(statuses, one.status); one.header.Get("Location") != got[0].header.Get("Location") {
			t.Errorf("the runs differ: %s and %s", one.body, got[0].body)
		}
	}
	if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 200, 200, 200, 200, 200, 201}) {
		t.Errorf("the statuses are %v", statuses)
	}
	r.Has(r.want(422, post, "/api/runs", `{"flow":"try","args":["twice"]}`, "Idempotency-Key", "k1").body, "for another request")
	if runs := apptest.Decode[struct{ Runs []run }](r, r.get("/api/runs")).Runs; len(runs) != 1 {
		t.Errorf("there are %d runs", len(runs))
	}
}

func TestAScriptCanKeepItsResultOutOfChat(t *testing.T) {
	r := install(t, echo)
	tg := r.WithBot()
	unsent := apptest.Decode[run](r, r.serve().want(201, post, "/api/runs", `{"flow":"try","args":["kilns"],"no_send":true}`).body)
	r.await(unsent.ID, "done")
	r.start("try", "looms")
	tg.Wait("looms")
	for _, message := range tg.Sent() {
		r.Lacks(message.Text, "kilns")
	}
}

func TestPagesOfRunsNeitherSkipNorRepeat(t *testing.T) {
	r := install(t, echo).serve()
	var ids []string
	for i := range 5 {
		ids = append(ids, r.start("try", fmt.Sprint("Topic ", i)))
	}
	instant := r.start("try echo", "hello")
	list := func(query string) (found []string, next string) {
		page := apptest.Decode[struct {
			Runs []run
			Next string
		}](r, r.get("/api/runs?"+query))
		for _, run := range page.Runs {
			found = append(found, run.ID)
		}
		return found, page.Next
	}
	seen, next := list("limit=2")
	for r.start("try", "a newer one"); next != ""; {
		var more []string
		more, next = list("limit=2&before=" + next)
		seen = append(seen, more...)
	}
	if slices.Reverse(seen); !slices.Equal(seen, ids) {
		t.Errorf("saw %q, want %q", seen, ids)
	}
	for query, want := range map[string][]string{"q=topic+" + ids[3][:8]: {ids[3]}, "flow=try+echo": {instant}, "status=failed": nil} {
		if got, _ := list(query); !slices.Equal(got, want) {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
}

func TestMistakesAreNamedAndStartNothing(t *testing.T) {
	r := install(t, echo).serve()
	for body, want := range map[string]string{
		``:                                              "the flow is missing",
		`{"flow":"tri"}`:                                `did you mean \"try\"`,
		`{"flow":"try"`:                                 "unexpected EOF",
		`{"flow":"try"} {}`:                             "something follows",
		`{"flow":"try","arg":[]}`:                       `unknown field \"arg\"`,
		`{"flow":"try","args":"a b"}`:                   "args cannot be a JSON string",
		`{"flow":"try","args":["--cuont=1"]}`:           "did you mean --count",
		`{"flow":"try","args":["--count=x"]}`:           "--count",
		`{"flow":"try","args":["--script=ls"]}`:         "only in the server's shell",
		`{"flow":"try","args":["--scheduled"]}`:         "only in the server's shell",
		`{"flow":"try","args":["--dir=."]}`:             "cannot name files",
		`{"flow":"try","args":["--doc=openapi.yaml"]}`:  "cannot name files",
		`{"flow":"try","args":["--from=openapi.yaml"]}`: "cannot name files",
	} {
		r.Has(r.want(400, post, "/api/runs", body).body, want)
	}
	for _, query := range []string{"limit=0", "limit=201", "status=odd", "before=nothing", "q=" + strings.Repeat("a+", 11)} {
		r.want(400, get, "/api/runs?"+query, "")
	}
	for _, path := range []string{"", "/steps", "/steps/x", "/cost", "/files", "/files/x", "/events"} {
		r.Has(r.want(404, get, "/api/runs/nothing"+path, "").body, `run \"nothing\"`)
	}
	r.Has(r.want(400, get, "/api/runs?page=2", "").body, `no parameter \"page\"`, "before")
	r.Has(r.want(400, get, "/api/cost?day=1", "").body, `no parameter \"day\"`, "days")
	r.Has(r.want(405, http.MethodDelete, "/api/runs", "").header.Get("Allow"), "GET, POST")
	r.want(404, get, "/api/nothing", "")
	r.want(405, get, "/api/runs/nothing/cancel", "")
	r.Has(r.want(413, post, "/api/runs/nothing/answer", strings.Repeat(" ", 1<<20+1), "Expect", "100-continue").body, "1 MiB")
	r.Has(r.get("/api/runs"), `"runs":[]`)

	flows := r.get("/api/flows")
	r.Has(flows, `"name":"count"`, `"name":"max-cost"`, `"takes_file":true`)
	r.Lacks(flows, `"script"`, `"dir"`, `"scheduled"`)
}

func TestFilesGoInAndComeOutAsText(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n...."
	r := install(t, func(_ context.Context, j *tryJob) (delivery.Report, error) {
		return delivery.Report{Files: []delivery.File{
			{Name: j.Doc.Name, Data: j.Doc.Data}, {Name: "shot 1.png", Data: []byte(png)}, {Name: "app.zip", Data: []byte("PK\x03\x04")},
		}}, nil
	}).serve()
	const page = "<html><script>alert(1)</script>"
	body := `{"flow":"try","file":{"name":"../a/index.html","data":"` + base64.StdEncoding.EncodeToString([]byte(page)) + `"}}`
	id := apptest.Decode[run](r, r.want(201, post, "/api/runs", body).body).ID
	r.await(id, "done")

	var got []string
	for _, file := range apptest.Decode[struct{ Files []struct{ Name, URL string } }](r, r.get("/api/runs/"+id+"/files")).Files {
		resp := r.want(200, get, file.URL, "")
		r.Has(resp.header.Get("Content-Security-Policy"), "sandbox")
		got = append(got, file.Name, resp.header.Get("Content-Type"), resp.body)
	}
	want := []string{"index.html", "text/plain; charset=utf-8", page, "shot 1.png", "image/png", png, "app.zip", "application/octet-stream", "PK\x03\x04"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	r.want(404, get, "/api/runs/"+id+"/files/..%2F..%2Faiflow.db", "")
}

func TestCancelAndResumeWithOtherOptions(t *testing.T) {
	r := install(t, scouting).serve()
	r.When("slow").Hang().Say("At last.").OnModel("gpt-4.1")
	id := r.start("try", "slow", "--model", "gpt-4.1")
	path := "/api/runs/" + id
	r.Await(1)
	r.Has(r.want(409, post, path+"/resume", "").body, "already running")
	r.want(200, post, path+"/cancel", "")
	r.await(id, "cancelled")
	r.Has(r.want(409, post, path+"/cancel", "").body, "already ended")
	r.Has(r.want(400, post, path+"/resume", `{"args":["--scheduled"]}`).body, "only in the server's shell")
	r.Has(r.want(400, post, path+"/resume", `{"args":["more"]}`).body, "unexpected argument")

	r.want(200, post, path+"/resume", `{"args":["--token-budget","1"]}`)
	r.Has(string(r.await(id, "failed").Error), "--token-budget")
	r.want(200, post, path+"/resume", `{"args":["--token-budget","1000000"]}`)
	r.Has(string(r.await(id, "done").Text), "At last.")
}

func TestAnAnswerHoldsOnlyForTheQuestionThatItNames(t *testing.T) {
	r := install(t, asking).serve()
	id, other := r.start("try", "A"), r.await(r.start("try", "Z"), "waiting")
	answer := func(status int, question, rest string) string {
		t.Helper()
		return r.want(status, post, "/api/runs/"+id+"/answer", `{"question_id":"`+question+`",`+rest+`}`).body
	}
	first := r.await(id, "waiting")
	if r.Has(string(first.Text), "The plan: A"); !slices.Equal(first.Choices, []string{"Fast", "Careful"}) {
		t.Errorf("the choices are %q", first.Choices)
	}
	r.Has(answer(400, "", `"decision":"approve"`), "question_id is missing")
	r.Has(answer(400, first.QuestionID, `"decision":"yes"`), "approve, revise or reject")
	r.Has(answer(400, first.QuestionID, `"decision":"revise","notes":" "`), "needs notes")
	r.Has(answer(409, other.QuestionID, `"decision":"approve"`), "no longer open")
	answer(200, first.QuestionID, `"decision":"revise","notes":"B"`)

	second := r.await(id, "waiting")
	r.Has(answer(409, first.QuestionID, `"decision":"approve"`), "has its answer already")
	r.Has(answer(400, second.QuestionID, `"decision":"approve","notes":"Cautious"`), "takes no notes")
	r.Has(answer(400, second.QuestionID, `"decision":"approve","choice":"Cautious"`), "its choices are Fast, Careful")
	r.Has(answer(400, second.QuestionID, `"decision":"reject","choice":"Careful"`), "only be sent with the decision approve")
	answer(200, second.QuestionID, `"decision":"approve","choice":"Careful"`)
	r.Has(string(r.await(id, "done").Result), "approve B Careful")
	r.await(other.ID, "waiting")
}

func TestAMissedGateIsToldFromAPass(t *testing.T) {
	r := install(t, func(_ context.Context, j *tryJob) (delivery.Report, error) {
		return delivery.Report{Missed: j.Loud}, nil
	}).serve()
	missed, passed := r.await(r.start("try", "--loud"), "done").ID, r.await(r.start("try"), "done").ID
	for _, path := range []string{"/api/runs/%s", "/api/runs?q=%s", "/api/runs/%s/events"} {
		r.Has(r.get(fmt.Sprintf(path, missed)), `"missed":true`)
		r.Lacks(r.get(fmt.Sprintf(path, passed)), `"missed":true`)
	}
}
