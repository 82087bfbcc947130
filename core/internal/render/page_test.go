package render

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"aiflow/core/delivery"
)

func TestAPageKeepsHTMLAsTextAndLoadsNothing(t *testing.T) {
	for source, want := range map[string]string{
		"<b>x</b> & <std::vector>":          "<p>&lt;b&gt;x&lt;/b&gt; &amp; &lt;std::vector&gt;</p>",
		"[a](javascript:go())":              "<p>a (<code>javascript:go()</code>)</p>",
		"[a](/runs/../logout)":              "<p>a (<code>/runs/../logout</code>)</p>",
		"[a](/runs/abc2)":                   `<p><a rel="noreferrer" href="/runs/abc2">a</a></p>`,
		"![a](https://example.org/a.png)":   `<p><a rel="noreferrer" href="https://example.org/a.png">a</a></p>`,
		"# Top":                             "<h3>Top</h3>",
		"| A | B\" |\n|-|-|\n| x | 7/100 |": `<td data-label="B&#34;"><span><meter max="100" low="60" high="90" optimum="100" value="7"></meter> 7/100</span></td>`,
	} {
		if got := Page(vouched(delivery.Report{Markdown: source})); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q in it", source, got, want)
		}
	}
}

func TestAnyMarkdownGivesOnlyPlainElements(t *testing.T) {
	elements := strings.Fields("p br a em strong del code pre ul ol li blockquote hr h3 h4 h5 h6 div table thead tbody tr th td span meter")
	attributes := strings.Fields("rel href class tabindex data-label start max low high optimum value")
	bits := []string{"[", "](", ")", "![", "<", ">", `"`, "'", " ", "\n", "```", "|", "|-|-|\n", "# ", "- ", "1. ", "*", "&quot;", "\\",
		"<img src=x>", "https://example.org/", "javascript:", "/runs/", "a", " onclick=", "9/100"}
	rapid.Check(t, func(t *rapid.T) {
		page := Page(vouched(delivery.Report{Markdown: strings.Join(rapid.SliceOfN(rapid.SampledFrom(bits), 0, 60).Draw(t, "bits"), "")}))
		for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			if token.Type != html.TextToken && !slices.Contains(elements, token.Data) {
				t.Fatalf("%s is in %s", token, page)
			}
			for _, a := range token.Attr {
				if !slices.Contains(attributes, a.Key) || a.Key == "href" && !strings.HasPrefix(a.Val, "https://") && !strings.HasPrefix(a.Val, "/runs/") {
					t.Fatalf("%s is in %s", token, page)
				}
			}
		}
	})
}

// vouched is a report whose Markdown no model wrote.
func vouched(r delivery.Report) delivery.Report {
	r.Links = Vouch(r, "")
	return r
}
