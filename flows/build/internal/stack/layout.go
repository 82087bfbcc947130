package stack

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"aiflow/flows/build/internal/blueprint"
)

// Layouts has a line for each stack that these programs can run: the files that a project of
// that name is given, and those that are left to write. It is made from the templates.
func Layouts(name string, programs []string) (string, error) {
	var lines []string
	for _, s := range []blueprint.Stack{blueprint.Express, blueprint.FastAPI, blueprint.GoHTTP, blueprint.Go, blueprint.Python, blueprint.Node} {
		a := App{Name: name, Blueprint: blueprint.Blueprint{Stack: s, Database: blueprint.NoDatabase}}
		if !s.Plain() {
			a.Database, a.Accounts, a.Tables = blueprint.SQLite, true, []blueprint.Table{{Name: "users"}}
			a.Endpoints = []blueprint.Endpoint{{Path: "/api/ROUTE"}}
		}
		if s == blueprint.Express {
			a.Pages = []blueprint.Page{{Name: "PAGE"}}
		}
		if !slices.Contains(programs, a.Needs()[0]) {
			continue
		}
		files, err := a.Scaffold()
		if err != nil {
			return "", err
		}
		given := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool { return strings.HasPrefix(path, ".") })
		lines = append(lines, fmt.Sprintf("- %s. Given: %s. To write: %s.", s, strings.Join(given, " "), strings.Join(append(a.Required(), a.adapter().own), ", ")))
	}
	return strings.Join(lines, "\n"), nil
}
