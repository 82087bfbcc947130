package lang

import (
	"strings"
)

// Python is read from its tokens and their indents.
const Python Language = "Python"

var python = definition{
	name: Python, extensions: []string{".py"}, stubs: []string{".pyi"},
	isTest: func(stem string) bool {
		return strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") || stem == "conftest" || stem == "test" || stem == "tests"
	},
	syntax: syntax{
		lineComment: "#", indented: true, scan: skipLineJoin,
		quotes: []quote{{mark: `"""`, multiline: true}, {mark: "'''", multiline: true}, {mark: `"`}, {mark: "'"}},
	},
	outline: outlinePython, findUnits: pythonUnits, plant: plantPython, assertsAt: pythonAssertsAt, exportsAt: pythonExportsAt,
	failures: []string{"raise ", "fail(", "pytest.fail(", "self.fail("},
}

func skipLineJoin(l *lexer, rest string) bool {
	if rest[0] == '\\' {
		l.at += through(rest, 0, "\n")
	}
	return rest[0] == '\\'
}

// pythonBlock returns the def or class statement that starts at i, with its decorators and its body.
func (ts tokens) pythonBlock(i int) span {
	block := span{i, ts.indentedEnd(i, ts[i].indent)}
	for above := i - 1; above >= 0; above-- {
		if ts.startsLine(above) {
			if ts[above].text != "@" {
				break
			}
			block.from = above
		}
	}
	return block
}

func outlinePython(o *outliner, text string) {
	ts := o.tokenize(text)
	for i, t := range ts {
		if t.kind != word {
			continue
		}
		o.reach(i)
		switch before := ts.text(i - 1); {
		case before == "def":
			o.definePython(i, Function)
		case before == "class":
			o.definePython(i, Class)
		case t.text == "from" && ts.startsLine(i):
			o.readFromImport(i + 1)
		case t.text == "import" && ts.startsLine(i):
			for _, n := range ts.importedNames(i + 1) {
				o.Imports = append(o.Imports, Import{Local: n.Local, Module: n.Member})
			}
		case ts.text(i+1) == "(" && !isKeyword(t.text), before == "@" && ts.startsLine(i-1) && ts.text(i+1) != ".":
			o.called(i)
		}
	}
}

// definePython opens the block that the name at i heads.
func (o *outliner) definePython(i int, kind string) {
	first := i - 1
	if o.ts.text(first-1) == "async" {
		first--
	}
	if o.ts.startsLine(first) {
		block := o.ts.pythonBlock(first)
		o.define(o.ts[i].text, kind, block.from, block.to-1)
	}
}

func (o *outliner) readFromImport(i int) {
	ts := o.ts
	var module strings.Builder
	for ; ts.text(i) != "import"; i++ {
		if ts.get(i).indent >= 0 {
			return
		}
		module.WriteString(ts[i].text)
	}
	if i++; ts.text(i) == "(" {
		i++
	}
	if ts.text(i) == Everything {
		o.Imports = append(o.Imports, Import{Local: Everything, Module: module.String()})
	}
	for _, n := range ts.importedNames(i) {
		o.Imports = append(o.Imports, Import{n.Local, module.String(), n.Member})
	}
}
