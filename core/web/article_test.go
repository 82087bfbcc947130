package web

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"aiflow/core/internal/fetch"
)

func TestExtractKeepsTheArticleAlone(t *testing.T) {
	paragraph := "<p>" + strings.Repeat("The kiln cools overnight, and the glaze sets as it does. ", 8) + "</p>"
	page := `<title>Firing notes</title><meta property="og:type" content="article"><nav><a href="/">Home</a></nav><article>` + paragraph +
		`<figure><img src="kiln.jpg"><figcaption>Photo credit</figcaption></figure>` + paragraph +
		`</article><div class="comments">First post</div><script>track()</script>`
	article, err := extract(t.Context(), fetch.Response{URL: "https://example.org/kiln", ContentType: "text/html", Body: []byte(page)})
	if err != nil || article.Title != "Firing notes" || strings.Count(article.Text, "The kiln cools") != 16 {
		t.Fatalf("got %+v, %v", article, err)
	}
	for _, furniture := range []string{"Home", "Photo credit", "First post", "track", "<p>"} {
		if strings.Contains(article.Text, furniture) {
			t.Errorf("the text holds %q", furniture)
		}
	}
}

func TestExtractDecodesText(t *testing.T) {
	for name, resp := range map[string]fetch.Response{
		"charset in the header": {ContentType: "text/html; charset=iso-8859-1", Body: []byte("<p>caf\xe9</p>")},
		"charset in the page":   {ContentType: "text/html", Body: []byte("<meta charset=macintosh><p>caf\x8e</p>")},
		"late UTF-8":            {ContentType: "text/html", Body: []byte(strings.Repeat(" ", 2000) + "<p>café</p>")},
		"UTF-16":                {ContentType: "text/plain", Body: []byte("\xff\xfec\x00a\x00f\x00\xe9\x00")},
		"undeclared Latin-1":    {ContentType: "text/html", Body: []byte("<p>caf\xe9</p>")},
		"no type":               {Body: []byte("<html><p>café</p>")},
		"plain text":            {ContentType: "text/plain", Body: []byte("\ufeffca\x1bfé\r\n")},
	} {
		if article, err := extract(t.Context(), resp); err != nil || article.Text != "café" {
			t.Errorf("%s: got %q, %v", name, article.Text, err)
		}
	}
}

func TestExtractNamesWhatItCannotRead(t *testing.T) {
	for want, resp := range map[string]fetch.Response{
		"image/png":            {ContentType: "image/png", Body: []byte("a picture")},
		"PDF is damaged":       {ContentType: "application/pdf", Body: []byte("%PDF-1.7")},
		"limit of 200000 tags": {ContentType: "text/html", Body: []byte(strings.Repeat("<p>a", 200_001))},
		"no readable text":     {ContentType: "text/html", Body: []byte("<div id=app></div><script>start()</script>")},
	} {
		if _, err := extract(t.Context(), resp); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestExtractKnowsAPDFUnderAnyType(t *testing.T) {
	file, err := os.ReadFile("internal/pdftext/testdata/groff.pdf")
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []string{"application/pdf", "application/octet-stream", "", "text/html", "text/plain", "application/force-download"} {
		if article, err := extract(t.Context(), fetch.Response{ContentType: kind, Body: file}); err != nil || !strings.Contains(article.Text, "first firing") {
			t.Errorf("%q: got %q, %v", kind, article.Text, err)
		}
	}
}

func TestExtractKeepsPowersAndDropsFootnoteMarks(t *testing.T) {
	page := `<p>Built in 1874<sup class="reference"><a href="#cite_note-1">[1]</a></sup> on the 1<sup>st</sup> rock<sup><a href="#fn2">2</a></sup>, ` +
		`it gives 10<sup>6</sup> candela, 10<sup>−3</sup> lux and 101<sub>2</sub> drops of H<sub>2</sub>O.</p>`
	want := "Built in 1874 on the 1st rock, it gives 10^6 candela, 10^−3 lux and 101_2 drops of H2O."
	if article, err := extract(t.Context(), fetch.Response{ContentType: "text/html", Body: []byte(page)}); err != nil || article.Text != want {
		t.Errorf("got %q, %v", article.Text, err)
	}
}

func TestOnlyLargeDocumentsWaitForOthers(t *testing.T) {
	for range cap(parsing) {
		parsing <- struct{}{}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	small := fetch.Response{ContentType: "text/plain", Body: []byte("kiln")}
	large := fetch.Response{ContentType: "text/plain", Body: bytes.Repeat(small.Body, largeDocument)}
	if _, err := extract(ended, small); err != nil {
		t.Errorf("a small one: %v", err)
	}
	if _, err := extract(ended, large); !errors.Is(err, context.Canceled) {
		t.Errorf("a large one did not wait: %v", err)
	}
	for range cap(parsing) {
		<-parsing
	}
	for range cap(parsing) + 1 {
		if _, err := extract(t.Context(), large); err != nil {
			t.Errorf("a large one in its turn: %v", err)
		}
	}
}
