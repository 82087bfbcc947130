package config

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Local servers take placeholder keys such as "none" or "ollama". Masking
// those would mangle ordinary text and protect nothing.
const shortestSecret = 8

// A masker lists secrets, longest first, since one may hold another.
type masker []string

// newMasker knows each secret as it is, and as an address, JSON or a quoted argument spells it.
func newMasker(secrets []string) masker {
	var m masker
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	for _, secret := range secrets {
		if len(secret) < shortestSecret {
			continue
		}
		for _, form := range []string{secret, url.QueryEscape(secret), url.User(secret).String()} {
			inJSON, _ := json.Marshal(form) // a string always marshals
			m = append(m, form, string(inJSON[1:len(inJSON)-1]), quote(form))
		}
	}
	slices.SortFunc(m, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(m)
}

func (m masker) mask(text string) string {
	for _, secret := range m {
		text = strings.ReplaceAll(text, secret, "[masked by aiflow]")
	}
	return text
}

// Mask replaces every configured secret in text, which may be JSON.
func (c *Config) Mask(text string) string { return c.mask.mask(text) }

// MaskLogin replaces the secrets of an address that is not among the settings.
func MaskLogin(address, text string) string { return newMasker(addressSecrets(address)).mask(text) }

// MaskCommand also hides the logins of the addresses in a command line. Mask must
// leave those alone, since a run needs them to read a private feed.
func (c *Config) MaskCommand(line string) string {
	line = passwordInAddress().ReplaceAllString(c.Mask(line), "${1}xxxxx@")
	return keyInQuery().ReplaceAllString(line, "${1}xxxxx")
}

var (
	passwordInAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(://[^/\s:@]*:)[^/\s]*@`) })
	keyInQuery        = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)([?&][\w-]*(?:token|key|secret|auth|password|sig)[\w-]*=)[^&\s"']+`)
	})
)

func (c *Config) secrets() []string {
	// An echo may encode the bot token's colon in any way, so the half after it counts alone too.
	_, botSecret, _ := strings.Cut(c.Telegram.Token, ":")
	secrets, search := slices.Concat(c.env.traceSecrets(), c.flowSecrets, []string{c.Telegram.Token, botSecret}), c.Search
	addresses := []Address{
		Address(c.Database), c.Telegram.APIURL, Address(c.env["SEARXNG_URL"]),
		search.SearXNGURL, search.BraveURL, search.TavilyURL, search.DuckDuckGoURL, search.WikipediaURL,
	}
	for _, p := range c.Providers {
		secrets, addresses = append(secrets, p.APIKey), append(addresses, p.BaseURL)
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
