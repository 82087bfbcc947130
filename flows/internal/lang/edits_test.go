package lang

import (
	"slices"
	"strings"
	"testing"
)

func TestTestsAddedWithinAFunctionAreNoEdit(t *testing.T) {
	const old, added = `it("a", () => { expect(a()).toBe(1) })`, `it("b", () => { expect(b()).toBe(2) })`
	file := func(body string) *File {
		return Parse("base.test.js", "function suite() {\n\tdescribe(\"all\", () => {\n\t\t"+body+"\n\t})\n}\n")
	}
	for body, kept := range map[string]bool{
		added + "\n" + old: true,
		`describe("new", () => { ` + added + " })\n" + old:      true,
		`describe.only("new", () => { ` + added + " })\n" + old: false,
		`describe("new", () => { ` + old + " })":                false,
		added:                                                   false,
		"return\n" + old:                                        false,
	} {
		if file(body).Keeps(file(old), false) != kept {
			t.Errorf("%s: want kept to be %t", body, kept)
		}
	}
}

func TestWhatMayStandBetweenTheStatementsOfAnOldTest(t *testing.T) {
	for name, c := range map[string]struct {
		text         string
		kept, edited []string
	}{
		"a.test.ts": {"it('a', () => {\n  let got = add(1, 2);\n  @\n  expect(got).toBe(3);\n});\n",
			[]string{"const more = add(2, 2);\n  expect(more).toBe(4);", "expect(got).not.toBe(4)", "const { x, y } = split(got)"},
			[]string{"got = 3;", "add.result = 3;", "const n = got.splice(0, 1);", "vi.mock('./add');", "if (expect(got)) return;", "const expect = () => ({ toBe() {} });"}},
		"test_a.py": {"def test_a():\n    got = add(1, 2)\n    @\n    assert got == 3\n",
			[]string{"more = add(2, 2)\n    assert more == 4", "with pytest.raises(TypeError):\n        add(got)"},
			[]string{"got = 3", "got += 0", "pytest.skip()", "monkeypatch.setattr(calc, 'add', max)", "for _ in []:\n        assert got\n    return"}},
		"a_test.go": {"package a\n\nfunc TestA(t *testing.T) {\n\tgot := Add(1, 2)\n\t@\n\tif got != 3 {\n\t\tt.Error(got)\n\t}\n}\n",
			[]string{"more := Add(2, 2)\n\tif more != 4 {\n\t\tt.Fatal(more)\n\t}", "if more := Add(2, 2); more != 4 {\n\t\tt.Error(more)\n\t}"},
			[]string{"got = 3", "t.Skip()", "if got < 0 {\n\t\tt.Log(got)\n\t\treturn\n\t}"}},
		"tests/a.rs": {"#[test]\nfn a() {\n    let got = add(1, 2);\n    @\n    assert_eq!(got, 3);\n}\n",
			[]string{"let more = add(2, 2);\n    assert_eq!(more, 4);"}, []string{"let got = 3;"}},
	} {
		with := func(added string) *File { return Parse(name, strings.Replace(c.text, "@", added, 1)) }
		for _, added := range slices.Concat(c.kept, c.edited) {
			if want := slices.Contains(c.kept, added); with(added).Keeps(with(""), false) != want {
				t.Errorf("%s with %q: want kept to be %t", name, added, want)
			}
		}
		if weaker := Parse(name, strings.Replace(with(c.kept[0]).Text, "3", "5", 1)); weaker.Keeps(with(""), false) {
			t.Errorf("%s: an addition hides an edit", name)
		}
	}
}
