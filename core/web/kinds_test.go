package web

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/internal/fetch"
)

// The pages and their labels are those of the Web Content Extraction Benchmark (WCXB).
// A page that is refused counts as one of which nothing was kept.
func TestMainTextOfRealPagesOfEachKind(t *testing.T) {
	split := os.Getenv("AIFLOW_WCXB")
	if split == "" {
		t.Skip("needs AIFLOW_WCXB, the dev or test folder of that benchmark")
	}
	labels, err := filepath.Glob(filepath.Join(split, "ground-truth", "*.json"))
	if err != nil || len(labels) == 0 {
		t.Fatalf("%d pages: %v", len(labels), err)
	}
	type sums struct{ pages, refused, kept, precision float64 }
	kinds := map[string]sums{}
	for _, path := range labels {
		var label struct {
			URL      string
			Internal struct {
				Type struct{ Primary string } `json:"page_type"`
			} `json:"_internal"`
			Truth struct {
				Text string `json:"main_content"`
			} `json:"ground_truth"`
		}
		if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &label) != nil {
			t.Fatalf("cannot read %s: %v", path, err)
		}
		if label.Truth.Text == "" {
			continue
		}
		body := unpack(t, filepath.Join(split, "html", strings.TrimSuffix(filepath.Base(path), "json")+"html.gz"))
		page, _ := extract(t.Context(), fetch.Response{URL: label.URL, ContentType: "text/html; charset=utf-8", Body: body})
		got, want := shingles(withoutListNumbers(page.Text)), shingles(withoutListNumbers(label.Truth.Text))
		sum := kinds[label.Internal.Type.Primary]
		sum.pages, sum.kept, sum.precision = sum.pages+1, sum.kept+share(want, got), sum.precision+share(got, want)
		if page.Text == "" {
			sum.refused++
		}
		kinds[label.Internal.Type.Primary] = sum
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		sum := kinds[kind]
		t.Logf("%s: %.0f pages, %.0f refused, kept %.3f, precision %.3f", kind, sum.pages, sum.refused, sum.kept/sum.pages, sum.precision/sum.pages)
		if sum.kept/sum.pages < 0.7 || sum.precision/sum.pages < 0.4 {
			t.Errorf("%s: want 0.7 kept, at a precision of 0.4", kind)
		}
	}
}
