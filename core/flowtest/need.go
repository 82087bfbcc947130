package flowtest

import (
	"os"
	"testing"
)

// Need skips the test when something that it needs is absent. Under CI=true it
// fails the test instead, so that no check is lost unseen.
func Need(t testing.TB, present bool, what string) {
	t.Helper()
	switch {
	case present:
	case os.Getenv("CI") == "true":
		t.Fatalf("needs %s", what)
	default:
		t.Skipf("needs %s", what)
	}
}
