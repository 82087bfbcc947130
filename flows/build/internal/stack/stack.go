package stack

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"aiflow/flows/build/internal/blueprint"
)

// An App is a new project whose blueprint has passed its checks.
type App struct {
	// Name is lower-case letters, digits and dashes, and starts with a letter.
	Name string
	blueprint.Blueprint
}

// Package is the name as an identifier.
func (a App) Package() string { return snake(a.Name) }

// Files are texts by their paths. A nil text removes its file.
type Files map[string][]byte

// An adapter is what templates cannot say about a stack.
type adapter struct {
	// install may have several lines, and leaves the shell ready for the other commands.
	install, build, test string
	// assets is the folder for pictures, and own says where a worker's other files go.
	assets, own string
	// route and page give the file that a worker writes for one, and a pattern that
	// it matches once it exports what the wiring needs. They are nil for a stack with none.
	route func(route string) module
	page  func(blueprint.Page) module
}

func (a App) adapter() adapter {
	switch a.Stack {
	case blueprint.Express:
		return express(a)
	case blueprint.FastAPI:
		return fastAPI(a)
	case blueprint.GoHTTP:
		return goHTTP(a)
	}
	return plain(a)
}

// Commands returns those that install and build. The Procfile has the others.
func (a App) Commands() blueprint.Commands {
	return blueprint.Commands{Install: a.adapter().install, Build: a.adapter().build}
}

// TestCommand runs all the tests.
func (a App) TestCommand() string { return a.adapter().test }

// Assets is the folder for pictures.
func (a App) Assets() string { return a.adapter().assets }

// Required lists the files that the wiring looks for, which a plan must name.
func (a App) Required() (paths []string) {
	for _, route := range a.Routes() {
		paths = append(paths, a.adapter().route(route).path)
	}
	for _, page := range a.Pages {
		paths = append(paths, a.adapter().page(page).path)
	}
	return paths
}

// PageFile is the file that a worker writes for a page.
func (a App) PageFile(page blueprint.Page) string { return a.adapter().page(page).path }

// Guide tells a model what the scaffolding offers, and where its own code belongs. Given a
// task's files, it leaves out the parts that those do not need.
func (a App) Guide(files ...string) (string, error) {
	text, err := render("templates/"+string(a.Stack)+"/guide.md.tmpl", view{App: a, files: files})
	return string(text), err
}

// Outline is the Guide without its examples, for a model that writes no code.
func (a App) Outline() (string, error) {
	guide, err := a.Guide()
	return regexp.MustCompile("(?ms)\n^```.*?^```\n").ReplaceAllString(guide, ""), err
}

// Scaffold returns the project's first files. They hold no tests.
func (a App) Scaffold() (Files, error) { return a.renderAll("scaffold", view{App: a}) }

// A view is what templates see.
type view struct {
	App
	// WrittenRoutes and WrittenPages are those whose files are ready to be registered.
	WrittenRoutes []string
	WrittenPages  []blueprint.Page
	// Run has the Procfile's commands too.
	Run blueprint.Commands
	// files are those of the task that a guide is for.
	files []string
}

// Wire returns the files that follow from the blueprint and the tree. read gives
// fs.ErrNotExist for a file that is not there.
func (a App) Wire(read func(path string) ([]byte, error)) (Files, error) {
	var failed error
	text := func(path string) []byte {
		data, err := read(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			failed = fmt.Errorf("read %s: %w", path, err)
		}
		return data
	}
	absent := func(m module) bool { return !m.exports.Match(text(m.path)) }
	v := view{
		App: a, Run: a.Commands().With(text(blueprint.Procfile)),
		WrittenRoutes: slices.DeleteFunc(a.Routes(), func(route string) bool { return absent(a.adapter().route(route)) }),
		WrittenPages:  slices.DeleteFunc(slices.Clone(a.Pages), func(page blueprint.Page) bool { return absent(a.adapter().page(page)) }),
	}
	if failed != nil {
		return nil, failed
	}
	files, err := a.renderAll("wiring", v)
	if err == nil && !a.Stack.Plain() {
		// A compose tool on the host would obey a worker's .env.
		files[".env"] = nil
	}
	return files, err
}
