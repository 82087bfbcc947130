package digest

import (
	"strings"
	"testing"

	"aiflow/flows/digest/internal/feed"
)

// index serves a page with no feed, whose menu changes with its news.
func (r *rig) index(titles ...string) string {
	visit := strings.Join(titles, "")
	body := `<title>News</title><nav><a href="/menu` + visit + `">Offer</a></nav><ul>`
	for _, title := range titles {
		body += `<li><a href="/` + title + `?utm_source=` + visit + `">` + title + `</a>`
	}
	return r.Serve("/news", "text/html", body+`</ul><footer><a href="/foot`+visit+`">Terms</a></footer>`)
}

func TestOnlyTheNewLinksOfAPageAreItems(t *testing.T) {
	r := withoutModel(t)
	r.configure("feeds: "+r.feed("empty"), "named: {other: {feeds: ['"+r.feed("empty")+"']}}")
	page := r.index("Kilns")
	r.Has(r.Run(0, "feeds", "add", page).Stdout, "Added 1 feed", "followed as a page", "“Kilns”")
	r.index("Looms", "Kilns")
	r.Has(r.Run(0, "feeds", "add", page).Stdout, "1 feed already")
	r.Run(0, "feeds", "add", "--digest", "other", page)
	r.wantDigest([]string{"other"})
	r.wantDigest(nil, "Looms")
	r.wantDigest(nil)

	r.index()
	r.Has(strings.Join(r.wantDigest(nil).Notes, " "), "no links to follow")
	r.index("Kilns", "Looms")
	r.wantDigest(nil)

	r.Has(r.Run(0, "feeds", "remove", page).Stdout, "Removed 1 feed")
	r.index("Glazes")
	r.wantDigest(nil)
	r.Run(0, "feeds", "add", page)
	r.wantDigest(nil)
}

func TestAnExportedPageIsFollowedElsewhere(t *testing.T) {
	r := withoutModel(t)
	r.Run(0, "feeds", "add", r.index("Kilns")+"?lang=en")
	list := r.Write("export.opml", r.Run(0, "feeds", "export").Stdout)
	r.UseState(t.TempDir())
	r.Run(0, "feeds", "add", list)
	r.Has(strings.Join(r.wantDigest(nil).Notes, " "), "followed as a page")
	r.index("Kilns", "Looms")
	r.wantDigest(nil, "Looms")
}

func TestAPagesKeyIsNeverShown(t *testing.T) {
	r := withoutModel(t)
	page := r.index("Kilns") + "?token=PRIVATE123"
	shown := r.Run(0, "feeds", "add", page).Stdout
	r.Serve("/news", "text/html", `<a href="/looms?token=PRIVATE123">Looms</a>`)
	for _, args := range [][]string{{"feeds", "list"}, {"feeds", "check"}, {"feeds", "export"}, {"digest"}, {"feeds", "remove", page}} {
		shown += r.Run(0, append(args, "--json")...).Stdout
	}
	r.Has(shown, `/looms"`)
	r.Lacks(shown, "PRIVATE123")
}

func TestAPageIsFollowedOnlyWhenAskedAndIfItHasLinks(t *testing.T) {
	r := withoutModel(t)
	r.Has(r.Run(1, "feeds", "add", r.index()).All(), "nothing was added", "no links to follow")
	r.Has(r.Run(1, "feeds", "add", r.Serve("/text", "text/plain", "hello")).All(), "not an RSS")
	r.Has(r.Run(1, "feeds", "check", r.index("Kilns")).All(), "not an RSS", watchMark)
	r.Has(r.Run(0, "feeds", "check", r.index("Kilns")+watchMark).All(), "1 item")
}

// Listing asks no server, so it shows how the names are taken without reaching their sites.
func TestShortNamesWorkInTheConfigAndInChat(t *testing.T) {
	r := withoutModel(t)
	r.configure("feeds: [hn, golang/go]")
	r.wantFeeds(nil, feed.Link{URL: "https://news.ycombinator.com/rss", Title: "news.ycombinator.com"}, feed.Link{URL: "https://github.com/golang/go/releases.atom", Title: "github.com"})
	tg := r.Chat()
	tg.Say("/feeds list --feed r/golang")
	r.Has(tg.Wait("1 feed").HTML, "https://www.reddit.com/r/golang/.rss")
	tg.Say("/feeds add lists/mine.opml")
	tg.Wait("file")
	tg.Say("/feeds add " + r.index("Kilns"))
	tg.Wait("followed as a page")
}

func TestReleasesOfTwoRepositoriesAreNotOneStory(t *testing.T) {
	r := withoutModel(t)
	releases := func(name string) string {
		return r.Serve("/"+name, "application/atom+xml", `<feed xmlns="http://www.w3.org/2005/Atom"><title>Release notes from `+name+`</title>`+
			`<entry><id>tag:github.com,2008:Repository/`+name+`/v2.1.0</id><link href="https://github.com/ann/`+name+`/releases/tag/v2.1.0"/>`+
			`<title>Version 2.1.0 stable release</title><content type="html">Bug fixes</content></entry></feed>`)
	}
	var out outcome
	if r.JSON(&out, 0, append([]string{"digest"}, from(releases("kiln"), releases("loom"))...)...); len(out.Result.Items) != 2 || out.Result.Items[0].Title != "kiln Version 2.1.0 stable release" {
		t.Errorf("got %+v", out.Result)
	}
}
