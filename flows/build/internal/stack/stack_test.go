package stack_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	_ "modernc.org/sqlite"

	"aiflow/core/flowtest"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/stack"
)

// awkwardApp has names that SQL, Go, Python or the scaffolding use themselves.
func awkwardApp(s blueprint.Stack, database blueprint.Database, accounts bool) stack.App {
	a := stack.App{Name: "my-app", Blueprint: blueprint.Blueprint{Stack: s, Database: database, Accounts: accounts}}
	if s.Plain() {
		return a
	}
	for _, route := range []string{"class", "type", "auth", "speed-test"} {
		a.Endpoints = append(a.Endpoints, blueprint.Endpoint{Method: "GET", Path: "/api/" + route + "/{id}", Access: blueprint.Public})
	}
	if accounts {
		a.Endpoints[1].Access = blueprint.Private
	}
	if id := (blueprint.Column{Name: "id", Type: blueprint.ID}); database != blueprint.NoDatabase {
		a.Tables = []blueprint.Table{
			{Name: "order", Columns: []blueprint.Column{
				id, {Name: "group", Type: blueprint.Reference, References: "group"}, {Name: "when", Type: blueprint.Timestamp},
				{Name: "references", Type: blueprint.Reference, References: "order", Optional: true}, {Name: "values", Type: blueprint.JSON, Optional: true},
			}},
			{Name: "group", Columns: []blueprint.Column{id, {Name: "select", Type: blueprint.Text, Unique: true}}},
		}
	}
	return a
}

func eachVariant(t *testing.T, stacks []blueprint.Stack, test func(*testing.T, stack.App)) {
	for _, s := range stacks {
		for _, database := range s.Databases() {
			for _, accounts := range slices.Compact([]bool{false, !s.Plain()}) {
				t.Run(fmt.Sprint(s, "/", database, "/accounts=", accounts), func(t *testing.T) { test(t, awkwardApp(s, database, accounts)) })
			}
		}
	}
}

// wholeProject is the scaffold, then what workers wrote, then the wiring.
func wholeProject(t *testing.T, a stack.App, written stack.Files) stack.Files {
	t.Helper()
	files, err := a.Scaffold()
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(files, written)
	wiring, err := a.Wire(func(path string) ([]byte, error) {
		if files[path] == nil {
			return nil, fs.ErrNotExist
		}
		return files[path], nil
	})
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(files, wiring)
	maps.DeleteFunc(files, func(_ string, text []byte) bool { return text == nil })
	return files
}

// withRoutes has all routes written, with no endpoints.
func withRoutes(a stack.App) stack.Files {
	files := stack.Files{}
	for i, path := range a.Required() {
		if files[path] = []byte("router = APIRouter()\n"); a.Stack == blueprint.GoHTTP {
			files[path] = []byte("package api\n\nfunc (a *API) route" + []string{"Class", "Type", "Auth", "SpeedTest"}[i] + "() {}\n")
		}
	}
	return files
}

func onDisk(t *testing.T, files stack.Files) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestEveryVariantHasItsDotFilesAndAGuide(t *testing.T) {
	all := []blueprint.Stack{blueprint.Go, blueprint.Python, blueprint.Node, blueprint.FastAPI, blueprint.GoHTTP, blueprint.Express}
	eachVariant(t, all, func(t *testing.T, a stack.App) {
		files, wanted := wholeProject(t, a, nil), []string{".gitignore"}
		if !a.Stack.Plain() {
			wanted = append(wanted, ".dockerignore", ".env.example", "Dockerfile", "Procfile")
		}
		for _, name := range wanted {
			if files[name] == nil {
				t.Errorf("there is no %s", name)
			}
		}
		if migrate := a.Commands().With(files["Procfile"]).Migrate; (migrate == "") != (a.Database == blueprint.NoDatabase) {
			t.Errorf("the migration is %q", migrate)
		}
		if guide, err := a.Guide(); err != nil || guide == "" {
			t.Errorf("the guide is %q: %v", guide, err)
		}
	})
}

func TestGeneratedGoIsFormatted(t *testing.T) {
	eachVariant(t, []blueprint.Stack{blueprint.GoHTTP}, func(t *testing.T, a stack.App) {
		for _, written := range []stack.Files{nil, withRoutes(a)} {
			for name, text := range wholeProject(t, a, written) {
				if formatted, err := format.Source(text); strings.HasSuffix(name, ".go") && (err != nil || !bytes.Equal(formatted, text)) {
					t.Errorf("%s: %v\n%s", name, err, text)
				}
			}
		}
	})
}

func TestGeneratedPythonCompiles(t *testing.T) {
	_, err := exec.LookPath("python3")
	flowtest.Need(t, err == nil, "python3")
	all := stack.Files{}
	eachVariant(t, []blueprint.Stack{blueprint.Python, blueprint.FastAPI}, func(t *testing.T, a stack.App) {
		for i, written := range []stack.Files{nil, withRoutes(a)} {
			for name, text := range wholeProject(t, a, written) {
				all[fmt.Sprint(t.Name(), "/", i, "/", name)] = text
			}
		}
	})
	if out, err := exec.Command("python3", "-m", "compileall", "-q", onDisk(t, all)).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestSQLiteKeepsToTheSchema(t *testing.T) {
	for s, name := range map[blueprint.Stack]string{blueprint.FastAPI: "app/schema.sql", blueprint.GoHTTP: "internal/store/schema.sql"} {
		schema := string(wholeProject(t, awkwardApp(s, blueprint.SQLite, false), nil)[name])
		db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "app.db?_pragma=foreign_keys(1)"))
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		for _, step := range []struct{ statement, refusal string }{
			{schema, ""},
			{`INSERT INTO "group" ("select") VALUES ('a'); INSERT INTO "order" ("group") VALUES (1)`, ""},
			{schema, ""},
			{`INSERT INTO "group" ("select") VALUES ('a')`, "UNIQUE"},
			{`INSERT INTO "group" DEFAULT VALUES`, "NOT NULL"},
			{`DELETE FROM "group"; INSERT INTO "group" ("select") VALUES ('b')`, ""},
			{`INSERT INTO "order" ("group") VALUES (1)`, "FOREIGN KEY"},
		} {
			if _, err := db.Exec(step.statement); (err == nil) != (step.refusal == "") || err != nil && !strings.Contains(err.Error(), step.refusal) {
				t.Errorf("%s: %v", step.statement, err)
			}
		}
	}
}

func TestOnlyWrittenRoutesAreRegistered(t *testing.T) {
	for s, c := range map[blueprint.Stack]struct{ wiring, call, class string }{
		blueprint.FastAPI: {"app/wiring.py", "include_router(", "class_route.router, dependencies=[Depends(guard)]"},
		blueprint.GoHTTP:  {"internal/api/wiring.go", "\ta.route", "Class()"},
	} {
		a := awkwardApp(s, blueprint.SQLite, true)
		all, required := withRoutes(a), a.Required()
		// The second file only mentions what it should export, and the others are missing.
		mention := "  # " + strings.ReplaceAll(string(all[required[1]]), "\n", " ")
		wiring := string(wholeProject(t, a, stack.Files{required[0]: all[required[0]], required[1]: []byte(mention)})[c.wiring])
		if strings.Count(wiring, c.call) != 1 || !strings.Contains(wiring, c.call+c.class) {
			t.Errorf("the wrong routes are registered:\n%s", wiring)
		}
		if !strings.Contains(wiring, `"GET /api/class/{}"`) || strings.Contains(wiring, "/api/type") {
			t.Errorf("the wrong endpoints are public:\n%s", wiring)
		}
	}
}

func TestTheContainerRunsTheProcfile(t *testing.T) {
	for procfile, want := range map[string]string{
		"release: up \"a\"\nweb: serve\r\n": `"up \"a\" && exec serve"`,
		"web: cd app && serve":              `"cd app && serve"`,
		"web: MODE=fast serve":              `"MODE=fast serve"`,
	} {
		for _, s := range []blueprint.Stack{blueprint.FastAPI, blueprint.GoHTTP} {
			files := wholeProject(t, awkwardApp(s, blueprint.SQLite, false), stack.Files{"Procfile": []byte(procfile)})
			if !strings.HasSuffix(string(files["Dockerfile"]), `CMD ["sh", "-c", `+want+"]\n") {
				t.Errorf("%q gives:\n%s", procfile, files["Dockerfile"])
			}
		}
	}
}

func TestComposePublishesOnlyTheAppOnLoopback(t *testing.T) {
	eachVariant(t, []blueprint.Stack{blueprint.FastAPI, blueprint.GoHTTP, blueprint.Express}, func(t *testing.T, a stack.App) {
		files := wholeProject(t, a, stack.Files{".env": []byte("DATABASE_IMAGE=other")})
		if files[".env"] != nil {
			t.Error("a worker's .env is kept")
		}
		var project struct {
			Services map[string]struct {
				Ports, Volumes []string
				Restart        string
				CapDrop        []string `yaml:"cap_drop"`
			}
			Volumes map[string]struct{}
		}
		if err := yaml.Unmarshal(files["compose.yaml"], &project); err != nil {
			t.Fatal(err)
		}
		ports := map[string][]string{"app": {"127.0.0.1:${APP_PORT:-8000}:8000"}}
		if a.Database == blueprint.Postgres || a.Database == blueprint.MongoDB {
			ports["db"] = nil
		}
		if len(project.Services) != len(ports) {
			t.Errorf("the services are %+v", project.Services)
		}
		for name, service := range project.Services {
			volume, _, _ := strings.Cut(strings.Join(service.Volumes, ""), ":")
			_, named := project.Volumes[volume]
			if !slices.Equal(service.Ports, ports[name]) || !named || service.Restart != "always" || !slices.Contains(service.CapDrop, "ALL") {
				t.Errorf("%s is %+v", name, service)
			}
		}
	})
}
