package telegram

import (
	"regexp"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/internal/render"
)

// vouched is a report whose Markdown no model wrote.
func vouched(r delivery.Report) delivery.Report {
	r.Links = render.Vouch(r, "")
	return r
}

func TestAnAddressInPlainTextIsCodeUnlessTheReportVouchesForIt(t *testing.T) {
	report := delivery.Report{
		Items: []delivery.Item{{Title: "A", URL: "https://real.org/a", Summary: "see invented.com/login, https://real.org/a or @helpdesk_bot"}},
		Notes: []string{"Posted: https://forge.org/1. Not https://forge.org/2, nor Node.js 3.5"}, Links: []string{"https://forge.org/1"},
	}
	message := messagesOf(report, render.Footer{}, nil)[0]
	same(t, message.Markup, `1. <a href="https://real.org/a"><b>A</b></a>
see <code>invented.com/login</code>, <a href="https://real.org/a">https://real.org/a</a> or <code>@helpdesk_bot</code>

<b>Notes</b>
• Posted: <a href="https://forge.org/1">https://forge.org/1</a>. Not <code>https://forge.org/2</code>, nor Node.js 3.5`)
	if want := "see invented[.]com/login, https://real.org/a or [@]helpdesk_bot"; !strings.Contains(message.Plain, want) {
		t.Errorf("without markup it is %q", message.Plain)
	}
}

func TestTheLinksOfAFlowStayAndThoseOfItsModelDoNot(t *testing.T) {
	const written = "Read [this](https://invented.com/a) or https&#58;//invented\\.com/b, and <https://real.org/a>."
	report := delivery.Report{Markdown: written + " [Pull request](https://forge.org/1)", Sources: []delivery.Source{{Title: "A", URL: "https://real.org/a"}}}
	report.Links = render.Vouch(report, written)
	for _, shown := range []string{messagesOf(report, render.Footer{}, nil)[0].Markup, render.Page(report)} {
		for _, want := range []string{`this (<code>https://invented.com/a</code>)`, `href="https://real.org/a"`, `href="https://forge.org/1"`} {
			if !strings.Contains(shown, want) || strings.Contains(shown, `href="https://invented`) {
				t.Errorf("%s lacks %s, or links to what was invented", shown, want)
			}
		}
	}
}

func TestNoMixOfMarkupMakesALinkOfWhatAModelWrote(t *testing.T) {
	parts := strings.Split("https://fake.com/a|fake.com/a|www.fake.com|[t](https://fake.com/a)|![t](https://fake.com/a)|<https://fake.com/a>|"+
		"[t](|fake|.com|/a|https:|//|[|]|(|)|<|>|*|**|_|`|```|\\|&#46;|&#102;|&amp;|:|!| | | |\n|\n\n|\n- |\n> |\n    |# ", "|")
	code, tags, link := regexp.MustCompile(`(?s)<code[ >].*?</code>|<pre>.*?</pre>`), regexp.MustCompile(`<[^>]*>`), regexp.MustCompile(`fake\.com(/| |$)`)
	random := seeded()
	for range 3000 {
		var written strings.Builder
		for range 1 + random.IntN(10) {
			written.WriteString(parts[random.IntN(len(parts))])
		}
		report := delivery.Report{Markdown: written.String(), Notes: []string{written.String()}}
		report.Links = render.Vouch(report, written.String())
		chat := messagesOf(report, render.Footer{}, nil)[0].Markup
		if prose := tags.ReplaceAllString(code.ReplaceAllString(chat, " "), ""); link.MatchString(prose) || strings.Contains(chat+render.Page(report), "href=") {
			t.Fatalf("%q became %q", written.String(), chat)
		}
	}
}
