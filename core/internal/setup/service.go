package setup

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	serviceUser = "aiflow"
	timerDropIn = "/etc/systemd/system/digest.timer.d/time.conf"
)

func (w *Wizard) start(ctx context.Context) error {
	if !w.system {
		w.say("Try `aiflow digest`. `aiflow serve` runs the schedule and the bot.")
		return nil
	}
	unit, other := "aiflow.service", "digest.timer"
	if w.Timer {
		unit, other = other, unit
		// The empty entry clears the unit's own time.
		text := "[Timer]\nOnCalendar=\nOnCalendar=" + strings.TrimSpace("*-*-* "+w.At+":00 "+w.Timezone) + "\n"
		if err := os.MkdirAll(filepath.Dir(timerDropIn), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(timerDropIn, []byte(text), 0o644); err != nil {
			return err
		}
	}
	for _, args := range [][]string{{"daemon-reload"}, {"disable", "--now", other}, {"enable", unit}, {"restart", unit}} {
		if out, err := exec.CommandContext(ctx, "systemctl", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("the config is written, but `systemctl %s` failed; the .deb and install.sh set up the units, "+
				"and `journalctl -u %s` has the log: %w: %s", strings.Join(args, " "), unit, err, out)
		}
	}
	w.say("Started %s. `sudo aiflow doctor` checks it all.", unit)
	return nil
}
