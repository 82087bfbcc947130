package lang

import "strings"

func (s *scoper) readCall(i int, c *clause) {
	ts := s.ts
	open := ts.afterAngles(i + 1)
	if ts.text(open) == "::" && ts.text(open+1) == "<" {
		open = ts.afterAngles(open + 1)
	}
	isLambda := func(at int) bool { return s.d.name == Kotlin && ts.text(at) == "{" && ts[at].indent < 0 }
	// Outside a function, a name before a bracket is a declaration unless it follows an =.
	declares := s.d.function == "" && !s.frame.isFunction() && ts.within(i) == s.frame.body && !c.assigned && (s.d.name != CSharp || s.frame.isType)
	switch {
	case declares || ts[i].text[0] == '$' || ts[i].text == s.d.function:
	case s.d.name == Rust && ts.text(open) == "!" && ts.get(open+1).closer > 0:
		s.call(i, macroArguments)
	case ts.text(open) == "(" && (s.d.name != Kotlin || ts[open].indent < 0):
		_, arguments := s.count(open)
		if isLambda(ts.after(open)) {
			arguments++
		}
		s.call(i, arguments)
	case isLambda(open) && !isCapitalised(ts[i].text):
		s.call(i, 1)
	}
}

// count returns how many of the items in a bracket have no default, and how many there are.
func (s *scoper) count(open int) (required, all int) {
	ts, inside := s.ts, s.ts.inside(open)
	if !s.d.overloads || inside.to == inside.from+1 && ts.text(inside.from) == "void" {
		return 0, 0
	}
	for i := inside.from; i < inside.to; i = max(ts.after(i), ts.afterAngles(i)) {
		if i == inside.from || ts[i-1].text == "," {
			required, all = required+1, all+1
		}
		if ts[i].text == "=" {
			required--
		}
	}
	return max(required, 0), all
}

// readVariable notes the type of a variable that is declared at i, and says whether one is.
func (s *scoper) readVariable(i int) bool {
	ts, typeName := s.ts, ""
	before := i - 1
	for n := 0; n < 3 && (ts.text(before) == "?" && s.d.name == CSharp && ts[before].at == ts.get(before-1).at+int32(len(ts.text(before-1))) ||
		s.d.name == C && ts.is(before, "*", "&", "const")); n++ {
		before--
	}
	before = s.beforeAngles(before)
	switch follows := ts.text(i + 1); {
	case s.d.typeLast && follows == ":":
		at := i + 2
		for n := 0; n < 4 && (ts.is(at, "&", "mut", "dyn", "impl") || strings.HasPrefix(ts.text(at), "'")); n++ {
			at++
		}
		if name, next := s.pathAt(at); isCapitalised(ts.text(next-1)) && !ts.is(next, "(", "{", ".") || ts.get(next).kind == mark && ts.is(i-1, "val", "var") {
			typeName = name
		}
	case ts.is(i-1, "var", "val", "let", "mut", "auto") && ts.is(i+1, "=", ":", "in", ";"), s.d.name == PHP && follows == "=" && ts[i].text[0] == '$':
		typeName = s.constructed(i + 2)
	case follows == "->" && (s.d.name == Java || s.d.name == Kotlin), follows == "=>" && s.d.name == CSharp,
		s.d.name == Rust && (follows == "|" || ts.text(i-1) == "|"), follows == "in", ts.text(i-1) == "as" && s.d.name == PHP:
	case !s.d.typeLast && ts.get(before).kind == word && !isReserved(ts[before].text) && ts.is(i+1, "=", ";", ",", ")", ":", "{"),
		s.d.name == C && follows == "(" && before == s.beforeAngles(i-1) && ts.get(before).kind == word && !isReserved(ts[before].text) && s.frame.isFunction():
		typeName, _ = s.pathTo(before, s.separates)
	default:
		return false
	}
	name := ts[i].text
	if s.d.name == PHP && s.frame.isType {
		name = name[1:]
	} else if s.d.name == PHP && s.frame.name == "__construct" && ts.is(before-1, "private", "protected", "public", "readonly") {
		s.frame.outer.declare(name[1:], typeName)
	}
	s.frame.declare(name, typeName)
	return true
}

// constructed returns the type of a value at i that is nothing but a constructor's call.
func (s *scoper) constructed(i int) string {
	ts := s.ts
	isNew := ts.text(i) == "new"
	if isNew {
		i++
	}
	name, next := s.pathAt(i)
	next = ts.afterAngles(next)
	if ts.get(next).closer == 0 || ts.text(next) == "[" || ts.is(ts.after(next), s.d.members...) {
		return ""
	}
	if owner, ok := strings.CutSuffix(name, ".new"); ok || isNew || s.d.name == Kotlin && isCapitalised(name) && !strings.Contains(name, ".") {
		return owner
	}
	return ""
}
