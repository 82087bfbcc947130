package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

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

func plainText(file fetch.Response) (string, error) {
	text := string(decode(file))
	if strings.Contains(text, "\x00") {
		kind, _, _ := strings.Cut(http.DetectContentType(file.Body), ";")
		return "", fmt.Errorf("it is %s, and only text, HTML and PDF can be read: save it as one of those, in UTF-8", kind)
	}
	if text = printable(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n").Replace(text)); text == "" {
		return "", errors.New("it is empty")
	}
	return text, nil
}
