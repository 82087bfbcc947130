package score

import (
	"slices"
	"strings"

	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/spec"
	"aiflow/flows/internal/lang"
)

// OffPage lists the pages' criteria that no passing test both names and checks on one of their
// pages. files are the project's tests and their helpers.
func OffPage(b blueprint.Blueprint, passing []string, files []*lang.File) (ids []string) {
	helpers := slices.DeleteFunc(slices.Clone(files), (*lang.File).HasTests)
	checked := map[string]bool{}
	for _, name := range passing {
		for _, page := range b.Pages {
			for _, id := range spec.Mentioned(name) {
				if !checked[id] && slices.Contains(page.Criteria, id) {
					checked[id] = slices.ContainsFunc(find(name, files), func(test *lang.Unit) bool { return touches(test, page, b.Stack, helpers) })
				}
			}
		}
	}
	for _, page := range b.Pages {
		for _, id := range page.Criteria {
			if !checked[id] && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// find takes a name such as "tests/a.test.js::group > title". In Go, it starts with a folder or with nothing.
func find(name string, files []*lang.File) (tests []*lang.Unit) {
	where, _, _ := strings.Cut(name, "::")
	if i := slices.IndexFunc(files, func(f *lang.File) bool { return f.Path == where }); i >= 0 {
		files = files[i : i+1]
	}
	titles := strings.Split(strings.ReplaceAll(name, "::", " > "), " > ")
	for _, f := range files {
		if test := f.Find(titles); test != nil {
			tests = append(tests, test)
		}
	}
	return tests
}

// touches goes by the stack's helper. An existing repository has its own ways, so there
// a test need only use the page's component, or its path.
func touches(test *lang.Unit, page blueprint.Page, stack blueprint.Stack, helpers []*lang.File) bool {
	if stack != blueprint.Existing {
		return test.Uses(map[string]bool{"openPage": true}, helpers) && test.Quotes(func(text string) bool { return text == page.Name }, helpers)
	}
	start, _, hasID := strings.Cut(page.Path, "{")
	isPath := func(text string) bool {
		return text == page.Path || hasID && start != "/" && strings.HasPrefix(text, start)
	}
	return test.Uses(map[string]bool{page.Name: true}, helpers) || test.Quotes(isPath, helpers)
}
