package blueprint

import (
	"strings"
	"testing"
)

func todo() Blueprint {
	id := Column{Name: "id", Type: ID}
	credentials := `{"email":"a@example.org","password":"long enough"}`
	second, ids := strings.Replace(credentials, "a@", "b@", 1), []IDSource{{Parameter: "id", From: "/api/todos"}}
	return Blueprint{
		Stack: Express, Database: SQLite, Accounts: true,
		Names: []Name{
			{Concept: "todo", Type: "Todo", Table: "todos", Route: "todos"},
			{Concept: "user", Type: "User", Table: "users", Route: "auth"},
		},
		Entities: []Entity{{Name: "Todo"}},
		Tables: []Table{
			{Name: "todos", Private: true, Columns: []Column{id, {Name: "user_id", Type: Reference, References: "users"}}},
			{Name: "users", Columns: []Column{id, {Name: "email", Type: Text, Unique: true}}},
		},
		Endpoints: []Endpoint{
			{Method: "POST", Path: "/api/auth/signup", Access: Signup, Tables: []string{"users"}, Body: credentials, SecondBody: second},
			{Method: "POST", Path: "/api/auth/login", Access: Login, Body: credentials, SecondBody: second},
			{Method: "POST", Path: "/api/todos", Access: Private, Tables: []string{"todos"}, Body: `{"owner":"@/api/auth/signup"}`},
			{Method: "GET", Path: "/api/todos/{id}", Access: Private, IDs: ids},
		},
		Pages: []Page{{
			Name: "Home", Path: "/", Private: true, Endpoints: []string{"GET /api/todos/{todo_id}", "POST /api/auth/signup"}, Criteria: []string{"AC1"},
			Action: &Action{Steps: []Step{{Label: "Email", Fill: "c@example.org"}, {Label: "Join"}}, Calls: "POST /api/auth/signup"},
		}},
		Pictures:  []Picture{{Name: "logo"}},
		Decisions: []Decision{{Choice: "SQLite"}},
	}
}

func fresh() Site {
	return Site{New: true, Programs: []string{"node", "go"}, Criteria: []string{"AC1"}}
}

func TestEachFaultIsNamed(t *testing.T) {
	if err := todo().Check(fresh()); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*Blueprint){
		"at most 60":                         func(b *Blueprint) { b.Tables = make([]Table, 61) },
		"choose a stack other than existing": func(b *Blueprint) { b.Stack = Existing },
		"commands.start is needed":           func(b *Blueprint) { b.Stack = Existing },
		"takes one of the databases":         func(b *Blueprint) { b.Stack, b.Database = GoHTTP, MongoDB },
		"postgres is not installed":          func(b *Blueprint) { b.Database = Postgres },
		"an app with endpoints or pages":     func(b *Blueprint) { b.Endpoints, b.Pages = nil, nil },
		"serves no endpoints":                func(b *Blueprint) { b.Stack = Go },
		"at least one example":               func(b *Blueprint) { b.Stack = Go },
		"only the stack express has pages":   func(b *Blueprint) { b.Stack = GoHTTP },
		"tables, and no database":            func(b *Blueprint) { b.Database = NoDatabase },
		"a database, and no table":           func(b *Blueprint) { b.Tables = nil },
		"decision record is empty":           func(b *Blueprint) { b.Decisions = nil },
		"an example needs":                   func(b *Blueprint) { b.Examples = []Example{{Command: "true"}} },
		`spell the type "todo"`:              func(b *Blueprint) { b.Names[0].Type = "todo" },
		`spell the table "todos; --"`:        func(b *Blueprint) { b.Names[0].Table = "todos; --" },
		`spell the route "to_dos"`:           func(b *Blueprint) { b.Names[0].Route = "to_dos" },
		`spell the column "userId"`:          func(b *Blueprint) { b.Tables[0].Columns[1].Name = "userId" },
		`spell the page "../Home"`:           func(b *Blueprint) { b.Pages[0].Name = "../Home" },
		`spell the picture "a/b"`:            func(b *Blueprint) { b.Pictures[0].Name = "a/b" },
		"give the picture folder":            func(b *Blueprint) { b.PictureFolder = "../up" },
		"the concept Todo appears twice":     func(b *Blueprint) { b.Names[1].Concept = "Todo" },
		"the picture logo appears twice":     func(b *Blueprint) { b.Pictures = append(b.Pictures, b.Pictures[0]) },
		"the table todos appears twice":      func(b *Blueprint) { b.Tables = append(b.Tables, b.Tables[0]) },
		"the column users.id appears twice":  func(b *Blueprint) { b.Tables[1].Columns[1].Name = "id" },
		"GET /api/todos/{} appears twice":    func(b *Blueprint) { b.Endpoints[2].Method, b.Endpoints[2].Path = "GET", "/api/todos/{n}" },
		"the page Home appears twice":        func(b *Blueprint) { b.Pages = append(b.Pages, Page{Name: "Home", Path: "/b"}) },
		"the page / appears twice":           func(b *Blueprint) { b.Pages = append(b.Pages, Page{Name: "Other", Path: "/"}) },
		`the entity "Task" is no type`:       func(b *Blueprint) { b.Entities[0].Name = "Task" },
		`the table "tasks" is not in the`:    func(b *Blueprint) { b.Tables[0].Name = "tasks" },
		`the route "tasks" is not in the`:    func(b *Blueprint) { b.Endpoints[2].Path = "/api/tasks" },
		"keeps the name sqlite_todos":        func(b *Blueprint) { b.Tables[0].Name = "sqlite_todos" },
		"keeps the name of users.xmin":       func(b *Blueprint) { b.Database, b.Tables[1].Columns[1].Name = Postgres, "xmin" },
		"needs a column id":                  func(b *Blueprint) { b.Tables[0].Columns[0].Type = Text },
		"no endpoint uses the table todos":   func(b *Blueprint) { b.Endpoints[2].Tables = nil },
		"lead in a circle": func(b *Blueprint) {
			b.Tables[1].Columns[1] = Column{Name: "last", Type: Reference, References: "todos"}
		},
		"make it a reference":                 func(b *Blueprint) { b.Tables[1].Columns[1].Type = ID },
		"so its type is reference":            func(b *Blueprint) { b.Tables[0].Columns[1].Type = Integer },
		`todos.user_id references "people"`:   func(b *Blueprint) { b.Tables[0].Columns[1].References = "people" },
		"so it must be optional":              func(b *Blueprint) { b.Tables[0].Columns[1].References = "todos" },
		`write the path "/api/todos/:id"`:     func(b *Blueprint) { b.Endpoints[3].Path = "/api/todos/:id" },
		"must start with /api/":               func(b *Blueprint) { b.Endpoints[2].Path = "/todos" },
		"the scaffolding answers":             func(b *Blueprint) { b.Endpoints[2].Path = HealthPath },
		`uses the unknown table "notes"`:      func(b *Blueprint) { b.Endpoints[3].Tables = []string{"notes"} },
		"is not JSON":                         func(b *Blueprint) { b.Endpoints[2].Body = "{title}" },
		"must start with one slash":           func(b *Blueprint) { b.Endpoints[3].ExamplePath = "//elsewhere.example" },
		"a POST to /api/lists, and there is":  func(b *Blueprint) { b.Endpoints[2].Body = `{"list":"@/api/lists"}` },
		"every endpoint is marked as untried": func(b *Blueprint) { b.Endpoints = b.Endpoints[:1]; b.Endpoints[0].Untried = "hard" },
		"write the path of the page Home":     func(b *Blueprint) { b.Pages[0].Path = "/api/home" },
		"the page Home has no endpoint":       func(b *Blueprint) { b.Pages[0].Endpoints = nil },
		`calls "GET /api/notes", which is no`: func(b *Blueprint) { b.Pages[0].Endpoints[0] = "GET /api/notes" },
		"is public, and calls the private":    func(b *Blueprint) { b.Pages[0].Private = false },
		"no page has the path /":              func(b *Blueprint) { b.Pages[0].Path = "/home" },
		"/api/todos is private, and the app":  func(b *Blueprint) { b.Accounts = false },
		"page Home is private, and the app":   func(b *Blueprint) { b.Accounts = false },
		"so it is a POST with a body":         func(b *Blueprint) { b.Endpoints[1].Body = "" },
		"one signup endpoint and one login":   func(b *Blueprint) { b.Endpoints[1].Access = Public },
		"accounts, and no private endpoint":   func(b *Blueprint) { b.Endpoints = b.Endpoints[:2] },
		"other POST makes its {id}":           func(b *Blueprint) { b.Endpoints[3].IDs[0].From = "/api/lists" },
		"the ids of the page Home":            func(b *Blueprint) { b.Pages[0].Path = "/{id}" },
		"the body of a second user":           func(b *Blueprint) { b.Endpoints[1].SecondBody = b.Endpoints[1].Body },
		"[todos] are private, and the app":    func(b *Blueprint) { b.Accounts = false },
		"so give its main action":             func(b *Blueprint) { b.Pages[0].Action = nil },
		"steps, each with a label":            func(b *Blueprint) { b.Pages[0].Action.Steps = nil },
		"calls or shows":                      func(b *Blueprint) { b.Pages[0].Action.Calls = "" },
		"not among the page's endpoints":      func(b *Blueprint) { b.Pages[0].Action.Calls = "POST /api/todos" },
		"must be unique and is taken":         func(b *Blueprint) { b.Pages[0].Action.Steps[0].Fill = "b@example.org" },
		`names "AC9", which is not one`:       func(b *Blueprint) { b.Pages[0].Criteria[0] = "AC9" },
		"list the login endpoint":             func(b *Blueprint) { b.Stack, b.Endpoints = Existing, b.Endpoints[2:] },
	} {
		b := todo()
		spoil(&b)
		if err := b.Check(fresh()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAnExistingRepositoryKeepsItsOwnSpelling(t *testing.T) {
	b, site := todo(), Site{Criteria: []string{"AC1"}}
	if err := b.Check(site); err == nil || !strings.Contains(err.Error(), "has code already") {
		t.Errorf("got %v", err)
	}
	b.Stack, b.Commands.Start = Existing, "make serve"
	b.Tables[0].Columns[1].Name, b.Endpoints[2].Path = "userId", "/v1/Todos/"
	b.Endpoints[3].IDs[0].From = "/v1/Todos/"
	if err := b.Check(site); err != nil {
		t.Error(err)
	}
}

func TestATableFollowsThoseThatItReferences(t *testing.T) {
	if tables := todo().TablesInOrder(); len(tables) != 2 || tables[0].Name != "users" {
		t.Errorf("got %+v", tables)
	}
}

func TestAProcfileHasTheLastWord(t *testing.T) {
	got := Commands{Build: "make", Start: "old"}.With([]byte("\uFEFFweb:  serve --at :80\r\n# release: no\r\nrelease: migrate\r\n"))
	if want := (Commands{Build: "make", Migrate: "migrate", Start: "serve --at :80"}); got != want {
		t.Errorf("got %+v", got)
	}
}
