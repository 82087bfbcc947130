// Package crash kills, signals and starves the real binary, and checks that it
// loses nothing and repeats no more than it promises.
//
// AIFLOW_KILLS sets the number of kills in TestKills and turns on the slow tests;
// `make test-crash` sets it to 1000. AIFLOW_SEED gives another series of kills.
package crash

import (
	"fmt"
	"os"
	"strconv"
	"testing"

	"aiflow/deploy/internal/rig"
)

// binary is built once for all tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "aiflow-crash")
	if err == nil {
		binary, err = rig.Build(dir)
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	os.RemoveAll(dir)
	os.Exit(code)
}

// setting reads a positive number from the environment.
func setting(t *testing.T, name string, unset int) int {
	t.Helper()
	if os.Getenv(name) == "" {
		return unset
	}
	n, err := strconv.Atoi(os.Getenv(name))
	if err != nil || n < 1 {
		t.Fatalf("%s is %q: give a number above zero", name, os.Getenv(name))
	}
	return n
}

// slow leaves a test that must wait for one of the daemon's timers to the long form.
func slow(t *testing.T, wait string) {
	t.Helper()
	if os.Getenv("AIFLOW_KILLS") == "" {
		t.Skipf("waits %s: `make test-crash` runs it", wait)
	}
}
