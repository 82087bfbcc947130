//go:build deploy

// Package inside holds the tests that systemtest runs in its container. They
// install aiflow for real, so they refuse to run anywhere else.
package inside

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/flowtest"
)

const (
	configFile = "/etc/aiflow/config.yaml"
	envFile    = "/etc/aiflow/.env"
	database   = "/var/lib/aiflow/aiflow.db"
	daemon     = "aiflow.service"
)

// A server is the container, with stand-ins for the model, the feed and Telegram.
type server struct {
	*testing.T
	world   *flowtest.World
	bot     *flowtest.Telegram
	feed    string
	stories []string
}

func newServer(t *testing.T) *server {
	manager, _ := os.ReadFile("/run/systemd/container")
	if os.Getenv("AIFLOW_RELEASES") == "" || strings.TrimSpace(string(manager)) != "systemd-nspawn" {
		t.Skip("needs the container of `make test-deploy`")
	}
	s := &server{T: t, world: flowtest.New(t), bot: flowtest.NewTelegram(t)}
	t.Cleanup(func() {
		if t.Failed() {
			journal, _ := s.try("journalctl -q -n 60 -u aiflow -u digest -u digest.timer")
			t.Log(journal)
		}
		s.try("systemctl stop digest.timer digest.service aiflow")
	})
	return s
}

func release(version, kind string) string {
	name := fmt.Sprintf("aiflow_%s_%s.deb", version, runtime.GOARCH)
	if kind == "archive" {
		name = fmt.Sprintf("aiflow_%s_linux_%s.tar.gz", version, runtime.GOARCH)
	}
	return filepath.Join(os.Getenv("AIFLOW_RELEASES"), "v"+version, name)
}

// serving returns a server on which the package is installed and set up.
func serving(t *testing.T, initFlags ...string) *server {
	s := newServer(t)
	s.sh("dpkg -i " + release("1.0.0", "deb"))
	s.setUp(initFlags...)
	return s
}

// setUp schedules the digest half a day away, so that it runs only when asked.
func (s *server) setUp(flags ...string) {
	s.world.When("").Func(pickEverything).Forever()
	s.publish("Otters return to the estuary")
	env := slices.DeleteFunc(append(s.world.Env(), s.bot.Env()...), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return name == "HOME" || name == "XDG_CONFIG_HOME" || name == "AIFLOW_STATE_DIR"
	})
	at := time.Now().UTC().Add(12 * time.Hour).Format("15:04")
	s.sh(fmt.Sprintf("sudo %s aiflow init --interests Wildlife --feed %s --at %s --timezone UTC %s",
		strings.Join(env, " "), s.feed, at, strings.Join(flags, " ")))
}

func pickEverything(r flowtest.Request) flowtest.Reply {
	var picks []string
	for n := 1; strings.Contains(r.Text, fmt.Sprintf(`"s%d"`, n)); n++ {
		picks = append(picks, fmt.Sprintf(`{"id":"s%d","summary":"The curator read it.","why":"It is news."}`, n))
	}
	if picks == nil { // init and doctor only want a sign of life
		return flowtest.Reply{Text: "OK"}
	}
	return flowtest.Reply{Answer: `{"items":[` + strings.Join(picks, ",") + `]}`}
}

func (s *server) publish(title string) {
	s.stories = append(s.stories, fmt.Sprintf("<item><title>%s</title><link>https://example.org/%d</link></item>", title, len(s.stories)))
	s.feed = s.world.Serve("/feed.xml", "application/rss+xml", "<rss><channel><title>News</title>"+strings.Join(s.stories, "")+"</channel></rss>")
}

// wantDigest has the daemon deliver a new story on command.
func (s *server) wantDigest(title string) {
	s.Helper()
	s.publish(title)
	s.bot.Say("/digest")
	s.wantText(s.bot.Wait(title).Text, "The curator read it.")
}

func (s *server) wantSentOnce(titles ...string) {
	s.Helper()
	for _, title := range titles {
		sent := slices.DeleteFunc(s.bot.Sent(), func(m flowtest.TelegramMessage) bool { return !strings.Contains(m.Text, title) })
		if len(sent) != 1 {
			s.Errorf("%q was sent %d times", title, len(sent))
		}
	}
}

// try runs a shell line as root, and returns all that it printed and its exit code.
func (s *server) try(line string) (string, int) {
	cmd := exec.Command("sh", "-ec", line)
	// Not the test's own, which holds what systemd gives to a unit.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=/root"}
	out, _ := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), cmd.ProcessState.ExitCode()
}

func (s *server) exits(want int, line string) string {
	s.Helper()
	out, code := s.try(line)
	if code != want {
		s.Fatalf("%s\nexits with %d, want %d:\n%s", line, code, want, out)
	}
	return out
}

func (s *server) sh(line string) string {
	s.Helper()
	return s.exits(0, line)
}

func (s *server) want(line, output string) {
	s.Helper()
	if got, _ := s.try(line); got != output {
		s.Fatalf("%s\nprints %q, want %q", line, got, output)
	}
}

func (s *server) wantText(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

// await runs a line until it succeeds.
func (s *server) await(line string) {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if out, code := s.try(line); code == 0 {
			return
		} else if time.Now().After(deadline) {
			s.Fatalf("%s\nstill fails after a minute:\n%s", line, out)
		}
	}
}

func show(unit, property string) string { return "systemctl show --value -p " + property + " " + unit }

func (s *server) awaitRestarts(n int) {
	s.Helper()
	s.await(fmt.Sprintf("[ $(%s) = %d ] && systemctl is-active aiflow", show(daemon, "NRestarts"), n))
}

func (s *server) dropIn(unit, text string) {
	s.Helper()
	s.sh(fmt.Sprintf("mkdir -p /etc/systemd/system/%s.d\ncat >/etc/systemd/system/%[1]s.d/zz-test.conf <<'END'\n%s\nEND\nsystemctl daemon-reload", unit, text))
}
