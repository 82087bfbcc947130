package cite

import (
	"errors"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"aiflow/core/agent"
)

// pattern compiles on first use, to keep the program's start quick.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// inHost is a character of a host that has no scheme before it. Only scripts with
// spaces count, or a host would swallow the words before it.
const inHost = `[\p{Latin}\p{Cyrillic}\p{Greek}\d-]`

var addressStartPattern = pattern(`(?i)[a-z][a-z0-9+]*://|www\.` + inHost + `+\.` + inHost + `|` +
	`(?:` + inHost + `+\.)+` + inHost + `+(?::\d+)?(?:/|\?\w+=)`)

// replaceLinks replaces each address in text: one with a scheme, one that starts
// with www, and a host with a path.
func replaceLinks(text string, replace func(address string) string) string {
	var out strings.Builder
	for {
		at := addressStartPattern().FindStringIndex(text)
		if at == nil {
			return out.String() + text
		}
		from, to := at[0], at[1]
		if isAddress(text[from:to]) {
			to += restOfAddress(text[to:], strings.HasSuffix(text[:to], "://"))
		}
		if address := text[from:to]; isAddress(address) && (to > at[1] || !strings.HasSuffix(address, "://")) {
			out.WriteString(text[:from] + replace(address))
		} else {
			out.WriteString(text[:to])
		}
		text = text[to:]
	}
}

// restOfAddress measures how much of text belongs to the address before it, and
// not to the sentence around that.
func restOfAddress(text string, hostNext bool) int {
	end, depth, inQuery := len(text), 0, false
	for at, r := range text {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '?':
			inQuery = true
		}
		// Outside a query or an IPv6 host, a square bracket starts a citation.
		if depth < 0 || r == '[' && !inQuery && (at > 0 || !hostNext) ||
			unicode.IsSpace(r) || r >= firstStandIn || strings.ContainsRune("<>\"“”«»`，。；、（）「」【】", r) {
			end = at
			break
		}
	}
	return len(strings.TrimRight(text[:end], `.,;:!?'’*_~|\…`))
}

// isAddress tells sqlite.org/wal from Node.js/Deno and 1.5/2.
func isAddress(text string) bool {
	if hasScheme(text) || strings.HasPrefix(strings.ToLower(text), "www.") {
		return true
	}
	host := hostOf(text)
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	ending := host[strings.LastIndex(host, ".")+1:]
	_, listed := publicsuffix.PublicSuffix("a." + ending)
	return listed || isReserved(host) || ending == "invalid" || ending == "onion" || len(ending) > utf8.RuneCountInString(ending)
}

func hasScheme(address string) bool {
	before, _, found := strings.Cut(address, "://")
	return found && !strings.ContainsAny(before, "/.?")
}

func withScheme(address string) string {
	if hasScheme(address) {
		return address
	}
	return "https://" + address
}

// hostOf works on what url.Parse refuses too, such as a stray % in the path.
func hostOf(address string) string {
	_, rest, _ := strings.Cut(withScheme(address), "://")
	if end := strings.IndexAny(rest, `/?#\`); end >= 0 {
		rest = rest[:end]
	}
	u := url.URL{Host: rest[strings.LastIndex(rest, "@")+1:]}
	return strings.ToLower(u.Hostname())
}

// isReserved says whether a host is this machine or is set aside for examples.
func isReserved(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	return slices.ContainsFunc([]string{"localhost", "example", "test", "example.com", "example.org", "example.net"},
		func(name string) bool { return strings.HasSuffix("."+host, "."+name) })
}

// isPlaceholder says whether an address in code leads to nobody's site, like
// http://localhost:8080 or s3://bucket/key.
func isPlaceholder(address string) bool {
	host := hostOf(address)
	onTheWeb := strings.HasPrefix(strings.ToLower(withScheme(address)), "http")
	return isReserved(host) || !onTheWeb && !strings.Contains(host, ".")
}

// withoutLinks is for plain text that may repeat a model's words, as an error
// does. Only addresses on this machine are left.
func withoutLinks(text string) string {
	return replaceLinks(text, func(address string) string {
		host := hostOf(address)
		if ip, _ := netip.ParseAddr(host); ip.IsLoopback() || host == "localhost" {
			return address
		}
		return linkRemoved
	})
}

var userPattern = pattern(`://[^/\s]*@`)

// WithoutPasswords drops the user and password of each address in text.
func WithoutPasswords(text string) string { return userPattern().ReplaceAllString(text, "://") }

// Unlinked wraps an agent's error, which may repeat what a model wrote, so that
// its text shows no link. A provider's denial keeps its own, which say where to mend it.
func Unlinked(err error) error {
	if errors.Is(err, agent.ErrDenied) {
		return err
	}
	return unlinkedError{err}
}

type unlinkedError struct{ error }

func (e unlinkedError) Error() string { return withoutLinks(e.error.Error()) }
func (e unlinkedError) Unwrap() error { return e.error }
