package apptest

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"
)

// patience is long, since a test may share its machine with many others.
const patience = 2 * time.Minute

// Must ends the test if there is an error.
func (r *Rig) Must(errs ...error) {
	r.Helper()
	if err := errors.Join(errs...); err != nil {
		r.Fatal(err)
	}
}

// Has fails the test for each part that the text lacks.
func (r *Rig) Has(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// Lacks fails the test for each part that the text has.
func (r *Rig) Lacks(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			r.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}

// Eventually waits until done reports true, and ends the test if it never does.
func (r *Rig) Eventually(what string, done func() bool) {
	r.Helper()
	if !poll(done) {
		r.Fatalf("gave up waiting for %s", what)
	}
}

// poll slows down as it waits. A check may be a whole command, so it gets at most a third of the time.
func poll(done func() bool) bool {
	deadline := time.Now().Add(patience)
	for pause := 2 * time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		began := time.Now()
		if done() {
			return true
		} else if began.After(deadline) {
			return false
		}
		time.Sleep(max(pause, 2*time.Since(began)))
	}
}

// Decode reads JSON, and ends the test if the text is not JSON of that type.
func Decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	decode(t, text, &value)
	return value
}

func decode(t testing.TB, text string, value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
}
