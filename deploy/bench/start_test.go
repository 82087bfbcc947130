package bench

import (
	"path/filepath"
	"testing"
	"time"

	"aiflow/deploy/internal/rig"
)

// BenchmarkFirstPoll times the daemon from its exec until Telegram has its first
// poll, which takes in the system's root certificates and the TLS handshake.
func BenchmarkFirstPoll(b *testing.B) {
	h := hostInUse(b, build(b))
	used := h.Getenv("AIFLOW_STATE_DIR")
	for b.Loop() {
		h.Setenv("AIFLOW_STATE_DIR", used)
		wantPrompt(b, "existing-database", func() time.Duration { return firstPoll(h) })
		wantPrompt(b, "new-database", func() time.Duration {
			h.Setenv("AIFLOW_STATE_DIR", filepath.Join(b.TempDir(), "state"))
			return firstPoll(h)
		})
	}
}

// hostInUse has 30 digests in its history, and no daemon.
func hostInUse(b *testing.B, binary string) *rig.Host {
	h := newHost(b, binary, 5, 6)
	daemon := h.Serve()
	makeDigests(b, h, daemon, 30)
	daemon.Stop()
	return h
}

func firstPoll(h *rig.Host) time.Duration {
	polls := h.Bot.Polls()
	daemon := h.Start("serve")
	h.Bot.WaitUntil("the first poll", func() bool { return h.Bot.Polls() > polls })
	took := time.Since(daemon.Started)
	time.Sleep(50 * time.Millisecond) // the menu's request may still be shaking hands
	daemon.Stop()
	return took
}
