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
		report := s.Report(expand(c[0]), notes, rules)
		if result := report.Result.(Result); report.Markdown != expand(want) || result.Answer != report.Markdown || result.Sources == nil {
			t.Errorf("%q\n got %q\nwant %q", c[0], report.Markdown, want)
		}
	}
}

const same = "="

func TestMarks(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{}, [][2]string{
		{"A [BUSY]. B [WAL][BUSY]. C [WAL, BUSY; s000000].", "A [1]. B [2][1]. C [2][1]."},
		{`A (WAL), B ´WAL´, C 【WAL】, D \[WAL\], E [[WAL]], F [source: WAL], G [^WAL][WAL]`, "A [1], B [1], C [1], D [1], E [1], F [1], G [1]"},
		{"A [1], B [2-4], C [^x], D [s9], E [UNNOTED], F [Smith et al., 2020], G [Source 3], H 【4†x】.", "A, B, C, D, E, F, G, H."},
		{"In [0, 1], [sic], - [x] and [2024], ´a[1]´ stays.", same},
		{"A [WAL](and more).", "A [1] (and more)."},
		{"A [WAL].\n\n**References:**\n[1] Invented, A.\n- Invented, B.\n\nThe end.", "A [1].\n\nThe end."},
		{"´´´markdown\nA [WAL][9].\n´´´", "A [1]."},
	})
	wantEdits(t, bothNoted()[:1], Rules{}, [][2]string{
		{"A [1].", same},
		{"A [1]. B [2].", "A. B."},
		{"A [1].\n\n[1]: https://invented.com/a", "A.\n\n´https://invented.com/a´"},
	})
	wantEdits(t, nil, Rules{}, [][2]string{{"A [1][WAL].", "A."}})
}

func TestLinks(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{}, [][2]string{
		{"See [it](" + busyURL + ` "title"), ` + walURL + "#top, or <" + walURL + ">.", "See it [1], [2], or [2]."},
		{"See [7](" + walURL + ") and [" + walURL + "](" + walURL + ").", "See [1] and [1]."},
		{"See https://owner.org/page.", "See <https://owner.org/page>."},
		{"See " + unnotedURL + " or " + walURL + "/more.", "See ´" + unnotedURL + "´ or ´" + walURL + "/more´."},
		{"[a](https://x.com/a) ![b](//x.com/b.png) [c](/c) <mailto:a@x.com>", "a ´https://x.com/a´ b ´//x.com/b.png´ c ´/c´ ´mailto:a@x.com´"},
		{"[![a](https://x.com/a)](https://x.com/b)", "a ´https://x.com/a´ ´https://x.com/b´"},
		{"**www.x.com**, x.co.uk/a?b, 8.8.8.8/a, пример.рф/а, HTTP://X.COM", "**´www.x.com´**, ´x.co.uk/a?b´, ´8.8.8.8/a´, ´пример.рф/а´, ´HTTP://X.COM´"},
		{`<a href="https://x.com/a">text</a> https&#58;//x.com/a`, "´https://x.com/a´ text ´https://x.com/a´"},
		{"See [text][ref].\n\n[ref]: https://x.com/a \"Title\"", "See [text].\n\n´https://x.com/a´"},
		{"See [the paper][p].\n\n[p]: https://x.com/a", "See [the paper][p].\n\n´https://x.com/a´"},
		{"http://localhost/a", "´http://localhost/a´"},
		{"Node.js/Deno, I/O, 1.5/2, main.go, sqlite.org, <std::vector>, R&D, a &lt; b", "Node.js/Deno, I/O, 1.5/2, main.go, `sqlite.org`, <std::vector>, R&D, a < b"},
		{"´´´sh\ncurl http://localhost:80/a https://api.example.com/b s3://bucket/c\n\ncurl https://get.sqlite.org/sh \"a b c d\" a[1]\n´´´", same},
		{"´curl https://x.com/a´\n´´´\ngo get x.com/a http://localhost@x.com/\n´´´", same},
		{`A x\.com\/a`, "A ´x.com/a´"},
		{"A x.**com**/a", "A ´x.com/a´"},
		{"A x.com[9]/a", "A ´x.com´/a"},
		{"A [*7*]", "A"},
	})
}

func TestQuotations(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{}, [][2]string{
		{`It has "only ONE writer at a time" [WAL].`, `It has "only ONE writer at a time" [1].`},
		{`It has "many writers at once", “a b c”, «a b c», „a b c“, 「没有这句话」 and 'it's a b' [WAL].`,
			"It has " + strings.Repeat("(quotation removed), ", 4) + "(quotation removed) and (quotation removed) [1]."},
		{`A "magic mode" on a 5" disk, the users' and the '90s [WAL].`, `A magic mode on a 5" disk, the users' and the '90s [1].`},
		{`[WAL] says "this is never closed`, "[1] says (quotation removed)"},
		{`According to Ann, "many write at once".`, "According to Ann, (quotation removed)."},
		{`The manual says "many write at once" [3].`, "The manual says (quotation removed)."},
		{"The page says:\n\n> Many write\n> at once.", "The page says:\n\n(quotation removed)"},
		{"> Many write at once. [WAL]", "(quotation removed)"},
		{"> There is only one\n> writer at a time. [WAL]", "> There is only one\n> writer at a time. [1]"},
		{"She turned the page. \"What a long day,\" she said.\n\n> A line of a poem", same},
	})
}

func TestUncitedParagraphsAreMarked(t *testing.T) {
	wantEdits(t, bothNoted(), Rules{MarkUncited: true}, [][2]string{
		{"# Title\nA [WAL].\n\nB [7].\n\nThese:\n- C [BUSY]\n- D\n  more\n\n´´´\ncode\n´´´", "# Title\nA [1].\n\nB. *(no source)*\n\nThese:\n- C [2]\n- D\n  more *(no source)*\n\n´´´\ncode\n´´´"},
		{"|a|\n|-|\n|b|", "|a|\n|-|\n|b|\n\n*(no source)*"},
		{`She said "what a long day".`, "She said (quotation removed). *(no source)*"},
	})
}

func TestChecksCountWhatWasDone(t *testing.T) {
	report := library().Report(expand("A [BUSY][4][5] x.com/a \"not in any page\".\n\nB."), bothNoted(), Rules{MarkUncited: true})
	want := []string{"1 unknown link shown as code", "2 unknown citations removed", "1 unverified quotation removed", "1 paragraph without a source"}
	if !slices.Equal(report.Checks, want) || len(report.Sources) != 1 || report.Sources[0].URL != busyURL {
		t.Errorf("got %+v", report)
	}
}

// The judge is a Markdown renderer, which shares nothing with the editor.
func TestNoMixOfMarkupLetsAnInventionThrough(t *testing.T) {
	parts := strings.Split(expand(`https://fake.com/a|fake.com/a|www.fake.com|[t](https://fake.com/a)|![t](https://fake.com/a)|<https://fake.com/a>|`+
		`fake|.com|/a|https:|//|[WAL]|[9]|[|]|(|)|<|>|*|**|_|´|´´´|\|&#46;|&amp;|:|!| | | |word|`+"\n|\n\n|\n- |\n> |\n    |"+walURL), "|")
	tags, link := regexp.MustCompile(`</?(?:em|strong|code)>`), regexp.MustCompile(`https://fake|www\.fake\.com\b|fake\.com/`)
	code := regexp.MustCompile(`(?s)<code[ >].*?</code>`) // where an address is no link
	random, s := rand.New(rand.NewPCG(3, 4)), library()
	for range 5000 {
		var answer, page strings.Builder
		for range 1 + random.IntN(12) {
			answer.WriteString(parts[random.IntN(len(parts))])
		}
		edited := s.Report(answer.String(), bothNoted()[:1], Rules{MarkUncited: random.IntN(2) == 0}).Markdown
		if err := goldmark.Convert([]byte(edited), &page); err != nil {
			t.Fatal(err)
		}
		prose := html.UnescapeString(tags.ReplaceAllString(code.ReplaceAllString(page.String(), " "), ""))
		if link.MatchString(prose) {
			t.Errorf("%q became %q", answer.String(), edited)
		}
	}
}

func BenchmarkReport(b *testing.B) {
	for _, unit := range []string{"One writes \"at a time\" [WAL], see x.com/a.\n\n", "[", "[a](", "´´a", "'a ", "a.b/", "x.com/a[", "a.", "(", "[WAL]"} {
		for _, size := range []int{16 << 10, 128 << 10} {
			b.Run(fmt.Sprintf("%.8q/%d", unit, size), func(b *testing.B) {
				s, answer := library(), strings.Repeat(expand(unit), size/len(expand(unit)))
				for b.Loop() {
					s.Report(answer, bothNoted(), Rules{MarkUncited: true})
				}
			})
		}
	}
}

func TestABareDomainIsNoLinkInChat(t *testing.T) {
	got := NewSources().Report("Buy at invented.com, not with Node.js 3.5 or `main.py`.", nil, Rules{}).Markdown
	if want := "Buy at `invented.com`, not with Node.js 3.5 or `main.py`."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
