package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"aiflow/core/internal/fetch"
)

// FileText returns the text of a file's content, as Read does of a page's. The file is a PDF,
// HTML if its name says so, or text of any other kind. Only a PDF may have more than 5 MiB.
func FileText(ctx context.Context, name string, data []byte) (string, error) {
	file := fetch.Response{ContentType: "text/plain", Body: data}
	switch ending := strings.ToLower(filepath.Ext(name)); {
	case mediaType(file) == "application/pdf":
	case len(data) > maxPageBytes:
		return "", errors.New("it is larger than the limit of 5 MiB")
	case ending == ".html" || ending == ".htm" || ending == ".xhtml":
		file.ContentType = "text/html"
	default:
		return plainText(file)
	}
	page, err := extract(ctx, file)
	if err == nil && page.Text == "" {
		err = errors.New("it has no text of its own, and only leads to other pages")
	}
	return page.Text, err
}

// plainText gives every line an LF, and drops a terminal's colours, which a log may have.
func plainText(file fetch.Response) (string, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n").Replace(string(decode(file)))
	text = strings.TrimSpace(regexp.MustCompile("\x1b\\[[0-9;]*[mK]").ReplaceAllString(text, ""))
	// A crash can leave a few control bytes in a log. In packed data they are one in nine.
	shown := printable(text)
	if controls := utf8.RuneCountInString(text) - utf8.RuneCountInString(shown); controls > len(file.Body)/20 {
		kind, _, _ := strings.Cut(http.DetectContentType(file.Body), ";")
		return "", fmt.Errorf("it holds binary data (%s): save it as PDF, HTML or text in UTF-8", kind)
	}
	if shown == "" {
		return "", errors.New("it is empty")
	}
	return shown, nil
}
