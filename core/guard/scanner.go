package guard

import (
	"cmp"
	"slices"
	"strings"
)

// The marks that stand in place of secrets.
const (
	// SecretMark hides what the scanner takes for a secret.
	SecretMark = "[secret]"
	// DoubtMark hides what may be one, or part of one, but is not worth a report.
	DoubtMark = "[masked]"
	// OwnMark hides a secret from aiflow's own settings.
	OwnMark = "[masked by aiflow]"
)

// A span is where a secret stands in a line. One without a kind is in doubt.
type span struct {
	from, to int
	kind     string
	generic  bool
}

func (s span) mark() string {
	if s.kind == "" {
		return DoubtMark
	}
	return SecretMark
}

// A Scanner finds secrets in the lines of one text, in order, since a private key
// spans several.
type Scanner struct {
	// credentials is set for a file that holds them, and diffed while a diff shows one.
	credentials, diffed bool
	inKey, reported     bool
}

// NewScanner takes the path of the file that the text is from, or "". In a file such as
// .env or .npmrc it hides every password, however plain that looks.
func NewScanner(path string) *Scanner { return &Scanner{credentials: HoldsCredentials(path)} }

// A Finding is what a line hid.
type Finding struct {
	// Kind names the secret that starts on the line, such as "GitHub token", if one does.
	Kind string
	// Value is that secret, or this line's part of a private key.
	Value string
}

// Line returns the next line with its secrets masked.
func (s *Scanner) Line(text string) (string, Finding) {
	var found Finding
	continues := s.inKey && s.reported
	masked := replaceSpans(text, s.spans(text), func(at span) string {
		if found.Kind = cmp.Or(found.Kind, at.kind); at.kind != "" || continues {
			found.Value += text[at.from:at.to]
		}
		return at.mark()
	})
	return masked, found
}

// Mask hides the secrets in text, and keeps its lines.
func Mask(text string) string { return MaskFile("", text) }

// MaskFile is Mask for the content of a file.
func MaskFile(path, text string) string {
	return scan(path, text, func(_ string, at span) string { return at.mark() })
}

// scan replaces each secret in text by what mark returns for its line and its place in that.
func scan(path, text string, mark func(line string, at span) string) string {
	s := NewScanner(path)
	var out strings.Builder
	copied, read := 0, 0
	for line := range strings.Lines(text) {
		if spans := s.spans(line); len(spans) > 0 {
			out.WriteString(text[copied:read])
			out.WriteString(replaceSpans(line, spans, func(at span) string { return mark(line, at) }))
			copied = read + len(line)
		}
		read += len(line)
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func replaceSpans(line string, spans []span, mark func(span) string) string {
	if len(spans) == 0 {
		return line
	}
	var out strings.Builder
	done := 0
	for _, at := range spans {
		out.WriteString(line[done:at.from])
		out.WriteString(mark(at))
		done = at.to
	}
	return out.String() + line[done:]
}

// spans returns the secrets of the next line, in order and without overlap.
func (s *Scanner) spans(line string) []span {
	from, to := longestBase64(line)
	if s.inKey && (to-from >= 40 || s.reported && to > from && !strings.Contains(line, "-----") && len(strings.Fields(line[from:])) == 1) {
		if !s.reported {
			s.reported = true
			return []span{{from: from, to: to, kind: kindPrivateKey}}
		}
		s.inKey = to-from >= 40
		return []span{{from: from, to: to}}
	}
	opens := strings.Contains(line, "-----BEGIN") && strings.Contains(line, "PRIVATE KEY") && !strings.Contains(line, "-----END")
	keyHeader := s.inKey && !s.reported && (strings.TrimSpace(line) == "" || strings.Contains(line, ": "))
	s.inKey, s.reported = opens || keyHeader, false

	spans := ruleSpans(line, 0)
	if strings.Contains(line, `\n`) {
		// A file that is quoted in JSON or in a log has its lines in one.
		at := 0
		for part := range strings.SplitSeq(line, `\n`) {
			spans = append(spans, ruleSpans(part, at)...)
			at += len(part) + len(`\n`)
		}
	}
	if run := line[from:to]; (len(run) == 64 || len(run) == 70) && to == len(strings.TrimRight(line, "\r\n")) &&
		isMixed(run) && !isIdentifier(run) && (from == 0 || strings.ContainsRune(" \t:", rune(line[from-1]))) {
		// A hunk or a search result can show the middle of a key without its first line.
		spans = append(spans, span{from: from, to: to})
	}
	if name, heads := strings.CutPrefix(line, "+++ "); heads || strings.HasPrefix(line, "--- ") {
		name, _, _ = strings.Cut(strings.TrimSpace(strings.TrimPrefix(name, "--- ")), "\t")
		s.diffed = HoldsCredentials(name) || heads && s.diffed
	} else if s.diffed = s.diffed && line != "" && strings.ContainsRune("+- @\\", rune(line[0])); s.diffed {
		for _, at := range credentialSpans(line[1:]) {
			spans = append(spans, span{from: at.from + 1, to: at.to + 1})
		}
	}
	if s.credentials {
		spans = append(spans, credentialSpans(line)...)
	}
	return merge(spans)
}

// ruleSpans applies the rules to text that stands at offset in its line.
func ruleSpans(text string, offset int) (spans []span) {
	if !hasLongWord(text) {
		return nil
	}
	lower := strings.ToLower(text)
	for _, r := range rules() {
		if !slices.ContainsFunc(r.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			continue
		}
		for _, at := range r.pattern().FindAllStringSubmatchIndex(text, -1) {
			// A backslash at the end belongs to the quote that follows.
			value := strings.TrimRight(text[at[2]:at[3]], `\`)
			if value != "" && r.likely(value) && (r.unless == nil || !r.unless().MatchString(text[at[0]:at[2]])) {
				spans = append(spans, span{offset + at[2], offset + at[2] + len(value), r.kind, r.generic})
			}
		}
	}
	return spans
}

// hasLongWord spares most lines the rules, since a secret has 16 characters or more,
// or at least 6 with a digit among them.
func hasLongWord(text string) bool {
	length, digit := 0, false
	for i := range len(text) {
		c := text[i]
		if length, digit = length+1, digit || '0' <= c && c <= '9'; c <= ' ' || c == '"' || c == '\'' {
			length, digit = 0, false
		} else if length >= 16 || length >= 6 && digit {
			return true
		}
	}
	return false
}

// merge joins the spans that overlap. Of two that start alike, the earlier rule names the kind.
func merge(spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return a.from - b.from })
	merged := spans[:0]
	for _, next := range spans {
		if len(merged) == 0 || next.from >= merged[len(merged)-1].to {
			merged = append(merged, next)
			continue
		}
		last := &merged[len(merged)-1]
		if last.to = max(last.to, next.to); next.kind != "" && (last.kind == "" || last.generic && !next.generic) {
			last.kind, last.generic = next.kind, next.generic
		}
	}
	return merged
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
