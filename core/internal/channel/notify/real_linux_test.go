package notify_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
)

// spawn starts a program, and returns its log and what ends it as kill -9 does.
func spawn(r *apptest.Rig, env []string, program string, args ...string) (log *apptest.Buffer, kill func()) {
	log = new(apptest.Buffer)
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr = env, r.Dir, log, log
	r.Must(cmd.Start())
	kill = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	r.Cleanup(func() {
		if kill(); r.Failed() {
			r.Log(log.String())
		}
	})
	return log, kill
}

func get(address string) string {
	resp, err := http.Get(address)
	if err != nil {
		return ""
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return string(body)
}

func TestRealNtfyAndMailpitGetAllThroughAnOutageAndKills(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"ntfy", "mailpit"} {
		_, err := exec.LookPath(program)
		flowtest.Need(t, err == nil, program)
	}
	r := apptest.New(t, say)
	self, err := os.Executable()
	r.Must(err)
	// A loopback address of its own, so that no other test takes a port during the outage.
	host := net.IPv4(127, 77, byte(rand.N(250)), byte(1+rand.N(250))).String()
	r.Config(fmt.Sprintf("destinations:\n  phone: ntfy://%s:18080/%s?scheme=http\n  mail: smtp://%[1]s:11025/?from=aiflow@example.org&to=me@example.org\n"+
		"schedules: [{cron: '@every 9999h', run: say later}]", host, secret))
	serve := func() (*apptest.Buffer, func()) {
		return spawn(r, append([]string{asProgram + "=1"}, r.Env...), self, "serve")
	}
	r.Run(0, "runs") // the two that follow then find a database
	for _, p := range []*apptest.Process{r.Start("say", "--to", "phone", "long"), r.Start("say", "--to", "mail", "long")} {
		r.Has(p.Wait().Stderr, "stays queued", "connection refused")
	}

	// The daemon dies during the outage, and again once ntfy has begun to get its parts.
	log, kill := serve()
	r.Eventually("a try at each", func() bool {
		return strings.Contains(log.String(), "(ntfy)") && strings.Contains(log.String(), "(e-mail)")
	})
	kill()
	r.Lacks(log.String(), secret, host)
	spawn(r, []string{}, "ntfy", "serve", "--config", r.Write("ntfy.yml", "listen-http: "+host+":18080\nvisitor-request-limit-burst: 1000000"))
	topic, mailbox := "http://"+host+":18080/"+secret+"/json?poll=1", "http://"+host+":18025/api/v1/"
	r.Eventually("ntfy", func() bool { return get("http://"+host+":18080/v1/health") != "" })
	_, kill = serve()
	r.Eventually("a first part", func() bool { return get(topic) != "" })
	kill()

	// E-mail is still down, which ntfy is told once that has lasted.
	r.SQL(`UPDATE outbox SET created_at = created_at - 600000`)
	serve()
	r.Eventually("the notice", func() bool { return strings.Contains(get(topic), "Messages for destination mail are not arriving") })
	spawn(r, []string{}, "mailpit", "--smtp", host+":11025", "--listen", host+":18025", "--database", filepath.Join(r.Dir, "mail.db"),
		"--disable-version-check", "--smtp-disable-rdns")
	r.Eventually("the rest", func() bool {
		all := get(topic)
		return strings.Contains(all, "arrive again") && strings.Contains(all, "no model calls")
	})

	type push struct{ Title, Message string }
	var parts []push
	for line := range strings.Lines(get(topic)) {
		if p := apptest.Decode[push](t, line); strings.HasPrefix(p.Title, "Grüße Bcc: thief (") {
			parts = append(parts, p)
		}
	}
	sent := len(parts)
	if parts = slices.Compact(parts); sent > len(parts)+1 {
		t.Errorf("one kill while sending made %d parts of %d", sent, len(parts))
	}
	mail := apptest.Decode[struct {
		Subject, Text string
		Bcc           []struct{}
	}](t, get(mailbox+"message/latest"))
	if mail.Subject != "Grüße Bcc: thief" || len(mail.Bcc) > 0 {
		t.Errorf("subject %q, Bcc %v", mail.Subject, mail.Bcc)
	}
	r.Has(get(mailbox+"messages"), `"total":1,`)
	for line := range strings.Lines(get(mailbox + "message/latest/raw")) {
		if len(line) > 998 || strings.HasPrefix(line, "Bcc") {
			t.Errorf("the mail has the line %.80q", line)
		}
	}
	for _, text := range []string{fmt.Sprint(parts), mail.Text} {
		if n := strings.Count(text, "schön"); n != 200*longItems {
			t.Errorf("%d words have arrived", n)
		}
		for i := range longItems {
			var found bool
			if _, text, found = strings.Cut(text, fmt.Sprintf("https://example.org/?n=%d&end", i)); !found {
				t.Fatalf("link %d is missing or out of order", i)
			}
		}
	}
}
