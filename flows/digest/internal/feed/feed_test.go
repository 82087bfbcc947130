package feed

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func channel(items string) string {
	return `<rss version="2.0"><channel><title>Notes</title><link>https://example.org/</link>` + items + `</channel></rss>`
}

func TestReadsFeedsAsPublished(t *testing.T) {
	const good = `<item><title>Good</title><link>/good</link></item>`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		`<?xml version="1.0" encoding="UTF-16"?>` + channel(`<item><title>Café</title></item>`))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, body, contentType string
		want                    []string
		damage                  string
	}{
		{name: "markup in a title and a link",
			body: channel(`<item><title>a &lt;br&gt; b &amp; c &lt;...</title><link>https://example.org/?wt_mc=x_y&amp;z=*1*</link></item>`),
			want: []string{"a <br> b & c <... https://example.org/?wt_mc=x_y&z=*1*"}},
		{name: "the same, not escaped",
			body: channel(`<item><title>a <br> b & c <...</title><link>https://example.org/?wt_mc=x_y&z=*1*</link></item>` + good),
			want: []string{"a <br> b & c <... https://example.org/?wt_mc=x_y&z=*1*", "Good https://example.org/good"}},
		{name: "an item beyond repair", body: channel(`<item><link><</link></item>` + good),
			want: []string{"Good https://example.org/good"}, damage: "1 of its 2 items"},
		{name: "cut short", body: `<rss><channel><title>Notes</title>` + good + `<item><link>https://exam`,
			want: []string{"Good https://example.org/good"}, damage: "1 of its 2 items"},
		{name: "text before the declaration", body: "<br />\n<b>Warning</b>: x < y\n<?xml version=\"1.0\"?>" + channel(good),
			want: []string{"Good https://example.org/good"}},
		{name: "charset in the header alone", contentType: "text/xml; charset=windows-1251",
			body: `<?xml version="1.0"?>` + channel("<item><title>\xcc\xe8\xf0</title></item>"), want: []string{"Мир "}},
		{name: "the header beats the declaration", contentType: "text/xml; charset=utf-8",
			body: `<?xml version="1.0" encoding="ISO-8859-1"?>` + channel("<item><title>Fête</title></item>"), want: []string{"Fête "}},
		{name: "the same, with a stray byte", contentType: "text/xml; charset=UTF-8",
			body: `<?xml version="1.0" encoding="ISO-8859-1"?>` + channel("<item><title>Fête d'été\xc3</title></item>"), want: []string{"Fête d'été\ufffd "}},
		{name: "the same, in an old encoding", contentType: "text/xml; charset=windows-1251",
			body: `<?xml version="1.0" encoding="ISO-8859-1"?>` + channel("<item><title>\xcc\xe8\xf0</title></item>"), want: []string{"Мир "}},
		{name: "a declaration of UTF-8 that the bytes belie", contentType: "text/xml; charset=ISO-8859-1",
			body: `<?xml version="1.0" encoding="UTF-8"?>` + channel("<item><title>F\xeate</title></item>"), want: []string{"Fête "}},
		{name: "a server's default of Latin-1", contentType: "text/xml; charset=ISO-8859-1",
			body: `<?xml version="1.0" encoding="UTF-8"?>` + channel("<item><title>Fête</title></item>"), want: []string{"Fête "}},
		{name: "a server's default of UTF-8", contentType: "text/xml; charset=utf-8",
			body: `<?xml version="1.0" encoding='ISO-8859-1'?>` + channel("<item><title>Caf\xe9</title></item>"), want: []string{"Café "}},
		{name: "wrapped in a page", body: "<html><body>" + channel(good), want: []string{"Good https://example.org/good"}},
		{name: "UTF-16", body: wide, want: []string{"Café "}},
		{name: "stray bytes", body: channel("<item><title>Café \xff Мир\x08</title></item>"), want: []string{"Café \ufffd Мир "}},
		{name: "a control character by number", body: channel("<item><title>One&#11;two</title></item>"), want: []string{"One two "}},
		{name: "escaped twice", body: channel(`<item><title><![CDATA[It&#8217;s]]></title></item>`), want: []string{"It’s "}},
		{name: "links", body: channel(`<item><link>javascript:alert(1)</link></item><item><guid>https://example.org/id</guid></item>` +
			`<item><enclosure url="https://example.org/1.mp3"/></item><item><link>https://example.org/100%</link></item>`),
			want: []string{" ", " https://example.org/id", " https://example.org/1.mp3", " https://example.org/100%"}},
		{name: "Atom", body: `<feed xmlns="http://www.w3.org/2005/Atom"><title>Notes</title>` +
			`<entry><title type="html">On &lt;em&gt;kilns&lt;/em&gt;</title><link href="kilns"/></entry><entry><title>1 < 2</title></entry></feed>`,
			want: []string{"On kilns https://example.org/kilns", "1 < 2 "}},
		{name: "JSON Feed", body: "\ufeff" + `{"title":"Notes","items":[null,{"id":1,"title":"One","url":"/1"}]}`,
			want: []string{"One https://example.org/1"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			feed, err := Parse(Document{Body: []byte(c.body), ContentType: c.contentType, URL: "https://example.org/feed"})
			var got []string
			for _, item := range feed.Items {
				got = append(got, item.Title+" "+item.URL)
			}
			if err != nil || feed.Title != "Notes" || !slices.Equal(got, c.want) {
				t.Errorf("got %q with %q, %v; want %q", feed.Title, got, err, c.want)
			}
			if !strings.HasPrefix(feed.Damage, c.damage) || c.damage == "" && feed.Damage != "" {
				t.Errorf("damage is %q, want %q", feed.Damage, c.damage)
			}
		})
	}
}

func TestLinksInAFileResolveAgainstItsSite(t *testing.T) {
	feed, err := Parse(Document{Body: []byte(channel(`<item><link>/a</link></item>`))})
	if err != nil || feed.Items[0].URL != "https://example.org/a" {
		t.Errorf("got %+v, %v", feed, err)
	}
}

func TestOtherDocumentsAreNotFeeds(t *testing.T) {
	for _, body := range []string{"hello", `{"error":"no"}`, "<!doctype html><html><p>About <feed> tags"} {
		if _, err := Parse(Document{Body: []byte(body)}); !errors.Is(err, ErrNotAFeed) {
			t.Errorf("%q: got %v", body, err)
		}
	}
}

func TestText(t *testing.T) {
	for fragment, want := range map[string]string{
		"<p>One</p><p>t<b>w</b>o&nbsp;&amp;</p><script>x()</script>": "One two &",
		"if a<b":                           "if a<b",
		"red\x1b[31m":                      "red [31m",
		"a kiln cools slowly in the night": "a kiln cools slowly…",
		strings.Repeat("窯", 30):            strings.Repeat("窯", 21) + "…",
	} {
		if got := Text(fragment, 22); got != want {
			t.Errorf("%q: got %q, want %q", fragment, got, want)
		}
	}
}

func TestDiscover(t *testing.T) {
	page := `<html><base href="/blog/"><link rel="stylesheet" href="a.css"><link rel="alternate" type="application/json" href="/api">` +
		`<LINK REL=alternate TYPE="application/atom+xml" href="feed?a=1&amp;b=2"><link rel="alternate" type="application/rss+xml" href="comments">`
	if got := Discover(Document{Body: []byte(page), URL: "https://example.org/"}); got != "https://example.org/blog/feed?a=1&b=2" {
		t.Errorf("got %q", got)
	}
}

func TestOPML(t *testing.T) {
	want := []Link{{"https://example.org/a?x=1&copy=2", `Tom & "Co" <3`}, {"http://example.org/b", "B"}}
	written, err := FormatOPML("Mine", want)
	if err != nil {
		t.Fatal(err)
	}
	typed := `<opml><head><title/></head><body><outline text="Folder"><outline text='Tom & "Co" <3' xmlUrl="https://example.org/a?x=1&copy=2"/>` +
		`<!-- <outline xmlUrl="https://example.org/off"/> --></outline><outline title="B"` + "\u00a0" + `xmlurl=" feed://example.org/b "></body></opml>`
	for _, body := range []string{string(written), typed} {
		if got, ok := ParseOPML(Document{Body: []byte(body)}); !ok || !slices.Equal(got, want) {
			t.Errorf("got %v from %s", got, body)
		}
	}
}
