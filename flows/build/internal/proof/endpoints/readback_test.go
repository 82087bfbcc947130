package endpoints_test

import (
	"slices"
	"testing"

	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/proof/endpoints"
)

const notStored = "was not stored"

func wantOutcome(t *testing.T, tester *endpoints.Tester, write, fault, untried string) {
	t.Helper()
	wantEach(t, "faults", tester.Faults, fault)
	wantEach(t, "untried", tester.Untried, untried)
	if read := slices.ContainsFunc(tester.Calls, func(c endpoints.Call) bool { return c.ReadBack == write }); read != (fault+untried == "") {
		t.Errorf("calls: %v", tester.Calls)
	}
}

func TestReadsBackWhatWasCreated(t *testing.T) {
	const milk = `{"title":"Milk","done":false}`
	for name, c := range map[string]struct{ sent, get, before, after, fault, untried string }{
		"stored":          {milk, "/api/todos", "[]", `{"items":[` + milk + `]}`, "", ""},
		"only echoed":     {milk, "/api/todos", "[]", "[]", notStored, ""},
		"always there":    {milk, "/api/todos", "[" + milk + "]", "[" + milk + "]", notStored, ""},
		"a field is lost": {`{"title":"Milk","note":"Oat"}`, "/api/todos", "[]", `[{"title":"Milk","note":null}]`, notStored, ""},
		"only defaults":   {milk, "/api/todos", "[]", `[{"id":1,"done":false}]`, notStored, ""},
		"a summary":       {`{"title":"Milk","note":"Oat","password":"pw1"}`, "/api/todos", "[]", `[{"title":"Milk","password":"***"}]`, "", ""},
		"renamed":         {`{"url":"https://a.test/é"}`, "/api/todos", "[]", `[{"target":"https://a.test/\u00e9"}]`, "", ""},
		"as text":         {`{"title":"Tea & milk"}`, "/api/todos", "title", "title\nTea &amp; milk", "", ""},
		"converted": {`{"Email":"A@b.test ","done":true,"price":2.5,"due_on":"2030-01-02","tags":["red"]}`, "/api/todos", "[]",
			`[{"email":"a@b.test","done":1,"price":"2.50","dueOn":"2030-01-02T00:00:00.000Z","tags":[{"name":"red"}]}]`, "", ""},
		"elsewhere":         {milk, "/api/board", "{}", `{"open":[` + milk + `]}`, "", ""},
		"counted":           {milk, "/api/stats", `{"n":0}`, `{"n":1}`, "", "no GET that shows its data"},
		"not even counted":  {milk, "/api/stats", `{"n":0}`, `{"n":0}`, notStored, ""},
		"a search misses":   {milk, "/api/search?q=tea", "[]", "[]", "", "no GET that shows its data"},
		"nothing but a key": {`{"password":"pw1"}`, "/api/todos", "[]", "[]", "", "no data to look for"},
	} {
		t.Run(name, func(t *testing.T) {
			tester := try(t, plan("POST /api/todos [todos] "+c.sent, "GET "+c.get+" [todos]"), &server{app: app{
				"POST /api/todos": `201 {"id":1,` + c.sent[1:], "GET " + c.get: "200 " + c.before, "GET " + c.get + " after POST /api/todos": "200 " + c.after,
			}})
			wantOutcome(t, tester, "POST /api/todos", c.fault, c.untried)
		})
	}
}

func TestAFilterDoesNotExcuseAList(t *testing.T) {
	tester := try(t, plan(`POST /api/todos {"title":"Milk"}`, "GET /api/todos?done=1"),
		&server{app: app{"POST /api/todos": `201 {"id":1}`, "GET /api/todos": "200 []", "GET /api/todos?done=1": "200 []"}})
	wantOutcome(t, tester, "POST /api/todos", notStored, "")
}

func TestReadsBackUpdatesAndDeletes(t *testing.T) {
	const before = `[{"id":1,"title":"Milk","done":false},{"id":2,"title":"Milk","done":true}]`
	for name, c := range map[string]struct{ method, sent, after, fault, untried string }{
		"updated":     {"PUT", `{"title":"Milk","done":true}`, `[{"id":1,"title":"Milk","done":true}]`, "", ""},
		"not updated": {"PUT", `{"title":"Milk","done":true}`, before, notStored, ""},
		"no change":   {"PUT", `{"title":"Milk"}`, before, "", "changes nothing"},
		"now hidden":  {"PATCH", `{"done":true}`, `[]`, "", "no GET that shows its data"},
		"deleted":     {"DELETE", "", `[]`, "", ""},
		"not deleted": {"DELETE", "", before, "deleted nothing", ""},
	} {
		t.Run(name, func(t *testing.T) {
			write := c.method + " /api/todos/1"
			tester := try(t, plan(`POST /api/todos {"title":"Milk"}`, "GET /api/todos", c.method+" /api/todos/{id} "+c.sent), &server{app: app{
				"POST /api/todos": `201 {"id":1}`, write: "200 {}", "GET /api/todos": "200 []",
				"GET /api/todos after POST /api/todos": "200 " + before, "GET /api/todos after " + write: "200 " + c.after,
			}})
			if c.method == "DELETE" {
				wantEach(t, "faults", tester.Faults, c.fault)
				return
			}
			wantOutcome(t, tester, c.method+" /api/todos/{id}", c.fault, c.untried)
		})
	}
}

func TestAPutThatCreatesComesBeforeItsRead(t *testing.T) {
	tester := try(t, plan("GET /api/settings", `PUT /api/settings {"theme":"dark"}`),
		&server{app: app{"PUT /api/settings": "204", "GET /api/settings after PUT /api/settings": `200 {"theme":"dark"}`}})
	wantOutcome(t, tester, "PUT /api/settings", "", "")
}

func TestLooksOnlyForFieldsThatAreColumns(t *testing.T) {
	b := plan(`POST /api/todos [todos] {"title":"Milk","notify":true}`, "GET /api/todos [todos]")
	b.Tables = []blueprint.Table{{Name: "todos", Columns: []blueprint.Column{{Name: "title"}}}}
	tester := try(t, b, &server{app: app{
		"POST /api/todos": `201 {"id":1}`, "GET /api/todos after POST /api/todos": `200 [{"title":"Milk","notify":false}]`,
	}})
	wantOutcome(t, tester, "POST /api/todos", "", "")
}
