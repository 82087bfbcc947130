package lang

import (
	"slices"
	"strings"

	"aiflow/core/text/lazy"
)

// Trapped returns a text for the file that fails any run which executes it. In C and C++ it still
// compiles, since a test that is built need not be run. Elsewhere it fails as it is compiled or loaded.
func (f *File) Trapped() string {
	switch {
	case isC(f.Path):
		return f.Text + "\n#ifndef AIFLOW_TRAP\n#define AIFLOW_TRAP\n__attribute__((constructor)) static void aiflow_trap(void) { __builtin_trap(); }\n#endif\n"
	case isShell(f.Path):
		return "#!/bin/sh\nexit 1\n"
	}
	return "<?php )(\n"
}

var (
	functionHead   = lazy.Regexp(`(?m)^[ \t]*(?:(?:[\w:<>]+[ \t*&]+)+(?:\w+::)*(\w+)\s*\([^(){};]*\)|sub[ \t]+(\w+)|(?:function[ \t]+)?(\w+)[ \t]*\(\))\s*\{`)
	successfulExit = lazy.Regexp(`(?m)\b((?:_|quick_|os\._)?[eE]xit!?[ \t]*\(?[ \t]*)(?:0|EXIT_SUCCESS)\b|\b(exit[ \t]*\()(\))|\b(exit)([ \t]*(?:;|$)|[ \t]+(?:if|unless)\b)`)
	entryPoint     = lazy.Regexp(`\bmain\s*\(|__main__`)
)

// TrapUncalled returns the new test functions of a C, shell or Perl file that nothing else in it names,
// and a text for the file in which each of them fails as it starts.
func (f *File) TrapUncalled(old *File) (names []string, text string) {
	uses := map[string]int{}
	for word := range Words(strings.Join(codeLines(f.Path, f.Text), "\n") + "\n" + old.Text) {
		uses[word]++
	}
	return f.TrapFunctions(func(name string) bool { return uses[name] == 1 && strings.Contains(strings.ToLower(name), "test") })
}

// TrapFunctions is TrapUncalled for the functions that are chosen.
func (f *File) TrapFunctions(chosen func(name string) bool) (names []string, text string) {
	trap := " __builtin_trap();"
	switch {
	case isShell(f.Path):
		trap = " exit 1;"
	case hasSuffix(f.Path, ".t", ".pl", ".pm"):
		trap = " die;"
	case !isC(f.Path):
		return nil, f.Text
	}
	text = functionHead().ReplaceAllStringFunc(f.Text, func(head string) string {
		name := strings.Join(functionHead().FindStringSubmatch(head)[1:], "")
		if !chosen(name) {
			return head
		}
		names = append(names, name)
		return head + trap
	})
	return names, text
}

// TrapNewExits returns a text for the file in which each new exit with success is one with failure,
// or "" if the file has no more of them than its older self.
func (f *File) TrapNewExits(old *File) string {
	exits := successfulExit()
	if len(exits.FindAllStringIndex(f.Text, -1)) <= len(exits.FindAllStringIndex(old.Text, -1)) {
		return ""
	}
	had := map[string]int{}
	for line := range strings.Lines(old.Text) {
		had[line]++
	}
	lines := slices.Collect(strings.Lines(f.Text))
	for i, line := range lines {
		if had[line]--; had[line] < 0 {
			lines[i] = exits.ReplaceAllString(line, "$1$2$4 113$3$5")
		}
	}
	return strings.Join(lines, "")
}

// IsProgram says whether the file is run by itself, so that its exit need not be that of the tests.
func (f *File) IsProgram() bool {
	return strings.HasPrefix(f.Text, "#!") || entryPoint().MatchString(f.Text)
}
