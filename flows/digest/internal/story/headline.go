package story

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"aiflow/flows/digest/internal/terms"
)

// A headline is a title, ready to be compared.
type headline struct {
	title, summary string
	// stems are in the title's order, and so are the numbers among them.
	stems, numbers []string
	// words are the other stems, sorted; names are those that a capital marks.
	words, names []string
	negated      bool
	published    time.Time
}

func newHeadline(item Item) headline {
	h := headline{title: item.BareTitle(), summary: item.Summary, published: item.Published}
	h.negated = strings.Contains(h.title, "n't") || strings.Contains(h.title, "n’t")
	var capitalised []string
	titleCase := true
	for word := range terms.Words(h.title) {
		h.negated = h.negated || negates(word)
		stem := terms.Stem(word)
		switch {
		case stem == "":
			continue
		case terms.HasDigit(stem):
			stem = strings.TrimPrefix(stem, "v")
			h.numbers = append(h.numbers, stem)
		default:
			h.words = append(h.words, stem)
			switch capital := strings.LastIndexFunc(word, unicode.IsUpper); {
			case capital > 0:
				h.names = append(h.names, stem)
			case capital < 0:
				titleCase = false
			case !strings.HasPrefix(h.title, word):
				capitalised = append(capitalised, stem)
			}
		}
		h.stems = append(h.stems, stem)
	}
	if !titleCase {
		h.names = append(h.names, capitalised...)
	}
	slices.Sort(h.words)
	h.words = slices.Compact(h.words)
	return h
}

// negates knows the words that turn a title round by being added to it.
func negates(word string) bool {
	switch strings.ToLower(word) {
	case "no", "not", "never", "cannot", "without", "against", "fails", "failed", "denies", "denied", "refuses", "refused",
		"nicht", "kein", "keine", "ohne", "pas", "sans", "nao", "не", "без":
		return true
	}
	return false
}

// BareTitle drops the site's name from a title like "Kilns | The Potter". A dash
// may as well set off the subject, so what follows one must be the feed's name
// or part of the link's host.
func (item Item) BareTitle() string {
	for _, mark := range [...]string{" | ", " - ", " – ", " — ", " · "} {
		at := strings.LastIndex(item.Title, mark)
		if at <= 0 {
			continue
		}
		tail := item.Title[at+len(mark):]
		host, _, _ := strings.Cut(canonical(item.URL), "/")
		if tail == item.Source || mark == " | " && len(strings.Fields(tail)) <= 3 && !terms.HasDigit(tail) ||
			len(tail) >= 3 && strings.Contains(squeezed(item.Source+" "+host), squeezed(tail)) {
			return item.Title[:at]
		}
	}
	return item.Title
}

func squeezed(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "") }

// has allows for what stems leave unequal: "banned" and "bans", "used" and
// "uses", and the pairs that reordering makes in a script without spaces.
func (h headline) has(stem string) bool {
	if terms.IsPair(stem) {
		return !strings.ContainsFunc(stem, func(r rune) bool { return !strings.ContainsRune(h.title, r) })
	}
	return slices.ContainsFunc(h.stems, func(own string) bool {
		short, long := min(own, stem), max(own, stem)
		rest, extends := strings.CutPrefix(long, short)
		return extends && (rest == "" || !terms.HasDigit(long) && len(short) >= 3 &&
			(rest == short[len(short)-1:] || rest == "d" && strings.HasSuffix(short, "e")))
	})
}

// lacks returns those of the stems that the title does not have.
func (h headline) lacks(stems []string) []string {
	return slices.DeleteFunc(slices.Clone(stems), h.has)
}
