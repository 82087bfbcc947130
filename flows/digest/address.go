package digest

import (
	"net/url"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/guard"
)

func isFile(address string) bool { return flow.Location(address).IsFile() }

// host is empty for a file.
func host(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}

// A login is what opens a private feed. Its items may repeat it, and relative links inherit it.
type login struct {
	secrets []string
	masker  *guard.Masker
}

// loginOf takes the address that the owner gave, and the one at which the feed was found.
func loginOf(addresses ...string) login {
	l := login{masker: new(guard.Masker)}
	for _, address := range slices.Compact(addresses) {
		l.secrets = append(l.secrets, guard.AddressSecrets(address)...)
		l.masker.LearnAddress(address)
	}
	return l
}

func (l login) hide(text string) string {
	if len(l.secrets) == 0 {
		return text
	}
	return l.masker.Mask(text)
}

// publicLink takes the login out of a link's query. A link that needs it elsewhere is of no use without, and gives "".
func (l login) publicLink(link string) string {
	if len(l.secrets) == 0 {
		return link
	}
	page, fragment, hasFragment := strings.Cut(link, "#")
	page, query, _ := strings.Cut(page, "?")
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		_, value, _ := strings.Cut(parameter, "=")
		return slices.Contains(l.secrets, value) || slices.Contains(l.secrets, parameter) || l.masker.Knows(parameter)
	})
	if link = strings.TrimSuffix(page+"?"+strings.Join(kept, "&"), "?"); hasFragment {
		link += "#" + fragment
	}
	if l.masker.Knows(link) {
		return ""
	}
	return link
}
