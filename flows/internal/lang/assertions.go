package lang

import (
	"slices"
	"strings"
)

// holdsAssertion scans a function as far as a return that always happens.
func (f *File) holdsAssertion(s span) bool {
	ts := f.tokens
	body := f.firstStatement(s)
	for i := s.from; i < s.to; i++ {
		if ts[i].kind != word {
			continue
		}
		if f.assertsAt(f, i) {
			return true
		}
		if ts[i].text == "return" && f.isDirectlyIn(body, i) {
			s.to = min(s.to, f.endOfStatement(i))
		}
	}
	return false
}

// isCall says whether the word at i is called, and not defined.
func (ts tokens) isCall(i int) bool {
	return ts.text(i+1) == "(" && ts[i+1].closer > 0 && !ts.is(i-1, "def", "function", "fn")
}

// callsAssertion judges a call of the word at i, whose arguments follow the bracket at open, by the
// names that languages share. known says that the word is an assertion of the file's language.
func (f *File) callsAssertion(i, open int, known bool) bool {
	ts := f.tokens
	name, args, member := ts[i].text, ts.inside(open), ts.text(i-1) == "."
	switch {
	case ts.is(i, "fail", "raises", "warns", "assertLogs"), hasPrefix(name, "assertRaises", "assertWarns"):
		return true
	case member && (strings.HasPrefix(name, "assert_") && strings.Contains(name, "_call") || strings.Contains(name, "_await")):
		return strings.HasPrefix(name, "assert")
	case !member && f.definesFunction(name):
		// It asserts if its own text does.
		return false
	case known, hasPrefix(name, "assert", "debug_assert", "prop_assert") && name != "assertions":
		return ts.isFalse(args) && !strings.Contains(name, "False") || !f.vacuousArguments(args)
	}
	return false
}

// definesFunction looks at the tokens, since units further down are not yet known.
func (f *File) definesFunction(name string) bool {
	if f.functions == nil {
		f.functions = f.tokens.namesAfter("def", "function", "fn")
	}
	return f.functions[name]
}

func (ts tokens) isFalse(s span) bool {
	first := ts.text(s.from)
	return (first == "False" || first == "false") && (s.to == s.from+1 || ts.text(s.from+1) == "," && ts.get(s.from+2).kind == quoted)
}

// vacuousArguments says whether an assertion's arguments are constants, or one thing twice.
func (f *File) vacuousArguments(s span) bool {
	args := f.tokens.split(s, ",")
	return len(args) >= 2 && f.tokens.sameValue(args[0], args[1]) || !slices.ContainsFunc(args, func(arg span) bool { return !f.vacuous(arg) })
}

// vacuous says whether a condition comes out the same whatever the code does.
func (f *File) vacuous(s span) bool {
	ts := f.tokens
	for ts.text(s.from) == "(" && ts.after(s.from) == s.to {
		s = ts.inside(s.from)
	}
	decides := func(separator string, constants ...string) bool {
		return slices.ContainsFunc(ts.split(s, separator), func(part span) bool { return part.to == part.from+1 && ts.has(part, constants...) })
	}
	if decides("or", "True", "1") || decides("||", "true") || decides("&&", "false") {
		return true
	}
	for _, operator := range []string{"==", "===", "!=", "is"} {
		if sides := ts.split(s, operator); len(sides) == 2 && ts.sameValue(sides[0], sides[1]) {
			return true
		}
	}
	return !slices.ContainsFunc(ts.in(s), token.varies)
}

// varies says whether the token is a name whose value the code may decide.
func (t token) varies() bool {
	return t.kind == word && !slices.Contains([]string{"True", "False", "None", "true", "false", "null", "nil", "undefined", "not", "and", "or", "is", "in", "len"}, t.text)
}

// sameValue says whether two expressions are alike and call nothing.
func (ts tokens) sameValue(a, b span) bool {
	return !ts.has(a, "(") && slices.EqualFunc(ts[a.from:a.to], ts[b.from:b.to], func(x, y token) bool { return x.text == y.text })
}
