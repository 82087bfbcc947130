package flowtest

import (
	"crypto/sha256"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"strings"
)

type file struct{ contentType, body string }

// Serve publishes body at path, in place of what was there, and returns its
// address. Other paths give 404.
func (w *World) Serve(path, contentType, body string) string {
	path = "/" + strings.TrimPrefix(path, "/")
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files[path] = file{contentType, body}
	return w.site.URL + (&url.URL{Path: path}).EscapedPath()
}

func (w *World) serveFile(rw http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	f, ok := w.files[r.URL.Path]
	w.visits[w.site.URL+r.URL.EscapedPath()]++
	w.mu.Unlock()
	if !ok {
		http.NotFound(rw, r)
		return
	}
	rw.Header().Set("Content-Type", f.contentType)
	_, _ = io.WriteString(rw, f.body) // a client may hang up
}

// Visits counts the requests for an address that Serve or Page returned.
func (w *World) Visits(address string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.visits[address]
}

// A Page is an article that a World serves.
type Page struct {
	// URL is its address.
	URL string
	// Title and Snippet are what a search shows of it.
	Title, Snippet string
	// ID is what the built-in flows' agents call it as a source, and Args are the
	// arguments with which they read it.
	ID, Args string
}

// Page publishes plain text as an HTML article with name as its title. A blank
// line starts a paragraph.
func (w *World) Page(name, text string) Page {
	var body strings.Builder
	fmt.Fprintf(&body, "<!doctype html>\n<html><head><title>%s</title></head><body><article>\n", html.EscapeString(name))
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		fmt.Fprintf(&body, "<p>%s</p>\n", html.EscapeString(paragraph))
	}
	body.WriteString("</article></body></html>\n")
	address := w.Serve("/pages/"+name, "text/html; charset=utf-8", body.String())
	sum := sha256.Sum256([]byte(w.site.Listener.Addr().String() + "/pages/" + name))
	id := fmt.Sprintf("s%x", sum[:3])
	return Page{URL: address, Title: name, ID: id, Args: `{"source":"` + id + `"}`}
}
