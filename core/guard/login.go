package guard

import (
	"slices"
	"strings"
)

// A Login is what opens a private feed. Its items may repeat it, and relative links inherit it.
type Login struct {
	secrets []string
	masker  *Masker
}

// NewLogin takes what Address hides in each of the addresses.
func NewLogin(addresses ...string) Login {
	l := Login{masker: new(Masker)}
	for _, address := range addresses {
		l.secrets = append(l.secrets, AddressSecrets(address)...)
		l.masker.LearnAddress(address)
	}
	return l
}

// Hide masks the text of a private feed, and leaves that of any other alone.
func (l Login) Hide(text string) string {
	if len(l.secrets) == 0 {
		return text
	}
	return l.masker.Mask(text)
}

// PublicLink takes the login out of a link's query. A link that needs it elsewhere is of no use without, and gives "".
func (l Login) PublicLink(link string) string {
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

// JSON takes the login, and nothing else, out of a JSON text. A member named url becomes a PublicLink.
func (l Login) JSON(text string) string {
	if len(l.secrets) == 0 {
		return text
	}
	return eachString(text, func(key, value string) string {
		if key == "url" {
			return l.PublicLink(value)
		}
		return l.masker.Known(value)
	})
}
