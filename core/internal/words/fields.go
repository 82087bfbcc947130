// Package words turns a typed line into arguments. It reads what phones make of
// typing, too: a long dash for two hyphens, and curly quotes for straight ones.
package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const quoteMarks = `"'“”„‘’‚«»`

// closers returns the marks that close the quote that r opens, or "" if it opens none.
func closers(r rune) string {
	switch r {
	case '"', '\'':
		return string(r)
	case '“', '”', '„':
		return "”“"
	case '‘', '‚':
		return "’‘"
	case '«':
		return "»"
	case '»':
		return "«"
	}
	return ""
}

// Fields splits a line into words, much as a shell would, and expands nothing.
//
// A quote, straight or curly, opens at the start of a word or after "=", so the
// apostrophe of "what's" is a letter. A backslash escapes a space, a quote mark
// or itself, and within "straight double quotes" only the last two; before
// anything else, and within other quotes, it is a backslash.
func Fields(line string) ([]string, error) {
	var fields []string
	for line = trimLeft(line); line != ""; line = trimLeft(line) {
		field, rest, err := nextWord(line)
		if err != nil {
			return nil, err
		}
		fields, line = append(fields, field), rest
	}
	return fields, nil
}

// Join returns a line that Fields turns back into args.
func Join(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		if arg == "" || strings.ContainsFunc(arg, isSpecial) {
			arg = `"` + strings.ReplaceAll(strings.ReplaceAll(arg, `\`, `\\`), `"`, `\"`) + `"`
		}
		quoted[i] = arg
	}
	return strings.Join(quoted, " ")
}

func isSpecial(r rune) bool {
	return unicode.IsSpace(r) || r == '\\' || strings.ContainsRune(quoteMarks, r)
}

// nextWord reads line up to its first space outside quotes.
func nextWord(line string) (word, rest string, err error) {
	var out strings.Builder
	mayOpen := true
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		next, nextSize := utf8.DecodeRuneInString(line[size:])
		switch {
		case unicode.IsSpace(r):
			return out.String(), line, nil
		case mayOpen && closers(r) != "":
			if line, err = readQuoted(&out, r, line[size:]); err != nil {
				return "", "", err
			}
			continue
		case r == '\\' && isSpecial(next):
			line, size = line[size:], nextSize
		}
		out.WriteString(line[:size])
		line, mayOpen = line[size:], r == '='
	}
	return out.String(), "", nil
}

// readQuoted copies line up to the end of a quote, and returns what follows.
func readQuoted(out *strings.Builder, opener rune, line string) (rest string, err error) {
	ends := closers(opener)
	for rest = line; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		next, _ := utf8.DecodeRuneInString(rest[size:])
		isApostrophe := (r == '\'' || r == '’') && unicode.IsLetter(next)
		switch {
		case strings.ContainsRune(ends, r) && !isApostrophe:
			return rest[size:], nil
		case opener == '"' && r == '\\' && (next == '"' || next == '\\'):
			rest = rest[size:]
		}
		out.WriteString(rest[:size])
		rest = rest[size:]
	}
	// The text is not repeated: a line from the config may hold a secret.
	return "", fmt.Errorf("the quote opened with %c is not closed: end it with %.1s", opener, ends)
}

func trimLeft(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }

// cutAtSpace cuts text before its first space.
func cutAtSpace(text string) (token, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// Cut returns the first n words of a line, as Fields does, and then the rest as typed.
// A rest that is one quotation loses its quotes.
func Cut(line string, n int) (fields []string, err error) {
	for line = trimLeft(line); line != "" && len(fields) < n; line = trimLeft(line) {
		var field string
		if field, line, err = nextWord(line); err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	if whole, err := Fields(line); err == nil && len(whole) <= 1 {
		return append(fields, whole...), nil
	}
	return append(fields, line), nil
}
