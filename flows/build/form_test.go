package build_test

import (
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

// serveHTTP starts a dashboard. The function gets a page, or with a form posts it.
func (r *rig) serveHTTP() func(path string, form url.Values) (int, *goquery.Document) {
	_, address := r.With("AIFLOW_HTTP_TOKEN=" + httpToken).Dashboard()
	return func(path string, form url.Values) (int, *goquery.Document) {
		r.Helper()
		method, body := http.MethodGet, io.Reader(nil)
		if form != nil {
			method, body = http.MethodPost, strings.NewReader(form.Encode())
		}
		request, err := http.NewRequestWithContext(r.Context(), method, address+path, body)
		if err != nil {
			r.Fatal(err)
		}
		request.Header = http.Header{"Authorization": {"Bearer " + httpToken}, "Content-Type": {"application/x-www-form-urlencoded"}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			r.Fatal(err)
		}
		defer response.Body.Close()
		page, err := goquery.NewDocumentFromReader(response.Body)
		if err != nil {
			r.Fatal(err)
		}
		return response.StatusCode, page
	}
}

func TestTheFormListsAliasesAndStartsNoBuildWithoutOne(t *testing.T) {
	r := newRig(t)
	visit := r.serveHTTP()
	_, form := visit("/start?flow=build", nil)
	r.Has(form.Find(`label:has([name="--alias"])`).Text(), "No repositories yet")

	r.Run(0, "repos", "add", "calc", r.repo.Dir)
	const task = "reject an empty user name"
	for _, alias := range [][]string{nil, {""}, {"removed"}} {
		status, form := visit("/start", url.Values{"flow": {"build"}, "arg-TASK": {task}, "--alias": alias})
		if status != http.StatusBadRequest {
			t.Fatalf("with the alias %q, the form gives %d:\n%s", alias, status, form.Find("main").Text())
		}
		r.Has(form.Find("[name=arg-TASK]").Text(), task)
		r.Has(form.Find(`select[name="--alias"]`).Text(), "calc")
	}
	_, form = visit("/start", url.Values{"flow": {"build"}, "--alias": {"calc"}})
	r.Has(form.Find("[role=alert]").Text()+form.Find("option[selected]").Text(), "task is missing", "calc")
	listed := r.Run(0, "runs").Stdout
	r.Has(listed, "No runs yet")

	r.When(coder).Fail(http.StatusBadRequest)
	_, page := visit("/start", url.Values{"flow": {"build"}, "arg-TASK": {task}, "--alias": {"calc"}})
	r.Has(page.Find(".subject").Text(), "--alias calc "+task)
	r.Await(1)
	r.Has(r.Requests()[0].Text, task)
}

func TestNoFormSpeaksOfChatOrIsForTheShellAlone(t *testing.T) {
	r := newRig(t)
	visit := r.serveHTTP()
	chatOnly := regexp.MustCompile(`(?i)\bin chat\b|this message|server's shell|\s/(build|repos|review|feeds|status|retry)\b`)
	check := func(page *goquery.Document) {
		t.Helper()
		if found := chatOnly.FindString(page.Find("main").Text()); found != "" {
			t.Errorf("%q is on the page:\n%s", found, page.Find("main").Text())
		}
	}
	_, start := visit("/start", nil)
	for _, link := range start.Find(".chips a").EachIter() {
		_, form := visit(link.AttrOr("href", ""), nil)
		check(form)
		// Only these would start a run from an empty form.
		if name := link.Text(); !regexp.MustCompile(`^(digest|feeds|review|eval$|eval run)`).MatchString(name) {
			_, refused := visit("/start", url.Values{"flow": {name}})
			check(refused)
		}
	}
	_, form := visit("/start?flow=eval+prompts", nil)
	if form.Find("#start").Length() > 0 {
		t.Error("eval prompts has a form")
	}

	id := r.build(0, "--patch", r.patch("calc.py", double, "test_double.py", doubleTest)).RunID
	waived := r.build(1, "--patch", r.patch("calc.py", "def add(a, b):\n    return b + a\n")).RunID
	for _, id := range []string{waived, r.json(3, "build-revise", id).RunID, r.json(2, "review", "nowhere at all").RunID} {
		_, page := visit("/runs/"+id, nil)
		check(page)
	}
}
