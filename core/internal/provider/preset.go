package provider

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strings"
)

// The providers that code treats apart.
const (
	openAIName = "openai"
	Ollama     = "ollama"
	ClaudeCLI  = "claude-cli"
)

// A Preset is a provider that is known by its name.
type Preset struct {
	Name string
	// KeyEnv and AddressEnv name its variables, where it has them.
	KeyEnv, AddressEnv string
	// Model is its default.
	Model string
	// Keyless says that it runs on the owner's machine, and needs no setting.
	Keyless bool

	baseURL string
	api     API
	// family is how its models' ids begin, if it serves only its own.
	family string
}

// Presets lists the known providers. Of those that have a key, the first gives
// the default model.
func Presets() []Preset {
	return []Preset{
		{Name: openAIName, KeyEnv: "OPENAI_API_KEY", AddressEnv: "OPENAI_BASE_URL", Model: defaultModel,
			baseURL: "https://api.openai.com/v1", family: "gpt-"},
		{Name: "anthropic", KeyEnv: "ANTHROPIC_API_KEY", AddressEnv: "ANTHROPIC_BASE_URL", Model: "claude-haiku-4-5",
			baseURL: "https://api.anthropic.com", api: Anthropic, family: "claude-"},
		{Name: "gemini", KeyEnv: "GEMINI_API_KEY", AddressEnv: "GEMINI_BASE_URL", Model: "gemini-3.5-flash-lite",
			baseURL: "https://generativelanguage.googleapis.com/v1beta/openai", family: "gemini-"},
		{Name: "openrouter", KeyEnv: "OPENROUTER_API_KEY", Model: "openai/" + defaultModel, baseURL: "https://openrouter.ai/api/v1"},
		{Name: "groq", KeyEnv: "GROQ_API_KEY", Model: "openai/gpt-oss-120b", baseURL: "https://api.groq.com/openai/v1"},
		{Name: "deepseek", KeyEnv: "DEEPSEEK_API_KEY", Model: "deepseek-flash", baseURL: "https://api.deepseek.com", family: "deepseek-"},
		{Name: Ollama, KeyEnv: "OLLAMA_API_KEY", AddressEnv: "OLLAMA_HOST", Keyless: true, baseURL: "http://127.0.0.1:11434/v1"},
		{Name: ClaudeCLI, Model: "sonnet", Keyless: true},
	}
}

// PresetFor returns the preset of this name, or a zero one.
func PresetFor(name string) Preset {
	presets := Presets()
	if i := slices.IndexFunc(presets, func(p Preset) bool { return p.Name == name }); i >= 0 {
		return presets[i]
	}
	return Preset{}
}

// vendorAt returns the name of the preset that is at this host on the internet.
func vendorAt(host string) string {
	for _, p := range Presets() {
		if u, err := url.Parse(p.baseURL); err == nil && !p.Keyless && (host == u.Host || strings.HasSuffix(host, "."+u.Host)) {
			return p.Name
		}
	}
	return ""
}

// hostsOpenAI says whether it follows OpenAI's own API in every detail.
func (e *endpoint) hostsOpenAI() bool { return e.is(openAIName) || e.under("openai.azure.com") }

// capOmitsReasoning says that its output cap covers only the text that is shown.
func (e *endpoint) capOmitsReasoning() bool { return e.under("api.x.ai") }

// obeysBan says that its chat API is known to keep to tool_choice none. Ollama and others ignore that silently.
func (e *endpoint) obeysBan() bool { return e.hostsOpenAI() || e.is("gemini") || e.is("deepseek") }

// ollamaURL reads an address as Ollama reads OLLAMA_HOST, where the scheme, the
// host and the port may each be missing, and "0.0.0.0" is where it listens.
func ollamaURL(address string) string {
	usualPort := ""
	if !strings.Contains(address, "://") {
		if net.ParseIP(address) != nil {
			address = net.JoinHostPort(address, "")
		}
		address, usualPort = "http://"+address, "11434"
	}
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	host := u.Hostname()
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	u.Host = strings.TrimSuffix(net.JoinHostPort(host, cmp.Or(u.Port(), usualPort)), ":")
	u.Path = strings.TrimSuffix(u.Path, "/v1") + "/v1"
	return u.String()
}
