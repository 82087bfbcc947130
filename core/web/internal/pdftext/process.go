package pdftext

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"aiflow/core/child"
)

const (
	timeLimit   = 20 * time.Second
	memoryLimit = 128 << 20
	// childName, in place of its own, has the program parse its input and exit.
	childName = "aiflow-pdf"
)

// An outcome is what the child writes.
type outcome struct{ Title, Text, Error string }

// Read returns a PDF's title, which may be empty, and its text. A page that is
// damaged gives what it can, and a line that says so. The file is parsed by a
// child process, so one that exhausts the parser ends nothing else.
func Read(ctx context.Context, file []byte) (title, text string, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, fmt.Errorf("the PDF took longer than the limit of %s to read", timeLimit))
	defer cancel()
	self, err := os.Executable()
	if err != nil {
		return "", "", fmt.Errorf("find aiflow's own program: %w", err)
	}
	cmd := exec.CommandContext(ctx, self)
	defer child.Tie(cmd).Release()
	cmd.Args, cmd.Env, cmd.Stdin = []string{childName}, []string{}, bytes.NewReader(file)
	written, err := cmd.Output()
	if ctx.Err() != nil {
		return "", "", context.Cause(ctx)
	}
	if _, died := errors.AsType[*exec.ExitError](err); died {
		return "", "", fmt.Errorf("the PDF is damaged, or takes more than the limit of %d MiB of memory to read", memoryLimit>>20)
	}
	var got outcome
	if err == nil {
		err = json.Unmarshal(written, &got)
	}
	switch {
	case err != nil:
		return "", "", fmt.Errorf("run the PDF reader: %w", err)
	case got.Error != "":
		return "", "", errors.New(got.Error)
	}
	return got.Title, got.Text, nil
}

// This is an init so that any program or test that reads pages can be the child.
func init() {
	if len(os.Args) != 1 || os.Args[0] != childName {
		return
	}
	go enforceLimits()
	var got outcome
	file, err := io.ReadAll(os.Stdin)
	if err == nil {
		got.Title, got.Text, err = parse(file)
	}
	if err != nil {
		got.Error = err.Error()
	}
	_ = json.NewEncoder(os.Stdout).Encode(got) // the parent reports what it cannot read
	// os.Exit would run a test binary's hooks, which sleep or write coverage.
	syscall.Exit(0)
}

// enforceLimits ends the child, even if its parent is gone.
func enforceLimits() {
	debug.SetMemoryLimit(memoryLimit / 2)
	used := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for end := time.Now().Add(timeLimit + time.Second); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		if metrics.Read(used); used[0].Value.Uint64()-used[1].Value.Uint64() > memoryLimit {
			break
		}
	}
	syscall.Exit(1)
}
