package config

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"aiflow/core/guard"
)

// Mask hides every secret in text: those of the settings, and any that has the looks of one.
func (c *Config) Mask(text string) string { return c.Secrets().Mask(text) }

// Secrets knows the secrets of the settings.
func (c *Config) Secrets() *guard.Masker { return cmp.Or(c.mask, new(guard.Masker)) }

// MaskLogin replaces the secrets of an address that is not among the settings.
func MaskLogin(address, text string) string {
	return guard.NewMasker(addressSecrets(address)).Mask(text)
}

// MaskCommand also hides the logins of the addresses in a command line.
func (c *Config) MaskCommand(line string) string { return c.Secrets().Command(line) }

// Feeds returns the texts among the settings that name feeds, whose logins the history of format 1 may hold.
func (c *Config) Feeds() []string {
	texts := strings.Split(c.env["AIFLOW_FEEDS"], ",")
	if section := c.sections["digest"]; section != nil {
		for _, node := range ast.Filter(ast.StringType, section) {
			texts = append(texts, node.(*ast.StringNode).Value)
		}
	}
	return texts
}

func (c *Config) secrets() []string {
	// An echo may encode the bot token's colon in any way, so the half after it counts alone too.
	_, botSecret, _ := strings.Cut(c.Telegram.Token, ":")
	secrets, search := slices.Concat(c.env.traceSecrets(), c.flowSecrets, []string{c.Telegram.Token, botSecret}), c.Search
	addresses := []Address{
		Address(c.Database), c.Telegram.APIURL, Address(c.env["SEARXNG_URL"]), Address(c.env["GITLAB_URL"]), Address(c.env["GITEA_URL"]),
		search.SearXNGURL, search.BraveURL, search.TavilyURL, search.DuckDuckGoURL, search.WikipediaURL,
	}
	for _, p := range c.Providers {
		secrets, addresses = append(secrets, p.APIKey), append(addresses, p.BaseURL)
	}
	for _, target := range c.Destinations {
		secrets = append(secrets, target.secrets()...)
	}
	for _, server := range c.MCP {
		secrets = append(secrets, server.secrets(c.env)...)
	}
	for name, value := range c.env {
		if namesSecret(name) {
			secrets = append(secrets, value)
		} else if endsIn(name, "PROXY", "_API_URL", "_INDEX_URL", "_REGISTRY") {
			addresses = append(addresses, Address(value))
		}
	}
	for _, address := range addresses {
		secrets = append(secrets, addressSecrets(string(address))...)
	}
	return secrets
}

// secrets goes by the keys' names, as package flow promises: a flow outside this
// module has no other way to mark one. Lists and a flow.Location are left alone,
// since a run must store a private feed's address to read it.
func (f Fields) secrets() (secrets []string) {
	for key, field := range f {
		switch {
		case field.Type() != reflect.TypeFor[string]():
		case namesSecret(key):
			secrets = append(secrets, field.String())
		case endsIn(key, "_URL"):
			secrets = append(secrets, addressSecrets(field.String())...)
		}
	}
	return secrets
}

func namesSecret(name string) bool {
	return endsIn("_"+name, "_KEY", "APIKEY", "_TOKEN", "_SECRET", "PASSWORD", "_PASS")
}

func endsIn(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToUpper(name), ending) })
}

// addressSecrets returns an address's password, and the values that its query names as keys.
func addressSecrets(address string) []string {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	password, _ := u.User.Password()
	secrets := []string{password}
	if password != "" {
		secrets = append(secrets, base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password))) // as HTTP sends it
	}
	for name, values := range u.Query() {
		if namesSecret(name) {
			secrets = append(secrets, values...)
		}
	}
	return secrets
}

// headerSecrets returns a header's value, and what follows a scheme such as Bearer.
func headerSecrets(value string) []string {
	_, afterScheme, _ := strings.Cut(value, " ")
	return []string{value, afterScheme}
}
