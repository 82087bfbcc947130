package codegraph

import (
	"path"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
)

// scopes finds the symbols of the languages that are lang.IsScoped, by their dotted paths.
type scopes struct {
	details map[int32]lang.Detail
	// byWhole holds symbols by their whole path, byTail by its last two parts, and byName the methods by their own name.
	byWhole, byTail, byName map[scopedName][]int32
	// crates maps the name of each Rust crate to its folder.
	crates map[string]string
}

// A scopedName has a file if no other can use it, and otherwise everywhere.
type scopedName struct {
	language lang.Language
	file     int32
	name     string
}

const (
	everywhere = -1
	// A name with more symbols has no edge, and a call looks at no more bases or imports of everything.
	mostNamesakes, mostBases, mostWildcards = 64, 24, 32
)

func newScopes() scopes {
	return scopes{map[int32]lang.Detail{}, map[scopedName][]int32{}, map[scopedName][]int32{}, map[scopedName][]int32{}, map[string]string{}}
}

// family lets Kotlin and Java call each other.
func family(language lang.Language) lang.Language {
	if language == lang.Kotlin {
		return lang.Java
	}
	return language
}

// cutLast splits a path before its last part.
func cutLast(name string) (outer, last string) {
	at := strings.LastIndexByte(name, '.')
	return name[:max(at, 0)], name[at+1:]
}

func tail(name string) string {
	outer, last := cutLast(name)
	_, owner := cutLast(outer)
	return lang.Qualified(owner, last)
}

func (s scopes) addCrate(name, manifest string) {
	_, section, _ := strings.Cut(manifest, "[package]")
	for line := range strings.Lines(section) {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "name" {
			s.crates[strings.Clone(strings.ReplaceAll(strings.Trim(value, " \"'\r\n"), "-", "_"))] = path.Dir(name)
			return
		}
	}
}

func (l *linker) addScoped(id int32, o *lang.Outline) {
	for i, d := range o.Details {
		at, s := l.files[id].first+int32(i), o.Symbols[i]
		d.Scope, d.Extends = l.keep(d.Scope), l.keep(d.Extends)
		for i, base := range d.Bases {
			d.Bases[i] = l.keep(base)
		}
		l.details[at] = d
		put := func(in map[scopedName][]int32, name string) {
			key := scopedName{family(o.Language), everywhere, name}
			if d.Private {
				key.file = id
			}
			in[key] = append(in[key], at)
		}
		put(l.byWhole, l.pathOf(at))
		if put(l.byTail, tail(l.pathOf(at))); d.Extends != "" {
			put(l.byTail, d.Extends+"."+s.Short())
		}
		if s.Kind == lang.Method {
			put(l.byName, s.Short())
		}
	}
}

func (l *linker) pathOf(symbol int32) string {
	return lang.Qualified(l.details[symbol].Scope, l.symbols[symbol].Short())
}

func (l *linker) isType(symbol int32) bool {
	return l.symbols[symbol].Kind == lang.Class || l.symbols[symbol].Kind == lang.Type
}

// A viewpoint is a file from which names are looked up.
type viewpoint struct {
	*linker
	unit
	file int32
	// bases counts those that have been looked at, so that a cycle ends.
	bases int
}

// get prefers what is private to the file. Only a test sees what a test defines.
func (v *viewpoint) get(in map[scopedName][]int32, name string) []int32 {
	found := in[scopedName{family(v.language), v.file, name}]
	if found == nil {
		found = in[scopedName{family(v.language), everywhere, name}]
	}
	if len(found) > mostNamesakes {
		return nil
	}
	if !v.isTest {
		return keep(found, func(at int32) bool { return !v.units[v.byPath[v.symbols[at].Path]].isTest })
	}
	return found
}

func keep(symbols []int32, wanted func(int32) bool) []int32 {
	return slices.DeleteFunc(slices.Clone(symbols), func(at int32) bool { return !wanted(at) })
}

// member finds a name in a namespace, or in a type and then its bases.
func (v *viewpoint) member(owner, name string) []int32 {
	if found := v.get(v.byWhole, lang.Qualified(owner, name)); len(found) > 0 {
		return found
	}
	return v.inherited(owner, name)
}

func (v *viewpoint) inherited(owner, name string) []int32 {
	for _, class := range v.get(v.byWhole, owner) {
		for _, base := range v.details[class].Bases {
			if v.bases++; v.bases > mostBases {
				return nil
			}
			id := v.byPath[v.symbols[class].Path]
			there := viewpoint{v.linker, v.units[id], id, mostBases}
			if types := keep(there.lookUpPath(v.details[class].Scope, base), v.isType); v.arePartsOfOne(types) {
				if found := v.member(v.pathOf(types[0]), name); len(found) > 0 {
					return found
				}
			}
		}
	}
	return nil
}

// arePartsOfOne says whether there are symbols, and all have one path, as the parts of a class do.
func (v *viewpoint) arePartsOfOne(symbols []int32) bool {
	return len(symbols) > 0 && !slices.ContainsFunc(symbols, func(at int32) bool { return v.pathOf(at) != v.pathOf(symbols[0]) })
}

// lookUpPath finds a dotted name as the compiler would from a scope: in those around it, and then through imports.
func (v *viewpoint) lookUpPath(scope, name string) []int32 {
	if absolute, ok := strings.CutPrefix(name, "."); ok {
		return v.get(v.byWhole, absolute)
	}
	head, rest, dotted := strings.Cut(name, ".")
	b, imported := v.imports[head]
	// own is set within the file's types and functions, which hide an import.
	for own := true; ; scope, _ = cutLast(scope) {
		around := v.get(v.byWhole, scope)
		own = own && len(around) > 0
		found := v.get(v.byWhole, lang.Qualified(scope, name))
		if len(found) == 0 && !dotted && v.language.HasImplicitSelf() {
			found = v.inherited(scope, name)
		}
		if !dotted && !v.language.HasImplicitSelf() {
			found = keep(found, func(at int32) bool { return v.symbols[at].Kind != lang.Method })
		}
		if len(found) > 0 && (own || !imported || v.symbols[found[0]].Path == v.files[v.file].path) {
			return found
		}
		if scope == "" {
			break
		}
	}
	if imported {
		name = lang.Qualified(b.Module, rest)
		if found := v.get(v.byWhole, name); len(found) > 0 {
			return found
		}
		return v.byEnding(name)
	}
	var found []int32
	for _, b := range v.wildcards[:min(len(v.wildcards), mostWildcards)] {
		if found = append(found, v.get(v.byWhole, b.Module+"."+name)...); v.language == lang.Rust {
			found = append(found, v.byEnding(b.Module+"."+name)...)
		}
	}
	if len(found) == 0 && dotted {
		return v.byEnding(name)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// byEnding finds a member by its owner's name alone, where the whole path cannot be known: C++ opens
// namespaces in macros, C# has global imports, and Rust passes names on and has methods apart from their type.
func (v *viewpoint) byEnding(name string) []int32 {
	root, _, _ := strings.Cut(name, ".")
	found := v.get(v.byTail, tail(name))
	switch v.language {
	case lang.C, lang.CSharp:
		return keep(found, func(at int32) bool {
			return root != "std" && (strings.HasSuffix("."+v.pathOf(at), "."+name) || v.details[at].Extends == root)
		})
	case lang.Rust:
		dir, isCrate := v.crates[root]
		if isCrate && name == tail(name) {
			found = v.get(v.byTail, "crate"+name[len(root):])
		}
		if !isCrate {
			dir = v.crateOf(v.files[v.file].path)
		}
		if isCrate || root == "crate" || root == "super" || root == "self" || name == tail(name) && root != "std" && root != "core" {
			return keep(found, func(at int32) bool { return v.crateOf(v.symbols[at].Path) == dir })
		}
	}
	return nil
}

// crateOf returns the folder of the nearest Cargo.toml above a file.
func (l *linker) crateOf(name string) string {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if _, ok := l.byPath[path.Join(dir, "Cargo.toml")]; ok || dir == path.Dir(dir) {
			return dir
		}
	}
}
