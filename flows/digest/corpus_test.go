package digest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

// realItems returns the items of each feed of the corpus whose name matches.
func realItems(t *testing.T, pattern string) (feeds [][]story.Item) {
	corpus := os.Getenv("AIFLOW_CORPUS")
	if corpus == "" {
		t.Skip("needs AIFLOW_CORPUS, a folder of real feeds")
	}
	files, _ := filepath.Glob(filepath.Join(corpus, "feeds", pattern))
	for _, file := range files {
		body, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if parsed, err := feed.Parse(feed.Document{Body: body, URL: "https://example.org/feed"}); err == nil {
			feeds = append(feeds, newItems(status{key: file, name: parsed.Title}, parsed, time.Now()))
		}
	}
	if len(feeds) == 0 {
		t.Fatalf("no feed matches %s", pattern)
	}
	return feeds
}

func TestRealFeedsLoseOnlyWhatTheyListTwice(t *testing.T) {
	var merged []string
	for _, items := range realItems(t, "*") {
		for _, s := range story.Merge(items) {
			for _, twin := range s[1:] {
				merged = append(merged, twin.Title)
			}
		}
	}
	if len(merged) != 1 || !strings.HasPrefix(merged[0], "Geekistry") {
		t.Errorf("got %q, want the one podcast episode", merged)
	}
}

// The texts are real, and numbered so that they make 1,000 stories. The second of two digests is
// measured, which has 70 deliveries behind it. Its curator reads five long articles.
func TestRealTitlesKeepToTheTokenTarget(t *testing.T) {
	for name, pattern := range map[string]string{"all": "*", "Russian": "*xakep*", "Urdu": "*urdu*", "Chinese": "*kc0011*"} {
		t.Run(name, func(t *testing.T) {
			feeds, r := realItems(t, pattern), withModel(t)
			var article strings.Builder
			for i := 0; article.Len() < 2*articleBytes; i++ {
				items := feeds[i%len(feeds)]
				article.WriteString(items[i%len(items)].Title + " " + items[i%len(items)].Summary + "\n\n")
			}
			page, args := r.Serve("/article", "text/plain; charset=utf-8", article.String()), []string{"digest"}
			for f := range 100 {
				source, items := feeds[f%len(feeds)], make([]string, 10)
				for i := range items {
					it, n := source[(f+i)%len(source)], 100*f+i
					items[i] = item(fmt.Sprint(it.Title, " ", n), described(it.Summary), link(fmt.Sprint(page, "?n=", n)))
				}
				args = append(args, "--feed", r.Serve(fmt.Sprint("/", f), "text/xml; charset=utf-8", rss(strings.ReplaceAll(source[0].Source, "&", "and"), items...)))
			}
			r.With("OPENAI_BASE_URL=", "OPENAI_API_KEY=", "AIFLOW_MODEL=").Run(0, append(args, "--max-items", "70")...)

			r.When(triageRole).Answer(`{"keep":[]}`)
			r.When(curatorRole).Calls(reading("s1", "s2", "s3", "s4", "s5")...).Answer(picking("s1"))
			r.Has(r.Run(0, args...).Stdout, "1,000 items", "5 articles read")
			tokens, requests := 0, r.Requests()
			for _, q := range requests {
				tokens += (len(q.Text) + len(q.Schema)) / 4
			}
			t.Logf("%d prompt tokens, of which %d for %d titles", tokens, len(requests[0].Text)/4, titlesIn(requests[0]))
			if tokens >= 25_000 {
				t.Error("want under 25,000")
			}
		})
	}
}
