package blueprint

import (
	"net/http"
	"slices"
	"strings"
)

func (b Blueprint) hasTable(name string) bool {
	return slices.ContainsFunc(b.Tables, func(t Table) bool { return t.Name == name })
}

// PrivateTables names those whose rows only their owners may see.
func (b Blueprint) PrivateTables() (names []string) {
	for _, t := range b.Tables {
		if t.Private {
			names = append(names, t.Name)
		}
	}
	return names
}

// ReadablePrivateTables leaves out those that no GET reads, as is common for the table of users.
func (b Blueprint) ReadablePrivateTables() []string {
	return slices.DeleteFunc(b.PrivateTables(), func(table string) bool {
		return !slices.ContainsFunc(b.Endpoints, func(e Endpoint) bool { return e.Method == http.MethodGet && slices.Contains(e.Tables, table) })
	})
}

func (c *checker) checkTables() {
	once(c, "table", c.Tables, func(t Table) string { return t.Name })
	for _, t := range c.Tables {
		once(c, "column", t.Columns, func(column Column) string { return t.Name + "." + column.Name })
		keyed := slices.ContainsFunc(t.Columns, func(column Column) bool { return column.Name == "id" && column.Type == ID })
		c.refuse(!keyed && c.Stack != Existing, "the table %s needs a column id, of the type id", t.Name)
		c.refuse(c.Stack != Existing && (strings.HasPrefix(t.Name, "sqlite_") || strings.HasPrefix(t.Name, "pg_")), "a database keeps the name %s for itself", t.Name)
		for _, column := range t.Columns {
			c.checkColumn(t, column)
		}
		used := slices.ContainsFunc(c.Endpoints, func(e Endpoint) bool { return slices.Contains(e.Tables, t.Name) })
		c.refuse(!used && len(c.Endpoints) > 0, "no endpoint uses the table %s", t.Name)
	}
	_, circle := c.tablesInOrder()
	c.refuse(len(circle) > 0 && c.Stack != Existing, "the references of the tables %v lead in a circle", circle)
}

func (c *checker) checkColumn(t Table, column Column) {
	name := t.Name + "." + column.Name
	c.spellNew("column", column.Name, snakeCase())
	c.refuse(c.Database == Postgres && slices.Contains(strings.Fields("tableoid xmin xmax cmin cmax ctid"), column.Name), "PostgreSQL keeps the name of %s for itself", name)
	c.refuse(column.Type == ID && column.Name != "id" && c.Stack != Existing, "%s has the type id: make it a reference", name)
	switch {
	case column.Type != Reference:
		c.refuse(column.References != "", "%s references a table, so its type is reference", name)
	case !c.hasTable(column.References):
		c.refuse(true, "the foreign key %s references %q, which is no table", name, column.References)
	default:
		c.refuse(column.References == t.Name && !column.Optional, "%s references its own table, so it must be optional", name)
	}
}

// TablesInOrder puts each table after those that it references.
func (b Blueprint) TablesInOrder() []Table {
	ordered, _ := b.tablesInOrder()
	return ordered
}

func (b Blueprint) tablesInOrder() (ordered []Table, circle []string) {
	left := slices.Clone(b.Tables)
	waits := func(t Table) bool {
		return slices.ContainsFunc(t.Columns, func(column Column) bool {
			return column.References != t.Name && slices.ContainsFunc(left, func(other Table) bool { return other.Name == column.References })
		})
	}
	for {
		next := slices.IndexFunc(left, func(t Table) bool { return !waits(t) })
		if next < 0 {
			break
		}
		ordered = append(ordered, left[next])
		left = slices.Delete(left, next, next+1)
	}
	for _, t := range left {
		circle = append(circle, t.Name)
	}
	return ordered, circle
}
