package words

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Split takes the flags out of a line, wherever they stand, and returns them as
// "--name" or "--name=value". The rest is prose, as typed but for the space
// around it and around the flags. takesValue gets a lower-case name without dashes.
//
// A flag starts with "--", "—" or "–". An unknown one is prose, unless it comes
// before any: then it is returned, for the caller to report. Nothing after "--",
// or within double quotes or backticks in the prose, is a flag.
func Split(line string, takesValue func(flag string) (takes, known bool)) (flags []string, prose string, err error) {
	var out strings.Builder
	var gap string
	unclosed := map[rune]bool{}
	for {
		rest := trimLeft(line)
		// Of the spaces on either side of a flag one is kept: the one with more lines.
		if space := line[:len(line)-len(rest)]; gap == "" || strings.Count(space, "\n") > strings.Count(gap, "\n") {
			gap = space
		}
		if rest == "" {
			return flags, strings.TrimSpace(out.String()), nil
		}
		token, after := cutAtSpace(rest)
		if out.Len() == 0 && endsFlags(token, after) {
			return flags, strings.TrimSpace(after), nil
		}
		if name, tail, ok := cutFlag(rest); ok {
			if takes, known := takesValue(name); known || out.Len() == 0 {
				var flag string
				if flag, line, err = readFlag(name, tail, takes && known); err != nil {
					return nil, "", err
				}
				flags = append(flags, flag)
				continue
			}
		}
		end := len(rest)
		if token != "--" {
			end = proseEnd(rest, unclosed)
		}
		out.WriteString(gap + rest[:end])
		line, gap = rest[end:], ""
	}
}

// endsFlags reports whether token is "--", or what a phone made of it in front
// of something that would be taken for a flag.
func endsFlags(token, after string) bool {
	if token == "—" || token == "–" {
		_, _, isFlag := cutFlag(trimLeft(after))
		return isFlag
	}
	return token == "--"
}

// cutFlag returns the name of the flag that text starts with, and all after it.
func cutFlag(text string) (name, tail string, ok bool) {
	for _, dash := range [...]string{"--", "—", "–"} {
		if text, ok := strings.CutPrefix(text, dash); ok {
			token, _ := cutAtSpace(text)
			typed, _, _ := strings.Cut(token, "=")
			name = strings.ToLower(typed)
			return name, text[len(typed):], isName(name) && 'a' <= name[0] && name[0] <= 'z'
		}
	}
	return "", "", false
}

// readFlag takes the flag's value, if it has one, off the text after its name.
func readFlag(name, tail string, takesValue bool) (flag, rest string, err error) {
	tail, attached := strings.CutPrefix(tail, "=")
	if !attached {
		if !takesValue {
			return "--" + name, tail, nil
		}
		tail = trimLeft(tail)
		token, _ := cutAtSpace(tail)
		if _, _, isFlag := cutFlag(tail); isFlag || token == "" || token == "--" {
			return "", "", fmt.Errorf("--%s needs a value: put one after it", name)
		}
	}
	value, rest, err := nextWord(tail)
	if err != nil {
		return "", "", fmt.Errorf("--%s: %w", name, err)
	}
	return "--" + name + "=" + value, rest, nil
}

// proseEnd returns the length of the word or quotation that text starts with.
// unclosed remembers the quotes that nothing closes, so each is sought once.
func proseEnd(text string, unclosed map[rune]bool) int {
	opener, size := utf8.DecodeRuneInString(text)
	ends := closers(opener)
	if opener == '`' {
		ends = "`"
	}
	start := 0
	// A single quote is as likely an apostrophe, as in '90s.
	if ends != "" && !strings.ContainsRune("'‘‚", opener) && !unclosed[opener] {
		i := strings.IndexAny(text[size:], ends)
		start, unclosed[opener] = size+max(i, 0), i < 0
	}
	_, rest := cutAtSpace(text[start:])
	return len(text) - len(rest)
}
