package web

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/internal/fetch"
)

// The pages, their labels and the metric are those of Scrapinghub's
// article-extraction-benchmark.
func TestArticleTextOnRealPages(t *testing.T) {
	corpus := os.Getenv("AIFLOW_CORPUS")
	if corpus == "" {
		t.Skip("needs AIFLOW_CORPUS, a folder of labelled pages")
	}
	labels, err := os.ReadFile(filepath.Join(corpus, "articles", "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var pages map[string]struct{ ArticleBody, URL string }
	if err := json.Unmarshal(labels, &pages); err != nil || len(pages) == 0 {
		t.Fatalf("%d pages: %v", len(pages), err)
	}
	var precision, recall float64
	for name, page := range pages {
		body := unpack(t, filepath.Join(corpus, "articles", name))
		article, err := extract(t.Context(), fetch.Response{URL: page.URL, ContentType: "text/html; charset=utf-8", Body: body})
		if err != nil {
			t.Fatalf("%s: %v", page.URL, err)
		}
		got, want := shingles(article.Text), shingles(page.ArticleBody)
		precision += share(got, want) / float64(len(pages))
		recall += share(want, got) / float64(len(pages))
	}
	f1 := 2 * precision * recall / (precision + recall)
	t.Logf("%d pages: F1 %.3f, precision %.3f, recall %.3f", len(pages), f1, precision, recall)
	if !(f1 >= 0.96) {
		t.Errorf("F1 is %.3f, want 0.96", f1)
	}
}

func unpack(t *testing.T, path string) []byte {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	packed, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(packed)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

// shingles counts the runs of four words in text.
func shingles(text string) map[string]int {
	words := regexp.MustCompile(`[\pL\pN_]+`).FindAllString(text, -1)
	counts := map[string]int{}
	for i := range max(1, len(words)-3) {
		counts[strings.Join(words[i:min(i+4, len(words))], " ")]++
	}
	return counts
}

// share is the part of these that is also in those.
func share(these, those map[string]int) float64 {
	var shared, all int
	for shingle, n := range these {
		shared += min(n, those[shingle])
		all += n
	}
	return float64(shared) / float64(all)
}
