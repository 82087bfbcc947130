package static

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox/sandboxtest"
	"aiflow/flows/internal/testrun"
)

type files map[string]string

func TestCheck(t *testing.T) {
	dir := t.TempDir()
	snapshots, err := git.OpenSnapshots(t.Context(), filepath.Join(dir, "snapshots"))
	if err != nil {
		t.Fatal(err)
	}
	g := &testrun.Repo{Box: sandboxtest.Open(t), Snapshots: snapshots, Cache: filepath.Join(dir, "cache"), Scratch: t.TempDir()}
	write := func(tree git.Tree, texts files) git.Tree {
		data := map[string][]byte{}
		for name, text := range texts {
			if data[name] = nil; text != "" {
				data[name] = []byte(text)
			}
		}
		tree, err := snapshots.Write(t.Context(), tree, data)
		if err != nil {
			t.Fatal(err)
		}
		return tree
	}
	python := files{"pkg/__init__.py": "\n", "pkg/a.py": "def f(): pass\n", "main.py": "from pkg.a import f\n", "old.py": "import absent\n"}
	script := files{"a.js": "export function f() {}\n", "main.js": "import { f } from './a.js';\n"}
	golang := files{"go.mod": "module m\n", "a/a.go": "package a\n\nfunc F() {}\n", "b/b.go": "package b\n\nimport \"m/a\"\n\nvar G = a.F\n"}
	for name, c := range map[string]struct {
		base, change files
		want         string
	}{
		"Python syntax":         {python, files{"it's.py": "def (\n"}, "it's.py:1:"},
		"Python module":         {python, files{"b.py": "import json, nowhere\n"}, "there is no module nowhere"},
		"Python name":           {python, files{"pkg/a.py": "def g(): pass\n"}, "main.py:1: imports f, which pkg/a.py does not define"},
		"Python file removed":   {python, files{"pkg/a.py": ""}, "main.py:1: imports pkg.a, which is gone"},
		"sound Python":          {python, files{"pkg/b.py": "from . import a\nfrom .a import f\ntry:\n    import nowhere\nexcept ImportError:\n    pass\n"}, ""},
		"an old fault":          {python, files{"old.py": "\nimport absent\n"}, ""},
		"JavaScript syntax":     {script, files{"b.js": "const = 1;\n"}, "b.js:1: SyntaxError"},
		"JavaScript file":       {script, files{"b.js": "const { x } = require('./none');\n"}, "./none, which does not exist"},
		"JavaScript name":       {script, files{"a.js": "export function ff() { f(); }\n"}, "main.js: imports f, which a.js does not export"},
		"a file only loaded":    {script, files{"b.js": "import './none.js';\n"}, "./none.js, which does not exist"},
		"imports that are text": {script, files{"b.jsx": "/*\nimport a from './none';\n*/\nconst s = `\nimport { g } from './a.js';\n`;\nimport u from './u.svg?url';\n"}, ""},
		"sound JavaScript":      {script, files{"c/index.cjs": "module.exports = { g, h: 1 };\n", "d.ts": "const k = 1;\nexport { k as j };\nexport const $i = 2;\n", "b.js": "import X, { j, $i as i } from './d.js';\nconst { g, h } = require('./c');\nconst e = <p />;\n"}, ""},
		"Go syntax":             {golang, files{"a/c.go": "package a\n\nfunc {\n"}, "a/c.go:3:"},
		"Go name":               {golang, files{"a/a.go": "package a\n\nfunc f() {}\n"}, "b/b.go:5:11: undefined: a.F"},
		"sound Go":              {golang, files{"a/c.go": "package a\n", "a/testdata/x.go": "not Go"}, ""},
		"a broken package.json": {script, files{"package.json": "{,}"}, "package.json: invalid character"},
	} {
		base := write(git.EmptyTree, c.base)
		faults, err := Check(t.Context(), g, base, write(base, c.change), slices.Collect(maps.Keys(c.change)))
		if got := strings.Join(faults, "\n"); err != nil || !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
