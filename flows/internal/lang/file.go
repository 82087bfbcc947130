package lang

import (
	"cmp"
	"slices"
	"strings"
)

const bom, maxRereads = "\uFEFF", 100

type unitKind uint8

const (
	test unitKind = iota
	function
	// A hook runs around the tests of its file without their naming it.
	hook
	value
	// A binding is a name that an import, a type or an assignment within a function gives.
	binding
)

// A Unit is a test, or something with a name that a test may use.
type Unit struct {
	// Name is a test's function or title.
	Name string
	// Computed says that the title is made when the test runs, and Name is only how it starts.
	Computed bool

	file *File
	kind unitKind
	span
	// class is the Python class around the unit.
	class string
	// nested is set for a subtest.
	nested bool
	// checks says that the unit's own text holds an assertion.
	checks bool
}

// Path is that of the unit's file.
func (u *Unit) Path() string { return u.file.Path }

func (u *Unit) key() string { return u.class + "." + u.Name }

// Includes says whether the other, of the same file, is this test, a namesake or a subtest of it.
func (u *Unit) Includes(other *Unit) bool { return u.Name == other.Name || u.holds(other.from) }

// Shadowed says whether Python forgets the test for a later definition.
func (u *Unit) Shadowed() bool {
	return u.file.Language == Python && slices.ContainsFunc(u.file.named[u.Name], func(other *Unit) bool {
		return other.kind == test && other.class == u.class && other.from > u.from
	})
}

// A File is one file's text. Its units are in the order in which they start.
type File struct {
	Path     string
	Language Language
	Text     string

	*definition
	tokens tokens
	units  []*Unit
	named  map[string][]*Unit
	// testAt holds the tests by their first token.
	testAt map[int]*Unit
	// tables holds the opening braces of Go's composite literals.
	tables map[int]bool
	// inline is the items of a Rust file that are built only for its tests.
	inline []span
	// handle is how a Go file spells the type of a test's parameter.
	handle string
	// functions is filled by definesFunction.
	functions map[string]bool
	// statementEnds is filled by statementEnd.
	statementEnds []int
	// rereads counts the tokens read for units and statements, which may hold each other.
	rereads int
}

// Parse finds what it can in a file with syntax errors, and nothing in an unknown language.
func Parse(name, text string) *File {
	f := &File{Path: name, Language: Of(name), Text: strings.TrimPrefix(text, bom), definition: &others, named: map[string][]*Unit{}, testAt: map[int]*Unit{}}
	if f.Language != "" {
		f.definition = definitionOf(name)
		f.tokens = f.lex(name, f.Text)
		f.findUnits(f)
	}
	if f.tooNested() {
		return &File{Path: name, Text: f.Text, definition: &others}
	}
	return f
}

// tooNested keeps the cost of Parse in step with the file's length. Real code is reread a few times at most.
func (f *File) tooNested() bool { return f.rereads > maxRereads*len(f.tokens) }

// Names returns the names that a file's code has, outside strings and comments.
func Names(path, text string) map[string]bool {
	return cmp.Or(definitionOf(path), &others).lex(path, text).words()
}

// Definitions returns the names of a file's functions and types, nested ones too.
func Definitions(path, text string) (names []string) {
	for _, s := range Read(path, text).Symbols {
		names = append(names, s.Short())
	}
	return names
}

func (f *File) add(u Unit) {
	u.file, u.to = f, min(u.to, len(f.tokens))
	if u.kind != binding {
		f.rereads += u.to - u.from
	}
	if f.tooNested() {
		return
	}
	if f.assertsAt != nil && u.kind <= function {
		u.checks = f.holdsAssertion(u.span)
	}
	f.units = append(f.units, &u)
	f.named[u.Name] = append(f.named[u.Name], &u)
	if u.kind == test {
		f.testAt[u.from] = &u
	}
}

// Tests returns the tests and subtests that the file defines.
func (f *File) Tests() []*Unit {
	return slices.DeleteFunc(slices.Clone(f.units), func(u *Unit) bool { return u.kind != test })
}

// Defines says whether the file has a function, value or import of that name.
func (f *File) Defines(name string) bool { return len(f.named[name]) > 0 }

// HasTests says whether the file defines any.
func (f *File) HasTests() bool { return len(f.testAt) > 0 }

// Find returns the test that a report means by these titles, outermost first, or nil.
func (f *File) Find(titles []string) *Unit {
	for _, title := range slices.Backward(titles) {
		var found *Unit
		for _, u := range f.named[f.bare(title)] {
			if u.kind == test && (f.Language != Go || !u.nested) && (found == nil || slices.Contains(titles, u.class)) {
				found = u
			}
		}
		if found != nil {
			return found
		}
	}
	for _, u := range f.units {
		if u.Computed && f.Language == Script && len(titles) > 0 && strings.HasPrefix(titles[len(titles)-1], u.Name) {
			return u
		}
	}
	return nil
}

// bare takes the case or subtest off the name of a test function.
func (f *File) bare(title string) string {
	if end := strings.IndexAny(title, "[/ "); end > 0 && f.Language != Script {
		return title[:end]
	}
	return title
}
