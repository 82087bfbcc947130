package lang

import (
	"slices"
	"strings"
	"sync"
)

// Keeps says whether the file still holds all the tests and helpers of its older self.
// Layout, comments and imports do not count. Nor does adding a test, a subtest, a helper,
// a row of a table, an assertion, a new variable, or any statement at the end of a block. A fixture may gain lines.
// With inlineOnly, a Rust file's code outside its tests does not count either.
func (f *File) Keeps(old *File, inlineOnly bool) bool {
	if IsOther(f.Path) {
		return keepsOther(f.Path, old.Text, f.Text)
	}
	if f.Language == "" || old.Language == "" && old.Text != "" {
		return keepsLines(old.Text, f.Text)
	}
	for _, was := range old.units {
		if was.kind == binding || was.nested && f.Language != Rust || inlineOnly && !old.isInline(was) {
			continue
		}
		now := f.counterparts(was)
		// In Python the last definition of a name replaces the others.
		if f.Language == Python && len(now) > len(old.counterparts(was)) {
			now = now[len(now)-1:]
		}
		c := comparison{old, f, sync.OnceValue(func() map[string]bool { return old.tokens.in(was.span).words() })}
		if !slices.ContainsFunc(now, func(u *Unit) bool { return c.keeps(was.span, u.span) }) {
			return false
		}
	}
	return true
}

func (f *File) counterparts(u *Unit) []*Unit {
	return slices.DeleteFunc(slices.Clone(f.named[u.Name]), func(other *Unit) bool { return other.key() != u.key() || other.kind != u.kind })
}

func keepsLines(old, now string) bool {
	clean := func(line string) string { return strings.TrimRight(line, ", \t\r\n") }
	wanted := slices.Collect(strings.Lines(old))
	for line := range strings.Lines(now) {
		if len(wanted) > 0 && clean(line) == clean(wanted[0]) {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// Has says whether the file holds the unit of another file, token for token.
func (f *File) Has(u *Unit) bool {
	return slices.ContainsFunc(f.counterparts(u), func(own *Unit) bool {
		return slices.EqualFunc(f.tokens[own.from:own.to], u.file.tokens[u.from:u.to], sameToken)
	})
}

// Counterpart returns the file's test with the same name as one of another file, or nil.
func (f *File) Counterpart(u *Unit) *Unit {
	if found := f.counterparts(u); len(found) > 0 {
		return found[0]
	}
	return nil
}

// ChangedNames returns the names that the file's code defines anew or differently, and those that it newly exports.
func (f *File) ChangedNames(old *File) []string {
	var names []string
	for _, u := range f.units {
		// An import or a local variable is nothing that a test could name.
		local := u.kind == binding && (f.Language == Python || f.Language == Script) && !f.tokens.is(u.from, "class", "@")
		if !local && !f.isInline(u) && !old.Has(u) {
			names = append(names, u.Name)
		}
	}
	before := old.Exports()
	for name := range f.Exports() {
		if !before[name] {
			names = append(names, name)
		}
	}
	return names
}

// Exports returns the names in the statements by which a module offers something to others.
func (f *File) Exports() map[string]bool {
	names := map[string]bool{}
	for i := 0; f.exportsAt != nil && i < len(f.tokens); i++ {
		for _, t := range f.tokens.in(f.exportsAt(f, i)) {
			if t.kind == word {
				names[t.text] = true
			}
		}
	}
	return names
}

// sameToken ignores the kind of quotes around a string, and of line ends within it.
func sameToken(a, b token) bool {
	plain := func(t token) string {
		if t.kind == quoted && t.closer == 0 {
			t.text = strings.Trim(t.text, `"'`)
		}
		return strings.ReplaceAll(t.text, "\r\n", "\n")
	}
	return a.kind == b.kind && (a.text == b.text || plain(a) == plain(b))
}

// A comparison is of one unit in two texts of a file.
type comparison struct {
	old, now *File
	// oldWords returns the names in the older unit.
	oldWords func() map[string]bool
}

// keeps says whether the newer span is the older one with only harmless additions.
func (c comparison) keeps(was, is span) bool {
	old, now := c.old.tokens, c.now.tokens
	i, j := was.from, is.from
	for {
		i, j = old.skipPunctuation(i, was.to), now.skipPunctuation(j, is.to)
		switch {
		case i >= was.to:
			return j >= is.to || now[j].indent >= 0 && now[j].kind == word || now.text(j-1) == ";"
		case j >= is.to:
			return false
		}
		if added := c.addedSubtest(i, j); added > 0 && (j != is.from || c.now.Language == Script && now.text(j-1) == "{") {
			j = added
			continue
		}
		var passed bool
		if i, j, passed = c.pastStatements(i, j, was, is); passed {
			continue
		}
		if !sameToken(old[i], now[j]) || !c.sameIndent(i, j, was, is) || old[i].closer > 0 && !c.keepsInside(i, j) {
			return false
		}
		i, j = old.after(i), now.after(j)
	}
}

// skipPunctuation passes over what a formatter adds or drops: semicolons, and a last comma.
func (ts tokens) skipPunctuation(i, end int) int {
	for i < end && ts[i].kind == mark && (ts[i].text == ";" || ts[i].text == "," && i == end-1) {
		i++
	}
	return i
}

// sameIndent says that a Python line has not moved into or out of a block.
func (c comparison) sameIndent(i, j int, was, is span) bool {
	old, now := c.old.tokens, c.now.tokens
	if !c.old.indented || !old.startsLine(i) || !now.startsLine(j) {
		return true
	}
	return (old[i].indent > old[c.old.firstLine(was)].indent) == (now[j].indent > now[c.now.firstLine(is)].indent)
}

// firstLine returns the first token of a Python function's body, or of the span.
func (f *File) firstLine(s span) int {
	if first := f.firstStatement(s); s.holds(first) && f.tokens.startsLine(first) {
		return first
	}
	return s.from
}

// addedSubtest returns the end of a subtest, or a group of tests, that starts at j and is not the one at i, or 0.
func (c comparison) addedSubtest(i, j int) int {
	if c.now.tokens[j].text == "await" {
		j++
	}
	if c.old.tokens[i].text == "await" {
		i++
	}
	if added, was := c.now.testAt[j], c.old.testAt[i]; added != nil && (added.nested || c.now.Language == Script) && (was == nil || was.Name != added.Name) {
		return added.to
	}
	old, now := c.old.tokens, c.now.tokens
	isGroup := func(ts tokens, at int) bool {
		return ts.text(at) == "describe" && ts.text(at+1) == "(" && ts.get(at+2).kind == quoted
	}
	if c.now.Language == Script && isGroup(now, j) && (!isGroup(old, i) || !sameToken(old[i+2], now[j+2])) {
		return now.after(j + 1)
	}
	return 0
}

func (c comparison) keepsInside(i, j int) bool {
	old, now := c.old.tokens, c.now.tokens
	if old[i].kind != mark { // a template or an element, whose closing token has text of its own
		return c.keeps(span{i + 1, old.after(i)}, span{j + 1, now.after(j)})
	}
	if old[i].text != "[" && !c.old.tables[i] && (old[i].text != "{" || c.old.Language != Python) {
		return c.keeps(old.inside(i), now.inside(j))
	}
	rows := old.split(old.inside(i), ",")
	for _, row := range now.split(now.inside(j), ",") {
		if len(rows) > 0 && c.keeps(rows[0], row) {
			rows = rows[1:]
		}
	}
	return len(rows) == 0
}
