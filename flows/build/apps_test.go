//go:build apps

package build_test

import "testing"

// TestApps adds the other stacks to the one that every test run has.
func TestApps(t *testing.T) {
	for _, name := range []string{"express-postgres", "express-mongodb", "fastapi", "go-http", "go", "python", "node"} {
		t.Run(name, func(t *testing.T) { newRig(t).studio(name).builds() })
	}
}

// Go compiles its standard library anew for each repository. The gate and the cheap checks test it in every run.
func TestAppsInGoGoThroughAFailingRound(t *testing.T) {
	failingRound{
		files:  []string{"go.mod", "module calc\n\ngo 1.22\n", "calc.go", "package calc\n"},
		source: "calc.go", wrong: "package calc\n\nfunc Double(n int) int { return 3 * n }\n", testFile: "calc_test.go",
		test:    "package calc\n\nimport \"testing\"\n\nfunc TestDouble(t *testing.T) {\n\tif got := Double(4); got != 8 {\n\t\tt.Errorf(\"got %d\", got)\n\t}\n}\n",
		failure: "got 12",
	}.isMended(t)
}
