package lang

import "testing"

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
