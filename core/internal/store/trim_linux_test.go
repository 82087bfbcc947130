//go:build amd64 || arm64

package store

import (
	"reflect"
	"testing"
	"time"
)

func TestTrimReachesSQLitesAllocator(t *testing.T) {
	s, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	allocatorMu.Lock()
	if reflect.ValueOf(&allocator).Elem().IsZero() {
		t.Error("SQLite allocates elsewhere")
	}
	read := make(chan error, 1)
	go func() { read <- s.Check() }()
	select {
	case err := <-read:
		t.Error("SQLite allocates under another lock")
		read <- err
	case <-time.After(50 * time.Millisecond):
	}
	allocatorMu.Unlock()
	if err := <-read; err != nil {
		t.Error(err)
	}
}
