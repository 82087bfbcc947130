package stack_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	_ "modernc.org/sqlite"

	"aiflow/core/flowtest"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/stack"
)

// expressShop is named all in keywords.
func expressShop(database blueprint.Database, accounts, pages bool) stack.App {
	app := stack.App{Name: "new-shop", Blueprint: blueprint.Blueprint{Stack: blueprint.Express, Database: database, Accounts: accounts, Endpoints: []blueprint.Endpoint{
		{Method: "GET", Path: "/api/class/{id}", Access: blueprint.Public},
		{Method: "DELETE", Path: "/api/for-in/{default}", Access: blueprint.Public},
	}}}
	if database != blueprint.NoDatabase {
		id := blueprint.Column{Name: "id", Type: blueprint.ID}
		app.Tables = []blueprint.Table{
			{Name: "order", Columns: []blueprint.Column{
				id, {Name: "user", Type: blueprint.Reference, References: "user"}, {Name: "when", Type: blueprint.Timestamp},
				{Name: "references", Type: blueprint.Reference, References: "order", Optional: true}, {Name: "default", Type: blueprint.JSON, Optional: true},
				{Name: "true", Type: blueprint.Boolean, Optional: true}, {Name: "limit", Type: blueprint.Integer, Optional: true}, {Name: "float", Type: blueprint.Real, Optional: true},
			}},
			{Name: "user", Columns: []blueprint.Column{id, {Name: "class", Type: blueprint.Text, Unique: true}}},
		}
	}
	if pages {
		app.Pages = []blueprint.Page{{Name: "App", Path: "/"}, {Name: "Route", Path: "/class/{id}", Private: accounts}}
	}
	if accounts {
		app.Endpoints = append(app.Endpoints, blueprint.Endpoint{Method: "GET", Path: "/api/class/this", Access: blueprint.Private},
			blueprint.Endpoint{Method: "POST", Path: "/api/class/new", Access: blueprint.Signup}, blueprint.Endpoint{Method: "POST", Path: "/api/class/in", Access: blueprint.Login})
	}
	return app
}

// expressTree is the scaffold, these files of the workers', and the wiring.
func expressTree(t *testing.T, app stack.App, written map[string]string) fstest.MapFS {
	t.Helper()
	tree := fstest.MapFS{}
	add := func(files stack.Files, err error) {
		if err != nil {
			t.Fatal(err)
		}
		for name, data := range files {
			tree[name] = &fstest.MapFile{Data: data}
		}
	}
	add(app.Scaffold())
	for name, text := range written {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	add(app.Wire(func(name string) ([]byte, error) { return fs.ReadFile(tree, name) }))
	return tree
}

func expressRequired(app stack.App) map[string]string {
	written := map[string]string{}
	for _, name := range app.Required() {
		written[name] = map[string]string{".js": "export function register() {}", ".jsx": "export default function Page() {}"}[path.Ext(name)]
	}
	return written
}

func runNodeModule(t *testing.T, dir, text string, flags ...string) {
	t.Helper()
	_, err := exec.LookPath("node")
	flowtest.Need(t, err == nil, "node")
	node := exec.CommandContext(t.Context(), "node", append(flags, "--input-type=module")...)
	node.Dir, node.Stdin = dir, strings.NewReader(text)
	if out, err := node.CombinedOutput(); err != nil {
		t.Errorf("%v: %s\n%s", err, out, text)
	}
}

func TestEveryExpressVariantParsesAndHasWhatItImports(t *testing.T) {
	scripts := map[string]bool{}
	for _, database := range blueprint.Express.Databases() {
		for _, with := range []struct{ accounts, pages bool }{{false, false}, {true, false}, {false, true}, {true, true}} {
			t.Run(fmt.Sprint(database, with), func(t *testing.T) {
				app := expressShop(database, with.accounts, with.pages)
				for _, written := range []map[string]string{nil, expressRequired(app)} {
					tree := expressTree(t, app, written)
					checkExpressImports(t, tree)
					for name, file := range tree {
						if path.Ext(name) == ".js" {
							scripts[string(file.Data)] = true
						}
					}
					if migrate := app.Commands().With(tree[blueprint.Procfile].Data).Migrate; (migrate == "") != (database == blueprint.NoDatabase) {
						t.Errorf("the migration is %q", migrate)
					}
				}
				guide, err := app.Guide()
				if err != nil || strings.Contains(guide, "React") != with.pages || strings.Contains(guide, "token") != with.accounts {
					t.Errorf("the guide: %v\n%s", err, guide)
				}
			})
		}
	}
	for script := range scripts {
		runNodeModule(t, "", script, "--check")
	}
}

// checkExpressImports also refuses a dependency that nothing imports.
func checkExpressImports(t *testing.T, tree fstest.MapFS) {
	t.Helper()
	var manifest struct{ Dependencies, DevDependencies map[string]string }
	if err := json.Unmarshal(tree["package.json"].Data, &manifest); err != nil {
		t.Fatal(err)
	}
	unused := maps.Clone(manifest.Dependencies)
	maps.Copy(unused, manifest.DevDependencies)
	delete(unused, "@testing-library/dom") // The other two of its family leave it to the project.
	statement := regexp.MustCompile(`(?m)(?:^import .*|await import\()"(.+)"\)?;$`)
	for name, file := range tree {
		for _, match := range statement.FindAllStringSubmatch(string(file.Data), -1) {
			wanted := strings.TrimSuffix(match[1], "/client")
			delete(unused, wanted)
			forPages := !strings.HasPrefix(name, "server/") && manifest.DevDependencies[wanted] != ""
			if !strings.HasPrefix(wanted, "node:") && manifest.Dependencies[wanted] == "" && !forPages && tree[path.Join(path.Dir(name), wanted)] == nil {
				t.Errorf("%s imports %s, which is not there", name, wanted)
			}
		}
	}
	if len(unused) > 0 {
		t.Errorf("nothing imports %v", unused)
	}
}

func TestSQLiteKeepsExpressRowsToTheSchema(t *testing.T) {
	schema := string(expressTree(t, expressShop(blueprint.SQLite, false, false), nil)["server/db/schema.sql"].Data)
	db, err := sql.Open("sqlite", path.Join(t.TempDir(), "app.db")+"?_pragma=foreign_keys(1)")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for _, step := range []struct{ sql, refusal string }{
		{schema, ""},
		{`INSERT INTO "user" ("class") VALUES ('a'), ('b'); INSERT INTO "order" ("user", "references") VALUES (1, NULL), (2, 1)`, ""},
		{schema, ""},
		{`INSERT INTO "user" ("class") VALUES ('a')`, "UNIQUE"},
		{`INSERT INTO "user" DEFAULT VALUES`, "NOT NULL"},
		{`INSERT INTO "order" ("user") VALUES (3)`, "FOREIGN KEY"},
		{`DELETE FROM "user" WHERE "id" = 1`, ""},
	} {
		if _, err := db.ExecContext(t.Context(), step.sql); (err == nil) != (step.refusal == "") || !strings.Contains(fmt.Sprint(err), step.refusal) {
			t.Fatalf("got %v, want %q from %s", err, step.refusal, step.sql)
		}
	}
	var left string
	err = db.QueryRowContext(t.Context(), `SELECT json_group_array(json_array("id", "references", "when" LIKE '2___-__-__T%Z')) FROM "order"`).Scan(&left)
	if err != nil || left != "[[2,null,1]]" {
		t.Errorf("the orders that are left: %s, %v", left, err)
	}
}

func TestExpressRegistersOnlyWhatIsExported(t *testing.T) {
	for text, want := range map[string]struct{ route, page bool }{
		"export function register(app) {}":                 {route: true},
		"\uFEFFexport const register = () => {};\r\n":      {route: true},
		"export {\n  other,\n  register,\n};":              {route: true},
		"export default function Page() {}":                {page: true},
		"export { Page as default };":                      {page: true},
		"// export function register\n// export default x": {},
		"export function registerAll() {}":                 {},
		"export { register as other, unregister };":        {},
	} {
		tree := expressTree(t, expressShop(blueprint.NoDatabase, false, true), map[string]string{"server/routes/class.js": text, "web/pages/Route.jsx": text})
		route := strings.Contains(string(tree["server/wiring.js"].Data), "classRoutes.register(")
		page := strings.Contains(string(tree["web/wiring.js"].Data), `{ name: "Route", path: "/class/:id", Component: RoutePage }`)
		if route != want.route || page != want.page {
			t.Errorf("%q: route %t, page %t", text, route, page)
		}
	}
}

func TestExpressGuardsAFixedPathBeforeAPublicParameter(t *testing.T) {
	wiring := expressTree(t, expressShop(blueprint.NoDatabase, true, false), nil)["server/wiring.js"].Data
	if !regexp.MustCompile(`(?s)get\("/api/class/this", requireUser, admit\).*get\("/api/class/:id", admit\)`).Match(wiring) {
		t.Errorf("got %s", wiring)
	}
}

func TestExpressSendsVisitorsToThePageThatLogsIn(t *testing.T) {
	app := expressShop(blueprint.NoDatabase, true, true)
	both := []string{"POST /api/class/new", "POST /api/class/in"}
	for _, step := range []struct {
		added blueprint.Page
		want  string
	}{
		{blueprint.Page{Name: "Again", Path: "/again", Private: true, Endpoints: both[1:]}, "null"},
		{blueprint.Page{Name: "Join", Path: "/join", Endpoints: both}, `"/join"`},
		{blueprint.Page{Name: "Enter", Path: "/enter", Endpoints: both[1:]}, `"/enter"`},
	} {
		app.Pages = append(app.Pages, step.added)
		if wiring := string(expressTree(t, app, expressRequired(app))["web/wiring.js"].Data); !strings.Contains(wiring, "loginPath = "+step.want) {
			t.Errorf("want %s in %s", step.want, wiring)
		}
	}
}

func TestExpressRefusesFalseTokensAndValues(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, expressTree(t, expressShop(blueprint.SQLite, true, false), nil)); err != nil {
		t.Fatal(err)
	}
	runNodeModule(t, dir, `
import assert from "node:assert/strict";
import fs from "node:fs";
import { checkPassword, createTokens, hashPassword, keptSecret } from "./server/auth.js";
import { Columns } from "./server/db/columns.js";

const tokens = createTokens(keptSecret("data"));
const token = tokens.sign(7);
assert.equal(createTokens(keptSecret("data")).verify(token), 7);
assert.equal(fs.statSync("data/token-secret").mode & 0o077, 0);
const swapped = tokens.sign(8).split(".")[0] + "." + token.split(".")[1];
for (const wrong of ["", ".", swapped, token + ".", createTokens(keptSecret("other")).sign(7)]) assert.equal(tokens.verify(wrong), undefined);
const inEightDays = Date.now() + 8 * 86400e3;
Date.now = () => inEightDays;
assert.equal(tokens.verify(token), undefined);

const hash = await hashPassword("right");
assert.equal(await checkPassword("right", hash), true);
for (const wrong of ["wrong", "", undefined, 7]) assert.equal(await checkPassword(wrong, hash), false);
assert.equal(await checkPassword("", undefined), false);
await assert.rejects(hashPassword(""), { status: 400 });

const order = new Columns("order");
assert.deepEqual(order.forWhere({ user: "7", limit: null }), { user: 7, limit: null });
assert.throws(() => order.forInsert({}), /user is required/);
assert.throws(() => order.forWhere({ user: undefined }), { status: 404 });
assert.throws(() => order.forFind({ sort: 'id", "user' }), { status: 400 });
for (const where of [7, { limit: { $gt: 0 } }, { limit: 1.5 }, { when: "soon" }, { constructor: 1 }]) assert.throws(() => order.forWhere(where), { status: 400 });
`)
}
