package digest

import (
	"html"
	"reflect"
	"testing"

	"aiflow/core/delivery"
)

const hnThread, redditThread = "https://news.ycombinator.com/item?id=41", "https://www.reddit.com/r/pottery/comments/"

func redditPost(id, title, text, posted string) string {
	thread := redditThread + id + "/"
	if text != "" {
		text = `<!-- SC_OFF --><div class="md"><p>` + text + `</p></div><!-- SC_ON -->`
	}
	content := text + ` &#32; submitted by &#32; <a href="https://www.reddit.com/user/ann"> /u/ann </a> <br/> ` +
		`<span><a href="` + html.EscapeString(posted) + `">[link]</a></span> &#32; <span><a href="` + thread + `">[comments]</a></span>`
	return `<entry><content type="html">` + html.EscapeString(content) + `</content><id>t3_` + id + `</id><link href="` + thread + `"/><title>` + title + `</title></entry>`
}

func (r *rig) hackerNews() string {
	return r.feed("HN", item("Kilns", "<comments>"+hnThread+"</comments>", described(`<a href="`+hnThread+`">Comments</a>`)))
}

func TestItemsKeepTheirThreads(t *testing.T) {
	r := withoutModel(t)
	reddit := r.Serve("/r", "application/atom+xml", `<feed xmlns="http://www.w3.org/2005/Atom"><title>Pottery</title>`+
		redditPost("a", "Kilns", "", "https://example.org/Kilns")+
		redditPost("b", "Glazes", "", "https://example.org/glazes?a=1&b=2")+
		redditPost("c", "Which clay?", `Is <span><a href="https://example.org/shop">[link]</a></span> good?`, redditThread+"c/")+
		redditPost("d", "My vase", "", "https://i.redd.it/vase.jpeg")+
		redditPost("e", "Crosspost", "", "/r/art/comments/z/")+`</feed>`)
	blog := r.feed("Blog", item("Looms", "<comments>https://example.org/Looms#respond</comments>"))
	type shown struct {
		url, summary string
		threads      []delivery.Source
	}
	on := func(id string) delivery.Source {
		return delivery.Source{Title: "Pottery", URL: redditThread + id + "/"}
	}
	want := map[string]shown{
		"Kilns":       {"https://example.org/Kilns", "", []delivery.Source{{Title: "HN", URL: hnThread}, on("a")}},
		"Glazes":      {"https://example.org/glazes?a=1&b=2", "", []delivery.Source{on("b")}},
		"Which clay?": {on("c").URL, "Is [link] good?", []delivery.Source{on("c")}},
		"My vase":     {on("d").URL, "", []delivery.Source{on("d")}},
		"Crosspost":   {on("e").URL, "", []delivery.Source{on("e")}},
		"Looms":       {"https://example.org/Looms", "", nil},
	}
	var out outcome
	r.JSON(&out, 0, append([]string{"digest"}, from(r.hackerNews(), reddit, blog)...)...)
	got := map[string]shown{}
	for _, item := range out.Result.Items {
		got[item.Title] = shown{item.URL, item.Summary, item.Comments}
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAThreadIsALinkInTheTerminalAndInChat(t *testing.T) {
	r := withoutModel(t)
	r.configure("feeds: "+r.hackerNews(), "named: {other: {feeds: ["+"'"+r.hackerNews()+"']}}")
	r.Has(r.Run(0, "digest", "other").Stdout, "HN · comments", hnThread)
	tg := r.WithBot()
	r.Run(0, "digest")
	r.Has(tg.Wait("Kilns").HTML, `<a href="`+hnThread+`">comments</a>`)
}
