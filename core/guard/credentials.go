package guard

import (
	"path"
	"slices"
	"strings"

	"aiflow/core/text/lazy"
)

var (
	// The first group is the name, and one of the others the value.
	settingPattern = lazy.Regexp(`^(?:[^#=]*?[\s:/"'])??([\w.-]+)["']?\s*(?:=|:\s)\s*(?:"([^"]+)"|'([^']+)'|([^\s"'{\[].*?)(?:\s+#.*)?$)`)
	secretName     = lazy.Regexp(`(?i)(?:pass(?:w(?:or)?d|phrase)?|pwd?|secret|token|key|key_base|key-data|auth|credentials?|salt|pepper)(?:_?\d+|_(?:prod|live|dev)\w*)?$`)
	passwordField  = lazy.Regexp(`(?:^|\s)password\s+(\S+)|^(?:[^:\s#]+:){4}(\S+)$|://[^\s/:@]*:([^\s/@]+)@`)
	snakeCase      = lazy.Regexp(`^[a-z]+(?:_[a-z]+)+$`)
	surelySecret   = lazy.Regexp(`(?i)pass|pw|secret|token|credential|salt|pepper|api|app|access|private|sign|crypt|master|jwt|hmac|auth_?key|://|^[^=]*:$`)
)

// HoldsCredentials says whether a file exists to hold keys and passwords.
func HoldsCredentials(name string) bool {
	base := strings.ToLower(path.Base(name))
	if slices.ContainsFunc([]string{"example", "sample", "template", ".dist"}, func(sign string) bool { return strings.Contains(base, sign) }) {
		return false
	}
	return strings.HasPrefix(base, ".env.") || slices.Contains([]string{".env", ".tfvars"}, path.Ext(base)) || slices.Contains([]string{
		".envrc", ".dev.vars", ".npmrc", ".yarnrc", ".yarnrc.yml", ".pypirc", ".netrc", ".pgpass", ".my.cnf", ".s3cfg", ".git-credentials", ".dockercfg",
		"credentials", "credentials.json", "credentials.toml", "kubeconfig", "secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml",
	}, base)
}

// credentialSpans goes by names alone, in a file that holds credentials.
func credentialSpans(line string) (spans []span) {
	line = strings.TrimRight(line, " \t\r\n")
	add := func(groups []int) {
		for pair := range slices.Chunk(groups, 2) {
			if pair[0] >= 0 && isValue(line[pair[0]:pair[1]]) {
				spans = append(spans, span{from: pair[0], to: pair[1]})
			}
		}
	}
	// A setting that was commented out holds a key all the same.
	skipped := len(line) - len(strings.TrimLeft(line, "#; \t"))
	if at := settingPattern().FindStringSubmatchIndex(strings.Repeat(" ", skipped) + line[skipped:]); at != nil {
		if secretName().MatchString(line[at[2]:at[3]]) {
			add(at[4:])
		} else if !strings.Contains(line, "://") {
			return nil
		}
	}
	if skipped == 0 || line[0] != '#' {
		for _, at := range passwordField().FindAllStringSubmatchIndex(line, -1) {
			add(at[2:])
		}
	}
	return spans
}

// namesField tells a setting such as PARTITION_KEY=organization_id, whose value is a name that the
// code uses too, from one such as SECRET_KEY=our_own_words.
func namesField(before, value string) bool {
	return snakeCase().MatchString(value) && !surelySecret().MatchString(before)
}

// isValue rules out switches, marks, and references to a value that is kept elsewhere.
func isValue(text string) bool {
	return !strings.HasPrefix(text, "${") && !strings.HasPrefix(text, "$(") && !strings.Contains(text, "[secret") && !strings.Contains(text, "[masked") &&
		!slices.Contains([]string{"true", "false", "yes", "no", "on", "off", "0", "1", "none", "null", "="}, strings.ToLower(text))
}
