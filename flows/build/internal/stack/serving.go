package stack

import (
	"fmt"
	"regexp"
	"strings"

	"aiflow/flows/build/internal/blueprint"
)

// RouteFile is the file that a worker writes for a route.
func (v view) RouteFile(route string) string { return v.adapter().route(route).path }

// Unguarded lists the endpoints that need no token, with {} for each parameter. The
// wiring guards all others, so one that a worker adds or misspells is private.
func (v view) Unguarded() (endpoints []string) {
	for _, e := range v.Endpoints {
		if e.Access != blueprint.Private {
			endpoints = append(endpoints, blueprint.Shape(e.String()))
		}
	}
	return endpoints
}

// MigrateAndStart is a container's line of shell. The server takes the shell's place, and
// so gets SIGTERM, unless its command is one that only a shell can run.
func (v view) MigrateAndStart() string {
	start := v.Run.Start
	if !regexp.MustCompile(`[;&|(]|^\w+=|^exec `).MatchString(start) {
		start = "exec " + start
	}
	if v.Run.Migrate == "" {
		return start
	}
	return v.Run.Migrate + " && " + start
}

// SQLiteSchema may be run again, but does not alter a table that exists.
func (v view) SQLiteSchema() string {
	var statements []string
	for _, t := range v.TablesInOrder() {
		var columns []string
		var indexes strings.Builder
		for _, c := range t.Columns {
			columns = append(columns, fmt.Sprintf("  %q %s", c.Name, sqliteColumn(c)))
			if c.Type == blueprint.Reference && !c.Unique {
				// Indexes and tables share their names, and no table has a dot.
				fmt.Fprintf(&indexes, "CREATE INDEX IF NOT EXISTS %q ON %q (%q);\n", t.Name+"."+c.Name, t.Name, c.Name)
			}
		}
		statements = append(statements, fmt.Sprintf("CREATE TABLE IF NOT EXISTS %q (\n%s\n);\n%s", t.Name, strings.Join(columns, ",\n"), &indexes))
	}
	return strings.Join(statements, "\n")
}

func sqliteColumn(c blueprint.Column) string {
	text := "TEXT"
	switch c.Type {
	case blueprint.ID:
		// An id is never used again, or a deleted user's token would fit the next user.
		return "INTEGER PRIMARY KEY AUTOINCREMENT"
	case blueprint.Reference, blueprint.Integer, blueprint.Boolean:
		text = "INTEGER"
	case blueprint.Real:
		text = "REAL"
	}
	return text + constraints(c, "(strftime('%Y-%m-%dT%H:%M:%SZ'))")
}

// constraints follow a column's type in any SQL database. now is its expression for the present time.
func constraints(c blueprint.Column, now string) (text string) {
	onDelete := "SET NULL"
	if !c.Optional {
		text, onDelete = " NOT NULL", "CASCADE"
	}
	if c.Unique {
		text += " UNIQUE"
	}
	switch {
	case c.Type == blueprint.Reference:
		text += fmt.Sprintf(` REFERENCES %q ("id") ON DELETE %s`, c.References, onDelete)
	case c.Type == blueprint.Timestamp && !c.Optional:
		text += " DEFAULT " + now
	}
	return text
}
