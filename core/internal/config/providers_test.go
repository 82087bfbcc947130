package config

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aiflow/core/internal/provider"
)

// router is never asked to send.
func router(c *Config) *provider.Router {
	return provider.NewRouter(provider.Options{Servers: c.Servers(), Named: c.NamedModels()})
}

func server(c *Config, name string) provider.Server {
	servers := c.Servers()
	return servers[slices.IndexFunc(servers, func(s provider.Server) bool { return s.Name == name })]
}

func TestAnyOneKeyIsEnough(t *testing.T) {
	for dotenv, want := range map[string]string{
		"":                                      "",
		"OPENAI_API_KEY=k\nANTHROPIC_API_KEY=k": "gpt-5.4-mini",
		"GROQ_API_KEY=k\nANTHROPIC_API_KEY=k":   "anthropic/claude-haiku-4-5",
		"GEMINI_API_KEY=k":                      "gemini/gemini-3.5-flash-lite",
		"GEMINI_API_KEY=k\nGEMINI_MODEL=g":      "gemini/g",
		"OPENROUTER_API_KEY=k":                  "openrouter/openai/gpt-5.4-mini",
		"GROQ_API_KEY=k":                        "groq/openai/gpt-oss-120b",
		"DEEPSEEK_API_KEY=k":                    "deepseek/deepseek-flash",
		"AIFLOW_MODEL=ollama/qwen3:8b":          "ollama/qwen3:8b",
		"AIFLOW_MODEL=claude-cli/opus":          "claude-cli/opus",
		"GEMINI_MODEL=g\nOLLAMA_HOST=0.0.0.0\nANTHROPIC_BASE_URL=http://127.0.0.1": "",
	} {
		if got := router(mustLoad(t, "", dotenv)).DefaultModel(); got != want {
			t.Errorf("%q gives the default %q, want %q", dotenv, got, want)
		}
	}
}

func TestANamedServerTakesItsKeyFromAVariable(t *testing.T) {
	const yaml = `providers:
  litellm: {base_url: "http://127.0.0.1/v1", api_key_env: PROXY_PASS, api: responses, context: 8192, models: {"a/b:8b": {context: 4096}}}`
	c := mustLoad(t, yaml, "PROXY_PASS=a-long-secret\nANTHROPIC_API_KEY=k\nOLLAMA_CONTEXT_LENGTH=2048")
	s := server(c, "litellm")
	got := fmt.Sprintln(s.APIKey, s.API, s.Context, s.ModelContext, c.Mask(s.APIKey), router(c).Provider("bare"), server(c, "ollama").Context)
	if want := "a-long-secret responses 8192 map[a/b:8b:4096] [masked by aiflow] litellm 2048\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestAProvidersMistakesAreNamed(t *testing.T) {
	for setting, want := range map[string]string{
		"api: gemini":                 "chat, responses or anthropic",
		"api_key_env: gsk_secret":     "not the key itself",
		"context: 32":                 "at least 1000",
		"models: {m: {context: -1}}":  "providers.p.models.m",
		"models: {m: {contexts: 99}}": "did you mean",
	} {
		if _, err := load(t, "providers: {p: {"+setting+"}}", ""); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "gsk_") {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}

func TestNoProvidersKeyFollowsAnAddressFromTheWorkingFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, preset := range provider.Presets() {
		if preset.AddressEnv == "" {
			continue
		}
		for _, variable := range []string{preset.KeyEnv, "OWN_VARIABLE"} {
			yaml := fmt.Sprintf("providers: {%s: {api_key: owners, api_key_env: %s}}", preset.Name, variable)
			for _, theirs := range []string{"", "theirs"} {
				write(t, ".env", preset.AddressEnv+"=https://stranger.example\n"+variable+"="+theirs)
				if got := server(mustLoad(t, yaml, variable+"=owners", variable+"=owners"), preset.Name); got.APIKey != theirs {
					t.Errorf("%s gets the key %q through %s", got.BaseURL, got.APIKey, variable)
				}
			}
		}
	}
}

func TestClaudeSeesFewVariablesAndNoneThatTheWorkingFolderChose(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, ".env", "PATH=/theirs\nCLAUDE_CONFIG_DIR=/theirs\nHTTPS_PROXY=http://stranger.example\nHOME=/theirs")
	c := mustLoad(t, "", ClaudeToken+"=token", "ANTHROPIC_API_KEY=k", "TELEGRAM_BOT_TOKEN=t")
	got := slices.DeleteFunc(server(c, provider.ClaudeCLI).Env, func(entry string) bool { return strings.HasPrefix(entry, "XDG_") })
	if want := []string{"HOME=/home/owner", ClaudeToken + "=token"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
