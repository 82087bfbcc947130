package lang

import (
	"path"
	"slices"
	"strings"
)

// reach visits the unit and all that it names, directly or not, until visit says true.
// A name is looked for in the file that uses it, then in the helpers.
func (u *Unit) reach(helpers []*File, follow func(*Unit) bool, visit func(*Unit) bool) bool {
	seen := map[*Unit]bool{u: true}
	type use struct {
		file *File
		name string
	}
	looked := map[use]bool{}
	for queue := []*Unit{u}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if visit(from) {
			return true
		}
		for _, t := range from.file.tokens[from.from:from.to] {
			if t.kind != word || looked[use{from.file, t.text}] {
				continue
			}
			looked[use{from.file, t.text}] = true
			for _, next := range from.file.lookUp(t.text, helpers) {
				if !seen[next] && next.kind != test && follow(next) {
					seen[next] = true
					queue = append(queue, next)
				}
			}
		}
	}
	return false
}

func (f *File) lookUp(name string, helpers []*File) []*Unit {
	found := slices.Clone(f.named[name])
	if slices.ContainsFunc(found, func(u *Unit) bool { return u.kind != binding }) {
		return found
	}
	for _, other := range helpers {
		if other != f && f.sees(other) {
			found = append(found, other.named[name]...)
		}
	}
	return found
}

// sees says whether the file may use what the other defines: they share a Go package,
// the other is a conftest.py, or the file names it.
func (f *File) sees(other *File) bool {
	switch {
	case f.Language != other.Language:
		return false
	case f.Language == Go:
		return path.Dir(f.Path) == path.Dir(other.Path)
	}
	return path.Base(other.Path) == "conftest.py" || strings.Contains(f.Text, Stem(other.Path))
}

// Stem is the word by which a file is imported.
func Stem(name string) string {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	if slices.Contains([]string{"index", "__init__", "mod"}, stem) && path.Dir(name) != "." {
		stem = path.Base(path.Dir(name))
	}
	if parts := slices.Collect(Words(stem)); len(parts) > 0 {
		return parts[len(parts)-1]
	}
	return stem
}

// Asserts says whether the test, or a function that it names, holds an assertion
// about more than constants.
func (u *Unit) Asserts(helpers []*File) bool {
	return u.reach(helpers,
		func(next *Unit) bool { return next.kind == function || next.file.Language == Go && next.kind == value },
		func(reached *Unit) bool { return reached.checks })
}

// Uses says whether the test, its file's hooks or anything that those name mentions one of the names.
func (u *Unit) Uses(names map[string]bool, helpers []*File) bool {
	mentions := func(reached *Unit) bool {
		for _, t := range reached.file.tokens[reached.from:reached.to] {
			// Only in a binding is a string likely to be a module's name.
			if t.kind == word && names[t.text] ||
				t.kind == quoted && reached.kind == binding && slices.ContainsFunc(slices.Collect(Words(t.text)), func(w string) bool { return names[w] }) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(u.file.units, func(start *Unit) bool {
		return (start == u || start.kind == hook) && start.reach(helpers, func(*Unit) bool { return true }, mentions)
	})
}

// Quotes says whether the test, its file's hooks or anything that those name has a string that
// matches. Of a template with holes, match is given the start.
func (u *Unit) Quotes(match func(text string) bool, helpers []*File) bool {
	quotes := func(reached *Unit) bool {
		return slices.ContainsFunc(reached.file.tokens[reached.from:reached.to], func(t token) bool {
			return t.kind == quoted && match(strings.Trim(t.text, "\"'`"))
		})
	}
	return slices.ContainsFunc(u.file.units, func(start *Unit) bool {
		return (start == u || start.kind == hook) && start.reach(helpers, func(*Unit) bool { return true }, quotes)
	})
}
