package crash

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// stuck stands in for a program that hangs, and has a child of its own that ignores SIGTERM.
const stuck = `#!/bin/sh
(trap '' TERM; exec sleep 300) &
echo $$ $! > %[1]s.new && mv %[1]s.new %[1]s
wait
`

func TestNoChildOutlivesAKilledAiflow(t *testing.T) {
	for program, args := range map[string][]string{
		"git":     {"review"},
		"claude":  {"dispatch", "task", "--model", "claude-cli/haiku"},
		"tracker": {"dispatch", "task"},
	} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			host, bin := rig.NewHost(t, binary, flowtest.NewTelegram(t)), t.TempDir()
			started := filepath.Join(bin, "started")
			if err := os.WriteFile(filepath.Join(bin, program), fmt.Appendf(nil, stuck, started), 0o700); err != nil {
				t.Fatal(err)
			}
			host.Setenv("PATH", bin+":/usr/bin:/bin")
			host.Configure("")
			if program == "tracker" {
				host.Configure("mcp: {tracker: {command: [tracker]}}\ndispatch: {tools: [tracker.list]}")
				host.World.When("You coordinate").Call("spawn_agent", `{"name":"clerk","instructions":"Look.","task":"Look.","tools":["tracker.list"]}`)
			}
			aiflow := host.Start(args...)
			var pids []byte
			aiflow.Await(program+" to start", func() bool {
				pids, _ = os.ReadFile(started)
				return len(pids) > 0
			})

			aiflow.Kill()

			deadline := time.Now().Add(15 * time.Second)
			for word := range strings.FieldsSeq(string(pids)) {
				pid, _ := strconv.Atoi(word)
				for isRunning(pid) && time.Now().Before(deadline) {
					time.Sleep(50 * time.Millisecond)
				}
				if isRunning(pid) {
					t.Errorf("process %d is still running", pid)
					_ = syscall.Kill(pid, syscall.SIGKILL)
				}
			}
		})
	}
}

// isRunning does not count a process that has ended, and that nobody has waited for.
func isRunning(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}
