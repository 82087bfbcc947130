package lang

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// Self is the receiver of a call on the caller's own object.
	Self = "self"
	// Super is the receiver of a call on the caller's base class.
	Super = "super"
	// AnyArguments is the most that a function takes if it has no fixed number.
	AnyArguments = 1 << 14
	// macroArguments is what a Rust macro takes, so that it is never confused with a function of its name.
	macroArguments = -1

	// These keep the cost linear. What is nested deeper, or has a longer scope or header, is no symbol.
	deepestScope, longestScope, longestHeader = 24, 400, 400
	longestPath                               = 8
)

// A Detail is what tells a symbol from its namesakes.
type Detail struct {
	// Scope is the dotted path of the namespaces, types and functions around the symbol.
	Scope string
	// Bases are the types that a class inherits from, and Extends the one to which a C# method is added.
	Bases   []string
	Extends string
	// Least and Most bound the number of arguments.
	Least, Most int16
	// Private says that no other file can name the symbol.
	Private bool
}

// A frame is a namespace, type or function that is being read.
type frame struct {
	outer *frame
	// name is empty for a namespace, and scope is the full path of what the frame holds.
	name, scope     string
	isType, private bool
	// body is its opening brace, and last its last token.
	body, last, depth int
	// variables holds the type of each, or unknown.
	variables map[string]string
}

func (f *frame) isFunction() bool { return f.name != "" && !f.isType }

// A scoper is an outliner for a dialect.
type scoper struct {
	*outliner
	d     *dialect
	frame *frame
	// fields holds each type's variables by its scope, since Rust and Ruby define a type in parts.
	fields map[string]map[string]string
	// uses are the calls that depend on a variable, which may be declared further down.
	uses []variableUse
	// angleOpeners holds the < of each > that closes one.
	angleOpeners map[int]int
	// lastStart is the first token of the latest symbol.
	lastStart int
	// searched counts the tokens read in search of the ends of declarations, which may hold each other.
	searched int
}

type variableUse struct {
	call  int
	frame *frame
	name  string
	field bool
}

func (d *dialect) read(o *outliner, text string) {
	o.definition = &definition{syntax: d.syntax}
	ts := o.tokenize(text)
	s := &scoper{outliner: o, d: d, frame: &frame{body: -1, last: len(ts), variables: map[string]string{}}, fields: map[string]map[string]string{}}
	if d.name == Ruby {
		s.readRuby()
	} else {
		s.readBraces(text)
	}
	s.leave(len(ts))
	o.Namespace = s.frame.scope
	for _, use := range s.uses {
		typeName, declared := s.typeOf(use)
		switch c := &o.Calls[use.call]; {
		case !declared:
		case c.Receiver == "":
			c.Name = "" // a variable hides the function
		default:
			c.Receiver = typeName
		}
	}
	o.Calls = slices.DeleteFunc(o.Calls, func(c Call) bool { return c.Name == "" })
}

func (s *scoper) typeOf(use variableUse) (name string, declared bool) {
	for f := use.frame; f != nil; f = f.outer {
		if name, ok := f.variables[use.name]; ok && (f.isType == use.field || !use.field && s.d.name.HasImplicitSelf()) {
			return name, true
		}
	}
	return "", false
}

// declare gives a variable a type. One that is given two has none.
func (f *frame) declare(name, typeName string) {
	if other, taken := f.variables[name]; taken && other != typeName || typeName == "" {
		typeName = Unknown
	}
	f.variables[name] = typeName
}

// leave closes the frames and symbols that end before token i.
func (s *scoper) leave(i int) {
	for s.reach(i); s.frame.last < i; {
		s.frame = s.frame.outer
	}
}

func (s *scoper) hasRoom(name string) bool {
	return s.frame.depth < deepestScope && len(s.frame.scope)+len(name) < longestScope
}

// enter opens a frame, whose scope is given relative to the one around it.
func (s *scoper) enter(f frame) {
	outer := s.frame
	f.outer, f.depth, f.last, f.private = outer, outer.depth+1, min(f.last, outer.last), f.private || outer.private
	f.scope, f.variables = Qualified(outer.scope, f.scope), map[string]string{}
	if shared := s.fields[f.scope]; f.isType && shared != nil {
		f.variables = shared
	} else if f.isType {
		s.fields[f.scope] = f.variables
	}
	s.frame = &f
}

// symbol defines one and enters it. d.Scope is what the source puts before its name, as in Store::open.
func (s *scoper) symbol(name, kind string, first, body, last int, d Detail) {
	if !s.hasRoom(d.Scope + name) {
		return
	}
	name = strings.ReplaceAll(name, ".", " ")
	owner := cmp.Or(strings.Trim(d.Scope[strings.LastIndexByte(d.Scope, '.')+1:], Unknown), s.frame.name)
	if kind == Function && (s.frame.isType || d.Scope != "") {
		kind = Method
	}
	if n := len(s.Symbols); n > 0 && s.lineOf(first) < s.Symbols[n-1].Start {
		first = s.lastStart
	}
	s.define(name, kind, first, max(first, last))
	s.lastStart = first
	made := &s.Symbols[len(s.Symbols)-1]
	made.Name, made.Kind = strings.Clone(Qualified(owner, name)), kind
	inner := frame{name: name, scope: Qualified(d.Scope, name), isType: kind == Class || kind == Type, body: body, last: last}
	d.Scope, d.Private = Qualified(s.frame.scope, d.Scope), d.Private || s.frame.private
	s.Details = append(s.Details, d)
	s.enter(inner)
}
