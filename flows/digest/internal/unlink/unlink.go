// Package unlink takes out of a model's text the addresses that its sources do
// not hold. Chat turns even a bare domain into a link.
package unlink

import (
	"net/netip"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

const placeholder = "(link removed)"

// A Remover is not safe for concurrent use.
type Remover struct {
	markdown, address *regexp.Regexp
	// Removed counts the addresses that Clean has taken out.
	Removed int
}

// New returns a Remover.
func New() *Remover {
	const (
		// Scripts without spaces are left out, since their words touch an address.
		letter = `\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}`
		label  = `[` + letter + `\d][` + letter + `\d_-]*`
		host   = `(?:` + label + `\.)+(?:xn--[a-z\d-]+|[` + letter + `]{2,})|\d+(?:\.\d+){3,}`
		rest   = `[!-;=?-~]*[\w/=#]` // printable ASCII, less the sentence's own punctuation
	)
	return &Remover{
		markdown: regexp.MustCompile(`\[([^\]]*)\]\([^)\s]*[./:][^)\s]*\)`),
		address:  regexp.MustCompile(`(?i)[a-z]+://(?:` + host + `)?(?:` + rest + `)?|(?:[\w.+-]+@)?(` + host + `)(?::\d+)?(?:[/?#]` + rest + `)?`),
	}
}

// Clean keeps a word like "golang.org/x/net" only if one of the sources has it,
// or has a page below it. An address with a scheme always goes, and so does the
// target of a Markdown link.
func (r *Remover) Clean(text string, sources ...string) string {
	r.Removed += len(r.markdown.FindAllStringIndex(text, -1))
	text = r.markdown.ReplaceAllString(text, "$1")
	known := r.address.FindAllString(strings.Join(sources, "\n"), -1)
	return r.address.ReplaceAllStringFunc(text, func(word string) string {
		// An address with a scheme has no host here.
		if host := r.address.FindStringSubmatch(word)[1]; host != "" && (!isHost(host) || occurs(word, known)) {
			return r.cleanPath(word, host, sources)
		}
		r.Removed++
		return placeholder
	})
}

// cleanPath looks for an address behind what only seemed one: "Node.js/scam.com".
func (r *Remover) cleanPath(word, host string, sources []string) string {
	if isHost(host) {
		return word
	}
	end := strings.Index(word, host) + len(host)
	return word[:end] + r.Clean(word[end:], sources...)
}

// isHost tells "example.de" from "main.go".
func isHost(name string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	name = strings.ToLower(name)
	ending, _ := idna.ToASCII(name[strings.LastIndexByte(name, '.')+1:]) // what cannot be encoded is on no list
	_, listed := publicsuffix.PublicSuffix("a." + ending)
	return listed || strings.HasPrefix(name, "www.")
}

func occurs(word string, known []string) bool {
	word = bare(word)
	for _, address := range known {
		if rest, ok := strings.CutPrefix(bare(address), word); ok && (rest == "" || strings.ContainsAny(rest[:1], "/?#:@'")) {
			return true
		}
	}
	return false
}

func bare(address string) string {
	address = strings.ToLower(address)
	for _, prefix := range [...]string{"https://", "http://", "www."} {
		address = strings.TrimPrefix(address, prefix)
	}
	return strings.TrimSuffix(strings.TrimSuffix(address, "'s"), "/")
}
