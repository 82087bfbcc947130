package lang

import "testing"

func TestForcedFailures(t *testing.T) {
	t.Parallel()
	const goTest, pyTest, jsTest, rsTest = "func TestX(t *testing.T) {\n", "def test_x():\n", "test('x', async () => {\n", "#[test]\nfn x() {\n"
	for _, c := range []struct {
		ext, source string
		forced      bool
	}{
		{".go", goTest + "\tTotal(nil)\n\tt.Fatal(\"if x {\")\n}", true},
		{".go", `func TestX(t *testing.T) { Total(nil); t.Fail() }`, true},
		{".go", goTest + "\tt.Run(\"a\", func(t *testing.T) {\n\t\tpanic(1)\n\t})\n}", true},
		{".go", goTest + "\tif true {\n\t\tt.Error(Total(nil))\n\t}\n}", true},
		{".go", goTest + "\t// return\n\trequire.Equal(t, 1, 2)\n}", true},
		{".go", goTest + "\tif got := Total(nil); got != 0 {\n\t\tt.Fatal(got)\n\t}\n}", false},
		{".go", goTest + "\tif Total(nil) != 0 { t.Log(1); t.Fatal(1) }\n}", false},
		{".go", goTest + "\tif Total(nil) == 0 {\n\t\treturn\n\t}\n\tt.Fatal(1)\n}", false},
		{".go", "func must(t *testing.T) {\n\tt.Fatal(1)\n}", false},
		{".py", pyTest + "    total([])\n    assert False, 'bug'", true},
		{".py", pyTest + "    assert 1 == 2", true},
		{".py", "class T(TestCase):\n    def test_x(self) -> None:\n        self.fail()", true},
		{".py", pyTest + "    raise AssertionError(total([]))", true},
		{".py", pyTest + "    '''\n    raise\n    '''\n    assert total([]) == 0", false},
		{".py", pyTest + "    try:\n        total([])\n    except IndexError:\n        assert False", false},
		{".py", pyTest + "    self.assertEqual(\n        total([]), 0)", false},
		{".js", jsTest + "  expect(true).toBe(false);\n})", true},
		{".js", "test('x', () => assert.fail('x'))", true},
		{".js", jsTest + "  throw new Error(total([]))\n})", true},
		{".js", jsTest + "  expect.assertions(1)\n  expect(total([])).toBe(0)\n})", false},
		{".js", jsTest + "  const fails = () => {\n    throw new Error('x')\n  }\n  assert.ok(retry(fails))\n})", false},
		{".js", "test('x', () => {\n  throw new Error('x')\n}, 5000)", true},
		{".js", jsTest + "  if (true) {\n    throw new Error('x')\n  }\n})", true},
		{".js", jsTest + "  if (total([]) !== 0)\n    throw new Error('x')\n})", false},
		{".js", jsTest + "  expect(`${total([])}`).toBe('0')\n})", false},
		{".jsx", jsTest + "  expect(html(<p>Don't</p>)).toBe('x')\n})", false},
		{".jsx", jsTest + "  html(<p>Don't</p>); throw new Error('x')\n})", true},
		{".py", "def test_x(): assert False", true},
		{".py", pyTest + "    total([]); assert False", true},
		{".py", pyTest + "    if True:\n        assert False", true},
		{".py", pyTest + "    if True:\n        total([])\n    if total([]):\n        assert False", false},
		{".py", "class T(TestCase):\n    def test_x(self):\n        self.assertEqual(self.cart.total(), 0)", false},
		{".rs", rsTest + "    assert_eq!(1, 2);\n}", true},
		{".rs", rsTest + "    assert_eq!(m::total(&[]), 0);\n}", false},
	} {
		if c.ext == ".go" {
			c.source = "package p\n" + c.source
		}
		if line := Parse("x_test"+c.ext, c.source).ForcedFailure(); line != "" != c.forced {
			t.Errorf("found %q in:\n%s", line, c.source)
		}
	}
}
