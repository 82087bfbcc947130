//go:build !linux

package sandbox

import (
	"context"
	"fmt"
)

func openBubblewrap(context.Context, Settings, []string) (backend, error) {
	return nil, fmt.Errorf("%w: bubblewrap runs only on Linux: set sandbox.backend to e2b", ErrUnavailable)
}

// An engine here runs in a virtual machine, where neither our program nor the proxy's socket works.
func openContainer(_ context.Context, s Settings, _ []string) (backend, error) {
	return nil, fmt.Errorf("%w: the %s backend needs Linux: set sandbox.backend to e2b", ErrUnavailable, s.Backend)
}

// usableMemory is unknown here: commands run in a virtual machine, or far away.
func usableMemory() (ram, ceiling int64) { return 0, 0 }
