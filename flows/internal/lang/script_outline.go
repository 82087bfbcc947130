package lang

// A scriptReader finds the outline of JavaScript or TypeScript.
type scriptReader struct {
	*outliner
	// classBodies holds the indexes of the braces that open a class.
	classBodies map[int]bool
	// named is the first token of the last function or class that an assignment defined.
	named int
}

func outlineScript(o *outliner, text string) {
	ts := o.tokenize(text)
	ts.pairAngles()
	r := scriptReader{outliner: o, classBodies: map[int]bool{}, named: -1}
	for i := 0; i < len(ts); i++ {
		if ts.isName(i) {
			r.reach(i)
			i = r.readWord(i)
		} else if ts.isKey(i) {
			r.reach(i)
			_ = r.method(i) || r.assignment(i)
		}
	}
}

// readWord returns the index of the last token that it has dealt with.
func (r *scriptReader) readWord(i int) int {
	ts := r.ts
	if ts.text(i-1) != "." {
		switch ts[i].text {
		case "function", "class":
			if last, ok := r.declaration(i); ok {
				return last
			}
		case "interface", "enum", "type":
			if last, ok := r.typeDeclaration(i); ok {
				return last
			}
		case "import", "export":
			r.readImport(i)
		case "require":
			r.readRequire(i)
		}
	}
	if !r.method(i) && !r.assignment(i) && r.isCall(i) {
		r.called(i)
	}
	return i
}

// isCall counts a JSX element as a call of its component.
func (r *scriptReader) isCall(i int) bool {
	ts := r.ts
	if name := ts[i].text; ts.text(i-1) == "<" && 'A' <= name[0] && name[0] <= 'Z' {
		return ts[i-1].kind == markup && ts.text(i+1) != "."
	}
	return ts.text(ts.afterAngles(i+1)) == "(" && !isKeyword(ts[i].text) && !r.classBodies[int(ts[i].within)]
}

// declaration reads what the keyword function or class starts.
func (r *scriptReader) declaration(keyword int) (last int, ok bool) {
	ts, name := r.ts, keyword+1
	if ts.text(name) == "*" {
		name++
	}
	kind, end := r.definitionAt(keyword)
	hasName := ts.isName(name) && ts[name].text != "extends"
	isDefault := ts.text(keyword-1) == DefaultExport || ts.text(keyword-1) == "async" && ts.text(keyword-2) == DefaultExport
	switch {
	case end == 0 || keyword == r.named:
	case hasName:
		r.define(ts[name].text, kind, keyword, end)
		if isDefault {
			r.Imports = append(r.Imports, Import{Local: DefaultExport, Member: ts[name].text})
		}
	case isDefault:
		r.define(DefaultExport, kind, keyword, end)
	}
	if hasName {
		return name, true
	}
	return keyword, end > 0
}

// definitionAt returns the kind and the last token of the function or class that
// starts at i, or 0 if none does.
func (r *scriptReader) definitionAt(i int) (kind string, end int) {
	ts := r.ts
	switch ts.text(i) {
	case "class":
		body := ts.bodyAfterHeritage(i + 1)
		if body == 0 {
			return "", 0
		}
		r.classBodies[body] = true
		return Class, ts.after(body) - 1
	case "function":
		if i++; ts.text(i) == "*" {
			i++
		}
		if ts.isName(i) {
			i++
		}
		return Function, ts.blockEnd(ts.afterSignature(i))
	}
	arrow := i + 1
	if !ts.isName(i) {
		arrow = ts.afterSignature(i)
	}
	if ts.text(arrow) != "=>" {
		return "", 0
	}
	return Function, ts.expressionEnd(arrow + 1)
}

// typeDeclaration skips the type too, since its members look like functions.
func (r *scriptReader) typeDeclaration(i int) (last int, ok bool) {
	ts := r.ts
	if !ts.isName(i+1) || ts[i+1].indent >= 0 {
		return 0, false
	}
	switch next := ts.afterAngles(i + 2); {
	case ts[i].text != "type":
		last = ts.blockEnd(ts.bodyAfterHeritage(next))
	case ts.text(next) == "=":
		last = ts.afterType(next+1) - 1
	}
	if last <= i {
		return 0, false
	}
	r.define(ts[i+1].text, Type, i, last)
	return last, true
}

// method reads name(…) {…}, in a class or an object.
func (r *scriptReader) method(i int) bool {
	ts, within := r.ts, int(r.ts[i].within)
	if ts.text(within) != "{" || isKeyword(ts[i].text) && !r.classBodies[within] && ts.text(i-1) != "," ||
		ts.is(i-1, ".", "?", "=", ":", "extends", "new", "case") {
		return false
	}
	end := ts.blockEnd(ts.afterSignature(ts.after(i)))
	if end > 0 {
		r.define(ts.key(i), Method, i, end)
	}
	return end > 0
}

// assignment reads a function or class that is given to a variable, a field or a
// property.
func (r *scriptReader) assignment(i int) bool {
	ts, value := r.ts, r.ts.after(i)+1
	before, within := ts.text(i-1), int(ts[i].within)
	if around := ts.text(within); around == "(" && before != "." || around == "[" {
		return false
	}
	if i < r.named { // in the type between a name and its value
		return false
	}
	isProperty := false
	switch next := ts.text(value - 1); {
	case next == "=":
	case next != ":":
		return false
	case ts.is(i-1, "const", "let", "var") || r.classBodies[within]:
		if value = ts.afterType(value) + 1; ts.text(value-1) != "=" {
			return false
		}
	case before == "{" || before == ",":
		isProperty = true
	default:
		return false
	}
	if ts.text(value) == "async" && ts.text(value+1) != "=>" {
		value++
	}
	kind, end := r.definitionAt(value)
	if end == 0 || isProperty && (ts.text(end+1) == ";" || ts.text(end) == "void") {
		return false
	}
	if kind == Function && (isProperty || before == "." && ts.text(i-2) != "exports") {
		kind = Method
	}
	r.named = value
	r.define(ts.key(i), kind, i, end)
	return true
}

// readImport reads an import, or an export that passes on another module's names.
func (o *outliner) readImport(i int) {
	ts := o.ts
	var names []Import
	isExport := ts[i].text == "export"
	if isExport && ts.text(i+1) == DefaultExport && ts.isName(i+2) && (ts.text(i+3) == ";" || ts.get(i+3).indent >= 0) {
		o.Imports = append(o.Imports, Import{Local: DefaultExport, Member: ts[i+2].text})
	}
	if i++; ts.text(i) == "type" {
		i++
	} else if !isExport {
		o.bind([]Import{{}}, ts.get(i))
	}
	if !isExport && ts.isName(i) {
		names = append(names, Import{Local: ts[i].text, Member: DefaultExport})
		if i++; ts.text(i) == "," {
			i++
		}
	}
	switch {
	case ts.text(i) == "{":
		names, i = append(names, ts.importedNames(i+1)...), ts.after(i)
	case ts.text(i) == "*" && ts.text(i+1) == "as":
		names, i = append(names, Import{Local: ts.text(i + 2)}), i+3
	case ts.text(i) == "*":
		names, i = append(names, Import{Local: Everything}), i+1
	}
	if ts.text(i) == "from" {
		o.bind(names, ts.get(i+1))
	}
}

// readRequire reads "x = require(…)" and "{a, b: c} = require(…)".
func (o *outliner) readRequire(i int) {
	ts := o.ts
	if ts.text(i-1) != "=" || ts.text(i+1) != "(" {
		return
	}
	switch {
	case ts.text(i-2) == "}":
		o.bind(ts.importedNames(ts.within(i-3)+1), ts.get(i+2))
	case ts.text(i+4) == ".":
		o.bind([]Import{{Local: ts.text(i - 2), Member: ts.text(i + 5)}}, ts.get(i+2))
	default:
		o.bind([]Import{{Local: ts.text(i - 2)}}, ts.get(i+2))
	}
}

func (o *outliner) bind(names []Import, module token) {
	if module.kind != quoted || module.closer > 0 || len(module.text) <= 2 {
		return
	}
	for _, b := range names {
		b.Module = module.text[1 : len(module.text)-1]
		o.Imports = append(o.Imports, b)
	}
}
