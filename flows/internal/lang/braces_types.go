package lang

import (
	"cmp"
	"strings"
)

// readNamespace enters one. Without braces it lasts to the end of the file.
func (s *scoper) readNamespace(i int) (next int) {
	ts := s.ts
	name, next := s.pathAt(i + 1)
	if ts[i].text == "extern" {
		name, next = "", i+2
	}
	switch {
	case !s.hasRoom(name):
		return 0
	case ts.text(next) == "{":
		s.enter(frame{scope: name, body: next, last: s.closing(next), private: name == "" && ts[i].text == "namespace" && s.d.name == C && !isHeader(s.Path)})
	case s.d.name != C && s.d.name != Rust && name != "" && ts.within(i) < 0 && s.frame.outer == nil && (ts.text(next) == ";" || s.d.name == Kotlin):
		s.frame.scope = name
	default:
		return 0
	}
	return next
}

// readType reads a class or the like, and returns the index after its name.
func (s *scoper) readType(i int, c *clause) (next int) {
	ts, name := s.ts, i+1
	switch {
	case s.d.name == C:
		return s.readStruct(i, c)
	case ts.text(i-1) == "companion": // its members are called as the class's own
		if body, last := s.declarationEnd(i); body >= 0 {
			s.enter(frame{name: s.frame.name, isType: true, body: body, last: last})
			return body
		}
		return 0
	case ts.get(name).kind != word || ts.is(name, "class", "struct") || ts.is(i-1, ":", ",", "new"),
		ts.is(i, "record", "union") && !ts.is(name+1, "(", "{", "<", ":", ";"), ts[i].text == "type" && s.frame.isType:
		return 0
	}
	next = s.afterPrimaryConstructor(name + 1)
	body, last := s.declarationEnd(next)
	kind := Class
	if ts.is(i, "type", "enum") && (s.d.name == Rust || s.d.name == CSharp) {
		kind = Type
	}
	s.symbol(ts[name].text, kind, c.first, body, last, Detail{Bases: s.bases(span{name + 1, cmp.Or(max(body, 0), last+1)}), Most: AnyArguments})
	return next
}

// afterPrimaryConstructor returns the index after Kotlin's keyword, which may have a line of its own, or else i.
func (s *scoper) afterPrimaryConstructor(i int) int {
	at := s.ts.afterAngles(i)
	for n := 0; n < longestPath && s.d.name == Kotlin && at < len(s.ts); n++ {
		if s.ts[at].text == "constructor" {
			return at + 1
		}
		at = max(s.afterAnnotation(at, &clause{}), at+s.modifiers(at))
	}
	return i
}

// readStruct reads a type of C or C++, where macros may stand before the name, and a typedef's name after the body.
func (s *scoper) readStruct(i int, c *clause) (next int) {
	ts, name, at := s.ts, "", i+1
	for ; at < i+longestPath*2 && !ts.is(at, "{", ":"); at = max(ts.after(at), ts.afterAngles(at)) {
		switch {
		case ts.get(at).kind == word && !ts.is(at, "final", "alignas", "__attribute__"):
			name = ts[at].text
		case ts.get(at).kind != word && !ts.is(at, "::", "<", "[") && (ts.text(at) != "(" || !isMacroName(ts[at-1].text) && ts[at-1].text != "alignas"):
			return 0
		}
	}
	body := at
	for n := 0; n < longestHeader && body < len(ts) && !ts.is(body, "{", ";", ")"); n++ {
		body = ts.after(body)
	}
	if ts.text(body) != "{" || ts.text(body-1) == ")" && body == at && name != "" {
		return 0
	}
	last := s.closing(body)
	if ts.text(i-1) == "typedef" && ts.get(last+1).kind == word {
		name, last = ts[last+1].text, last+1
	}
	if name == "" {
		return 0
	}
	s.symbol(name, Class, c.first, body, last, Detail{Bases: s.bases(span{at, body}), Most: AnyArguments, Private: !isHeader(s.Path)})
	return body
}

// bases returns the types that a class's header names after a colon, extends or implements.
func (s *scoper) bases(header span) (bases []string) {
	ts := s.ts
	for i := header.from; i < header.to && ts[i].text != "where" && len(bases) < longestPath; i = max(ts.after(i), ts.afterAngles(i)) {
		if ts.is(i-1, ":", ",", "extends", "implements", "public", "protected", "private", "virtual") && !ts.is(i, "public", "protected", "private", "virtual", "constructor") {
			if name, _ := s.pathAt(i); name != "" {
				bases = append(bases, name)
			}
		}
	}
	return bases
}

// readImpl enters a Rust impl block, whose functions are methods of the type that it is for.
func (s *scoper) readImpl(i int) (next int) {
	ts, name := s.ts, Unknown
	at := ts.afterAngles(i + 1)
	for n, bounds := 0, false; n < longestHeader && at < len(ts) && !ts.is(at, "{", ";"); n, at = n+1, max(ts.after(at), ts.afterAngles(at)) {
		if bounds = bounds || ts[at].text == "where"; !bounds && ts[at].text == "for" {
			name = Unknown
		} else if !bounds && ts[at].kind == word {
			name = ts[at].text
		}
	}
	if ts.text(at) != "{" || !s.hasRoom(name) {
		return 0
	}
	s.enter(frame{name: name, scope: name, isType: true, body: at, last: s.closing(at)})
	return at
}

// readImport reads what follows the keyword, and returns the index after it.
func (s *scoper) readImport(i int) (next int) {
	ts := s.ts
	switch {
	case s.d.name == PHP && s.frame.isType: // a trait is as good as a base
		if at := s.innermost(); at >= 0 {
			if name, _ := s.pathAt(i); name != "" && len(s.Details[at].Bases) < longestPath {
				s.Details[at].Bases = append(s.Details[at].Bases, name)
			}
		}
		return i
	case s.d.name == CSharp && s.frame.isFunction():
		return 0
	case ts.text(i+1) == "=": // an alias
		path, next := s.pathAt(i + 2)
		s.Imports = append(s.Imports, Import{Local: ts[i].text, Module: path})
		return next
	}
	everything := s.d.name == CSharp || ts.text(i) == "namespace"
	if ts.is(i, "static", "namespace", "function", "const") {
		i++
	}
	return s.importTree("", i, everything, 0)
}

// importTree reads a path, which may end in a star, an alias, or more paths in braces. An import's Module is the whole path.
func (s *scoper) importTree(prefix string, i int, everything bool, depth int) (next int) {
	ts := s.ts
	path, next := s.pathAt(i)
	if path = strings.TrimPrefix(path, "."); path == "self" && depth > 0 {
		path = ""
	}
	if path = Qualified(prefix, path); s.separates(next) {
		next++
	}
	switch {
	case path == "" && ts.text(next) != "{" || len(path) > longestScope:
	case ts.text(next) == "{" && depth < longestPath:
		for _, part := range ts.split(ts.inside(next), ",") {
			s.importTree(path, part.from, false, depth+1)
		}
		return ts.after(next)
	case everything || ts.text(next) == "*":
		s.Imports = append(s.Imports, Import{Local: Everything, Module: path})
	case ts.text(next) == "as":
		s.Imports = append(s.Imports, Import{Local: ts.text(next + 1), Module: path})
	default:
		s.Imports = append(s.Imports, Import{Local: path[strings.LastIndexByte(path, '.')+1:], Module: path})
	}
	return next
}
