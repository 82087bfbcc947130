//go:build amd64 || arm64

package store

import (
	"sync"
	_ "unsafe" // for go:linkname

	"modernc.org/memory"
)

// SQLite's allocator keeps up to 4 MiB of what has been freed, and libc does not export its Trim.
// A test fails if these names no longer reach it.
var (
	//go:linkname allocator modernc.org/libc.allocator
	allocator memory.Allocator
	//go:linkname allocatorMu modernc.org/libc.allocatorMu
	allocatorMu sync.Mutex
)

// trimAllocator returns the memory that SQLite has freed to the system.
func trimAllocator() error {
	allocatorMu.Lock()
	defer allocatorMu.Unlock()
	return allocator.Trim()
}
