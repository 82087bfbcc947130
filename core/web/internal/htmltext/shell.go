package htmltext

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

const (
	// mounts are the elements that a script replaces with its application.
	mounts = "#root, #app, #application, #app-root, #react-root, #__next, #__nuxt, #___gatsby, #q-app, app-root, [ng-app]"
	// busyMarks say that an element is shown only until then.
	busyMarks = "[aria-busy=true], [role=progressbar], [class*=spinner], [class*=splash], [class~=loading], [class~=loader], #loading, #loader, #splash, #preloader"
)

// isShell reports whether the place for the page's text is still empty, or has only a line to read while waiting.
func isShell(body *goquery.Selection) bool {
	if body.Find("h1, article").Length() > 0 {
		return false
	}
	root := body.Get(0)
	sizes := measure(root)
	busy := body.Find(busyMarks).Nodes
	isEmpty := func(n *html.Node) bool { return sizes[n].text == 0 || isWaiting(shortText(n)) }
	isLine := func(n *html.Node) bool {
		return sizes[n].text < paragraphBytes && sizes[n].text == textBytes(firstText(n))
	}
	spins := map[*html.Node]bool{}
	for _, n := range busy {
		for ; n != nil && !spins[n]; n = n.Parent {
			spins[n] = true
		}
	}
	return slices.ContainsFunc(body.Find("main").Nodes, isEmpty) ||
		slices.ContainsFunc(busy, func(n *html.Node) bool { return sizes[n].text == sizes[root].text && isLine(n) }) ||
		// What a server renders into a mount has elements around its text.
		slices.ContainsFunc(body.Find(mounts).Nodes, func(n *html.Node) bool { return isEmpty(n) || isLine(n) && (spins[n] || len(elements(n)) == 0) })
}

// isWaiting knows "Loading…" in any language, as a few words that trail off.
func isWaiting(text string) bool {
	const maxWords, maxBytes = 6, 80
	text = strings.TrimLeft(text, "# ")
	return len(text) <= maxBytes && len(strings.Fields(text)) <= maxWords &&
		(strings.HasSuffix(text, "…") || strings.HasSuffix(text, "...") || strings.EqualFold(text, "loading"))
}

// request matches the stock phrases that ask a reader to wait or to allow scripts, for the
// pages whose markup does not say so. A mention of loading or of JavaScript is none.
var request = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[.,!:…] )(?:` +
		`(?:please wait|one moment|just a moment|bitte warten|veuillez patienter)(?:[.,!…]|$| while )|` +
		`(?:please |you (?:\S+ ){1,3})?(?:enable|turn on|allow|activate) javascript|` +
		`(?:this|our) (?:\S+ ){1,2}(?:requires|needs) javascript|` +
		`javascript (?:is|must be|needs to be) (?:required|disabled|enabled|turned|not))|` +
		`(?:work|run)(?: properly)? (?:without|with) javascript enabled|(?:browser does not|browser doesn.t) support javascript|` +
		`(?:aktivieren|activer|activez|activa|habilit[ae]|attiva|включите|启用) ?(?:\S+ )?javascript|javascript ?(?:aktivieren|を有効)`)
})

// isPlaceholder reports whether a page only asks its reader to wait for a script or to allow
// it. Headings and labels may stand beside that, but no sentence.
func (s signs) isPlaceholder(page Page) bool {
	mayAsk := s.scripted && !s.article
	if mayAsk && isWaiting(page.Title) && request().MatchString(page.Title) {
		return true
	}
	asks := false
	for block := range strings.SplitSeq(page.Text, "\n\n") {
		line := oneLine(block)
		forNoscript := strings.Contains(strings.ToLower(line), "javascript") && strings.Contains(s.noscript, line)
		switch heading := strings.HasPrefix(block, "#"); {
		case isWaiting(block), !heading && mayAsk && (forNoscript || request().MatchString(line)):
			asks = true
		case !heading && len(block) >= headlineBytes:
			return false
		}
	}
	return asks
}
