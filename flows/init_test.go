package flows_test

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flowtest"
	"aiflow/flows"
)

const oneItem = `<rss version="2.0"><channel><title>Notes</title>
<item><title>On backups</title><link>https://example.org/backups</link></item></channel></rss>`

func aiflow(t *testing.T, env []string, want int, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	var errs bytes.Buffer
	if code := app.Run(t.Context(), app.Options{Flows: flows.All(), Args: args, Env: env, Stdout: &out, Stderr: &errs}); code != want {
		t.Fatalf("aiflow %q exited with %d, want %d\n%s%s", args, code, want, &out, &errs)
	}
	return out.String() + errs.String()
}

func has(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func TestInitPairsAndWritesAConfigThatWorksAlone(t *testing.T) {
	world, tg, dir := flowtest.New(t), flowtest.NewTelegram(t), t.TempDir()
	world.When("connection test").Say("OK").Forever()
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
			Flows: flows.All(), Env: append(world.Env(), "TELEGRAM_API_URL="+tg.URL), Stdout: stdout, Stderr: stdout,
			Args: []string{"init", "--config", path, "--bot-token", tg.Token, "--interests", interests,
				"--feed", world.Serve("/feed", "application/rss+xml", oneItem), "--at", "6:05", "--timezone", "Asia/Tokyo"},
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
	has(t, string(written), "- 77")
	has(t, string(secrets), tg.Token, `GITHUB_TOKEN="a $b#c"`)
	if info, err := os.Stat(filepath.Join(dir, ".env")); err != nil || info.Mode().Perm() != 0o600 || strings.Contains(shown+string(written), tg.Token) {
		t.Errorf("the token is exposed: %v, %v\n%s", info, err, shown)
	}

	alone := []string{"AIFLOW_CONFIG=" + path, "AIFLOW_STATE_DIR=" + t.TempDir()}
	has(t, aiflow(t, alone, 0, "schedules"), "06:05 JST", "digest")
	has(t, aiflow(t, alone, 1, "doctor"), "ok    model", "ok    bot", "ok    feeds", "FAIL  daemon", "aiflow serve")
	world.When(interests).Fail(401)
	aiflow(t, alone, 0, "digest")
	if got := tg.Wait("On backups"); got.Chat != group {
		t.Errorf("the digest went to chat %d", got.Chat)
	}
	has(t, aiflow(t, alone, 2, "init"), "is there already", "--force")
	// With the same bot, a second init keeps the pairing and never polls.
	polls := tg.Polls()
	aiflow(t, append(world.Env(), "TELEGRAM_API_URL="+tg.URL), 0, "init", "--force", "--config", path, "--bot-token", tg.Token)
	if written, _ = os.ReadFile(path); tg.Polls() != polls || !strings.Contains(string(written), "- 77") {
		t.Errorf("after a second init:\n%s", written)
	}
}

func TestInitWritesNothingThatFailsItsCheck(t *testing.T) {
	world, tg := flowtest.New(t), flowtest.NewTelegram(t)
	world.When("connection test").Say("OK").Forever()
	path, env := filepath.Join(t.TempDir(), "config.yaml"), slices.Concat(world.Env(), tg.Env())
	has(t, aiflow(t, env, 1, "init", "--config", path, "--openai-key", "sk-wrong-key"), "OPENAI_API_KEY")
	has(t, aiflow(t, env, 1, "init", "--config", path, "--bot-token", "1:wrong-token"), "token")
	has(t, aiflow(t, env, 1, "init", "--config", path, "--chat-id", "5"), "chat not found")
	has(t, aiflow(t, env, 2, "init", "--config", path, "--at", "noon"), "time of day")
	has(t, aiflow(t, env, 2, "init", "--config", path, "--timezone", "Tokyo"), "time zone")
	has(t, aiflow(t, env, 1, "init", "--config", path, "--feed", world.Serve("/a", "text/plain", "no feed")), "0 of 1")
	has(t, aiflow(t, nil, 2, "init", "--config", path), "no terminal")
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 0 {
		t.Errorf("wrote %v", files)
	}
}

func TestDoctorNamesEachFailureWithItsFix(t *testing.T) {
	world, tg := flowtest.New(t), flowtest.NewTelegram(t)
	tg.SetWebhook("https://example.org/hook")
	dead := world.Serve("/feed", "text/plain", "") + "-gone"
	env := slices.Concat(world.Env(), tg.Env(), []string{"OPENAI_API_KEY=sk-wrong-key", "AIFLOW_FEEDS=" + dead})
	has(t, aiflow(t, env, 1, "doctor"), "FAIL  model", "OPENAI_API_KEY", "deleteWebhook", "FAIL  feeds", "404", "aiflow feeds remove", "ok    database")

	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte("digest:\n  intrests: x"), 0o600); err != nil {
		t.Fatal(err)
	}
	has(t, aiflow(t, env, 1, "doctor", "--config", path), "FAIL  config", `config.yaml:2: unknown key "digest.intrests"; did you mean "digest.interests"?`)
}

func TestTheSampleConfigsLoad(t *testing.T) {
	example, err := os.ReadFile("../configs/.env.example")
	if err != nil {
		t.Fatal(err)
	}
	samples, _ := filepath.Glob("../configs/*.yaml")
	if len(samples) == 0 {
		t.Fatal("there is no sample")
	}
	for _, sample := range samples {
		text, _ := os.ReadFile(sample)
		dir := t.TempDir()
		for name, data := range map[string][]byte{"config.yaml": text, ".env": example} {
			if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		// This reads every key, and parses every schedule's command.
		has(t, aiflow(t, []string{"AIFLOW_STATE_DIR=" + dir}, 0, "schedules", "--config", filepath.Join(dir, "config.yaml")), "digest")
	}
}
