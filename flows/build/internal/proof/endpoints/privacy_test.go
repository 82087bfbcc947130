package endpoints_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"aiflow/flows/build/internal/blueprint"
)

// A diary has one entry, which is Ann's, and one flaw or quirk. A user's token is their name.
type diary struct {
	sync.Mutex
	quirk, entry string
}

func (d *diary) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.Lock()
	defer d.Unlock()
	body, _ := io.ReadAll(r.Body)
	status, reply := d.answer(r.Method+" "+r.URL.Path, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), string(body))
	w.WriteHeader(status)
	_, _ = io.WriteString(w, reply)
}

func (d *diary) answer(call, user, body string) (int, string) {
	allowed := user == "ann" || d.quirk == call
	list := func(entries ...string) string {
		return "[" + strings.Join(slices.DeleteFunc(entries, func(e string) bool { return e == "" }), ",") + "]"
	}
	switch {
	case call == "POST /api/signup" && d.quirk == "one account" && strings.Contains(body, "bob"):
		return 409, "{}"
	case call == "POST /api/signup", call == "POST /api/login":
		return 200, `{"token":` + gjson.Get(body, "name").Raw + `}`
	case user == "":
		return 401, "{}"
	case call == "GET /api/my/days" && !allowed && d.quirk == "a default":
		return 200, list(`{"id":2,"text":"Sunny"}`)
	case call == "GET /api/my/days" && !allowed:
		return 200, list()
	case call == "GET /api/my/days":
		return 200, list(d.entry)
	case call == "GET /api/my/search" && d.quirk == call:
		return 200, list(d.entry)
	case call == "GET /api/my/search":
		return 200, `{"query":"Rainy"}`
	case call == "DELETE /api/my/days/1" && !allowed && d.quirk == "quiet deletes":
		return 204, ""
	case call == "GET /api/my/days/1" && !allowed && d.quirk == "a longer word":
		return 200, `{"hint":"Try Sunnyvale"}`
	case !allowed:
		return 404, "{}"
	case strings.HasPrefix(call, "DELETE"):
		d.entry = ""
	case body != "":
		d.entry = `{"id":1,` + body[1:]
	}
	return 200, d.entry
}

func diaryPlan(first, second, query string) blueprint.Blueprint {
	b := plan("POST /api/signup", "POST /api/login", "POST /api/my/days [days] "+first, "GET /api/my/days [days]", "GET /api/my/days/{id} [days]",
		"GET /api/my/search?q="+query, "PUT /api/my/days/{id} [days] "+second, "DELETE /api/my/days/{id} [days]")
	b.Tables, b.Endpoints[0].Access = []blueprint.Table{{Name: "days", Private: true}}, blueprint.Signup
	for i := range 2 {
		b.Endpoints[i].Body, b.Endpoints[i].SecondBody = `{"name":"ann"}`, `{"name":"bob"}`
	}
	return b
}

func TestASecondUserIsKeptFromPrivateData(t *testing.T) {
	texts, numbers := diaryPlan(`{"text":"Rainy"}`, `{"text":"Sunny"}`, "Rainy"), diaryPlan(`{"kilos":70}`, `{"kilos":71}`, "")
	for quirk, fault := range map[string]string{
		"none": "", "quiet deletes": "", "a default": "", "a longer word": "",
		"GET /api/my/days":      "GET /api/my/days shows a second user what the first wrote to the private table days",
		"GET /api/my/days/1":    "GET /api/my/days/1 shows a second user",
		"GET /api/my/search":    "shows a second user",
		"PUT /api/my/days/1":    "lets a second user change the first one's private data",
		"DELETE /api/my/days/1": "DELETE /api/my/days/1 lets a second user change",
		"one account":           "for a second user, must answer 2xx",
	} {
		for _, b := range []blueprint.Blueprint{texts, numbers} {
			tester := try(t, b, &diary{quirk: quirk})
			wantEach(t, quirk, tester.Faults, fault)
			if kept := slices.Equal(tester.KeptPrivate, []string{"days"}); kept != (fault == "") {
				t.Errorf("with %s, it kept %v private, and did not try %q", quirk, tester.KeptPrivate, tester.Untried)
			}
		}
	}
}

func TestSharedDataIsNoLeak(t *testing.T) {
	b := diaryPlan(`{"text":"Rainy"}`, `{"text":"Sunny"}`, "")
	b.Tables[0].Private = false
	tester := try(t, b, &diary{quirk: "GET /api/my/days"})
	wantEach(t, "faults", tester.Faults)
	wantEach(t, "kept private", tester.KeptPrivate)
}

func TestPrivacyThatWasNotSeenIsNotClaimed(t *testing.T) {
	b := diaryPlan(`{"text":"Rainy"}`, `{"text":"Sunny"}`, "Rainy")
	b.Tables = append(b.Tables, blueprint.Table{Name: "alerts", Private: true})
	b.Endpoints[5].Tables = []string{"alerts"}
	tester := try(t, b, &diary{})
	wantEach(t, "untried", tester.Untried, "The private table alerts was not tried with a second user")
	wantEach(t, "kept private", tester.KeptPrivate, "days")
}
