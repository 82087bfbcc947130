package lang

import (
	"path"
	"strings"
)

// A clause is the statement that is being read within one bracket.
type clause struct {
	// first is its first token, and head the first after its annotations.
	first, head int
	// assigned says that an = has been seen, after which only a keyword starts a definition.
	assigned bool
}

// readBraces outlines the languages whose blocks are marked by braces, in one pass.
func (s *scoper) readBraces(text string) {
	ts := s.ts
	ts.pairAngles()
	s.angleOpeners = map[int]int{}
	for i, t := range ts {
		if t.angle > 0 {
			s.angleOpeners[int(t.angle)] = i
		}
	}
	if s.d.name == Rust {
		s.frame.scope = rustModule(s.Path)
	}
	clauses := map[int]*clause{}
	for i := 0; i < len(ts); {
		s.leave(i)
		c := clauses[ts.within(i)]
		if c == nil {
			c = &clause{first: i, head: i}
			clauses[ts.within(i)] = c
		} else if s.startsClause(i, c, text) {
			*c = clause{first: i, head: i}
		}
		next := s.afterAnnotation(i, c)
		switch {
		case next > i && c.head == i:
			c.head = next
		case next > i:
		case ts[i].kind == markup && ts[i].text != ";":
			s.preprocessed(i)
		case ts[i].kind == word:
			next = s.readWord(i, c)
		case ts[i].text == "=" || ts[i].text == "=>":
			c.assigned = true
		}
		i = max(next, i+1)
	}
}

// rustModule names a file's module. Its folder comes first, to tell apart the modules of several crates.
func rustModule(name string) string {
	stem := strings.TrimSuffix(name, ".rs")
	switch path.Base(stem) {
	case "mod":
		stem = path.Dir(stem)
	case "lib", "main":
		return strings.ReplaceAll(stem, ".", "/") + ".crate"
	}
	return strings.ReplaceAll(path.Dir(stem), ".", "/") + "." + path.Base(stem)
}

func (s *scoper) startsClause(i int, c *clause, text string) bool {
	ts, before := s.ts, s.ts[i-1]
	switch {
	case i <= c.head:
		return false
	case before.text == ";" || before.text == "}" || before.kind == markup:
		return true
	case s.d.name == C && before.text == ":":
		return ts.is(i-2, "public", "private", "protected", "slots")
	case s.d.name == C && ts[i].indent >= 0: // a macro may end without a semicolon
		gap := text[int(before.at)+len(before.text) : ts[i].at]
		return strings.Count(gap, "\n") > 1 && (before.text == ")" || isMacroName(before.text))
	}
	return s.d.name == Kotlin && ts[i].indent >= 0
}

// afterAnnotation returns the index after an annotation, attribute or template header at i, or else i.
func (s *scoper) afterAnnotation(i int, c *clause) int {
	switch ts := s.ts; {
	case ts[i].text == "@" && (s.d.name == Java || s.d.name == Kotlin) && ts.text(i+1) != "interface":
		if ts.text(i+2) == ":" && s.d.name == Kotlin { // @get:Name
			i += 2
		}
		_, next := s.pathAt(i + 1)
		if ts.text(next) == "(" && ts[next].indent < 0 {
			return ts.after(next)
		}
		return next
	case ts[i].text == "#" && ts.text(i+1) == "[":
		return ts.after(i + 1)
	case ts[i].text == "#" && ts.text(i+1) == "!" && ts.text(i+2) == "[":
		c.first = ts.after(i + 2)
		return c.first
	case ts[i].text == "[" && i == c.head && (s.d.name == CSharp || s.d.name == C && ts.text(i+1) == "[") && !ts.is(ts.within(i), "(", "["):
		return ts.after(i)
	case ts[i].text == "template" && s.d.name == C:
		return ts.afterAngles(i + 1)
	}
	return i
}

// preprocessed takes an #include as an import, and a macro with parameters as a function.
func (s *scoper) preprocessed(i int) {
	directive, argument, _ := directiveAt(s.ts[i].text)
	if file, local := strings.CutPrefix(argument, `"`); directive == "include" && local {
		file, _, _ = strings.Cut(file, `"`)
		s.Imports = append(s.Imports, Import{Module: file})
	} else if n := nameLength(argument); directive == "define" && n > 0 && strings.HasPrefix(argument[n:], "(") && s.frame.name == "" {
		s.symbol(argument[:n], Function, i, i, i, Detail{Most: AnyArguments, Private: !isHeader(s.Path)})
	}
}

func isHeader(name string) bool { return hasSuffix(name, ".h", ".hh", ".hpp") }

// readWord returns the index at which to go on, or 0 for the next token.
func (s *scoper) readWord(i int, c *clause) (next int) {
	ts := s.ts
	if !ts.is(i-1, "::", `\`) && !ts.is(i-1, s.d.members...) && s.hasRoom("") {
		switch text := ts[i].text; {
		case text == s.d.imports && (i == c.head || s.d.name == Rust || ts.text(i-1) == "global"):
			next = s.readImport(i + 1)
		case ts.is(i, s.d.namespaces...):
			next = s.readNamespace(i)
		case ts.is(i, s.d.types...):
			next = s.readType(i, c)
		case text == s.d.function || s.d.name == Kotlin && text == "constructor" && i == c.head+s.modifiers(c.head) && ts.within(i) == s.frame.body:
			next = s.readKeywordFunction(i, c)
		case s.d.name == Rust && text == "impl" && (i == c.head || ts.text(i-1) == "unsafe"):
			next = s.readImpl(i)
		case s.d.name == Rust && text == "macro_rules" && ts.get(i+3).closer > 0:
			s.symbol(ts[i+2].text, Function, c.first, i+3, ts.after(i+3)-1, Detail{Least: macroArguments, Most: macroArguments})
			next = i + 3
		}
	}
	if next == 0 && s.d.function == "" && !c.assigned && s.hasRoom("") {
		next = s.readShapedFunction(i, c)
	}
	if next == 0 && (!isReserved(ts[i].text) || ts.is(i-1, ".", "::")) && !s.readVariable(i) {
		s.readCall(i, c)
	}
	return next
}

// modifiers counts those of a Kotlin constructor that start at i.
func (s *scoper) modifiers(i int) (n int) {
	for n < 3 && s.ts.is(i+n, "public", "private", "protected", "internal", "actual") {
		n++
	}
	return n
}
