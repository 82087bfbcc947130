package feed

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"aiflow/core/text/snip"
)

// Text returns the words of an HTML fragment on one line. Past limit characters
// it stops reading, and ends with an ellipsis.
func Text(fragment string, limit int) string {
	var out strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(fragment))
	hidden := false
	for letters := 0; letters <= limit; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			if rest := tokens.Raw(); len(rest) > 0 && !hidden {
				out.WriteString(html.UnescapeString(string(rest))) // as in "a<b"
			}
			return snip.Line(out.String(), limit)
		case html.TextToken:
			if !hidden {
				text := tokens.Text()
				out.Write(text)
				letters += utf8.RuneCount(bytes.TrimSpace(text)) / 2 // the rest may be spaces
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			name, _ := tokens.TagName()
			hidden = kind == html.StartTagToken && (string(name) == "script" || string(name) == "style" || string(name) == "iframe")
			if !isInline(string(name)) {
				out.WriteByte(' ')
			}
		}
	}
	return snip.Line(out.String(), limit)
}

func isInline(tag string) bool {
	switch tag {
	case "a", "abbr", "b", "cite", "code", "del", "em", "i", "ins", "kbd", "mark", "q", "s", "small", "span", "strong", "sub", "sup", "tt", "u":
		return true
	}
	return false
}

const maxTitle = 500

// title keeps what looks like markup, as in "Why <br> is empty", since a title
// is text. Only Atom allows markup there, which shows by its closing tag.
func title(raw, format string) string {
	if _, closing, ok := strings.Cut(raw, "</"); ok && format == "atom" {
		if name, _, _ := strings.Cut(closing, ">"); isInline(name) {
			return Text(raw, maxTitle)
		}
	}
	// Many publishers escape twice. Without a semicolon it is text, as in "R&copy".
	if strings.Contains(raw, ";") {
		raw = html.UnescapeString(raw)
	}
	return snip.Line(raw, maxTitle)
}
