package codegraph

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// What a lookup gives in place of a symbol or a file.
const (
	missing   = -1
	ambiguous = -2
)

// A linker turns the names in calls and imports into edges, once all files are known.
type linker struct {
	*Graph
	modules
	// units has the files that are linked and hold code, and load counts what they brought.
	units map[int32]unit
	load  int
	// knowsAll says whether every file that has a name is linked.
	knowsAll func(name string) bool
	// defined finds a symbol by its full name in a scope, and methods by its own
	// name in a whole language.
	defined table[scoped]
	methods table[spoken]
	// globals are the top-level names of scripts, which need no import.
	globals table[string]
	// pool holds copies of names, so that none keeps a file's text alive.
	pool map[string]string
}

// A unit is what linking needs of one file.
type unit struct {
	lang language
	// scope is the folder of a Go file, and the path of any other.
	scope   string
	imports map[string]binding
	// wildcards are the imports of all of a module's names.
	wildcards []binding
	calls     []call
}

type (
	scoped struct{ scope, name string }
	spoken struct {
		lang language
		name string
	}
)

// A table knows which of its keys were given more than one value.
type table[K comparable] map[K]int32

func (t table[K]) put(key K, value int32) {
	if _, taken := t[key]; taken {
		value = ambiguous
	}
	t[key] = value
}

func (t table[K]) get(key K) int32 {
	if value, ok := t[key]; ok {
		return value
	}
	return missing
}

func newLinker(g *Graph) *linker {
	return &linker{
		Graph: g, modules: newModules(g), units: map[int32]unit{}, knowsAll: func(string) bool { return true },
		defined: table[scoped]{}, methods: table[spoken]{}, globals: table[string]{}, pool: map[string]string{},
	}
}

func (l *linker) keep(name string) string {
	kept, ok := l.pool[name]
	if !ok {
		kept = strings.Clone(name)
		l.pool[kept] = kept
	}
	return kept
}

// add takes the outline of one of the graph's files.
func (l *linker) add(id int32, o *outline, source string) {
	if l.register(id, o.path, source); languageOf(o.path) == plainText {
		return
	}
	const perFile = 8 // its tables and its paths weigh as much as this many symbols
	l.load += perFile + len(o.symbols) + len(o.imports) + len(o.calls)
	l.files[id].first = int32(len(l.symbols))
	l.symbols = append(l.symbols, o.symbols...)
	l.files[id].end = int32(len(l.symbols))
	u := unit{lang: languageOf(o.path), scope: o.path, imports: map[string]binding{}, calls: slices.Clone(o.calls)}
	if u.lang == golang {
		u.scope = path.Dir(o.path)
	}
	for i, c := range u.calls {
		u.calls[i].receiver, u.calls[i].name = l.keep(c.receiver), l.keep(c.name)
	}
	for _, b := range o.imports {
		if b = (binding{l.keep(b.local), l.keep(b.module), l.keep(b.member)}); b.local == everything {
			u.wildcards = append(u.wildcards, b)
		} else {
			u.imports[b.local] = b
		}
	}
	for i, s := range o.symbols {
		at := l.files[id].first + int32(i)
		if u.lang == python && i+1 < len(o.symbols) && o.symbols[i+1].Name == s.Name {
			continue // an overload, which the next definition replaces
		}
		l.defined.put(scoped{u.scope, s.Name}, at)
		if s.Kind == Method {
			l.methods.put(spoken{u.lang, s.short()}, at)
		} else if u.lang == script {
			l.globals.put(s.Name, at)
		}
	}
	l.units[id] = u
}

func (l *linker) link() {
	join := func(a, b int32) {
		if b >= 0 && a != b {
			l.files[a].neighbours = append(l.files[a].neighbours, b)
			l.files[b].neighbours = append(l.files[b].neighbours, a)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(l.units)) {
		u := l.units[id]
		for _, b := range u.imports {
			join(id, l.moduleFile(id, b.module))
		}
		for _, b := range u.wildcards {
			join(id, l.moduleFile(id, b.module))
		}
		for _, c := range u.calls {
			if c.from >= 0 {
				c.from += l.files[id].first
			}
			if callee := l.resolve(id, c); callee >= 0 {
				l.byCaller = append(l.byCaller, edge{c.from, callee, id, c.line})
				join(id, l.byPath[l.symbols[callee].Path])
			}
		}
	}
	for i := range l.files {
		f := &l.files[i]
		slices.Sort(f.neighbours)
		f.neighbours = slices.Clone(slices.Compact(f.neighbours))
	}
	l.byCallee = slices.Clone(l.byCaller)
	slices.SortStableFunc(l.byCaller, func(a, b edge) int { return cmp.Compare(a.caller, b.caller) })
	slices.SortFunc(l.byCallee, func(a, b edge) int { return cmp.Compare(a.callee, b.callee) })
}

// resolve returns the symbol that a call means, or a negative number.
func (l *linker) resolve(id int32, c call) int32 {
	u, name := l.units[id], qualified(c.receiver, c.name)
	if c.from >= 0 && u.lang != golang {
		caller := l.symbols[c.from]
		outer, own, _ := strings.Cut(caller.Name, ".")
		var nearby []string
		switch c.receiver {
		case "self", "cls", "this":
			nearby = []string{outer}
		case "":
			nearby = []string{own, outer}
		}
		for _, scope := range nearby {
			at := l.defined.get(scoped{u.scope, scope + "." + c.name})
			if at >= 0 && (l.symbols[at].Kind == Method) == (c.receiver != "") {
				return at
			}
		}
	}
	at, foreign := l.lookUp(id, name, map[visit]bool{})
	switch {
	case at >= 0 && c.receiver == "" && l.symbols[at].Kind == Method:
		return missing
	case at != missing || foreign || isBuiltIn(c.name) || !l.knowsAll(c.name):
		return at
	case c.receiver != "":
		return l.methods.get(spoken{u.lang, c.name})
	case u.lang == script && len(u.imports) == 0:
		return l.globals.get(c.name)
	}
	return missing
}

type visit struct {
	file int32
	name string
}

// lookUp finds a dotted name as a file sees it, through any modules that pass it
// on. It also says whether the name comes from outside the repository.
func (l *linker) lookUp(id int32, name string, seen map[visit]bool) (at int32, foreign bool) {
	const mostModules = 200
	u := l.units[id]
	if at := l.defined.get(scoped{u.scope, name}); at != missing || seen[visit{id, name}] || len(seen) > mostModules {
		return at, false
	}
	seen[visit{id, name}] = true
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if b, ok := u.imports[name[:end]]; ok {
			return l.follow(id, b.module, qualified(b.member, strings.TrimPrefix(name[end:], ".")), seen)
		}
	}
	for _, b := range u.wildcards {
		if at, _ := l.follow(id, b.module, name, seen); at != missing {
			return at, false
		}
	}
	return missing, false
}

// follow finds a name in a module that a file imports. No module means the file itself.
func (l *linker) follow(id int32, module, name string, seen map[visit]bool) (at int32, foreign bool) {
	switch lang := l.units[id].lang; {
	case module == "":
		return l.lookUp(id, name, seen)
	case lang == golang:
		dir, ok := l.goFolder(module)
		return l.defined.get(scoped{dir, name}), !ok
	case lang == python:
		if first, rest, ok := strings.Cut(name, "."); ok {
			if inner := l.moduleFile(id, strings.TrimSuffix(module, ".")+"."+first); inner >= 0 {
				return l.lookUp(inner, rest, seen)
			}
		}
	}
	target := l.moduleFile(id, module)
	if target < 0 {
		return missing, true
	}
	return l.lookUp(target, cmp.Or(name, defaultExport), seen)
}

// isBuiltIn lists names that the languages' own types and libraries use so much that
// one definition in a repository does not make them unambiguous.
func isBuiltIn(name string) bool {
	switch strings.ToLower(name) {
	case "add", "append", "apply", "bind", "bytes", "call", "catch", "clear", "close", "concat", "copy", "count", "decode",
		"delete", "do", "done", "encode", "err", "error", "extend", "fetch", "filter", "find", "flush", "foreach", "format",
		"get", "has", "includes", "index", "insert", "items", "join", "keys", "len", "lock", "log", "map", "match", "next",
		"on", "open", "parse", "pop", "push", "read", "reduce", "remove", "replace", "require", "reset", "resolve", "run",
		"set", "slice", "sort", "split", "start", "stop", "string", "strip", "test", "then", "tostring", "trim", "unlock",
		"update", "values", "wait", "write", "writestring", "__init__":
		return true
	}
	return false
}
