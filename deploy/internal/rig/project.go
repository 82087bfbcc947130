package rig

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"aiflow/core/flowtest"
)

// A Project is a small one, and a change that adds a function that doubles.
type Project struct {
	Files map[string]string
	// Source is where Wrong goes, which has "3 * n" for "2 * n".
	Source, Wrong  string
	TestFile, Test string
}

// Projects returns one for each language, by its name.
func Projects() map[string]Project {
	return map[string]Project{
		"Go": {
			Files:  map[string]string{"go.mod": "module calc\n\ngo 1.22\n"},
			Source: "calc.go", Wrong: "package calc\n\nfunc Double(n int) int { return 3 * n }\n", TestFile: "calc_test.go",
			Test: "package calc\n\nimport \"testing\"\n\nfunc TestDouble(t *testing.T) {\n\tif Double(4) != 8 {\n\t\tt.Error(Double(4))\n\t}\n}\n",
		},
		"Node": {
			Files:  map[string]string{"package.json": `{"scripts":{"test":"node --test"}}`},
			Source: "calc.js", Wrong: "exports.double = (n) => 3 * n;\n", TestFile: "calc.test.js",
			Test: "const test = require('node:test');\nconst assert = require('node:assert');\n\ntest('doubles', () => {\n  assert.strictEqual(require('./calc').double(4), 8);\n});\n",
		},
		"Python": {
			Files:  map[string]string{"calc.py": ""},
			Source: "calc.py", Wrong: "def double(n):\n    return 3 * n\n", TestFile: "test_calc.py",
			Test: "import unittest\nimport calc\n\n\nclass Double(unittest.TestCase):\n    def test_double(self):\n        self.assertEqual(calc.double(4), 8)\n",
		},
		"Shell": {
			Files:  map[string]string{"calc.sh": "", "tests/run.sh": "for test in tests/test_*.sh; do\n  [ ! -f \"$test\" ] || sh \"$test\" || exit 1\ndone\n"},
			Source: "calc.sh", Wrong: "double() {\n  n=$1\n  echo $((3 * n))\n}\n", TestFile: "tests/test_calc.sh",
			Test: ". ./calc.sh\n[ \"$(double 4)\" = 8 ]\n",
		},
	}
}

// Checkout writes the project to a new folder, and gives the host the toolchains.
func (h *Host) Checkout(p Project) string {
	h.tb.Helper()
	h.Setenv("PATH", os.Getenv("PATH"))
	h.Setenv("HOME", os.Getenv("HOME"))
	dir := h.tb.TempDir()
	for name, text := range p.Files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			h.tb.Fatal(err)
		}
	}
	return dir
}

// Play is the model of a build that fails one round and passes the next. Its reply
// depends on the request alone. command is run after the fix.
func (p Project) Play(r flowtest.Request, command string) flowtest.Reply {
	encode := func(fields map[string]string) string {
		encoded, _ := json.Marshal(fields) // strings always marshal
		return string(encoded)
	}
	last := r.Messages[len(r.Messages)-1]
	switch {
	case len(r.Tools) == 0 && strings.Contains(last.Text, "The gate passes."):
		return flowtest.Reply{Answer: `{"next":"finish","reason":"it passes","instructions":"Added double."}`}
	case len(r.Tools) == 0:
		return flowtest.Reply{Answer: `{"next":"coder","reason":"it is not done","instructions":"Do it."}`}
	case last.Role == "tool":
		return flowtest.Reply{Text: "Done."}
	case len(r.Messages) == 1:
		return flowtest.Reply{Calls: []flowtest.Call{
			{Name: "write", Args: encode(map[string]string{"path": p.Source, "content": p.Wrong})},
			{Name: "write", Args: encode(map[string]string{"path": p.TestFile, "content": p.Test})},
		}}
	}
	return flowtest.Reply{Calls: []flowtest.Call{
		{Name: "replace", Args: encode(map[string]string{"path": p.Source, "old": "3 * n", "new": "2 * n"})},
		{Name: "run", Args: encode(map[string]string{"command": command})},
	}}
}
