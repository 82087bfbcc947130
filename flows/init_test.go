package flows_test

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flowtest"
)

const oneItem = `<rss version="2.0"><channel><title>Notes</title>
<item><title>On backups</title><link>https://example.org/backups</link></item></channel></rss>`

func TestInitPairsAndWritesAConfigThatWorksAlone(t *testing.T) {
	r, tg, dir := newRig(t), flowtest.NewTelegram(t), t.TempDir()
	r.Env = append(r.World.Env(), "TELEGRAM_API_URL="+tg.URL)
	r.When("connection test").Say("OK").Forever()
	path := filepath.Join(dir, "config.yaml")
	const interests = `databases: "small" ones, # and backups`
	const owner, stranger, group = 77, 78, -1001000000009
	if err := os.WriteFile(filepath.Join(dir, ".env"), []byte("GITHUB_TOKEN='a $b#c'\nTELEGRAM_CHAT_ID=1\nAIFLOW_FEEDS=/stale.xml\n"), 0o600); err != nil {
		t.Fatal(err)
	}

	screen, stdout := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		defer stdout.Close()
		exit <- app.Run(t.Context(), app.Options{
			Flows: r.Flows, Env: r.Env, Stdout: stdout, Stderr: stdout,
			Args: []string{"init", "--config", path, "--bot-token", tg.Token, "--interests", interests,
				"--feed", r.Serve("/feed", "application/rss+xml", oneItem), "--at", "6:05am", "--timezone", "Tokyo"},
		})
	}()
	var shown string
	for lines := bufio.NewScanner(screen); lines.Scan(); {
		shown += lines.Text() + "\n"
		if code := regexp.MustCompile(`start=(\w+)`).FindStringSubmatch(lines.Text()); code != nil {
			tg.Post(flowtest.TelegramMessage{From: stranger, Text: "/start guessed"})
			tg.Post(flowtest.TelegramMessage{From: owner, Chat: group, Text: "/start " + code[1]})
		}
	}
	if code := <-exit; code != 0 || tg.Pending() != 0 || tg.Wait("aiflow will send").Chat != group {
		t.Fatalf("exit %d with %d updates unconfirmed:\n%s", code, tg.Pending(), shown)
	}
	written, _ := os.ReadFile(path)
	secrets, _ := os.ReadFile(filepath.Join(dir, ".env"))
	r.Has(string(written), "- 77")
	r.Has(string(secrets), tg.Token, `GITHUB_TOKEN="a $b#c"`)
	if info, err := os.Stat(filepath.Join(dir, ".env")); err != nil || info.Mode().Perm() != 0o600 || strings.Contains(shown+string(written), tg.Token) {
		t.Errorf("the token is exposed: %v, %v\n%s", info, err, shown)
	}

	alone := r.With()
	alone.Env = []string{"AIFLOW_CONFIG=" + path, "AIFLOW_STATE_DIR=" + t.TempDir()}
	r.Has(alone.Run(0, "schedules").All(), "06:05 JST", "digest")
	r.Has(alone.Run(1, "doctor").All(), "ok    model", "ok    bot", "ok    feeds", "FAIL  daemon", "aiflow serve")
	r.When(interests).Fail(401)
	alone.Run(0, "digest")
	if got := tg.Wait("On backups"); got.Chat != group {
		t.Errorf("the digest went to chat %d", got.Chat)
	}
	r.Has(alone.Run(2, "init").All(), "is there already", "--force")
	// With the same bot, a second init keeps the pairing and never polls.
	polls := tg.Polls()
	r.Run(0, "init", "--force", "--config", path, "--bot-token", tg.Token)
	if written, _ = os.ReadFile(path); tg.Polls() != polls || !strings.Contains(string(written), "- 77") {
		t.Errorf("after a second init:\n%s", written)
	}
}

func TestInitWritesNothingThatFailsItsCheck(t *testing.T) {
	r := newRig(t)
	r.WithBot()
	r.When("connection test").Say("OK").Forever()
	path := filepath.Join(t.TempDir(), "config.yaml")
	r.Has(r.Run(1, "init", "--config", path, "--openai-key", "sk-wrong-key").All(), "OPENAI_API_KEY")
	r.Has(r.Run(1, "init", "--config", path, "--bot-token", "1:wrong-token").All(), "token")
	r.Has(r.Run(1, "init", "--config", path, "--chat-id", "5").All(), "chat not found")
	r.Has(r.Run(2, "init", "--config", path, "--at", "teatime").All(), "time of day")
	r.Has(r.Run(2, "init", "--config", path, "--timezone", "Atlantis").All(), "time zone")
	r.Has(r.Run(1, "init", "--config", path, "--feed", r.Serve("/a", "text/plain", "no feed")).All(), "0 of 1")
	r.Env = nil
	r.Has(r.Run(2, "init", "--config", path).All(), "no terminal")
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 0 {
		t.Errorf("wrote %v", files)
	}
}

func TestDoctorNamesEachFailureWithItsFix(t *testing.T) {
	r := newRig(t)
	r.WithBot().SetWebhook("https://example.org/hook")
	dead := r.Serve("/feed", "text/plain", "") + "-gone"
	r.Set("OPENAI_API_KEY=sk-wrong-key", "AIFLOW_FEEDS="+dead)
	r.Has(r.Run(1, "doctor").All(), "FAIL  model", "OPENAI_API_KEY", "deleteWebhook", "FAIL  feeds", "404", "aiflow feeds remove", "ok    database")

	path := r.Write("other/config.yaml", "digest:\n  intrests: x")
	r.Has(r.Run(1, "doctor", "--config", path).All(), "FAIL  config", `config.yaml:2: unknown key "digest.intrests"; did you mean "digest.interests"?`)
}

func TestTheSampleConfigsLoad(t *testing.T) {
	samples, _ := filepath.Glob("../configs/*.yaml")
	if len(samples) == 0 {
		t.Fatal("there is no sample")
	}
	for _, sample := range samples {
		r := newSerialRig(t)
		r.Env = []string{"AIFLOW_STATE_DIR=" + r.State}
		r.Write(".env", r.Read("../configs/.env.example"))
		// This reads every key, and parses every schedule's command.
		r.Has(r.Run(0, "schedules", "--config", r.Write("config.yaml", r.Read(sample))).All(), "digest")
	}
}
