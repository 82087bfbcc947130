package cite

import (
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"
)

// pattern compiles on first use, to keep the program's start quick.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// inAddress is a character that does not end an address.
const inAddress = `[^\s\p{Z}\p{Co}<>"“”«»` + "`" + `，。；、（）「」【】]`

// A host without a scheme is in a script that has spaces, or it would swallow the
// words before it.
var linkPattern = pattern(`(?i)[a-z][a-z0-9+]*://` + inAddress + `+|\bwww\.[\pL\pN]` + inAddress + `*|` +
	`(?:[\p{Latin}\p{Cyrillic}\p{Greek}\d-]+\.)+[\p{Latin}\p{Cyrillic}\p{Greek}\d-]+(?::\d+)?(?:/|\?\w+=)` + inAddress + `*`)

// replaceLinks replaces each address in text: one with a scheme, one that starts
// with www, and a host with a path.
func replaceLinks(text string, replace func(address string) string) string {
	var out strings.Builder
	for {
		at := linkPattern().FindStringIndex(text)
		if at == nil {
			return out.String() + text
		}
		address := trimAddress(text[at[0]:at[1]])
		out.WriteString(text[:at[0]])
		if host, _, _ := strings.Cut(address, "/"); isAddress(address) {
			out.WriteString(replace(address))
		} else {
			address = host // what follows may still hold an address
			out.WriteString(host)
		}
		text = text[at[0]+len(address):]
	}
}

// trimAddress takes off what belongs to the sentence around an address.
func trimAddress(address string) string {
	depth := 0
	for at, r := range address {
		if r == '(' || r == '[' {
			depth++
		} else if r == ')' || r == ']' {
			depth--
		}
		if depth < 0 || r == '[' && !strings.HasSuffix(address[:at], "//") && !strings.Contains(address[:at], "?") {
			address = address[:at]
			break
		}
	}
	for {
		last, size := utf8.DecodeLastRuneInString(address)
		if !strings.ContainsRune(`.,;:!?'’*_~|\…`, last) {
			return address
		}
		address = address[:len(address)-size]
	}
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
