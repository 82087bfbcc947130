package change

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	// secretMark is also what the runtime leaves in place of aiflow's own keys.
	secretMark = "[secret]"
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
}

var rules = sync.OnceValue(func() []rule {
	const (
		name  = `(?i)(?:passw(?:or)?d|secret|token|(?:api|access|private|secret|account|signing|encryption)[_-]?key)`
		clues = "passw secret token _key -key apikey accesskey privatekey accountkey signingkey encryptionkey"
	)
	r := func(kind, clues, pattern string, likely func(string) bool) rule {
		return rule{kind, strings.Fields(clues), regexp.MustCompile(pattern), likely}
	}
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
		r("password or key", clues, name+`(?:=|: +| = )([\w+/=!@#%^&*~-]{10,})\s*(?:\s#.*)?$`, func(s string) bool { return isRandom(s) && !isIdentifier(s) }),
	}
})

// isFilledIn rules out placeholders, and values that are filled in elsewhere.
func isFilledIn(value string) bool {
	lower := strings.ToLower(value)
	return !slices.ContainsFunc([]string{
		"example", "xxxx", "0000000", "your", "changeme", "placeholder", "dummy", "fake", "sample", "redacted",
		"${", "$(", "{{", "%s", "%(", "...", "***", secretMark,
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
type masker struct{ inKey, reported bool }

// line returns the masked line, and the kind of the secret that starts on it.
func (m *masker) line(text string) (masked, kind string) {
	if from, to := longestBase64(text); m.inKey && (to-from >= 40 || m.reported && to > from && !strings.Contains(text, "-----") && len(strings.Fields(text[from:])) == 1) {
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
	return applyRules(text)
}

func applyRules(text string) (masked, kind string) {
	lower := strings.ToLower(text)
	for _, r := range rules() {
		if !slices.ContainsFunc(r.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			continue
		}
		var out strings.Builder
		done := 0
		for _, at := range r.pattern.FindAllStringSubmatchIndex(text, -1) {
			if r.likely(text[at[2]:at[3]]) {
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

func (c *Change) maskSecrets() {
	for _, f := range c.Files {
		for _, h := range f.Hunks {
			var before, after masker
			for i, line := range h.Lines {
				var masked, kind string
				if line.Op != "+" {
					masked, _ = before.line(line.Text)
				}
				if line.Op != "-" {
					masked, kind = after.line(line.Text)
				}
				if h.Lines[i].Text = masked; kind != "" && line.Op == "+" {
					c.Secrets = append(c.Secrets, newSecret(f.Path, h.Lines[i], kind))
				}
			}
		}
	}
	c.ReportMasked()
}

// ReportMasked adds to Secrets the added lines in which the runtime has masked one
// of aiflow's own keys. The journal masks too, so call it on what a step returns.
func (c *Change) ReportMasked() {
	// Straight after a name, the mask's text is more likely an index: keys[secret].
	masked := regexp.MustCompile(`(?:^|[^\w\])])` + regexp.QuoteMeta(secretMark))
	reported := map[Secret]bool{}
	for _, s := range c.Secrets {
		reported[Secret{Path: s.Path, Line: s.Line}] = true
	}
	for _, f := range c.Files {
		for _, h := range f.Hunks {
			for _, line := range h.Lines {
				if line.Op == "+" && strings.Contains(line.Text, secretMark) && masked.MatchString(line.Text) &&
					!reported[Secret{Path: f.Path, Line: line.New}] {
					c.Secrets = append(c.Secrets, newSecret(f.Path, line, "key from aiflow's own settings"))
				}
			}
		}
	}
}

// newSecret quotes no more of a long line than what surrounds the secret.
func newSecret(path string, line Line, kind string) Secret {
	const around = 120
	at := strings.Index(line.Text, secretMark)
	quote := line.Text[max(at-around, 0):min(at+around, len(line.Text))]
	return Secret{Path: path, Line: line.New, Kind: kind, Masked: strings.ToValidUTF8(strings.TrimSpace(quote), "")}
}
