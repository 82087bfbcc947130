package dashboard_test

import (
	"bytes"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"
)

// signIn returns the headers of a browser with a new session.
func (r *rig) signIn() []string {
	got := r.want(303, post, "/login", "token="+token, "Authorization", "", "Content-Type", formType)
	cookie, _, _ := strings.Cut(got.header.Get("Set-Cookie"), ";")
	return []string{"Authorization", "", "Cookie", cookie}
}

func TestAnEventStreamEndsWithItsSession(t *testing.T) {
	r := install(t, asking).serve()
	id := r.await(r.start("try", "A"), "waiting").ID
	session, other := r.signIn(), r.watch(id)
	client := http.Client{Timeout: 20 * time.Second}
	stream, err := client.Do(r.request(get, "/api/runs/"+id+"/events", "", session...))
	r.Must(err)
	defer stream.Body.Close()

	r.want(303, post, "/logout", "", session...)
	r.Run(3, "runs", "revise", id, "B")
	other("The plan: B")
	events, err := io.ReadAll(stream.Body)
	r.Must(err)
	r.Has(string(events), "The plan: A")
	r.Lacks(string(events), "The plan: B")
}

func TestWhatWasTypedOutlastsSigningIn(t *testing.T) {
	r := install(t, asking).serve()
	const text = "a \"long\" <thought>\n  in two lines"
	signIn := func(asked response) string {
		wrong := r.click(401, r.parse(asked.body), "Sign in", "token", "mistyped-token")
		got := r.click(200, r.parse(wrong.body), "Sign in", "token", token)
		r.Has(got.header.Get("Set-Cookie"), "aiflow_session=")
		return got.body
	}
	send := func(status int, text string) response {
		var body bytes.Buffer
		parts := multipart.NewWriter(&body)
		_, err := parts.CreateFormFile("file", "prd.md")
		r.Must(errors.Join(err, parts.WriteField("flow", "try"), parts.WriteField("arg-TEXT", text), parts.WriteField("--count", "3"), parts.Close()))
		return r.want(status, post, "/start", body.String(), "Authorization", "", "Content-Type", parts.FormDataContentType())
	}
	form := r.parse(signIn(send(401, text)))
	r.Has(form.Find("[name=arg-TEXT]").Text()+form.Find(`[name="--count"]`).AttrOr("value", ""), text+"3")
	r.Has(form.Find("[role=alert]").Text(), "attach the file again")
	r.Has(send(401, strings.Repeat("x", 400<<10)).body, "too long to keep")
	r.Has(r.get("/api/runs"), `"runs":[]`)

	waiting := r.await(r.start("try", "A"), "waiting")
	notes := url.Values{"question": {waiting.QuestionID}, "notes": {text}}.Encode()
	page := r.parse(signIn(r.want(401, post, "/runs/"+waiting.ID+"/answer", notes, "Authorization", "", "Content-Type", formType)))
	r.Has(page.Find(".question").Text(), "The plan: A", text)
}
