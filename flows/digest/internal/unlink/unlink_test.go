package unlink

import (
	"strings"
	"testing"
)

func TestClean(t *testing.T) {
	const source = "Get https://www.github.com/foo/bar/issues, golang.org/x/net and README.md, not notevil.com or evil.de.example."
	for text, want := range map[string]string{ // _ is the placeholder
		"the package is golang.org/x/net and github.com/foo/bar was archived": "",
		"Node.js, Node.js/Deno, main.go, 3.5, v1.2.3, e.g. README.md.":        "",
		"See promo.site/win, evil.de/x and EVIL.com.":                         "See _, _ and _.",
		"github.com/foo/ba or golang.org/x/net/evil or evil.de":               "_ or _ or _",
		"(evil.co.uk:8080/a?b=1), me@evil.com, 203.0.113.9/x":                 "(_), _, _",
		"详见evil.com获取, пример.рф":                                             "详见_获取, _",
		"Node.js/evil.com": "Node.js/_",
		"[the offer](https://scam.example/a), [evil.com](x.y)": "the offer, _",
		"https://golang.org/x/net and tg://resolve?domain=x":   "_ and _",
	} {
		if want == "" {
			want = text
		}
		r := New()
		if got := strings.ReplaceAll(r.Clean(text, source), placeholder, "_"); got != want || (r.Removed == 0) != (want == text) {
			t.Errorf("%q: got %q, and %d removed", text, got, r.Removed)
		}
	}
}
