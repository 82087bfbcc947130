package lang

import "strings"

// isRubyKeyword says whether the word at i may be one, and is no method or label of that name.
func (ts tokens) isRubyKeyword(i int) bool {
	return ts[i].kind == word && !ts.is(i-1, ".", "&.", "::", "def") && (ts.text(i+1) != ":" || !ts.touches(i))
}

// touches says whether nothing stands between token i and the next.
func (ts tokens) touches(i int) bool { return int(ts.get(i).at)+len(ts.text(i)) == int(ts.get(i+1).at) }

// rubyMethod returns the name after the def at i, and the index after that.
func (ts tokens) rubyMethod(i int) (name string, next int) {
	if next = i + 1; ts.text(next+1) == "." {
		next += 2
	}
	const longest = 3 // as in []=
	for n := 0; n == 0 || n < longest && ts.touches(next-1) && ts.get(next).kind == mark && !ts.is(next, "(", ";"); n++ {
		name, next = name+ts.text(next), next+1
	}
	return name, next
}

// rubyEnds returns the last token of each block by its keyword.
func (ts tokens) rubyEnds() map[int]int {
	ends := map[int]int{}
	var open, endless []int
	inLoopHeader := false
	for i, t := range ts {
		if t.indent >= 0 || t.text == ";" {
			inLoopHeader = false
			for n := len(endless); n > 0 && t.within <= ts[endless[n-1]].within && !ts.is(i-1, "=", ",", "&&", "||", "+") && !ts.is(i, ".", "&.") &&
				(len(open) == 0 || open[len(open)-1] < endless[n-1]); n-- {
				ends[endless[n-1]], endless = i-1, endless[:n-1]
			}
		}
		if !ts.isRubyKeyword(i) {
			continue
		}
		switch t.text {
		case "def":
			_, next := ts.rubyMethod(i)
			if ts.text(next) == "(" {
				next = ts.after(next)
			}
			if ts.text(next) == "=" {
				endless = append(endless, i)
			} else {
				open = append(open, i)
			}
		case "if", "unless", "while", "until", "for":
			// After a value, it is a modifier.
			if before := ts.get(i - 1); t.indent >= 0 || before.kind == mark && !before.closes() || ts.is(i-1, "then", "else", "do", "and", "or", "begin") {
				open, inLoopHeader = append(open, i), !ts.is(i, "if", "unless")
			}
		case "class", "module", "case", "begin", "do":
			if t.text != "do" || !inLoopHeader {
				open = append(open, i)
			}
		case "end":
			if n := len(open) - 1; n >= 0 {
				ends[open[n]], open = i, open[:n]
			}
		}
	}
	for _, i := range append(open, endless...) {
		ends[i] = len(ts) - 1
	}
	return ends
}

func (s *scoper) readRuby() {
	ts, ends := s.ts, s.ts.rubyEnds()
	// The words before this index are parameters.
	parametersEnd := 0
	for i := 0; i < len(ts); i++ {
		s.leave(i)
		last, opens := ends[i]
		switch t := ts[i]; {
		case t.text == "|" && ts.is(i-1, "do", "{"):
			for parametersEnd = i + 1; parametersEnd < min(len(ts), i+longestPath*4) && ts[parametersEnd].text != "|"; {
				parametersEnd++
			}
		case t.kind != word:
		case opens && t.text == "def":
			name, next := ts.rubyMethod(i)
			s.symbol(name, Function, i, i, last, Detail{})
			if i, parametersEnd = next-1, ts.after(next); ts.text(next) != "(" {
				for parametersEnd = next; parametersEnd < min(len(ts), next+longestPath*4) && ts[parametersEnd].indent < 0 && !ts.is(parametersEnd, ";", "="); {
					parametersEnd++
				}
			}
		case opens && (t.text == "class" || t.text == "module"):
			i = s.readRubyClass(i, last) - 1
		case ts.is(i, "include", "extend", "prepend") && t.indent >= 0 && s.frame.isType:
			if name, _ := s.pathAt(i + 1); name != "" && len(s.Details[s.innermost()].Bases) < longestPath {
				s.Details[s.innermost()].Bases = append(s.Details[s.innermost()].Bases, name)
			}
		case ts.is(i, "require", "require_relative") && ts.get(i+1).kind == quoted:
			s.Imports = append(s.Imports, Import{Module: strings.TrimSuffix(strings.Trim(ts[i+1].text, `"'`), ".rb") + ".rb"})
		default:
			s.readRubyName(i, i < parametersEnd)
		}
	}
}

func (s *scoper) readRubyClass(i, last int) (next int) {
	path, next := s.pathAt(i + 1)
	if path == "" { // class << self
		return i + 1
	}
	cut := strings.LastIndexByte(path, '.')
	d := Detail{Scope: strings.Trim(path[:cut+1], ".")}
	if s.ts.text(next) == "<" {
		base, _ := s.pathAt(next + 1)
		d.Bases = []string{base}
	}
	s.symbol(path[cut+1:], Class, i, i, last, d)
	return next
}

// readRubyName takes any name that is no variable, constant or keyword for a call, since a call needs no brackets.
func (s *scoper) readRubyName(i int, isParameter bool) {
	ts, name := s.ts, s.ts[i].text
	isMember := ts.is(i-1, ".", "&.")
	assigned := ts.text(i+1) == "=" || ts.is(i+1, "||", "+") && ts.text(i+2) == "="
	switch {
	case !isMember && (isParameter || assigned || ts.text(i-1) == "=>" && ts.get(i+1).indent >= 0 || ts.text(i+1) == "," && ts[i].indent >= 0):
		typeName, f := "", s.frame
		if path, next := s.pathAt(i + 2); ts.text(next) == "." && ts.text(next+1) == "new" && isCapitalised(path) && ts.text(next+2) != "." &&
			(ts.text(next+2) != "(" || ts.text(ts.after(next+2)) != ".") {
			typeName = path
		}
		if name[0] == '@' && f.outer != nil {
			f = f.outer
		}
		f.declare(name, typeName)
	case assigned || name[0] == '@' || name[0] == '$' || isCapitalised(name) || !isMember && (ts.text(i+1) == ":" && ts.touches(i) || isRubyWord(name)):
	case name == "new" && isMember && isCapitalised(ts.text(i-2)):
		s.call(i-2, 0)
	default:
		s.call(i, 0)
	}
}

func isRubyWord(name string) bool {
	switch name {
	case "end", "if", "elsif", "else", "unless", "while", "until", "for", "in", "do", "case", "when", "then", "begin", "rescue", "ensure",
		"return", "yield", "self", "super", "nil", "true", "false", "and", "or", "not", "next", "break", "class":
		return true
	}
	return false
}
