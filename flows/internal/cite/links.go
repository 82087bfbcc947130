package cite

import (
	"strings"

	"aiflow/core/guard"
	"aiflow/core/text/lazy"
)

// namesAPage tells an address from a link that may be only a name, as main.py and ASP.NET are.
func namesAPage(link string) bool {
	return strings.ContainsAny(link, "/?") || strings.HasPrefix(strings.ToLower(link), "www.")
}

// addresses returns the links in text that name a page.
func addresses(text string) (found []string) {
	for part, isLink := range guard.Links(text) {
		if isLink && namesAPage(part) {
			found = append(found, part)
		}
	}
	return found
}

func withScheme(address string) string {
	if guard.HasScheme(address) {
		return address
	}
	return "https://" + address
}

var userPattern = lazy.Regexp(`://[^/\s]*@`)

// WithoutPasswords drops the user and password of each address in text.
func WithoutPasswords(text string) string { return userPattern().ReplaceAllString(text, "://") }
