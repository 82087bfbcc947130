package feed

import (
	"bytes"
	"cmp"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// text is the document in UTF-8. Its encoding is the one named by a byte order
// mark, the HTTP header or the XML declaration, in that order (RFC 7303).
//
// Servers also send a default charset without looking at the file. So where just one of
// the last two names UTF-8, which other text does not pass for, the bytes say which is right.
func (d Document) text() []byte {
	_, params, _ := mime.ParseMediaType(d.ContentType)
	sent, sentName := charset.Lookup(params["charset"])
	declared, declaredName := charset.Lookup(declaredEncoding(d.Body))
	encoding := cmp.Or(sent, declared, unicode.UTF8)
	if declared != nil && (sentName == "utf-8") != (declaredName == "utf-8") && isMostlyUTF8(d.Body) == (declaredName == "utf-8") {
		encoding = declared
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), d.Body) // a decoder replaces what it cannot read
	return bytes.TrimSpace(bytes.Map(legalInXML, text))
}

// isMostlyUTF8 forgives a stray byte, such as that of a summary that was cut within a letter.
func isMostlyUTF8(body []byte) bool {
	good, bad := 0, 0
	for len(body) > 0 {
		r, size := utf8.DecodeRune(body)
		if body = body[size:]; size > 1 {
			good++
		} else if r == utf8.RuneError {
			bad++
		}
	}
	return good >= 2*bad
}

// declaredEncoding ignores UTF-16: a declaration that reads as ASCII is not that.
func declaredEncoding(body []byte) string {
	_, declaration, _ := strings.Cut(string(body[:min(len(body), 1024)]), "<?xml")
	declaration, _, _ = strings.Cut(declaration, "?>")
	_, value, _ := strings.Cut(strings.ToLower(declaration), "encoding")
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("=\"' \t\r\n", r) })
	if len(words) == 0 || strings.HasPrefix(words[0], "utf-16") {
		return ""
	}
	return words[0]
}

func legalInXML(r rune) rune {
	if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
		return -1
	}
	return r
}

// findRoot returns the name of the root element, and the text from there on.
// That leaves behind the declaration, whose encoding no longer holds, and
// whatever a server printed before it, such as a PHP warning.
func findRoot(text []byte) (name string, rest []byte) {
	tokens := html.NewTokenizer(bytes.NewReader(text))
	inPage := false
	for at := 0; ; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return "", nil
		}
		size := len(tokens.Raw())
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			tag, hasAttributes := tokens.TagName()
			switch name := string(tag[bytes.IndexByte(tag, ':')+1:]); name {
			case "html":
				inPage = true
			case "rss", "feed", "opml", "rdf":
				// Some servers wrap a feed in a page. RDF there describes a picture.
				if !inPage || hasAttributes && name != "rdf" {
					return name, text[at:]
				}
			}
		}
		at += size
	}
}
