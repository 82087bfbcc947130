// Package story tells which items are the same: from one run to the next, and
// from one feed to another.
package story

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"net/url"
	"slices"
	"strings"
	"time"

	"aiflow/flows/digest/internal/terms"
)

// An Item is a feed's entry, cut down to what is needed to choose it.
type Item struct {
	// Feed is the Key of the feed's address, and Source its name.
	Feed    string `json:"feed"`
	Source  string `json:"source"`
	Title   string `json:"title"`
	URL     string `json:"url"`
	Summary string `json:"summary"`
	// Comments is the address of its thread, if it has one.
	Comments string `json:"comments,omitempty"`
	// Published is zero if the feed gives no date that can be believed.
	Published time.Time `json:"published,omitzero"`
	// Keys identify the item: two that are in feeds at one time, and share a
	// key, are the same.
	Keys []string `json:"keys"`
	// Link and GUID are the Keys of its link and of its id, if it has them.
	Link string `json:"link,omitempty"`
	GUID string `json:"guid,omitempty"`
	// Length is how much text the feed holds for the item.
	Length Length `json:"length,omitempty"`
}

// A Length says whether a feed is worth going back to for an item's text.
type Length int

// The lengths, from a text that fits in Item.Summary to a whole article.
const (
	Brief Length = iota
	Excerpt
	Whole
)

// Key returns a short name for its parts, safe in a command or a state key.
func Key(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return base32.HexEncoding.EncodeToString(sum[:10])
}

// Identify sets the Keys, Link and GUID of all the items of one feed, given the id that the
// feed gave each, and the address of its site.
//
// An item is known by its text, by its id and by its link. But some feeds give
// all their items one id, or link them all to one page, so neither counts where
// different titles share it.
func Identify(items []Item, ids []string, home string) {
	home = canonical(home)
	titles, shared := map[string]string{}, map[string]bool{}
	marks := make([][2]string, len(items))
	for i, item := range items {
		link := canonical(item.URL)
		items[i].Keys = []string{Key(cmp.Or(link, item.Feed), item.Title, item.Summary)}
		if link != home && strings.ContainsAny(link, "/?#") {
			marks[i][0] = Key(link)
		}
		if id := canonical(ids[i]); id != "" {
			marks[i][1] = Key(item.Feed, id)
		}
		for _, mark := range marks[i] {
			if title, ok := titles[mark]; ok && title != item.Title {
				shared[mark] = true
			}
			titles[mark] = item.Title
		}
	}
	for i := range items {
		item, link, id := &items[i], marks[i][0], marks[i][1]
		if item.Link = link; link != "" && !shared[link] {
			item.Keys = append(item.Keys, link)
		}
		if id == "" || shared[id] {
			continue
		}
		// An id that repeats the link is no better a key than it.
		if item.GUID = id; canonical(ids[i]) != canonical(item.URL) {
			item.Keys = append(item.Keys, id)
		}
	}
	joinTwins(items, marks)
}

// canonical drops the parts of an address that do not change the page it leads
// to. Anything that is no address comes back as it is.
func canonical(link string) string {
	address, err := url.Parse(link)
	if err != nil || address.Host == "" {
		return link
	}
	page := strings.TrimPrefix(strings.ToLower(address.Host), "www.") + strings.TrimRight(address.Path, "/")
	if query := slices.DeleteFunc(strings.Split(address.RawQuery, "&"), isTracking); len(query) > 0 {
		slices.Sort(query)
		page += "?" + strings.Join(query, "&")
	}
	// Other fragments tell apart the entries of a one-page log.
	if fragment := address.Fragment; !isTracking(fragment) && fragment != "comments" && !strings.HasPrefix(fragment, "atom-") {
		page += "#" + fragment
	}
	return page
}

func isTracking(parameter string) bool {
	name, value, _ := strings.Cut(strings.ToLower(parameter), "=")
	switch name {
	case "", "fbclid", "gclid", "dclid", "msclkid", "yclid", "igshid", "ref_src", "referrer", "rss", "cmpid",
		"ncid", "ocid", "icid", "ito", "smid", "xtor", "mkt_tok", "_hsenc", "_hsmi", "guccounter":
		return true
	case "ref", "cmp":
		return !isRevision(value)
	case "source", "src", "from", "via", "mod", "partner":
		return strings.Contains(value, "rss") || strings.Contains(value, "feed")
	}
	return slices.ContainsFunc([]string{"utm_", "wt_", "wt.", "mc_", "at_", "ns_", "pk_", "mtm_"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}

// isRevision knows a version, a number and a commit's hash.
func isRevision(value string) bool {
	for word := range terms.Words(value) {
		if terms.HasDigit(word) && strings.Trim(word, "0123456789abcdefv.") == "" {
			return true
		}
	}
	return false
}
