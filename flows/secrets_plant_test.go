package flows_test

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A secret is two marks around characters that encodings change. The marks stay as they are in
// an address, in JSON and in Markdown, and either one shows a secret that was cut short.
type secret struct {
	name, head, tail string
	// service is the only one that may be sent it.
	service string
}

// masked is false for the login of a feed, which runs must be able to store, and of
// a registry, which aiflow drops. It must show neither, but does not know them in text.
func (s secret) masked() bool { return s.service != "feed" && s.service != "registry" }

func newSecret(name, service string) secret {
	sum := sha256.Sum256([]byte(name))
	marks := strings.ToLower(base32.StdEncoding.EncodeToString(sum[:]))
	return secret{name, marks[:12], marks[12:24], service}
}

func (s secret) String() string {
	if strings.HasPrefix(s.name, "TELEGRAM_BOT_TOKEN") {
		return "123456:" + s.head + "_-" + s.tail
	}
	return s.head + `_/+&"$*` + s.tail
}

// subscribed is the login of a feed that `feeds add` has added, which the database must keep in order to read it.
var subscribed = newSecret("a subscription", "feed")

// belongsIn allows a secret in a request to its own service, and a subscription's in the database.
func (s secret) belongsIn(place, service string) bool {
	return service != "" && service == s.service || s == subscribed && regexp.MustCompile(`\.db(-wal)?$`).MatchString(place)
}

// in returns the text around the secret, or nil.
func (s secret) in(text []byte) []byte {
	for _, mark := range []string{s.head, s.tail} {
		// In base64 a mark has three forms, by where it falls among the groups of three bytes.
		forms := []string{mark}
		for skip := range 3 {
			forms = append(forms, base64.StdEncoding.EncodeToString([]byte(mark[skip:skip+9])))
		}
		for _, form := range forms {
			if at := bytes.Index(text, []byte(form)); at >= 0 {
				return text[max(0, at-120):min(len(text), at+60)]
			}
		}
	}
	return nil
}

// A planting is every setting that can hold a secret, each with its own.
type planting struct {
	secrets   []secret
	variables map[string]string
	yaml      string
}

var providers = []string{"openai", "anthropic", "gemini", "openrouter", "groq", "deepseek", "ollama", "gateway"}

// plant points each service at the address that at gives for it. With inYAML, whatever can stand in that file does.
func plant(at func(service string) string, inYAML bool) *planting {
	p := &planting{secrets: []secret{subscribed}, variables: map[string]string{}}
	key := func(name, service string) string {
		p.secrets = append(p.secrets, newSecret(name, service))
		return newSecret(name, service).String()
	}
	login := func(name, service string) string { return url.UserPassword("owner", key(name, service)).String() + "@" }
	address := func(name, service string) string {
		return strings.Replace(at(service), "://", "://"+login(name, service), 1)
	}
	// either returns the YAML entry for a setting, or else sets its variable.
	either := func(variable, field, value string) string {
		if inYAML || variable == "" {
			return fmt.Sprintf("%s: %q, ", field, value)
		}
		p.variables[variable] = value
		return ""
	}
	line := func(format string, args ...any) { p.yaml += fmt.Sprintf(format, args...) + "\n" }

	line("providers:")
	for _, name := range providers {
		keyName, more := strings.ToUpper(name)+"_API_KEY", ""
		if name == "gateway" {
			keyName, more = "GATEWAY_LOGIN", "api_key_env: GATEWAY_LOGIN, model: m"
		}
		addressName := map[string]string{"openai": "OPENAI_BASE_URL", "anthropic": "ANTHROPIC_BASE_URL", "gemini": "GEMINI_BASE_URL", "ollama": "OLLAMA_HOST"}[name]
		line("  %s: {%s%s%s}", name, either(keyName, "api_key", key(keyName+" api_key", name)),
			either(addressName, "base_url", address(addressName+" base_url "+name, name)+"/v1"), more)
	}
	line("telegram: {%s%schat_id: 4242}", either("TELEGRAM_BOT_TOKEN", "token", key("TELEGRAM_BOT_TOKEN token", "telegram")),
		either("TELEGRAM_API_URL", "api_url", address("TELEGRAM_API_URL api_url", "telegram")))
	line("search: {%sbrave_url: %q, tavily_url: %q, duckduckgo_url: %q, wikipedia_url: %q}",
		either("SEARXNG_URL", "searxng_url", address("SEARXNG_URL searxng_url", "searxng")), address("brave_url", "brave"),
		address("tavily_url", "tavily"), address("duckduckgo_url", "duckduckgo"), address("wikipedia_url", "wikipedia"))
	line("digest: {%s}", strings.NewReplacer(`: "`, `: ["`, `", `, `"]`).Replace(
		either("AIFLOW_FEEDS", "feeds", address("AIFLOW_FEEDS feeds", "feed")+"/feed?access_token="+url.QueryEscape(key("a feed's query", "feed")))))
	line("sandbox: {backend: e2b, e2b_url: %q, e2b_sandbox_url: %q, registries: [%q]}",
		address("e2b_url", "e2b"), address("e2b_sandbox_url", "machine"), address("registries", "registry"))
	line("mcp:\n  tracker: {url: %q, token_env: TRACKER_LOGIN, headers: {X-Team: %q}}",
		address("url", "mcp")+"/mcp?api_key="+url.QueryEscape(key("an MCP server's query", "mcp")), "Team "+key("headers", "mcp"))
	line("  sheets: {command: [/bin/sh, -c, 'echo \"$0 $SHEETS_PASS $SHEETS_KEY $SHEETS_DB $HTTPS_PROXY\" >&2', %q], pass_env: [SHEETS_PASS, HTTPS_PROXY], env: {SHEETS_KEY: %q, SHEETS_DB: %q}}",
		address("command", "sheets"), key("env", ""), "mysql://"+login("an address in env", "")+"127.0.0.1/sheets")
	line("dispatch: {tools: [search, read_page, tracker.find, sheets.sum]}\nallow_hosts: [127.0.0.1]\nmodel: gpt-4.1-mini")
	line("schedules: [{name: daily, cron: '30 7 29 2 *', run: %q}]", "digest --feed "+address("a schedule's run", "feed")+"/feed")

	for name, service := range map[string]string{
		"BRAVE_API_KEY": "brave", "TAVILY_API_KEY": "tavily", "GITHUB_TOKEN": "github", "E2B_API_KEY": "e2b", "TRACKER_LOGIN": "mcp",
		"GITLAB_TOKEN": "gitlab", "GITEA_TOKEN": "gitea", "LANGFUSE_SECRET_KEY": "langfuse", "LANGSMITH_API_KEY": "langsmith",
		"SHEETS_PASS": "", "AIFLOW_HTTP_TOKEN": "", "CLAUDE_CODE_OAUTH_TOKEN": "", "PGPASSWORD": "",
	} {
		p.variables[name] = key(name, service)
	}
	for name, service := range map[string]string{
		"GITHUB_API_URL": "github", "LANGFUSE_BASE_URL": "langfuse", "LANGFUSE_HOST": "langfuse", "LANGSMITH_ENDPOINT": "langsmith",
		"GITLAB_URL": "gitlab", "GITEA_URL": "gitea", "OTEL_EXPORTER_OTLP_ENDPOINT": "otlp", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "otlp",
		"PIP_INDEX_URL": "mirror", "NPM_CONFIG_REGISTRY": "mirror", "GOPROXY": "mirror",
		"HTTPS_PROXY": "proxy", "HTTP_PROXY": "proxy", "https_proxy": "proxy", "http_proxy": "proxy",
	} {
		p.variables[name] = address(name, service)
	}
	for _, name := range []string{"OTEL_EXPORTER_OTLP_HEADERS", "OTEL_EXPORTER_OTLP_TRACES_HEADERS"} {
		p.variables[name] = "X-Login=Bearer%20" + url.QueryEscape(key(name, "otlp"))
	}
	p.variables["LANGFUSE_PUBLIC_KEY"] = "pk-lf-public"
	p.variables["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"] = "true"
	return p
}

// pasted is what a careless owner or page might say.
func (p *planting) pasted() string {
	var text strings.Builder
	for _, s := range p.secrets {
		if s.masked() {
			text.WriteString(" " + s.String())
		}
	}
	return text.String()
}

// filesUnder returns each file's content by its path. Those that git has compressed are unpacked.
func filesUnder(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil //nolint:nilerr // a running daemon may have removed it
		}
		files[path], _ = os.ReadFile(path)
		if packed, err := zlib.NewReader(bytes.NewReader(files[path])); err == nil {
			files[path], _ = io.ReadAll(packed)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestASecretIsFoundInEveryEncoding(t *testing.T) {
	s := newSecret("one", "")
	inJSON, _ := json.Marshal(s.String())
	forms := []string{s.String(), s.String()[:15], s.String()[15:], string(inJSON), url.QueryEscape(s.String()), url.UserPassword("a", s.String()).String()}
	for _, before := range []string{"", "a", "a:"} {
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(before+s.String())), base64.RawURLEncoding.EncodeToString([]byte(before+s.String())))
	}
	for _, form := range forms {
		if s.in([]byte(form)) == nil || newSecret("another", "").in([]byte(form)) != nil {
			t.Errorf("%q is missed, or taken for another", form)
		}
	}
}

// A setting is known by its variable or its tag, wherever the source names it.
func TestEverySettingThatMayHoldASecretIsPlanted(t *testing.T) {
	known := []string{
		databaseVariable,
		// These are public, or are set by aiflow inside a sandbox.
		"LANGFUSE_PUBLIC_KEY", "NO_PROXY", "CLIENT_KEY", "INDEX_URL", "EXTRA_INDEX_URL",
	}
	for _, s := range plant(func(string) string { return "http://127.0.0.1" }, false).secrets {
		known = append(known, strings.Fields(s.name)...)
	}
	setting := regexp.MustCompile(`"([A-Z][A-Z0-9_]*(?:_KEY|_TOKEN|_SECRET|PASSWORD|_HEADERS|_URL|_ENDPOINT|_HOST|_PROXY))"|` +
		`(?:yaml|config):"(?:\w+\.)?((?:\w+_)?(?:key|token|secret|password|headers|url))"`)
	seen := 0
	for _, dir := range []string{"../core", "."} {
		for path, source := range filesUnder(t, dir) {
			if filepath.Ext(path) != ".go" || strings.Contains(path, "test") {
				continue
			}
			for _, match := range setting.FindAllSubmatch(source, -1) {
				if seen++; !slices.Contains(known, string(match[1])+string(match[2])) {
					t.Errorf("%s names %s: give it a secret in plant", path, match[0])
				}
			}
		}
	}
	if seen < len(providers) {
		t.Errorf("only %d settings were found", seen)
	}
}
