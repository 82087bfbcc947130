package telegram

import (
	"html"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/render"
)

func TestMarkdown(t *testing.T) {
	for _, c := range []struct{ markdown, html, text string }{
		{"# Head\n*a* **b `c`** ~~d~~\r\nnext", "<b>Head</b>\n\n<i>a</i> <b>b </b><code>c</code> <s>d</s>\nnext", "Head\n\na b c d\nnext"},
		{"<div>\n*a* <br> &copy; \\&copy; <std::map>", "&lt;div&gt;\n<i>a</i> &lt;br&gt; © &amp;copy; &lt;std::map&gt;", "<div>\na <br> © &copy; <std::map>"},
		{`[a *b*](https://a.b/?x="1"&y)`, `<a href="https://a.b/?x=&quot;1&quot;&amp;y">a </a><a href="https://a.b/?x=&quot;1&quot;&amp;y"><i>b</i></a>`, `a b (https://a.b/?x="1"&y)`},
		{"[a](tg://user?id=1) ![b](https://a.b/c)", `a (<code>tg://user?id=1</code>) <a href="https://a.b/c">b</a>`, "a (tg://user?id=1) b (https://a.b/c)"},
		{"see https://example.com/__a__/b, me@example.com", `see <a href="https://example.com/__a__/b">https://example.com/__a__/b</a>, <code>me@example.com</code>`, "see https://example.com/__a__/b, me@example.com"},
		{"so [1]\n\n[1]: elsewhere", "so [1]\n\n[1]: elsewhere", "so [1]\n\n[1]: elsewhere"},
		{"3. a\n   - b\n     c\n4. d\n\ne", "3. a\n    • b\nc\n4. d\n\ne", "3. a\n   • b\n     c\n4. d\n\ne"},
		{"> a\n>\n> > b", "<blockquote>a\n\nb</blockquote>", "> a\n\n> > b"},
		{"```Go\n\tif a < b {\n\n```\n\n    x", "<pre><code class=\"language-go\">\tif a &lt; b {</code></pre>\n\n<pre>x</pre>", "\tif a < b {\n\nx"},
		{"```\"><b>\nx\n```", "<pre>\"&gt;&lt;b&gt;\nx</pre>", "\"><b>\nx"},
		{
			"|Name|N|\n|-|-:|\n|日本|1|\n||22|\n|`a\\|b`|3|more|",
			"<pre>Name   N\n────  ──\n日本   1\n      22\na|b    3  more</pre>",
			"Name   N\n────  ──\n日本   1\n      22\na|b    3  more",
		},
	} {
		report := delivery.Report{Markdown: c.markdown}
		report = vouched(report)
		same(t, messagesOf(report, render.Footer{}, nil)[0].Markup, c.html)
		same(t, render.Text(report, render.Footer{}, 0, false), c.text+"\n")
	}
}

func TestEscapeRoundTrips(t *testing.T) {
	random := seeded()
	for range 1000 {
		text, _ := anyText(random, 1+random.IntN(12))
		want := guard.Line(strings.Join(strings.Fields(text), " "))
		got := messagesOf(delivery.Report{Markdown: "# Head\n" + delivery.Escape(text)}, render.Footer{}, nil)[0]
		body := strings.NewReplacer("<b>Head</b>", "", "<code>", "", "</code>", "").Replace(got.Markup) // an address in it is code
		if guard.Line(html.UnescapeString(body)) != want || strings.Contains(body, "<") {
			t.Fatalf("%q shows as %q", text, got.Markup)
		}
	}
}

func TestMarksPastTheBoundsStayText(t *testing.T) {
	const maxNesting, maxMarks, maxColumns = 24, 1000, 32
	wide := strings.Repeat("|a", maxColumns+2) + "\n" + strings.Repeat("|-", maxColumns+2)
	for markdown, ending := range map[string]string{
		strings.Repeat("> ", maxNesting+2) + "a":              "&gt; &gt; a</blockquote>",
		strings.Repeat("[", maxMarks) + "[a](b)":              "[[a](b)",
		strings.Repeat("[", maxMarks) + "\n\n[a](http://b.c)": `<a href="http://b.c">a</a>`,
		wide: wide,
	} {
		if got := messagesOf(vouched(delivery.Report{Markdown: markdown}), render.Footer{}, nil)[0].Markup; !strings.HasSuffix(got, ending) {
			t.Errorf("got %q, want it to end in %q", got, ending)
		}
	}
}
