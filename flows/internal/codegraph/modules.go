package codegraph

import (
	"path"
	"strings"

	"aiflow/flows/internal/lang"
)

// modules finds the file or folder that an import names.
type modules struct {
	graph *Graph
	// goRoots maps the path of each Go module to its folder.
	goRoots   map[string]string
	goFolders map[string]bool
	// stems holds the path of each Python or script module without its extension, and
	// tails every ending of such a path.
	stems, tails table[languageName]
}

func newModules(g *Graph) modules {
	return modules{g, map[string]string{}, map[string]bool{}, table[languageName]{}, table[languageName]{}}
}

func (m modules) register(id int32, name, source string) {
	dir, language := path.Dir(name), lang.Outlined(name)
	switch {
	case path.Base(name) == "go.mod":
		module := lang.GoModule(source)
		if other, taken := m.goRoots[module]; !taken || dir < other {
			m.goRoots[module] = dir
		}
	case language == lang.Go:
		m.goFolders[dir] = true
	case language == lang.C || language == lang.Ruby:
		for tail, more := name, true; more; _, tail, more = strings.Cut(tail, "/") {
			m.tails.put(languageName{language, tail}, id)
		}
	case language != "" && !language.IsScoped() && !strings.HasSuffix(name, ".pyi") && !strings.HasSuffix(name, ".d.ts"):
		stem := moduleStem(name)
		m.stems.put(languageName{language, stem}, id)
		for tail, more := stem, true; more; _, tail, more = strings.Cut(tail, "/") {
			m.tails.put(languageName{language, tail}, id)
		}
	}
}

// moduleStem lets a package's own file stand for its folder.
func moduleStem(name string) string {
	language := lang.Outlined(name)
	if language != "" {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	if base := path.Base(name); base == "__init__" || base == "index" && language != lang.Python {
		return path.Dir(name)
	}
	return name
}

// goFolder goes by go.mod. Without any, it takes the longest ending of the import
// path that is a folder.
func (m modules) goFolder(importPath string) (string, bool) {
	for end := len(importPath); end > 0; end = strings.LastIndexByte(importPath[:end], '/') {
		if root, ok := m.goRoots[importPath[:end]]; ok {
			return path.Join(root, importPath[end:]), true
		}
	}
	for _, tail, more := strings.Cut(importPath, "/"); more && len(m.goRoots) == 0; _, tail, more = strings.Cut(tail, "/") {
		if m.goFolders[tail] {
			return tail, true
		}
	}
	return "", false
}

// moduleFile returns the Python or script file that a file imports as module, or a
// negative number.
func (m modules) moduleFile(from int32, module string) int32 {
	name := m.graph.files[from].path
	dir := path.Dir(name)
	switch language := lang.Outlined(name); {
	case module == "":
	case language == lang.Python:
		return m.pythonFile(dir, module)
	case language == lang.Script && module[0] == '.':
		return m.stems.get(languageName{lang.Script, moduleStem(path.Join(dir, module))})
	case language == lang.Script && (strings.HasPrefix(module, "@/") || strings.HasPrefix(module, "~/")):
		return m.tails.get(languageName{lang.Script, moduleStem(module[2:])})
	case language == lang.Script && strings.Contains(module, "/"):
		return m.stems.get(languageName{lang.Script, moduleStem(module)})
	}
	return missing
}

// includedFile returns the file that an #include or a require names, or a negative number.
func (m modules) includedFile(from int32, name string) int32 {
	includer := m.graph.files[from].path
	if id, ok := m.graph.byPath[path.Join(path.Dir(includer), name)]; ok {
		return id
	}
	return m.tails.get(languageName{lang.Outlined(includer), name})
}

func (m modules) pythonFile(dir, module string) int32 {
	absolute := strings.TrimLeft(module, ".")
	tail := strings.ReplaceAll(absolute, ".", "/")
	if dots := len(module) - len(absolute); dots > 0 {
		return m.stems.get(languageName{lang.Python, path.Join(dir, strings.Repeat("../", dots-1), tail)})
	}
	if id := m.stems.get(languageName{lang.Python, tail}); id != missing {
		return id
	}
	id := m.stems.get(languageName{lang.Python, path.Join(dir, tail)})
	if id == missing {
		id = m.tails.get(languageName{lang.Python, tail})
	}
	if id >= 0 { // "import json" does not mean the json.py inside some package
		root := strings.TrimSuffix(moduleStem(m.graph.files[id].path), tail)
		if _, inPackage := m.graph.byPath[root+"__init__.py"]; inPackage {
			return missing
		}
	}
	return id
}
