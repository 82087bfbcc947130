package feed

import (
	"slices"
	"strings"
	"testing"
)

func TestAPagesItemsAreTheLinksOfItsContent(t *testing.T) {
	const kilns, looms = "Kilns /kilns", "Looms /looms"
	for name, c := range map[string]struct {
		body string
		want []string
	}{
		"menus by tag": {`<header><a href="/">Home</a></header><nav><a href="/about">About</a></nav><p><a href="/kilns">Kilns</a></p>` +
			`<aside><a href="/top">Most read</a></aside><footer><a href="/terms">Terms</a></footer>`, []string{kilns}},
		"menus by name": {`<body class="sidebar"><div id="header"><a href="/">Home</a></div><ul class="main-menu"><li><a href="/about">About</a></ul>` +
			`<div class="has-sidebar"><a href="/kilns">Kilns</a></div><div class="site-footer"><a href="/terms">Terms</a></div>`, []string{kilns}},
		"an entry's lesser links": {`<article><header><h2><a href="/kilns">Kilns</a></h2></header><a href="/ann">Ann Potter</a> <a href="/kilns#c">3 comments</a>` +
			`<p>As <a href="/paper">a long paper on the firing of clay</a> says.</p></article><article><a href="/looms"><h2>Looms</h2><p>Warp.</p></a></article>`, []string{kilns, looms}},
		"read more in cards":   {`<div><h3>Kilns</h3><a href="/kilns">Mehr</a></div><div><h3>Looms</h3><a href="/looms">Mehr</a></div>`, []string{kilns, looms}},
		"read more, flat":      {`<h3>Kilns</h3><p><a href="/kilns">More</a></p><h3>Looms</h3><p><a href="/looms">More</a></p>`, []string{"Kilns: More /kilns", "Looms: More /looms"}},
		"rows":                 {`<table><tr><td>Kilns<td><a href="/kilns">PDF</a><tr><td>Looms<td><a href="/looms">PDF</a></table>`, []string{"Kilns PDF /kilns", "Looms PDF /looms"}},
		"a list in an article": {`<article><h1>News</h1><p><a href="/kilns">Kilns</a></p><p><a href="/looms">Looms</a></p></article>`, []string{kilns, looms}},
		"lines in a table":     {`<table><tr><td>News<tr><td><a href="/kilns">Kilns</a><br><a href="/looms">Looms</a></table>`, []string{kilns, looms}},
		"a list outside main":  {`<main><a href="/me">Me</a></main><a href="/a">A</a> <a href="/b">B</a> <a href="/c">C</a>`, []string{"Me /me", "A /a", "B /b", "C /c"}},
		"pictures":             {`<a href="/kilns"><img alt="Photo"></a><a href="/kilns">Kilns</a><a href="/looms"><img alt="Looms"></a>`, []string{kilns, looms}},
		"what leads nowhere":   {`<base href="/x/"><a href="/news#top">Top</a><a href="mailto:a@example.org">Mail</a><a href="javascript:x()">Go</a><a href="k">K</a>`, []string{"K /x/k"}},
		"a share button":       {`<a href="/kilns">Kilns</a><a href="/share?u=https%3A%2F%2Fexample.org" title="Share"></a>`, []string{kilns}},
		"its own charset":      {"<meta charset=windows-1251><a href=/m>\xcc\xe8\xf0</a>", []string{"Мир /m"}},
		"a shell":              {`<nav><a href="/about">About</a></nav><div id="app">Loading</div>`, nil},
	} {
		page, err := ParsePage(Document{Body: []byte(c.body), ContentType: "text/html", URL: "https://example.org/news"})
		var got []string
		for _, item := range page.Items {
			got = append(got, item.Title+" "+strings.TrimPrefix(item.URL, "https://example.org"))
		}
		if !slices.Equal(got, c.want) || (err != nil) != (c.want == nil) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestAPageHasALimit(t *testing.T) {
	if _, err := ParsePage(Document{Body: []byte(strings.Repeat("<b>", maxPageTags+1)), ContentType: "text/html"}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}
