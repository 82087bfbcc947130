package telegram

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// An entity marks a part of a text. It counts in UTF-16 units.
type entity struct {
	Type   string `json:"type"`
	Offset int    `json:"offset"`
	Length int    `json:"length"`
	URL    string `json:"url"`
}

// A span is a piece of a message, as plain and rich messages both have them.
type span struct {
	text string
	// url is the address behind the text, which ends the linked words.
	url    string
	quoted bool
}

// quotes says whether an entity or a block of this type sets off text that its sender did not write.
func quotes(kind string) bool {
	return slices.Contains([]string{"blockquote", "expandable_blockquote", "pullquote", "pre"}, kind)
}

// entitySpans cuts a text where links and quotations begin and end.
func entitySpans(text string, entities []entity) (spans []span) {
	units := utf16.Encode([]rune(text))
	entities = slices.DeleteFunc(slices.Clone(entities), func(e entity) bool {
		return e.Type != "text_link" && !quotes(e.Type) || e.Offset < 0 || e.Length <= 0 || e.Offset > len(units) || e.Length > len(units)-e.Offset
	})
	cuts := []int{0, len(units)}
	for _, e := range entities {
		cuts = append(cuts, e.Offset, e.Offset+e.Length)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i, to := range cuts[1:] {
		s := span{text: string(utf16.Decode(units[cuts[i]:to]))}
		for _, e := range entities {
			if end := e.Offset + e.Length; quotes(e.Type) {
				s.quoted = s.quoted || e.Offset < to && to <= end
			} else if to == end {
				s.url = e.URL
			}
		}
		spans = append(spans, s)
	}
	return spans
}

// joinSpans writes an address after its linked words. It stands in their place where it is all that
// is meant: when links are the whole message, or end a command's arguments.
func joinSpans(spans []span) string {
	from := len(spans)
	for from > 0 && (spans[from-1].url != "" || strings.TrimSpace(spans[from-1].text) == "" || isFlags(spans[from-1].text)) {
		from--
	}
	var text strings.Builder
	bare := false
	for i, s := range spans {
		if i == from {
			before := strings.TrimSpace(text.String())
			bare = before == "" || strings.HasPrefix(before, "/") && !strings.Contains(before, "\n")
		}
		switch {
		case s.url == "" || s.url == s.text:
			text.WriteString(s.text)
		case bare:
			text.WriteString(s.url)
		default:
			text.WriteString(s.text + " (" + s.url + ")")
		}
	}
	return text.String()
}

func isFlags(text string) bool {
	return strings.HasPrefix(text, " --") || strings.HasPrefix(text, " —")
}

// splitSpans returns what the sender wrote, and what they quoted.
func splitSpans(spans []span) (own, quoted string) {
	var parts [2][]span
	for i, s := range spans {
		side := 0
		if s.quoted {
			side = 1
		}
		if i > 0 && spans[i-1].quoted != s.quoted && len(parts[side]) > 0 {
			parts[side] = append(parts[side], span{text: "\n"})
		}
		parts[side] = append(parts[side], s)
	}
	return strings.TrimSpace(joinSpans(parts[0])), strings.TrimSpace(joinSpans(parts[1]))
}
