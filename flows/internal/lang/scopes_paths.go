package lang

import (
	"slices"
	"strings"
)

// pathAt reads a name such as a::b::C, and returns it with dots, and the index after it.
func (s *scoper) pathAt(i int) (path string, next int) {
	ts := s.ts
	if ts.is(i, "::", `\`) {
		path, i = ".", i+1
	}
	for n := 0; ts.get(i).kind == word; n, i = n+1, i+2 {
		if path += ts[i].text; n == longestPath*2 || !s.separates(i+1) || ts.get(i+2).kind != word {
			return path, i + 1
		}
		path += "."
	}
	return "", i
}

// separates says whether token i may stand between the parts of a type's name.
func (s *scoper) separates(i int) bool {
	return s.ts.is(i, "::", `\`) || s.ts.text(i) == "." && (s.d.name == Java || s.d.name == Kotlin || s.d.name == CSharp)
}

// pathTo returns the name that ends at token i, and its first token. One that starts at the root has a dot before it.
func (s *scoper) pathTo(i int, joins func(i int) bool) (path string, first int) {
	ts := s.ts
	path = ts.text(i)
	for n := 0; joins(i - 1); n++ {
		before := s.beforeAngles(i - 2)
		if ts.text(before) == "::" { // Vec::<T>::new
			before--
		}
		t := ts.get(before)
		switch apart := int(t.at)+len(t.text) < int(ts[i-1].at) && before == i-2; {
		case n == longestPath:
			return Unknown, i
		case ts.is(i-1, "::", `\`) && (t.kind != word || apart) && !ts.is(i-2, ">", ")"):
			return "." + path, i - 1
		case t.kind != word:
			return Unknown + "." + path, i
		}
		path, i = t.text+"."+path, before
	}
	return path, i
}

// beforeAngles returns the index before the <…> that ends at i, or else i.
func (s *scoper) beforeAngles(i int) int {
	if opener, ok := s.angleOpeners[i]; ok {
		return opener - 1
	}
	return i
}

// call records one of the name at token i.
func (s *scoper) call(i, arguments int) {
	ts, onValue := s.ts, false
	path, first := s.pathTo(i, func(at int) bool {
		onValue = onValue || ts.is(at, s.d.members...)
		return ts.is(at, "::", `\`) || ts.is(at, s.d.members...)
	})
	c := Call{Name: ts[i].text, Line: int32(s.lineOf(i)), From: int32(s.innermost()), Arguments: int16(min(arguments, AnyArguments))}
	use := variableUse{call: len(s.Calls), frame: s.frame}
	receiver := strings.TrimSuffix(path, c.Name)
	if receiver != "." {
		receiver = strings.TrimSuffix(receiver, ".")
	}
	head, rest, _ := strings.Cut(receiver, ".")
	isSelf := slices.Contains([]string{"this", "$this", "self", "Self", "static"}, head)
	switch c.Receiver = receiver; {
	case receiver == "":
		if s.d.name != Java && s.d.name != PHP && ts.text(i-1) != "new" && !isCapitalised(c.Name) && arguments != macroArguments {
			use.name = c.Name
		}
	case isSelf && rest == "" && (onValue || head != "self" || s.d.name != Rust):
		c.Receiver = Self
	case receiver == "super" && onValue, receiver == "base" && s.d.name == CSharp, receiver == "parent" && s.d.name == PHP:
		c.Receiver = Super
	case head == Unknown || head == "$this" && !onValue:
		c.Receiver = Unknown
	case !onValue || ts.text(first-1) == "new" && s.d.name != Ruby:
	case isSelf:
		c.Receiver, use.name, use.field = Unknown, rest, true
	default:
		if use.name = receiver; !isCapitalised(strings.TrimPrefix(receiver, ".")) || s.d.name == C || s.d.name == Rust {
			c.Receiver = Unknown
		}
	}
	if use.name != "" {
		s.uses = append(s.uses, use)
	}
	s.Calls = append(s.Calls, c)
}
