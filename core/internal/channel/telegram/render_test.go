package telegram

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flowtest"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/render"
)

var (
	votes = []delivery.Button{{Label: "👍", Flow: "vote", Args: []string{"up"}}, {Label: "👎", Flow: "vote", Args: []string{"down"}}}
	paid  = render.Footer{RunID: "r7", Elapsed: 12400 * time.Millisecond, Calls: 3, Tokens: 4210, Cost: "$0.0031"}

	digest = delivery.Report{
		Title:    "Morning digest",
		Markdown: "Two stories, see [1].",
		Items: []delivery.Item{
			{
				Title: "a <br> b & c <...", URL: "https://example.com/a?wt_mc=x_y&z=*1*", Source: "Example",
				Summary: "A summary that is long enough to need a second line.", Remark: "It *matters*.",
				Also: []delivery.Source{{Title: "Other", URL: "https://example.org/b"}}, Buttons: votes,
			},
			{Title: "Bad link", URL: "javascript:go()", Buttons: votes},
		},
		Sources: []delivery.Source{{Title: "A page", URL: "https://example.net/"}},
		Notes:   []string{"One feed is gone."},
		Checks:  []string{"40 read", "2 merged"},
		Buttons: []delivery.Button{{Label: "More", Flow: "digest"}},
	}
)

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

var messagesOf = Renderer{}.Render

func buttonData(b delivery.Button) string { return b.Flow + strings.Join(b.Args, "") }

// A chat delivers messages to the stand-in, which judges them.
type chat struct {
	t      *testing.T
	tg     *flowtest.Telegram
	client *Client
}

func newChat(t *testing.T) chat {
	t.Helper()
	tg := flowtest.NewTelegram(t)
	client, err := New(tg.Token, tg.URL, strings.Clone)
	if err != nil {
		t.Fatal(err)
	}
	return chat{t, tg, client}
}

// send fails the test unless every message arrives with all its formatting.
func (c chat) send(messages []channel.Message) []flowtest.TelegramMessage {
	c.t.Helper()
	before := len(c.tg.Sent())
	for _, m := range messages {
		m.Plain = ""
		if _, err := c.client.Send(c.t.Context(), owner, m); err != nil {
			c.t.Fatalf("%v: %.300q", err, m.Markup)
		}
	}
	sent := c.tg.Sent()[before:]
	for _, m := range sent {
		if len(m.Ignored) > 0 {
			c.t.Fatalf("%q would not show: %.300q", m.Ignored, m.HTML)
		}
	}
	return sent
}

func deliver(t *testing.T, r delivery.Report) []flowtest.TelegramMessage {
	t.Helper()
	return newChat(t).send(messagesOf(vouched(r), render.Footer{}, buttonData))
}

func TestADigestInChat(t *testing.T) {
	messages := messagesOf(digest, paid, buttonData)
	sent := newChat(t).send(messages)
	if len(sent) != 1 || sent[0].Silent || sent[0].Links[0] != digest.Items[0].URL {
		t.Fatalf("sent %+v", sent)
	}
	same(t, sent[0].HTML, `<b>Morning digest</b>

Two stories, see [1].

1. <a href="https://example.com/a?wt_mc=x_y&amp;z=*1*"><b>a &lt;br&gt; b &amp; c &lt;...</b></a>
<i>Example · also </i><a href="https://example.org/b">Other</a>
A summary that is long enough to need a second line.
<blockquote>It *matters*.</blockquote>

2. <b>Bad link</b> (<code>javascript:go()</code>)

<b>Sources</b>
[1] <a href="https://example.net/">A page</a>

<b>Notes</b>
• One feed is gone.

<i>40 read · 2 merged</i>
<i>12s · 3 calls · 4,210 tokens · $0.0031 · run </i><code>r7</code>`)
	same(t, fmt.Sprint(sent[0].Buttons), "[[{1 👍 voteup} {1 👎 votedown} {2 👍 voteup} {2 👎 votedown}] [{More digest}]]")
	if want := "1. a <br> b & c <... (https://example.com/a?wt_mc=x_y&z=*1*)\n"; !strings.Contains(messages[0].Plain, want) {
		t.Errorf("the plain text lacks %q:\n%s", want, messages[0].Plain)
	}
}

func TestItemsStayWholeWithTheirButtons(t *testing.T) {
	for _, summary := range []string{"", strings.Repeat("Some words.\n\n", 20)} {
		report := delivery.Report{Buttons: digest.Buttons}
		for i := range 60 {
			report.Items = append(report.Items, delivery.Item{Title: fmt.Sprint("Story ", i+1), Summary: summary, Buttons: votes})
		}
		sent, number := deliver(t, report), 1
		for i, m := range sent {
			var want []string
			for range strings.Count(m.Text, "Story") {
				want = append(want, fmt.Sprint(number, " 👍"), fmt.Sprint(number, " 👎"))
				number++
			}
			if i == len(sent)-1 {
				want = append(want, "More")
			}
			labelled := func(key flowtest.TelegramButton, label string) bool { return key.Label == label }
			if !slices.EqualFunc(slices.Concat(m.Buttons...), want, labelled) || len(m.Buttons[0]) != 6 || m.Silent != (i > 0) {
				t.Errorf("part %d has keys %v, want %q", i+1, m.Buttons, want)
			}
			if first, _, _ := strings.Cut(m.Text, "\n"); !strings.Contains(first, ". Story") {
				t.Errorf("part %d starts inside an item: %q", i+1, first)
			}
		}
		if len(sent) < 2 || number != 61 {
			t.Errorf("%d items in %d parts", number-1, len(sent))
		}
	}
}

func TestASplitInACodeBlock(t *testing.T) {
	program := strings.Repeat("\tif a < b { return }\n", 500)
	var got strings.Builder
	for _, m := range deliver(t, delivery.Report{Markdown: "```go\n" + program + "```"}) {
		if !strings.HasPrefix(m.HTML, "<pre><code class=\"language-go\">\tif") || !strings.HasSuffix(m.HTML, "}</code></pre>") {
			t.Errorf("a part is not whole lines of code: %.60q", m.HTML)
		}
		got.WriteString("\t" + m.Text + "\n")
	}
	same(t, got.String(), program)
}

func TestASplitInALinkOrOneLongLine(t *testing.T) {
	for _, c := range []struct{ line, between string }{
		{strings.Repeat("x", 20000), ""},
		{strings.Repeat("😀", 10000), ""},
		{strings.Repeat("word ", 3999) + "word", " "},
	} {
		var texts []string
		for _, m := range deliver(t, delivery.Report{Markdown: "[" + c.line + "](https://example.com)"}) {
			if texts = append(texts, m.Text); !slices.Equal(m.Links, []string{"https://example.com"}) {
				t.Errorf("a part has the links %q", m.Links)
			}
		}
		if strings.Join(texts, c.between) != c.line {
			t.Errorf("%.10q… came apart in %d parts", c.line, len(texts))
		}
	}
}

func TestManyLinks(t *testing.T) {
	for _, length := range []int{1, 200} {
		var report delivery.Report
		var got, want []string
		for i := range 150 {
			want = append(want, fmt.Sprintf("https://example.com/%d?%s", i, strings.Repeat("&", length)))
			report.Markdown += fmt.Sprintf("[link](%s) ", want[i])
		}
		for _, m := range deliver(t, report) {
			got = append(got, m.Links...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d of 150 links arrived", len(got))
		}
	}
}

func TestAVeryLongReportGoesAsAFile(t *testing.T) {
	report := digest
	report.Markdown = strings.Repeat("A paragraph.\n\n", 5000)
	report.Notes = slices.Repeat([]string{strings.Repeat("gone ", 100)}, 500)
	sent := newChat(t).send(messagesOf(report, paid, buttonData))
	if len(sent) != 3 || !strings.HasPrefix(sent[0].Text, "Morning digest") || sent[1].Buttons[0][0].Label != "More" {
		t.Fatalf("%d messages", len(sent))
	}
	for _, want := range []string{sent[2].FileName, "gone", "and 490 more", "2 merged", "run r7"} {
		if !strings.Contains(sent[1].Text, want) {
			t.Errorf("the last part lacks %q", want)
		}
	}
	same(t, string(sent[2].File), render.Text(report, paid, 0, false))
}

func TestFiles(t *testing.T) {
	sent := deliver(t, delivery.Report{Files: []delivery.File{
		{Name: "fix.patch", Data: []byte("+x\n")}, {Name: "empty.txt"}, {Name: "big.zip", Data: make([]byte, maxFile+1)},
	}})
	if len(sent) != 2 || sent[1].FileName != "fix.patch" || string(sent[1].File) != "+x\n" ||
		!strings.Contains(sent[0].Text, "empty.txt is empty") || !strings.Contains(sent[0].Text, "big.zip is over Telegram's limit of 50 MB") {
		t.Errorf("sent %+v", sent)
	}
}

func TestAnEmptyReportStillSaysSomething(t *testing.T) {
	sent := deliver(t, delivery.Report{Title: "\u200b", Markdown: "&nbsp;", Buttons: slices.Repeat(digest.Buttons, 120)})
	if len(sent) != 2 || sent[0].Text != "Done." || len(slices.Concat(sent[0].Buttons...))+len(slices.Concat(sent[1].Buttons...)) != 120 {
		t.Errorf("sent %+v", sent)
	}
}

func TestAKeyThatStartsLikeAHostStaysWhole(t *testing.T) {
	report := delivery.Report{Markdown: delivery.Escape("Raise limits.day_cost, or wait.")}
	same(t, messagesOf(report, render.Footer{}, nil)[0].Markup, "Raise <code>limits.day_cost</code>, or wait.")
}
