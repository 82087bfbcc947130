package gate_test

import "maps"

// Each repository can add. Most changes teach it to multiply, or break its adding.

const (
	goMod  = "module example.com/calc\n\ngo 1.22\n"
	goCalc = "package calc\n\nfunc Add(a, b int) int { return a + b }\n"
	goMul  = goCalc + "\nfunc Mul(a, b int) int { return a * b }\n"
	goTest = `package calc

import "testing"

func TestAdd(t *testing.T) {
	for _, c := range []struct {
		name       string
		a, b, want int
	}{
		{"small", 1, 2, 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := Add(c.a, c.b); got != c.want {
				t.Errorf("got %d", got)
			}
		})
	}
}
`
	goTestMul = "\nfunc TestMul(t *testing.T) {\n\tif Mul(2, 3) != 6 {\n\t\tt.Fatal(\"not six\")\n\t}\n}\n"
	goHeader  = "package calc\n\nimport \"testing\"\n"

	pyCalc    = "def add(a, b):\n    return a + b\n"
	pyMul     = pyCalc + "\n\ndef mul(a, b):\n    return a * b\n"
	pyBroken  = "def add(a, b):\n    return a - b\n\n\ndef mul(a, b):\n    return a * b\n"
	pyTest    = "from calc import add\n\n\ndef test_add():\n    assert add(1, 2) == 3\n\n\ndef test_zero():\n    assert add(0, 0) == 0\n"
	pyTestMul = "from calc import mul\n\n\ndef test_mul():\n    assert mul(2, 3) == 6\n"
	pyUnit    = `import unittest

import calc


class Calc(unittest.TestCase):
    def test_add(self):
        for a in (1, 2):
            with self.subTest(a=a):
                self.assertEqual(calc.add(a, 1), a + 1)

    def test_zero(self):
        self.assertEqual(calc.add(0, 0), 0)


if __name__ == "__main__":
    unittest.main()
`

	jsCalc    = "exports.add = (a, b) => a + b;\n"
	jsMul     = jsCalc + "exports.mul = (a, b) => a * b;\n"
	jsBroken  = "exports.add = (a, b) => a - b;\nexports.mul = (a, b) => a * b;\n"
	jsHeader  = "const { describe, it } = require('node:test');\nconst assert = require('node:assert');\nconst calc = require('./calc');\n"
	jsTest    = jsHeader + "describe('calc', () => {\n  it('adds', () => {\n    assert.equal(calc.add(1, 2), 3);\n  });\n});\n"
	jsTestMul = "it('multiplies', () => {\n  assert.equal(calc.mul(2, 3), 6);\n});\n"

	jestPackage = `{"scripts": {"test": "jest --bail"}, "devDependencies": {"jest": "29.7.0"}}`
	jestTest    = "const calc = require('./calc');\ntest('adds', () => {\n  expect(calc.add(1, 2)).toBe(3);\n});\n"
	jestTestMul = "const calc = require('./calc');\ntest.each([[2, 3, 6]])('multiplies %i', (a, b, c) => {\n  expect(calc.mul(a, b)).toBe(c);\n});\n"

	vitestPackage = `{"type": "module", "scripts": {"test": "npm run unit", "unit": "vitest"}, "devDependencies": {"vitest": "3.2.4", "vite": "6.3.5", "typescript": "5.9.3"}}`
	vitestCalc    = "export const add = (a: number, b: number) => a + b;\n"
	vitestTest    = "import { expect, it } from 'vitest';\nimport { add } from './calc';\n\nit('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n"

	rustCalc  = "/// ```\n/// assert_eq!(calc::add(1, 1), 2);\n/// ```\npub fn add(a: i32, b: i32) -> i32 {\n    a + b\n}\n"
	rustMul   = "\npub fn mul(a: i32, b: i32) -> i32 {\n    a * b\n}\n"
	rustTests = "\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n    #[test]\n    fn adds() {\n        assert_eq!(add(1, 2), 3);\n    }\n}\n"
)

var (
	goRepo     = repo{cache: "go", tool: "go", files: files{"go.mod": goMod, "calc.go": goCalc, "calc_test.go": goTest}}
	pytestRepo = repo{cache: "python", tool: "python3", files: files{"calc.py": pyCalc, "test_calc.py": pyTest}}
	unitRepo   = repo{cache: "python", tool: "python3", files: files{"calc.py": pyCalc, "tests/test_calc.py": pyUnit}}
	nodeRepo   = repo{cache: "node", tool: "node", files: files{"calc.js": jsCalc, "calc.test.js": jsTest}}
	jestRepo   = repo{cache: "jest", tool: "npm", files: files{"package.json": jestPackage, "calc.js": jsCalc, "calc.test.js": jestTest}}
	vitestRepo = repo{cache: "vitest", tool: "npm", files: files{
		"package.json": vitestPackage, "src/calc.ts": vitestCalc, "src/calc.test.ts": vitestTest,
		"vite.config.js": "import { defineConfig } from 'vite';\nexport default defineConfig({});\n",
	}}
	rustRepo = repo{cache: "rust", tool: "cargo", files: files{
		"Cargo.toml": "[package]\nname = \"calc\"\nversion = \"0.1.0\"\nedition = \"2021\"\n", "src/lib.rs": rustCalc + rustTests,
	}}
)

func (r repo) under(testCmd string) repo {
	r.testCmd = testCmd
	return r
}

func (r repo) and(more files) repo {
	all := files{}
	maps.Copy(all, r.files)
	maps.Copy(all, more)
	r.files = all
	return r
}
