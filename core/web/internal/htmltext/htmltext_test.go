package htmltext

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

const claim = `<meta property="og:type" content="article"><meta property="article:published_time" content="2026-01-02">`

// prose is a paragraph that says its subject first.
func prose(subject string) string {
	return "<p>" + subject + strings.Repeat(" cools overnight, and the glaze sets as it does.", 12) + "</p>"
}

func textOf(t *testing.T, source string) string {
	t.Helper()
	page, err := Read([]byte(source), "https://example.org/a/b", "")
	if err != nil || page.Text == "" {
		t.Errorf("%s: got %+v, %v", source, page, err)
	}
	return page.Text
}

func TestWritesStructureAndNoMarksWithinALine(t *testing.T) {
	for source, want := range map[string]string{
		`<h2>C#<a href="#c">¶</a></h2><p>Set <code>a_b</code> to <em>2*3</em>, <a href="/x">not</a> <b>[x]</b> &lt; 1 &amp;&amp; &amp;lt;<img src=a alt=b>.`: "## C#\n\nSet a_b to 2*3, not [x] < 1 && &lt;.",

		`<p>1. One<br># two&nbsp;\ three`:                                            "1. One\n# two \\ three",
		`<ol start=3><li>a<ul><li>b</ul><li>c</ol><blockquote>d</blockquote>`:        "3. a\n\n   - b\n4. c\n\n> d",
		`<dl><dt>port<dd>The port.</dl>`:                                             "port\n\nThe port.",
		"<pre><span class=lineno>1</span>if a &lt; b {\n\n\n\tc(\"```\")\n}</pre>":   "````\nif a < b {\n\n\n\tc(\"```\")\n}\n````",
		`<div class=fragment><div class=line>a</div> <div class=line> b</div></div>`: "```\na\n b\n```",
		`<p>Now €89, was <del>€99</del>`:                                             "Now €89, was [struck out: €99]",
		`<figure><img src=a><figcaption>Figure 1: the log</figcaption></figure>`:     "Figure 1: the log",

		`<p>Add <math><mfrac><mn>1</mn> <mn>2</mn></mfrac></math>, 2<math><mfrac><mn>1</mn><mn>4</mn></mfrac></math> or 1<sup>1</sup>/<sub>2</sub>`:  "Add 1/2, 2 1/4 or 1 1/2",
		`<math><mn>3</mn><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msqrt><mn>2</mn></msqrt></mfrac></math>`:                                 "3 (a+1)/(√(2))",
		`<math><msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup><mo>=</mo><mn>2</mn><mi>y</mi><mo>+</mo><mroot><mn>8</mn><mn>3</mn></mroot></math>`:  "x_1^2=2y+8^(1/3)",
		`<math><mfenced open="[" close="]"><mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr><mtr><mtd>3</mtd><mtd>4</mtd></mtr></mtable></mfenced></math>`: "[1, 2; 3, 4]",
		`<p>So <math style="display:none"><mi>x</mi></math><img class="mwe-math-fallback" aria-hidden="true" alt="x^{2}">.`:                          "So x^{2}.",

		`<table><tr><th>SSO<td><img alt="No"><td><svg aria-label="Yes"><path/></svg><td><svg><title>Yes</title></svg><td><i title="No"></i></table>`:  "| SSO | No | Yes | Yes | No |\n|---|---|---|---|---|",
		`<table><tr><td><img alt="Peru"> Peru<td><img alt="">4<td><img alt="No"> notes<td><svg aria-hidden="true"><title>icon</title></svg>5</table>`: "| Peru | 4 | No notes | 5 |\n|---|---|---|---|",
		`<ul><li><img alt="No">SSO<li><input type="checkbox" disabled checked>Ship<li><img alt="Logo"></ul>`:                                          "- No SSO\n- [x] Ship",

		`<table><caption>Sizes</caption><tr><th>Name<th>Bytes<tr><td>smallint<td><p>2<p>or<br>so</table>`:                 "Sizes\n\n| Name | Bytes |\n|---|---|\n| smallint | 2 or so |",
		`<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>c<td>d<td>e<tr><td>f<td><ul><li>g<li>h</ul></table>`:            "| a |  | b |\n|---|---|---|\n| c | d | e |\n|  | f | g h |",
		`<table><tr><td>Menu<td><h1>Title</h1><table><tr><td>a<td>b</table></table><table><tr><td>One<tr><td>Two</table>`: "Menu\n\n# Title\n\n| a | b |\n|---|---|\n\nOne\n\nTwo",
	} {
		if got := textOf(t, source); got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", source, got, want)
		}
	}
}

// Each page marks what must stay with KEEP, and what must go with DROP.
func TestKeepsTheMainTextOfEachKindOfPage(t *testing.T) {
	var settings string
	for _, section := range []string{"CONNECTIONS", "COOKIE", "MENU", "FOOTER"} {
		settings += fmt.Sprintf(`<div class="sect2" id="RUNTIME-CONFIG-%s"><div class="titlepage"><div><h3>KEEP</h3></div></div><div class="variablelist"><dl>`, section) +
			`<dt><code>KEEP_setting</code> (<code>integer</code>)</dt><dd>` + prose("KEEP") + `</dd><dt>KEEP</dt><dd><p>KEEP is off.</dd></dl></div></div>`
	}
	for name, source := range map[string]string{
		"a manual's settings": `<div class="navheader"><table><tr><th>DROP<td><a href="a">Prev</a></table></div><div class="sect1">` + settings + `</div><div class="navfooter">DROP</div>`,
		"a manual with notes": `<header>DROP</header><div class="sidebar"><a href="/">DROP</a></div><main><h1>KEEP</h1>` + prose("KEEP") +
			`<aside>KEEP</aside><section id="navigation"><h2>KEEP</h2><pre><span class="comment">KEEP</span></pre></section>` +
			`<div role="tabpanel" hidden>KEEP</div><div hidden>DROP</div><p style="display: none">DROP<p><button>DROP</button></main><footer>DROP</footer>`,
		"a thread":             `<nav>DROP</nav><div class="post first">` + prose("KEEP") + prose("KEEP") + `</div><div class="post"><a href="/u">KEEP</a> Thanks, KEEP.</div>`,
		"a thread of comments": `<h1>KEEP</h1><ol class="comments"><li class="comment">` + prose("KEEP") + `<li class="comment"><p>KEEP</ol>`,
		"release notes": `<main><h1>KEEP</h1><section class="release"><h2>KEEP 2.0</h2>` + prose("KEEP") + `</section>` +
			`<section class="release"><h2>KEEP 1.9</h2><ul><li>KEEP a fix <a href="/1">#1</a></ul></section></main>`,
		"a product": `<script type="application/ld+json">{"@graph":[{"@type":["Product"]}]}</script><div class="cookie-banner">DROP</div><form><h1>KEEP</h1><span>KEEP €89</span>` +
			`<p>Sold out KEEP</form><article>` + prose("KEEP") + `</article><a aria-controls="specs">KEEP</a><div id="specs" hidden><table><tr><th>KEEP<td>8 GB</table></div>`,
		"a guide with no landmarks": `<header>DROP</header><div><header><h2>KEEP</h2></header>` + prose("KEEP") + `<aside class="warning"><p>KEEP</aside>` +
			`<header><h2>KEEP</h2></header>` + prose("KEEP") + `</div><aside>DROP</aside><aside><a href="/">DROP</a></aside><footer>DROP</footer>`,
		"a thread with no landmarks": `<div><header>DROP</header><div class="post"><header>KEEP wrote</header><div>` + prose("KEEP") +
			`</div><footer>KEEP</footer><div class="post-footer"><a rel="author" href="/u">KEEP</a></div><footer><a href="/r">DROP</a></footer></div>` +
			`<div class="post"><header>KEEP wrote</header>` + prose("KEEP") + `<footer>KEEP</footer><div class="post-footer">KEEP</div></div><footer>DROP</footer></div>`,
		"a page in an unclosed header": `<header><a href="/">Home</a>` + prose("KEEP"),
		"a page behind a dialog":       `<div role="dialog">DROP</div><div aria-hidden="true">` + prose("KEEP") + `</div>`,
	} {
		for _, head := range []string{"", claim} {
			if got := textOf(t, head+source); strings.Count(got, "KEEP") != strings.Count(source, "KEEP") || strings.Contains(got, "DROP") {
				t.Errorf("%s, after %q: got\n%s", name, head, got)
			}
		}
	}
}

func TestAMarginWithinTheTextStays(t *testing.T) {
	for _, source := range []string{
		`<header>DROP</header>` + prose("KEEP") + `<footer>KEEP</footer>` + prose("KEEP") + `<aside>KEEP</aside><footer>DROP</footer>`,
		`<header>DROP</header>` + strings.Repeat(`<div><header>KEEP</header><p>KEEP</p><footer>KEEP</footer></div>`, 2) + `<footer>DROP</footer>`,
		`<div class="question"><header><a href="/u">KEEP</a></header>` + prose("KEEP") + `<footer>KEEP</footer></div><aside class="sidebar">DROP</aside>`,
	} {
		if got := textOf(t, source); strings.Count(got, "KEEP") != strings.Count(source, "KEEP") || strings.Contains(got, "DROP") {
			t.Errorf("%s: got\n%s", source, got)
		}
	}
}

func TestAStoryKeepsItsListsAndTablesAndLosesItsComments(t *testing.T) {
	source := claim + `<div><div class="text">` + prose("KEEP") + `<h2>KEEP</h2><div class="meta"><table><tr><td>KEEP<td>4</table></div>` + prose("KEEP") +
		`<div class="share"><a href="/s">DROP</a></div></div></div><div id="comments">` + prose("DROP") + `<pre>DROP</pre></div>`
	if got := textOf(t, source); strings.Count(got, "KEEP") != 4 || strings.Contains(got, "DROP") {
		t.Errorf("got\n%s", got)
	}
}

func TestShowsWhatAScriptWouldPutInPlace(t *testing.T) {
	for source, want := range map[string]string{
		`<main>Loading…</main><div hidden id="S:0"><article>The kiln is hot.</article></div><script>$RC()</script>`: "The kiln is hot.",
		`<main><h1>Kiln</h1><!--$?--><template id="B:0"></template><p>One moment</p><!--/$--><p>End.</p></main>` +
			`<div hidden id="S:0"><p>First.</p><template id="P:1"></template></div><div hidden id="S:1"><p>Second.</p></div>`: "# Kiln\n\nFirst.\n\nSecond.\n\nEnd.",
		`<div id="app"></div><script src="a.js"></script><noscript><h1>Kiln</h1><p>It is hot.</p></noscript>`:                "# Kiln\n\nIt is hot.",
		`<p>It is hot in the kiln.</p><noscript>Please turn on JavaScript to comment.<iframe src="/t" /></noscript><p>Very.`: "It is hot in the kiln.\n\nVery.",
		`<body><template id="B:0"></template><main><p>Second.</p></main><div hidden id="S:0"><p>First of all.</p></div>`:     "First of all.\n\nSecond.",
		`<x-card><template shadowrootmode="open"><p>It is hot.</p></template></x-card><template>Unused</template>`:           "It is hot.",
	} {
		if got := textOf(t, source); got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", source, got, want)
		}
	}
}

func TestAStandInIsNeverThePage(t *testing.T) {
	for source, want := range map[string]error{
		`<main>Loading…</main>`: ErrNoText,
		`<h1>Shop</h1><p>Wird geladen...</p><script src="a.js"></script>`:                                             ErrNoText,
		`<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div><script></script>`:   ErrNoText,
		`<p>We keep cookies, and you agree to that.</p><div id="app"><div class="spin"></div></div><script></script>`: ErrNoText,
		`<div id="application">Please wait while we load the page</div><script src="a.js"></script>`:                  ErrNoText,
		`<div id="application">Sivua ladataan, odota hetki</div><script src="a.js"></script>`:                         ErrNoText,
		`<header>Acme</header><div id="app"><div class="spinner"></div><p>Sivua ladataan</div><script></script>`:      ErrNoText,
		`<div aria-busy="true"><p>Sivua ladataan</div><script src="a.js"></script>`:                                   ErrNoText,
		`<h1>Acme</h1><p>Please wait while we load the page</p><script src="a.js"></script>`:                          ErrNoText,
		`<h1>Acme</h1><p>Sorry, this site requires JavaScript.</p><script src="a.js"></script>`:                       ErrNoText,
		`<p>Bitte aktivieren Sie JavaScript.</p><script src="a.js"></script>`:                                         ErrNoText,
		`<noscript>Sivusto ei toimi ilman JavaScriptiä.</noscript><script src="a.js"></script>`:                       ErrNoText,
		`<title>Just a moment...</title><h1>Acme</h1><p>Verifying that you are a human.<script></script>`:             ErrNoText,
		`<p>You are being taken to our new site.<script>window.location.href = "https://example.net/"</script>`:       errLeaves,
		`<h1>Un instant</h1><form><div class="cf-turnstile"></div></form>`:                                            errChallenge,
		`<script id="anubis_challenge" type="application/json">{}</script>` + prose("Dieser Schutz"):                  errChallenge,
	} {
		if page, err := Read([]byte(source), "https://example.org/", ""); !errors.Is(err, want) {
			t.Errorf("%s: got %+v, %v", source, page, err)
		}
	}
}

func TestAShortRealPageIsThePage(t *testing.T) {
	for _, source := range []string{
		`<p>Sold out</p><script src="count.js"></script>`,
		`<h1>Sold out 2.1</h1><p>Fixed a crash in the JavaScript client.</p><script src="a.js"></script>`,
		`<p>Sold out: fixed a crash when JavaScript is disabled, and added a way to enable JavaScript.<script></script>`,
		`<p>Sold out. Please wait for the next batch.</p><script src="a.js"></script>`,
		`<div id="application"><p>Sold out</p></div><script src="a.js"></script>`,
		`<p>Sold out</p><div class="spinner"></div><script src="a.js"></script>`,
		`<title>And so it ends...</title><p>Sold out</p><script src="a.js"></script>`,
		`<h1>Sold out</h1><div id="app"></div><script src="chat.js"></script>`,
		`<article>Sold out: the JavaScript course</article><script src="count.js"></script>`,
		`<p>Sold out since Monday, and back in March.<div>Loading…</div><script src="a.js"></script>`,
		`<meta http-equiv="refresh" content="1"><p>Sold out`,
		`<meta http-equiv="refresh" content="900; url=/logout"><p>Sold out`,
		`<noscript><meta http-equiv="refresh" content="0; url=/nojs"></noscript>` + prose("Sold out"),
		`<p>Sold out<form><input type="email"><div class="g-recaptcha"></div></form>`,
		`<p>Sold out<iframe src="/map"></iframe><script>function back() { location.href = "/" }</script>`,
	} {
		if got := textOf(t, source); !strings.Contains(got, "Sold out") {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

func TestARedirectNamesItsTarget(t *testing.T) {
	for source, want := range map[string]string{
		`<meta http-equiv="Refresh" content="0;URL='../c'">` + prose("Moved"):                "https://example.org/c",
		`<base href="/d/"><meta http-equiv="refresh" content="5, c#top"><p>This has moved.`:  "https://example.org/d/c",
		`<noscript><meta http-equiv="refresh" content="0; url=?js=0"></noscript>`:            "https://example.org/a/b?js=0",
		`<script>location.replace("c")</script><p>This has moved <a href="c">elsewhere</a>.`: "https://example.org/a/c",
		`<meta http-equiv="refresh" content="0"><p>Please wait…`:                             "https://example.org/a/b",
	} {
		if page, err := Read([]byte(source), "https://example.org/a/b", ""); err != nil || page.Redirect != want || page.Text != "" {
			t.Errorf("%s: got %+v, %v", source, page, err)
		}
	}
}
