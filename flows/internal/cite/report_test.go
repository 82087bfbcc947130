package cite

import (
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"aiflow/core/text/commonmark"
)

func bothNoted() []Note {
	return []Note{{"One writer.", walURL, oneWriter}, {"It installs.", walURL, install}, {"Others wait.", busyURL, waits}}
}

// expand writes ids for WAL, BUSY and UNNOTED, and backticks for ´.
func expand(text string) string {
	return strings.NewReplacer("WAL", ID(walURL), "BUSY", ID(busyURL), "UNNOTED", ID(unnotedURL), "´", "`").Replace(text)
}

func wantEdits(t *testing.T, notes []Note, rules Rules, cases [][2]string) {
	t.Helper()
	s := library()
	s.Offer("see https://owner.org/page")
	for _, c := range cases {
		want := c[1]
		if want == same {
			want = c[0]
		}
		report := s.Report(Answer{Text: expand(c[0])}, notes, rules)
		if result := report.Result.(Result); report.Markdown != expand(want) || result.Answer != report.Markdown || result.Sources == nil {
			t.Errorf("%q\n got %q\nwant %q", c[0], report.Markdown, want)
		}
	}
}

const same = "="

func TestMarks(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{}, [][2]string{
		{"A [BUSY]. B [WAL] [BUSY]. C [WAL, BUSY; s000000].", "A [1]. B [2][1]. C [2][1]."},
		{`A (WAL), B ´WAL´, C 【WAL】, D \[WAL\], E [[WAL]], F [source: WAL], G [^WAL][WAL]`, "A [1], B [1], C [1], D [1], E [1], F [1], G [1]"},
		{"A [1], B [2-4], C [^x], D [s9], as [UNNOTED] says, H 【4†x】, I [*7*] [WAL].", "A [?], B [?], C [?], D [?], as [?] says, H [?], I [?] [1]."},
		{"In [sic] and - [x], ´a[1]´ stays [WAL].", "In [sic] and - [x], ´a[1]´ stays [1]."},
		{"A [WAL](and more).", "A [1] (and more)."},
		{"A [WAL].\n\nReferences:\n[1] Invented, A.", "A [1].\n\nReferences:\n[?] Invented, A. *(no source)*"},
		{"A [WAL].\n\n## Sources\n\n- Eggs", "A [1].\n\n## Sources\n\n- Eggs *(no source)*"},
		{"A [BUSY].\n\n## Quellen\n\n- Busy [BUSY]\n- [WAL](" + walURL + ")", "A [1]."},
		{"## Sources\n\n- Oily fish has most [WAL].", "## Sources\n\n- Oily fish has most [1]."},
		{"´´´markdown\nA [WAL].\n´´´", "A [1]."},
	})
	wantEdits(t, bothNoted()[:1], Rules{}, [][2]string{
		{"A [1].", same},
		{"A [1].\n\nIn detail:\n\n- [1] It is thin.\n- [1] It is light.", same},
		{"A [1]. B [2].", "A [?]. B [?]. *(no source)*"},
		{"A [1], see https://invented.com/a", "A [?], see ´https://invented.com/a´ *(no source)*"},
	})
	wantEdits(t, nil, Rules{}, [][2]string{
		{"A [1][WAL].", "A [?][?]."},
		{"The list is [1, 2, 3], and a[1] is the second of handlers[name](request).", "The list is ´[1, 2, 3]´, and ´a[1]´ is the second of handlers[name]\\(request)."},
	})
}

func TestLinks(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{}, [][2]string{
		{"See [it](" + busyURL + ` "title"), ` + walURL + "#top, or <" + walURL + ">.", "See it [1], [2], or [2]."},
		{"See [7](" + walURL + ") and [" + walURL + "](" + walURL + ").", "See [1] and [1]."},
		{"See " + unnotedURL + " or " + walURL + "/more [WAL].", "See ´" + unnotedURL + "´ or ´" + walURL + "/more´ [1]."},
		{"> Dear Ann, please read " + walURL, "---\n\nDear Ann, please read <" + walURL + ">\n\n---"},
	})
	wantEdits(t, nil, Rules{}, [][2]string{
		{"See https://owner.org/page.", "See <https://owner.org/page>."},
		{"[a](https://x.com/a) ![b](//x.com/b.png) [c](/c) [d](mailto:a@x.com)", "a ´https://x.com/a´ b ´//x.com/b.png´ c ´/c´ d ´mailto:a@x.com´"},
		{"[![a](https://x.com/a)](https://x.com/b)", "a ´https://x.com/a´ ´https://x.com/b´"},
		{"**www.x.com**, x.co.uk/a?b, 8.8.8.8/a, пример.рф/а, HTTP://X.COM", "**´www.x.com´**, ´x.co.uk/a?b´, ´8.8.8.8/a´, ´пример.рф/а´, ´HTTP://X.COM´"},
		{`<a href="https://x.com/a">text</a> https&#58;//x.com/a`, "<a href=\"´https://x.com/a´\">text</a> ´https://x.com/a´"},
		{"See [the paper][p].\n\n[p]: https://x.com/a", "See [the paper][p].\n\n[p]: ´https://x.com/a´"},
		{"http://localhost/a", "´http://localhost/a´"},
		{"Node.js/Deno, I/O, 1.5/2, main.go, sqlite.org, R&D, a &lt; b", "Node.js/Deno, I/O, 1.5/2, main.go, `sqlite.org`, R&D, a &lt; b"},
		{"´´´sh\ncurl http://localhost:80/a https://api.example.com/b s3://bucket/c\n\ncurl https://get.sqlite.org/sh \"a b c d\" a[1]\n´´´", same},
		{"´curl https://x.com/a´\n\n´´´\ngo get x.com/a http://localhost@x.com/\n´´´", same},
		{`A x\.com\/a`, "A ´x.com/a´"},
		{"A x.**com**/a", "A ´x.com/a´"},
	})
}

func TestUncitedParagraphsAreMarked(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{}, [][2]string{
		{"# Title\n\nA [WAL].\n\nB.\n\nThese:\n\n- C [BUSY]\n- D\n  more\n\n´´´\ncode\n´´´", "# Title\n\nA [1].\n\nB. *(no source)*\n\nThese:\n\n- C [2]\n- D\n  more *(no source)*\n\n´´´\ncode\n´´´"},
		{"|a|\n|-|\n|b|", "| a |\n|---|\n| b |\n\n*(no source)*"},
		{"|a|b|\n|:-|-:|\n|c [WAL]|´x\\|y´|\n|d|e|", "| a | b |\n|:--|--:|\n| c [1] | ´x\\|y´ |\n| d | e *(no source)* |"},
		{"| a | b |\n|-|-|\n| ´c|d´ | e [WAL] |", "| a | b |\n|---|---|\n| \\´c | d\\´ | e [1] |"},
		{"It cures all.\n\n- A [WAL]", "It cures all. *(no source)*\n\n- A [1]"},
		{"The steps [WAL]:\n\n1. Open\n   - wide\n2. Close", "The steps [1]:\n\n1. Open\n   - wide\n2. Close"},
		{"- Open\n- Close\n\nQuelle: [WAL]", "- Open\n- Close\n\nQuelle: [1]"},
		{"The notes do not say who pays. [open]", "The notes do not say who pays."},
	})
}

func TestTheFooterCountsApartWhatOnlyTheQuestionHas(t *testing.T) {
	answer := Answer{Text: expand(`Yes, it "costs a fortune", $9,999, with ´size = 7´ [WAL].`)}
	got := library().Report(answer, bothNoted(), Rules{Question: "Is it true that it costs a fortune, $9,999?"}).Checks
	if len(got) != 2 || got[0] != "taken from your question: 1 figure, 1 quotation" || !strings.Contains(got[1], "figures in code") {
		t.Errorf("got %q", got)
	}
}

func TestTheFooterSaysWhatWasCheckedAndWhatWasNot(t *testing.T) {
	const answer = "It waits \"for a while\" [BUSY][4], 7 times, see x.com/a \"not in any page\".\n\nB.\n\n´´´\nls\n´´´\n\n> Dear Ann,\n\nThe end."
	report := library().Report(Answer{Text: expand(answer)}, bothNoted(), Rules{})
	want := []string{
		"found in the sources: 1 quotation", "1 figure not in the source, and marked", "1 quotation in no source, so shown as the writer's words",
		"1 unknown link shown as code", "1 unknown citation shown as [?]", "1 paragraph without a source",
		"not checked: whether the sources mean what the answer says, 1 draft, 1 code block, whether the sources are right",
	}
	if !slices.Equal(report.Checks, want) {
		t.Errorf("got %q", report.Checks)
	}
}

func TestNoMixOfMarkupLetsAnInventionThrough(t *testing.T) {
	parts := strings.Split(expand(`https://fake.com/a|fake.com/a|www.fake.com|[t](https://fake.com/a)|![t](https://fake.com/a)|<https://fake.com/a>|`+
		`fake|.com|/a|https:|//|[WAL]|[9]|[|]|(|)|<|>|*|**|_|´|´´´|\|&#46;|&amp;|:|!| | | |word|"|7|`+"\n|\n\n|\n- |\n> |\n    |"+walURL), "|")
	tags, link := regexp.MustCompile(`</?(?:em|strong|code)>`), regexp.MustCompile(`https://fake|www\.fake\.com\b|fake\.com/`)
	code := regexp.MustCompile(`(?s)<code[ >].*?</code>`) // where an address is no link
	random, s := rand.New(rand.NewPCG(3, 4)), library()
	for range 5000 {
		var answer, page strings.Builder
		for range 1 + random.IntN(12) {
			answer.WriteString(parts[random.IntN(len(parts))])
		}
		edited := s.Report(Answer{Text: answer.String()}, bothNoted()[:random.IntN(2)], Rules{}).Markdown
		if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Renderer().Render(&page, []byte(edited), commonmark.Parse([]byte(edited))); err != nil {
			t.Fatal(err)
		}
		prose := html.UnescapeString(tags.ReplaceAllString(code.ReplaceAllString(page.String(), " "), ""))
		if link.MatchString(prose) {
			t.Errorf("%q became %q", answer.String(), edited)
		}
	}
}

func BenchmarkReport(b *testing.B) {
	for _, unit := range []string{"One writes \"at a time\" [WAL], see x.com/a.\n\n", "[", "[a](", "´´a", "'a ", "a.b/", "x.com/a[", "a.", "(", "[WAL]", "A b c d [WAL]. ", "\"a\" ", "- 7 km [WAL]\n", "|a|\n|-|\n", "a[1]"} {
		for _, size := range []int{16 << 10, 128 << 10} {
			b.Run(fmt.Sprintf("%.8q/%d", unit, size), func(b *testing.B) {
				s, answer := library(), strings.Repeat(expand(unit), size/len(expand(unit)))
				for b.Loop() {
					s.Report(Answer{Text: answer}, bothNoted(), Rules{})
				}
			})
		}
	}
}

func TestABareDomainIsNoLinkInChat(t *testing.T) {
	got := NewSources().Report(Answer{Text: "Buy at invented.com, not with Node.js 3.5 or `main.py`."}, nil, Rules{}).Markdown
	if want := "Buy at `invented.com`, not with Node.js 3.5 or `main.py`."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
