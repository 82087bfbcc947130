package render

import (
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

var (
	votes = []delivery.Button{{Label: "👍", Flow: "vote", Args: []string{"up"}}, {Label: "👎", Flow: "vote", Args: []string{"down"}}}
	paid  = Footer{RunID: "r7", Elapsed: 12400 * time.Millisecond, Calls: 3, Tokens: 4210, Cost: "$0.0031"}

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

func TestTextForAPipe(t *testing.T) {
	same(t, Text(digest, paid, 20, false), `Morning digest

Two stories, see [1].

1. a <br> b & c <...
   https://example.com/a?wt_mc=x_y&z=*1*
   Example · also Other (https://example.org/b)
   A summary that is long enough to need a second line.
   > It *matters*.

2. Bad link (javascript:go())

Sources
[1] A page
    https://example.net/

Notes
• One feed is gone.

40 read · 2 merged
12s · 3 calls · 4,210 tokens · $0.0031 · run r7
`)
}

func TestTextForATerminal(t *testing.T) {
	report := delivery.Report{
		Markdown: "日本語の文章は空白がなくても折り返されます\n\n```\na line of code that is never wrapped\n```",
		Items:    digest.Items[:1],
	}
	got := Text(report, Footer{}, 30, true)
	if !strings.Contains(got, "1. \x1b[1ma <br> b & c <...\x1b[0m\n") {
		t.Errorf("the title is not bold: %q", got)
	}
	same(t, regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(got, ""), `日本語の文章は空白がなくても折
り返されます

a line of code that is never wrapped

1. a <br> b & c <...
   https://example.com/a?wt_mc=x_y&z=*1*
   Example · also Other
   (https://example.org/b)
   A summary that is long
   enough to need a second
   line.
   │ It *matters*.
`)
}

func TestFooter(t *testing.T) {
	checked := delivery.Report{Checks: []string{"2 merged"}}
	same(t, Text(checked, Footer{Calls: 1}, 0, false), "2 merged\n")
	same(t, Text(delivery.Report{}, Footer{}, 0, false), "")
	same(t, Text(delivery.Report{}, Footer{RunID: "r", Elapsed: 420 * time.Millisecond, Cost: "$0"}, 0, false), "0.4s · no model calls · run r\n")
	same(t, Text(delivery.Report{}, Footer{"r", 125 * time.Second, 1, 1234567, "cost unknown"}, 0, false), "2m5s · 1 call · 1,234,567 tokens · cost unknown · run r\n")
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	const odd = "a\x1b]0;b\a\u009b\r\x00\u202e\xffz"
	report := delivery.Report{
		Title: odd, Markdown: odd + " &#27; [x](https://example.com/&#27;)\n```" + odd + "\n" + odd, Notes: []string{odd}, Checks: []string{odd},
		Sources: []delivery.Source{{Title: odd, URL: odd}},
		Items:   []delivery.Item{{Title: odd, URL: "https://example.com/" + odd, Source: odd, Summary: odd, Remark: odd, Also: []delivery.Source{{Title: odd, URL: odd}}}},
	}
	got := Text(report, Footer{RunID: odd, Calls: 1, Cost: odd}, 0, false)
	if strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || r == '\u202e') }) {
		t.Errorf("got %q", got)
	}
	same(t, guard.Line(" "+odd+"\n\tend "), "a]0;b \ufffdz end")
}

func TestPlainOutputGivesACIRunnerNoOrders(t *testing.T) {
	report := delivery.Report{Markdown: "::error::no\n\n```\n  ::stop-commands::x\n::std::move(a);\n::free(p);\n```", Notes: []string{"a ##[error]b"}}
	same(t, Text(report, Footer{}, 0, false), "\\::error::no\n\n  \\::stop-commands::x\n\\::std::move(a);\n::free(p);\n\nNotes\n• a ##\\[error]b\n")
}
