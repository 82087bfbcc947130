package lang

import (
	"path"
	"slices"
	"strings"
)

// These have outlines, and no tests that Parse can find. C includes C++, since a header may be either.
const (
	Java   Language = "Java"
	Kotlin Language = "Kotlin"
	C      Language = "C"
	CSharp Language = "C#"
	Ruby   Language = "Ruby"
	PHP    Language = "PHP"
)

// A dialect is how Read sees a language whose names are found through nested scopes.
type dialect struct {
	name       Language
	extensions []string
	syntax
	// function is the keyword that starts one. With none, a function is known by its shape.
	function string
	// types are the keywords that start a type, and namespaces those that start a scope without a symbol.
	types, namespaces []string
	// imports is the keyword of an import.
	imports string
	// members are the marks between a value and its member.
	members []string
	// typeLast says that a variable is declared as "name: Type".
	typeLast bool
	// overloads says that the number of arguments tells functions apart.
	overloads bool
}

var dialects = []*dialect{
	{
		name: Java, extensions: []string{".java"}, syntax: braced(scanJava), overloads: true, members: []string{"."},
		types: []string{"class", "interface", "enum", "record"}, namespaces: []string{"package"}, imports: "import",
	},
	{
		name: Kotlin, extensions: []string{".kt", ".kts"}, syntax: braced(scanKotlin), overloads: true, members: []string{".", "?."},
		function: "fun", types: []string{"class", "interface", "object"}, namespaces: []string{"package"}, imports: "import", typeLast: true,
	},
	{
		name: C, extensions: []string{".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp"}, syntax: braced(scanC), overloads: true, members: []string{".", "->"},
		types: []string{"class", "struct", "union", "enum"}, namespaces: []string{"namespace", "extern"}, imports: "using",
	},
	{
		name: CSharp, extensions: []string{".cs"}, syntax: braced(scanCSharp), overloads: true, members: []string{".", "?."},
		types: []string{"class", "struct", "interface", "enum", "record"}, namespaces: []string{"namespace"}, imports: "using",
	},
	{
		name: Rust, extensions: rust.extensions, syntax: braced(scanRustOutline), members: []string{"."},
		function: "fn", types: []string{"struct", "enum", "union", "trait", "type"}, namespaces: []string{"mod"}, imports: "use", typeLast: true,
	},
	{
		name: PHP, extensions: []string{".php"}, syntax: braced(scanPHP), members: []string{"->", "?->"},
		function: "function", types: []string{"class", "interface", "trait", "enum"}, namespaces: []string{"namespace"}, imports: "use",
	},
	{name: Ruby, extensions: []string{".rb", ".rake"}, syntax: syntax{lineComment: "#", scan: scanRuby}, members: []string{".", "&."}},
}

func braced(scan func(l *lexer, rest string) bool) syntax {
	return syntax{
		lineComment: "//", blockComments: true, quotes: []quote{{mark: `"`}, {mark: "'"}},
		scan: func(l *lexer, rest string) bool {
			return rest[0] > ' ' && (scan(l, rest) || l.emitAny(rest, "::", "->", "?->", "?.", "<<", "<=", ">="))
		},
	}
}

func dialectOf(name string) *dialect {
	extension := path.Ext(name)
	if i := slices.IndexFunc(dialects, func(d *dialect) bool { return slices.Contains(d.extensions, extension) }); i >= 0 {
		return dialects[i]
	}
	return nil
}

// IsScoped says whether the language's outlines have Details, and its receivers are the paths of types and modules.
func (l Language) IsScoped() bool {
	return slices.ContainsFunc(dialects, func(d *dialect) bool { return d.name == l })
}

// HasImplicitSelf says whether a method can call another of its class by the name alone.
func (l Language) HasImplicitSelf() bool { return l != Rust && l != PHP }

// isReserved knows the words that may stand before a bracket or a name, and are neither a function nor a type.
func isReserved(text string) bool {
	switch text {
	case "if", "else", "for", "foreach", "while", "do", "switch", "case", "catch", "try", "finally", "return", "throw", "new", "goto",
		"sizeof", "typeof", "decltype", "alignas", "noexcept", "requires", "constexpr", "__attribute__", "__declspec", "instanceof",
		"await", "yield", "in", "using", "synchronized", "this", "super", "elseif", "void", "static":
		return true
	}
	return false
}

func isCapitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

func isMacroName(name string) bool {
	return len(name) > 2 && name == strings.ToUpper(name) && isNameByte(name[0]) || strings.HasPrefix(name, "__")
}
