package guard

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"aiflow/core/text/lazy"
)

const (
	kindPrivateKey = "private key"
	kindWebToken   = "JSON web token"
	kindLogin      = "password in an address"
	kindPassword   = "password or key"
	kindHeader     = "authorization header"
)

// IsHomeMade says whether anybody can make a secret of a Finding's kind, with no service to issue it.
func IsHomeMade(kind string) bool {
	return slices.Contains([]string{kindPrivateKey, kindWebToken, kindLogin, kindPassword, kindHeader}, kind)
}

// A rule's first group is the secret. Its pattern runs only on lines that, in
// lower case, hold one of the clues.
type rule struct {
	kind    string
	clues   []string
	pattern func() *regexp.Regexp
	likely  func(string) bool
	// generic says that only the words around the value make it a secret, and no vendor's prefix.
	generic bool
	// unless, if set, rules a match out by the text that leads up to the secret.
	unless func() *regexp.Regexp
}

var rules = sync.OnceValue(func() []rule {
	const (
		name  = `(?i)(?:passw(?:or)?d|secret|token|(?:api|access|private|secret|account|signing|encryption)[_-]?key)`
		clues = "passw secret token _key -key apikey accesskey privatekey accountkey signingkey encryptionkey"
	)
	r := func(kind, clues, expression string, likely func(string) bool) rule {
		return rule{kind: kind, clues: strings.Fields(clues), pattern: lazy.Regexp(expression), likely: likely}
	}
	generic := func(kind, clues, expression string, likely func(string) bool) rule {
		found := r(kind, clues, expression, likely)
		found.generic = true
		return found
	}
	// A long and scrambled value counts under more names, and anywhere in a line.
	aboutSecret := lazy.Regexp(`(?i:[_.-](?:id|hash|digest|sha\d*|ur[il]|address|path|file|name|type))\W*$|(?:I[Dd]|Hash|Digest|UR[IL]|Ur[il]|Address|Path|File|Name|Type)\W*$`)
	wide := func(value string, likely func(string) bool) rule {
		const name = `(?i:pass(?:w(?:or)?d|phrase)?|pwd|secret|token|credentials?|(?:api|access|private|secret|account|signing|encryption|master|app|auth|hmac|session|license)[_-]?key)(?:[_.A-Z\d-][\w.-]{0,30})?`
		found := generic(kindPassword, "pass pwd secret token credential key", strings.ReplaceAll(value, "NAME", name), likely)
		found.unless = aboutSecret
		return found
	}
	const (
		// Quotes may be escaped, as they are in a log line or in JSON.
		assign = `\\*["']?\]?(?:\s*:\s*\w+| string)?\s*(?::=|=>|[:=])\s*\\*`
		quoted = `["'\x60]([^\s"'\x60]{16,})["'\x60]`
		bare   = `([^\s"'\x60;,()<>\[\]{}\\]{16,})(?:$|[\s"'\x60;,)<}\]\\])`
	)
	unquoted := func(value string) bool { return isScrambled(value) && !typeName().MatchString(value) }
	return []rule{
		r(kindPrivateKey, "-----begin", `-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\\r|\\n| )*([A-Za-z0-9+/][A-Za-z0-9+/=\\ ]{39,})`, isMixed),
		r("AWS access key", "akia asia", `\b((?:AKIA|ASIA)[A-Z0-9]{16})\b`, isFilledIn),
		r("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", `\b(gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})`, isFilledIn),
		r("GitLab token", "glpat-", `\b(glpat-[\w-]{20,})`, isFilledIn),
		r("Slack token", "xox hooks.slack", `\b(xox[abeprs]-\d[\w-]{15,}|hooks\.slack\.com/services/T\w+/B\w+/\w{20,})`, isFilledIn),
		r("Stripe key", "k_live_ whsec_", `\b((?:[sr]k_live|whsec)_[A-Za-z0-9]{16,})`, isFilledIn),
		r("API key", "sk- aiza npm_ pypi- hf_ sg.", `\b(sk-[\w-]{24,}|AIza[\w-]{35}|npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{50,}|hf_[A-Za-z0-9]{34}|SG\.[\w-]{22}\.[\w-]{43})`, isRandom),
		r("Telegram bot token", ":aa", `(\d{8,12}:AA[\w-]{30,})`, isFilledIn),
		r(kindWebToken, "eyj", `\b(eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,})`, isFilledIn),
		generic(kindLogin, "://", `://[^\s/:@"']*:([^\s/@"']{6,})@[\w\[]`, isRandom),
		generic(kindHeader, "bearer basic", `\b(?:Bearer|Basic) ([\w+/.=-]{20,})`, isRandom),
		generic(kindPassword, clues, name+assign+`["'\x60]([^\s"'\x60]{8,})["'\x60]`, isRandom),
		generic(kindPassword, clues, name+`(?:=|: +| = )([\w+/=!@#%^&*~-]{10,})\s*(?:\s#.*)?$`, func(s string) bool {
			return len(firstParameter(s)) >= 10 && isRandom(s) && !isIdentifier(s) && !typeName().MatchString(s)
		}),
		wide(`NAME`+assign+quoted, isScrambled),
		wide(`NAME\s*[:=]\s*`+bare, unquoted),
		wide(`(?:--|\bENV )[\w-]*NAME +["']?`+bare, isScrambled),
	}
})

// typeName matches what follows a name in an annotation: a class in a module, such as
// ed25519.Ed25519PrivateKey, or the class of a key alone. Algorithms put digits into both.
var typeName = lazy.Regexp(`^(?:(?:[a-z_]+\d*(?:[a-z]\d)?\.)+(?:` + algorithm + `)?(?:[A-Z][a-z]{2,}){2,}|` +
	`(?:[a-z_][a-z\d_]*\.)*` + algorithm + `(?:Private|Public|Secret|Signing|Verifying)Key(?:[A-Z][a-z]+)*):?$`)

const algorithm = `[A-Z]+[a-z]*\d*(?:[A-Za-z]\d)?`

// isFilledIn rules out placeholders, and values that are filled in elsewhere.
func isFilledIn(value string) bool {
	lower := strings.ToLower(value)
	return !slices.ContainsFunc([]string{
		"example", "xxxx", "0000000", "your", "changeme", "placeholder", "dummy", "fake", "sample", "redacted",
		"${", "$(", "{{", "%s", "%(", "...", "***", "[secret", "[masked",
	}, func(sign string) bool { return strings.Contains(lower, sign) })
}

// isRandom asks more of a value that no vendor's prefix vouches for.
func isRandom(value string) bool {
	lower := strings.ToLower(value)
	return isFilledIn(value) && !isSentence(value) && strings.ContainsFunc(value, unicode.IsLetter) &&
		(strings.ContainsFunc(value, unicode.IsDigit) || len(value) >= 20 && isMixed(value) && !isIdentifier(value) && !strings.ContainsAny(value, "-_.")) &&
		!strings.ContainsAny(value[:1], "$<{[/.") && (value != strings.ToUpper(value) || !strings.Contains(value, "_")) &&
		!slices.ContainsFunc([]string{"test", "password", "token", "123456", "abcdef", "://", "sha256", "pbkdf2"},
			func(sign string) bool { return strings.Contains(lower, sign) })
}

// isSentence knows a message in a script that has no spaces, or whose spaces are not ASCII.
func isSentence(value string) bool {
	foreign, all := 0, 0
	for _, r := range value {
		if all++; r > unicode.MaxASCII && unicode.IsSpace(r) {
			return true
		} else if r > unicode.MaxASCII && !unicode.IsUpper(r) && !unicode.IsLower(r) {
			foreign++
		}
	}
	return 2*foreign > all
}

// isScrambled tells a drawn value from a name or an expression by how often it
// switches between digits, capitals and small letters.
func isScrambled(value string) bool {
	value = firstParameter(value)
	if name := strings.TrimLeft(value, "&*"); name != value && isIdentifier(name) && !strings.ContainsFunc(name, unicode.IsDigit) {
		return false // a pointer
	}
	receiver, _, dotted := strings.Cut(value, ".")
	isSelector := dotted && len(receiver) >= 3 && !strings.ContainsFunc(receiver, func(r rune) bool { return !unicode.IsLower(r) && r != '_' })
	if len(value) < 16 || isSelector || isSentence(value) || !isFilledIn(value) || strings.Contains(value, "://") || strings.ContainsAny(value[:1], "$.~") {
		return false
	}
	switches, last := 0, ' '
	for _, r := range value {
		isWordStart := unicode.IsUpper(last) && unicode.IsLower(r)
		if isAlphanumeric(last) && isAlphanumeric(r) && !isWordStart && (unicode.IsDigit(last) != unicode.IsDigit(r) || unicode.IsUpper(last) != unicode.IsUpper(r)) {
			switches++
		}
		last = r
	}
	// A name this long would have capitals or separators between its words.
	isOneRun := !isMixed(value) && !strings.ContainsAny(value, "_-./:")
	return isOneRun && switches >= 2 || 3*switches >= len(value) || !isIdentifier(value) && (4*switches >= len(value) || switches >= 3 && isRandom(value))
}

// firstParameter leaves out the rest of a query, as in VALUE&page=2.
func firstParameter(value string) string {
	first, rest, _ := strings.Cut(value, "&")
	if name, _, ok := strings.Cut(rest, "="); ok && name == strings.ToLower(name) {
		return first
	}
	return value
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isMixed(value string) bool {
	return strings.ContainsFunc(value, unicode.IsUpper) && strings.ContainsFunc(value, unicode.IsLower)
}

// isIdentifier says whether a value reads as words: most of it is long runs of
// small letters.
func isIdentifier(value string) bool {
	inWords := 0
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLower(r) }) {
		if len(word) >= 4 {
			inWords += len(word)
		}
	}
	return 2*inWords > len(value) && !strings.ContainsAny(value, "!@#%^&*+/")
}
