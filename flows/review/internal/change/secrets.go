package change

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	secretMark = "[secret]"
	// runtimeMark is what the runtime leaves in place of aiflow's own keys.
	runtimeMark = "[masked by aiflow]"
	// doubtMark hides what may be part of a key, but is not worth a report.
	doubtMark = "[masked]"

	kindPrivateKey = "private key"
)

// A rule's first group is the secret. Its pattern runs only on lines that, in
// lower case, hold one of the clues.
type rule struct {
	kind    string
	clues   []string
	pattern *regexp.Regexp
	likely  func(string) bool
	// unless, if set, rules a match out by the text that leads up to the secret.
	unless *regexp.Regexp
}

var rules = sync.OnceValue(func() []rule {
	const (
		name  = `(?i)(?:passw(?:or)?d|secret|token|(?:api|access|private|secret|account|signing|encryption)[_-]?key)`
		clues = "passw secret token _key -key apikey accesskey privatekey accountkey signingkey encryptionkey"
	)
	r := func(kind, clues, pattern string, likely func(string) bool) rule {
		return rule{kind, strings.Fields(clues), regexp.MustCompile(pattern), likely, nil}
	}
	// A long and scrambled value counts under more names, and anywhere in a line.
	aboutSecret := regexp.MustCompile(`(?i:[_.-](?:id|hash|digest|sha\d*|ur[il]|address|path|file|name|type))\W*$|(?:I[Dd]|Hash|Digest|UR[IL]|Ur[il]|Address|Path|File|Name|Type)\W*$`)
	wide := func(value string) rule {
		const name = `(?i:pass(?:w(?:or)?d|phrase)?|pwd|secret|token|credentials?|(?:api|access|private|secret|account|signing|encryption|master|app|auth|hmac|session|license)[_-]?key)(?:[_.A-Z\d-][\w.-]{0,30})?`
		found := r("password or key", "pass pwd secret token credential key", strings.ReplaceAll(value, "NAME", name), isScrambled)
		found.unless = aboutSecret
		return found
	}
	const (
		quoted = `["'\x60]([^\s"'\x60]{16,})["'\x60]`
		bare   = `([^\s"'\x60;,()<>\[\]{}\\]{16,})(?:$|[\s"'\x60;,)<}\]\\])`
	)
	return []rule{
		r(kindPrivateKey, "-----begin", `-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\\r|\\n| )*([A-Za-z0-9+/][A-Za-z0-9+/=\\ ]{39,})`, isMixed),
		r("AWS access key", "akia asia", `\b((?:AKIA|ASIA)[A-Z0-9]{16})\b`, isFilledIn),
		r("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", `\b(gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})`, isFilledIn),
		r("GitLab token", "glpat-", `\b(glpat-[\w-]{20,})`, isFilledIn),
		r("Slack token", "xox hooks.slack", `\b(xox[abeprs]-\d[\w-]{15,}|hooks\.slack\.com/services/T\w+/B\w+/\w{20,})`, isFilledIn),
		r("Stripe key", "k_live_ whsec_", `\b((?:[sr]k_live|whsec)_[A-Za-z0-9]{16,})`, isFilledIn),
		r("API key", "sk- aiza npm_ pypi- hf_ sg.", `\b(sk-[\w-]{24,}|AIza[\w-]{35}|npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{50,}|hf_[A-Za-z0-9]{34}|SG\.[\w-]{22}\.[\w-]{43})`, isRandom),
		r("Telegram bot token", ":aa", `(\d{8,12}:AA[\w-]{30,})`, isFilledIn),
		r("JSON web token", "eyj", `\b(eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,})`, isFilledIn),
		r("password in an address", "://", `://[^\s/:@"']*:([^\s/@"']{6,})@[\w\[]`, isRandom),
		r("authorization header", "bearer basic", `\b(?:Bearer|Basic) ([\w+/.=-]{20,})`, isRandom),
		r("password or key", clues, name+`["']?\]?(?:\s*:\s*\w+| string)?\s*(?::=|=>|[:=])\s*["'`+"`"+`]([^\s"'`+"`"+`]{8,})["'`+"`"+`]`, isRandom),
		r("password or key", clues, name+`(?:=|: +| = )([\w+/=!@#%^&*~-]{10,})\s*(?:\s#.*)?$`, func(s string) bool { return len(firstParameter(s)) >= 10 && isRandom(s) && !isIdentifier(s) }),
		wide(`NAME["']?\]?(?:\s*:\s*\w+| string)?\s*(?::=|=>|[:=])\s*` + quoted),
		wide(`NAME\s*[:=]\s*` + bare),
		wide(`(?:--|\bENV )[\w-]*NAME +["']?` + bare),
	}
})

// isFilledIn rules out placeholders, and values that are filled in elsewhere.
func isFilledIn(value string) bool {
	lower := strings.ToLower(value)
	return !slices.ContainsFunc([]string{
		"example", "xxxx", "0000000", "your", "changeme", "placeholder", "dummy", "fake", "sample", "redacted",
		"${", "$(", "{{", "%s", "%(", "...", "***", secretMark, runtimeMark,
	}, func(sign string) bool { return strings.Contains(lower, sign) })
}

// isRandom asks more of a value that no vendor's prefix vouches for.
func isRandom(value string) bool {
	lower := strings.ToLower(value)
	return isFilledIn(value) && strings.ContainsFunc(value, unicode.IsLetter) &&
		(strings.ContainsFunc(value, unicode.IsDigit) || len(value) >= 20 && isMixed(value) && !isIdentifier(value) && !strings.ContainsAny(value, "-_.")) &&
		!strings.ContainsAny(value[:1], "$<{[/.") && (value != strings.ToUpper(value) || !strings.Contains(value, "_")) &&
		!slices.ContainsFunc([]string{"test", "password", "token", "123456", "abcdef", "://", "sha256", "pbkdf2"},
			func(sign string) bool { return strings.Contains(lower, sign) })
}

// isScrambled tells a drawn value from a name or an expression by how often it
// switches between digits, capitals and small letters.
func isScrambled(value string) bool {
	value = firstParameter(value)
	receiver, _, dotted := strings.Cut(value, ".")
	isSelector := dotted && len(receiver) >= 3 && !strings.ContainsFunc(receiver, func(r rune) bool { return !unicode.IsLower(r) && r != '_' })
	if len(value) < 16 || isSelector || !isFilledIn(value) || strings.Contains(value, "://") || strings.ContainsAny(value[:1], "$.~") {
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

// A masker reads lines in order, since a private key spans several.
type masker struct {
	inKey, reported bool
	// hidden is what was masked as a secret, or as the rest of a key, on the last line.
	hidden string
}

// line returns the masked line, and the kind of the secret that starts on it.
func (m *masker) line(text string) (masked, kind string) {
	m.hidden = ""
	if from, to := longestBase64(text); m.inKey && (to-from >= 40 || m.reported && to > from && !strings.Contains(text, "-----") && len(strings.Fields(text[from:])) == 1) {
		m.hidden = text[from:to]
		if !m.reported {
			m.reported, kind = true, kindPrivateKey
			return text[:from] + secretMark + text[to:], kind
		}
		m.inKey = to-from >= 40
		return text[:from] + doubtMark + text[to:], ""
	} else if run := text[from:to]; (len(run) == 64 || len(run) == 70) && to == len(strings.TrimRight(text, "\r\n")) &&
		isMixed(run) && !isIdentifier(run) && (from == 0 || strings.ContainsRune(" \t:", rune(text[from-1]))) {
		// A hunk or a search result can show the middle of a key without its first line.
		defer func() { masked = strings.Replace(masked, run, doubtMark, 1) }()
	}
	opens := strings.Contains(text, "-----BEGIN") && strings.Contains(text, "PRIVATE KEY") && !strings.Contains(text, "-----END")
	keyHeader := m.inKey && !m.reported && (strings.TrimSpace(text) == "" || strings.Contains(text, ": "))
	m.inKey, m.reported = opens || keyHeader, false
	return m.applyRules(text)
}

func (m *masker) applyRules(text string) (masked, kind string) {
	lower := strings.ToLower(text)
	var hidden strings.Builder
	for _, r := range rules() {
		if !slices.ContainsFunc(r.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			continue
		}
		var out strings.Builder
		done := 0
		for _, at := range r.pattern.FindAllStringSubmatchIndex(text, -1) {
			if r.likely(text[at[2]:at[3]]) && (r.unless == nil || !r.unless.MatchString(text[at[0]:at[2]])) {
				hidden.WriteString(text[at[2]:at[3]])
				out.WriteString(text[done:at[2]] + secretMark)
				done = at[3]
			}
		}
		if done > 0 {
			text = out.String() + text[done:]
			if kind == "" {
				kind = r.kind
			}
		}
	}
	m.hidden = hidden.String()
	return text, kind
}

func longestBase64(text string) (from, to int) {
	start := 0
	for i := range len(text) {
		if c := text[i]; ('a' > c || c > 'z') && ('A' > c || c > 'Z') && ('0' > c || c > '9') && c != '+' && c != '/' && c != '=' {
			start = i + 1
		} else if i+1-start > to-from {
			from, to = start, i+1
		}
	}
	return from, to
}

// Mask hides the secrets in text, and keeps its lines.
func Mask(text string) string {
	var m masker
	var out strings.Builder
	out.Grow(len(text))
	for line := range strings.Lines(text) {
		masked, _ := m.line(line)
		out.WriteString(masked)
	}
	return out.String()
}
