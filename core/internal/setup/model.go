package setup

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aiflow/core/internal/config"
	"aiflow/core/internal/provider"
)

const claudeModel = provider.ClaudeCLI + "/sonnet"

// modelFlags returns the variables that flags have set.
func (a Answers) modelFlags() map[string]string {
	set := map[string]string{
		"OPENAI_API_KEY": a.Key, "OPENAI_BASE_URL": a.BaseURL, "ANTHROPIC_API_KEY": a.AnthropicKey, "GEMINI_API_KEY": a.GeminiKey,
	}
	maps.DeleteFunc(set, func(_, value string) bool { return value == "" })
	return set
}

func (w *Wizard) hasModel() bool { return len(w.runner.Services().ModelsInUse("")) > 0 }

func (w *Wizard) setUpModel(ctx context.Context) error {
	return w.until(ctx, w.hasModel(), w.askForModel, func() error { return w.checkModel(ctx) })
}

func (w *Wizard) askForModel() error {
	// A key that is typed again must not go to another server than it was meant for.
	if address := w.runner.Services().Config.Env("OPENAI_BASE_URL"); address != "" {
		if err := w.into(&address, "The server's address, or - for another provider", address, false); err != nil {
			return err
		}
		if address != "-" {
			return w.askForServer(address)
		}
	}
	// What is typed replaces whatever has just failed its check.
	w.Model, w.modelEnv = "", map[string]string{"OPENAI_BASE_URL": "", "CURATOR_MODEL": ""}
	for _, preset := range provider.Presets() {
		if !preset.Keyless {
			w.modelEnv[preset.KeyEnv] = ""
		}
	}
	var key string
	err := w.into(&key, "OpenAI, Anthropic or Gemini API key, or the address of a compatible server (hidden; Enter for none)", "", true)
	switch {
	case err != nil:
		return err
	case key == "":
		return w.offerClaude()
	case strings.Contains(key, "://"):
		return w.askForServer(key)
	}
	// A guess would show the key to the wrong company.
	issuer := issuerOf(key)
	for provider.PresetFor(issuer).KeyEnv == "" || provider.PresetFor(issuer).Keyless {
		if err := w.into(&issuer, "Whose key is it: openai, anthropic, gemini, openrouter, groq or deepseek", "", false); err != nil {
			return err
		}
		issuer = strings.ToLower(issuer)
	}
	w.modelEnv[provider.PresetFor(issuer).KeyEnv] = key
	return nil
}

func (w *Wizard) askForServer(address string) error {
	var key string
	if err := w.into(&key, "Its API key (hidden; Enter for none)", "", true); err != nil {
		return err
	}
	w.modelEnv["OPENAI_BASE_URL"], w.modelEnv["OPENAI_API_KEY"] = address, key
	return w.into(&w.Model, "Model", w.Model, false)
}

// issuerOf names the provider of a key whose form tells it.
func issuerOf(key string) string {
	for prefix, name := range map[string]string{
		"sk-proj-": "openai", "sk-svcacct-": "openai", "sk-ant-": "anthropic", "AIza": "gemini", "sk-or-": "openrouter", "gsk_": "groq",
	} {
		if strings.HasPrefix(key, prefix) {
			return name
		}
	}
	return ""
}

// mayUseClaude is false for a service without a token: it cannot read the
// owner's login.
func (w *Wizard) mayUseClaude() bool {
	found := w.runner.Services().Config
	return found.HasClaude() && (!w.system || found.Env(config.ClaudeToken) != "")
}

func (w *Wizard) offerClaude() error {
	if !w.mayUseClaude() {
		return nil
	}
	answer, err := w.Ask("Claude Code is installed. Use its login, as "+claudeModel+"? [Y/n] ", false)
	if !strings.HasPrefix(strings.ToLower(answer), "n") {
		w.Model = claudeModel
	}
	return err
}

// checkModel tries the model in use, and every other key that was given.
func (w *Wizard) checkModel(ctx context.Context) error {
	if err := w.reconfigure(); err != nil {
		return UsageError{err}
	}
	services := w.runner.Services()
	if w.checked = nil; !w.hasModel() {
		w.say("No model: digests will be ranked by code.")
		if w.Ask == nil && w.mayUseClaude() {
			w.say("Claude Code is installed: --model %s would use its login.", claudeModel)
		}
		return nil
	}
	models := services.ModelsInUse("")[:1]
	inUse := services.Models.Provider(models[0])
	if inUse == provider.ClaudeCLI && w.system && services.Config.Env(config.ClaudeToken) == "" {
		return UsageError{fmt.Errorf("the service cannot read your Claude Code login: set %s to what `claude setup-token` prints", config.ClaudeToken)}
	}
	for _, preset := range provider.Presets() {
		if w.modelEnv[preset.KeyEnv] != "" && preset.Name != inUse {
			models = append(models, preset.Name+"/"+preset.Model)
		}
	}
	for _, model := range models {
		if err := w.runner.TryModel(ctx, model); err != nil {
			return err
		}
		w.checked = append(w.checked, services.Models.Provider(model))
		w.say("The model %s answers.", model)
	}
	if inUse != "openai" {
		// Named, it stays the default whatever other keys .env has or gains.
		w.Model = cmp.Or(w.Model, models[0])
	}
	return nil
}

// modelSecrets returns the changes to .env: the variables of the providers that
// answered, and no stale ones for the server that takes bare ids.
func (w *Wizard) modelSecrets() map[string]string {
	changes := map[string]string{"OPENAI_API_KEY": "", "OPENAI_BASE_URL": ""}
	for _, name := range w.checked {
		preset := provider.PresetFor(name)
		variables := []string{preset.KeyEnv, preset.AddressEnv}
		if name == provider.ClaudeCLI {
			variables = []string{config.ClaudeToken}
		}
		for _, variable := range slices.DeleteFunc(variables, func(v string) bool { return v == "" }) {
			changes[variable] = w.runner.Services().Config.Env(variable)
		}
	}
	return changes
}
