package digest

import (
	"fmt"
	"net/url"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
)

// A location is how the owner names a feed: as a flow.Location, or by a short name such as r/golang.
type location string

// IsFile has a path made absolute, and refused from chat and HTTP.
func (l location) IsFile() bool { return isFile(l.address()) }

func (l location) address() string { return feed.Expand(string(l)) }

func isFile(address string) bool { return flow.Location(address).IsFile() }

// host is empty for a file.
func host(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}

// loginOf takes the address that the owner gave, and the one at which the feed was found.
func loginOf(given, found string) guard.Login {
	given, _ = cutWatchMark(given)
	if strings.HasSuffix(given, guard.PublicMark) {
		found = asPublic(found)
	}
	return guard.NewLogin(given, found)
}

// withoutLogin is guard.Address, which would take the mark of a watched page for a part of its query.
func withoutLogin(address string) string {
	if page, watched := cutWatchMark(address); watched {
		return asWatched(guard.Address(page))
	}
	return guard.Address(address)
}

func asPublic(address string) string {
	return strings.TrimSuffix(address, guard.PublicMark) + guard.PublicMark
}

// cutLinks returns a test for the links of a feed that are lost to its login, or changed by a guess at it.
func cutLinks(given, found string) func(link string) bool {
	login, certain := loginOf(given, found), loginOf(asPublic(given), found)
	return func(link string) bool {
		left := login.PublicLink(link)
		return left != link && (left == "" || left != certain.PublicLink(link))
	}
}

func cutLinksNote(n int) string {
	if n == 0 {
		return ""
	}
	return count(n, "link") + " cut or left out, for repeating what looks like a key in the feed's address. " +
		"If the feed is public, end its address with " + guard.PublicMark
}

// distinctTitles returns the feeds' titles. Feeds that would read the same, since all that differs
// is hidden, get their place among those whose addresses do.
func distinctTitles(feeds []feed.Link) []string {
	shown, places := make([]feed.Link, len(feeds)), make([]int, len(feeds))
	alike, atAddress := map[feed.Link]int{}, map[string]int{}
	for i, f := range feeds {
		shown[i] = feed.Link{Title: f.Title, URL: guard.ShownAddress(f.URL)}
		alike[shown[i]]++
		atAddress[shown[i].URL]++
		places[i] = atAddress[shown[i].URL]
	}
	titles := make([]string, len(feeds))
	for i, f := range shown {
		if titles[i] = f.Title; alike[f] > 1 {
			titles[i] += fmt.Sprintf(" (%d of %d)", places[i], atAddress[f.URL])
		}
	}
	return titles
}
