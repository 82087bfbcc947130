package lang

import (
	"strings"
	"testing"
)

func TestWhatCountsAsAnEditOfAJavaTest(t *testing.T) {
	const old = `import a.B;

class CalcTest {
    // Sums.
    @Test
    void adds() {
        assertEquals(3, add(1, 2));
    }
}
`
	for _, c := range []struct {
		from, to string
		keeps    bool
	}{
		{"import a.B;", "import a.*;", true},
		{"// Sums.", "/* Adds\n * up. */", true},
		{"    ", "\t", true},
		{"    @Test", "int one() {\nreturn 1;\n}\n@Test\nvoid more() {\nif (slow)\nreturn;\nassertEquals(3, add(1, 2));\n}\n@Test", true},
		{"(3, ", "(4, ", false},
		{"    @Test", "@Disabled\n@Test", false},
		{"adds() {", "adds() {\nreturn;", false},
		{"assertEquals(3, add(1, 2));", "/*\nassertEquals(3, add(1, 2));\n*/", false},
	} {
		if got := Parse("CalcTest.java", strings.ReplaceAll(old, c.from, c.to)).Keeps(Parse("CalcTest.java", old), false); got != c.keeps {
			t.Errorf("%q for %q: Keeps = %t", c.to, c.from, got)
		}
	}
}

func TestMayCheck(t *testing.T) {
	for line, want := range map[string]bool{
		"@Test void a() { assertEquals(6, mul(2, 3)); }": true, "@Test(expected = Overflow.class)": true, "{NEW_FLAG, 3}": true, "is(mul(2, 3), 6);": true,
		"@Test": false, "void testMul() {": false, "mul(2, 3);": false,
	} {
		if MayCheck(line) != want {
			t.Errorf("%q: got %t", line, !want)
		}
	}
}

func TestATestProgramsNameNeedsNoSeparator(t *testing.T) {
	for name, want := range map[string]bool{"xmltest.cpp": true, "selftests.c": true, "templatetest.c": true, "latest.c": false, "getLatest.php": false, "src/contest.rb": false} {
		if IsTest(name) != want {
			t.Errorf("%s: got %t", name, !want)
		}
	}
}
