package web

import (
	"bytes"
	"context"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"unicode"

	"golang.org/x/net/html/charset"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"aiflow/core/internal/fetch"
	"aiflow/core/web/internal/htmltext"
	"aiflow/core/web/internal/pdftext"
)

// An Article is the readable part of a page.
type Article struct {
	// URL is the page's address after redirects.
	URL string `json:"url"`
	// Title is empty if the page has none.
	Title string `json:"title"`
	// Text is UTF-8 and never empty. That of a web page is Markdown: # headings, lists,
	// pipe tables and fenced code, with an empty line between blocks. It has no link
	// addresses, images, emphasis or escapes, so a quotation of the page is found in it.
	Text string `json:"text"`
}

// largeDocument is the size from which parsing may take tens of MiB. A PDF of any size may.
const largeDocument = 256 << 10

// parsing holds the large documents that are being parsed. One takes up to about 130 MiB,
// and sub-agents may read dozens at once.
var parsing = make(chan struct{}, 2)

// extract reads one document. Its text is empty only if it names other pages.
func extract(ctx context.Context, resp fetch.Response) (page htmltext.Page, err error) {
	kind := mediaType(resp)
	if len(resp.Body) >= largeDocument || kind == "application/pdf" {
		select {
		case parsing <- struct{}{}:
			defer func() { <-parsing }()
		case <-ctx.Done():
			return page, context.Cause(ctx)
		}
	}
	switch kind {
	case "text/html", "application/xhtml+xml":
		page, err = htmltext.Read(decode(resp), resp.URL, resp.Refresh)
	case "text/plain", "text/markdown":
		page.Text = string(decode(resp))
	case "application/pdf":
		page.Title, page.Text, err = pdftext.Read(ctx, bytes.TrimLeft(resp.Body, leadingSpace))
		page.Text = ligatures().Replace(page.Text)
	default:
		err = fmt.Errorf("it is %s, and only web pages, plain text and PDF can be read", kind)
	}
	page.Title, page.Text = printable(page.Title), printable(page.Text)
	if err == nil && page.Text == "" && page.Redirect == "" && page.Frames == nil {
		err = htmltext.ErrNoText
	}
	return page, err
}

// leadingSpace is what a server's script may print before the file that it sends.
const leadingSpace = " \t\r\n\ufeff"

// mediaType believes the header, unless that says nothing or is wrong about a PDF.
func mediaType(resp fetch.Response) string {
	if bytes.HasPrefix(bytes.TrimLeft(resp.Body, leadingSpace), []byte("%PDF-")) {
		return "application/pdf"
	}
	kind, _, _ := mime.ParseMediaType(resp.ContentType)
	if kind == "" || kind == "application/pdf" || strings.HasSuffix(kind, "/octet-stream") || strings.HasSuffix(kind, "download") {
		kind, _, _ = mime.ParseMediaType(http.DetectContentType(resp.Body))
	}
	return kind
}

// ligatures spells out the joined letters of typeset text.
func ligatures() *strings.Replacer {
	return strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")
}

// printable drops the control characters that a terminal would obey.
func printable(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == '\ufeff' {
			return -1
		}
		return r
	}, text))
}

// decode goes by the byte order mark, the header or the page's declaration. The é makes UTF-8
// the default: for a page that starts with 1,024 bytes of ASCII, the library's is Windows-1252.
func decode(resp fetch.Response) []byte {
	encoding, _, _ := charset.DetermineEncoding(append([]byte("é"), resp.Body[:min(len(resp.Body), 1024)]...), resp.ContentType)
	text, _, _ := transform.Bytes(xunicode.BOMOverride(encoding.NewDecoder()), resp.Body) // a decoder replaces what it cannot read
	return text
}
