package lang

import (
	"sort"
	"strings"

	"aiflow/core/text/snip"
)

// The kinds of Symbol.
const (
	Function = "function"
	Method   = "method"
	Class    = "class"
	Type     = "type"
)

// A Symbol is a function, method, class or type.
type Symbol struct {
	Path string `json:"path"`
	// Name includes that of the nearest symbol around it, as in "Store.Open".
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Start and End count lines from 1, and both belong to the symbol. Decorators
	// and annotations are part of it; a comment above it is not.
	Start int `json:"start"`
	End   int `json:"end"`
}

// Short is the symbol's own name.
func (s Symbol) Short() string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

// An Outline is what a file defines, imports and calls.
type Outline struct {
	Path     string
	Language Language
	// Symbols are in the order in which they start, so the last that holds a line is the innermost.
	Symbols []Symbol
	// Namespace is that of the whole file, if it has one.
	Namespace string
	// Details has one for each symbol if the language IsScoped.
	Details []Detail
	Imports []Import
	Calls   []Call
}

// An Import gives a local name to a module, or to a member of one. A module that is
// only loaded has no local name. One with no module renames a member of the file itself.
type Import struct{ Local, Module, Member string }

const (
	// Everything is the local name of an import of all members.
	Everything = "*"
	// DefaultExport is the name of what a JavaScript module exports without one.
	DefaultExport = "default"
	// Unknown is the receiver of a call on a value that the source does not name.
	Unknown = "?"
)

// A Call is Receiver.Name(), or Name() alone.
type Call struct {
	Receiver, Name string
	Line           int32
	// From is the caller's index among the symbols, or -1 at the top level.
	From int32
	// Arguments counts them, in the languages that have overloads.
	Arguments int16
}

// Read finds what it can in a file with syntax errors, and nothing unless the file is Outlined.
func Read(path, text string) *Outline {
	o := &outliner{Outline: &Outline{Path: path, Language: Outlined(path)}, definition: definitionOf(path)}
	if d := dialectOf(path); d != nil {
		d.read(o, strings.TrimPrefix(text, bom))
	} else if o.Language != "" {
		o.outline(o, strings.TrimPrefix(text, bom))
	}
	return o.Outline
}

// Declarations returns, for all that a file offers to others, the line that declares it. In Go
// that is every symbol, since the other files of a package see them all.
func Declarations(path, text string) (declarations []string) {
	const longest = 160
	o, lines := Read(path, text), strings.Split(strings.TrimPrefix(text, bom), "\n")
	declares := map[int]bool{}
	for _, s := range o.Symbols {
		at := s.Start - 1
		for o.Language == Python && at < s.End-1 && !strings.Contains(lines[at], "def ") && !strings.Contains(lines[at], "class ") {
			at++ // past its decorators
		}
		for o.Language.IsScoped() && at < s.End-1 && hasPrefix(strings.TrimSpace(lines[at]), "@", "#[", "[", "template") && !strings.Contains(lines[at], s.Short()) {
			at++
		}
		declares[at] = o.Language != Script && (o.Language != Python || !strings.Contains("."+s.Name, "._"))
	}
	for i, line := range lines {
		if declares[i] || o.Language == Script && hasPrefix(line, "export ", "module.exports", "exports.") {
			declarations = append(declarations, snip.Head(strings.TrimRight(line, " {:\r"), longest))
		}
	}
	return declarations
}

// An outliner builds an Outline, from tokens that are read in order.
type outliner struct {
	*Outline
	*definition
	ts tokens
	// lineEnds are the offsets of each line's last byte.
	lineEnds []int
	// open are the symbols around the token being read, outermost first.
	open []opened
}

type opened struct{ symbol, lastToken int }

func (o *outliner) tokenize(text string) tokens {
	at := 0
	for line := range strings.Lines(text) {
		at += len(line)
		o.lineEnds = append(o.lineEnds, at-1)
	}
	o.ts = o.lex(o.Path, text)
	return o.ts
}

func (o *outliner) lineOf(i int) int { return sort.SearchInts(o.lineEnds, int(o.ts[i].at)) + 1 }

// reach closes the symbols that end before token i.
func (o *outliner) reach(i int) {
	for n := len(o.open); n > 0 && o.open[n-1].lastToken < i; n-- {
		o.open = o.open[:n-1]
	}
}

func (o *outliner) innermost() int {
	if len(o.open) == 0 {
		return -1
	}
	return o.open[len(o.open)-1].symbol
}

// define opens a symbol that spans the tokens from first to last.
func (o *outliner) define(name, kind string, first, last int) {
	if at := o.innermost(); at >= 0 {
		parent := o.Symbols[at]
		name = parent.Short() + "." + name
		if kind == Function && parent.Kind == Class {
			kind = Method
		}
	}
	last = min(last, len(o.ts)-1)
	end := o.lineOf(last) + strings.Count(o.ts[last].text, "\n")
	o.open = append(o.open, opened{len(o.Symbols), last})
	o.Symbols = append(o.Symbols, Symbol{o.Path, strings.Clone(name), kind, o.lineOf(first), end})
}

// called records a call of the name at token i.
func (o *outliner) called(i int) {
	const longestChain = 6
	ts, receiver := o.ts, ""
	for at, n := i, 0; ts.text(at-1) == "."; at, n = at-2, n+1 {
		if !ts.isName(at-2) || n == longestChain {
			receiver = Unknown
			break
		}
		receiver = Qualified(ts.text(at-2), receiver)
	}
	o.Calls = append(o.Calls, Call{Receiver: receiver, Name: ts[i].text, Line: int32(o.lineOf(i)), From: int32(o.innermost())})
}

// Qualified joins two names, of which either may be empty.
func Qualified(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// importedNames reads a list such as "a.b, c as d", in Python or JavaScript.
func (ts tokens) importedNames(i int) []Import {
	var names []Import
	for ; ts.isName(i); i++ {
		if ts[i].text == "type" && ts.isName(i+1) && ts[i+1].indent < 0 && ts[i+1].text != "as" {
			i++
		}
		var name strings.Builder
		for name.WriteString(ts[i].text); ts.text(i+1) == "." && ts.isName(i+2); i += 2 {
			name.WriteString("." + ts[i+2].text)
		}
		b := Import{Local: name.String(), Member: name.String()}
		if i++; ts.text(i) == "as" || ts.text(i) == ":" {
			b.Local = ts.text(i + 1)
			i += 2
		}
		names = append(names, b)
		if ts.text(i) != "," {
			break
		}
	}
	return names
}
