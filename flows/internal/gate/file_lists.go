package gate

import (
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/lazy"
	"aiflow/flows/internal/lang"
)

// stems returns the names, less folder and extension, of the changed source files that are chosen.
func (c *change) stems(is func(*changedFile) bool) map[string]bool {
	stems := map[string]bool{}
	for name, f := range c.files {
		if lang.IsSource(name) && is(f) {
			stems[stemOf(name)] = true
		}
	}
	return stems
}

func stemOf(word string) string {
	stem, _, _ := strings.Cut(path.Base(strings.Trim(word, `"',;`)), ".")
	return stem
}

// listWords cuts a line of a Makefile, a CMakeLists.txt or a script that may list files.
func listWords(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n\\(){}[];,", r) })
}

// unlisted returns a text without the words that name one of the files.
func unlisted(text string, stems map[string]bool) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		for _, word := range listWords(line) {
			if stems[stemOf(word)] {
				before, after, _ := strings.Cut(line, word)
				line = strings.TrimRight(before, " ,") + after
			}
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// onlyRegisters says whether an old test file differs only by naming new ones, as a suite or a script does.
func (c *change) onlyRegisters(f *changedFile) bool {
	added := c.stems(func(f *changedFile) bool { return f.added && f.test })
	return lang.IsOther(f.now.Path) && lang.Parse(f.now.Path, unlisted(f.now.Text, added)).Keeps(lang.Parse(f.now.Path, unlisted(f.old.Text, added)), false)
}

var withoutAsserts = lazy.Regexp(`-DNDEBUG\b|(?i:CMAKE_BUILD_TYPE\W+(Release|RelWithDebInfo|MinSizeRel))`)

// weakensTests says whether a build file names one of the old tests less often than it did, or newly compiles asserts out.
func (c *change) weakensTests(f *changedFile) bool {
	if withoutAsserts().MatchString(f.now.Text) && !withoutAsserts().MatchString(f.old.Text) {
		return true
	}
	lost := map[string]int{}
	for text, sign := range map[*lang.File]int{f.old: 1, f.now: -1} {
		for _, word := range listWords(text.Text) {
			lost[stemOf(word)] += sign
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(c.oldTests)), func(stem string) bool { return lost[stem] > 0 })
}

// listed returns the stems by which a build file may name the sources that come or go, and the new tests.
func (c *change) listed(f *changedFile) (code, tests map[string]bool) {
	code = c.stems(func(f *changedFile) bool { return !f.test && (f.added || f.deleted) })
	tests = c.stems(func(f *changedFile) bool { return f.test && f.added })
	// A name that a new source and its test share means the test in a folder of tests.
	loses, wins := tests, code
	if lang.IsTest(f.now.Path) {
		loses, wins = code, tests
	}
	maps.DeleteFunc(loses, func(stem string, _ bool) bool { return wins[stem] })
	return code, tests
}

// withNewSources returns the old text of a build file, with its lists of the code's files as they are now.
// Without that, the old tests could not be built on code that has gained or lost a file.
func (c *change) withNewSources(f *changedFile) string {
	code, tests := c.listed(f)
	key := func(line string) string { return strings.Join(listWords(unlisted(line, code)), " ") }
	lists := func(line string) bool { return unlisted(line, code) != line }
	old := slices.Collect(strings.Lines(f.old.Text))
	places := map[string][]int{}
	for i, line := range old {
		if places[key(line)] = append(places[key(line)], i); key(line) == "" && lists(line) {
			old[i] = ""
		}
	}
	at, last := -1, ""
	for line := range strings.Lines(unlisted(f.now.Text, tests)) {
		same := places[key(line)]
		next, _ := slices.BinarySearch(same, at+1)
		switch {
		case key(line) == "" && lists(line) && at >= 0:
			// A bracket or a backslash may have moved to this line from the one before.
			last += line
			old[at] = last
		case key(line) != "" && next < len(same):
			if at, last = same[next], line; lists(line) || lists(old[at]) {
				old[at] = line
			}
		}
	}
	return strings.Join(old, "")
}
