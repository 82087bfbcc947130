package codegraph

import (
	"path"
	"strings"
)

// The kinds of Symbol.
const (
	Function = "function"
	Method   = "method"
	Class    = "class"
	Type     = "type"
	// TopLevel stands for code outside any symbol. It has no name, and appears
	// only in a Site.
	TopLevel = "top level"
)

// A Symbol is a function, method, class or type.
type Symbol struct {
	Path string `json:"path"`
	// Name includes that of the nearest symbol around it, as in "Store.Open".
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Start and End count lines from 1, and both belong to the symbol. Python's
	// decorators are part of it; a comment above it is not.
	Start int `json:"start"`
	End   int `json:"end"`
}

// Outline returns the symbols of one file in the order in which they start, so
// the last that holds a line is the innermost. It reads what it can of a file
// with syntax errors, and finds nothing in a language that it does not know.
func Outline(path string, data []byte) []Symbol { return scan(path, string(data)).symbols }

// short is the symbol's own name.
func (s Symbol) short() string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

type language uint8

const (
	plainText language = iota
	golang
	python
	script // JavaScript and TypeScript
)

func languageOf(name string) language {
	switch path.Ext(name) {
	case ".go":
		return golang
	case ".py", ".pyi":
		return python
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return script
	}
	return plainText
}

// An outline is all that a file says about the graph.
type outline struct {
	path    string
	symbols []Symbol
	imports []binding
	calls   []call
	// open are the symbols around the place being read, outermost first.
	open []opened
}

type opened struct{ symbol, lastToken int }

// A binding is a name that an import gives to a module, or to a member of one.
type binding struct{ local, module, member string }

const (
	// everything is the local name of an import of all members.
	everything = "*"
	// unknown is the receiver of a call on a value that the source does not name.
	unknown = "?"
)

// A call is receiver.name(), or name() alone.
type call struct {
	receiver, name string
	line           int32
	// from is the caller's place in the outline, or -1 at the top level.
	from int32
}

func scan(path, source string) *outline {
	o := &outline{path: path}
	source = strings.TrimPrefix(source, "\uFEFF")
	switch lang := languageOf(path); lang {
	case golang:
		o.readGo(source)
	case python:
		o.readPython(lex(source, lang))
	case script:
		o.readScript(lex(source, lang))
	}
	return o
}

// reach closes the symbols that end before token i.
func (o *outline) reach(i int) {
	for n := len(o.open); n > 0 && o.open[n-1].lastToken < i; n-- {
		o.open = o.open[:n-1]
	}
}

func (o *outline) innermost() int {
	if len(o.open) == 0 {
		return -1
	}
	return o.open[len(o.open)-1].symbol
}

// define opens a symbol that spans the tokens from first to last.
func (o *outline) define(ts tokens, name, kind string, first, last int) {
	if at := o.innermost(); at >= 0 {
		parent := o.symbols[at]
		name = parent.short() + "." + name
		if kind == Function && parent.Kind == Class {
			kind = Method
		}
	}
	last = min(last, len(ts)-1)
	end := int(ts[last].line) + strings.Count(ts[last].text, "\n")
	o.open = append(o.open, opened{len(o.symbols), last})
	o.symbols = append(o.symbols, Symbol{o.path, strings.Clone(name), kind, int(ts[first].line), end})
}

// called records a call of the name at token i.
func (o *outline) called(ts tokens, i int) {
	const longestChain = 6
	receiver := ""
	for at, n := i, 0; ts.text(at-1) == "."; at, n = at-2, n+1 {
		if !ts.isWord(at-2) || n == longestChain {
			receiver = unknown
			break
		}
		receiver = qualified(ts.text(at-2), receiver)
	}
	o.calls = append(o.calls, call{receiver, ts[i].text, ts[i].line, int32(o.innermost())})
}

// qualified joins two names, of which either may be empty.
func qualified(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}
