package codegraph

import (
	"path"
	"strings"
)

// modules finds the file or folder that an import names.
type modules struct {
	graph *Graph
	// goRoots maps the path of each Go module to its folder.
	goRoots   map[string]string
	goFolders map[string]bool
	// stems holds the path of each Python or script module without its extension, and
	// tails every ending of such a path.
	stems, tails table[spoken]
}

func newModules(g *Graph) modules {
	return modules{g, map[string]string{}, map[string]bool{}, table[spoken]{}, table[spoken]{}}
}

func (m modules) register(id int32, name, source string) {
	dir, lang := path.Dir(name), languageOf(name)
	switch {
	case path.Base(name) == "go.mod":
		for line := range strings.Lines(source) {
			if fields := strings.Fields(line); len(fields) >= 2 && fields[0] == "module" {
				module := strings.Clone(strings.Trim(fields[1], `"`))
				if other, taken := m.goRoots[module]; !taken || dir < other {
					m.goRoots[module] = dir
				}
			}
		}
	case lang == golang:
		m.goFolders[dir] = true
	case lang != plainText && !strings.HasSuffix(name, ".pyi") && !strings.HasSuffix(name, ".d.ts"):
		stem := moduleStem(name)
		m.stems.put(spoken{lang, stem}, id)
		for tail, more := stem, true; more; _, tail, more = strings.Cut(tail, "/") {
			m.tails.put(spoken{lang, tail}, id)
		}
	}
}

// moduleStem lets a package's own file stand for its folder.
func moduleStem(name string) string {
	lang := languageOf(name)
	if lang != plainText {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	if base := path.Base(name); base == "__init__" || base == "index" && lang != python {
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
	switch lang := languageOf(name); {
	case module == "":
	case lang == python:
		return m.pythonFile(dir, module)
	case lang == script && module[0] == '.':
		return m.stems.get(spoken{script, moduleStem(path.Join(dir, module))})
	case lang == script && (strings.HasPrefix(module, "@/") || strings.HasPrefix(module, "~/")):
		return m.tails.get(spoken{script, moduleStem(module[2:])})
	case lang == script && strings.Contains(module, "/"):
		return m.stems.get(spoken{script, moduleStem(module)})
	}
	return missing
}

func (m modules) pythonFile(dir, module string) int32 {
	absolute := strings.TrimLeft(module, ".")
	tail := strings.ReplaceAll(absolute, ".", "/")
	if dots := len(module) - len(absolute); dots > 0 {
		return m.stems.get(spoken{python, path.Join(dir, strings.Repeat("../", dots-1), tail)})
	}
	if id := m.stems.get(spoken{python, tail}); id != missing {
		return id
	}
	id := m.stems.get(spoken{python, path.Join(dir, tail)})
	if id == missing {
		id = m.tails.get(spoken{python, tail})
	}
	if id >= 0 { // "import json" does not mean the json.py inside some package
		root := strings.TrimSuffix(moduleStem(m.graph.files[id].path), tail)
		if _, inPackage := m.graph.byPath[root+"__init__.py"]; inPackage {
			return missing
		}
	}
	return id
}
