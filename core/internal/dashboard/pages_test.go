package dashboard_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/core/internal/dashboard"
)

const formType = "application/x-www-form-urlencoded"

func (r *rig) parse(page string) *goquery.Document {
	r.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(page))
	r.Must(err)
	return doc
}

func (r *rig) page(path string) *goquery.Document {
	r.Helper()
	return r.parse(r.get(path))
}

// click sends the form of the button with this label as a browser would, with what is typed into it.
func (r *rig) click(status int, doc *goquery.Document, label string, typed ...string) response {
	r.Helper()
	button := doc.Find("button").FilterFunction(func(_ int, b *goquery.Selection) bool { return b.Text() == label })
	form := button.Closest("form")
	if id, apart := button.Attr("form"); apart {
		form = doc.Find("#" + id)
	}
	if form.Length() != 1 {
		r.Fatalf("there is no one form for %q in:\n%s", label, doc.Text())
	}
	fields := url.Values{}
	for _, input := range form.Find("[type=hidden]").AddSelection(button.Filter("[name]")).EachIter() {
		fields.Set(input.AttrOr("name", ""), input.AttrOr("value", ""))
	}
	for i := 0; i < len(typed); i += 2 {
		if form.Find(fmt.Sprintf("[name=%q]", typed[i])).Length() == 0 {
			r.Fatalf("the form has no field %s", typed[i])
		}
		fields.Set(typed[i], typed[i+1])
	}
	return r.want(status, post, form.AttrOr("action", ""), fields.Encode(), "Content-Type", formType)
}

func (resp response) runID() string { return strings.TrimPrefix(resp.header.Get("Location"), "/runs/") }

func TestASessionLastsUntilSignOutOrANewToken(t *testing.T) {
	r := install(t, echo).serve()
	for _, route := range dashboard.PageRoutes() {
		method, path, _ := strings.Cut(strings.NewReplacer("{$}", "", "{", "", "}", "").Replace(route), " ")
		r.Has(r.want(303, method, path, "", "Authorization", "").header.Get("Location"), "/login")
	}
	login := func(status int, token, next string) http.Header {
		return r.want(status, post, "/login", url.Values{"token": {token}, "next": {next}}.Encode(), "Authorization", "", "Content-Type", formType).header
	}
	as := func(session http.Header, status int, method, path string) {
		t.Helper()
		cookie, _, _ := strings.Cut(session.Get("Set-Cookie"), ";")
		r.want(status, method, path, "", "Authorization", "", "Cookie", cookie)
	}
	as(login(401, "mistyped-token", ""), 401, get, "/api/runs")
	first, second := login(303, " "+token+"\n", "/spend?days=7"), login(303, token, "//other.example/")
	if first.Get("Location") != "/spend?days=7" || second.Get("Location") != "/" {
		t.Errorf("they lead to %q and %q", first.Get("Location"), second.Get("Location"))
	}
	r.Has(first.Get("Set-Cookie"), "HttpOnly", "SameSite=Lax")
	r.Lacks(first.Get("Set-Cookie"), token)

	r.daemon.Stop()
	r.serve()
	as(first, 200, get, "/api/runs")
	as(first, 303, post, "/logout")
	as(first, 401, get, "/api/runs")
	as(second, 200, get, "/")
	r.daemon.Stop()
	r.Set("AIFLOW_HTTP_TOKEN=another-token")
	r.serve()
	as(second, 401, get, "/api/runs")
}

func TestTheFormStartsOneRunAndKeepsWhatWasTyped(t *testing.T) {
	r := install(t, echo).serve()
	form := r.page("/start")
	r.Lacks(form.Text(), "--script", "--dir")
	refused := r.parse(r.click(400, form, "Start try", "arg-TEXT", "a long thought", "--count", "many").body)
	r.Has(refused.Find("[role=alert]").Text(), "--count")
	r.Has(refused.Find("[name=arg-TEXT]").Text(), "a long thought")

	typed := []string{"arg-TEXT", "--loud\r\n  indented\r\n", "--count", " 3 ", "--from", "https://a.example/\r\n\r\nhttps://b.example/", "--max-cost", ""}
	id := r.click(303, form, "Start try", typed...).runID()
	if again := r.click(303, form, "Start try", typed...).runID(); again != id {
		t.Errorf("a second click started %s after %s", again, id)
	}
	r.Has(string(r.await(id, "done").Result), `"Text":"--loud\n  indented","Count":3,"Loud":false,"From":["https://a.example/","https://b.example/"]`)

	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	file, err := parts.CreateFormFile("file", "prd.md")
	r.Must(err)
	fmt.Fprint(file, "abc")
	r.Must(errors.Join(parts.WriteField("flow", "try"), parts.Close()))
	id = r.want(303, post, "/start", body.String(), "Content-Type", parts.FormDataContentType()).runID()
	r.Has(string(r.await(id, "done").Result), `{"name":"prd.md","data":"YWJj"}`)
	r.want(400, post, "/start", "flow=try&--script=ls", "Content-Type", formType)
}

func TestAStalePageApprovesNothingAndLosesNoNotes(t *testing.T) {
	r := install(t, asking).serve()
	id := r.await(r.start("try", "A"), "waiting").ID
	stale := r.page("/approvals")
	seen := []string{"Aiflow-Seen", stale.Find("body").AttrOr("data-seen", "")}
	r.want(204, get, "/approvals", "", seen...)
	r.click(303, stale, "Revise", "notes", "B")
	r.await(id, "waiting")
	r.want(200, get, "/approvals", "", seen...)

	r.Has(r.click(409, stale, "Fast").body, "has its answer already")
	fresh := r.parse(r.click(409, stale, "Revise", "notes", "my long notes").body)
	r.Has(fresh.Find(".question").Text(), "The plan: B", "my long notes")
	r.click(303, fresh, "Careful")
	r.Has(string(r.await(id, "done").Result), "approve B Careful")
	r.Has(r.get("/approvals"), "Nothing is waiting")
}

func TestAnApprovalDoesNotDropTypedNotes(t *testing.T) {
	r := install(t, asking).serve()
	id := r.await(r.start("try", "A"), "waiting").ID
	page := r.parse(r.click(400, r.page("/runs/"+id), "Fast", "notes", "but keep it small").body)
	r.Has(page.Find(".bad[role=alert]").Text(), "Nothing was approved")
	r.Has(page.Find("[name=notes]").Text(), "but keep it small")
	r.click(303, page, "Fast", "notes", " ")
	r.Has(string(r.await(id, "done").Result), "approve A Fast")
}

func TestAFailedRunIsResumedAndItsButtonsWork(t *testing.T) {
	r := install(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		report, err := scouting(ctx, j)
		report.Buttons = []delivery.Button{{Label: "Again", Flow: "try", Args: []string{"again"}}}
		report.Items = []delivery.Item{{Title: "A story", Buttons: []delivery.Button{{Label: "Like", Flow: "try echo", Args: []string{"liked"}}}}}
		return report, err
	}).serve()
	r.When("first").Say("Done.")
	r.When("again").Hang()
	id := r.await(r.start("try", "first", "--token-budget", "1"), "failed").ID
	r.click(303, r.page("/runs/"+id), "Resume", "--token-budget", "1000000")
	r.await(id, "done")

	page := r.page("/runs/" + id)
	r.Has(r.click(303, page, "Like").header.Get("Location"), "/runs/")
	r.Has(r.get("/api/runs?flow=try+echo"), `"command":"try echo liked"`)
	again := r.click(303, page, "Again").runID()
	r.Await(2)
	r.click(303, r.page("/runs/"+again), "Cancel")
	r.await(again, "cancelled")
	r.want(409, post, "/runs/"+id+"/press", "button=2", "Content-Type", formType)
}

type panelJob struct{ report delivery.Report }

func (j *panelJob) Run(context.Context) (delivery.Report, error) { return j.report, nil }

func TestOutsideTextStaysTextOnEveryPage(t *testing.T) {
	const odd = `"'><x-odd onclick=go()>`
	source := delivery.Source{Title: odd, URL: "javascript:go()"}
	report := delivery.Report{
		Title: odd, Markdown: odd + " [a](javascript:go()) " + token, Notes: []string{odd}, Checks: []string{odd}, Sources: []delivery.Source{source},
		Items: []delivery.Item{{Title: odd, URL: source.URL, Source: odd, Code: odd, Summary: odd, Remark: odd, Also: []delivery.Source{source}}},
		Files: []delivery.File{
			{Name: odd + ".md", Data: []byte(odd)}, {Name: "a.html", Data: []byte(odd)}, {Name: odd + ".png"},
			{Name: "a.patch", Data: []byte("diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -7,2 +7,2 @@\n same\n-old\n+" + odd + "\u202e\n")},
		},
		Buttons: []delivery.Button{{Label: odd, Flow: "try"}},
	}
	r := install(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		flow.Progress(ctx, odd)
		switch j.Count {
		case 1:
			_, err := flow.Ask(ctx, flow.Question{Text: odd, Markdown: odd, Files: report.Files, Choices: []string{"<x-odd>"}})
			return report, err
		case 2:
			return report, errors.New(odd)
		}
		_, err := scouting(ctx, j)
		return report, err
	})
	r.Flows[0].Commands = append(r.Flows[0].Commands, flow.Flow{Name: "board", Help: "Board", Role: flow.Panel, New: func() flow.Job { return &panelJob{report} }})
	r.serve().When("x-odd").Say(odd)
	done := r.await(r.start("try", odd), "done").ID
	for _, path := range []string{
		"/runs/" + done, "/runs/" + done + "/steps/" + r.steps(done)[0].ID,
		"/runs/" + r.await(r.start("try", "--count=1"), "waiting").ID, "/runs/" + r.await(r.start("try", "--count=2"), "failed").ID,
		"/", "/?q=" + url.QueryEscape(odd), "/approvals", "/panels/board", "/search?q=odd", "/start?arg-TEXT=" + url.QueryEscape(odd),
	} {
		page := r.page(path)
		r.Has(page.Text(), odd)
		r.Lacks(page.Text(), token)
		if found := page.Find("x-odd, [onclick], [style], [href^=javascript]"); found.Length() > 0 {
			t.Errorf("%s has %v", path, found.Nodes[0])
		}
	}
	var rows []string
	for _, row := range r.page("/runs/" + done).Find(".diff tr").EachIter() {
		rows = append(rows, row.AttrOr("class", "")+":"+strings.Join(row.Children().Map(func(_ int, cell *goquery.Selection) string { return cell.Text() }), "|"))
	}
	r.Has(strings.Join(rows, "\n"), "same:7|7|same\ndel:8||old\nadd:|8|"+odd+"⟨U+202E⟩")
	r.Has(r.parse(r.want(404, get, "/runs/"+url.PathEscape("<x-odd>"), "").body).Text(), "<x-odd>")
}

func TestSpendSchedulesAndEvalsShowWhatHappened(t *testing.T) {
	r := install(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		said, failures := flow.Each(ctx, "part", 2, []string{j.Text, j.Text}, agent.Agent[string]{Name: "scout"}.Run)
		return delivery.Report{Markdown: strings.Join(said, " ")}, errors.Join(failures...)
	})
	r.Config("limits: {day_cost: 0.05, schedule_share: 0}\nschedules: [{name: leap, cron: '0 9 29 2 *', run: try news}]")
	r.When("topic").Say("Fine.").Using(flowtest.Usage{Input: 100, Output: 100}).Forever()
	id := r.serve().await(r.start("try", "topic"), "done").ID
	if lanes := r.page("/runs/" + id).Find("summary.lane:has(rect.model)"); lanes.Length() != 2 {
		t.Errorf("%d lanes for two agents", lanes.Length())
	}
	spend := r.page("/spend?days=7")
	r.Has(spend.Find(".gauge").First().Text(), "$0.0004 of $0.05")
	r.Has(spend.Find(".line").Text(), "scout$0.0004", "gpt-4.1-mini$0.0004")
	r.Has(r.page("/spend?unit=tokens").Find(".chart rect").Text(), ": 400")
	r.Has(r.page("/schedules").Find("#jobs").Text(), "leap", "try news", "29 Feb")
	r.Has(r.get("/metrics"), `aiflow_schedule_failing{schedule="leap"} 0`)

	r.Run(0, "eval", "add", id)
	r.await(r.start("eval", "--model", "gpt-4.1-nano", "--no-judge"), "done")
	evals := strings.Join(strings.Fields(r.page("/evals").Find("main").Text()), " ")
	r.Has(evals, "gpt-4.1-nano", "1 case", "checks Today2 of 2 Candidate2 of 2", "Cost Today$0.0004 Candidate$0.0001", "try topic")
}
