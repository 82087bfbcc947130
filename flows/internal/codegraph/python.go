package codegraph

import "strings"

func (o *outline) readPython(ts tokens) {
	for i, t := range ts {
		if t.kind != word {
			continue
		}
		o.reach(i)
		switch before := ts.text(i - 1); {
		case before == "def":
			o.definePython(ts, i, Function)
		case before == "class":
			o.definePython(ts, i, Class)
		case t.text == "from" && ts.startsStatement(i):
			o.readFromImport(ts, i+1)
		case t.text == "import" && ts.startsStatement(i):
			for _, n := range ts.importedNames(i + 1) {
				o.imports = append(o.imports, binding{local: n.local, module: n.member})
			}
		case ts.text(i+1) == "(" && !isKeyword(t.text), before == "@" && ts.startsStatement(i-1) && ts.text(i+1) != ".":
			o.called(ts, i)
		}
	}
}

// startsStatement takes no account of a bracket that is never closed.
func (ts tokens) startsStatement(i int) bool {
	t := ts.at(i)
	return t.indent >= 0 && ts.at(int(t.within)).closer == 0 && !t.closes()
}

// definePython opens the block that the name at i heads.
func (o *outline) definePython(ts tokens, i int, kind string) {
	first := i - 1
	if ts.text(first-1) == "async" {
		first--
	}
	if !ts.startsStatement(first) {
		return
	}
	indent, end := ts[first].indent, i
	for end < len(ts) && (!ts.startsStatement(end) || ts[end].indent > indent) {
		end = ts.after(end)
	}
	for above := first - 1; above >= 0; above-- {
		if ts.startsStatement(above) {
			if ts[above].text != "@" {
				break
			}
			first = above
		}
	}
	o.define(ts, ts[i].text, kind, first, end-1)
}

func (o *outline) readFromImport(ts tokens, i int) {
	var module strings.Builder
	for ; ts.text(i) != "import"; i++ {
		if ts.at(i).indent >= 0 {
			return
		}
		module.WriteString(ts[i].text)
	}
	if i++; ts.text(i) == "(" {
		i++
	}
	if ts.text(i) == everything {
		o.imports = append(o.imports, binding{local: everything, module: module.String()})
	}
	for _, n := range ts.importedNames(i) {
		o.imports = append(o.imports, binding{n.local, module.String(), n.member})
	}
}

// importedNames reads a list such as "a.b, c as d", in either language.
func (ts tokens) importedNames(i int) []binding {
	var names []binding
	for ; ts.isWord(i); i++ {
		if ts[i].text == "type" && ts.isWord(i+1) && ts[i+1].indent < 0 && ts[i+1].text != "as" {
			i++
		}
		var name strings.Builder
		for name.WriteString(ts[i].text); ts.text(i+1) == "." && ts.isWord(i+2); i += 2 {
			name.WriteString("." + ts[i+2].text)
		}
		b := binding{local: name.String(), member: name.String()}
		if i++; ts.text(i) == "as" || ts.text(i) == ":" {
			b.local = ts.text(i + 1)
			i += 2
		}
		names = append(names, b)
		if ts.text(i) != "," {
			break
		}
	}
	return names
}
