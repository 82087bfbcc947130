package codegraph

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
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
	scopes
	// units has the files that are linked and hold code, and load counts what they brought.
	units map[int32]unit
	load  int
	// knowsAll says whether every file that has a name is linked.
	knowsAll func(name string) bool
	// defined finds a symbol by its full name in a scope, and methods by its own
	// name in a whole language.
	defined table[scoped]
	methods table[languageName]
	// globals are the top-level names of scripts, which need no import.
	globals table[string]
	// pool holds copies of names, so that none keeps a file's text alive.
	pool map[string]string
}

// A unit is what linking needs of one file.
type unit struct {
	language lang.Language
	// scope is the folder of a Go file, and the path of any other.
	scope   string
	imports map[string]lang.Import
	// wildcards are the imports of all of a module's names.
	wildcards []lang.Import
	calls     []lang.Call
	// These are set if the language IsScoped.
	namespace string
	includes  []string
	isTest    bool
	mentions  map[string]bool
}

type (
	scoped       struct{ scope, name string }
	languageName struct {
		language lang.Language
		name     string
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
		Graph: g, modules: newModules(g), scopes: newScopes(), units: map[int32]unit{}, knowsAll: func(string) bool { return true },
		defined: table[scoped]{}, methods: table[languageName]{}, globals: table[string]{}, pool: map[string]string{},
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
func (l *linker) add(id int32, o *lang.Outline, source string) {
	if path.Base(o.Path) == "Cargo.toml" {
		l.addCrate(o.Path, source)
	}
	if l.register(id, o.Path, source); lang.Outlined(o.Path) == "" {
		return
	}
	const perFile = 8 // its tables and its paths weigh as much as this many symbols
	l.load += perFile + len(o.Symbols) + len(o.Imports) + len(o.Calls)
	l.files[id].first = int32(len(l.symbols))
	l.symbols = append(l.symbols, o.Symbols...)
	l.files[id].end = int32(len(l.symbols))
	u := unit{language: lang.Outlined(o.Path), scope: o.Path, imports: map[string]lang.Import{}, calls: slices.Clone(o.Calls)}
	if u.language == lang.Go {
		u.scope = path.Dir(o.Path)
	}
	for i, c := range u.calls {
		u.calls[i].Receiver, u.calls[i].Name = l.keep(c.Receiver), l.keep(c.Name)
	}
	for _, b := range o.Imports {
		if b = (lang.Import{Local: l.keep(b.Local), Module: l.keep(b.Module), Member: l.keep(b.Member)}); b.Local == lang.Everything {
			u.wildcards = append(u.wildcards, b)
		} else if b.Local != "" {
			u.imports[b.Local] = b
		} else if u.language.IsScoped() {
			u.includes = append(u.includes, b.Module)
		}
	}
	if u.language.IsScoped() {
		u.namespace, u.isTest, u.mentions = l.keep(o.Namespace), lang.IsTest(o.Path), mentionsOf(u)
		l.units[id] = u
		l.addScoped(id, o)
		return
	}
	for i, s := range o.Symbols {
		at := l.files[id].first + int32(i)
		if u.language == lang.Python && i+1 < len(o.Symbols) && o.Symbols[i+1].Name == s.Name {
			continue // an overload, which the next definition replaces
		}
		l.defined.put(scoped{u.scope, s.Name}, at)
		if s.Kind == lang.Method {
			l.methods.put(languageName{u.language, s.Short()}, at)
		} else if u.language == lang.Script {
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
			join(id, l.moduleFile(id, b.Module))
		}
		for _, b := range u.wildcards {
			join(id, l.moduleFile(id, b.Module))
		}
		for _, name := range u.includes {
			join(id, l.includedFile(id, name))
		}
		for _, c := range u.calls {
			if c.From >= 0 {
				c.From += l.files[id].first
			}
			if callee := l.resolve(id, c); callee >= 0 {
				l.byCaller = append(l.byCaller, edge{c.From, callee, id, c.Line})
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
func (l *linker) resolve(id int32, c lang.Call) int32 {
	u, name := l.units[id], lang.Qualified(c.Receiver, c.Name)
	if u.language.IsScoped() {
		return l.resolveScoped(id, c)
	}
	if c.From >= 0 && u.language != lang.Go {
		caller := l.symbols[c.From]
		outer, own, _ := strings.Cut(caller.Name, ".")
		var nearby []string
		switch c.Receiver {
		case "self", "cls", "this":
			nearby = []string{outer}
		case "":
			nearby = []string{own, outer}
		}
		for _, scope := range nearby {
			at := l.defined.get(scoped{u.scope, scope + "." + c.Name})
			if at >= 0 && (l.symbols[at].Kind == lang.Method) == (c.Receiver != "") {
				return at
			}
		}
	}
	at, foreign := l.lookUp(id, name, map[visit]bool{})
	switch {
	case at >= 0 && c.Receiver == "" && l.symbols[at].Kind == lang.Method:
		return missing
	case at != missing || foreign || isBuiltIn(c.Name) || !l.knowsAll(c.Name):
		return at
	case c.Receiver != "":
		return l.methods.get(languageName{u.language, c.Name})
	case u.language == lang.Script && len(u.imports) == 0:
		return l.globals.get(c.Name)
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
			return l.follow(id, b.Module, lang.Qualified(b.Member, strings.TrimPrefix(name[end:], ".")), seen)
		}
	}
	for _, b := range u.wildcards {
		if at, _ := l.follow(id, b.Module, name, seen); at != missing {
			return at, false
		}
	}
	return missing, false
}

// follow finds a name in a module that a file imports. No module means the file itself.
func (l *linker) follow(id int32, module, name string, seen map[visit]bool) (at int32, foreign bool) {
	switch language := l.units[id].language; {
	case module == "":
		return l.lookUp(id, name, seen)
	case language == lang.Go:
		dir, ok := l.goFolder(module)
		return l.defined.get(scoped{dir, name}), !ok
	case language == lang.Python:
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
	return l.lookUp(target, cmp.Or(name, lang.DefaultExport), seen)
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
