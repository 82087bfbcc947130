package lang

import "strings"

// closing returns the brace that closes the one at open. If none does, the block runs to the end of its frame.
func (s *scoper) closing(open int) int {
	if closer := s.ts[open].closer; closer > 0 {
		return int(closer)
	}
	return min(s.frame.last, len(s.ts)-1)
}

// declarationEnd returns the body, or -1, and the last token of a declaration that goes on at i.
func (s *scoper) declarationEnd(i int) (body, last int) {
	ts, expression := s.ts, false
	for ; i < len(ts) && !ts[i].closes() && s.searched < deepestScope*len(ts); i = ts.after(i) {
		switch s.searched++; {
		case ts[i].text == ";":
			return -1, i
		case s.d.name == Kotlin && ts[i].indent >= 0 && !ts.continuesKotlin(i):
			return -1, i - 1
		case ts[i].text == "if" && expression: // its branch may start on the next line
			i = ts.after(i + 1)
		case ts[i].text == "{" && !expression:
			return i, s.closing(i)
		case ts[i].text == "=" || ts[i].text == "=>":
			expression = true
		case !expression:
			i = max(i, ts.afterAngles(i)-1)
		}
	}
	return -1, min(i, len(ts)) - 1
}

func (ts tokens) continuesKotlin(i int) bool {
	return ts.is(i, ".", "?.", "?", ":", "&&", "||", "=", "{", "else", "catch", "finally", "where", "as") ||
		ts.is(i-1, "=", ".", ",", ":", "+", "-", "*", "/", "&&", "||", "==", "!=", "->", "else", "to", "or", "and")
}

// function defines one whose parameters open at a token.
func (s *scoper) function(name, owner string, c *clause, parameters, body, last int) {
	ts := s.ts
	least, most := s.count(parameters)
	d := Detail{Scope: owner, Least: int16(min(least, AnyArguments)), Most: int16(min(most, AnyArguments))}
	for i, inside := parameters+1, ts.inside(parameters); i < inside.to; i = ts.after(i) {
		if ts.is(i, "...", "vararg", "params") && s.d.overloads {
			d.Least, d.Most = max(d.Least-1, 0), AnyArguments
		}
	}
	if s.d.name == CSharp && ts.text(parameters+1) == "this" {
		d.Extends = ts.text(parameters + 2)
	}
	if header := (span{max(c.head, parameters-longestPath*2), parameters}); s.frame.name == "" {
		d.Private = s.d.name == C && !isHeader(s.Path) && ts.has(header, "static") || s.d.name == Kotlin && ts.has(header, "private")
	}
	if s.frame.isType && ts.within(parameters) != s.frame.body {
		d.Scope = Unknown // of a class that has no name
	}
	s.symbol(name, Function, c.first, body, last, d)
}

// readKeywordFunction reads one that starts with fun, fn or function.
func (s *scoper) readKeywordFunction(i int, c *clause) (next int) {
	ts, name, owner := s.ts, i, ""
	if ts[i].text != "constructor" {
		if name = ts.afterAngles(i + 1); ts.text(name) == "&" {
			name++
		}
	}
	for n := 0; n < longestPath && s.d.name == Kotlin && ts.is(ts.afterAngles(name+1), ".", "?."); n++ {
		owner, name = Qualified(owner, ts.text(name)), ts.afterAngles(name+1)+1
	}
	parameters := ts.afterAngles(name + 1)
	if ts.get(name).kind != word || ts.text(parameters) != "(" {
		return 0
	}
	body, last := s.declarationEnd(parameters)
	s.function(ts[name].text, owner, c, parameters, body, last)
	return parameters
}

// readShapedFunction reads one of Java, C# or C: a name, parameters, and then a body or a semicolon.
func (s *scoper) readShapedFunction(i int, c *clause) (next int) {
	ts, name := s.ts, s.ts[i].text
	parameters := ts.afterAngles(i + 1)
	if name == "operator" && s.d.name != Java {
		for parameters = i + 1; parameters < i+longestPath*3 && (ts.text(parameters) != "(" || ts.text(parameters+1) == ")" && ts.text(parameters+2) == "("); parameters++ {
			if ts.get(parameters).kind == word {
				name += " "
			}
			name += ts.text(parameters)
		}
	}
	direct := ts.within(i) == s.frame.body && !s.frame.isFunction()
	isProperty := s.d.name == CSharp && direct && s.frame.isType && ts.is(i+1, "{", "=>")
	if ts.text(parameters) != "(" && !isProperty || isReserved(name) && (name != "in" || s.d.name != Java) || ts.is(ts.within(i), "(", "[") || s.d.name == C && !direct {
		return 0
	}
	at := i
	if ts.text(i-1) == "~" {
		name, at = "~"+name, i-1
	}
	owner, first := s.pathTo(at, s.separates)
	owner = strings.Trim(strings.TrimSuffix(owner, ts[at].text), ".")
	before := ts.get(first - 1)
	typed := first > c.head && (before.kind == word && (!isReserved(before.text) || ts.is(first-1, "void", "static")) || ts.is(first-1, ">", "]", "?", ")") && (direct || before.text != ")" && before.text != "?"))
	if s.d.name != C && (!typed && strings.TrimPrefix(name, "~") != s.frame.name || !direct && (!typed || owner != "")) {
		return 0
	}
	if s.d.name != C {
		owner = "" // in C#, it names an interface
	}
	if isProperty {
		body, last := s.declarationEnd(i + 1)
		typeName, _ := s.pathTo(s.beforeAngles(first-1), s.separates)
		s.frame.declare(name, typeName)
		s.symbol(name, Function, c.first, body, last, Detail{Least: AnyArguments})
		return i + 1
	}
	end := s.afterSignature(name, ts.after(parameters))
	switch {
	case ts.text(end) == "{":
		s.function(name, owner, c, parameters, end, s.closing(end))
	case ts.text(end) == "=>" && s.d.name == CSharp, ts.text(end) == ";" && s.d.name != C && direct && s.frame.isType:
		_, last := s.declarationEnd(end)
		s.function(name, "", c, parameters, -1, last)
	default:
		return 0
	}
	return parameters
}

// afterSignature returns the token after all that may stand between a function's parameters and its body.
func (s *scoper) afterSignature(name string, i int) int {
	ts := s.ts
	free, initialisers := false, false // free says that any type or expression may follow
	for n := 0; n < longestHeader && i < len(ts); n, i = n+1, max(ts.after(i), ts.afterAngles(i)) {
		switch t := ts[i]; {
		case t.text == "{" && initialisers && (ts[i-1].kind == word || ts[i-1].text == ">"):
		case t.text == "{" || t.text == ";" || t.text == "=>":
			return i
		case t.closes() || t.text == "=" || t.kind == markup || ts.is(i, "class", "struct", "namespace", "enum", "template") && s.d.name == C && !free:
			return -1
		case ts.is(i, ":", "->", "throws", "where", "requires", "default"):
			free, initialisers = true, initialisers || t.text == ":" && s.d.name == C
		case free || t.text == "[" || t.text == "(" && ts[i-1].kind == word:
		case s.d.name != C:
			return -1
		case !ts.is(i, "const", "volatile", "override", "final", "noexcept", "throw", "try", "&", "&&", "__attribute__") && (!isMacroName(t.text) || isMacroName(name)):
			return -1
		}
	}
	return -1
}
