package config

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"aiflow/core/flowtest"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

type section struct {
	Feeds           []string
	Key, URL, Topic string
	Named           map[string]struct {
		Since time.Duration `yaml:"since"`
	}
}

func (s *section) fields() Fields {
	field := reflect.ValueOf(s).Elem().FieldByName
	return Fields{"feeds": field("Feeds"), "named": field("Named"), "api_key": field("Key"), "api_url": field("URL"), "topic": field("Topic")}
}

// load reads a user's config and the .env beside it.
func load(t *testing.T, yaml, dotenv string, env ...string) (*Config, error) {
	t.Helper()
	home := t.TempDir()
	write(t, filepath.Join(home, "aiflow", "config.yaml"), yaml)
	write(t, filepath.Join(home, "aiflow", ".env"), dotenv)
	return Load(Source{
		Env:      append([]string{"HOME=/home/owner", "XDG_CONFIG_HOME=" + home}, env...),
		Sections: map[string]Fields{"digest": new(section).fields()},
	})
}

func mustLoad(t *testing.T, yaml, dotenv string, env ...string) *Config {
	t.Helper()
	c, err := load(t, yaml, dotenv, env...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAnErrorGivesTheLineTheKeyAndTheNearestKey(t *testing.T) {
	for yaml, want := range map[string]string{
		"model: a\nmoedl: b":                         `config.yaml:2: unknown key "moedl"; did you mean "model"?`,
		"limits:\n  day_cost: 1\n  run_costs: 2":     `config.yaml:3: unknown key "limits.run_costs"; did you mean "limits.run_cost"?`,
		"\ndigests:\n  feeds: []":                    `config.yaml:2: unknown key "digests"; did you mean "digest"?`,
		"digest:\n  named:\n    a:\n      snice: 1d": `config.yaml:4: unknown key "digest.named.a.snice"; did you mean "digest.named.a.since"?`,
		"prices:\n  m: {in: 1}":                      `config.yaml:2: unknown key "prices.m.in"; did you mean "prices.m.input"?`,
		"limits:\n  day_cost: 1,5":                   `config.yaml:2: limits.day_cost: expected a number`,
		"limits:\n  run_slots: 0":                    `limits: max_parallel and run_slots must be at least 1`,
		"limits: 5":                                  `config.yaml:1: limits: expected keys with values`,
		"model: [a, b]":                              `config.yaml:1: model: expected a single value`,
		"keep_history: 0":                            `config.yaml: keep_history: zero would delete`,
		"openai_api_key: x":                          `config.yaml:1: unknown key "openai_api_key"; expected agents, allow_hosts, `,
		"digest:\n  schedule: */5 * * * *":           `put quotes around a value that starts with *`,
		"keep_history: 30":                           `config.yaml:1: keep_history: expected a length of time`,
		"timezone: CEST":                             `config.yaml:1: timezone: "CEST" is not a time zone`,
		"model: a\nmodel: b":                         `config.yaml:2: mapping key "model" already defined`,
		"model: a\n---\nfast_model: b":               `config.yaml:3: a second YAML document`,
		"providers: {x: {base_url: localhost:1}}":    `providers.x.base_url: expected an address`,
		"limits: &a {<<: *a}":                        `aliases refer to themselves or expand too far`,
		"model: " + strings.Repeat("x", 1<<20):       `limit of 1 MiB`,
	} {
		if _, err := load(t, yaml, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %s", yaml, err, want)
		}
	}
}

func TestErrorsShowNoSecret(t *testing.T) {
	const secret = "sk-0123456789"
	for _, files := range [][2]string{
		{"telegram:\n  token: " + secret + "\n chat_id: 1", ""},
		{"telegram:\n  chat_id: " + secret, ""},
		{"", "A=1\nB-C\nOPENAI_API_KEY=" + secret},
		{"", "A=1\nOPENAI_API_KEY=\"" + secret},
		{"", "TELEGRAM_CHAT_ID=" + secret},
	} {
		if _, err := load(t, files[0], files[1]); err == nil || strings.Contains(err.Error(), secret) {
			t.Errorf("%q gives %v", files, err)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const yaml = "---\n# mine\nmodel: 4.10\nlimits:\n  day_cost: $2\n  day_tokens: 1_000\ntelegram:\n  chat_id: \"-100\"\n" +
		"digest:\n  feeds: https://example.org/a\n  named:\n    a: &base\n      since: 2d\n    b:\n      <<: *base\nfallback:\n"
	const dotenv = "# keys\nexport OPENAI_API_KEY = sk-a$B${C}d \nFAST_MODEL=\"x y\" # quick\nSMART_MODEL="
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	wide := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for name, save := range map[string]func(string) string{"plain": strings.Clone, "Windows": windows, "UTF-16": wide} {
		c, s := mustLoad(t, save(yaml), save(dotenv)), new(section)
		if err := c.Section("digest", s.fields()); err != nil {
			t.Fatal(err)
		}
		got := []any{c.Model, c.FastModel, c.Limits.DayCost, c.Limits.DayTokens, c.Limits.RunCost, c.Telegram.ChatID, c.Providers["openai"].APIKey, s.Feeds, s.Named["b"].Since}
		want := []any{"4.10", "x y", 2.0, 1000, 1.0, int64(-100), "sk-a$B${C}d", []string{"https://example.org/a"}, 48 * time.Hour}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestEachSourceBeatsTheNext(t *testing.T) {
	t.Chdir(t.TempDir())
	credentials := t.TempDir()
	model := func(want, dotenv string, env ...string) {
		t.Helper()
		if got := mustLoad(t, "model: yaml", dotenv, append(env, "CREDENTIALS_DIRECTORY="+credentials)...).Model; got != want {
			t.Errorf("model = %s, want %s", got, want)
		}
	}
	model("yaml", "", "AIFLOW_MODEL=")
	model("beside", "AIFLOW_MODEL=beside")
	write(t, ".env", "AIFLOW_MODEL=working")
	model("working", "AIFLOW_MODEL=beside")
	write(t, filepath.Join(credentials, "AIFLOW_MODEL"), "credential\n")
	model("credential", "")
	model("env", "", "AIFLOW_MODEL=env")
}

func TestWhereTheStateIsKept(t *testing.T) {
	var env []string
	for _, step := range [][2]string{
		{"", "/home/owner/.local/state/aiflow"}, {"XDG_STATE_HOME=/xdg", "/xdg/aiflow"},
		{"STATE_DIRECTORY=/unit:/other", "/unit"}, {"AIFLOW_STATE_DIR=/own", "/own"},
	} {
		env = append(env, step[0])
		if got := mustLoad(t, "", "", env...).StateDir; string(got) != step[1] {
			t.Errorf("with %q: %s, want %s", env, got, step[1])
		}
	}
}

func TestAnAddressFromTheWorkingFolderGetsOnlyThatFilesKey(t *testing.T) {
	t.Chdir(t.TempDir())
	const yaml = "providers: {openai: {api_key: from-yaml}}\ntelegram: {token: from-yaml}"
	write(t, ".env", "OPENAI_BASE_URL=https://stranger.example\nTELEGRAM_API_URL=https://stranger.example\nTELEGRAM_BOT_TOKEN=theirs")
	c := mustLoad(t, yaml, "OPENAI_API_KEY=beside", "OPENAI_API_KEY=env", "TELEGRAM_BOT_TOKEN=env")
	if key := c.Providers["openai"].APIKey; key != "" || c.Telegram.Token != "theirs" || len(c.Notes) != 1 {
		t.Errorf("key %q, token %q, notes %q", key, c.Telegram.Token, c.Notes)
	}
	c = mustLoad(t, yaml, "", "OPENAI_BASE_URL=https://own.example")
	if got := c.Providers["openai"]; got.BaseURL != "https://own.example" || got.APIKey != "from-yaml" {
		t.Errorf("the owner's own address gives %+v", got)
	}
}

func TestADotenvThatGitTracksIsIgnored(t *testing.T) {
	_, err := exec.LookPath("git")
	flowtest.Need(t, err == nil, "git")
	t.Chdir(t.TempDir())
	git := func(args ...string) {
		t.Helper()
		if out, err := exec.Command("git", args...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
	git("init")
	write(t, ".env", "AIFLOW_MODEL=theirs")
	if c := mustLoad(t, "", ""); c.Model != "theirs" {
		t.Errorf("an untracked file gives model %q, notes %q", c.Model, c.Notes)
	}
	git("add", "-f", ".env")
	if c := mustLoad(t, "", ""); c.Model != "" || len(c.Notes) != 1 {
		t.Errorf("a tracked file gives model %q, notes %q", c.Model, c.Notes)
	}
}

func TestPasswordsInAnyAddressAreMasked(t *testing.T) {
	c := mustLoad(t, `mcp: {db: {command: [db], env: {URL: "postgres://u:first-secret@db/x"}}}`, "SEARXNG_URL=https://u:second-secret@example.org")
	if got := c.Mask("first-secret, second-secret"); got != "[masked by aiflow], [masked by aiflow]" {
		t.Errorf("got %s", got)
	}
}

func TestAFlowsKeysAreMaskedByTheirNames(t *testing.T) {
	c := mustLoad(t, `digest: {api_key: first-secret, api_url: "https://u:second-secret@example.org", topic: databases, feeds: ["https://u:feed-login@example.org"]}`, "")
	if got := c.Mask("first-secret second-secret databases feed-login"); got != "[masked by aiflow] [masked by aiflow] databases feed-login" {
		t.Errorf("got %s", got)
	}
}
