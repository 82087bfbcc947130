package lang

import (
	"path"
	"slices"
	"strings"

	"aiflow/core/text/lazy"
)

// others are known to be source, and read by their words and lines alone.
var others = definition{
	extensions: strings.Fields(`.c .h .cc .cpp .cxx .hh .hpp .cs .java .kt .scala .groovy .clj .swift .rb .php .pl .pm .t .lua
		.sh .bash .bats .sql .ex .exs .erl .hs .ml .dart .zig .vue .svelte`),
	isTest: func(stem string) bool {
		return hasPrefix(stem, "test_", "test-", "tests_", "unittest") ||
			hasSuffix(stem, "test", "tests", ".spec", "Test", "Tests") && !noTest().MatchString(stem) || stem == "testsuite"
	},
	syntax: syntax{lineComment: "//", blockComments: true, quotes: []quote{{mark: `"`}, {mark: "'"}}},
}

// isOtherTest knows the layouts of Maven, Gradle, Perl, RSpec, SwiftPM and .NET.
func isOtherTest(name string) bool {
	if strings.Contains("/"+name, "/src/main/") {
		return false
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return others.isTest(stem) || hasSuffix(name, ".t", ".bats", "_spec.rb", "_spec.lua", "_spec.sh") ||
		InFolder(name, "unittest", "unittests", "unit_tests", "testsuite") || InFolder(name, "spec") && hasSuffix(name, ".rb", ".lua", ".sh") ||
		strings.HasPrefix(name, "t/") ||
		slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool { return hasSuffix(folder, "Test", "Tests") })
}

// IsOther says whether a path is that of a program in a language whose tests Parse cannot find.
func IsOther(name string) bool {
	return definitionOf(name) == &others && !hasSuffix(name, ".sql", ".vue", ".svelte")
}

// IsJVM says whether a path is that of source that Maven or Gradle compiles.
func IsJVM(name string) bool { return hasSuffix(name, ".java", ".kt", ".scala", ".groovy") }

func isC(name string) bool { return hasSuffix(name, ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp") }

func isShell(name string) bool { return hasSuffix(name, ".sh", ".bash", ".bats") }

func hasHashComments(name string) bool {
	return isShell(name) || hasSuffix(name, ".rb", ".pl", ".pm", ".t", ".ex", ".exs", ".py")
}

var (
	// noTest is the words that only end like one.
	noTest     = lazy.Regexp(`((^|[^a-z])(la|grea|fas|shor|con|at|pro|back|speed)|La|Grea|Fas|Shor|Con|At|Pro|Back|Speed)tests?$`)
	importLine = lazy.Regexp(`^(import |using |#\s*include\b|require(_relative|_once)? ['"]|use [A-Z])`)
	planCount  = lazy.Regexp(`(\btests\s*=>\s*|\bplan[ (]+|\b1\.\.)\d+`)
	wayOut     = lazy.Regexp(`^(return\b[^{(]*|exit[ (]*0?\)?;?|#\s*if 0|__END__|@(Ignore|Disabled)\b.*|(GTEST_SKIP|skip|plan skip_all|TEST_IGNORE)\b.*)$`)
	blockEnd   = lazy.Regexp(`^(\}|(fi|end|done|esac|else|elif|case|default)\b|;;|#)`)
)

// codeLines leaves out comments, imports and layout, and the count in a TAP plan, which grows with each new test.
func codeLines(name, text string) (lines []string) {
	inComment := false
	for line := range strings.Lines(text) {
		line = strings.TrimRight(strings.Join(strings.Fields(line), " "), ",")
		if !hasHashComments(name) && (inComment || strings.HasPrefix(line, "/*")) {
			var closed bool
			_, line, closed = strings.Cut(line, "*/")
			inComment = !closed
		}
		if line != "" && !strings.HasPrefix(line, "//") && (!hasHashComments(name) || line[0] != '#') && !importLine().MatchString(line) {
			lines = append(lines, planCount().ReplaceAllString(line, "$1"))
		}
	}
	return lines
}

// keepsOther says that the old lines are all there in their order, and that no way out now stands before one.
func keepsOther(name, old, now string) bool {
	was, is := codeLines(name, old), codeLines(name, now)
	known, follows := map[string]bool{}, map[[2]string]bool{}
	for i, line := range was {
		if known[line] = true; i > 0 {
			follows[[2]string{was[i-1], line}] = true
		}
	}
	for i, line := range is {
		if len(was) > 0 && line == was[0] {
			was = was[1:]
		}
		conditional := i > 0 && (hasPrefix(is[i-1], "if", "else", "} else") && hasSuffix(is[i-1], ")", "else")) || strings.Contains(line, " if ") || strings.Contains(line, " unless ")
		if i+1 < len(is) && wayOut().MatchString(line) && !conditional && known[is[i+1]] && !blockEnd().MatchString(is[i+1]) && !follows[[2]string{line, is[i+1]}] {
			return false
		}
	}
	return len(was) == 0
}

// AddedLines returns the lines of code that the file has more often than its older self, less imports.
func (f *File) AddedLines(old *File) []string {
	had := map[string]int{}
	for _, line := range codeLines(old.Path, old.Text) {
		had[line]++
	}
	return slices.DeleteFunc(codeLines(f.Path, f.Text), func(line string) bool {
		had[line]--
		return had[line] >= 0
	})
}

var checkSign = lazy.Regexp(`(?i)assert|check|expect|require|verif|should|must|fail|equal|\b(ok|is|isnt|like|is_deeply|cmp|diff|grep|test|if|unless|die)\b|_(ok|eq|is)\b|[=!]=|\|\||^[\[{]`)

// MayCheck says whether a line of a test could be an assertion, or a row of a table.
func MayCheck(line string) bool {
	return checkSign().MatchString(strings.TrimPrefix(line, "@Test"))
}
