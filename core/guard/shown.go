package guard

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"aiflow/core/text/lazy"
)

var (
	// topicParameter names what a feed is about, or its form.
	topicParameter = lazy.Regexp(`(?i)^(?:q|query|search(?:_query)?|keywords?|tags?|topics?|cat|category|section|author|title|feed|format|type|output|` +
		`view|mode|action|page|sort(?:by|order)?|order|limit|count|lang|language|locale|hl|gl|ceid|utm_\w+)$`)
	plainValue = lazy.Regexp(`(?i)^(?:|\d{1,3}|true|false|(?:rss|atom|xml|json|rdf|feed)[\d.]{0,3})$`)
	// plainID is a row's number, or a channel of YouTube.
	plainID = lazy.Regexp(`^(?:(?i:\w*id)=\d{1,6}|channel_id=UC[\w-]{22})$`)
)

// ShownAddress is Address for a message. A key may look like anything, so it also hides
// each value in the query that is not plainly something else.
func ShownAddress(address string) string {
	address = Address(address)
	page, query, found := strings.Cut(address, "?")
	if !found || strings.HasSuffix(address, PublicMark) {
		return address
	}
	parameters := strings.Split(query, "&")
	for i, parameter := range parameters {
		switch name, value, named := strings.Cut(parameter, "="); {
		case !named && !plainValue().MatchString(name):
			parameters[i] = AddressMark
		case !plainValue().MatchString(value) && !plainID().MatchString(parameter) && (!topicParameter().MatchString(name) || !isWords(value)):
			parameters[i] = name + "=" + AddressMark
		}
	}
	return page + "?" + strings.Join(parameters, "&")
}

func isWords(value string) bool {
	text, err := url.QueryUnescape(value)
	words := strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !isAlphanumeric(r) })
	return err == nil && !isToken(text) && !slices.ContainsFunc(words, func(word string) bool { return len(word) >= 16 || isCode(word) })
}
