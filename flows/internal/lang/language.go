package lang

import (
	"path"
	"slices"
	"strings"
)

// A Language is one that the package can read, or "". Its value is stored in journals.
type Language string

// A definition is all that is known of a language. Only the first four fields are required.
type definition struct {
	name       Language
	extensions []string
	// isTest takes a file's name, less its folder and extension.
	isTest func(stem string) bool
	syntax
	// stubs are the extensions of files that have an outline, and no code that runs.
	stubs []string

	// outline finds a file's symbols, imports and calls.
	outline func(o *outliner, text string)
	// findUnits finds a file's tests and what they may use. A language that has it needs plant too.
	findUnits func(f *File)
	// plant writes a failing test in the style of an existing one.
	plant func(f *File, like *Unit, p planted) (name, text string)
	// assertsAt says whether an assertion starts at the word i. If it is nil, findUnits decides.
	assertsAt func(f *File, i int) bool
	// exportsAt returns the names that a statement at token i offers to other files.
	exportsAt func(f *File, i int) span
	// failures are how the statements start that fail a test outright.
	failures []string
}

var languages = []*definition{&golang, &python, &script, &rust, &others}

// definitionOf returns nil for a file that is not source.
func definitionOf(name string) *definition {
	extension := path.Ext(name)
	for _, d := range languages {
		if slices.Contains(d.extensions, extension) || slices.Contains(d.stubs, extension) {
			return d
		}
	}
	return nil
}

// Of returns the language of a file whose tests Parse can find, or "".
func Of(name string) Language {
	if d := definitionOf(name); d != nil && d.findUnits != nil && !slices.Contains(d.stubs, path.Ext(name)) {
		return d.name
	}
	return ""
}

// Outlined returns the language of a file in which Read can find symbols, or "".
func Outlined(name string) Language {
	if d := dialectOf(name); d != nil {
		return d.name
	}
	if d := definitionOf(name); d != nil && d.outline != nil {
		return d.name
	}
	return ""
}

// Extensions returns those of the language's files, each with its dot.
func (l Language) Extensions() []string {
	return slices.Clone(languages[slices.IndexFunc(languages, func(d *definition) bool { return d.name == l })].extensions)
}

// IsSource says whether a path is that of code in a common programming language.
func IsSource(name string) bool {
	return definitionOf(name) != nil && !strings.HasSuffix(name, ".min.js")
}

// IsTest says whether a path is a test, or a test's fixture or helper.
func IsTest(name string) bool {
	d := definitionOf(name)
	return d == &others && isOtherTest(name) || d != nil && d != &others && d.isTest(strings.TrimSuffix(path.Base(name), path.Ext(name))) ||
		InFolder(name, "test", "tests", "_test", "_tests", "testdata", "_testdata", "test_data", "test-data", "fixtures", "golden", "__tests__", "__mocks__", "__snapshots__", "__fixtures__")
}

// InFolder says whether any folder above a file has one of the names.
func InFolder(name string, folders ...string) bool {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if slices.Contains(folders, folder) {
			return true
		}
	}
	return false
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
