package score

import (
	"slices"
	"testing"

	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/internal/lang"
)

func TestOnlyATestThatTouchesThePageChecksItsCriterion(t *testing.T) {
	files := []*lang.File{lang.Parse("tests/a.test.js", `import { test } from "node:test";
import { openPage } from "./browser.js";
import { openNote } from "./steps.js";
import Note from "../web/Note.jsx";
test("AC1 opens it", async (t) => { await openPage(t, app, "Note"); });
test("AC2 opens it through a helper", async (t) => { await openNote(t); });
test("AC3 asks only the API for a Note", async (t) => { await app.request("GET", "/api/notes/1"); /* openPage(t, app, "Note") */ });
test("AC4 opens another page", async (t) => { await openPage(t, app, "Login"); });
test("AC5 opens it, and fails", async (t) => { await openPage(t, app, "Note"); });
test("AC6 renders the component", () => { render(Note()); });
test("AC7 gets its path", async () => { await get("/notes/1"); });
`), lang.Parse("tests/steps.js", `export function openNote(t) { return openPage(t, app, 'Note'); }`)}
	var passing []string
	for _, test := range files[0].Tests() {
		if test.Name != "AC5 opens it, and fails" {
			passing = append(passing, "tests/a.test.js::"+test.Name)
		}
	}
	page := blueprint.Page{Name: "Note", Path: "/notes/{id}", Criteria: []string{"AC1", "AC2", "AC3", "AC4", "AC5", "AC6", "AC7"}}
	for stack, want := range map[blueprint.Stack][]string{
		blueprint.Express:  {"AC3", "AC4", "AC5", "AC6", "AC7"},
		blueprint.Existing: {"AC1", "AC2", "AC3", "AC4", "AC5"},
	} {
		if got := OffPage(blueprint.Blueprint{Stack: stack, Pages: []blueprint.Page{page}}, passing, files); !slices.Equal(got, want) {
			t.Errorf("on %s, got %v, want %v", stack, got, want)
		}
	}
}
