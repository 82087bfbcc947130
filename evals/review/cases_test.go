package main

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/evals/internal/harness"
)

func parse(text string) (*change, error) {
	archive, err := harness.ReadArchive([]byte(text))
	if err != nil {
		return nil, err
	}
	return parseChange(archive)
}

// builtIn returns the built-in cases that match a pattern, by name.
func builtIn(t *testing.T, pattern string) map[string]*change {
	t.Helper()
	names, err := fs.Glob(testdata, "testdata/"+pattern+".txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no case matches %s: %v", pattern, err)
	}
	cases := map[string]*change{}
	for _, name := range names {
		data, err := testdata.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if cases[strings.TrimSuffix(path.Base(name), ".txtar")], err = parse(string(data)); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
	}
	return cases
}

func TestEachLanguageHasItsShareOfCases(t *testing.T) {
	for _, language := range []string{"go", "py", "ts"} {
		cases := builtIn(t, language+"-*")
		var clean, committed, throughCaller int
		for _, c := range cases {
			if len(c.Bugs) == 0 {
				clean++
			} else if slices.ContainsFunc(c.Bugs[0].places, func(p place) bool { return c.after[p.file] == "" }) {
				throughCaller++
			}
			if c.Commit != "" {
				committed++
			}
		}
		if share := float64(clean) / float64(len(cases)); len(cases) < 14 || share < 0.3 || share > 0.4 {
			t.Errorf("%s: %d of %d cases are clean, want a third of 14 or more", language, clean, len(cases))
		}
		if throughCaller < 2 {
			t.Errorf("%s: %d bugs break a caller in an unchanged file, want 2 or more", language, throughCaller)
		}
		if committed == 0 || committed == len(cases) {
			t.Errorf("%s: %d of %d changes are commits, want some of each sort", language, committed, len(cases))
		}
	}
}

func TestPlacesAreSmallAndHoldCode(t *testing.T) {
	for name, c := range builtIn(t, "*") {
		for _, b := range c.Bugs {
			for _, p := range b.places {
				lines := strings.Split(c.tree()[p.file], "\n")[p.first-1 : p.last]
				if len(lines) > 5 || slices.ContainsFunc(lines, func(l string) bool { return strings.TrimSpace(l) == "" }) {
					t.Errorf("%s: %v is over five lines, or holds a blank one: %q", name, p, lines)
				}
			}
		}
	}
}

func TestNoWordGivesACaseAway(t *testing.T) {
	telling := regexp.MustCompile(`(?i)\b(bugs?|buggy|planted|fixme|todo|unsafe|insecure|vulnerab\w*|injection|traversal|leaks?|races?|clean)\b`)
	for name, c := range builtIn(t, "*") {
		seen := slices.Concat([]string{c.Commit}, slices.Collect(maps.Keys(c.tree())),
			slices.Collect(maps.Values(c.before)), slices.Collect(maps.Values(c.after)))
		if word := telling.FindString(strings.Join(seen, "\n")); word != "" {
			t.Errorf("%s shows the model the word %q", name, word)
		}
	}
}

func TestGoCasesAreFormattedAndTypeCheck(t *testing.T) {
	t.Parallel()
	fset := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", nil)}
	for name, c := range builtIn(t, "go-*") {
		for _, tree := range []harness.Files{c.before, c.tree()} {
			packages := map[string][]*ast.File{}
			for file, text := range tree {
				if path.Ext(file) != ".go" {
					continue
				}
				parsed, err := parser.ParseFile(fset, file, text, 0)
				if err != nil {
					t.Fatalf("%s: %v", name, err)
				}
				packages[path.Dir(file)] = append(packages[path.Dir(file)], parsed)
				if formatted, err := format.Source([]byte(text)); err != nil || !bytes.Equal(formatted, []byte(text)) {
					t.Errorf("%s: %s is not as gofmt writes it", name, file)
				}
			}
			for dir, files := range packages {
				if _, err := config.Check(dir, fset, files, nil); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	}
}

func TestRefusesAMalformedCase(t *testing.T) {
	const files = "-- before/a.py --\nx = 1\n-- after/a.py --\nx = 2\ny = 3\n"
	labelled := func(kind, at string) string {
		return "bugs:\n  - what: It is wrong.\n    kind: [" + kind + "]\n    at: [" + at + "]\n" + files
	}
	for text, want := range map[string]string{
		files: "either bugs, or clean",
		"clean: Fine.\n" + labelled("style", "a.py:1"): "either bugs, or clean",
		"claen: Fine.\n" + files:                       `unknown field "claen"`,
		"clean: Fine.\n-- before/a.py --\nx = 1\n":     "nothing changes",
		"clean: Fine.\n-- a.py --\nx = 1\n":            "before/ or after/",
		labelled("speed", "a.py:1"):                    `kind "speed"`,
		labelled("style", ""):                          "needs what, kind and at",
		labelled("style", "a.py"):                      "FILE:LINE",
		labelled("style", "after/a.py:1"):              "no such file",
		labelled("style", "a.py:0"):                    "lines 1 to 2",
		labelled("style", "a.py:2-1"):                  "lines 1 to 2",
		labelled("style", "a.py:2-3"):                  "lines 1 to 2",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q, for:\n%s", err, want, text)
		}
	}
}

func TestTheManualsExampleIsACase(t *testing.T) {
	page, err := os.ReadFile("../../docs/evals.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```\n(commit:.*?)```").FindSubmatch(page)
	if example == nil {
		t.Fatal("the page has no example")
	}
	if c, err := parse(string(example[1])); err != nil || len(c.Bugs) != 1 {
		t.Errorf("got %+v, %v, want a case with one bug", c, err)
	}
}
