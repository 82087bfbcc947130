package guard

import (
	"slices"
	"strings"
	"unicode"

	"aiflow/core/text/lazy"
)

// AddressMark stands for a secret in an address, which stays a valid one.
const AddressMark = "xxxxx"

// PublicMark at the end of an address is the owner's word that what only looks like a key in it is none.
// As a fragment it is sent to no server.
const PublicMark = "#public"

var (
	addressInText     = lazy.Regexp(`[a-zA-Z][a-zA-Z0-9+]*://[^\s"'<>\\]+`)
	bareAddress       = lazy.Regexp(`(?:^|[\s"])[\w-]+(?:\.[\w-]+)+(?::\d+)?[/?][^\s"'<>\\]*`)
	passwordInAddress = lazy.Regexp(`(://[^/\s:@]*:)[^/\s]*@`)
	loginParameter    = lazy.Regexp(`(?i)token|key$|secret|auth(?:$|[^o]|oriz)|pass(?:$|w|[^a-z])|pwd|sig(?:$|nature)|session|credential|(?:^|[_-])(?:s|u|uu)id$`)
	publicParameter   = lazy.Regexp(`(?i)^(?:q|s|v|query|search\w*|tags?|list|playlist(?:_id)?|category|channel(?:_id)?|utm_\w+)$`)
	idParameter       = lazy.Regexp(`(?i)id$|^(?:author|user)$`)

	fileEnding      = lazy.Regexp(`(?:\.[a-z][a-z\d]{1,4})+$`)
	wordsAndNumber  = lazy.Regexp(`^(?:[A-Z]?[a-z]{3,})*\d{1,4}[A-Za-z]?(?:[A-Z]?[a-z]{3,})*$`)
	wordOfName      = lazy.Regexp(`[A-Z]?[a-z]+`)
	vowel           = lazy.Regexp(`[aeiouy]`)
	unpronounceable = lazy.Regexp(`[^aeiouy]{5}|[aeiou]{4}|q[^u]|[jvx][^aeiouypt]|[^aeiouyn][jqxz]`)
)

// Address hides the likely key to a private address: the password, and a user, a part of
// the path or a value in the query that looks like a token or is named as one. A public address
// stays usable. It works on an address that does not parse, too.
func Address(address string) string {
	return replaceSpans(address, loginSpans(address), func(span) string { return AddressMark })
}

// AddressSecrets returns what Address hides, as the address spells it.
func AddressSecrets(address string) (secrets []string) {
	for _, at := range loginSpans(address) {
		secrets = append(secrets, address[at.from:at.to])
	}
	return secrets
}

func loginSpans(address string) (spans []span) {
	address, public := strings.CutSuffix(address, PublicMark)
	scheme, rest, found := strings.Cut(address, "://")
	if !found {
		scheme, rest = "", address
	}
	at := len(address) - len(rest)
	add := func(from int, value string) {
		if value != "" && value != AddressMark {
			spans = append(spans, span{from: from, to: from + len(value)})
		}
	}
	if login, ok := loginOf(rest); ok && scheme != "" {
		user, password, _ := strings.Cut(login, ":")
		if isToken(user) {
			add(at, user)
		}
		add(at+len(user)+1, password)
		at, rest = at+len(login)+1, rest[len(login)+1:]
	}
	page, query, _ := strings.Cut(rest, "?")
	for i, segment := range strings.Split(page, "/") {
		// An ending such as .xml stays, since it says what the address is.
		name := strings.TrimSuffix(segment, fileEnding().FindString(segment))
		if first, _, _ := strings.Cut(name, "."); i > 0 && scheme != "" && !public && (isToken(first) || isToken(name)) {
			add(at, name)
		}
		at += len(segment) + 1
	}
	for parameter := range strings.SplitSeq(query, "&") {
		name, value, named := strings.Cut(parameter, "=")
		switch {
		case !public && (isToken(name) || !named && isCode(name)):
			add(at, parameter)
		case named && (loginParameter().MatchString(name) || !public && looksLikeKey(name, value)):
			add(at+len(name)+1, value)
		}
		at += len(parameter) + 1
	}
	return spans
}

// looksLikeKey asks more of an id, which is often a long number or a short code that opens nothing.
func looksLikeKey(name, value string) bool {
	switch {
	case publicParameter().MatchString(name):
		return false
	case idParameter().MatchString(name):
		return isToken(value) && strings.ContainsFunc(value, unicode.IsLetter)
	}
	return isToken(value) || isCode(value)
}

// loginOf finds what stands before the @ of an address without its scheme. A password that was not
// escaped may hold a slash, so text that starts with a user and no port counts up to the last @.
func loginOf(rest string) (login string, found bool) {
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	if _, port, has := strings.Cut(authority, ":"); has && authority[0] != '[' && !strings.Contains(authority, "@") && strings.Trim(port, "0123456789") != "" {
		authority = rest
	}
	end := strings.LastIndexByte(authority, '@')
	return authority[:max(end, 0)], end >= 0
}

// isToken looks for a UUID, for 16 letters and digits in a row with a digit among them that are no name, or for
// 20 scrambled characters, which words and dates do not make.
func isToken(text string) bool {
	var lengths []int
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > unicode.MaxASCII || !isAlphanumeric(r) }) {
		if len(run) >= 16 && strings.ContainsFunc(run, unicode.IsDigit) && !isName(run) {
			return true
		}
		lengths = append(lengths, len(run))
	}
	return len(lengths) >= 5 && slices.Equal(lengths[:5], []int{8, 4, 4, 4, 12}) ||
		len(text) >= 20 && isMixed(text) && !isIdentifier(text) && !strings.Contains(text, "%") && isScrambled(text)
}

// isName tells words with one number among them, such as Windows10Debloater, from a drawn value.
// Public feeds are named so, and their items' links repeat the name.
func isName(run string) bool {
	if !wordsAndNumber().MatchString(run) {
		return false
	}
	letters, vowels := 0, 0
	for _, word := range wordOfName().FindAllString(run, -1) {
		if word = strings.ToLower(word); unpronounceable().MatchString(word) {
			return false
		}
		letters += len(word)
		vowels += len(vowel().FindAllString(word, -1))
	}
	return 10*vowels >= 3*letters && strings.Trim(run, "0123456789abcdefABCDEF") != ""
}

// isCode asks less of a value in a query: 8 letters and digits in a row, of both kinds.
func isCode(text string) bool {
	return len(text) >= shortestSecret && !strings.ContainsFunc(text, func(r rune) bool { return !isAlphanumeric(r) }) &&
		strings.ContainsFunc(text, unicode.IsDigit) && strings.ContainsFunc(text, unicode.IsLetter) && !isIdentifier(text)
}
