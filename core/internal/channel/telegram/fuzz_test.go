package telegram

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"aiflow/core/delivery"
	"aiflow/core/flowtest/lineartest"
	"aiflow/core/internal/render"
)

// stretched repeats a text, so that a short one can reach a message's limits.
func stretched(text string, times uint16) string {
	const most = 12_000
	return strings.Repeat(text, 1+int(times)%(1+most/(len(text)+1)))
}

// holdsInOrder reports whether text has all the letters of part, whatever lies between them.
func holdsInOrder(text, part string) bool {
	for _, r := range text {
		part = strings.TrimPrefix(part, string(r))
	}
	return part == ""
}

func FuzzMarkdownSplitsIntoValidMessagesAndLosesNothing(f *testing.F) {
	f.Add("# α\n\n**β** _γ_ ~~δ~~ `ε` [ζ](https://example.com/?a=1&b=\"2\") <η>\n", uint16(60))
	f.Add("> - α\n>   1. β\n>\n> ```go\n> γ\n> ```\n", uint16(200))
	f.Add("|α|β|\n|-|-:|\n|γ|δ|ε|\n", uint16(0))
	f.Add("😀&#27;\x1b\xff\u202eα", uint16(700))
	f.Add("[![α](https://example.com/a)](mailto:β) <https://example.com/γ>", uint16(1))
	f.Add("[α](https://example.com \"β\")", uint16(0))
	f.Fuzz(func(t *testing.T, text string, times uint16) {
		// Links that touch and have one address are rightly shown as one, so these stand apart.
		report := delivery.Report{Markdown: strings.NewReplacer(")[", ") [", ")![", ") ![").Replace(stretched(text, times))}
		_, plain := newChat(t).shown(report)
		for name, got := range map[string]string{"chat": plain, "pipe": render.Text(report, render.Footer{}, 0, false), "terminal": render.Text(report, render.Footer{}, 40, false)} {
			steers := strings.ContainsFunc(got, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
			if steers || !utf8.ValidString(got) || !holdsInOrder(got, onlyGreek(report.Markdown)) && !holdsAsBlocks(got, report) {
				t.Fatalf("%s: %.500q shows as %.500q", name, report.Markdown, got)
			}
		}
	})
}

func FuzzAnItemArrivesAsTyped(f *testing.F) {
	f.Add("a <b> & *c*", "One.\r\n\r\n> Two `3`", "https://example.com/?q=\"<&>\"", uint16(300))
	f.Add("\u200b", "😀", "javascript:go()", uint16(2399))
	f.Add("\xff", "\u2800 ", "http://[::1]/ a", uint16(0))
	f.Fuzz(func(t *testing.T, title, summary, address string, times uint16) {
		summary = stretched(summary, times)
		report := delivery.Report{Items: []delivery.Item{{Title: title, Summary: summary, URL: address, Buttons: votes}}}
		c := newChat(t)
		got, _ := c.shown(report)
		for _, text := range []string{title, summary} {
			if !holdsInOrder(got, keep(text, func(r rune) bool { return unicode.IsLetter(r) || '!' <= r && r <= '~' })) {
				t.Fatalf("%.500q shows as %.500q", text, got)
			}
		}
		if sent := c.send(messagesOf(report, paid, buttonData)); len(sent) == 0 || len(sent) > maxParts+1 {
			t.Fatalf("%d messages", len(sent))
		}
	})
}

func FuzzCostIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(text string) { messagesOf(delivery.Report{Markdown: text}, paid, nil) }, []lineartest.Shape{
		{Open: "[a]("}, {Open: "> "}, {Open: "*a ", Close: "b* "}, {Head: "|a|b|\n|-|-|\n", Open: "|c|d|\n"},
		{Open: "![", Close: "](x)"}, {Open: "`a ``b "}, {Open: "- a\n"},
	}...)
}
