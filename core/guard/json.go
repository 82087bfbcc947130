package guard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// JSON is Mask for each string of a JSON text, which stays valid.
//
// A string that is one address is a link that someone will open, and public links
// carry tokens too. So it loses only its password, a known secret and a vendor's key.
func (m *Masker) JSON(text string) string {
	return eachString(m.Own(text), func(key, value string) string {
		switch {
		case isOneAddress(value):
			return scan("", m.Known(value), func(line string, at span) string {
				if at.generic && at.kind != kindLogin || at.kind == kindWebToken {
					return line[at.from:at.to]
				}
				return m.mark(line[at.from:at.to])
			})
		case key == "" || strings.ContainsAny(value, " \n\""):
			return m.Mask(value)
		}
		// The key may be all that gives a password away.
		masked := m.Mask(key + `: "` + value + `"`)
		if inner, kept := strings.CutPrefix(masked, key+`: "`); kept {
			return strings.TrimSuffix(inner, `"`)
		}
		return m.Mask(value)
	})
}

// File masks a file of any kind. One that is not text loses only aiflow's own secrets.
func (m *Masker) File(data []byte) []byte {
	switch {
	case len(data) == 0:
		return data
	case bytes.IndexByte(data, 0) >= 0:
		return []byte(m.Own(string(data)))
	case json.Valid(data):
		return []byte(m.JSON(string(data)))
	}
	return []byte(m.Mask(string(data)))
}

// CleanJSON is Clean for each string of a JSON text.
func CleanJSON(text string) string {
	return eachString(text, func(_, value string) string { return Clean(value) })
}

// EscapeJSON spells out the control codes that JSON may hold as they are, and the ##[ that
// would start a command in a CI log. The values stay the same.
func EscapeJSON(text string) string {
	var out strings.Builder
	for i, r := range text {
		if r > '~' && isControl(r) || r == '[' && strings.HasSuffix(text[:i], "##") {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isOneAddress(text string) bool {
	return (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) && !strings.ContainsAny(text, " \n")
}

// eachString replaces the string literals of a JSON text, and leaves every other byte as it
// is. key is that of the member whose value the string is, if it is one.
func eachString(text string, replace func(key, value string) string) string {
	var out strings.Builder
	copied, key, keyEnd := 0, "", 0
	for at := 0; ; {
		from := strings.IndexByte(text[at:], '"')
		if from < 0 {
			break
		}
		from += at
		for at = from + 1; at < len(text) && text[at] != '"'; at++ {
			if text[at] == '\\' {
				at++
			}
		}
		if at >= len(text) {
			break
		}
		at++
		value := text[from+1 : at-1]
		if strings.Contains(value, `\`) && json.Unmarshal([]byte(text[from:at]), &value) != nil {
			continue
		}
		if strings.TrimSpace(text[keyEnd:from]) != ":" {
			key = ""
		}
		if replaced := replace(key, value); replaced != value {
			encoded, _ := json.Marshal(replaced) // a string always marshals
			out.WriteString(text[copied:from])
			out.Write(encoded)
			copied = at
		}
		key, keyEnd = value, at
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// Arguments is JSON for the arguments of a command, where an address is the owner's own and
// may be that of a private feed.
func (m *Masker) Arguments(text string) string {
	return eachString(m.JSON(text), func(_, value string) string {
		if isOneAddress(value) || bareAddress().FindString(value) == value {
			return Address(value)
		}
		return passwordInAddress().ReplaceAllString(value, "${1}"+AddressMark+"@")
	})
}

// Command is Mask for a command line, and also hides the logins of its addresses.
func (m *Masker) Command(line string) string {
	line = addressInText().ReplaceAllStringFunc(m.Own(line), Address)
	return m.Mask(bareAddress().ReplaceAllStringFunc(line, Address))
}
