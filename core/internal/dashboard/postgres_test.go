package dashboard_test

import (
	"context"
	"net/url"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest/apptest"
	"aiflow/core/internal/store/pgtest"
)

func TestOneDaemonShowsAndAnswersTheRunOfAnotherOnPostgres(t *testing.T) {
	first := install(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		report, err := scouting(ctx, j)
		if err == nil {
			_, err = flow.Ask(ctx, flow.Question{Text: "Go ahead?", Files: []delivery.File{{Name: "plan.md", Data: []byte("Dig here.")}}})
		}
		return report, err
	})
	first.Config("schedules: [{name: leap, cron: '0 9 29 2 *', run: try news}]")
	first.Set("AIFLOW_DATABASE_URL=" + pgtest.New(t))
	first.When("treasure").Say("Found it.")
	second := &rig{Rig: first.With("AIFLOW_STATE_DIR=" + t.TempDir())}

	const order = `{"flow": "try", "args": ["treasure"]}`
	id := apptest.Decode[run](t, first.serve().want(201, post, "/api/runs", order, "Idempotency-Key", "dig").body).ID
	first.await(id, "waiting")
	session := first.want(303, post, "/login", url.Values{"token": {token}}.Encode(), "Authorization", "", "Content-Type", formType)
	cookie, _, _ := strings.Cut(session.header.Get("Set-Cookie"), ";")

	r := second.serve()
	r.Has(r.want(200, post, "/api/runs", order, "Idempotency-Key", "dig").body, id)
	for path, want := range map[string]string{
		"/?q=TREASURE&status=waiting&flow=try": id, "/runs/" + id: "Dig here.", "/runs/" + id + "/steps/" + r.steps(id)[0].ID: "Found it.",
		"/spend": "scout", "/schedules": "leap", "/evals": "No comparison", "/api/runs/" + id + "/cost": "scout",
		"/metrics": `aiflow_runs{flow="try",status="waiting"} 1`,
	} {
		r.Has(r.want(200, get, path, "", "Authorization", "", "Cookie", cookie).body, want)
	}
	r.click(303, r.page("/approvals"), "Approve")
	r.Has(string(first.await(id, "done").Result), "Found it.")
	r.want(404, get, "/runs/%00%ff", "")
	r.want(404, get, "/api/runs/%00%ff", "")
}
