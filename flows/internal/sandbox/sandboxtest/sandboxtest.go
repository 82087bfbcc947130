// Package sandboxtest gives tests the real sandbox.
package sandboxtest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/sandbox"
)

// Opening asks every toolchain where it lives, so the tests of a package share one sandbox.
var open = sync.OnceValues(func() (*sandbox.Sandbox, error) { return sandbox.Open(context.Background(), sandbox.Settings{}, nil) })

// Open returns the default sandbox. Where none works the test is skipped, or fails in CI.
func Open(t testing.TB) *sandbox.Sandbox {
	t.Helper()
	box, err := open()
	flowtest.Need(t, !errors.Is(err, sandbox.ErrUnavailable), fmt.Sprintf("bubblewrap (%v)", err))
	if err != nil {
		t.Fatal(err)
	}
	return box
}
