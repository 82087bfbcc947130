package dashboard_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest/apptest"
)

const token = "a-token-for-the-tests"

// A rig is an installation with a flow named "try", whose work the test supplies.
type rig struct {
	*apptest.Rig
	daemon *apptest.Process
	url    string
}

type tryJob struct {
	do     work
	Text   string          `arg:"TEXT,optional" ask:"What to try?"`
	Count  int             `flag:"count" help:"how many"`
	Loud   bool            `flag:"loud"`
	From   []flow.Location `flag:"from"`
	Script string          `flag:"script" local:"true"`
	Dir    flow.Path       `flag:"dir"`
	Doc    flow.File       `flag:"doc"`
}

type work func(context.Context, *tryJob) (delivery.Report, error)

func (j *tryJob) Run(ctx context.Context) (delivery.Report, error) { return j.do(ctx, j) }

func echo(_ context.Context, j *tryJob) (delivery.Report, error) {
	return delivery.Report{Markdown: delivery.Escape("echo: " + j.Text), Result: j}, nil
}

func scouting(ctx context.Context, j *tryJob) (delivery.Report, error) {
	flow.Progress(ctx, "asking the scout")
	said, err := agent.Agent[string]{Name: "scout"}.Run(ctx, j.Text)
	flow.Progress(ctx, "the scout is back")
	return delivery.Report{Markdown: said, Result: said}, err
}

// asking asks again after each revision, with the notes.
func asking(ctx context.Context, j *tryJob) (delivery.Report, error) {
	for plan := j.Text; ; {
		answer, err := flow.Ask(ctx, flow.Question{Text: "Go ahead?", Markdown: "The plan: " + plan, Choices: []string{"Fast", "Careful"}})
		if err != nil || answer.Decision != flow.Revise {
			return delivery.Report{Result: string(answer.Decision) + " " + plan + " " + answer.Notes}, err
		}
		plan = answer.Notes
	}
}

func install(t *testing.T, do work) *rig {
	t.Parallel()
	r := &rig{Rig: apptest.New(t, flow.Flow{
		Name: "try", Help: "Try something", New: func() flow.Job { return &tryJob{do: do} },
		Prompts:  fstest.MapFS{"prompts/scout.md": {Data: []byte("You are the scout.")}},
		Commands: []flow.Flow{{Name: "try echo", Help: "Echo", Role: flow.Instant, New: func() flow.Job { return &tryJob{do: echo} }}},
	})}
	r.Set("AIFLOW_HTTP_TOKEN=" + token)
	return r
}

func (r *rig) serve() *rig {
	r.Helper()
	r.daemon, r.url = r.Dashboard()
	return r
}

type response struct {
	status int
	header http.Header
	body   string
}

// request takes headers as names and values by turns. It has the token, unless they say otherwise.
func (r *rig) request(method, path, body string, headers ...string) *http.Request {
	r.Helper()
	req, err := http.NewRequestWithContext(r.Context(), method, r.url+path, strings.NewReader(body))
	r.Must(err)
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	return req
}

// send follows no redirect, and holds whatever the OpenAPI document describes to it.
func (r *rig) send(method, path, body string, headers ...string) response {
	r.Helper()
	resp, err := http.DefaultTransport.RoundTrip(r.request(method, path, body, headers...))
	r.Must(err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	r.Must(err)
	got := response{resp.StatusCode, resp.Header, string(data)}
	r.conform(r.request(method, path, body, headers...), got)
	return got
}

func (r *rig) want(status int, method, path, body string, headers ...string) response {
	r.Helper()
	got := r.send(method, path, body, headers...)
	if got.status != status {
		r.Fatalf("%s %s gave %d, want %d\n%s", method, path, got.status, status, got.body)
	}
	return got
}

func (r *rig) get(path string) string {
	r.Helper()
	return r.want(http.StatusOK, http.MethodGet, path, "").body
}

type run struct {
	ID                           string `json:"run_id"`
	QuestionID                   string `json:"question_id"`
	Status, Origin, Command      string
	Error, Question, Text, Notes json.RawMessage
	Choices                      []string
	Result                       json.RawMessage
}

func (r *rig) start(flow string, args ...string) string {
	r.Helper()
	body, err := json.Marshal(map[string]any{"flow": flow, "args": append([]string{}, args...)})
	r.Must(err)
	return apptest.Decode[run](r, r.want(http.StatusCreated, http.MethodPost, "/api/runs", string(body)).body).ID
}

func (r *rig) await(id, status string) (got run) {
	r.Helper()
	r.Eventually("run "+id+" to be "+status, func() bool {
		got = apptest.Decode[run](r, r.get("/api/runs/"+id))
		return got.Status == status
	})
	return got
}
