package telegram

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"aiflow/core/delivery"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/render"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// anyText returns n random fragments, and the Greek letters among them: those
// are never markup, so they must all show, in order.
func anyText(random *rand.Rand, n int) (text, greek string) {
	fragments := []string{
		" ", " ", " ", "\n", "\n", "\n\n", "\r\n", "\t", "    ", "\u200b", "\x1b", "\xff", "😀", "日本", "e\u0301", "word",
		"*", "**", "_", "~~", "`", "\\", "# ", "> ", "- ", "1. ", "---", "===", "|", "\n|-|-|\n", "\n```\n", "\n```go\n",
		"[", "]", "![", "](https://example.com/?a=1&b=\"2\") ", "](mailto:x) ", "https://example.com/a_b ", "<https://example.com>",
		"<", ">", "<b>", "</i>", "<!--", "&", "&amp;", "&#27;", "&lt;", `"`, "me@example.com",
	}
	var out strings.Builder
	for range n {
		fragment := fragments[random.IntN(len(fragments))]
		if random.IntN(3) == 0 {
			fragment = string(rune('α' + random.IntN(24)))
		}
		if n > 100 && random.IntN(200) == 0 {
			fragment = strings.Repeat(fragment, random.IntN(3000)/len(fragment))
		}
		out.WriteString(fragment)
	}
	return out.String(), onlyGreek(out.String())
}

func onlyGreek(text string) string {
	return keep(text, func(r rune) bool { return 'α' <= r && r <= 'ω' })
}

// holdsAsBlocks reports whether text lacks a table that a pipe shows, and yet has every Greek
// letter of the report. Blocks repeat a table's header, and put it between the cells.
func holdsAsBlocks(text string, r delivery.Report) bool {
	for letter := 'α'; letter <= 'ω'; letter++ {
		if strings.Count(text, string(letter)) < strings.Count(r.Markdown, string(letter)) {
			return false
		}
	}
	return strings.Count(text, "─") < strings.Count(render.Text(r, render.Footer{}, 0, false), "─")
}

func visible(text string) string {
	return keep(text, func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) })
}

func keep(text string, wanted func(rune) bool) string {
	return string(slices.DeleteFunc([]rune(text), func(r rune) bool { return !wanted(r) }))
}

// shown sends every part of a report, however many, and returns what a reader
// sees of them in chat and in their plain forms.
func (c chat) shown(r delivery.Report) (formatted, plain string) {
	c.t.Helper()
	var messages []channel.Message
	for p := range split(render.Document(r, render.Footer{})) {
		messages = append(messages, channel.Message{Markup: p.html()})
		plain += render.Defanged(p.spans())
	}
	for _, m := range c.send(messages) {
		if units := len(utf16.Encode([]rune(m.Text))); units > 4096 {
			c.t.Fatalf("a message of %d units", units)
		}
		formatted += m.Text
	}
	return formatted, plain
}

func TestAnyMarkdownSplitsIntoValidMessagesAndLosesNothing(t *testing.T) {
	c, random := newChat(t), seeded()
	for i := range 160 {
		text, greek := anyText(random, 1+random.IntN([]int{30, 30, 300, 2000}[i%4]))
		report := vouched(delivery.Report{Markdown: text})
		formatted, plain := c.shown(report)
		for name, got := range map[string]string{"chat": formatted, "plain": plain, "pipe": render.Text(report, render.Footer{}, 0, false), "terminal": render.Text(report, render.Footer{}, 40, true)} {
			if onlyGreek(got) != greek && !holdsAsBlocks(got, report) {
				t.Fatalf("case %d, %s: %.500q shows as %.500q", i, name, text, got)
			}
		}
	}
}

func TestAnyItemsSplitIntoValidMessagesAndArriveAsTyped(t *testing.T) {
	c, random := newChat(t), seeded()
	for i := range 20 {
		var report delivery.Report
		var want strings.Builder
		field := func(most int) string {
			text, _ := anyText(random, random.IntN(most))
			want.WriteString(text)
			return text
		}
		for n := range 1 + random.IntN(30) {
			fmt.Fprintf(&want, "%d.x", n+1)
			report.Items = append(report.Items, delivery.Item{
				Title: "x" + field(150), Source: field(5), Summary: field(300), Remark: field(150),
				URL: "https://example.com/" + strings.Repeat(`"`, random.IntN(2)*random.IntN(3980)), Buttons: votes,
			})
		}
		if got, _ := c.shown(report); visible(got) != visible(want.String()) {
			t.Fatalf("case %d: %.500q shows as %.500q", i, want.String(), got)
		}
		c.send(messagesOf(report, paid, buttonData))
	}
}

// BenchmarkTelegram's rate should be about the same at both sizes.
func BenchmarkTelegram(b *testing.B) {
	for _, c := range []struct{ name, unit string }{
		{"prose", "Some *words*, and [a link](https://example.com).\n\n"},
		{"one word", "x"}, {"one line", "word "}, {"list", "- item\n"}, {"table", "|a|b|\n|-|-|\n"},
		{"brackets", "[a]("}, {"stars", "*a **b _c "}, {"closers", "a* b_ "}, {"quotes", "> "}, {"nested lists", "- "},
		{"backticks", "`a ``b "}, {"angles", "<a"}, {"escapes", `a\*`}, {"open", "["}, {"underscores", "a_"},
		{"mismatched", "*a_ "}, {"lines", "[a *b\n"},
	} {
		for _, size := range []int{20_000, 200_000} {
			report := delivery.Report{Markdown: strings.Repeat(c.unit, size/len(c.unit)) + "x"}
			b.Run(fmt.Sprintf("%s/%d", c.name, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					messagesOf(report, paid, nil)
				}
			})
		}
	}
}
