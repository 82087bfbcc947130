package htmltext

import (
	"cmp"
	"errors"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

const (
	// stubBytes is the most prose of a page that stands in for another.
	stubBytes = 400
	// A refresh within promptSeconds moves any page, and one within patientSeconds a short one.
	// A later one ends a session or renews the news.
	promptSeconds, patientSeconds = 1, 30
)

var (
	// ErrNoText says that a page is empty, or only a shell for a script to fill.
	ErrNoText = errors.New("the page has no readable text; it may need JavaScript")

	errLeaves    = errors.New("the page only leads to another, by a script that needs a browser")
	errChallenge = errors.New("blocked by a challenge page that only a browser can pass")
)

// signs are what a page's markup says about its being a stand-in.
type signs struct {
	// These two count on any page, and the others only on a short one.
	moved   string
	blocked bool

	forward, reload string
	frames, iframes []string
	// scripted pages run a script, a shell has an empty element for it to fill, and
	// one that leaves has a script that goes elsewhere.
	scripted, shell, leaves bool
	challenge, article      bool
	// noscript is the text that the page has for a browser without JavaScript.
	noscript string
}

func readSigns(doc *goquery.Document, address, refresh string) signs {
	self, err := url.Parse(address)
	if err != nil {
		self = &url.URL{}
	}
	base, err := self.Parse(doc.Find("base[href]").AttrOr("href", ""))
	if err != nil {
		base = self
	}
	// resolve returns "" for the page itself, and for what is no web page.
	resolve := func(ref string) string {
		to, err := base.Parse(strings.TrimSpace(ref))
		if err != nil || ref == "" || to.Scheme != "http" && to.Scheme != "https" {
			return ""
		}
		if to.Fragment, to.User = "", nil; to.String() == strings.Split(address, "#")[0] {
			return ""
		}
		return to.String()
	}
	sources := func(selector string) (found []string) {
		for _, n := range doc.Find(selector).Nodes {
			if to := resolve(attr(n, "src")); to != "" && !isHidden(n) && !is(n.Parent, "noscript") {
				found = append(found, to)
			}
		}
		return found
	}
	scripts := doc.Find(`script:not([type*=json])`)
	s := signs{
		frames: sources("frame"), iframes: sources("iframe"), scripted: scripts.Length() > 0,
		blocked: doc.Find("script#anubis_challenge").Length() > 0, article: doc.Find("article, pre").Length() > 0,
		// A form that asks for more than the test is a page of its own.
		challenge: doc.Find(challengeMarks).Length() > 0 && doc.Find("textarea:not([name*=captcha]), input[type=email], input[name*=mail i], input[type=password]").Length() == 0,
	}
	s.noscript = oneLine(doc.Find("noscript:not(noscript *)").Text())
	meta := doc.Find(`meta[http-equiv="refresh" i]`).First()
	if refresh == "" {
		refresh = meta.AttrOr("content", "")
	}
	if seconds, ref := parseRefresh(refresh); seconds <= patientSeconds {
		if s.forward = resolve(ref); seconds <= promptSeconds {
			s.reload = address
		}
		if seconds <= promptSeconds && meta.Closest("noscript").Length() == 0 {
			s.moved = s.forward
		}
	}
	if code := scripts.Text(); len(code) < stubBytes {
		if to := scriptRedirect().FindStringSubmatch(code); to != nil {
			s.leaves = true
			// It is followed only by the link that the page offers in its place.
			if slices.ContainsFunc(doc.Find("a, link[rel=canonical]").Nodes, func(n *html.Node) bool { return attr(n, "href") == to[1] }) {
				s.forward = cmp.Or(s.forward, resolve(to[1]))
			}
		}
	}
	return s
}

// scriptRedirect matches a script that goes to a fixed address, under no condition.
var scriptRedirect = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^{(]*(?:setTimeout\([^{]*\{[^{(]*)?\blocation(?:\.href)?(?:\s*=\s*|\.(?:replace|assign)\()["'\x60]([^"'\x60]+)`)
})

const challengeMarks = `.g-recaptcha, .h-captcha, .cf-turnstile, #challenge-form, #px-captcha, #sec-if-cpt-container, form[action*="captcha" i], ` +
	`[src*="captcha-delivery.com"], iframe[src*="_Incapsula_Resource"], script[src*="awswaf.com"][src*="captcha"]`

// parseRefresh reads "5; url=next". What it cannot read is never due.
func parseRefresh(content string) (seconds float64, ref string) {
	content = strings.TrimSpace(content)
	rest := strings.TrimLeft(content, "0123456789.")
	seconds, err := strconv.ParseFloat(content[:len(content)-len(rest)], 64)
	if err != nil {
		return math.Inf(1), ""
	}
	ref = strings.TrimLeft(rest, ";, \t\n")
	if key, value, ok := strings.Cut(ref, "="); ok && strings.EqualFold(strings.TrimSpace(key), "url") {
		ref = strings.TrimSpace(value)
	}
	return seconds, strings.Trim(ref, `'"`)
}

// judge returns the page, or else where its text is, or why there is none.
func (s signs) judge(page Page, size size) (Page, error) {
	short := size.prose() < stubBytes && size.text < 2*stubBytes
	if !short && s.moved == "" && !s.blocked {
		return page, nil
	}
	empty := page.Text == "" || s.isPlaceholder(page)
	switch {
	case s.blocked, s.challenge && short:
		return Page{}, errChallenge
	case s.forward != "":
		return Page{Redirect: s.forward}, nil
	case len(s.frames) > 0:
		return Page{Title: page.Title, Frames: s.frames}, nil
	case len(s.iframes) > 0 && empty:
		return Page{Title: page.Title, Frames: s.iframes}, nil
	case empty && s.reload != "": // the next request may bring a cookie
		return Page{Redirect: s.reload}, nil
	case s.leaves:
		return Page{}, errLeaves
	case empty, s.scripted && s.shell:
		return Page{}, ErrNoText
	}
	return page, nil
}
