// Package blueprint holds an app's architecture, and checks that its parts agree.
//
// Code is generated from a blueprint's names and paths, so Check holds those to
// patterns that need no quoting in any language. Its prose reaches only documents
// and prompts.
package blueprint

import (
	"slices"
	"strings"
)

// A Stack is a kind of project.
type Stack string

// Existing is a repository that has files already, and keeps its own layout.
const (
	Express  Stack = "express"
	FastAPI  Stack = "fastapi"
	GoHTTP   Stack = "go-http"
	Go       Stack = "go"
	Python   Stack = "python"
	Node     Stack = "node"
	Existing Stack = "existing"
)

// Plain says whether the stack is a library or a command-line program.
func (s Stack) Plain() bool { return s == Go || s == Python || s == Node }

// A Database is where an app keeps its tables.
type Database string

// MongoDB has a collection for each table.
const (
	NoDatabase Database = "none"
	SQLite     Database = "sqlite"
	Postgres   Database = "postgres"
	MongoDB    Database = "mongodb"
)

// Databases lists those that a project of the stack may use.
func (s Stack) Databases() []Database {
	switch s {
	case Express, Existing:
		return []Database{NoDatabase, SQLite, Postgres, MongoDB}
	case FastAPI, GoHTTP:
		return []Database{NoDatabase, SQLite}
	}
	return []Database{NoDatabase}
}

// A Blueprint is the architect's answer.
type Blueprint struct {
	Stack     Stack      `json:"stack" enum:"express,fastapi,go-http,go,python,node,existing"`
	Database  Database   `json:"database" enum:"none,sqlite,postgres,mongodb"`
	Accounts  bool       `json:"accounts" jsonschema:"Whether users sign up and log in."`
	Names     []Name     `json:"names,omitempty" jsonschema:"The naming map. Every entity, table and route is spelled as it is here."`
	Entities  []Entity   `json:"entities,omitempty"`
	Tables    []Table    `json:"tables,omitempty"`
	Endpoints []Endpoint `json:"endpoints,omitempty" jsonschema:"A write comes after the writes that it depends on."`
	Pages     []Page     `json:"pages,omitempty"`
	Examples  []Example  `json:"examples,omitempty" jsonschema:"For a library or a command-line program: commands that show it working."`
	Folders   []Folder   `json:"folders,omitempty" jsonschema:"Only those that the stack's layout does not give."`
	Pictures  []Picture  `json:"pictures,omitempty" jsonschema:"Only those that the project needs, such as a logo."`
	// PictureFolder is for an existing repository.
	PictureFolder string     `json:"picture_folder,omitempty" jsonschema:"Only for an existing repository: where it keeps pictures."`
	Decisions     []Decision `json:"decisions" jsonschema:"The choices that matter, the stack and the database among them."`
	Commands      Commands   `json:"commands,omitzero" jsonschema:"Only for an existing repository."`
}

// A Name is how one concept is spelled everywhere.
type Name struct {
	Concept string `json:"concept" jsonschema:"In plain words: todo item"`
	Type    string `json:"type,omitempty" jsonschema:"In code: TodoItem"`
	Table   string `json:"table,omitempty" jsonschema:"In the database: todo_items"`
	Route   string `json:"route,omitempty" jsonschema:"In a path, after /api/: todo-items"`
}

// An Entity is a thing that the project is about.
type Entity struct {
	Name    string `json:"name" jsonschema:"A type of the naming map."`
	Purpose string `json:"purpose"`
}

// A Table has a column named id, which is its key.
type Table struct {
	Name    string   `json:"name" jsonschema:"A table of the naming map."`
	Columns []Column `json:"columns" jsonschema:"The first is id, of the type id."`
	Private bool     `json:"private" jsonschema:"Whether each row is one user's, and no other user may see or change it."`
}

// A Type is the kind of a column's values.
type Type string

// The database makes up an ID, and a Reference holds one. A Timestamp that is not
// optional is the time of the insert, unless one is given.
const (
	ID        Type = "id"
	Reference Type = "reference"
	Text      Type = "text"
	Integer   Type = "integer"
	Real      Type = "real"
	Boolean   Type = "boolean"
	Timestamp Type = "timestamp"
	JSON      Type = "json"
)

// A Column is required unless it is optional.
type Column struct {
	Name       string `json:"name"`
	Type       Type   `json:"type" enum:"id,reference,text,integer,real,boolean,timestamp,json"`
	References string `json:"references,omitempty" jsonschema:"For a reference, the table whose id it holds."`
	Optional   bool   `json:"optional,omitempty"`
	Unique     bool   `json:"unique,omitempty"`
}

// Access says who may call an endpoint.
type Access string

// Anyone may call Signup and Login too. The reply of Login has a "token", which
// calls of Private endpoints then bear.
const (
	Public  Access = "public"
	Private Access = "private"
	Signup  Access = "signup"
	Login   Access = "login"
)

// HealthPath is answered by every new web app's scaffolding.
const HealthPath = "/api/health"

// An Endpoint takes and gives JSON. The reply of a POST that creates something has its "id".
type Endpoint struct {
	Method  string   `json:"method" enum:"GET,POST,PUT,PATCH,DELETE"`
	Path    string   `json:"path" jsonschema:"Such as /api/todo-items/{id}"`
	Purpose string   `json:"purpose" jsonschema:"What it does, and the fields of its reply."`
	Access  Access   `json:"access" enum:"public,private,signup,login" jsonschema:"A private endpoint needs a user who has logged in."`
	Tables  []string `json:"tables,omitempty" jsonschema:"The tables that it reads or writes."`
	// The rest is for the proof.
	IDs         []IDSource `json:"ids,omitempty" jsonschema:"One for each parameter of the path."`
	IDField     string     `json:"id_field,omitempty" jsonschema:"For a POST whose reply has its id elsewhere than in id: list.id"`
	Body        string     `json:"body,omitempty" jsonschema:"An example request that must succeed, as JSON. The text \"@/api/lists\" in it stands for the id that a POST to that path returned."`
	SecondBody  string     `json:"second_body,omitempty" jsonschema:"For signup and login: the body of a second user, who has no name or address in common with the first."`
	ExamplePath string     `json:"example_path,omitempty" jsonschema:"A whole path and query to call, if it needs a query, or a parameter that no POST returns."`
	Untried     string     `json:"untried,omitempty" jsonschema:"Rarely: why it cannot be called with no network, or with JSON."`
}

// An IDSource says where the value of a path's parameter comes from.
type IDSource struct {
	Parameter string `json:"parameter"`
	From      string `json:"from" jsonschema:"The path of the POST that makes it."`
	Field     string `json:"field,omitempty" jsonschema:"Unless it is the id, its field in that POST's reply or body: slug"`
}

func (e Endpoint) String() string { return e.Method + " " + e.Path }

// Route is the path's first word after /api/.
func (e Endpoint) Route() string {
	route, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(e.Path, "/api/"), "/"), "/")
	return route
}

// Routes lists the endpoints' routes, each once, in their order.
func (b Blueprint) Routes() (routes []string) {
	for _, e := range b.Endpoints {
		if !slices.Contains(routes, e.Route()) {
			routes = append(routes, e.Route())
		}
	}
	return routes
}

// An Example is run in the project's folder, once that is built.
type Example struct {
	Command string `json:"command" jsonschema:"One line of shell."`
	Prints  string `json:"prints" jsonschema:"Some text that its output must hold."`
}

// A Folder is part of the layout.
type Folder struct {
	Path    string `json:"path"`
	Purpose string `json:"purpose"`
}

// A Picture is drawn as NAME.svg.
type Picture struct {
	Name    string `json:"name" jsonschema:"Such as empty-list."`
	Purpose string `json:"purpose"`
}

// A Decision is one entry of the decision record.
type Decision struct {
	Choice   string `json:"choice"`
	Why      string `json:"why"`
	Rejected string `json:"rejected,omitempty" jsonschema:"What else was considered."`
}

// Commands are lines of shell, run in the project's folder. Any may be empty.
type Commands struct {
	Install string `json:"install,omitempty"`
	Build   string `json:"build,omitempty"`
	Migrate string `json:"migrate,omitempty" jsonschema:"Prepares the database that DATABASE_URL names."`
	Start   string `json:"start,omitempty" jsonschema:"Serves on the port in PORT."`
}
