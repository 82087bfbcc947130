package lang

import "testing"

func TestIsTest(t *testing.T) {
	for name, want := range map[string]bool{
		"a/b_test.go": true, "testdata/x.json": true, "_test/extra.txt": true, "tests/helper.py": true, "conftest.py": true, "src/App.spec.tsx": true, "src/tests.rs": true,
		"test_run.sh": true, "lib/cart_test.rb": true, "src/__mocks__/fs.js": true,
		"jsmn_test.c": true, "tests.c": true, "src/parser_unittest.cc": true, "app/src/test/java/A.java": true, "src/jvmTest/kotlin/A.kt": true, "CartTest.php": true,
		"t/basic.t": true, "t/lib/Helper.pm": true, "spec/spec_helper.rb": true, "run-tests.sh": true, "cli.bats": true, "Tests/AppTests/A.swift": true,
		"src/main/java/LoadTest.java": false, "spec/grammar.c": false, "Contest.java": false, "lib/Latest.pm": false,
		"contest.py": false, "latest.js": false, "testing/clock.go": false, "src/lib.rs": false, "test_plan.md": false, "test_utils.go": false, "latest.c": false,
	} {
		if IsTest(name) != want {
			t.Errorf("IsTest(%q) = %t", name, !want)
		}
	}
}

func TestWhatIsKnownOfAFile(t *testing.T) {
	type known struct {
		tests, outline Language
		source         bool
	}
	for name, want := range map[string]known{
		"a.go": {Go, Go, true}, "a.py": {Python, Python, true}, "a.pyi": {"", Python, true}, "a.cts": {Script, Script, true},
		"a.min.js": {Script, Script, false}, "a.rs": {Rust, Rust, true}, "a.java": {"", Java, true}, "a.hpp": {"", C, true}, "a.zig": {"", "", true}, "a.md": {}, "go": {},
	} {
		if got := (known{Of(name), Outlined(name), IsSource(name)}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
