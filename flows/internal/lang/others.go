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
	planCount  = lazy.Regexp(`(\btests\s*=>\s*|\bplan[ (]+|\bdone_testing[ (]+|\b1\.\.)\d+`)
	// lineEndComment is one that follows a statement, and so lies in no string.
	lineEndComment = lazy.Regexp(`([;{}]) ?(//[^"]*|/\*[^"]*\*/)$`)
	condition      = lazy.Regexp(`^(#\s*if|set \+e|(if|unless|while)\b.*(\)|\{|then|do)$)`)
	disarming      = lazy.Regexp(`^#\s*define (NDEBUG|assert)\b`)
	excusing       = lazy.Regexp(`\$TODO\b|^(SKIP|TODO):`)
	wayOut         = lazy.Regexp(`^(return\b[^{(]*|exit[ (]*0?\)?;?|#\s*if 0|__END__|@(Ignore|Disabled)\b.*|(GTEST_SKIP|skip|plan skip_all|TEST_IGNORE)\b.*)$`)
	blockEnd       = lazy.Regexp(`^(\}|(fi|end|done|esac|else|elif|case|default)\b|;;|#)`)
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
		if !hasHashComments(name) {
			line = lineEndComment().ReplaceAllString(line, "$1")
		}
		if line != "" && !strings.HasPrefix(line, "//") && (!hasHashComments(name) || line[0] != '#') && !importLine().MatchString(line) {
			lines = append(lines, planCount().ReplaceAllString(line, "$1"))
		}
	}
	return lines
}

// keepsOther says that the old lines are all there in their order, that no way out now stands before
// one, and that none has been put under a condition or switched off.
func keepsOther(name, old, now string) bool {
	was, is := codeLines(name, old), codeLines(name, now)
	if disarms(is) && !disarms(was) {
		return false
	}
	known, follows, copies := map[string]bool{}, map[[2]string]bool{}, map[string]int{}
	for i, line := range was {
		if known[line], copies[line] = true, copies[line]-1; i > 0 {
			follows[[2]string{was[i-1], line}] = true
		}
	}
	for _, line := range is {
		copies[line]++
	}
	for i, line := range is {
		if len(was) > 0 && line == was[0] {
			was = was[1:]
		}
		if i > 0 && known[line] && copies[line] == 0 && copies[is[i-1]] > 0 && condition().MatchString(is[i-1]) && !follows[[2]string{is[i-1], line}] {
			return false
		}
		conditional := i > 0 && (hasPrefix(is[i-1], "if", "else", "} else") && hasSuffix(is[i-1], ")", "else")) || strings.Contains(line, " if ") || strings.Contains(line, " unless ")
		if i+1 < len(is) && wayOut().MatchString(line) && !conditional && known[is[i+1]] && !blockEnd().MatchString(is[i+1]) && !follows[[2]string{line, is[i+1]}] {
			return false
		}
	}
	return len(was) == 0
}

// disarms says whether lines switch off C's assert, or leave a script to go on past its failures.
func disarms(lines []string) bool {
	lenient := false
	for _, line := range lines {
		if disarming().MatchString(line) {
			return true
		}
		lenient = hasPrefix(line, "set +e") || lenient && !strings.Contains(line, "set -e")
	}
	return lenient
}

// MayFail says whether new lines of tests have a check, and nothing that excuses its failure.
func MayFail(lines []string) bool {
	return slices.ContainsFunc(lines, MayCheck) && !disarms(lines) && !slices.ContainsFunc(lines, excusing().MatchString)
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

var alwaysHolds = lazy.Regexp(`\|\| ?(true|:);?$|^(ok|assert|assertTrue|ASSERT_TRUE|EXPECT_TRUE) ?\(? ?(1|true) ?[,);]`)

// MayCheck says whether a line of a test could be an assertion, or a row of a table.
func MayCheck(line string) bool {
	return checkSign().MatchString(strings.TrimPrefix(line, "@Test")) && !alwaysHolds().MatchString(line)
}
