package alarm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/config"
)

// Every is how long an alarm stays quiet once it is raised.
const Every = 24 * time.Hour

// Storage is the cause of every fault of the database or its disk, whose wording varies from try to try.
const Storage = "storage"

// ErrUnrecorded says that the owner was told, and that the next process would tell them again.
var ErrUnrecorded = errors.New("no folder takes a note of the alarm")

// An Alarm is one cause in one installation.
type Alarm struct {
	Config *config.Config
	Cause  string
}

func (a Alarm) notes() (paths []string) {
	state := string(a.Config.StateDir)
	sum := sha256.Sum256([]byte(state + "\x00" + a.Cause))
	for _, dir := range []string{state, a.Config.Env("RUNTIME_DIRECTORY"), cmp.Or(a.Config.Env("TMPDIR"), "/tmp")} {
		if dir != "" {
			paths = append(paths, filepath.Join(dir, fmt.Sprintf("aiflow-alarm-%x", sum[:8])))
		}
	}
	return paths
}

// Raise sends the text, unless the owner has been told of the cause within a day.
// It tries each way to the owner until one takes it, and there must be one.
func (a Alarm) Raise(ctx context.Context, channels channel.Set, text string) error {
	if slices.ContainsFunc(a.notes(), recent) {
		return nil
	}
	var failures error
	if !slices.ContainsFunc(channels.WaysToOwner(), func(to channel.Address) bool {
		ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		_, err := channels.Named(to.Channel).Send(ctx, to, channel.Message{Plain: text})
		failures = errors.Join(failures, err)
		return err == nil
	}) {
		return failures
	}
	if !a.Record() {
		return ErrUnrecorded
	}
	return nil
}

// recent ignores a file that another user has put in a shared folder.
func recent(note string) bool {
	info, err := os.Lstat(note)
	return err == nil && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() && time.Since(info.ModTime()).Abs() < Every
}

// Record notes that the owner has been told, and says whether it could.
func (a Alarm) Record() bool {
	a.Clear()
	_ = os.MkdirAll(string(a.Config.StateDir), 0o700) // or another folder has the note
	return slices.ContainsFunc(a.notes(), func(note string) bool {
		file, err := os.OpenFile(note, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		return err == nil && file.Close() == nil
	})
}

// Clear has the next fault of this cause told at once.
func (a Alarm) Clear() {
	for _, note := range a.notes() {
		_ = os.Remove(note) // most are not there
	}
}
