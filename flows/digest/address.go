package digest

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"aiflow/core/flow"
)

// mask is what url.URL.Redacted puts for a password.
const mask = "xxxxx"

func isFile(address string) bool { return flow.Location(address).IsFile() }

// host is empty for a file.
func host(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}

// redact hides a password, even in an address that does not parse. It is for
// results that a program reads; text for people gets conceal.
func redact(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		if _, has := parsed.User.Password(); has {
			return parsed.Redacted()
		}
		return address
	}
	scheme, rest, _ := strings.Cut(address, "://")
	if at := strings.LastIndexByte(rest, '@'); at >= 0 {
		return scheme + "://" + mask + rest[at:]
	}
	return address
}

// conceal hides all that may be the key to a private feed: the password, the
// query's values, and a user or a part of the path that looks like a token.
func conceal(address string) string {
	page, query, hasQuery := strings.Cut(redact(address), "?")
	if scheme, rest, ok := strings.Cut(page, "://"); ok {
		parts := strings.Split(rest, "/")
		if user, server, ok := strings.Cut(parts[0], "@"); ok && isToken(user) {
			parts[0] = mask + "@" + server
		}
		for i := 1; i < len(parts); i++ {
			if isToken(parts[i]) {
				parts[i] = mask
			}
		}
		page = scheme + "://" + strings.Join(parts, "/")
	}
	if !hasQuery {
		return page
	}
	parameters := strings.Split(query, "&")
	for i, parameter := range parameters {
		if name, _, ok := strings.Cut(parameter, "="); ok && !isToken(name) {
			parameters[i] = name + "=" + mask
		} else {
			parameters[i] = mask
		}
	}
	return page + "?" + strings.Join(parameters, "&")
}

// isToken looks for a UUID, or for 16 letters and digits in a row with a digit
// among them, which words and dates do not make.
func isToken(text string) bool {
	runs := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	var lengths []int
	for _, run := range runs {
		if len(run) >= 16 && strings.ContainsFunc(run, unicode.IsDigit) {
			return true
		}
		lengths = append(lengths, len(run))
	}
	return len(lengths) >= 5 && slices.Equal(lengths[:5], []int{8, 4, 4, 4, 12})
}
